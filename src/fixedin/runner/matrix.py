"""A whole run: plan, measure, and rewrite the tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from fixedin.environments.factories import (
    forced_python,
)
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Kind
from fixedin.model.workspace import Workspace
from fixedin.planning.planner import Planner
from fixedin.planning.selection import Selection
from fixedin.reports.tables import write_tables
from fixedin.runner import gpu_gate
from fixedin.runner.cell_runner import Reuse
from fixedin.runner.compat import absorb, run_compat
from fixedin.runner.edges import confirm_run
from fixedin.runner.executors import measure_cells
from fixedin.runner.scheduler import Run
from fixedin.runner.session import Session
from fixedin.util import file_lock
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError


def planner_for(session: Session, workspace: Workspace, selection: Selection) -> Planner:
    settings = session.settings
    return Planner(
        workspace, selection, session.locker, session.gpus, forced_python(settings), settings.base_image
    )


def run_matrix(
    session: Session,
    workspace: Workspace,
    selection: Selection,
    reuse: Reuse,
    *,
    require_gpu: bool = False,
) -> Run:
    if require_gpu:
        gpu_gate.require_gpu(session)
    planner = planner_for(session, workspace, selection)
    cells = planner.plan()
    if not cells:
        session.progress.say("There are no cells to run.")
    # Smoke tests are searched, since their cross product would take weeks.
    direct = [planned for planned in cells if session.installed or planned.cell.kind is not Kind.SMOKE]
    with recording(session, workspace) as ledger:
        run = measure_cells(session, ledger, direct, planner, reuse)
        confirm_run(session, ledger, run, reuse)
        if len(direct) < len(cells):
            absorb(run, run_compat(session, ledger, planner, selection, reuse))
    if require_gpu and cells:
        try:
            gpu_gate.require_kernel(session, run)
        except InfrastructureError as fault:
            run.faults.append(str(fault))
    return run


@contextmanager
def recording(session: Session, workspace: Workspace) -> Iterator[Ledger]:
    """The workspace's ledger. However the run ends, the tables then show what it finished."""
    ledger = Ledger(workspace)
    ledger.damaged  # noqa: B018 - reads it all now, so that a newer format is refused before any work
    try:
        yield ledger
    finally:
        with file_lock.locked(session.cache.lock_file(f"tables-{digest(str(workspace.root))}")):
            ledger.refresh()
            write_tables(workspace, ledger)
        session.cache.trim()
