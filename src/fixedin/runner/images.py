"""Build the images of a plan without running anything in them."""

from contextlib import ExitStack
from itertools import groupby

from msgspec import Struct

from fixedin.backends.docker import DockerBackend
from fixedin.backends.protocol import Backend
from fixedin.environments.request import Resolved
from fixedin.environments.sources import Sources
from fixedin.planning.planner import Planned, torch_build
from fixedin.runner.cell_runner import CellRunner
from fixedin.util.errors import InputError, Uninstallable, UnsupportedHost
from fixedin.util.interrupts import in_parallel


class Built(Struct, frozen=True, kw_only=True):
    cell: str
    bug: str
    pins: dict[str, str]
    python: str
    image: str | None = None
    pushed: str | None = None
    reason: str | None = None  # why there is no image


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
    assert isinstance(backend, DockerBackend)

    def locked(planned: Planned) -> Resolved | str:
        try:
            return planned.skip or runner.lock(planned)
        except UnsupportedHost as problem:
            return str(problem)

    def build(job: tuple[Planned, Resolved | str]) -> Built:
        planned, resolved = job
        cell = planned.cell if isinstance(resolved, str) else planned.settled(resolved.lock)
        image = pushed = None
        reason = resolved if isinstance(resolved, str) else resolved.problem or None
        if isinstance(resolved, Resolved) and not reason:
            toolchain = planned.needs_toolchain(resolved.lock)
            try:
                with ExitStack() as leases:
                    image = backend.open(leases, resolved.lock, toolchain=toolchain).image
                    pushed = backend.push(leases, resolved.lock, toolchain=toolchain) if push else None
            except (Uninstallable, UnsupportedHost) as problem:
                reason = str(problem)
        return Built(
            cell=cell.id,
            bug=cell.bug,
            pins=cell.pins,
            python=cell.python,
            image=image,
            pushed=pushed,
            reason=reason,
        )

    work = list(zip(cells, in_parallel(locked, cells, 4), strict=True))
    locks = [resolved.lock for _, resolved in work if isinstance(resolved, Resolved)]
    private = sorted({package.name for lock in locks for package in sources.private_in(lock)})
    if push and private and not push_private:
        raise InputError(
            f"These images hold private packages ({', '.join(private)}), so nothing was pushed.",
            "Pass --push-private if everyone who can read the registry may have them.",
        )
    groups = groupby(work, lambda job: torch_build(job[0]))
    return [built for _, group in groups for built in in_parallel(build, list(group), jobs)]
