"""Match a failure to a signature, put it in a line, or learn its signature."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fixedin.judging.tracebacks import is_launcher
from fixedin.model.failure import Failure, Frame, Raised, Signature
from fixedin.util.errors import InputError

FEWEST_REPEATS = 3
RUNAWAY = 20  # more repeats than ordinary nesting gives
LONGEST_DESCRIPTION = 200
LONGEST_LEARNED = 160
LONGEST_SEARCH = 2.0  # CPU seconds

_BRACE = re.compile(r"\\N\{|\\.|\{\d*,?\d*\}|(\{)")  # its group: one that `re` takes literally
_LIBRARY = re.compile(r".*/(?:site|dist)-packages/")
_CHANGING = re.compile(
    r"(?P<address>\b0x[0-9a-fA-F]+)"
    r"|(?P<path>(?<![\w/])(?:[A-Za-z]:[\\/]|~?/|\.\.?/)[^\s'\"(),:]+)"
    r"|(?P<identifier>\b(?=[a-f-]*\d)[0-9a-f]{8,}(?:-[0-9a-f]{4,})*\b)"
    r"|(?P<number>(?<![A-Za-z\d])-?\d+(?:\.\d+)*(?:e[-+]?\d+)?)"
)
_STANDS_FOR = {
    "address": "0x[0-9a-fA-F]+",
    "path": ".+",
    "identifier": "[0-9a-f-]+",
    "number": r"-?\d[\d.e+-]*",
}


class SlowSignature(InputError):
    """A signature's regular expression did not finish."""

    def __init__(self, pattern: str, bugs: Iterable[str] = ()) -> None:
        owner = "".join(f" of {bug}" for bug in list(bugs)[:1])
        super().__init__(
            f"The signature '{pattern}'{owner} takes more than {LONGEST_SEARCH:g} s to match one message.",
            r"Take out the repetition inside a repetition: write [\w ]+ for (\w+ ?)+.",
        )
        self.pattern = pattern


@contextmanager
def naming_owner(signatures: Iterable[tuple[str, Signature]]) -> Iterator[None]:
    """Say which of these bugs a signature that is too slow belongs to."""
    try:
        yield
    except SlowSignature as slow:
        bugs = (bug for bug, each in signatures if slow.pattern in (each.message, each.match))
        raise SlowSignature(slow.pattern, bugs) from None


def search(pattern: str, text: str) -> str | None:
    """The first text that a signature's regular expression matches. Raises SlowSignature."""
    import regex

    # To `regex`, a literal {e} would ask for an approximate match.
    plain = _BRACE.sub(lambda found: r"\{" if found[1] else found[0], pattern)
    try:
        found = regex.search(plain, text, timeout=LONGEST_SEARCH)
    except TimeoutError:
        raise SlowSignature(pattern) from None
    return found[0] if found else None


def matches(signature: Signature, failure: Failure) -> bool:
    """Whether every key that the signature gives holds. An empty signature matches any failure."""
    if signature.signal and signature.signal != failure.signal:
        return False
    if signature.timeout and not failure.timed_out:
        return False
    if (signature.exception or signature.message) and not named_exception(signature, failure):
        return False
    if signature.match and not any(search(signature.match, line) is not None for line in _readings(failure)):
        return False
    frames = [frame for raised in failure.chain for frame in raised.frames] if signature.frames else []
    if not all(names_any(pattern, frames) for pattern in signature.frames):
        return False
    repeats = (
        [frame for raised in failure.chain for frame in repeating(raised)] if signature.repeating else []
    )
    return all(names_any(pattern, repeats) for pattern in signature.repeating)


def is_specific(signature: Signature) -> bool:
    """Whether it says more than a kind of failure, so that an unrelated one is unlikely to meet it."""
    return bool(signature.message or signature.match or signature.frames or signature.repeating)


def named_exception(signature: Signature, failure: Failure) -> Raised | None:
    """The first exception of the chain that has the signature's type and message."""
    for raised in failure.chain:
        if signature.exception and not _same_type(signature.exception, raised.type):
            continue
        if not signature.message or search(signature.message, raised.message) is not None:
            return raised
    return None


def _same_type(wanted: str, printed: str) -> bool:
    # pytest and IPython may leave out the module that Python prints.
    return f".{printed}".endswith(f".{wanted}") or wanted.endswith(f".{printed}")


def names_any(pattern: str, frames: Iterable[Frame]) -> bool:
    """Whether "path/suffix.py:function", or one of several joined by "|", is among the frames."""
    wanted = []
    for alternative in pattern.split("|"):
        path, colon, function = alternative.strip().rpartition(":")
        wanted.append((path, function) if colon else (function, ""))
    return any(
        function in ("", frame.function) and (not path or f"/{frame.path}".endswith(f"/{path.lstrip('/')}"))
        for frame in frames
        for path, function in wanted
    )


