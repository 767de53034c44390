"""Turn requirements into rows of the table of releases, with their markers settled for Linux on x86-64."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache

from packaging.markers import Marker
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from fixedin.environments.releases import File
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.pythons import LINUX, MINORS, marker_holds
from fixedin.model.versions import release
from fixedin.workspace.release_table import EVERY_PYTHON, Need, PythonSpan, Release, ReleaseTable, pack


def as_span(minors: Collection[int]) -> PythonSpan:
    """A span that reaches an end of MINORS is open there."""
    low, high = min(minors), max(minors)
    return (EVERY_PYTHON[0] if low == MINORS[0] else low, EVERY_PYTHON[1] if high == MINORS[-1] else high)


def need_of(requirement: Requirement, extras: Sequence[str] = ("",)) -> Need | None:
    """None where it applies on no Python, with any of these extras."""
    minors = _minors(requirement.marker, tuple(extras)) if requirement.marker else MINORS
    if not minors:
        return None
    # Versions are compared without their builds.
    specifier = re.sub(r"\+[\w.]+", "", str(requirement.specifier))
    asked = tuple(sorted(map(canonicalize_name, requirement.extras)))
    return Need(canonicalize_name(requirement.name), specifier, False, as_span(minors), extras=asked)


@cache
def _minors(marker: Marker, extras: Iterable[str]) -> list[int]:
    def holds(minor: int, extra: str) -> bool:
        try:
            return marker_holds(marker, f"3.{minor}", LINUX | {"extra": extra})
        except (ValueError, KeyError):
            return False

    return [minor for minor in MINORS if any(holds(minor, extra) for extra in extras)]


def with_locked(table: ReleaseTable, locks: Iterable[Lock]) -> ReleaseTable:
    """The table, with what these locks pin of the packages that it lacks."""
    found: dict[str, dict[object, Locked]] = {}
    for lock in locks:
        for package in (each for each in lock.packages if each.name not in table):
            own = found.setdefault(package.name, {})
            # A lock keeps the requirements only of the packages that its cell pins.
            if release(package.version) not in own or package.requires or package.requires_python:
                own[release(package.version)] = package
    further = {name: pack(map(_row, own.values())) for name, own in found.items()}
    return ReleaseTable(table.packages | further, partial=further.keys()) if further else table


def _row(package: Locked) -> tuple[Release, list[Need] | None]:
    file = File(package.filename, "", requires_python=package.requires_python)
    minors = [minor for minor in MINORS if file.allows(f"3.{minor}")] or MINORS
    needs = []
    for text in package.requires:
        with suppress(InvalidRequirement):
            needs.append(need_of(Requirement(text)))
    row = Release(str(release(package.version)), "", as_span(minors), None, package.yanked)
    return row, list(filter(None, needs)) if package.requires or package.requires_python else None
