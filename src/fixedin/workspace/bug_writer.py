"""Write a new bug's folder."""

import shutil
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from fixedin.model.workspace import Workspace
from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically
from fixedin.util.text import printable
from fixedin.workspace.load import load_workspace

_NEVER_FOLD = 10**6


def require_free(workspace: Workspace, name: str) -> None:
    """Refuse an id that is in use, in any case, since some file systems ignore case."""
    taken = map(str.casefold, (*workspace.bugs, *workspace.smoke_tests))
    if (workspace.root / "repros" / name).exists() or name.casefold() in taken:
        raise InputError(f"The id {name!r} is taken in this workspace.", "Choose another.")


def bug_yaml(keys: Mapping[str, Any], comments: Mapping[str, Sequence[str]] = {}, footer: str = "") -> bytes:
    """The text of a bug.yaml. `comments` go above the key that they are filed under, and `footer` last."""

    def commented(lines: Sequence[str]) -> str:
        return "".join(f"# {line}".rstrip() + "\n" for line in printable("\n".join(lines)).splitlines())

    parts = [
        commented(comments.get(key, ()))
        + yaml.safe_dump({key: value}, sort_keys=False, allow_unicode=True, width=_NEVER_FOLD)
        for key, value in keys.items()
    ]
    return "".join([*parts, "\n" + commented([footer]) if footer else ""]).encode()


def write_bug(workspace: Workspace, name: str, files: Mapping[str, bytes]) -> list[str]:
    """Write repros/NAME whole, or not at all if it does not load. Returns the paths of its files."""
    require_free(workspace, name)
    folder = workspace.root / "repros" / name
    folder.mkdir(parents=True)
    try:
        for file, content in files.items():
            write_atomically(folder / file, content)
        load_workspace(workspace.root)
    except BaseException:
        shutil.rmtree(folder)  # half a bug would stop every command in the workspace
        raise
    return sorted(f"repros/{name}/{file}" for file in files)
