"""Read a report: a log as it is, or a Jupyter notebook as the text that its cells printed."""

import contextlib
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from fixedin.judging import lines
from fixedin.listings.input_files import MB, name_of, read_blocks
from fixedin.util.errors import InputError

LARGEST_NOTEBOOK = 32 * MB  # unlike a log, it is read whole

_Text = str | list[str]


class _Output(Struct):
    text: _Text = ""
    data: dict[str, Raw] = {}
    ename: str = ""
    evalue: str = ""
    traceback: list[str] = []


class _Cell(Struct):
    cell_type: str = ""
    source: _Text = ""
    outputs: list[_Output] = []


class _Language(Struct):
    version: str = ""


class _Metadata(Struct):
    language_info: _Language | None = None


class _Notebook(Struct):
    cells: list[_Cell]
    metadata: _Metadata | None = None


def read_report(path: Path) -> Iterator[str]:
    """The text in pieces that end with a line. A notebook is known by its content, so it may be piped in."""
    blocks = read_blocks(path)
    first = next(blocks, "").removeprefix("\ufeff")
    if not re.match(r'\s*\{\s*"(cells|metadata|nbformat\w*)"\s*:', first):
        yield from chain([first], blocks)
        return
    parts, size = [], 0
    for block in chain([first], blocks):
        parts.append(block)
        size += len(block)
        if size > LARGEST_NOTEBOOK:
            problem = f"This notebook is larger than the limit of {LARGEST_NOTEBOOK // MB} MB."
            raise InputError(problem, "Paste the error into a text file.", file=name_of(path))
    text = "".join(parts)
    with contextlib.suppress(msgspec.DecodeError):  # a JSON log, or part of a notebook, is ordinary text
        text = "\n".join(_notebook_lines(msgspec.json.decode(text, type=_Notebook))) + "\n"
    yield from lines.blocks(text)


def _notebook_lines(notebook: _Notebook) -> Iterator[str]:
    if notebook.metadata and notebook.metadata.language_info:
        yield f"Python version: {notebook.metadata.language_info.version}"
    for cell in notebook.cells:
        # Of code, only what is installed: the rest may quote errors that did not happen.
        source = "".join(cell.source).splitlines()
        yield from (
            line for line in source if cell.cell_type != "code" or re.match(r"\s*[!%].*install", line)
        )
        for output in cell.outputs:
            yield "".join(output.text)
            yield "".join(msgspec.json.decode(output.data.get("text/plain", b'""'), type=_Text))
            yield from output.traceback or [f"{output.ename}: {output.evalue}"] * bool(output.ename)
            yield ""
