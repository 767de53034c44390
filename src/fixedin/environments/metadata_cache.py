"""Small facts that this machine remembers between runs. Losing one only costs time."""

from pathlib import Path
from typing import TypeVar

import msgspec

from fixedin.util.digests import digest
from fixedin.util.fs import write_atomically

Value = TypeVar("Value")


class MetadataCache:
    """JSON values by topic and key, in the cache's folder `notes`."""

    def __init__(self, cache_root: Path) -> None:
        self._folder = cache_root / "notes"

    def get(self, kind: type[Value], topic: str, *key: object) -> Value | None:
        try:
            return msgspec.json.decode(self._path(topic, key).read_bytes(), type=kind)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def put(self, value: object, topic: str, *key: object) -> None:
        write_atomically(self._path(topic, key), msgspec.json.encode(value))

    def _path(self, topic: str, key: object) -> Path:
        return self._folder / topic / f"{digest(key, 24)}.json"
