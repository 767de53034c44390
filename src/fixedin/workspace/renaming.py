"""Give a bug another id in the workspace: its folder, and the profiles that name it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically
from fixedin.util.text import read_bytes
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
    if (script := read_scripts(root).get(new)) and script.smoke:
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
    try:
        text = read_bytes(file).decode()
        mentions = {node for node in _named_bugs(yaml.compose(text)) if node.value == old}
    except (UnicodeDecodeError, yaml.YAMLError):
        raise InputError("This is not one YAML document in UTF-8.", "Save it as one.", file=file) from None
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
