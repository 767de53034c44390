"""Files as a tar stream, so that a layer of gigabytes is never written twice on our side."""

import os
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from fixedin.backends.attempts import mode_of
from fixedin.environments.layout import Item
from fixedin.util import interrupts
from fixedin.util.fs import EPOCH
from fixedin.util.progress import Advance

_CHUNK = 2**20


def stream(
    items: Iterable[Item], prefix: str, *, owner: int = 0, advance: Advance | None = None
) -> Iterator[bytes]:
    pending = bytearray()
    for item in items:
        for piece in _member(item, prefix, owner):
            pending += piece
            if len(pending) >= _CHUNK:
                interrupts.checkpoint()
                if advance:
                    advance(len(pending))
                yield bytes(pending)
                pending.clear()
    yield bytes(pending) + bytes(2 * tarfile.BLOCKSIZE)


def _member(item: Item, prefix: str, owner: int) -> Iterator[bytes]:
    header = tarfile.TarInfo(f"{prefix}/{item.path}".strip("/"))
    header.uid = header.gid = owner
    header.mtime, header.mode = EPOCH, 0o755
    if item.source is not None:
        with Path(item.source).open("rb") as file:
            status = os.fstat(file.fileno())
            header.size, header.mtime = status.st_size, int(status.st_mtime)
            header.mode = 0o755 if status.st_mode & 0o100 else 0o644
            yield header.tobuf()
            yield from iter(lambda: file.read(_CHUNK), b"")
    elif item.content is not None:
        header.size, header.mode = len(item.content), mode_of(item.content)
        yield header.tobuf()
        yield item.content
    else:
        header.type = tarfile.DIRTYPE if item.link is None else tarfile.SYMTYPE
        header.linkname = item.link or ""
        yield header.tobuf()
    yield bytes(-header.size % tarfile.BLOCKSIZE)


def with_folders(files: Iterable[tuple[str, bytes]]) -> Iterator[Item]:
    """Yield each file after the folders above it, so that those get the same owner."""
    for name, content in files:
        yield from (Item(str(parent)) for parent in reversed(Path(name).parents[:-1]))
        yield Item(name, content=content)
