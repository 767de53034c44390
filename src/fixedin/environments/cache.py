"""The cache: entries that are whole or absent, leased while in use, and kept within a disk budget.

An entry `KIND/KEY` is the folder `store/KIND/KEY` and the marker `store/KIND/KEY.json`, written last.
While it is being made, `KEY.pending` says how much room it was promised.
"""

import contextlib
import os
import resource
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property
from pathlib import Path

import msgspec
import platformdirs
from msgspec import Struct, field

from fixedin.util import file_lock, fs, interrupts
from fixedin.util.errors import InfrastructureError
from fixedin.util.fs import write_atomically
from fixedin.util.units import format_size

LOOSE = ("releases", "uv", "conda", "notes", "sources", "api")  # small caches outside the entries
_FETCHED = ("bases/", "packages/", "pythons/", "toolchains/")  # the other entries are made from these
_SPARE_DISK = 2 * 10**9
_SHARE_SPENT_MEASURING = 0.03  # of the time; uv's cache grows to hundreds of thousands of files


class CacheEntry(Struct, frozen=True, kw_only=True):
    """The marker of a finished entry."""

    size: int
    checksum: str = field(default="", name="seal")  # of its files; stored under that key
    needs: tuple[str, ...] = ()  # entries whose room is not freed while this one stays
    image: str | None = None  # its tag, where the content lives in a container engine


class Pending(Struct):
    """The room that was promised to an entry being made."""

    size: int
    waiting: bool


class OverBudget(InfrastructureError):
    """What is in use does not fit the disk budget."""


class NotPrepared(InfrastructureError):
    """A cache that may make nothing lacks an entry."""


def not_prepared(what: str) -> NotPrepared:
    """Return the error for something that an offline run would have to fetch."""
    return NotPrepared(
        f"--offline was given, and the cache has no intact {what}.",
        "Run `fixedin prepare` where there is a network, with the same selection, backend, index and GPU. "
        "Copy the cache with its files' times, as `rsync -aH` does.",
    )


Reserve = Callable[[int], None]
Make = Callable[[Path, Reserve], CacheEntry]


def allow_many_leases() -> None:
    """Raise the limit of open files, since every entry in use is one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10240 if hard < 0 else min(hard, 10240)), hard))


def default_root() -> Path:
    return platformdirs.user_cache_path("fixedin")


def checksummed(folder: Path, *, needs: tuple[str, ...] = ()) -> CacheEntry:
    """Describe a finished folder. With `needs`, it is made of links to those entries' frozen files."""
    summary = fs.summarise(folder)
    if not needs:
        return CacheEntry(size=summary.own_bytes + summary.linked_bytes, checksum=summary.checksum)
    # A write through another environment's links must not pass for the original content.
    return CacheEntry(
        size=summary.own_bytes, checksum=summary.checksum if summary.links_frozen else "", needs=needs
    )


