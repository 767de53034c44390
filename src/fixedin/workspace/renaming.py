"""Give a bug another id in the workspace: its folder, and the profiles that name it."""

import codecs
import json
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically
from fixedin.util.text import read_bytes, read_text
from fixedin.workspace.load import MATRIX_FILE, read_scripts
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
    _renamed_matrix(root / MATRIX_FILE, old, new)


def rename_bug(root: Path, old: str, new: str) -> None:
    if matrix := _renamed_matrix(root / MATRIX_FILE, old, new):
        write_atomically((root / MATRIX_FILE).resolve(), matrix)
    if (root / "repros" / old).exists():
        (root / "repros" / old).rename(root / "repros" / new)


def _renamed_matrix(file: Path, old: str, new: str) -> bytes | None:
    """The file with only those words changed; None if no profile names the bug."""
    read_yaml(file)  # for its errors
    # Its line ends and its byte-order mark stay where they can; any other encoding becomes UTF-8.
    raw, text = read_bytes(file), read_text(file)
    if raw.replace(b"\r\n", b"\n").removeprefix(codecs.BOM_UTF8) == text.encode():
        text = raw.decode()
    mentions = {
        node
        for top in yaml.compose_all(text, yaml.SafeLoader)
        for node in _named_bugs(top)
        if node.value == old
    }
    for node in sorted(mentions, key=lambda node: -node.start_mark.index):
        end = node.end_mark.index
        written = new if node.style or re.fullmatch(r"(?!null$)[\w.-]+", new, re.I) else json.dumps(new)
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
