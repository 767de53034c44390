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
    not_run: int  # releases within the specifier that no cell passed
    unjudged: tuple[str, ...]  # on the axis, with no cell that speaks for or against them


def find_bounds(
    axes: Sequence[GridAxis],
    passed: Collection[Versions],
    failed: Collection[Versions],
    unusable: Collection[Versions] = (),
) -> list[Bound]:
    """None at all where nothing passed. `unusable` releases do not install or import together."""
    if not passed:
        return []
    box = widest_box(frozenset(passed))
    excluded = _excluded(axes, box, [*failed, *unusable])
    allowed = [versions for versions in failed if all(map(_is_declared, axes, versions))]
    bounds = []
    for at, axis in enumerate(axes):
        inside = box[at]
        specifier = specifier_of(axis, inside, excluded[at])
        faulty: set[str] = set()
        if axis.declared is not None:
            faulty = {versions[at] for versions in allowed} & excluded[at]
        bounds.append(
            Bound(
                name=axis.name,
                specifier=specifier,
                declared=axis.declared,
                too_wide=tuple(v for v in axis.versions if v in faulty),
                too_narrow=tuple(v for v in axis.versions if v in inside and not _is_declared(axis, v)),
                not_run=len(set(SpecifierSet(specifier).filter(axis.published)) - inside),
                unjudged=tuple(v for v in axis.versions if v not in inside and v not in excluded[at]),
            )
        )
    return bounds


def _is_declared(axis: GridAxis, version: str) -> bool:
    return SpecifierSet(axis.declared or "").contains(version, prereleases=True)


def _excluded(axes: Sequence[GridAxis], box: Box, against: Collection[Versions]) -> list[set[str]]:
    """The versions of each axis that would bring a cell which speaks against them into the bounds."""
    admitted = list(box)
    excluded = []
    for at, axis in enumerate(axes):
        admitted[at] = frozenset(axis.versions)
        excluded.append({versions[at] for versions in against if _holds(tuple(admitted), versions)})
        # What is older than the oldest pass stays below the floor.
        floor = min(map(Version, box[at]))
        admitted[at] = frozenset(v for v in axis.versions if v not in excluded[at] and Version(v) >= floor)
    return excluded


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


def specifier_of(axis: GridAxis, inside: Collection[str], excluded: Collection[str]) -> str:
    """From the oldest version inside. Only an excluded version, or the project's own cap, closes it above."""
    low, high = min(inside, key=Version), max(inside, key=Version)
    clauses = [f">={low}"]
    for version in sorted(excluded, key=Version):
        if Version(low) < Version(version) < Version(high):
            clauses.append(f"!={_minor(version)}.*" if axis.sampled else f"!={version}")
    later = sorted({v for v in (*axis.published, *axis.versions) if Version(v) > Version(high)}, key=Version)
    if not set(excluded).isdisjoint(later):
        # `<2.0` would leave out a 2.0rc1 that passed.
        clauses.append(f"<={high}" if Version(high).is_prerelease else f"<{later[0]}")
    elif _is_declared(axis, high):
        clauses += _declared_caps(axis)
    return ",".join(clauses)


def _declared_caps(axis: GridAxis) -> list[str]:
    """The upper ends that the project gives. No cell has spoken against them, so they stay."""
    caps = []
    for clause in sorted(SpecifierSet(axis.declared or ""), key=str):
        if clause.operator in ("<", "<="):
            caps.append(str(clause))
        elif clause.operator == "==" and not clause.version.endswith(".*"):
            caps.append(f"<={Version(clause.version).public}")
        elif clause.operator in ("==", "~="):
            fixed = Version(clause.version.removesuffix(".*")).release
            *same, last = fixed[:-1] if clause.operator == "~=" else fixed
            caps.append("<" + ".".join(map(str, [*same, last + 1])))
    return caps


def _minor(version: str) -> str:
    return f"{Version(version).major}.{Version(version).minor}"
