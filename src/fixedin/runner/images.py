"""Get a plan's environments ready and run nothing: as images, or as a cache for an offline machine."""

from collections.abc import Callable
from contextlib import ExitStack
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends.docker import DockerBackend
from fixedin.backends.protocol import Backend
from fixedin.environments.cache import Cache
from fixedin.environments.request import Resolved
from fixedin.environments.sources import Sources
from fixedin.model.lockfile import Lock
from fixedin.planning.planner import Planned, torch_build
from fixedin.runner.cell_runner import CellRunner
from fixedin.util.errors import InputError, Uninstallable, UnsupportedHost
from fixedin.util.interrupts import in_parallel

_Locked = tuple[Planned, Resolved | str]  # a cell with its lock, or with why it is skipped


class Built(Struct, frozen=True, kw_only=True):
    """What came of getting one cell ready."""

    cell: str
    bug: str
    pins: dict[str, str]
    python: str
    image: str | None = None
    pushed: str | None = None
    reason: str | None = None  # why it has no environment


def build_images(
    runner: CellRunner,
    backend: Backend,
    sources: Sources,
    cells: list[Planned],
    *,
    jobs: int,
    push: bool,
    push_private: bool,
) -> list[Built]:
    """Build each cell's image, and perhaps push it."""
    assert isinstance(backend, DockerBackend)
    locked = _lock(runner, cells)
    locks = [resolved.lock for _, resolved in locked if isinstance(resolved, Resolved)]
    private = sorted({package.name for lock in locks for package in sources.private_in(lock)})
    if push and private and not push_private:
        raise InputError(
            f"These images hold private packages ({', '.join(private)}), so nothing was pushed.",
            "Pass --push-private if everyone who can read the registry may have them.",
        )

    def build(leases: ExitStack, lock: Lock, toolchain: bool) -> dict[str, str | None]:
        image = backend.open(leases, lock, toolchain=toolchain).image
        return {"image": image, "pushed": backend.push(leases, lock, toolchain=toolchain) if push else None}

    return _for_each(locked, build, jobs)


def prepare(
    runner: CellRunner, backend: Backend, cache: Cache, cells: list[Planned], *, jobs: int
) -> list[Built]:
    """Put in the cache all that the cells need. It must fit the budget at once, or OverBudget is raised."""

    def stock(leases: ExitStack, lock: Lock, toolchain: bool) -> dict[str, str | None]:
        # An image would stay behind in this machine's engine.
        fetch = backend.stock if isinstance(backend, DockerBackend) else backend.open
        fetch(leases, lock, toolchain=toolchain)
        return {}

    locked = _lock(runner, cells)
    with cache.keeping():
        return _for_each(locked, stock, jobs)


def _lock(runner: CellRunner, cells: list[Planned]) -> list[_Locked]:
    def lock(planned: Planned) -> _Locked:
        try:
            return planned, planned.skip or runner.lock(planned)
        except UnsupportedHost as problem:
            return planned, str(problem)

    return in_parallel(lock, cells, 4)


def _for_each(
    locked: list[_Locked], make: Callable[[ExitStack, Lock, bool], dict[str, str | None]], jobs: int
) -> list[Built]:
    """Call `make` for each cell that has a lock, one torch build at a time. It returns fields of Built."""

    def one(job: _Locked) -> Built:
        planned, resolved = job
        cell = planned.cell if isinstance(resolved, str) else planned.settled(resolved.lock)
        built = Built(cell=cell.id, bug=cell.bug, pins=cell.pins, python=cell.python)
        if isinstance(resolved, str) or resolved.problem:
            return replace(built, reason=resolved if isinstance(resolved, str) else resolved.problem)
        try:
            with ExitStack() as leases:
                return replace(built, **make(leases, resolved.lock, planned.needs_toolchain(resolved.lock)))
        except (Uninstallable, UnsupportedHost) as problem:
            return replace(built, reason=str(problem))

    groups = groupby(locked, lambda job: torch_build(job[0]))
    return [built for _, group in groups for built in in_parallel(one, list(group), jobs)]
