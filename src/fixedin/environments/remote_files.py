"""A file on an index, read in parts."""

import io
from collections.abc import Callable

# Takes a Range header's value. Gives where the bytes start, the bytes, and the size of the whole file.
ReadRange = Callable[[str], tuple[int, bytes, int]]

_TAIL = 2**18


class RemoteFile(io.RawIOBase):
    """A seekable file on a server, of which only the parts that are read get fetched."""

    def __init__(self, read: ReadRange) -> None:
        self._read = read
        start, data, self._size = read(f"-{_TAIL}")
        self._parts = [(start, data)]
        self._position = 0

    def load(self, start: int, end: int) -> bytes:
        for offset, data in self._parts:
            if offset <= start and end <= offset + len(data):
                return data[start - offset : end - offset]
        offset, data, _ = self._read(f"{start}-{end - 1}")
        self._parts.append((offset, data))
        return data[start - offset : end - offset]

    def read(self, size: int = -1) -> bytes:
        end = self._size if size < 0 else min(self._position + size, self._size)
        data = self.load(self._position, end) if end > self._position else b""
        self._position += len(data)
        return data

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def tell(self) -> int:
        return self._position

    def seekable(self) -> bool:
        return True
