"""Confirm the ledger's edges by the swap test, and record what it gives."""

import time
from collections.abc import Collection, Iterable
from datetime import UTC, datetime

from fixedin.environments.cache import NotPrepared
from fixedin.ledger.confirmation import Edge, edges_of
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Cell, Kind, Verdict
from fixedin.model.swaps import EdgeSide, Swap, SwapOutcome
from fixedin.model.versions import version_key
from fixedin.runner.cell_runner import Reuse, trial_of
from fixedin.runner.replay import plan_again
from fixedin.runner.scheduler import Run
from fixedin.runner.session import Session
from fixedin.runner.swap import SwapResult, swap_test
from fixedin.util.errors import InfrastructureError


def confirm_run(
    session: Session, ledger: Ledger, run: Run, reuse: Reuse, deadline: float | None = None
) -> list[Swap]:
    """Test the edges that a run met. None starts after `deadline` (time.monotonic)."""
    met = [r.cell for r in run.results.values() if r.verdict.decisive and r.cell.kind is not Kind.SMOKE]
    _check_spared_sides(session, ledger, run, met)
    due = edges_due(ledger, {cell.bug for cell in met}, {cell.id for cell in met}, again=not reuse.missing)
    machine_is_down = False

    def confirm(edge: Edge) -> Swap | None:
        nonlocal machine_is_down
        if machine_is_down or (deadline is not None and time.monotonic() > deadline):
            return None
        try:
            return confirm_edge(session, ledger, edge, force=reuse.force)
        except NotPrepared:
            session.progress.say(f"left unconfirmed, since its swap needs the network: {edge}")
            return None
        except (InfrastructureError, OSError) as fault:
            machine_is_down = str(fault) in run.faults
            run.absorb(Run(faults=[str(fault)]))
            return None

    # Here, one at a time, since each may need the room of two torch builds. A queue takes them together.
    swaps = session.executor.map(confirm, due) if session.executor.queued else map(confirm, due)
    return [swap for swap in swaps if swap]


def _check_spared_sides(session: Session, ledger: Ledger, run: Run, met: Collection[Cell]) -> None:
    """Repeat, with the import check, the sides of these cells' edges that have not had it."""
    ours = {cell.id for cell in met}
    tried: set[str] = set()
    while not run.faults:  # a side that turns out broken hands its edge to the next cell
        due = []
        for bug in sorted({cell.bug for cell in met}):
            for _, *sides in edges_of(ledger.entries(bug)):
                if any(side.cell.id in ours for side in sides):
                    due += [side for side in sides if side.was_spared_imports and side.cell.id not in tried]
        if not due:
            return
        entries = {side.cell.id: side for side in due}
        tried.update(entries)
        cells = [plan_again(side, ledger, session.locker, session.gpus) for side in entries.values()]
        checked = session.scheduler(ledger).confirm([planned for planned in cells if not planned.skip])
        checked.results = {name: result for name, result in checked.results.items() if name in run.results}
        run.absorb(checked)


def edges_due(ledger: Ledger, bugs: Iterable[str], met: Collection[str], *, again: bool) -> list[Edge]:
    """The edges at these cells that need a swap, in order of the torch that it needs.

    With `again`, also those that have one. One side is enough, unless the other has another torch to fetch.
    """
    due = []
    for bug in sorted(bugs):
        known = ledger.confirmations(bug)
        for edge in edges_of(filter(known.is_believed, ledger.entries(bug))):
            sides = (edge.passing, edge.failing)
            ours = sum(side.cell.id in met for side in sides)
            if ours and known.needs_swap(*edge) and (again or known.swap(*edge) is None):
                torches = [ledger.lock(side.record).versions.get("torch", "") for side in sides]
                if ours == len(set(torches)) or ours == len(sides):
                    due.append((version_key(torches[0]), edge.passing.cell.python, edge))
    return [edge for *_, edge in sorted(due, key=lambda each: each[:2])]


def confirm_edge(session: Session, ledger: Ledger, edge: Edge, *, force: bool = False) -> Swap | None:
    """Test one edge and record the swap. None where this machine cannot host it."""
    package, passing, failing = edge
    good, bad = (plan_again(side, ledger, session.locker, session.gpus) for side in (passing, failing))
    if good.skip or bad.skip or good.lock is None or bad.lock is None:
        return None
    prober = session.prober(trial_of(bad, bad.lock), force=force)
    if ledger.confirmations(failing.cell.bug).is_flaky(failing.cell.kind):
        prober.note_flaky()
    with session.progress.activity(f"swapping {edge}"):
        result = swap_test(prober, package, good.lock, bad.lock)
    swap = record_swap(ledger, edge, result, session.backend.name)
    if swap:
        session.progress.say(f"{swap.outcome}: {edge}: {_explained(swap)}")
    return swap


def record_swap(ledger: Ledger, edge: Edge, result: SwapResult, backend: str) -> Swap | None:
    """None for a swap that this machine could not run, which says nothing of the edge."""
    if result.verdict is Verdict.SKIPPED:
        return None
    record = edge.failing.record
    swap = Swap(
        bug=record.cell.bug,
        kind=record.cell.kind,
        script=record.script,
        package=edge.package,
        passing=EdgeSide.of(edge.passing.record, edge.package),
        failing=EdgeSide.of(record, edge.package),
        outcome=result.outcome,
        reason=result.reason,
        verdict=result.verdict,
        attempts=result.attempts,
        causes=result.causes if result.outcome is SwapOutcome.REFUTED else (),
        backend=backend,
        recorded=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    )
    ledger.add_swap(swap)
    return swap


def _explained(swap: Swap) -> str:
    moves = (f"{c.package} ({c.bad or 'absent'} fails, {c.good or 'absent'} passes)" for c in swap.culprits)
    return swap.reason + (f"; the cause is {', '.join(moves)}" if swap.culprits else "")
