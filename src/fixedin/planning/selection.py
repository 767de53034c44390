"""Which versions of which bugs a run or a shard covers, before any device or Python is chosen."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from packaging.version import Version

from fixedin.model.aliases import bug_ids, current_id
from fixedin.model.workspace import Bug, Cells, Check, Origin, Profile, Workspace
from fixedin.util.errors import InputError
from fixedin.util.names import unknown

MOST_CELLS = 100_000

# The versions of a package that matrix.yaml declares, with those given; oldest first.
Axis = Callable[[str, Sequence[str]], list[str]]
# The set that is recommended with each torch, and its Python, where these packages are held.
Sets = Callable[[Mapping[str, str]], list[tuple[dict[str, str], str]]]


class Selection(Struct, frozen=True, kw_only=True):
    """The part of a workspace that the user asked for."""

    profile: str | None = None
    bugs: tuple[str, ...] = ()
    pins: dict[str, tuple[str, ...]] = {}  # hold these packages at these versions
    cuda: str | None = None
    device: str = "auto"  # "cpu", "gpu" or "both"
    shard: tuple[int, int] | None = None  # the first is 1


class Point(Struct, frozen=True, kw_only=True):
    """A bug or smoke test at one set of pins."""

    subject: str
    pins: dict[str, str]
    smoke: bool = False
    stack: bool = False  # a smoke test on a whole set, so no part of a row that is searched
    python: str | None = None  # named by a listed cell, or by the set
    swept: str | None = None  # the axis that a sweep moved; the other pins may follow
    origin: Origin = Origin()


def profile_of(workspace: Workspace, selection: Selection) -> Profile:
    profiles = workspace.matrix.profiles
    if selection.profile not in (None, "default", *profiles):
        raise unknown("profile", selection.profile or "", profiles)
    return profiles.get(selection.profile or "default", Profile())


def points(workspace: Workspace, selection: Selection, axis: Axis, sets: Sets) -> list[Point]:
    profile = profile_of(workspace, selection)
    held = selection.pins
    found: list[Point] = []
    for name in subjects(workspace, selection):
        if name in workspace.bugs:
            bug = workspace.bugs[name]
            if not selection.bugs and not held.keys() <= set(bug.axes):
                continue
            made = _of_bug(
                bug, profile.cells, lambda package, listed: list(held.get(package) or axis(package, listed))
            )
        elif workspace.smoke_tests[name].stack:
            made = _of_stack_test(workspace.smoke_tests[name], sets, held)
        else:
            made = _of_smoke_test(workspace, name, axis, held)
        for point in made:
            if _within(
                point, {package: kept for package, kept in profile.pins.items() if package not in held}
            ):
                found += [point] if point.stack else _holding(point, held)
            if len(found) > MOST_CELLS:
                raise _too_many(name)
    if not found and (held or profile.pins):
        raise InputError(
            f"No cell is left at these pins of {', '.join(held or profile.pins)}.",
            "Pin a package that a bug is reported on, or name the bug with --bug.",
        )
    return found


def installed_points(
    workspace: Workspace, selection: Selection, available: Callable[[str], list[str]]
) -> list[Point]:
    """Every combination of the versions at hand. Where one is lacking, the reported one stands in."""
    found: list[Point] = []
    for name in subjects(workspace, selection):
        bug = workspace.bugs.get(name)
        reported = bug.reported.pins if bug else {}
        versions = {
            package: selection.pins.get(package)
            or available(package)
            or [*filter(None, [reported.get(package)])]
            for package in (reported or smoke_axes(workspace, name))
        }
        found += (Point(subject=name, pins=pins, smoke=bug is None) for pins in _product(versions))
    return found


def subjects(workspace: Workspace, selection: Selection) -> list[str]:
    profile = profile_of(workspace, selection)
    ids = bug_ids(workspace.bugs.values()) | {name: name for name in workspace.smoke_tests}
    named = [current_id(name, ids) for name in selection.bugs]
    every = [*(workspace.bugs if profile.bugs is None else profile.bugs), *profile.smoke]
    return list(dict.fromkeys(named or every))


def smoke_axes(workspace: Workspace, name: str) -> list[str]:
    test = workspace.smoke_tests[name]
    if test.stack:
        return list(test.packages)
    return list(
        dict.fromkeys([*(package for package in test.packages if package == "torch"), test.smoke or ""])
    )


def _of_bug(bug: Bug, cells: Cells, axis: Axis) -> Iterator[Point]:
    listed = [bug.reported, *bug.cells]
    seen = [cell.pins for cell in listed]
    yield from (Point(subject=bug.id, pins=c.pins, python=c.python, origin=c.origin) for c in listed)
    if cells == "listed":
        return
    versions = {name: axis(name, [cell.pins[name] for cell in listed]) for name in bug.axes}
    if cells == "sweep":
        moved = ((name, bug.reported.pins | {name: v}) for name in bug.axes for v in versions[name])
        yield from (Point(subject=bug.id, pins=pins, swept=name) for name, pins in moved if pins not in seen)
        return
    if math.prod(map(len, versions.values())) > MOST_CELLS:
        raise _too_many(bug.id)
    yield from (Point(subject=bug.id, pins=pins) for pins in _product(versions) if pins not in seen)


def _of_smoke_test(
    workspace: Workspace, name: str, axis: Axis, held: Mapping[str, Sequence[str]]
) -> Iterator[Point]:
    packages = smoke_axes(workspace, name)
    versions = {package: list(held.get(package) or axis(package, [])) for package in packages}
    return (Point(subject=name, pins=pins, smoke=True) for pins in _product(versions))


def _of_stack_test(test: Check, sets: Sets, held: Mapping[str, Sequence[str]]) -> Iterator[Point]:
    """A cell pins the whole set, so that its tests share one environment."""
    for hold in _product(held):
        for pins, python in sets(hold):
            if pins.keys() >= set(test.packages):
                yield Point(subject=test.name, pins=pins | hold, smoke=True, stack=True, python=python)


def _product(versions: Mapping[str, Sequence[str]]) -> Iterator[dict[str, str]]:
    return (dict(zip(versions, chosen, strict=True)) for chosen in itertools.product(*versions.values()))


def _within(point: Point, kept: Mapping[str, Sequence[str]]) -> bool:
    return all(
        Version(point.pins[name]) in map(Version, kept[name]) for name in kept.keys() & point.pins.keys()
    )


def _holding(point: Point, held: Mapping[str, Sequence[str]]) -> Iterator[Point]:
    for pins in _product(held):
        moved = point.pins | pins
        # A listed cell's Python and line belong to its own versions.
        yield point if moved == point.pins else replace(point, pins=moved, python=None, origin=Origin())


def _too_many(name: str) -> InputError:
    return InputError(
        f"With {name}, the plan has more than {MOST_CELLS:,} cells.",
        "Use `cells: sweep` or `sample: minor` in matrix.yaml, or narrow the run with --bug and --pin.",
    )


def shard(points: list[Point], index: int, count: int) -> list[Point]:
    """Each torch release stays whole; the largest groups go first, to the emptiest shard."""
    groups: defaultdict[str, list[Point]] = defaultdict(list)
    for point in points:
        alone = repr([point.subject, sorted(point.pins.items())])
        groups[point.pins.get("torch", alone)].append(point)
    shards: list[list[Point]] = [[] for _ in range(min(count, len(groups)))]
    for key in sorted(groups, key=lambda key: (-len(groups[key]), key)):
        min(shards, key=len).extend(groups[key])
    return shards[index - 1] if index <= len(shards) else []
