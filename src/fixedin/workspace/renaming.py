"""Give a bug another id in the workspace: its folder, its aliases, and the profiles that name it."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically
from fixedin.util.text import read_bytes, read_text
from fixedin.workspace.folders import BUG_FILE
from fixedin.workspace.formats import BugFile
from fixedin.workspace.load import MATRIX_FILE, read_scripts
from fixedin.workspace.validation import validate
from fixedin.workspace.yaml_reader import read_yaml


def require_renamable(root: Path, old: str, new: str) -> None:
    """Refuse a rename that would mix two bugs, or leave none. The folder may have its new name already."""
    before, after = root / "repros" / old, root / "repros" / new
    if old == new:
        raise InputError(f"The bug is called {new!r} already.", "Give its old id, then its new one.")
    if before.exists() and after.exists() and not before.samefile(after):
        raise InputError("There is such a bug already.", "Choose another id.", file=after)
    if not before.is_dir() and not after.is_dir():
        raise InputError(
            f"repros/ has neither {old!r} nor {new!r}.", "Give a bug's old id, then its new one."
        )
    if (script := read_scripts(root).get(new)) and script.is_smoke_test:
        raise InputError(f"{new!r} is the name of a smoke test.", "Choose another id.")
    for file in sorted(root.glob(f"repros/*/{BUG_FILE}")):
        if new in _aliases(file) and file.parent not in (before, after):
            raise InputError(f"{new!r} is an alias of this bug.", "Choose another id.", file=file)
    _renamed_matrix(root / MATRIX_FILE, old, new)


def rename_bug(root: Path, old: str, new: str) -> None:
    if matrix := _renamed_matrix(root / MATRIX_FILE, old, new):
        write_atomically((root / MATRIX_FILE).resolve(), matrix)
    if (root / "repros" / old).exists():
        (root / "repros" / old).rename(root / "repros" / new)
    file = root / "repros" / new / BUG_FILE
    kept = [alias for alias in _aliases(file) if alias not in (old, new)]
    write_atomically(file.resolve(), _with_aliases(file, [*kept, old]))


def _aliases(file: Path) -> tuple[str, ...]:
    written, top = read_yaml(file)
    return validate(written, BugFile, top).aliases


def _with_aliases(file: Path, aliases: Sequence[str]) -> bytes:
    """bug.yaml with these aliases, and nothing else changed."""
    text = _as_saved(file)
    line = f"aliases: [{', '.join(map(_scalar, aliases))}]"
    top = next(yaml.compose_all(text, yaml.SafeLoader))
    assert isinstance(top, yaml.MappingNode)
    for key, value in top.value:
        if key.value == "aliases":
            is_block = isinstance(value, yaml.SequenceNode) and not value.flow_style
            last = value.value[-1] if is_block else value
            return (text[: key.start_mark.index] + line + text[last.end_mark.index :]).encode()
    start = top.value[1][0].start_mark  # the second key, so that the title stays on top
    newline = "\r\n" if "\r\n" in text else "\n"
    line += ", " if top.flow_style else newline + " " * start.column
    return (text[: start.index] + line + text[start.index :]).encode()


def _scalar(name: str) -> str:
    return name if re.fullmatch(r"(?!null$)[\w.-]+", name, re.I) else json.dumps(name)


def _as_saved(file: Path) -> str:
    """Its line ends and its byte-order mark stay where they can; any other encoding becomes UTF-8."""
    raw, text = read_bytes(file), read_text(file)
    if raw.replace(b"\r\n", b"\n").removeprefix(codecs.BOM_UTF8) == text.encode():
        return raw.decode()
    return text


def _renamed_matrix(file: Path, old: str, new: str) -> bytes | None:
    """The file with only those words changed; None if no profile names the bug."""
    read_yaml(file)  # for its errors
    text = _as_saved(file)
    mentions = {
        node
        for top in yaml.compose_all(text, yaml.SafeLoader)
        for node in _named_bugs(top)
        if node.value == old
    }
    for node in sorted(mentions, key=lambda node: -node.start_mark.index):
        end = node.end_mark.index
        written = new if node.style else _scalar(new)
        before, found, after = text[:end].rpartition(old)
        text = before + written + after + text[end:] if found else text
    return text.encode() if mentions else None


def _named_bugs(top: yaml.Node | None) -> Iterator[yaml.ScalarNode]:
    for profiles in _values(top, "profiles"):
        for profile in _values(profiles):
            for bugs in _values(profile, "bugs"):
                items = bugs.value if isinstance(bugs, yaml.SequenceNode) else [bugs]
                yield from (item for item in items if isinstance(item, yaml.ScalarNode))


def _values(node: yaml.Node | None, key: str | None = None) -> list[yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return [value for name, value in pairs if key in (None, name.value)]
