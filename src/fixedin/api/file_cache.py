"""One package's files in the cache, so that each distinct file is fetched and parsed once."""

import sqlite3
import threading
import zlib
from pathlib import Path

import msgspec

from fixedin.api.archives import Listing, Sources


class FileCache:
    """Safe to share among threads and processes."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._mutex = threading.Lock()
        self._database = sqlite3.connect(path, timeout=600, check_same_thread=False)
        self._database.execute("create table if not exists blobs (key text primary key, data blob)")

    def close(self) -> None:
        self._database.close()

    def has(self, key: str) -> bool:
        with self._mutex:
            return bool(self._database.execute("select 1 from blobs where key = ?", (key,)).fetchone())

    def get(self, key: str) -> bytes | None:
        with self._mutex:
            row = self._database.execute("select data from blobs where key = ?", (key,)).fetchone()
        return zlib.decompress(row[0]) if row else None

    def put(self, blobs: dict[str, bytes]) -> None:
        rows = [(key, zlib.compress(data, 1)) for key, data in blobs.items()]
        with self._mutex, self._database:
            self._database.executemany("insert or replace into blobs values (?, ?)", rows)

    def listing(self, filename: str) -> Listing | None:
        data = self.get(filename)
        return None if data is None else msgspec.json.decode(data, type=Listing)

    def add_release(self, filename: str, listing: Listing, sources: Sources) -> None:
        self.put({**sources, filename: msgspec.json.encode(listing)})
