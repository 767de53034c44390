"""Text: read it however it was saved, and make it safe to print."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from fixedin.util.errors import InputError

# What editors and shells save. Latin-1 takes any bytes, so there is always an answer.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def encoding_of(data: bytes) -> str:
    """The encoding in which some bytes were saved."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    # Tables and coloured logs look messy in any encoding, so valid UTF-8 is not put to the vote.
    return min(readings, key=lambda each: (each.encoding != "utf_8" or b"\0" in data[:64], each)).encoding


def decode(data: bytes) -> str:
    """The text of some bytes, with lines that end in a newline alone."""
    return (
        data.decode(encoding_of(data), "replace").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    )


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
