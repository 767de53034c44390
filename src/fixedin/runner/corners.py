"""The corners of the regions that a sweep found, which it measures before their insides are claimed."""

from collections.abc import Iterator, Sequence
from itertools import product

from fixedin.ledger.claims import bug_claims
from fixedin.ledger.entries import Entry
from fixedin.ledger.neighbours import flips_of
from fixedin.ledger.status import Claims
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Verdict
from fixedin.model.versions import in_order, release
from fixedin.planning.planner import Planner
from fixedin.planning.selection import Point
from fixedin.runner.scheduler import Run, Scheduler

MOST_ROUNDS = 4  # each follows the edges that the last one moved

Pins = dict[str, str]


def measure_corners(scheduler: Scheduler, planner: Planner, ledger: Ledger, run: Run) -> None:
    """Add to a run the corners of the regions that its sweeps found."""
    points = (result.planned.point for result in run.results.values())
    swept = sorted({point.subject for point in points if point and point.swept})
    asked: set[str] = set()
    for _ in range(MOST_ROUNDS):
        found = []
        for bug in (ledger.workspace.bugs[name] for name in swept):
            own = [entry for entry in ledger.entries(bug.id) if entry.cell.id in run.results]
            if len(bug.axes) > 1:
                lacking = corners(bug_claims(ledger, bug), own, bug.reported.pins)
                found += [Point(subject=bug.id, pins=pins) for pins in lacking]
        due = [p for p in planner.cells_at(found) if not p.skip and p.cell.id not in asked]
        if run.faults or not due:
            return
        asked.update(planned.cell.id for planned in due)
        run.absorb(scheduler.measure(due))


def corners(claims: Claims, entries: Sequence[Entry], reported: Pins) -> list[Pins]:
    """What a sweep has still to measure, given its entries so far. It names only releases that those hold.

    A sweep runs one line through a region for each axis, so it sees each edge beside a single release of the
    others. These are the passing side of each edge beside their oldest and newest failing release, and the
    corners of each failing region.
    """
    said: dict[frozenset[tuple[str, str]], Verdict] = {}
    for entry in sorted(entries, key=lambda entry: list(Verdict).index(entry.verdict)):
        said.setdefault(frozenset(entry.cell.pins.items()), entry.verdict)
    failures = [entry.cell.pins for entry in entries if entry.verdict is Verdict.FAIL]
    if not failures:
        return []
    failing = {name: in_order(pins[name] for pins in failures) for name in failures[0]}

    def verdict_at(pins: Pins) -> Verdict | None:
        return said.get(frozenset(pins.items()))

    found = []
    for axis in failing:
        for passing, farthest in _edges(axis, [e for e in entries if e.verdict.decisive]):
            # Where a sweep had to move the context to get this pass, its other releases hardly suit.
            on_line = all(
                release(passing[name]) == release(reported[name]) for name in failing.keys() - {axis}
            )
            others = [name for name in failing if name != axis and (on_line or name in claims.causes)]
            for other, step in product(others, (1, -1)):
                # Where a corner does not run, the next release inwards stands for it.
                inwards = (passing | {other: version} for version in failing[other][::step])
                corner = next(
                    p for p in (*inwards, passing) if verdict_at(p) in (None, Verdict.FAIL, Verdict.PASS)
                )
                # A corner that fails has moved the edge, which may then lie at the end of the line.
                moved = verdict_at(corner) is Verdict.FAIL
                found.append(corner | {axis: farthest[axis]} if moved else corner)
    found += _failing_corners(claims, failures)
    return [*{tuple(pins.values()): pins for pins in found if verdict_at(pins) is None}.values()]


def _edges(axis: str, entries: Sequence[Entry]) -> Iterator[tuple[Pins, Pins]]:
    """Each pass that lies next to a failure on this axis, with the end of its line on that side."""
    for flip in flips_of(entries, axis):
        near = flip.passing[0].cell
        line = [
            entry.cell.pins[axis]
            for entry in entries
            if entry.cell.kind is near.kind and entry.cell.pins | {axis: ""} == near.pins | {axis: ""}
        ]
        yield near.pins, near.pins | {axis: in_order(line)[-1 if flip.is_fix else 0]}


def _failing_corners(claims: Claims, failures: Sequence[Pins]) -> Iterator[Pins]:
    for region in claims.failing:
        names = [name for name in region if name in failures[0]]
        inside = [
            pins
            for pins in failures
            if all(region[n][0] <= claims.lines[n].places(pins[n])[0] <= region[n][1] for n in names)
        ]
        if inside and len(names) > 1:
            seen = (in_order(pins[name] for pins in inside) for name in names)
            for corner in product(*((versions[0], versions[-1]) for versions in seen)):
                yield inside[0] | dict(zip(names, corner, strict=True))
