"""Measure what the claims only infer: the corners after a sweep, and spot checks."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from fixedin.ledger.claims import bug_claims
from fixedin.ledger.store import Ledger
from fixedin.planning.claim_tests import corners, inferred_cells
from fixedin.planning.planner import Planned, Planner, running_order
from fixedin.planning.selection import Point, Selection, profile_of, subjects
from fixedin.runner.scheduler import Run, Scheduler

MOST_ROUNDS = 4  # each follows the edges that the last one moved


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


def spot_checks(
    ledger: Ledger, planner: Planner, selection: Selection, count: int, seed: int
) -> list[Planned]:
    """Cells whose verdict is only inferred, drawn from each bug in turn. One seed gives one draw."""
    workspace, chance = ledger.workspace, random.Random(seed)
    held = profile_of(workspace, selection).pins | selection.pins
    streams = []
    for bug in (workspace.bugs[name] for name in subjects(workspace, selection) if name in workspace.bugs):
        claims = bug_claims(ledger, bug)
        if claims.failing and (selection.bugs or selection.pins.keys() <= set(bug.axes)):
            axes = {n: held.get(n) or planner.every_release(n, claims.releases[n]) for n in bug.axes}
            streams.append(inferred_cells(bug.id, claims, ledger.entries(bug.id), axes, planner, chance))
    chance.shuffle(streams)
    return sorted(islice(_in_turn(streams), count), key=running_order)


def _in_turn(streams: Sequence[Iterator[Planned]]) -> Iterator[Planned]:
    waiting = list(streams)
    for stream in waiting:
        if planned := next(stream, None):
            yield planned
            waiting.append(stream)


class SpotCheck(Struct, frozen=True, kw_only=True):
    """How the inferred claims fared. Each list holds cell ids."""

    held: list[str]
    disagreed: list[str]
    inconclusive: list[str]  # the cell gave neither a pass nor a failure

    @classmethod
    def of(cls, run: Run) -> "SpotCheck":
        found = cls(held=[], disagreed=[], inconclusive=[])
        for cell, result in sorted(run.results.items()):
            if result.refutes_claim:
                found.disagreed.append(cell)
            else:
                (found.held if result.verdict.decisive else found.inconclusive).append(cell)
        return found

    def __str__(self) -> str:
        judged = len(self.held) + len(self.disagreed)
        rest = f"; {len(self.inconclusive)} more gave no answer" if self.inconclusive else ""
        return f"Inferred claims that held: {len(self.held)} of {judged}{rest}."
