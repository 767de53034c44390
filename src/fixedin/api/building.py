"""Building or extending a package's API history from an index."""

import contextlib
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from pathlib import Path

import msgspec
from packaging.version import Version

from fixedin.api.archives import Listing, file_to_read, read_archive
from fixedin.api.facts import MODULE, NEEDS, Facts, Release
from fixedin.api.file_cache import FileCache
from fixedin.api.history import Head, History, Spans, between, encode, runs
from fixedin.api.linking import Linker
from fixedin.api.name_list import name_list
from fixedin.api.outlines import outline
from fixedin.api.steps import REVISION, Step
from fixedin.environments.index import Index
from fixedin.environments.releases import File, Project
from fixedin.util import interrupts
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.fs import write_atomically
from fixedin.util.progress import Progress

FIRST_YEAR = 2020


def extend(
    package: str, known: History | None, path: Path, index: Index, cache_root: Path, progress: Progress
) -> list[str]:
    """Write to `path` the known history with the releases that it lacks, if any, and return those."""
    project = index.project(package, fresh=True)
    if project is None:
        raise InputError(f"The index has no package named {package}.", "Check its name, and --index-url.")
    files = _files_to_read(project)
    had = set(known.versions) if known else set()
    new = [release for release in files if Version(release) not in had]
    if not new:
        return []
    with (
        contextlib.closing(FileCache(cache_root / "api" / "files" / f"{package}.sqlite")) as store,
        progress.activity(f"Reading {len(new)} of {package}'s releases", len(new)) as advance,
    ):
        linker, tally = Linker(lru_cache(maxsize=2000)(partial(_outline, store))), _Tally()
        for release in new:
            interrupts.checkpoint()
            tally.add(linker.link(_listing(files[release], index, store)))
            advance(1)
    parts = [(new, tally.spans()), *([(known.releases, known.spans())] if known else [])]
    releases = sorted((release for some, _ in parts for release in some), key=Version)
    spans = _merged(parts, releases)
    head = Head(
        package=package,
        releases=releases,
        dates=[_date(project, release) for release in releases],
        yanked=[release for release in releases if project.is_yanked(release)],
        roots=_roots(spans),
        needs=sorted({name.partition(".")[0] for name, _ in spans.get(NEEDS, ())}),
    )
    history = History(path, encode(head, spans))
    write_atomically(path, history.with_name_list([*name_list(history)]))
    return new


def _files_to_read(project: Project) -> dict[str, File]:
    """For each final release since FIRST_YEAR; for all of them, if the package ended before."""
    files: dict[str, File] = {}
    for release in project.versions():
        version = Version(release)
        if not version.is_prerelease and (file := file_to_read(project.files(release))):
            files.setdefault(version.public if version.local else release, file)
    years = [file.uploaded.year if file.uploaded else FIRST_YEAR for file in files.values()]
    first = next((at for at, year in enumerate(years) if year >= FIRST_YEAR), 0)
    # A source archive of a package that is otherwise compiled does not show what an installation has.
    compiled = any(file.is_wheel and not file.filename.endswith("-any.whl") for file in files.values())
    return {release: file for release, file in [*files.items()][first:] if file.is_wheel or not compiled}


def _date(project: Project, release: str) -> str:
    return min((f"{file.uploaded:%Y-%m-%d}" for file in project.files(release) if file.uploaded), default="")


def _listing(file: File, index: Index, store: FileCache) -> Listing:
    key = f"{file.filename} {file.sha256}"
    listing = store.listing(key)
    if listing is None:
        try:
            listing, sources = read_archive(
                file.filename, partial(index.client.read_range, file.url), store.has
            )
        except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError) as error:
            raise InfrastructureError(
                f"The index's {file.filename} cannot be unpacked: {error}.",
                "Try again, or use another index.",
            ) from None
        store.add_release(key, listing, sources)
    store.put(
        {
            f"{REVISION}:{key}": msgspec.msgpack.encode(outline(store.get(key) or b""))
            for key in set(listing.values())
            if key and not store.has(f"{REVISION}:{key}")
        }
    )
    return listing


def _outline(store: FileCache, key: str) -> list[Step]:
    return msgspec.msgpack.decode(store.get(f"{REVISION}:{key}") or b"", type=list[Step])


class _Tally:
    """Collects, for each fact, the releases that have it. Only what changes costs time."""

    def __init__(self) -> None:
        self._count = 0
        self._last: Release = {}
        self._edges: Spans = defaultdict(dict)

    def add(self, release: Release) -> None:
        # A fact that appears sets every bit from here on, and one that goes clears them.
        onwards = -1 << self._count
        nothing: Facts = {}
        for module in release.keys() | self._last.keys():
            old, new = self._last.get(module, nothing), release.get(module, nothing)
            if old is not new and old != new:
                edges = self._edges[module]
                for fact in old.items() ^ new.items():
                    edges[fact] = edges.get(fact, 0) ^ onwards
        self._last, self._count = release, self._count + 1

    def spans(self) -> Spans:
        everything = between(0, self._count)
        return {
            module: {fact: span & everything for fact, span in edges.items()}
            for module, edges in self._edges.items()
        }


def _merged(parts: Iterable[tuple[list[str], Spans]], releases: list[str]) -> Spans:
    """Several histories as one. A backport's place is among older releases, so the bits move."""
    merged: Spans = defaultdict(dict)
    for own, spans in parts:
        move = cache(partial(_moved, [releases.index(release) for release in own]))
        for module, facts in spans.items():
            target = merged[module]
            for fact, span in facts.items():
                target[fact] = target.get(fact, 0) | move(span)
    return merged


def _moved(places: list[int], span: int) -> int:
    return sum(1 << place for start, end in runs(span) for place in places[start:end])


def _roots(spans: Spans) -> list[str]:
    """The top-level modules, largest first."""
    sizes: dict[str, int] = defaultdict(int)
    for module, facts in spans.items():
        sizes[module.partition(".")[0]] += sum(
            span.bit_count() for (name, _), span in facts.items() if name == MODULE
        )
    return sorted((root for root, size in sizes.items() if size), key=lambda root: (-sizes[root], root))
