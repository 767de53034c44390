"""Text: read it however it was saved, and make it safe to print."""

import codecs
import re
from pathlib import Path

from fixedin.util.errors import InputError

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_STRAY_BYTES = "fixedin-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as a zero in every other byte.
    even, odd = data[0:512:2], data[1:512:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 10:
            return encoding
    return "utf-8"


def decode(data: bytes) -> str:
    """Never fails: bytes that are not UTF-8 read as Windows-1252. Lines end in a newline alone."""
    encoding = encoding_of(data)
    text = data.decode(encoding, _STRAY_BYTES if encoding == "utf-8" else "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    """Read a file that a user named, or say why not."""
    try:
        with path.open("rb") as stream:
            data = stream.read(-1 if limit is None else limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if limit is not None and len(data) > limit:
        problem = f"This file is larger than the limit of {limit:,} bytes."
        raise InputError(problem, "Check that it is the right file, or shorten it.", file=path)
    return data


def read_text(path: Path, limit: int | None = None) -> str:
    return decode(read_bytes(path, limit))


def unreadable(path: Path, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError("There is no such file.", "Check the path.", file=path)
    if isinstance(error, IsADirectoryError):
        return InputError("This is a folder, not a file.", "Name a file.", file=path)
    problem = f"This cannot be read: {error.strerror or error}."
    return InputError(problem, "Check the path and its permissions.", file=path)


_URL = re.compile(r"\b(?:https?|file|git\+\w+)://[^\s`'\")>]+")
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without anything that would steer a terminal or reorder a line."""
    return _CONTROL.sub(" ", _ESCAPE_SEQUENCE.sub("", text.replace("\r\n", "\n")))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def without_urls(text: str) -> str:
    """Text that is fit for a record or a log: a URL can hold a token anywhere in it."""
    return _URL.sub("<address>", text)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def span(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"


def link_label(url: str) -> str:
    """The usual short form of an issue's address: "e3nn/e3nn#297"."""
    found = re.fullmatch(r"https://github\.com/([^/]+/[^/]+)/(?:issues|pull)/(\d+)/?", url)
    return f"{found[1]}#{found[2]}" if found else url


def is_web_url(url: str) -> bool:
    """Only these become links."""
    return url.lower().startswith(("https://", "http://"))


def split_code(text: str) -> list[tuple[str, bool]]:
    """A bug's prose on one line, in pieces; those that stood in backticks are marked."""
    pieces = re.split(r"`([^`]+)`", one_line(text))
    return [(piece, at % 2 == 1) for at, piece in enumerate(pieces) if piece]
