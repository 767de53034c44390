"""Splitting the cells of one axis into groups within which no version both fails and passes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from fixedin.ledger.entries import Entry
from fixedin.model.cells import CPU, Verdict
from fixedin.model.versions import version_key

# Companions of last resort. No package can have these names.
DEVICE, PYTHON, CUDA = ":device", ":python", ":cuda"
MACHINE = (DEVICE, PYTHON, CUDA)

Key = Callable[["AxisPoint"], Hashable]


class AxisPoint(Struct, frozen=True):
    """A cell, as seen from one axis."""

    version: str
    verdict: Verdict
    pins: tuple[tuple[str, str], ...]  # the other pins, by name
    companions: dict[str, str]  # those, and the machine
    entry: Entry


class Group(Struct, frozen=True):
    points: Sequence[AxisPoint]
    given: dict[str, tuple[str, ...]]  # each companion split on, with its values in the failing cells


def _conflicts(points: Sequence[AxisPoint], key: Key, companion: str) -> int:
    """How many sets of cells with one key hold a failure and a pass that differ in the companion."""
    failing: dict[Hashable, set[str]] = defaultdict(set)
    passing: dict[Hashable, set[str]] = defaultdict(set)
    for point in points:
        side = failing if point.verdict is Verdict.FAIL else passing
        side[key(point)].add(point.companions.get(companion, ""))
    return sum(len(values | passing[each]) > 1 for each, values in failing.items() if each in passing)


def _same_version(point: AxisPoint) -> Hashable:
    return point.version


def _same_pins(point: AxisPoint) -> Hashable:
    return (point.version, point.pins)


def _same_but(companion: str) -> Key:
    if companion in MACHINE:
        others = [name for name in MACHINE if name != companion]
        return lambda point: (point.version, point.pins, *(point.companions[name] for name in others))
    return lambda point: (point.version, *(pin for pin in point.pins if pin[0] != companion))


def _culprit(points: Sequence[AxisPoint]) -> tuple[str, Key] | None:
    """The companion that best explains why a version both fails and passes."""
    failing = {point.version for point in points if point.verdict is Verdict.FAIL}
    disputed = failing & {point.version for point in points if point.verdict is Verdict.PASS}
    points = [point for point in points if point.version in disputed and point.verdict.decisive]
    packages = sorted({name for point in points for name, _ in point.pins})
    machine = [name for name in MACHINE if len({point.companions[name] for point in points}) > 1]
    tiers: list[list[tuple[str, Key]]] = [
        # The machine is blamed only where the pins are the same, so that no package can be.
        [(name, _same_but(name)) for name in machine],
        [(name, _same_pins) for name in machine],
        [(name, _same_but(name)) for name in packages],
        [(name, _same_version) for name in packages],
    ]
    for tier in tiers:
        counts = [_conflicts(points, key, name) for name, key in tier]
        if any(counts):
            return tier[counts.index(max(counts))]
    return None


def _bands(
    points: Sequence[AxisPoint], companion: str, key: Key
) -> Iterator[list[tuple[str, list[AxisPoint]]]]:
    """Runs of the companion's values, each as long as it can be without a contradiction."""
    by_value: dict[str, list[AxisPoint]] = defaultdict(list)
    for point in points:
        by_value[point.companions.get(companion, "")].append(point)

    def order(value: str) -> Any:
        return (value != CPU, value) if companion in (DEVICE, CUDA) else (version_key(value), value)

    band: list[tuple[str, list[AxisPoint]]] = []
    seen: set[tuple[Hashable, bool]] = set()
    for value in sorted(by_value, key=order):
        said = {
            (key(each), each.verdict is Verdict.FAIL) for each in by_value[value] if each.verdict.decisive
        }
        if any((where, not fails) in seen for where, fails in said):
            yield band
            band, seen = [], set()
        band.append((value, by_value[value]))
        seen |= said
    yield band


def split(points: Sequence[AxisPoint], on: tuple[str, ...] = ()) -> Iterator[Group]:
    """The groups that hold a failure."""
    culprit = _culprit(points)
    if culprit is None:
        failing = [point for point in points if point.verdict is Verdict.FAIL]
        given = {name: tuple({point.companions.get(name, "") for point in failing}) for name in on}
        if failing:
            yield Group(points, given)
        return
    for band in _bands(points, *culprit):
        fails = [at for at, (_, own) in enumerate(band) if any(each.verdict is Verdict.FAIL for each in own)]
        if fails:
            # A pass beyond the failing values may owe itself to the companion, so it is no fix on this axis.
            kept = [point for _, own in band[fails[0] : fails[-1] + 1] for point in own]
            yield from split(kept, (*on, culprit[0]))
