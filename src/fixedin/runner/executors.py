"""Where planned cells are measured: on this machine, or on a cluster."""

from collections.abc import Sequence

from fixedin.ledger.store import Ledger
from fixedin.planning.planner import Planned, Planner
from fixedin.runner.cell_runner import CellRunner, Reuse
from fixedin.runner.scheduler import Run, Scheduler
from fixedin.runner.session import Session


def measure_cells(
    session: Session,
    ledger: Ledger,
    cells: Sequence[Planned],
    planner: Planner | None = None,
    reuse: Reuse | None = None,
    deadline: float | None = None,
) -> Run:
    """A planner lets sweeps move their companions. No cell starts after `deadline` (time.monotonic)."""
    return _scheduler(CellRunner(session, ledger, reuse), planner, deadline).measure(cells)


def confirm_cells(session: Session, ledger: Ledger, cells: Sequence[Planned]) -> Run:
    """Repeat recorded cells until their verdicts are believed."""
    return _scheduler(CellRunner(session, ledger), None, None).confirm(cells)


def _scheduler(runner: CellRunner, planner: Planner | None, deadline: float | None) -> Scheduler:
    if runner.session.settings.slurm is None:
        return Scheduler(runner, planner, deadline)
    from fixedin.runner.slurm.dispatch import Dispatcher

    return Dispatcher(runner, planner, deadline)
