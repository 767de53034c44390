"""Records and locks as bytes, and the names that those bytes are filed under."""

import hashlib
import shlex
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from fixedin.model.lockfile import Lock
from fixedin.model.records import FORMAT, Record
from fixedin.model.swaps import Swap
from fixedin.util.errors import InputError
from fixedin.util.text import decode

T = TypeVar("T")


class Unreadable(Exception):
    """A file of the ledger cannot be used. The message says why."""


class Corrupt(Unreadable):
    """Its bytes were read, and are not what such a file holds."""


class _Header(msgspec.Struct):
    format: int


def _hash(data: bytes, length: int) -> str:
    return hashlib.sha256(data).hexdigest()[:length]


def encode_record(record: Record | Swap) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"


def encode_lock(lock: Lock) -> bytes:
    """Encode a lock with one package a line, so that two locks are easy to compare."""
    head = {"format": FORMAT, **msgspec.structs.asdict(lock)}
    del head["packages"]
    fields = [b' "%s": %s,\n' % (key.encode(), msgspec.json.encode(value)) for key, value in head.items()]
    packages = b",".join(b"\n  " + msgspec.json.encode(package) for package in lock.packages)
    return b'{\n%s "packages": [%s\n ]\n}\n' % (b"".join(fields), packages)


def lock_name(lock: Lock) -> str:
    """What `Record.lock` holds: the stem of the lock's file."""
    return _hash(encode_lock(lock), 16)


def record_name(record: Record) -> str:
    return f"{record.cell.id}-{record.verdict}-{_hash(encode_record(record), 10)}.json"


def swap_name(swap: Swap) -> str:
    return f"{swap.package}-{swap.outcome}-{_hash(encode_record(swap), 10)}.json"


def read_bytes(path: Path) -> bytes:
    """Read a file as it was written, whatever a checkout or an editor did to its line ends and encoding."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise Unreadable("is missing") from None
    except (IsADirectoryError, PermissionError) as error:
        raise Unreadable(f"cannot be read ({error.strerror})") from None
    # Records are read by the thousand, and nearly all are as they were written.
    return data if data.startswith(b"{\n") and b"\r" not in data else decode(data).encode()


def _read(path: Path, kind: type[T]) -> T:
    data = read_bytes(path)
    try:
        number = msgspec.json.decode(data, type=_Header).format
        if number > FORMAT:
            raise InputError(
                f"this ledger has format {number}, and this release of fixedin reads up to format {FORMAT}.",
                "Upgrade fixedin.",
                file=path,
            )
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Corrupt(f"is damaged ({error})") from None


def read_lock(path: Path) -> Lock:
    return _read(path, Lock)


def read_swap(path: Path, bug: str | None = None) -> Swap:
    """Read a swap of this bug, or else of the one whose folder it is in."""
    swap = _read(path, Swap)
    if not path.name.startswith(f"{swap.package}-{swap.outcome}-"):
        raise Unreadable("holds another package or outcome than its name says")
    if (bug or path.parent.name) != swap.bug:
        raise Unreadable(f"is a swap of another bug, {swap.bug!r}")
    return swap


def read_record(path: Path, bug: str | None = None) -> Record:
    """Read a record of this bug, or else of the one whose folder it is in."""
    record = _read(path, Record)
    if not path.name.startswith(f"{record.cell.id}-{record.verdict}-"):
        raise Corrupt("holds another cell or verdict than its name says")
    if (bug or path.parent.name) != record.cell.bug:
        command = shlex.join(["fixedin", "rename", record.cell.bug, path.parent.name])
        raise Unreadable(
            f"is a record of another bug, {record.cell.bug!r} (if that is its old id: `{command}`)"
        )
    if not record.lock.isalnum():
        raise Corrupt("does not name a lock")
    try:
        datetime.fromisoformat(record.recorded)
    except ValueError:
        raise Corrupt("does not say when it was recorded") from None
    return record
