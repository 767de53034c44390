"""Read a report: a log as it is, or a Jupyter notebook as the text that its cells printed."""

import contextlib
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from fixedin.judging import lines
from fixedin.listings.input_files import read_blocks

_Text = str | list[str]


class _Output(Struct):
    text: _Text = ""
    data: dict[str, Any] = {}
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
    text = first + "".join(blocks)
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
            yield "".join(map(str, output.data.get("text/plain") or ""))
            yield from output.traceback or [f"{output.ename}: {output.evalue}"] * bool(output.ename)
            yield ""
