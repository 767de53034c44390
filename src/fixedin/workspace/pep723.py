"""The inline metadata of a script (PEP 723)."""

import re
import tomllib
from pathlib import Path
from typing import Any

from fixedin.util.errors import InputError
from fixedin.util.text import decode
from fixedin.workspace.document import SourceLocation, Steps

_OPENING = "# /// script"
_CLOSING = "# ///"


def read_block(source: str | bytes, file: Path | str) -> dict[str, Any]:
    """The whole `script` block, with `dependencies` and `tool`; empty where there is none."""
    return locate_block(source, file)[0]


def locate_block(source: str | bytes, file: Path | str) -> tuple[dict[str, Any], SourceLocation]:
    text = decode(source.encode(errors="replace") if isinstance(source, str) else source)
    block = _block_lines([line.rstrip() for line in text.split("\n")], file)
    try:
        table = tomllib.loads("\n".join(block.values()))
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        line = min(block) + int(found[2]) - 1 if found else max(block)
        problem = f"The script's block is not valid TOML: {found[1] if found else error}."
        hint = 'Write each key once, with text in quotes: packages = ["torch"].'
        raise InputError(problem, hint, file=file, line=line) from None
    return table, SourceLocation(Path(file), _key_lines(block))


def _block_lines(lines: list[str], file: Path | str) -> dict[int, str]:
    """The block's TOML, by line number."""
    openings = [number for number, line in enumerate(lines, 1) if line == _OPENING]
    if not openings:
        return {}
    if len(openings) > 1:
        raise InputError("A second script block starts here.", "Join the two.", file=file, line=openings[1])
    block: dict[int, str] = {}
    for number, line in enumerate(lines[openings[0] :], openings[0] + 1):
        if line == _CLOSING:
            return block
        if line != "#" and not line.startswith("# "):
            break
        block[number] = line[2:]
    hint = f"Start each of its lines with '# ', and end it with '{_CLOSING}'."
    raise InputError("This script block is never closed.", hint, file=file, line=openings[0])


def _key_lines(block: dict[int, str]) -> dict[Steps, int]:
    lines: dict[Steps, int] = {(): min(block, default=1)}
    table: Steps = ()
    for number, line in block.items():
        if header := re.match(r"\s*\[\s*([\w.-]+)\s*\]", line):
            table = tuple(header[1].split("."))
            lines[table] = number
        elif key := re.match(r"""\s*["']?([\w.-]+)["']?\s*=""", line):
            lines.setdefault((*table, *key[1].split(".")), number)
    return lines