class Cache:
    """The entries under one folder, which threads and processes share."""

    def __init__(
        self, root: Path, budget: int | None = None, *, read_only: bool = False, offline: bool = False
    ) -> None:
        """A read-only cache makes no entry. An offline one makes only those that need no download."""
        self._read_only = read_only
        self.offline = offline
        self._kept: tuple[ExitStack, set[str]] | None = None
        self._mutex = threading.Lock()
        self.root = root.absolute()
        self._stated_budget = budget
        self._verified: set[str] = set()
        self._sizes: dict[tuple[str, int], int] = {}  # by name and the inode of its marker
        self._loose_bytes: int | None = None
        self._measure_again_after = 0.0

    @cached_property
    def budget(self) -> int:
        if self._stated_budget is not None:
            return self._stated_budget
        existing = next(folder for folder in (self.root, *self.root.parents) if folder.exists())
        free = shutil.disk_usage(existing).free
        return self.used() + free - min(max(_SPARE_DISK, free // 10), free // 2)

    def path(self, name: str) -> Path:
        return self.root / "store" / name

    def lock_file(self, name: str) -> Path:
        folder = self.root / "locks"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / name.replace("/", "-")

    def entry(self, name: str) -> CacheEntry | None:
        try:
            return msgspec.json.decode(self._marker(name).read_bytes(), type=CacheEntry)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def entries(self) -> dict[str, CacheEntry]:
        """Return every entry, the least recently used first."""
        found = []
        for name, marker in self._markers("json"):
            with contextlib.suppress(FileNotFoundError):
                if entry := self.entry(name):
                    found.append((marker.stat().st_mtime_ns, name, entry))
        return {name: entry for _, name, entry in sorted(found, key=lambda item: item[:2])}

    def names(self, kind: str) -> set[str]:
        return {f"{kind}/{marker.stem}" for marker in self.path(kind).glob("*.json")}

    def used(self) -> int:
        # Asked for several times a package, so only new markers are read.
        known, sizes = self._sizes, {}
        for name, marker in self._markers("json"):
            if (key := (name, marker.inode())) in known:
                sizes[key] = known[key]
            elif entry := self.entry(name):
                sizes[key] = entry.size
        self._sizes = sizes
        return sum(sizes.values()) + self.loose_bytes()

    def loose_bytes(self) -> int:
        if self._loose_bytes is None:
            began = time.monotonic()
            self._loose_bytes = sum(fs.disk_usage(self.root / name) for name in LOOSE)
            self._measure_again_after = began + (time.monotonic() - began) / _SHARE_SPENT_MEASURING
        return self._loose_bytes

    def lease(self, name: str) -> AbstractContextManager[None]:
        """Keep an entry, made or not, from eviction."""
        file = self.lock_file(f"{name}.use")
        with self._mutex:
            if self._kept and name not in self._kept[1]:
                self._kept[0].enter_context(file_lock.locked(file, shared=True))
                self._kept[1].add(name)
        return file_lock.locked(file, shared=True)

    @contextlib.contextmanager
    def keeping(self) -> Iterator[None]:
        """Keep whatever is used meanwhile leased to the end, at the cost of one open file an entry."""
        with ExitStack() as leases:
            self._kept = (leases, set())
            try:
                yield
            finally:
                with self._mutex:
                    self._kept = None

    def obtain(
        self,
        leases: ExitStack,
        name: str,
        make: Make,
        *,
        is_valid: Callable[[CacheEntry], bool] | None = None,
    ) -> Path:
        """Return an entry's folder, made if it is absent or damaged, and leased until `leases` closes."""
        leases.enter_context(self.lease(name))
        with file_lock.locked(self.lock_file(f"{name}.make")):
            entry = self.entry(name)
            valid = entry and (is_valid(entry) if is_valid else name in self._verified or self.intact(name))
            if not valid:
                self._make(name, make)
            # The file system's own clock is too coarse to order uses that follow each other closely.
            os.utime(self._marker(name), ns=(time.time_ns(),) * 2)
            self._verified.add(name)
        return self.path(name)

    def intact(self, name: str) -> bool:
        entry = self.entry(name)
        return entry is not None and entry.checksum == fs.checksum(self.path(name))

    def distrust(self) -> None:
        """Look at every entry again before its next use."""
        self._verified.clear()

    def prune(self, wanted: Callable[[str], bool]) -> int:
        """Evict the wanted entries that are not in use; return the bytes freed."""
        with file_lock.locked(self.lock_file("budget")):
            self._promises()
            entries = self.entries()
            return sum(self._evict(name, entries) for name in list(entries) if wanted(name))

    def prune_loose(self) -> None:
        """Remove the caches outside the entries. They have no leases, so no other run may be alive."""
        for name in LOOSE:
            fs.remove(self.root / name)
        self._loose_bytes = None

    def trim(self) -> None:
        """Evict down to the budget, as far as possible."""
        with file_lock.locked(self.lock_file("budget")):
            self._free(0, self._promises())

    def _marker(self, name: str, suffix: str = "json") -> Path:
        return self.root / "store" / f"{name}.{suffix}"

    def _markers(self, suffix: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
        """Every marker of one sort, with its entry's name."""
        ending = f".{suffix}"
        for kind in fs.visible(self.root / "store"):
            for file in fs.visible(Path(kind)):
                if file.name.endswith(ending):
                    yield f"{kind.name}/{file.name.removesuffix(ending)}", file

    def _make(self, name: str, make: Make) -> None:
        if self._read_only:
            raise NotPrepared(
                f"{name} was prepared, but a compute node finds it missing or changed.",
                "A script that writes into its environment needs --backend apptainer.",
            )
        if self.offline and name.startswith(_FETCHED):
            raise not_prepared(name)
        folder = self.path(name)
        self._marker(name).unlink(missing_ok=True)
        fs.remove(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._promise(name, Pending(0, waiting=False))
            folder.mkdir()
            entry = make(folder, lambda size: self._reserve(name, size))
            write_atomically(self._marker(name), msgspec.json.encode(entry))
        except BaseException:
            fs.remove(folder)
            raise
        finally:
            self._marker(name, "pending").unlink(missing_ok=True)

    def _promise(self, name: str, pending: Pending) -> None:
        write_atomically(self._marker(name, "pending"), msgspec.json.encode(pending))

    def _reserve(self, name: str, size: int) -> None:
        if size > 10**8 and time.monotonic() > self._measure_again_after:
            self._loose_bytes = None
        while True:
            with file_lock.locked(self.lock_file("budget")):
                others = self._promises()
                mine = others.pop(name, Pending(0, waiting=False))
                missing = self._free(size, others)
                if missing <= 0:
                    self._promise(name, Pending(size, waiting=False))
                    return
                # Others' downloads are deleted once unpacked, which may make room.
                if not any(other.size and not other.waiting for other in others.values()):
                    raise OverBudget(
                        f"The disk budget of {format_size(self.budget)} is at least "
                        f"{format_size(missing)} too small for {name} and what is in use.",
                        "Raise --disk-budget or free some disk; `fixedin plan` estimates the need.",
                    )
                self._promise(name, Pending(mine.size, waiting=True))
            interrupts.sleep(0.5)

    def _free(self, size: int, promises: dict[str, Pending]) -> int:
        """Evict until `size` more bytes fit; return the bytes still missing."""
        missing = self.used() + sum(each.size for each in promises.values()) + size - self.budget
        entries = self.entries() if missing > 0 else {}
        for name in list(entries):
            if missing <= 0:
                break
            missing -= self._evict(name, entries)
        return missing

    def _promises(self) -> dict[str, Pending]:
        """Return the entries being made now, and clear those that a killed run left half made."""
        live = {}
        for name, marker in self._markers("pending"):
            file = Path(marker)
            with file_lock.try_locked(self.lock_file(f"{name}.make")) as abandoned:
                if abandoned:
                    if self.entry(name) is None:
                        fs.remove(self.path(name))
                    file.unlink(missing_ok=True)
                else:
                    with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
                        live[name] = msgspec.json.decode(file.read_bytes(), type=Pending)
        return live

    def _evict(self, name: str, entries: dict[str, CacheEntry]) -> int:
        """Remove an entry and those that need it, unless any is in use; return the bytes freed."""
        if name not in entries:
            return 0
        doomed = list(dict.fromkeys(_dependants_first(name, entries)))
        freed = 0
        with ExitStack() as stack:
            if not all(stack.enter_context(file_lock.try_locked(self.lock_file(f"{n}.use"))) for n in doomed):
                return 0
            for victim in doomed:
                image = entries[victim].image
                if image and not _remove_image(image):
                    break
                # As a pending entry, it is cleared by the next run if this one dies midway.
                self._marker(victim).replace(self._marker(victim, "pending"))
                fs.remove(self.path(victim))
                self._marker(victim, "pending").unlink(missing_ok=True)
                self._verified.discard(victim)
                freed += entries.pop(victim).size
        return freed


def _dependants_first(name: str, entries: dict[str, CacheEntry]) -> Iterator[str]:
    for other, entry in entries.items():
        if name in entry.needs:
            yield from _dependants_first(other, entries)
    yield name


def _remove_image(tag: str) -> bool:
    from fixedin.environments.engine import remove_our_image

    return remove_our_image(tag)
