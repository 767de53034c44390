"""The catalogue's records, locks and swaps as one archive, which is how the package ships them."""

import io
import shutil
import tempfile
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fixedin.ledger.folder import Folder
from fixedin.ledger.store import Ledger
from fixedin.model.workspace import Bug, Workspace
from fixedin.workspace import load

ARCHIVE_FILE = "results.zip"


def pack_results(ledger: Ledger) -> bytes:
    """One member for each bug and smoke test: its files compress well together, and can be had alone."""
    results, packed = ledger.workspace.results, io.BytesIO()
    folder = Folder(results)
    with zipfile.ZipFile(packed, "w") as archive:
        for name in folder.bugs():
            paths = [path for kind in ("records", "swaps") for path in (results / kind / name).glob("*.json")]
            locks = dict.fromkeys(record.lock for record in ledger.all_records(name))
            found = {path: path.read_bytes() for path in sorted(paths)}
            found |= {folder.locks.path(lock): folder.locks.whole(lock) for lock in locks}
            files = {path.relative_to(results).as_posix(): data for path, data in found.items()}
            # A bare ZipInfo has a fixed date, so the same records give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), msgspec.msgpack.encode(files), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


@contextmanager
def scratch_copy(workspace: Workspace, names: Collection[str] | None = None) -> Iterator[Workspace]:
    """The workspace with a temporary copy of its results. Of an archive, `names` says what is needed."""
    with tempfile.TemporaryDirectory(prefix="fixedin-") as folder:
        copy = replace(workspace, root=Path(folder))
        if is_packed(workspace):
            _unpack(workspace.root / ARCHIVE_FILE, copy.results, names)
        elif workspace.results.is_dir():
            shutil.copytree(workspace.results, copy.results, copy_function=shutil.copyfile)
        yield copy


@contextmanager
def ledger_of(bug: Bug, workspace: Workspace) -> Iterator[Ledger]:
    """A ledger from which one bug can be read, whether or not the results are packed."""
    if is_packed(workspace):
        with scratch_copy(workspace, [bug.id, *workspace.smoke_tests]) as copy:
            yield Ledger(copy)
    else:
        yield Ledger(workspace)


def is_packed(workspace: Workspace) -> bool:
    return (workspace.root / ARCHIVE_FILE).is_file() and workspace.root == load.catalogue_root()


def _unpack(archive: Path, results: Path, names: Collection[str] | None) -> None:
    with zipfile.ZipFile(archive) as members:
        for name in members.namelist():
            if names is None or name in names:
                for path, data in msgspec.msgpack.decode(members.read(name), type=dict[str, bytes]).items():
                    (results / path).parent.mkdir(parents=True, exist_ok=True)
                    (results / path).write_bytes(data)
