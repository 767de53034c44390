"""Putting versions, and the cells that hold them, in order."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from packaging.version import InvalidVersion, Version

from fixedin.model.cells import Cell

OLDEST = Version("0.dev0")


@cache
def version_key(text: str) -> tuple[int, Any]:
    """By version; a vendor's spelling that is no version comes first."""
    try:
        return (1, Version(text))
    except InvalidVersion:
        return (0, text)


@lru_cache(maxsize=4096)
def release(text: str) -> Version:
    """A version without its +local part. What is no version is older than every release."""
    is_version, version = version_key(text.partition("+")[0]) if len(text) < 100 else (0, None)
    return version if is_version and isinstance(version, Version) else OLDEST


def in_order(versions: Iterable[str]) -> list[str]:
    """Without repeats, oldest first."""
    return sorted(sorted(set(versions)), key=version_key)


def cell_order(cell: Cell, place: Callable[[str], Any] = version_key) -> tuple[Any, ...]:
    pins = tuple(part for name, version in cell.pins.items() for part in (name, place(version)))
    machine = (cell.on_gpu, cell.device, place(cell.python), cell.cuda or "", cell.resolution)
    return (cell.bug, cell.evidence, cell.kind, cell.platform, pins, *machine)


def ranks(cells: Iterable[Cell]) -> Callable[[str], int]:
    """A `place` for sorting many cells: numbers compare many times faster than versions."""
    versions = in_order(version for cell in cells for version in (cell.python, *cell.pins.values()))
    return {version: at for at, version in enumerate(versions)}.__getitem__


def minor(version: str) -> str:
    return ".".join(version.split(".")[:2])
