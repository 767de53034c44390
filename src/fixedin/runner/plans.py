"""Planning's side effects: what a planner is told of this machine, and the locks that are known already."""

from collections.abc import Sequence
from functools import cache

from fixedin.backends import choice
from fixedin.environments.factories import forced_python
from fixedin.environments.locker import Locker
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Cell
from fixedin.model.gpus import Gpu
from fixedin.model.lockfile import Lock
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.planning.placement import Hardware
from fixedin.planning.planner import Planned, Planner
from fixedin.planning.selection import Selection, Sets


def make_planner(
    settings: Settings,
    workspace: Workspace,
    selection: Selection,
    backend: str,
    locker: Locker,
    gpus: Sequence[Gpu],
    python: str | None = None,
) -> Planner:
    """A planner for this backend and these GPUs. `python` is forced on every cell, in place of --python."""
    installed = locker.installed
    hardware = Hardware(
        platform=locker.target.platform,
        gpus=gpus,
        wanted=selection.device,
        own_nvcc=choice.may_have_own_nvcc(backend, settings, workspace),
        installed=installed.build if installed else None,
    )
    return Planner(
        workspace,
        selection,
        releases=locker.sources,
        target=locker.target,
        hardware=hardware,
        python=python or forced_python(settings),
        installed=installed,
        sets=_sets_of(workspace),
    )


def _sets_of(workspace: Workspace) -> Sets:
    """The recommended sets, by the ledger as it is when they are first asked for."""

    @cache
    def holding(*hold: tuple[str, str]) -> list[tuple[dict[str, str], str]]:
        from fixedin.catalogue.catalogue import Catalogue
        from fixedin.solver.sets import recommended_sets

        found = recommended_sets(workspace, Catalogue.of_ledger(Ledger(workspace)), dict(hold))
        return [(each.main_pins, each.python) for each in found.values()]

    return lambda hold: holding(*hold.items())


def known_lock(planned: Planned, ledger: Ledger, locker: Locker) -> Lock | None:
    """The ledger's lock for the cell, or else the one that this machine resolved before."""
    if planned.lock or planned.skip:
        return planned.lock
    if locker.installed:
        return locker.installed.resolve(planned.request).lock
    if recorded := recorded_lock(planned, planned.cell, ledger, locker):
        return recorded
    remembered = locker.remembered(planned.request)
    if remembered is None or remembered.problem:
        return None
    return recorded_lock(planned, planned.settled(remembered.lock), ledger, locker) or remembered.lock


def recorded_lock(planned: Planned, cell: Cell, ledger: Ledger, locker: Locker) -> Lock | None:
    lock = ledger.last_lock(cell.id)
    return lock if lock and locker.answers(lock, planned.request) else None
