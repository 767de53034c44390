"""Read checks/*.py, and the inline metadata (PEP 723) that configures a script."""

import re
import tomllib
from pathlib import Path
from typing import Any

from fixedin.model.workspace import Check
from fixedin.util.errors import InputError
from fixedin.util.names import valid_id
from fixedin.util.text import decode, read_bytes
from fixedin.workspace import values
from fixedin.workspace.folders import entries, python_source, require_ordinary
from fixedin.workspace.formats import CheckKeys
from fixedin.workspace.validation import SourceLocation, Steps, validate

MAX_CHECK_BYTES = 1_000_000
_OPENING = "# /// script"
_CLOSING = "# ///"


def read_checks(folder: Path) -> dict[str, Check]:
    """Read a folder's checks and smoke tests, by name."""
    paths = entries(folder) if folder.is_dir() else []
    checks = [_read_check(path) for path in paths if path.suffix == ".py" and not path.name.startswith("_")]
    return {check.name: check for check in checks}


def _read_check(file: Path) -> Check:
    require_ordinary(file)
    source = python_source(read_bytes(file, MAX_CHECK_BYTES))
    block, top = locate_block(source, file)
    place = top / "tool" / "fixedin"
    keys = validate(_our_table(block, top), CheckKeys, place)
    if keys.stack and keys.smoke:
        raise (place / "stack").error("A smoke test is of one package or of a stack.", "Keep one key.")
    if keys.stack and not keys.packages:
        raise (place / "stack").error("This test names no packages.", 'Add `packages = ["torch", "peft"]`.')
    if keys.requirements and not (keys.smoke or keys.stack):
        hint = "Use `packages` to say where the check applies, or add `smoke` to make it a smoke test."
        raise (place / "with").error("A check installs nothing, so it takes no `with`.", hint)
    return Check(
        name=top.read(valid_id, file.stem),
        source=source,
        packages=(place / "packages").read_each(values.package_name, keys.packages),
        gpu=keys.gpu,
        shared=keys.shared,
        smoke=(place / "smoke").read_optional(values.package_name, keys.smoke),
        stack=keys.stack,
        requirements=(place / "with").read_each(values.requirement, keys.requirements),
        timeout=keys.timeout,
    )


def _our_table(block: dict[str, object], top: SourceLocation) -> object:
    for key in block.keys() & set(CheckKeys.__struct_encode_fields__):
        raise (top / key).error(f"`{key}` is outside its table.", "Put `# [tool.fixedin]` above it.")
    tools = block.get("tool", {})
    if not isinstance(tools, dict):
        raise (top / "tool").error("`tool` must be a table.", "Write `# [tool.fixedin]`.")
    return tools.get("fixedin", {})


def locate_block(source: bytes, file: Path | str) -> tuple[dict[str, Any], SourceLocation]:
    """Read a script's PEP 723 block, with the line of each key. It is empty where there is none."""
    text = decode(source)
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
