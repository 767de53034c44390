"""Check a written signature: one that can never match would hide its bug."""

import builtins
import re
import signal
import unicodedata

from fixedin.model.failure import Signature
from fixedin.util.errors import InputError
from fixedin.util.names import unknown
from fixedin.workspace.document import SourceLocation

_BUILT_IN = {name.lower(): name for name in dir(builtins) if name[0].isupper()}


def read_signature(written: Signature, place: SourceLocation) -> Signature:
    signature = Signature(
        exception=(place / "exception").read_optional(_exception, written.exception or None),
        message=(place / "message").read_optional(pattern, _one_line(written.message)),
        frames=(place / "frames").read_each(_frame, written.frames),
        repeating=(place / "repeating").read_each(_frame, written.repeating),
        match=(place / "match").read_optional(pattern, _one_line(written.match)),
        signal=(place / "signal").read_optional(_signal, written.signal or None),
        timeout=written.timeout,
    )
    if signature == Signature():
        hint = "Give `exception`, `message` or `frames`; or `signal: SIGSEGV`; or `timeout: true`."
        raise place.error("The signature is empty, so any failure would count as this bug.", hint)
    if signature.signal and signature.timeout:
        raise place.error("A failure cannot be both a signal and a timeout.", "Keep one of them.")
    return signature


def _one_line(text: str | None) -> str | None:
    """Drop the newline that ends a `|` or `>` block, which no message would match."""
    return (text or "").rstrip("\n") or None


def _refuse_eaten_backslashes(text: str) -> None:
    """In double quotes, YAML turns a pattern's \\b or a path's \\f into a control code."""
    if re.search(r"[\0\a\b\v\f]", text):
        raise InputError(f"{text!r} holds a control character.", "Use single quotes around a backslash.")


def pattern(text: str) -> str:
    _refuse_eaten_backslashes(text)
    try:
        re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        hint = r"To match one of ( ) [ ] * + ? itself, put a backslash before it, in single quotes: '\('."
        raise InputError(f"{text!r} is not a regular expression: {error}.", hint) from None
    return text


def _exception(text: str) -> str:
    name = unicodedata.normalize("NFKC", text.strip())  # as Python reads identifiers
    if not all(part.isidentifier() or part == "<locals>" for part in name.split(".")):
        hint = "Give one class, such as RecursionError. Its text goes in `message`, alternatives in `match`."
        raise InputError(f"{text!r} is not the name of an exception.", hint)
    if (meant := _BUILT_IN.get(name.lower(), name)) != name:
        raise unknown("exception", name, [meant])
    return name


def _frame(text: str) -> str:
    _refuse_eaten_backslashes(text)
    alternatives = []
    for alternative in text.split("|"):
        path, colon, function = (part.strip() for part in alternative.rpartition(":"))
        if not colon or not re.fullmatch(r"(?!\d)[\w.<>]+|<[\w ]+>", function):
            hint = (
                "Write the end of the path and the function, with no line number: torch/fx/graph.py:forward."
            )
            raise InputError(f"{alternative.strip()!r} is not a frame.", hint)
        alternatives.append(path.replace("\\", "/") + ":" + function)
    return " | ".join(alternatives)


def _signal(text: str) -> str:
    name = "SIG" + text.strip().upper().removeprefix("SIG")
    # Cells may run on Linux where this host, such as Windows, has fewer signals.
    known = {*signal.Signals.__members__, "SIGBUS", "SIGKILL", "SIGPIPE", "SIGSYS", "SIGTRAP"}
    if name not in known:
        raise unknown("signal", text, known)
    return signal.Signals[name].name if name in signal.Signals.__members__ else name
