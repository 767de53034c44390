"""What the steps of one watch share."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from fixedin.environments.request import python_choices
from fixedin.ledger.store import Entry, Ledger
from fixedin.model.cells import Cell, Verdict
from fixedin.model.gpus import Gpu
from fixedin.model.workspace import Bug
from fixedin.planning.planner import Planned, Planner
from fixedin.planning.selection import Point, Selection
from fixedin.runner.cell_runner import Result, Reuse
from fixedin.runner.replay import plan_again
from fixedin.runner.scheduler import Run
from fixedin.runner.session import Session
from fixedin.util.errors import InfrastructureError, UnsupportedHost
from fixedin.watch import history
from fixedin.watch.events import Event, EventKind, Series
from fixedin.watch.journal import EventRaised, Journal


class Scope(Struct, frozen=True, kw_only=True):
    bugs: tuple[Bug, ...]
    packages: tuple[str, ...] = ()  # only these axes, and no other kind of cell
    prereleases: bool = False
    latest: bool = True
    deadline: float | None = None  # time.monotonic
    to_send: bool = False  # whether events wait for a webhook or an issue
    require_gpu: bool = False


class WatchProgress(Struct):
    """Filled in as the night goes, so that it is whole at any moment."""

    run: Run
    unchanged: list[Event] = []
    unhosted: dict[str, Cell] = {}  # due, but not for this machine


class WatchRun:
    def __init__(
        self,
        session: Session,
        ledger: Ledger,
        selection: Selection,
        journal: Journal,
        scope: Scope,
        findings: WatchProgress,
    ) -> None:
        self.session = session
        self.ledger = ledger
        self._selection = selection
        self.planner = self._planner()
        self.journal = journal
        self.scope = scope
        self.findings = findings
        self.run = findings.run
        self.raised: list[Event] = []
        self.earlier_records = ledger.all_records()  # those from before tonight

    @property
    def out_of_time(self) -> bool:
        return self.scope.deadline is not None and time.monotonic() > self.scope.deadline

    def entries(self, bug: str) -> list[Entry]:
        entries = history.dated(self.ledger.entries(bug), self.ledger.workspace.bugs[bug].axes)
        return [entry for entry in entries if entry.cell.platform == self.session.backend.target.platform]

    def lane(self, lane: Series) -> list[Entry]:
        return history.in_lane(self.entries(lane.bug), lane)

    def is_on_index(self, cell: Cell) -> bool:
        """A release can be deleted after it was recorded."""
        projects = ((self.session.sources.project(name), version) for name, version in cell.pins.items())
        return all(project and project.spelling(version) for project, version in projects)

    def plan(self, point: Point, python: str | None = None) -> list[Planned]:
        """The cells that this machine can host there; on `python` where wheels allow."""
        cells = [self._preferring(planned, python) for planned in self.planner.cells_at([point])]
        hosted = [planned for planned in cells if not planned.skip]
        return hosted or cells

    def plan_in(self, lane: Series, point: Point, python: str | None = None) -> Planned | None:
        return next((p for p in self.plan(point, python) if Series.of(p.cell) == lane and not p.skip), None)

    def plan_again(self, entry: Entry) -> Planned | None:
        """A recorded cell on its recorded lock, if this machine can host it."""
        planned = plan_again(entry, self.ledger, self.session.locker, self._gpus())
        return planned if self.is_on_index(entry.cell) and not planned.skip else None

    def measure(self, cells: Sequence[Planned], *, force: bool = False, ledger: Ledger | None = None) -> Run:
        self.findings.unhosted |= {planned.cell.id: planned.cell for planned in cells if planned.skip}
        hosted = list({planned.cell.id: planned for planned in cells if not planned.skip}.values())
        if not hosted:
            return Run()
        deadline = self.scope.deadline
        run = self.session.scheduler(ledger or self.ledger, Reuse(force=force)).measure(
            hosted, self.planner, deadline
        )
        self.run.absorb(run)
        for result in run.results.values():
            if result.cell.device != result.planned.cell.device:
                self.session.metadata.put(
                    result.cell.device, "lent", result.planned.cell.device, self.session.settings.slurm
                )
                self.planner = self._planner()
        return run

    def lent(self, model: str) -> str:
        """The GPU that the cluster gave when last asked for this one, by whose name cells are recorded."""
        slurm = self.session.settings.slurm
        return (self.session.metadata.get(str, "lent", model, slurm) if slurm else None) or model

    def repeat(self, planned: Planned, ledger: Ledger | None = None) -> Result | None:
        """Once more, whatever the time: an alarm that is nearly ready is worth finishing."""
        run = self.session.scheduler(ledger or self.ledger, Reuse(force=True)).measure([planned])
        self.run.absorb(Run(faults=run.faults))
        return next(
            (result for result in run.results.values() if result.verdict is not Verdict.SKIPPED), None
        )

    def confirm(self, planned: Planned, ledger: Ledger) -> bool:
        """Whether it has now run often enough to be believed. If the runs disagree, its entry turns flaky."""
        flaky = self.ledger.confirmations(planned.cell.bug).is_flaky(planned.cell.kind)
        run = self.session.scheduler(ledger).confirm([planned], flaky=flaky)
        self.run.absorb(Run(faults=run.faults))
        return any(result.verdict is not Verdict.SKIPPED for result in run.results.values())

    def announce(self, event: Event) -> None:
        if event.kind is EventKind.UNCHANGED:
            self.findings.unchanged.append(event)
        elif all(event.id != earlier.id for earlier in self.journal.events()):
            self.raised.append(replace(event, raised=now(), to_send=self.scope.to_send))
            self.journal.add(EventRaised(self.raised[-1]))

    @contextmanager
    def faults_noted(self) -> Iterator[None]:
        """One bug's trouble must not keep the others from being watched."""
        try:
            yield
        except InfrastructureError as fault:
            self.run.absorb(Run(faults=[str(fault)]))

    def _gpus(self) -> list[Gpu]:
        return [replace(gpu, model=self.lent(gpu.model)) for gpu in self.session.gpus]

    def _planner(self) -> Planner:
        return self.session.planner(self._selection, gpus=self._gpus())

    def _preferring(self, planned: Planned, python: str | None) -> Planned:
        if python is None or planned.skip or planned.request.exact_python:
            return planned
        request = replace(planned.request, python=python)
        try:
            ordinary = replace(request, pins=planned.cell.pins)
            python = python_choices(self.session.sources, ordinary, self.session.backend.target)[0]
        except UnsupportedHost:
            return planned
        return replace(planned, request=request, cell=replace(planned.cell, python=python))


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def event_at(entry: Entry, kind: EventKind, package: str, version: str, previous: str | None = None) -> Event:
    return Event(
        kind=kind,
        bug=entry.cell.bug,
        package=package,
        version=version,
        previous=previous,
        cell=entry.cell,
        verdict=entry.verdict,
        reason=entry.reason,
        log=entry.record.log,
    )
