"""fixedin replay"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from fixedin.cli import options
from fixedin.cli.outcomes import conclude
from fixedin.cli.pages import pages_kept_current
from fixedin.ledger.archive import scratch_copy
from fixedin.ledger.folder import Folder
from fixedin.ledger.store import Entry, Ledger
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.planning.planner import running_order
from fixedin.runner.cell_runner import Reuse, trial_of
from fixedin.runner.matrix import recording
from fixedin.runner.replay import drawn, plan_again
from fixedin.runner.session import Session, open_session
from fixedin.util.errors import InfrastructureError, InputError, Uninstallable, UnsupportedHost
from fixedin.workspace.load import catalogue_root, find_root, load_workspace


@options.with_settings
def command(
    settings: Settings,
    cells: Annotated[
        list[str] | None, typer.Argument(metavar="CELL...", help="A cell's id, or the start of one.")
    ] = None,
    shell: Annotated[bool, typer.Option("--shell", help="Open a shell in it instead.")] = False,
    sample: Annotated[
        int | None, typer.Option("--sample", min=1, metavar="N", help="Draw this many cells at random.")
    ] = None,
    seed: Annotated[int, typer.Option("--seed", help="The same seed draws the same cells.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Repeat recorded cells from their locks, or open a shell in one."""
    if bool(cells) == bool(sample):
        raise InputError(
            "Name the cells to replay, or draw them with --sample.", "`fixedin show BUG` lists ids."
        )
    if shell and len(cells or ()) != 1:
        raise InputError("--shell opens one cell.", "Name exactly one.")
    with _workspace_of(cells or ()) as workspace, open_session(settings, workspace) as session:
        known = Ledger(workspace)
        entries = {entry.cell.id: entry for entry in map(known.find, cells or ())}.values()
        if shell:
            options.finish(_shell(session, known, *entries))
        named = [plan_again(entry, known, session.locker, session.gpus) for entry in entries]
        due = drawn(known, session.locker, session.gpus, sample, seed) if sample else named
        if not due:
            raise InputError(
                "The ledger has no cell that this machine can replay.", "Record some with `fixedin run`."
            )
        with pages_kept_current(session.cache, workspace), recording(session.cache, workspace) as ledger:
            run = session.scheduler(ledger, Reuse(force=True)).measure(sorted(due, key=running_order))
    conclude(run, as_json)


@contextmanager
def _workspace_of(cells: Sequence[str]) -> Iterator[Workspace]:
    """The current workspace; for cells that only the shipped catalogue has, a scratch copy of that."""
    root = find_root(Path())
    own = load_workspace(root) if root else None
    if own and (own.root == catalogue_root() or not cells or any(_has(own, cell) for cell in cells)):
        yield own
        return
    with scratch_copy(load_workspace(catalogue_root())) as copy:
        shipped = all(_has(copy, cell) for cell in cells)
        if shipped:
            print("These cells are the shipped catalogue's, so nothing is recorded.", file=sys.stderr)
        yield own if own and not shipped else copy


def _has(workspace: Workspace, prefix: str) -> bool:
    folder, wanted = Folder(workspace.results), prefix.strip().lower()
    return any(name.startswith(wanted) for bug in folder.bugs() for name in folder.names(bug))


def _shell(session: Session, ledger: Ledger, entry: Entry) -> int:
    planned = plan_again(entry, ledger, session.locker, session.gpus)
    if planned.lock is None:
        raise InputError(f"Cell {entry.cell.id} has no environment: {entry.reason}")
    try:
        if planned.skip:
            raise UnsupportedHost(planned.skip)
        return session.executor.shell(trial_of(planned, planned.lock), session.progress.stop)
    except (UnsupportedHost, Uninstallable) as problem:
        raise InfrastructureError(f"No shell can be opened in {entry.cell.id}: {problem}.") from None
