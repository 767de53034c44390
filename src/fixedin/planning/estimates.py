"""Rough download and disk needs, before anything is downloaded. Pure."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from fixedin.gpus.builds import download_bytes
from fixedin.model.gpus import Build
from fixedin.model.lockfile import Lock, Locked, torch_layer
from fixedin.planning.planner import Planned, torch_build

_UNPACKED = 2.0  # bytes on disk for each byte of a CUDA wheel
_UNPACKED_LIGHT = 5.0  # Python source and its bytecode grow more
_PYTHON = 40 * 10**6
_UNLOCKED_CELL = 30 * 10**6


class Estimate(Struct, frozen=True):
    """The bytes that a plan needs."""

    download: int  # what is not stored yet
    disk: int  # to keep everything
    least: int  # the smallest budget that the run can pass through


def estimate(
    cells: Iterable[tuple[Planned, Lock | None]], backend: str, is_stored: Callable[[Locked, Lock], bool]
) -> Estimate:
    """Exact sizes where there is a lock, and the table's where there is none."""
    copies = 2 if backend == "docker" else 1  # in the store, and in an image
    downloads: dict[object, int] = {}
    on_disk: dict[object, float] = {}
    builds: dict[object, dict[object, tuple[int, float]]] = {}
    for planned, lock in cells:
        parts = builds.setdefault(torch_build(planned), {})
        for key, size, growth, stored in _parts(planned, lock, is_stored):
            downloads[key] = 0 if stored else size
            on_disk[key] = size * growth * copies
            if growth == _UNPACKED:
                parts[key] = (size, size * growth)
    # While a build arrives, its wheels or the container that it is copied into take room too.
    peaks = [
        sum(disk * 3 if copies > 1 else disk + size for size, disk in p.values()) for p in builds.values()
    ]
    least = max(peaks, default=0) + 10**9
    total = sum(on_disk.values())
    return Estimate(sum(downloads.values()), int(total), int(least if any(peaks) else min(least, 2 * total)))


def _parts(
    planned: Planned, lock: Lock | None, is_stored: Callable[[Locked, Lock], bool]
) -> Iterable[tuple[object, int, float, bool]]:
    if lock:
        heavy = torch_layer(lock)
        stored = [is_stored(package, lock) for package in lock.packages]
        yield lock.python, _PYTHON, _UNPACKED_LIGHT, any(stored)
        for package, has in zip(lock.packages, stored, strict=True):
            yield package.sha256, package.size, _UNPACKED if package in heavy else _UNPACKED_LIGHT, has
        return
    cell = planned.cell
    yield cell.python, _PYTHON, _UNPACKED_LIGHT, False
    yield repr(cell.pins), _UNLOCKED_CELL if "torch" in cell.pins else 10**6, _UNPACKED_LIGHT, False
    if "torch" in cell.pins:
        build = Build(cuda=cell.cuda, default="+" not in planned.request.pins["torch"])
        yield torch_build(planned), download_bytes(cell.pins["torch"], build), _UNPACKED, False
