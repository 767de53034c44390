"""Records and locks as bytes, and the names that those bytes are filed under."""

import hashlib
import re
import shlex
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from packaging.version import InvalidVersion, Version

from fixedin.model.breaks import ImportRecord
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.records import FORMAT, Record
from fixedin.model.swaps import Swap
from fixedin.util.errors import InputError
from fixedin.util.text import decode
from fixedin.util.units import format_size

T = TypeVar("T")

COMPACT_FORMAT = 2  # of a lock that names its packages' files in place of holding them
LARGEST_FILE = 50 * 10**6  # a record or a lock takes some kilobytes


class Unreadable(Exception):
    """A file of the ledger cannot be used. The message says why."""


class Corrupt(Unreadable):
    """Its bytes were read, and are not what such a file holds."""


class _Header(msgspec.Struct):
    format: int


def _hash(data: bytes, length: int) -> str:
    return hashlib.sha256(data).hexdigest()[:length]


def encode_record(record: Record | Swap | ImportRecord) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"


def encode_lock(lock: Lock) -> bytes:
    head = {key: msgspec.json.encode(value) for key, value in msgspec.structs.asdict(lock).items()}
    del head["packages"]
    if not lock.undated:
        del head["undated"]  # a lock is named by its bytes, and dated ones keep their names
    return lay_out_lock(FORMAT, head, map(msgspec.json.encode, lock.packages))


def lay_out_lock(number: int, head: Mapping[str, bytes], packages: Iterable[bytes]) -> bytes:
    """A lock of this format from pieces of JSON: one package a line, so that two are easy to compare."""
    fields = b"".join(b" %s: %s,\n" % (msgspec.json.encode(key), value) for key, value in head.items())
    lines = b",".join(b"\n  " + package for package in packages)
    return b'{\n "format": %d,\n%s "packages": [%s\n ]\n}\n' % (number, fields, lines)


def lock_name(lock: Lock) -> str:
    """What `Record.lock` holds: the stem of the lock's file, in either format."""
    return _hash(encode_lock(lock), 16)


def package_name(package: bytes) -> str:
    """The stem of the file that holds a locked package."""
    locked = parse(package, Locked)
    words = re.findall(r"[A-Za-z0-9][A-Za-z0-9.]*", f"{locked.name} {locked.version}"[:100])
    return "-".join([*words, _hash(package, 10)])


def record_name(record: Record) -> str:
    return f"{record.cell.id}-{record.verdict}-{_hash(encode_record(record), 10)}.json"


def swap_name(swap: Swap) -> str:
    return f"{swap.package}-{swap.outcome}-{_hash(encode_record(swap), 10)}.json"


def import_record_name(record: ImportRecord) -> str:
    prediction = record.prediction
    words = re.findall(r"[A-Za-z0-9]+", f"{prediction.dependent} with {prediction.package}")
    return "-".join([*words, record.outcome, _hash(encode_record(record), 10)]) + ".json"


def read_bytes(path: Path) -> bytes:
    """Read a file as it was written, whatever a checkout or an editor did to its line ends and encoding."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Corrupt(f"is larger than the limit of {format_size(LARGEST_FILE)}")
        data = path.read_bytes()
    except FileNotFoundError:
        raise Unreadable("is missing") from None
    except (IsADirectoryError, PermissionError) as error:
        raise Unreadable(f"cannot be read ({error.strerror})") from None
    # Records are read by the thousand, and nearly all are as they were written.
    return data if data.startswith(b"{\n") and b"\r" not in data else decode(data).encode()


def parse(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Corrupt(f"is damaged ({error})") from None


def format_of(data: bytes, path: Path, highest: int = FORMAT) -> int:
    """Raises InputError for a file of a later release."""
    if (number := parse(data, _Header).format) > highest:
        raise InputError(
            f"this file has format {number}, and this release of fixedin reads it up to format {highest}.",
            "Upgrade fixedin.",
            file=path,
        )
    return number


def _read(path: Path, kind: type[T]) -> T:
    format_of(data := read_bytes(path), path)
    return parse(data, kind)


def read_swap(path: Path, bug: str | None = None) -> Swap:
    """Read a swap of this bug, or else of the one whose folder it is in."""
    swap = _read(path, Swap)
    if not path.name.startswith(f"{swap.package}-{swap.outcome}-"):
        raise Unreadable("holds another package or outcome than its name says")
    if (bug or path.parent.name) != swap.bug:
        raise Unreadable(f"is a swap of another bug, {swap.bug!r}")
    return swap


def read_import_record(path: Path) -> ImportRecord:
    record = _read(path, ImportRecord)
    prediction = record.prediction
    try:
        for version in (prediction.dependent_version, prediction.version, prediction.good):
            Version(version)
    except InvalidVersion as error:
        raise Corrupt(f"is damaged ({error})") from None
    return record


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
