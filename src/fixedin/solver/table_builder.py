"""Bring the table of releases up to date from an index."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial

from msgspec.structs import replace
from packaging.metadata import RawMetadata
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from fixedin.catalogue.needs import as_span, need_of
from fixedin.environments import core_metadata, pythons, rules
from fixedin.environments.index import Index
from fixedin.environments.releases import File, best_file
from fixedin.environments.sources import Sources
from fixedin.environments.targets import USUAL_GPU_HOST
from fixedin.model.pythons import MINORS
from fixedin.model.versions import minor
from fixedin.solver.builds import is_cuda_library
from fixedin.util.interrupts import in_parallel
from fixedin.workspace.release_table import (
    EVERY_PYTHON,
    Need,
    PackageReleases,
    Release,
    ReleaseTable,
    allows,
    pack,
    parsed_version,
    unpack,
)

SINCE = "2020-01-01"
_NEWEST_FEW = 3
_READERS = 12
_EXTRA = re.compile(r'extra == "([^"]+)"')
# These are most of the rows, and no environment that runs a package needs them.
_FOR_DEVELOPERS = re.compile(r"(^|-)(dev|develop|docs?|tests?|testing|lint|quality|typing|benchmarks?)($|-)")


def updated(
    table: ReleaseTable,
    sources: Sources,
    names: Collection[str],
    report: Callable[[str, int], None],
    with_dependencies: Collection[str] = (),
) -> ReleaseTable:
    """Dates, Pythons and yanks are taken afresh; requirements are read only for releases that are new.

    `report` gets each package with its number of new releases. One that the index lacks stays as it was.
    What the newest releases of `with_dependencies` need is added too, and what that needs in turn.
    """
    packages = dict(table.packages)

    def update(name: str) -> None:
        found = read_package(sources, name, packages.get(name))
        if found and found.releases:
            report(name, len(found.releases) - len(table.releases(name)))
            packages[name] = found

    for name in sorted(names):
        update(name)
    followed = sorted(packages.keys() & with_dependencies)
    for name in followed:  # it grows
        for other in _newest_needs(packages.get(name)):
            if other not in followed and not is_cuda_library(other):
                followed.append(other)
                if other not in names:
                    update(other)
    return ReleaseTable(packages)


def _newest_needs(package: PackageReleases | None) -> list[str]:
    if package is None:
        return []
    needs = [package.needs[at] for at in package.releases[-1].needs or ()]
    return [need.name for need in needs if not need.optional]


def read_package(
    sources: Sources, name: str, old: PackageReleases | None = None, sample: str | None = None
) -> PackageReleases | None:
    """A package's rows, from its index. None where that lacks it.

    Each release's requirements take a request. With a specifier as `sample`, only a few releases' are read.
    """
    index, project = sources.index_of(name), sources.project(name, fresh=True)
    if project is None:
        return None
    known = {}
    if old and old.whole:
        known = {release.version: needs for release, needs in unpack(old) if needs is not None}
    rows = []
    for version in project.versions():
        files = project.releases[version]
        pythons = _files_by_python(files)
        if pythons and not parsed_version(version).local:
            uploaded = min((file.uploaded for file in files if file.uploaded), default=None)
            date = uploaded.date().isoformat() if uploaded else ""
            rows.append(Release(version, date, as_span(pythons), None, project.is_yanked(version)))
    # A package that has had no release since is still installed, at its last.
    rows = [row for row in rows if not row.date or row.date >= SINCE] or rows[-1:]
    if sample is not None:
        rows = _without_compiling(rows, project.releases, sample)
    to_read = set(rows) if sample is None else _sampled(rows, sample)

    def with_needs(row: Release) -> tuple[Release, list[Need] | None]:
        if row.version in known or row not in to_read:
            return row, known.get(row.version)
        return row, _needs_by_python(index, _files_by_python(project.releases[row.version]))

    return pack(in_parallel(with_needs, rows, _READERS))


def _needs_by_python(index: Index, files: Mapping[int, File]) -> list[Need] | None:
    """A release's requirements. Its wheels for different Pythons may state different ones, as torch's do."""

    def needs_on(python: int) -> list[Need] | None:
        metadata = _metadata(index, files[python])
        return None if metadata is None else list(dict.fromkeys(_needs(index, metadata)))

    newest = needs_on(max(files))
    if newest is None or needs_on(min(files)) in (None, newest):
        return newest
    minors_of = defaultdict(list)
    for each in files:
        for need in needs_on(each) or ():
            if need.pythons[0] <= each <= need.pythons[1]:
                minors_of[replace(need, pythons=EVERY_PYTHON)].append(each)
    return [replace(need, pythons=as_span(minors)) for need, minors in minors_of.items()]


def _without_compiling(
    rows: list[Release], files: Mapping[str, Sequence[File]], specifier: str
) -> list[Release]:
    """Leave out a compiled package's releases that have no wheel, if the specifier allows one that has.

    Old source seldom builds with today's compilers and build tools.
    """
    built = [row for row in rows if any(file.is_wheel for file in files[row.version])]
    if not built or any(file.filename.endswith("-any.whl") for file in files[built[-1].version]):
        return rows
    return built if _sampled(built, specifier) else rows


def _sampled(rows: Sequence[Release], specifier: str) -> set[Release]:
    """Of the releases that a specifier allows, the newest few and the last of each quarter."""
    plain = ",".join(clause.partition("+")[0] for clause in specifier.split(","))
    allowed = [row for row in rows if allows(plain, row.version)]
    by_quarter = {}
    for row in allowed:
        if not row.yanked:
            by_quarter[(row.date[:4], (int(row.date[5:7]) - 1) // 3) if row.date else minor(row.version)] = (
                row
            )
    return {*allowed[-_NEWEST_FEW:], *by_quarter.values()}


def _files_by_python(files: Sequence[File]) -> dict[int, File]:
    chosen = {each: best_file(files, f"3.{each}", USUAL_GPU_HOST) for each in MINORS}
    return {
        each: file
        for each, file in chosen.items()
        if file and not pythons.lacks_its_wheel(file, files, USUAL_GPU_HOST)
    }


@cache
def _metadata(index: Index, file: File) -> RawMetadata | None:
    return core_metadata.of_remote(file.filename, partial(index.client.read_range, file.url))


def requirements_in(metadata: RawMetadata | None) -> Iterator[Requirement]:
    for text in metadata.get("requires_dist", ()) if metadata else ():
        with suppress(InvalidRequirement):  # installers pass over those of old releases too
            yield rules.parse(text)


def _needs(index: Index, metadata: RawMetadata) -> Iterator[Need]:
    for requirement in requirements_in(metadata):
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
    further = requirements_in(_metadata(index, chosen[max(chosen)]))
    return filter(None, (need_of(each, sorted(requirement.extras)) for each in further))
