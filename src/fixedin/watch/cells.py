"""Plan and measure the cells that a watch asks for, on whatever this machine or its cluster has."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from fixedin.environments.locker import Locker
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.request import python_choices, spelling
from fixedin.ledger.store import Entry, Ledger
from fixedin.model.cells import Cell, Verdict
from fixedin.model.gpus import Gpu
from fixedin.model.settings import Slurm
from fixedin.model.workspace import ListedCell
from fixedin.planning.planner import Planned, Planner
from fixedin.planning.selection import Point
from fixedin.runner.cell_runner import Result, Reuse
from fixedin.runner.replay import plan_again
from fixedin.runner.scheduler import Run, Scheduler
from fixedin.util.errors import InfrastructureError, UnsupportedHost
from fixedin.watch.events import Series


class GpuModels:
    """The GPUs to plan for. A cluster may give another model than was asked for, and cells go by that one."""

    def __init__(self, gpus: Sequence[Gpu], slurm: Slurm | None, metadata: MetadataCache) -> None:
        self._gpus = gpus
        self._slurm = slurm
        self._metadata = metadata

    @property
    def expected(self) -> list[Gpu]:
        return [replace(gpu, model=self.given_for(gpu.model)) for gpu in self._gpus]

    def given_for(self, model: str) -> str:
        """The model that the cluster gave when it was last asked for this one."""
        return (self._metadata.get(str, "lent", model, self._slurm) if self._slurm else None) or model

    def learn(self, asked: str, given: str) -> None:
        if asked != given:
            self._metadata.put(given, "lent", asked, self._slurm)


class WatchPlanner:
    """The releases that the index offers, and the cells that this machine can host at them."""

    def __init__(
        self, planner_for: Callable[[list[Gpu]], Planner], gpus: GpuModels, locker: Locker, ledger: Ledger
    ) -> None:
        self._planner_for = planner_for
        self._planners: dict[str, Planner] = {}
        self._gpus = gpus
        self._locker = locker
        self._sources = locker.sources
        self._ledger = ledger

    @property
    def planner(self) -> Planner:
        gpus = self._gpus.expected
        if repr(gpus) not in self._planners:
            self._planners[repr(gpus)] = self._planner_for(gpus)
        return self._planners[repr(gpus)]

    def releases(self, package: str, *, prereleases: bool = False) -> list[str]:
        """Every release that matrix.yaml allows, sampled or not; oldest first."""
        declared = self._ledger.workspace.matrix.packages.get(package)
        project = self._sources.project(package)
        if declared is None or declared.listed or project is None:
            return self.planner.axis(package)
        return [v for v in project.versions(declared.specifier, prereleases=prereleases) if "+" not in v]

    def is_on_index(self, pins: dict[str, str]) -> bool:
        """Whether these releases are still there: one can be deleted after it was recorded."""
        projects = ((self._sources.project(name), version) for name, version in pins.items())
        return all(project and project.spelling(version) for project, version in projects)

    def pins_of(self, listed: ListedCell) -> dict[str, str]:
        """A listed cell's pins, as the index spells them."""
        return {name: spelling(self._sources, name, v, listed.origin) for name, v in listed.pins.items()}

    def plan(self, point: Point, python: str | None = None) -> list[Planned]:
        """The cells that this machine can host there, or else skipped ones; on `python` if wheels allow."""
        cells = [self._preferring(planned, python) for planned in self.planner.cells_at([point])]
        return [planned for planned in cells if not planned.skip] or cells

    def plan_in(self, series: Series, point: Point, python: str | None = None) -> Planned | None:
        return next((p for p in self.plan(point, python) if Series.of(p.cell) == series and not p.skip), None)

    def plan_again(self, entry: Entry) -> Planned | None:
        """A recorded cell on its recorded lock, if this machine can host it."""
        planned = plan_again(entry, self._ledger, self._locker, self._gpus.expected)
        return planned if self.is_on_index(entry.cell.pins) and not planned.skip else None

    def _preferring(self, planned: Planned, python: str | None) -> Planned:
        if python is None or planned.skip or planned.request.exact_python:
            return planned
        request = replace(planned.request, python=python)
        try:
            ordinary = replace(request, pins=planned.cell.pins)
            python = python_choices(self._sources, ordinary, self._locker.target)[0]
        except UnsupportedHost:
            return planned
        return replace(planned, request=request, cell=replace(planned.cell, python=python))


class WatchRunner:
    """Measures cells for a watch, and gathers what came of them all in `run`."""

    def __init__(
        self,
        scheduler_for: Callable[[Ledger, Reuse], Scheduler],
        planner: WatchPlanner,
        gpus: GpuModels,
        ledger: Ledger,
        run: Run,
        unhosted: dict[str, Cell],
        deadline: float | None,
    ) -> None:
        """Cells that are due, but not for this machine, are put in `unhosted`."""
        self._scheduler_for = scheduler_for
        self._planner = planner
        self._gpus = gpus
        self._ledger = ledger
        self._unhosted = unhosted
        self.run = run
        self.deadline = deadline

    @property
    def out_of_time(self) -> bool:
        return self.deadline is not None and time.monotonic() > self.deadline

    def measure(self, cells: Sequence[Planned], *, force: bool = False, ledger: Ledger | None = None) -> Run:
        self._unhosted |= {planned.cell.id: planned.cell for planned in cells if planned.skip}
        hosted = list({planned.cell.id: planned for planned in cells if not planned.skip}.values())
        if not hosted:
            return Run()
        scheduler = self._scheduler_for(ledger or self._ledger, Reuse(force=force))
        run = scheduler.measure(hosted, self._planner.planner, self.deadline)
        self.run.absorb(run)
        for result in run.results.values():
            self._gpus.learn(result.planned.cell.device, result.cell.device)
        return run

    def run_again(self, planned: Planned) -> Result | None:
        """Measure a recorded cell afresh. None where it could not run."""
        return self._ran(self._scheduler_for(self._ledger, Reuse(force=True)).measure([planned]))

    def confirm(self, planned: Planned, ledger: Ledger | None = None) -> bool:
        """Whether it has now run often enough to be believed. If the runs disagree, its entry turns flaky."""
        flaky = self._ledger.confirmations(planned.cell.bug).is_flaky(planned.cell.kind)
        run = self._scheduler_for(ledger or self._ledger, Reuse()).confirm([planned], flaky=flaky)
        return self._ran(run) is not None

    @contextmanager
    def faults_noted(self) -> Iterator[None]:
        """Note a fault of the machine and go on: one bug's trouble must not keep the others unwatched."""
        try:
            yield
        except InfrastructureError as fault:
            self.run.absorb(Run(faults=[str(fault)]))

    def _ran(self, run: Run) -> Result | None:
        self.run.absorb(Run(faults=run.faults))
        return next((each for each in run.results.values() if each.verdict is not Verdict.SKIPPED), None)
