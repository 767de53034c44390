"""Small facts that this machine remembers between runs. Losing one only costs time."""

from pathlib import Path
from typing import TypeVar

import msgspec

from fixedin.util.digests import digest
from fixedin.util.fs import write_atomically

Note = TypeVar("Note")


class MetadataCache:
    def __init__(self, cache_root: Path) -> None:
        self._folder = cache_root / "notes"

    def get(self, kind: type[Note], topic: str, *key: object) -> Note | None:
        try:
            return msgspec.json.decode(self._path(topic, key).read_bytes(), type=kind)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def put(self, note: object, topic: str, *key: object) -> None:
        write_atomically(self._path(topic, key), msgspec.json.encode(note))

    def _path(self, topic: str, key: object) -> Path:
        return self._folder / topic / f"{digest(key, 24)}.json"
