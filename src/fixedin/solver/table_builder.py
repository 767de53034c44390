"""Bring the table of releases up to date from an index."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial

from msgspec.structs import replace
from packaging.metadata import RawMetadata
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from fixedin.catalogue.needs import MINORS, as_span, need_of
from fixedin.environments import core_metadata, pythons, rules
from fixedin.environments.index import Index
from fixedin.environments.releases import File, best_file
from fixedin.environments.sources import Sources
from fixedin.environments.targets import USUAL_GPU_HOST
from fixedin.util.interrupts import in_parallel
from fixedin.workspace.release_table import (
    Need,
    PackageReleases,
    Release,
    ReleaseTable,
    pack,
    parsed_version,
    unpack,
)

SINCE = datetime(2020, 1, 1, tzinfo=UTC)
_READERS = 12
_EXTRA = re.compile(r'extra == "([^"]+)"')
# These are most of the rows, and no environment that runs a package needs them.
_FOR_DEVELOPERS = re.compile(r"(^|-)(dev|develop|docs?|tests?|testing|lint|quality|typing|benchmarks?)($|-)")


def updated(
    table: ReleaseTable, sources: Sources, names: Collection[str], report: Callable[[str, int], None]
) -> ReleaseTable:
    """Dates, Pythons and yanks are taken afresh; requirements are read only for releases that are new.

    `report` gets each package with its number of new releases. One that the index lacks stays as it was.
    """
    packages = dict(table.packages)
    for name in sorted(names):
        if found := read_package(sources, name, packages.get(name)):
            report(name, len(found.releases) - len(table.releases(name)))
            packages[name] = found
    return ReleaseTable(packages)


def read_package(sources: Sources, name: str, old: PackageReleases | None = None) -> PackageReleases | None:
    """A package's rows, from its index. None where that lacks it."""
    index, project = sources.index_of(name), sources.project(name, fresh=True)
    if project is None:
        return None
    known = {}
    if old and old.whole:
        known = {release.version: needs for release, needs in unpack(old) if needs is not None}

    def read(version: str) -> tuple[Release, list[Need] | None] | None:
        files = project.releases[version]
        uploaded = min((file.uploaded for file in files if file.uploaded), default=None)
        if parsed_version(version).local or (uploaded and uploaded < SINCE):
            return None
        if not (chosen := _files_by_python(files)):
            return None
        date = uploaded.date().isoformat() if uploaded else ""
        release = Release(version, date, as_span(chosen), None, project.is_yanked(version))
        if version in known:
            return release, known[version]
        metadata = _metadata(index, chosen[max(chosen)])
        return release, None if metadata is None else list(dict.fromkeys(_needs(index, metadata)))

    return pack(filter(None, in_parallel(read, project.versions(), _READERS)))


def _files_by_python(files: Sequence[File]) -> dict[int, File]:
    chosen = {minor: best_file(files, f"3.{minor}", USUAL_GPU_HOST) for minor in MINORS}
    return {
        minor: file
        for minor, file in chosen.items()
        if file and not pythons.lacks_its_wheel(file, files, USUAL_GPU_HOST)
    }


@cache
def _metadata(index: Index, file: File) -> RawMetadata | None:
    return core_metadata.of_remote(file.filename, partial(index.client.read_range, file.url))


def _requirements(metadata: RawMetadata | None) -> Iterator[Requirement]:
    for text in metadata.get("requires_dist", ()) if metadata else ():
        with suppress(InvalidRequirement):  # installers pass over those of old releases too
            yield rules.parse(text)


def _needs(index: Index, metadata: RawMetadata) -> Iterator[Need]:
    for requirement in _requirements(metadata):
        if need := need_of(requirement):
            yield need
            yield from _through_extras(index, requirement)
        else:
            yield from _needs_of_extras(requirement)


def _needs_of_extras(requirement: Requirement) -> Iterator[Need]:
    for written in _EXTRA.findall(str(requirement.marker)):
        extra = canonicalize_name(written)
        need = need_of(requirement, extras=[written])
        if need is None or _FOR_DEVELOPERS.search(extra):
            continue
        yield replace(need, optional=True, extra=extra)
        # transformers[torch] states the oldest torch that transformers can use.
        floor = ",".join(str(clause) for clause in requirement.specifier if clause.operator[0] == ">")
        if floor and extra == need.name:
            yield Need(need.name, floor, True, need.pythons)


def _through_extras(index: Index, requirement: Requirement) -> Iterable[Need]:
    """Newer torch pins its CUDA libraries through the extras of one release of cuda-toolkit."""
    exact = [clause.version for clause in requirement.specifier if clause.operator == "=="]
    project = index.project(canonicalize_name(requirement.name)) if exact and requirement.extras else None
    versions = project.versions(f"=={exact[0]}") if project else []
    if not (project and versions and (chosen := _files_by_python(project.files(versions[-1])))):
        return ()
    further = _requirements(_metadata(index, chosen[max(chosen)]))
    return filter(None, (need_of(each, sorted(requirement.extras)) for each in further))
