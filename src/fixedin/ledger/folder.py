"""One copy of results/ on disk. It knows which files are valid, and nothing of staleness."""

import os
from pathlib import Path

from msgspec import Struct

from fixedin.ledger.formats import Corrupt, Unreadable, read_record
from fixedin.ledger.lock_store import LockStore
from fixedin.model.records import Record
from fixedin.util.fs import visible


class Damage(Struct, frozen=True):
    """A file that is left out, and why."""

    path: Path
    problem: str
    is_corrupt: bool = False  # otherwise it may be valid: it is closed to this user, or lacks its lock

    def __str__(self) -> str:
        return f"{self.path} {self.problem}"


def cell_of(name: str) -> str:
    """The cell id in the name of a record's file."""
    return name.partition("-")[0]


class Folder:
    """The records and locks of one copy of results/."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.records = root / "records"
        self.locks = LockStore(root)
        self._environments: dict[str, str] = {}  # of the valid locks; the locks are too big to keep

    def bugs(self) -> list[str]:
        return sorted(each.name for each in visible(self.records) if each.is_dir())

    def names(self, bug: str) -> list[str]:
        return sorted(each.name for each in visible(self.records / bug) if each.name.endswith(".json"))

    def check_lock(self, record: Record) -> None:
        """Raise Unreadable unless the record's lock is here, and is the one that it was measured on."""
        if self._environments.get(record.lock) == record.environment:
            return
        try:
            if self.locks.read(record.lock).digest != record.environment:
                raise Unreadable("holds other packages than were measured")
        except Unreadable as error:
            raise Unreadable(f"needs locks/{record.lock}.json, which {error}") from None
        self._environments[record.lock] = record.environment

    def forget_lock(self, name: str) -> None:
        self._environments.pop(name, None)

    def read(self, path: Path) -> Record | Damage | None:
        """Read a record. None where the file has gone, as when another run replaces its own record."""
        try:
            record = read_record(path)
            self.check_lock(record)
        except Unreadable as error:
            return Damage(path, str(error), isinstance(error, Corrupt)) if os.path.lexists(path) else None
        return record