def repeating(raised: Raised) -> list[Frame]:
    """The frames that come again and again, each once and with its total count.

    Modules nest, so a few repeats count only where nothing else repeats far more.
    """
    counts: Counter[tuple[str, str]] = Counter()
    for frame in raised.frames:
        counts[frame.path, frame.function] += frame.count
    enough = max(FEWEST_REPEATS, min(RUNAWAY, max(counts.values(), default=0) / 2))
    return [Frame(path, function, None, n) for (path, function), n in counts.items() if n >= enough]


def _readings(failure: Failure) -> list[str]:
    named = [f"{raised.type}: {raised.message}" for raised in failure.chain if raised.type]
    return named + ([failure.signal] if failure.signal else []) + (["timeout"] if failure.timed_out else [])


def root_cause(failure: Failure) -> Raised | None:
    return next((raised for raised in failure.chain if raised.type), None)


def final_error(failure: Failure) -> Raised | None:
    """The last exception that is more than a wrapper round another."""
    named = [raised for raised in failure.chain if raised.type]
    while len(named) > 1 and _only_wraps(named[-1], named[-2]):
        named.pop()
    return named[-1] if named else None


def _only_wraps(outer: Raised, inner: Raised) -> bool:
    wrappers = ("ExceptionGroup", "ProcessRaisedException", "RayTaskError", "SystemError")
    if is_launcher(outer) or outer.type.endswith(wrappers):
        return True
    quoted = len(inner.message) > 15 and inner.message in outer.message
    return quoted or outer.message.startswith(f"Caught {inner.type.rpartition('.')[2]} ")


def first_line(message: str) -> str:
    return message.strip().partition("\n")[0].strip()


def describe(failure: Failure) -> str:
    """Describe a failure in one line: "RecursionError: maximum ...", "SIGSEGV" or "timeout"."""
    if failure.timed_out:
        return "timeout"
    if failure.signal:
        return failure.signal
    raised = final_error(failure)
    if raised is None:
        return "failed with no traceback"
    line = f"{raised.type}: {first_line(raised.message)}".removesuffix(": ")
    return line if len(line) <= LONGEST_DESCRIPTION else line[: LONGEST_DESCRIPTION - 3] + "..."


def library_path(path: str) -> str | None:
    """A file's path within site-packages, if that is where it lies."""
    found = _LIBRARY.match(f"/{path}")
    return path[found.end() - 1 :] if found else None


def learn(failure: Failure) -> Signature:
    """A signature for this failure that holds as numbers, addresses and paths change."""
    if failure.timed_out:
        return Signature(timeout=True)
    if failure.signal:
        return Signature(signal=failure.signal)
    raised = final_error(failure)
    patterns = _patterns(frame for each in failure.chain for frame in repeating(each))[:3]
    if raised is None:
        return Signature(repeating=patterns)
    name = raised.type.rpartition(".")[2]
    if name == "RecursionError":
        # Its wording depends on where the stack ran out; the cycle is what tells one from another.
        return Signature(exception=name, repeating=patterns, frames=() if patterns else _innermost(failure))
    # Only some Pythons add a suggestion, and it depends on what else the release has.
    message = _generalised(first_line(raised.message).partition(". Did you mean")[0])
    return Signature(exception=name, message=message or None, frames=() if message else _innermost(failure))


def _innermost(failure: Failure) -> tuple[str, ...]:
    frames = next((raised.frames for raised in failure.chain if raised.frames), ())
    return _patterns(frames)[-2:]


def _patterns(frames: Iterable[Frame]) -> tuple[str, ...]:
    """Name frames as a signature does, preferring those in libraries, which are the same for everyone."""
    files = [frame for frame in frames if frame.path.endswith(".py")]
    libraries = [f"{path}:{frame.function}" for frame in files if (path := library_path(frame.path))]
    own = [f"{frame.path.rpartition('/')[2]}:{frame.function}" for frame in files]
    return tuple(dict.fromkeys(libraries or own))


def _generalised(message: str) -> str:
    if len(message) > LONGEST_LEARNED:
        message = message[:LONGEST_LEARNED].rpartition(" ")[0] or message[:LONGEST_LEARNED]
    pattern, start = "", 0
    for found in _CHANGING.finditer(message):
        pattern += _literal(message[start : found.start()]) + _STANDS_FOR[found.lastgroup or ""]
        start = found.end()
    return pattern + _literal(message[start:])


def _literal(text: str) -> str:
    """Like re.escape, but it leaves spaces and hyphens readable."""
    return re.sub(r"([\\.^$*+?{}\[\]|()])", r"\\\1", text)
