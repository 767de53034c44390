"""What went wrong, as read from output, and what a bug says that it looks like."""

from msgspec import Struct


class Frame(Struct, frozen=True):
    path: str  # with forward slashes
    function: str
    line: int | None = None
    count: int = 1  # above 1 for "[Previous line repeated N more times]"


class Raised(Struct, frozen=True):
    type: str  # as printed, so perhaps dotted
    message: str
    frames: tuple[Frame, ...] = ()


class Failure(Struct, frozen=True, kw_only=True):
    chain: tuple[Raised, ...] = ()  # the first cause comes first
    signal: str | None = None  # "SIGSEGV"
    timed_out: bool = False


class Signature(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Every key that is given must hold.

    A frame is "path/suffix.py:function". Alternatives are joined by " | ".
    """

    exception: str | None = None  # anywhere in the chain
    message: str | None = None  # a regular expression, searched in that exception's message
    frames: tuple[str, ...] = ()  # each appears somewhere in the chain
    repeating: tuple[str, ...] = ()  # each appears again and again
    match: str | None = None  # a regular expression, searched in "Type: message", "SIGSEGV" or "timeout"
    signal: str | None = None
    timeout: bool = False
