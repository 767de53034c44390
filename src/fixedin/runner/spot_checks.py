"""Spot checks: cells that are measured because their verdict was only inferred."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from fixedin.ledger.claims import bug_claims
from fixedin.ledger.entries import Entry
from fixedin.ledger.status import PYTHON, Claims, Status, status
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Cell, Verdict
from fixedin.planning.planner import Planned, Planner, running_order
from fixedin.planning.selection import Point, Selection, profile_of, subjects
from fixedin.runner.scheduler import Run

MOST_DRAWS = 5000  # for one bug, whose combinations may run to millions

Pins = dict[str, str]
_PREDICTS = {Status.AFFECTED: Verdict.FAIL, Status.CLEAR: Verdict.PASS}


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
            streams.append(_inferred_cells(bug.id, claims, ledger.entries(bug.id), axes, planner, chance))
    chance.shuffle(streams)
    return sorted(islice(_in_turn(streams), count), key=running_order)


def _in_turn(streams: Sequence[Iterator[Planned]]) -> Iterator[Planned]:
    waiting = list(streams)
    for stream in waiting:
        if planned := next(stream, None):
            yield planned
            waiting.append(stream)


def _inferred_cells(
    bug: str,
    claims: Claims,
    entries: Sequence[Entry],
    axes: Mapping[str, Sequence[str]],
    planner: Planner,
    chance: random.Random,
) -> Iterator[Planned]:
    """In random order, the cells that this machine can run and whose verdict is only inferred."""
    tried = [entry.cell.pins for entry in entries]
    failed = [entry.cell for entry in entries if entry.verdict is Verdict.FAIL]
    size = math.prod(map(len, axes.values()))
    for number in chance.sample(range(size), min(size, MOST_DRAWS)):
        pins = _combination(axes, number)
        if pins in tried or not (PYTHON in claims.causes or _prediction(claims, pins)):
            continue
        for planned in planner.cells_at([Point(subject=bug, pins=pins)]):
            claimed = _prediction(claims, pins | {PYTHON: planned.cell.python})
            if claimed and not planned.skip and any(_can_show(planned.cell, each) for each in failed):
                yield replace(planned, claimed=claimed)
                break


def _combination(axes: Mapping[str, Sequence[str]], number: int) -> Pins:
    pins = {}
    for name, versions in axes.items():
        number, at = divmod(number, len(versions))
        pins[name] = versions[at]
    return pins


def _prediction(claims: Claims, versions: Pins) -> Verdict | None:
    answer = status(claims, versions)
    return _PREDICTS.get(answer.status) if answer.inferred else None


def _can_show(cell: Cell, failed: Cell) -> bool:
    """A pass proves nothing on a kind of machine where the bug never showed."""
    return (cell.kind, cell.platform) == (failed.kind, failed.platform) and cell.on_gpu >= failed.on_gpu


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
