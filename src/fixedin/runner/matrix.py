"""A whole run: plan, measure, and rewrite the tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from fixedin.environments.cache import Cache
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Kind
from fixedin.model.workspace import Workspace
from fixedin.planning.selection import Selection
from fixedin.reports.tables import write_tables
from fixedin.runner import gpu_gate
from fixedin.runner.cell_runner import Reuse
from fixedin.runner.compat import run_compat
from fixedin.runner.corners import measure_corners
from fixedin.runner.edges import confirm_run
from fixedin.runner.scheduler import Run
from fixedin.runner.session import Session
from fixedin.runner.spot_checks import spot_checks
from fixedin.util import file_lock
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError


def run_matrix(
    session: Session,
    workspace: Workspace,
    selection: Selection,
    reuse: Reuse,
    *,
    require_gpu: bool = False,
) -> Run:
    if require_gpu:
        gpu_gate.require_gpu(session.gpus)
    planner = session.planner(selection)
    cells = planner.plan()
    if not cells:
        session.progress.say("There are no cells to run.")
    # Smoke tests are searched, since their cross product would take weeks.
    direct = [planned for planned in cells if session.locker.installed or planned.cell.kind is not Kind.SMOKE]
    with recording(session.cache, workspace) as ledger:
        scheduler = session.scheduler(ledger, reuse)
        run = scheduler.measure(direct, planner)
        measure_corners(scheduler, planner, ledger, run)
        confirm_run(session, ledger, run, reuse)
        if len(direct) < len(cells):
            run.absorb(run_compat(scheduler, session.sources, cells, selection))
    if require_gpu and cells:
        try:
            gpu_gate.require_kernel(session.executor, run)
        except InfrastructureError as fault:
            run.faults.append(str(fault))
    return run


def run_spot_checks(
    session: Session, workspace: Workspace, selection: Selection, count: int, seed: int
) -> Run:
    """Measure and record cells whose verdict is only inferred."""
    with recording(session.cache, workspace) as ledger:
        cells = spot_checks(ledger, session.planner(selection), selection, count, seed)
        if len(cells) < count:
            session.progress.say(f"Cells that are only inferred, and can run here: {len(cells)}.")
        return session.scheduler(ledger).measure(cells)


@contextmanager
def recording(cache: Cache, workspace: Workspace) -> Iterator[Ledger]:
    """The workspace's ledger. However the run ends, the tables then show what it finished."""
    ledger = Ledger(workspace)
    ledger.damaged  # noqa: B018 - reads it all now, so that a newer format is refused before any work
    ledger.warn_of_orphans()
    try:
        yield ledger
    finally:
        with file_lock.locked(cache.lock_file(f"tables-{digest(str(workspace.root))}")):
            ledger.refresh()
            write_tables(workspace, ledger)
        cache.trim()
