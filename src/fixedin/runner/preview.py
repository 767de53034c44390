"""What `run` would do here, or on an imagined GPU. It resolves and builds nothing."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from fixedin.backends import choice
from fixedin.environments import layers, targets
from fixedin.environments.factories import (
    open_cache,
    open_installed,
    open_sources,
)
from fixedin.environments.locker import Locker
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.ledger.store import Ledger
from fixedin.model.gpus import Gpu
from fixedin.model.lockfile import Lock
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.planning.compat import first_probes
from fixedin.planning.estimates import Estimate, estimate
from fixedin.planning.planner import Planned
from fixedin.planning.selection import Selection
from fixedin.runner.plans import known_lock, make_planner

_SEARCH = "an end of the range; the search between adds about 2 log2(releases) cells"


class Preview(Struct, frozen=True):
    """A plan's cells, as the JSON has them, and what they need."""

    cells: list[dict[str, Any]]
    estimate: Estimate


def preview(settings: Settings, workspace: Workspace, selection: Selection, gpus: Sequence[Gpu]) -> Preview:
    backend, cache = choice.likely(settings), open_cache(settings)
    installed = open_installed(settings) if backend == "current" else None
    target = targets.host()
    if any(not gpu.uuid for gpu in gpus) and target.system != "linux":
        target = targets.USUAL_GPU_HOST
    locker = Locker(
        open_sources(settings, cache.root, workspace), MetadataCache(cache.root), target, installed
    )
    planner = make_planner(settings, workspace, selection, backend, locker, gpus)
    ledger = Ledger(workspace)
    stored = cache.names("packages")
    cells: list[dict[str, Any]] = []

    def to_run() -> Iterator[tuple[Planned, Lock | None]]:
        """One lock at a time: tens of thousands would not fit in memory together."""
        for planned in first_probes(planner.plan()):
            lock = known_lock(planned, ledger, locker)
            cell = planned.settled(lock) if lock else planned.cell
            note = _SEARCH if planned.is_searched and not installed else None
            cells.append(
                cell.as_json() | {"backend": backend, "reason": planned.skip or note, "skip": planned.skip}
            )
            if not (planned.skip or installed):
                yield planned, lock

    needs = estimate(to_run(), backend, lambda package, lock: layers.entry_name(package, lock) in stored)
    return Preview(cells, needs)
