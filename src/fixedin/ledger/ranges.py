"""The versions that a bug affects, worked out from its cells."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

import msgspec

from fixedin.ledger.entries import Entry
from fixedin.ledger.splitting import CUDA, DEVICE, PYTHON, AxisPoint, Group, split
from fixedin.model.cells import Evidence, Resolution, Verdict
from fixedin.model.versions import in_order, version_key


class Range(msgspec.Struct, frozen=True, kw_only=True):
    """Releases of one package that fail, with no pass between them."""

    package: str
    introduced: str | None  # None where no earlier release passed
    last_affected: str
    fixed: str | None
    unknown: tuple[str, ...] = ()  # tried at either edge, with neither verdict
    given: dict[str, str] = {}  # specifiers for other packages, and for "python"
    evidence: Evidence = Evidence.MEASURED
    platform: str = ""
    first_affected: str
    last_good: str | None = None  # the pass before `introduced`
    introduced_confirmed: bool = False  # the two sides of the edge share their other pins
    fixed_confirmed: bool = False
    failing: tuple[str, ...] = ()  # the releases seen to fail; those between them are inferred
    only_on: dict[str, tuple[str, ...]] = {}  # "device" or "cuda", where nothing else explains a pass

    def covers(self, version: str) -> bool:
        """Whether a release lies between the first and the last failure. It does not look at `given`."""
        return version_key(self.first_affected) <= version_key(version) <= version_key(self.last_affected)

    def as_json(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


def bounds_ranges(entry: Entry) -> bool:
    """A user's stack, or today's newest everything, differs in packages that the pins do not show."""
    return entry.cell.resolution in (Resolution.DATED, Resolution.INSTALLED)


def _other_pins(entry: Entry, axis: str) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(pin for pin in entry.cell.pins.items() if pin[0] != axis))


def _points(entries: Sequence[Entry], axis: str) -> list[AxisPoint]:
    # 1.9 and 1.9.0 are one release.
    versions = in_order(entry.cell.pins[axis] for entry in entries)
    spelling = {version_key(version): version for version in versions}
    release = {version: spelling[version_key(version)] for version in versions}
    points = []
    for entry in entries:
        cell, pins = entry.cell, _other_pins(entry, axis)
        machine = {DEVICE: cell.device, PYTHON: cell.python, CUDA: cell.cuda or "cpu"}
        points.append(AxisPoint(release[cell.pins[axis]], entry.verdict, pins, dict(pins) | machine))
    return points


def _conditions(group: Group) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    given, only_on = {}, {}
    for name, values in sorted(group.given.items()):
        ordered = in_order(values)
        low, high = ordered[0], ordered[-1]
        if name in (DEVICE, CUDA):
            only_on[name.lstrip(":")] = tuple(ordered)
        elif not low:
            continue  # it fails with this package unpinned too
        elif name == PYTHON:
            major, minor = version_key(high)[1].release[:2]
            given["python"] = f"=={low}.*" if low == high else f">={low},<{major}.{minor + 1}"
        else:
            given[name] = f"=={low}" if low == high else f">={low},<={high}"
    return given, only_on


def _ranges_in(group: Group, axis: str, platform: str, evidence: Evidence) -> Iterator[Range]:
    failing: dict[str, set[Hashable]] = defaultdict(set)
    passing: dict[str, set[Hashable]] = defaultdict(set)
    for point in group.points:
        if point.verdict.decisive:
            (failing if point.verdict is Verdict.FAIL else passing)[point.version].add(point.pins)
    tried = in_order(point.version for point in group.points)
    decided = [at for at, version in enumerate(tried) if version in failing or version in passing]
    given, only_on = _conditions(group)
    # Where nothing tells a failure from a pass at the same release, the failure stands.
    for fails, members in groupby(decided, key=lambda at: tried[at] in failing):
        if not fails:
            continue
        run = list(members)
        start = bisect_left(decided, run[0])
        before = decided[start - 1] if start else -1
        after = decided[start + len(run)] if start + len(run) < len(decided) else len(tried)
        first, last = tried[run[0]], tried[run[-1]]
        last_good = tried[before] if before >= 0 else None
        fixed = tried[after] if after < len(tried) else None
        yield Range(
            package=axis,
            introduced=first if last_good else None,
            last_affected=last,
            fixed=fixed,
            unknown=(*tried[before + 1 : run[0]], *tried[run[-1] + 1 : after]),
            given=given,
            evidence=evidence,
            platform=platform,
            first_affected=first,
            last_good=last_good,
            introduced_confirmed=bool(last_good and failing[first] & passing[last_good]),
            fixed_confirmed=bool(fixed and failing[last] & passing[fixed]),
            failing=tuple(tried[at] for at in run),
            only_on=only_on,
        )


def ranges(bug_axes: Iterable[str], entries: Iterable[Entry]) -> list[Range]:
    """The ranges of one bug, by axis, then evidence (measured first), then platform."""
    populations: dict[tuple[Evidence, str], list[Entry]] = defaultdict(list)
    for entry in filter(bounds_ranges, entries):
        populations[entry.cell.evidence, entry.cell.platform].append(entry)
    found: list[Range] = []
    for axis in bug_axes:
        for (evidence, platform), population in sorted(populations.items()):
            for group in split(_points([each for each in population if axis in each.cell.pins], axis)):
                found += _ranges_in(group, axis, platform, evidence)
    return found


def boundary_cells(entries: Iterable[Entry]) -> set[str]:
    """The ids of failing and passing cells whose neighbour on an axis has the opposite verdict."""
    lines: dict[Hashable, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        cell = entry.cell
        if entry.verdict.decisive and bounds_ranges(entry):
            for axis, version in cell.pins.items():
                lines[cell.bug, cell.kind, cell.platform, axis, _other_pins(entry, axis)][version].append(
                    entry
                )
    found: set[str] = set()
    for line in lines.values():
        for older, newer in pairwise(in_order(line)):
            for here, there in ((line[older], line[newer]), (line[newer], line[older])):
                verdicts = {entry.verdict for entry in there}
                found.update(entry.cell.id for entry in here if verdicts - {entry.verdict})
    return found
