"""The releases of each axis that a bug was seen in, with the edges at either end."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any, Self

import msgspec

from fixedin.ledger.confirmation import Confirmations
from fixedin.ledger.entries import Entry
from fixedin.ledger.splitting import CUDA, DEVICE, PYTHON, AxisPoint, Group, split
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Cell, Evidence, Resolution, Verdict
from fixedin.model.swaps import SwapOutcome
from fixedin.model.versions import in_order, version_key
from fixedin.model.workspace import Bug
from fixedin.search.bisection import Observation, Span, spans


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
    introduced_confirmed: bool = False  # swapping this package alone flips the verdict
    fixed_confirmed: bool = False
    failing: tuple[str, ...] = ()  # the releases seen to fail; those between them are inferred
    only_on: dict[str, tuple[str, ...]] = {}  # "device" or "cuda", where nothing else explains a pass

    @classmethod
    def of(cls, package: str, span: Span, **fields: Any) -> Self:
        return cls(
            package=package,
            introduced=span.introduced,
            last_affected=span.failing[-1],
            fixed=span.fixed,
            unknown=(*span.unknown_before, *span.unknown_after),
            first_affected=span.failing[0],
            last_good=span.last_good,
            failing=span.failing,
            **fields,
        )

    def covers(self, version: str) -> bool:
        """Whether a release lies between the first and the last failure. It does not look at `given`."""
        return version_key(self.first_affected) <= version_key(version) <= version_key(self.last_affected)

    def as_json(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


def bounds_ranges(entry: Entry) -> bool:
    """A user's stack, or today's newest everything, differs in packages that the pins do not show."""
    return entry.cell.resolution in (Resolution.DATED, Resolution.INSTALLED)


def has_axes(axes: Iterable[str], cell: Cell) -> bool:
    """False for a cell from before the bug gained an axis."""
    return all(axis in cell.pins for axis in axes)


def counted(axes: Iterable[str], entries: Iterable[Entry]) -> list[Entry]:
    """The entries of a bug from which its ranges and claims are drawn."""
    axes = tuple(axes)
    return [entry for entry in entries if bounds_ranges(entry) and has_axes(axes, entry.cell)]


def is_edge_confirmed(
    confirmations: Confirmations, package: str, passing: Iterable[Entry], failing: Iterable[Entry]
) -> bool:
    """Whether a swap holds between some two cells across an edge, and is refuted between none."""
    pairs = list(product(passing, failing))
    swaps = (confirmations.swap(package, *pair) for pair in pairs)
    if any(swap and swap.outcome is SwapOutcome.REFUTED for swap in swaps):
        return False
    return any(confirmations.is_confirmed(package, *pair) for pair in pairs)


def _other_pins(entry: Entry, axis: str) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(pin for pin in entry.cell.pins.items() if pin[0] != axis))


def _points(entries: Sequence[Entry], axis: str, confirmations: Confirmations) -> list[AxisPoint]:
    # 1.9 and 1.9.0 are one release.
    versions = in_order(entry.cell.pins[axis] for entry in entries)
    spelling = {version_key(version): version for version in versions}
    release = {version: spelling[version_key(version)] for version in versions}
    points = []
    for entry in entries:
        cell, pins = entry.cell, _other_pins(entry, axis)
        machine = {DEVICE: cell.device, PYTHON: cell.python, CUDA: cell.cuda or "cpu"}
        verdict = entry.verdict if confirmations.is_believed(entry) else Verdict.FLAKY
        points.append(AxisPoint(release[cell.pins[axis]], verdict, pins, dict(pins) | machine, entry))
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


def _ranges_in(group: Group, axis: str, confirmations: Confirmations) -> Iterator[Range]:
    seen: dict[tuple[str | None, Verdict], list[Entry]] = defaultdict(list)
    for point in group.points:
        seen[point.version, point.verdict].append(point.entry)

    def verdict_at(version: str) -> Verdict:
        # Where nothing tells a failure from a pass at the same release, the failure stands.
        return next(verdict for verdict in Verdict if seen.get((version, verdict)))

    def confirmed(good: str | None, bad: str) -> bool:
        return is_edge_confirmed(confirmations, axis, seen[good, Verdict.PASS], seen[bad, Verdict.FAIL])

    tried = in_order(point.version for point in group.points)
    given, only_on = _conditions(group)
    cell = group.points[0].entry.cell
    for span in spans({version: Observation(verdict_at(version)) for version in tried}):
        yield Range.of(
            axis,
            span,
            given=given,
            only_on=only_on,
            evidence=cell.evidence,
            platform=cell.platform,
            introduced_confirmed=confirmed(span.last_good, span.failing[0]),
            fixed_confirmed=confirmed(span.fixed, span.failing[-1]),
        )


def ranges(axes: Iterable[str], entries: Iterable[Entry], confirmations: Confirmations) -> list[Range]:
    """The ranges of one bug, by axis, then evidence (measured first), then platform."""
    axes = tuple(axes)
    populations: dict[tuple[Evidence, str], list[Entry]] = defaultdict(list)
    for entry in counted(axes, entries):
        populations[entry.cell.evidence, entry.cell.platform].append(entry)
    found: list[Range] = []
    for axis in axes:
        for _, population in sorted(populations.items()):
            for group in split(_points(population, axis, confirmations)):
                found += _ranges_in(group, axis, confirmations)
    return found


def bug_ranges(ledger: Ledger, bug: Bug) -> list[Range]:
    """The ranges that a ledger supports today."""
    return ranges(bug.axes, ledger.entries(bug.id), ledger.confirmations(bug.id))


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
