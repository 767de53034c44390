"""The locks of one copy of results/. They share one file for each locked package."""

import re
from pathlib import Path

import msgspec
from msgspec import Raw

from fixedin.ledger.formats import (
    COMPACT_FORMAT,
    Corrupt,
    Unreadable,
    format_of,
    lay_out_lock,
    package_name,
    parse,
    read_bytes,
)
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.records import FORMAT
from fixedin.util.fs import write_atomically

_FILE_STEM = re.compile(r"\w[\w.+!-]*")


class LockStore:
    """Reads locks of either format, and writes compact ones, so that one name always has the same bytes."""

    def __init__(self, results: Path) -> None:
        self.root = results / "locks"
        self.packages = results / "packages"
        self._shared: dict[str, bytes] = {}

    def path(self, name: str) -> Path:
        return self.root / f"{name}.json"

    def read(self, name: str) -> Lock:
        return parse(self.whole(name), Lock)

    def whole(self, name: str) -> bytes:
        """The lock in format 1, which stands alone. Keys that this release does not know are kept."""
        data = read_bytes(self.path(name))
        if format_of(data, self.path(name), COMPACT_FORMAT) < COMPACT_FORMAT:
            return data
        head, packages = _split(data)
        return lay_out_lock(FORMAT, head, [self._package(parse(each, str)) for each in packages])

    def write(self, name: str, whole: bytes) -> None:
        head, packages = _split(whole)
        stems = [self._share(each) for each in packages]
        write_atomically(self.path(name), lay_out_lock(COMPACT_FORMAT, head, stems))

    def compact(self) -> dict[Path, str]:
        """Rewrite the locks of format 1. Returns those that stay as they were, with the reason."""
        left = {}
        for path in sorted(self.root.glob("[!.]*.json")):
            try:
                self.read(path.stem)
                if format_of(data := read_bytes(path), path, COMPACT_FORMAT) < COMPACT_FORMAT:
                    self.write(path.stem, data)
            except Unreadable as error:
                left[path] = str(error)
        return left

    def _package(self, name: str) -> bytes:
        if name not in self._shared:
            if not _FILE_STEM.fullmatch(name):
                raise Corrupt(f"is damaged ({name!r} names no package)")
            try:
                data = read_bytes(self.packages / f"{name}.json").strip()
                parse(data, Locked)
            except Unreadable as error:
                raise Unreadable(f"needs packages/{name}.json, which {error}") from None
            self._shared[name] = data
        return self._shared[name]

    def _share(self, package: bytes) -> bytes:
        name = package_name(package)
        self._shared.pop(name, None)  # the file may have been lost or damaged since it was read
        try:
            is_there = self._package(name) == package
        except Unreadable:
            is_there = False
        if not is_there:
            write_atomically(self.packages / f"{name}.json", package + b"\n")
            self._shared[name] = package
        return msgspec.json.encode(name)


def _split(data: bytes) -> tuple[dict[str, bytes], list[bytes]]:
    """A lock's other keys, and its packages, each as JSON."""
    head = {key: bytes(value) for key, value in parse(data, dict[str, Raw]).items() if key != "format"}
    return head, [bytes(each) for each in parse(head.pop("packages", b"[]"), list[Raw])]
