"""Read a user's file, or standard input, in pieces and up to a limit."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from fixedin.judging.lines import BLOCK
from fixedin.util.errors import InputError
from fixedin.util.text import encoding_of, unreadable

MB = 10**6
LARGEST_LOG = 256 * MB
LARGEST_LISTING = 32 * MB
STANDARD_INPUT = Path("-")

# Logs do hold bells, backspaces, form feeds and escapes.
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_PACKED = (
    b"\x1f\x8b",
    b"PK\x03\x04",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"%PDF-",
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
)


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_blocks(path: Path, limit: int = LARGEST_LOG) -> Iterator[str]:
    """The text in pieces that end with a line, unless the line is longer than a piece."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as stream:
            if path != STANDARD_INPUT and os.fstat(stream.fileno()).st_size > limit:
                raise _too_large(path, limit)
            rest = ""
            for text in _decoded(stream, path, limit):
                text = rest + text
                end = text.rfind("\n") + 1 or (len(text) if len(text) > 4 * BLOCK else 0)
                rest = text[end:]
                if end:
                    yield text[:end]
            if rest:
                yield rest
    except OSError as error:
        raise unreadable(path, error) from None


def _decoded(stream: BinaryIO, path: Path, limit: int) -> Iterator[str]:
    data = stream.read(BLOCK)
    # A full block may end inside a character; one that ends in ASCII does not.
    ends = (end for end in range(BLOCK, 0, -4) if len(data) == BLOCK and data[end - 1] < 128)
    encoding = encoding_of(data[: next(ends, BLOCK)])
    start = data[:8192].decode(encoding, "replace")
    if data.startswith(_PACKED) or len(_CONTROL.findall(start)) > len(start) / 25:
        hint = "Give plain text: unpack an archive, or copy the words out of a picture."
        raise InputError("This is a binary file, not text.", hint, file=name_of(path))
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    size = 0
    while data:
        size += len(data)
        if size > limit:
            raise _too_large(path, limit)
        yield decoder.decode(data)
        data = stream.read(BLOCK)


def _too_large(path: Path, limit: int) -> InputError:
    hint = "Give only the part that matters, such as the output of `tail -n 5000`."
    return InputError(f"This is larger than the limit of {limit // MB} MB.", hint, file=name_of(path))
