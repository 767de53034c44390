"""The widest version bounds within which every cell passed, and how the declared ones differ. Pure."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache

from msgspec import Struct
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from fixedin.suite.axes import GridAxis

Versions = tuple[str, ...]  # one of each axis
Box = tuple[frozenset[str], ...]  # some of each axis

_MOST_CANDIDATES = 2000  # only results like noise come near it


class Bound(Struct, frozen=True, kw_only=True):
    """What to declare for one package."""

    name: str
    specifier: str
    declared: str | None
    too_wide: tuple[str, ...]  # declared, and left out since a cell failed
    too_narrow: tuple[str, ...]  # not declared, although they passed
    not_run: int  # releases within the specifier that are on no axis


def find_bounds(
    axes: Sequence[GridAxis], passed: Collection[Versions], failed: Collection[Versions]
) -> list[Bound]:
    """None at all where nothing passed."""
    if not passed:
        return []

    def is_declared(axis: GridAxis, version: str) -> bool:
        return SpecifierSet(axis.declared or "").contains(version, prereleases=True)

    allowed = [versions for versions in failed if all(map(is_declared, axes, versions))]
    bounds = []
    for at, (axis, inside) in enumerate(zip(axes, widest_box(frozenset(passed)), strict=True)):
        specifier = specifier_of(axis, inside)
        faulty = {versions[at] for versions in allowed} - inside if axis.declared is not None else set()
        bounds.append(
            Bound(
                name=axis.name,
                specifier=specifier,
                declared=axis.declared,
                too_wide=tuple(v for v in axis.versions if v in faulty),
                too_narrow=tuple(v for v in axis.versions if v in inside and not is_declared(axis, v)),
                not_run=len(set(SpecifierSet(specifier).filter(axis.published)) - inside),
            )
        )
    return bounds


def widest_box(passed: frozenset[Versions]) -> Box:
    """The versions of each axis whose every combination passed, and that make the most combinations.

    Of equal boxes, the one with the newest releases is taken.
    """

    @cache
    def best(cells: frozenset[Versions]) -> Box:
        if cells == {()}:
            return ()
        slices: defaultdict[str, set[Versions]] = defaultdict(set)
        for first, *rest in sorted(cells):
            slices[first].add(tuple(rest))
        # The rest of any box lies in what its first axis's slices share.
        shared: set[frozenset[Versions]] = set()
        for each in map(frozenset, slices.values()):
            shared |= {each, *filter(None, (each & other for other in shared))}
            if len(shared) > _MOST_CANDIDATES:
                shared = set(heapq.nlargest(_MOST_CANDIDATES, shared, lambda s: (len(s), sorted(s))))
        boxes = []
        for rest_box in set(map(best, shared)):
            size = math.prod(map(len, rest_box))
            firsts = [v for v, own in slices.items() if sum(_holds(rest_box, r) for r in own) == size]
            boxes.append((frozenset(firsts), *rest_box))
        return max(boxes, key=_worth)

    return best(passed)


def _holds(box: Box, versions: Versions) -> bool:
    return all(version in side for version, side in zip(versions, box, strict=True))


def _worth(box: Box) -> tuple[int, list[list[Version]]]:
    return math.prod(map(len, box)), [sorted(map(Version, side), reverse=True) for side in box]


def specifier_of(axis: GridAxis, inside: Collection[str]) -> str:
    """Open upwards only where the newest release of all passed."""
    low, high = min(inside, key=Version), max(inside, key=Version)
    holes = [v for v in axis.versions if v not in inside and Version(low) < Version(v) < Version(high)]
    clauses = [f">={low}", *(f"!={_minor(v)}.*" if axis.sampled else f"!={v}" for v in holes)]
    later = [version for version in (*axis.published, *axis.versions) if Version(version) > Version(high)]
    if later:
        # `<2.0` would leave out a 2.0rc1 that passed.
        clauses.append(f"<={high}" if Version(high).is_prerelease else f"<{min(later, key=Version)}")
    return ",".join(clauses)


def _minor(version: str) -> str:
    return f"{Version(version).major}.{Version(version).minor}"
