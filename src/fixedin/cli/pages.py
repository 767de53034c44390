"""Rewriting the pages of results/ that a command has put out of date."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from fixedin import __version__
from fixedin.environments.cache import Cache
from fixedin.ledger.store import Ledger
from fixedin.model.workspace import Workspace
from fixedin.util import file_lock
from fixedin.util.digests import digest
from fixedin.util.fs import visible, write_atomically
from fixedin.workspace.load import MATRIX_FILE, find_root, load_workspace
from fixedin.workspace.release_table import TABLE_FILE


class PageSources(Struct, frozen=True):
    """Digests of what the pages are made from."""

    shared: str  # of what every page may show
    subjects: dict[str, str]  # by bug or smoke test, of its own files, records and swaps


@contextmanager
def pages_kept_current(cache: Cache, workspace: Workspace) -> Iterator[None]:
    """However the command ends, the pages then show what it recorded.

    The cache remembers what they were last made from, so a run also catches up after one that was killed.
    A workspace that is not the current one is only a scratch copy, or the shipped catalogue.
    """
    root = workspace.root
    if root != find_root(Path()):
        yield
        return
    name = f"tables-{digest(str(root))}"
    memory = cache.root / "pages" / f"{name}.json"
    if not memory.is_file() and (workspace.results / "README.md").is_file():
        write_atomically(memory, msgspec.json.encode(_sources(root)))
    try:
        yield
    finally:
        with file_lock.locked(cache.lock_file(name)):
            _catch_up(root, memory)


def _catch_up(root: Path, memory: Path) -> None:
    now, before = _sources(root), PageSources("", {})
    if (root / "results/README.md").is_file():
        with suppress(OSError, msgspec.DecodeError):
            before = msgspec.json.decode(memory.read_bytes(), type=PageSources)
    if now == before:
        return
    from fixedin.reports.tables import write_tables  # it brings the solver, which most runs can do without

    changed = None
    if now.shared == before.shared and now.subjects.keys() >= before.subjects.keys():
        changed = {name for name, own in now.subjects.items() if own != before.subjects.get(name)}
    workspace = load_workspace(root)
    write_tables(workspace, Ledger(workspace), changed)
    write_atomically(memory, msgspec.json.encode(now))


def _sources(root: Path) -> PageSources:
    shared = [__version__, *(_stamps(root / name) for name in (MATRIX_FILE, TABLE_FILE, "checks"))]
    subjects: dict[str, list[object]] = {}
    for folder in ("repros", "results/records", "results/swaps"):
        for own in visible(root / folder):
            subjects.setdefault(own.name, []).append(_stamps(Path(own.path)))
    return PageSources(digest(shared), {name: digest(stamps) for name, stamps in subjects.items()})


def _stamps(path: Path) -> list[tuple[str, int, int]]:
    """The name, size and time of a file, or of each file in a folder."""
    files = visible(path) if path.is_dir() else [path]
    found = []
    for file in files:
        with suppress(OSError):
            if file.is_file():
                stat = file.stat()
                found.append((ascii(file.name), stat.st_size, stat.st_mtime_ns))
    return sorted(found)
