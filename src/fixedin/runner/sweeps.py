"""Follow a swept cell that gave no verdict with the nearest one that can."""

from collections.abc import Iterable

from msgspec.structs import replace
from packaging.version import Version

from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.sources import Sources
from fixedin.ledger.store import Entry
from fixedin.model.cells import Cell, Verdict
from fixedin.planning.planner import Planned, Planner
from fixedin.runner.cell_runner import CellRunner, Result, trial_of
from fixedin.runner.executor import Executor
from fixedin.runner.trials import Trial
from fixedin.search.companions import Pins, move_companions
from fixedin.util.errors import UnsupportedHost
from fixedin.util.progress import Progress


class Sweeper:
    """Finds companions that suit a swept release, and remembers them."""

    def __init__(
        self,
        runner: CellRunner,
        executor: Executor,
        sources: Sources,
        metadata: MetadataCache,
        progress: Progress,
        backend: str,
    ) -> None:
        """`backend` is its identity."""
        self._runner = runner
        self._executor = executor
        self._sources = sources
        self._metadata = metadata
        self._progress = progress
        self._backend = backend

    def follow_up(self, result: Result, planner: Planner) -> Planned | None:
        """The cell to measure next, where this one did not install or failed a check."""
        point, cell, runner = result.planned.point, result.cell, self._runner
        unfit = result.verdict is Verdict.UNINSTALLABLE or result.judgement.failed_check is not None
        if point is None or point.swept is None or not unfit or len(point.pins) < 2:
            return None
        swept, release = point.swept, point.pins[point.swept]
        suited = _suited(cell, runner.ledger.entries(cell.bug))
        if runner.reuse.missing and any(pins[swept] == release for pins in suited):
            return None

        def planned_at(pins: Pins) -> Planned | None:
            found = planner.cells_at([replace(point, pins=pins, swept=None)])
            return next((p for p in found if (p.cell.kind, p.cell.device) == (cell.kind, cell.device)), None)

        def fits(pins: Pins) -> bool:
            trial = self._trial(planned_at(pins))
            return trial is not None and self._executor.is_fit(trial)

        axes = {name: planner.axis(name, [version]) for name, version in point.pins.items() if name != swept}
        request = result.planned.request
        checks = [check.digest for check in result.planned.checks]
        key = [
            cell.id,
            axes,
            request.requirements,
            [rule.key for rule in request.rules],
            checks,
            self._backend,
        ]
        moved = self._metadata.get(Pins, "moves", key)
        if moved is None:
            earlier = [pins for pins in suited if Version(pins[swept]) < Version(release)]
            with self._progress.activity(f"looking for companions that suit {swept} {release}"):
                moved = move_companions(
                    point.pins,
                    axes,
                    self._contemporaries(swept, release, axes),
                    fits,
                    resolves=lambda pins: self._trial(planned_at(pins)) is not None,
                    likely=max(earlier, key=lambda pins: Version(pins[swept]), default=None),
                )
            self._metadata.put(moved or {}, "moves", key)
        return planned_at(moved) if moved else None

    def _trial(self, planned: Planned | None) -> Trial | None:
        if planned is None or planned.skip:
            return None
        try:
            resolved = self._runner.lock(planned)
        except UnsupportedHost:
            return None
        return None if resolved.problem else trial_of(planned, resolved.lock)

    def _contemporaries(self, package: str, release: str, axes: dict[str, list[str]]) -> Pins:
        """The newest release of each axis on the day that this one came out."""
        day = self._sources.released(package, release)
        found = {}
        for name, versions in axes.items():
            earlier = [v for v in versions if day is None or (self._sources.released(name, v) or day) <= day]
            found[name] = earlier[-1] if earlier else versions[0]
        return found


def _suited(cell: Cell, entries: Iterable[Entry]) -> list[Pins]:
    """The pins of the like cells that installed and passed their checks."""
    return [
        entry.cell.pins
        for entry in entries
        if (entry.cell.kind, entry.cell.device, entry.cell.pins.keys())
        == (cell.kind, cell.device, cell.pins.keys())
        and entry.verdict is not Verdict.UNINSTALLABLE
        and entry.record.failed_check is None
    ]
