"""Read the failures in a process's output or in a pasted log."""

import re
from collections.abc import Iterable, Iterator

from fixedin.judging import lines, patterns
from fixedin.judging.parser import Printed, TracebackParser
from fixedin.model.failure import Failure, Raised

MOST_WRITERS = 4096
PASSAGE = 4096  # characters
LONGEST_SILENCE = 20_000  # lines with no frame, after which a failure is taken to have ended

# A passage with none of these can start no failure, and is passed over.
_HINTS = (
    *("File ", "Error", "Traceback", "xception", "Interrupt", "Exit", "Iteration", "Timeout (", "Warning: "),
    *(" error", "n fault", "core dumped", "Illegal", "│", "___ ", "=== ", " Captured ", ".py in ", ".py]("),
    *(": in ", " In[", " In ["),
)
_ROOT_RANK = re.compile(r"Root Cause.*?rank\s*: (\d+)", re.DOTALL)
_CHILD_SIGNAL = re.compile(r"Signal \d+ \((SIG\w+)\)|<Signals\.(SIG\w+)|with signal (SIG\w+)")


def read_printed(blocks: Iterable[str], *, pasted: bool) -> Iterator[Printed]:
    """Every failure in a text, given in pieces that each end with a line. Ranks may be interleaved."""
    found: list[Printed] = []
    parsers: dict[str, TracebackParser] = {}
    position = 0
    for block in (each for large in blocks for each in lines.blocks(lines.plain(large), PASSAGE)):
        if not any(hint in block for hint in _HINTS):
            for writer, quiet in list(parsers.items()):
                if quiet.idle or position - quiet.last_heard > LONGEST_SILENCE:
                    parsers.pop(writer).close()
            if not parsers:
                continue
        for raw in block.removesuffix("\n").split("\n"):
            position += 1
            writer, line = lines.unprefixed(raw)
            if (parser := parsers.get(writer)) is None:
                if len(parsers) >= MOST_WRITERS:
                    parsers.pop(next(iter(parsers))).close()
                parser = parsers[writer] = TracebackParser(writer, found, pasted=pasted)
            if ", line " in line and (patterns.HEADER in line or line.count(", line ") > 1):
                for part in patterns.unflattened(line):
                    parser.feed(part.rstrip(), position)
            else:
                parser.feed(line, position)
        yield from found
        found.clear()
    for parser in parsers.values():
        parser.close()
    yield from found


def read_failure(text: str) -> Failure:
    """The failure that ended a process, as far as its output shows; an empty one if it shows none."""
    return ending(read_printed(lines.blocks(text), pasted=False))


def ending(everything: Iterable[Printed]) -> Failure:
    """Pick the real error from all that was printed, followed by those of launchers that reported it."""
    printed = sorted(filter(_could_end_process, everything), key=lambda each: each.position)
    launchers: tuple[Raised, ...] = ()
    while printed and is_launcher(printed[-1].failure.chain[-1]):
        launchers = printed.pop().failure.chain + launchers
        if not is_launcher(launchers[0]):
            return Failure(chain=launchers)  # it quotes the child's traceback
    signal = child_signal(launchers[0]) if launchers else None
    if launchers:
        # The launcher knows how the first child ended: by a signal, or else by an exception.
        printed = [each for each in printed if bool(each.failure.signal) == bool(signal)]
    if not printed:
        return Failure(chain=launchers, signal=signal)
    real = _first_rank_to_fail(printed, launchers).failure
    return Failure(chain=real.chain + launchers, signal=real.signal, timed_out=real.timed_out)


def read_chain(text: str) -> tuple[Raised, ...]:
    """The exceptions that ended the output, first cause first. A crash's stack is one with no type."""
    return read_failure(text).chain


def is_launcher(raised: Raised) -> bool:
    """Whether an exception says only that a child process failed."""
    if raised.type.endswith("CalledProcessError"):
        return any(frame.path.endswith("/launch.py") for frame in raised.frames)
    return raised.type.endswith(("ChildFailedError", "ProcessExitedException"))


def child_signal(launcher: Raised) -> str | None:
    found = _CHILD_SIGNAL.search(launcher.message.rpartition("Root Cause")[2])
    return found[found.lastindex or 0] if found else None


def _could_end_process(printed: Printed) -> bool:
    failure = printed.failure
    if failure.signal or failure.timed_out:
        return True
    has_frames = any(raised.frames for raised in failure.chain)
    return not printed.aside and has_frames and bool(failure.chain[-1].type)


def _first_rank_to_fail(printed: list[Printed], launchers: tuple[Raised, ...]) -> Printed:
    """Pick the rank that failed first. The others usually fail only because they have lost it."""
    if not printed[-1].writer:
        return printed[-1]
    last_words = {each.writer: each for each in printed if each.writer}
    named = _ROOT_RANK.search(launchers[0].message) if launchers else None
    if named and (root := last_words.get(f"rank{named[1]} ")):
        return root
    return min(last_words.values(), key=lambda each: each.position)
