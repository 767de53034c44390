"""An environment as a list of files: one real site-packages, with scripts made for its final path."""

import errno
import os
import shlex
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from fixedin.environments.package_store import PLACEHOLDER, Stored
from fixedin.util import fs

_HEADERS = "torch/include"  # over half of the files of an environment with torch


class Item(Struct, frozen=True):
    """A folder, unless it has a source, content or link."""

    path: str  # relative to the environment
    source: str | None = None
    content: bytes | None = None
    link: str | None = None


def skeleton(python: str, interpreter: str) -> Iterator[Item]:
    """An empty virtual environment."""
    yield from map(Item, ("bin", "lib", f"lib/python{python}", f"lib/python{python}/site-packages"))
    yield Item("lib64", link="lib")
    yield Item("bin/python", link=interpreter)
    yield from (Item(f"bin/{name}", link="python") for name in ("python3", f"python{python}"))
    settings = (
        f"home = {Path(interpreter).parent}\ninclude-system-site-packages = false\nversion = {python}\n"
    )
    yield Item("pyvenv.cfg", content=settings.encode())


def copy_of(
    folder: Path, prefix: str = "", linked: str = "", unopened: Collection[str] = ()
) -> Iterator[Item]:
    """The folder at the path `linked` becomes a symbolic link. Those in `unopened` are left empty."""
    for path, entry in fs.walk(folder, prefix, unopened):
        if entry.is_symlink():
            yield Item(path, link=str(Path(entry.path).readlink()))
        elif path == linked:
            yield Item(path, link=entry.path)
        else:
            yield Item(path) if entry.is_dir() else Item(path, source=entry.path)


def packages(
    stored: Sequence[Stored],
    python: str,
    final_path: str,
    *,
    link_headers: bool = False,
    mounted: Collection[str] = (),
) -> Iterator[Item]:
    """With `link_headers`, torch's C++ headers stay in the store, unless another package adds to them.

    The `mounted` folders of site-packages are left empty.
    """
    site = site_packages(python) + "/"
    linked = site + _HEADERS if link_headers and len(linked_folders(stored)) == 1 else ""
    unopened = {linked, *(site + name for name in mounted)}
    for package in stored:
        yield from copy_of(package.files / "site", site, linked, unopened)
        yield from (item for item in copy_of(package.bytecode, site, linked, unopened) if item.path != linked)
        for item in copy_of(package.files / "prefix"):
            yield _with_interpreter(item, final_path) if item.path.startswith("bin/") else item


def site_packages(python: str) -> str:
    return f"lib/python{python}/site-packages"


def own_folders(stored: Sequence[Stored]) -> dict[Stored, list[str]]:
    """Each package's importable top folders, without those to which another package adds files."""
    tops = {package: fs.visible(package.files / "site") for package in stored}
    owners = Counter(entry.name for entries in tops.values() for entry in entries)
    found = {}
    for package, entries in tops.items():
        folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
        found[package] = sorted(name for name in folders if owners[name] == 1 and name.isidentifier())
    return found


def linked_folders(stored: Sequence[Stored]) -> list[Path]:
    """The folders of the store to which an environment of these packages may have symbolic links."""
    folders = [package.files / "site" / _HEADERS for package in stored]
    return [folder for folder in folders if folder.exists()]


def _with_interpreter(item: Item, final_path: str) -> Item:
    if item.source is None:
        return item
    with Path(item.source).open("rb") as file:
        if file.read(len(PLACEHOLDER)) != PLACEHOLDER:
            return item
        body = file.read()
    python = f"{final_path}/bin/python"
    # The kernel takes neither spaces nor long paths in a shebang.
    if len(python.encode()) > 120 or shlex.quote(python) != python:
        shebang = f"#!/bin/sh\n'''exec' {shlex.quote(python)} \"$0\" \"$@\"\n' '''\n"
    else:
        shebang = f"#!{python}\n"
    return Item(item.path, content=shebang.encode() + body)


def materialise(items: Iterable[Item], folder: Path) -> None:
    """Lay the items out with hard links. Where two packages own a file, the later wins."""
    root = f"{folder}/"
    for item in items:
        try:
            _place(item, root + item.path)
        except FileExistsError:
            path = folder / item.path
            if not path.is_dir():
                path.unlink()
                _place(item, str(path))


def _place(item: Item, path: str) -> None:
    # Plain strings and os calls: this runs some twenty thousand times for each environment.
    if item.source is not None:
        try:
            os.link(item.source, path)
        except OSError as error:
            if error.errno not in (errno.EXDEV, errno.EPERM, errno.EMLINK, errno.ENOTSUP):
                raise
            Path(path).unlink(missing_ok=True)
            shutil.copy2(item.source, path)
    elif item.content is not None:
        with Path(path).open("xb") as file:
            file.write(item.content)
        Path(path).chmod(0o555)
    elif item.link is not None:
        Path(path).symlink_to(item.link)
    else:
        os.mkdir(path)  # noqa: PTH102
