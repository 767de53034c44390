"""Shorten output to what a record keeps."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fixedin.judging import lines, patterns
from fixedin.judging.signatures import learn, library_path, matches, names_any, repeating, search
from fixedin.judging.tracebacks import child_signal, is_launcher, read_failure
from fixedin.model.failure import Failure, Frame, Raised, Signature

MOST_LINES = 40
MOST_BYTES = 3000
LONGEST_CYCLE = 30

_INSTALLED_AT = re.compile(r"""(?<![^\s"'(])[^\s"'(]{0,300}[/\\](?=(?:site|dist)-packages[/\\])""")
# Frames and message lines for each exception, and characters a line; tried in turn until the text fits.
_ALLOWANCES = [(36, 12, 600), (28, 8, 400), (20, 6, 400), (14, 4, 300), (8, 3, 300), (4, 2, 200), (1, 1, 200)]


def excerpt(text: str, signature: Signature | None = None) -> str:
    """Shorten output to about 40 lines that read as the same failure, with cycles folded and paths cut.

    Given the bug's signature, the frames and words that it asks for are kept, whatever else must go.
    """
    failure = read_failure(text)
    if not failure.chain:
        return tail(text)
    if len(text) < 4 * MOST_BYTES and _fits(whole := _tidied(text)):
        unchanged = not signature or matches(signature, read_failure(whole)) == matches(signature, failure)
        if unchanged:
            return whole
    return rendered(failure, signature)


def rendered(failure: Failure, signature: Signature | None = None) -> str:
    """A failure as a short plain traceback, without source lines."""
    kept = [each for each in (signature, learn(failure)) if each and matches(each, failure)]
    for allowance in _ALLOWANCES:
        short = "\n".join(_failure_lines(failure, kept, *allowance))
        if _fits(short):
            break
    return short


def _fits(text: str) -> bool:
    return text.count("\n") < MOST_LINES and len(text.encode(errors="replace")) <= MOST_BYTES


def _tidied(text: str) -> str:
    return _INSTALLED_AT.sub(".../", lines.plain(text)).strip("\n").rstrip()


def tail(text: str) -> str:
    """The last lines of a text, within what a record keeps."""
    last = _tidied(text[-4 * MOST_BYTES :]).split("\n")[-MOST_LINES:]
    return "\n".join(last).encode(errors="replace")[-MOST_BYTES:].decode(errors="ignore")


def _failure_lines(
    failure: Failure, kept: list[Signature], frames: int, message_lines: int, width: int
) -> Iterator[str]:
    chain = _distinct(failure.chain, kept)
    if not chain[0].type:
        yield from _crash_lines(failure, _chosen_frames(chain[0], kept, frames))
        return
    for at, raised in enumerate(chain):
        if at:
            yield f"{patterns.CONTEXT}:"
        if raised.frames:
            yield f"{patterns.HEADER}:"
            yield from _frame_lines(_chosen_frames(raised, kept, 1 if is_launcher(raised) else frames))
        message = _message(raised, kept, 1 if is_launcher(raised) else message_lines, width)
        yield f"{raised.type}: {message}" if message else raised.type


def _distinct(chain: Sequence[Raised], kept: list[Signature]) -> list[Raised]:
    """A long chain's ends, and the first exception that shows each thing that a signature asks for."""
    unique = list(dict.fromkeys(chain))
    parts = [Signature(exception=each.exception, message=each.message) for each in kept]
    parts += [Signature(match=each.match) for each in kept]
    parts += [Signature(frames=(pattern,)) for each in kept for pattern in each.frames]
    parts += [Signature(repeating=(pattern,)) for each in kept for pattern in each.repeating]
    needed = [next((one for one in unique if matches(part, Failure(chain=(one,)))), None) for part in parts]
    return [one for at, one in enumerate(unique) if at < 2 or at >= len(unique) - 2 or one in needed]


def _crash_lines(failure: Failure, frames: list[Frame | None]) -> Iterator[str]:
    yield "Timeout (0:00:00)!" if failure.timed_out else f"Fatal Python error: {failure.chain[0].message}"
    yield "Stack (most recent call first):"
    for frame in reversed(frames):
        yield from [_place(frame)] * min(frame.count, 3) if frame else ["  ..."]


def _message(raised: Raised, kept: list[Signature], most_lines: int, width: int) -> str:
    message = _INSTALLED_AT.sub(".../", raised.message)
    short = "\n".join([line[:width] for line in message.split("\n") if line.strip()][:most_lines])
    patterns = [(each.message, "") for each in kept] + [(each.match, f"{raised.type}: ") for each in kept]
    for pattern, before in patterns:
        found = search(pattern, before + raised.message) if pattern else None
        if pattern and found and search(pattern, before + short) is None:
            short += f"\n... {found[:MOST_BYTES]}"
    if is_launcher(raised) and (signal := child_signal(raised)):
        short += f"\n... ended with signal {signal}"
    return short


def _folded(frames: Sequence[Frame]) -> list[Frame]:
    """Fold each run of a cycle into one turn, with the number of turns in its frames' counts."""
    keys = [(frame.path, frame.function, frame.line) for frame in frames]
    folded: list[Frame] = []
    at = 0
    while at < len(frames):
        periods = range(1, LONGEST_CYCLE + 1)
        period = next((n for n in periods if keys[at : at + n] == keys[at + n : at + 2 * n]), 1)
        end = at + period
        while keys[end : end + period] == keys[at : at + period]:
            end += period
        for first in range(at, at + period):
            folded.append(replace(frames[first], count=sum(each.count for each in frames[first:end:period])))
        at = end
    return folded


def _chosen_frames(raised: Raised, kept: list[Signature], most: int) -> list[Frame | None]:
    """The frames to show, with None for each gap. A dropped frame's count goes to its twin."""
    frames = _folded(raised.frames)
    patterns = [pattern for each in kept for pattern in (*each.frames, *each.repeating)]
    cycle = {(frame.path, frame.function) for frame in repeating(raised)}
    twins: dict[tuple[str, str], int] = {}
    for at, frame in enumerate(frames):
        twin = twins.setdefault((frame.path, frame.function), at)
        if frame.count > frames[twin].count:
            twins[frame.path, frame.function] = at

    def worth(at: int) -> tuple[bool, ...]:
        key = (frames[at].path, frames[at].function)
        best = twins[key] == at
        asked = best and any(names_any(pattern, [frames[at]]) for pattern in patterns)
        return asked, best and key in cycle, at in (0, len(frames) - 1), best

    ranked = sorted(range(len(frames)), key=lambda at: (worth(at), at), reverse=True)
    shown = {at for place, at in enumerate(ranked) if place < most or worth(at)[0]}
    for at in set(ranked) - shown:
        twin = twins[frames[at].path, frames[at].function]
        frames[twin] = replace(frames[twin], count=frames[twin].count + frames[at].count)
    return [frames[at] if at in shown else None for at in range(len(frames)) if {at, at - 1} & shown]


def _frame_lines(frames: list[Frame | None]) -> Iterator[str]:
    run = 0
    for frame, following in zip(frames, [*frames[1:], None], strict=True):
        if frame is None:
            yield "  ..."
            continue
        yield _place(frame)
        run += 1
        if frame.count == 1 or following is None or following.count != frame.count:
            if frame.count > 1:
                what = "line" if run == 1 else f"{run} frames"
                yield f"  [Previous {what} repeated {frame.count - 1} more times]"
            run = 0


def _place(frame: Frame) -> str:
    inside = library_path(frame.path)
    path = f".../site-packages/{inside}" if inside else frame.path
    return f'  File "{path}", line {frame.line or "?"}, in {frame.function}'
