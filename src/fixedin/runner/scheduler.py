"""Run planned cells on this machine, one torch build at a time, while the next one downloads."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby

from msgspec import Struct

from fixedin.environments.cache import OverBudget
from fixedin.environments.request import Resolved
from fixedin.ledger.ranges import boundary_cells
from fixedin.model.cells import Cell, Kind
from fixedin.planning.estimates import estimate
from fixedin.planning.planner import Planned, Planner, torch_build
from fixedin.runner.cell_runner import CellRunner, Result
from fixedin.runner.sweeps import follow_up
from fixedin.util.errors import (
    INFRASTRUCTURE_ERROR,
    NEEDS_ATTENTION,
    InfrastructureError,
    Uninstallable,
    UnsupportedHost,
)
from fixedin.util.interrupts import in_parallel, workers

_GIVE_UP_AFTER = 6  # faults in a row
_RESOLVING = 4

Job = tuple[Planned, Resolved]


class Run(Struct):
    """Filled in as cells finish, so that it is whole at any moment."""

    results: dict[str, Result] = {}  # by cell id
    faults: list[str] = []
    unjudged: list[Cell] = []  # through a fault
    postponed: list[Cell] = []  # for lack of time

    @property
    def exit_code(self) -> int:
        if self.faults:
            return INFRASTRUCTURE_ERROR
        return NEEDS_ATTENTION if any(result.concern for result in self.results.values()) else 0


class Scheduler:
    def __init__(
        self, runner: CellRunner, planner: Planner | None = None, deadline: float | None = None
    ) -> None:
        """A planner lets sweeps move their companions. No cell starts after `deadline` (time.monotonic)."""
        self.run = Run()
        self._runner = runner
        self._session = runner.session
        self._planner = planner
        self._deadline = deadline
        self._mutex = threading.Lock()
        self._total = self._done = self._faults_in_a_row = 0
        self._advance: Callable[[int], None] = lambda _: None
        self._ahead: tuple[Future[list[Job]], ExitStack] | None = None

    def measure(self, cells: Sequence[Planned]) -> Run:
        """Neighbours that share a torch build run together; the order is the caller's."""
        groups = [list(group) for _, group in groupby(cells, torch_build)]
        self._total += len(cells)
        with ExitStack() as stack:
            self._advance = stack.enter_context(
                self._session.progress.activity("cells", len(cells), minor=True)
            )
            # Entered before the pool, so released after its worker has stopped using them.
            all_holds = [stack.enter_context(ExitStack()) for _ in groups]
            background = stack.enter_context(workers(1))
            for at, group in enumerate(groups):
                jobs = self._ahead[0].result() if self._ahead else self._lock_all(group)
                self._ahead = None
                with all_holds[at] as holds:
                    self._prepare(holds, jobs)
                    if at + 1 < len(groups):
                        coming = background.submit(self._look_ahead, all_holds[at + 1], groups[at + 1], jobs)
                        self._ahead = (coming, all_holds[at + 1])
                    in_parallel(self._measure, jobs, self._session.jobs)
                    self._confirm_boundaries({planned.cell.bug for planned in group})
        return self.run

    def confirm(self, cells: Sequence[Planned]) -> Run:
        """Repeat recorded cells until their verdicts are believed. Attempts that disagree record `flaky`."""
        for result in filter(None, map(self._runner.recorded, cells)):
            self._confirm(result)
        return self.run

    def _lock_all(self, group: list[Planned]) -> list[Job]:
        return [job for job in in_parallel(self._lock, group, _RESOLVING) if job]

    def _lock(self, planned: Planned) -> Job | None:
        if planned.skip:
            self._finish(self._runner.skipped(planned, planned.skip))
        elif self._may_start(planned.cell):
            with self._faults_noted(planned.cell):
                try:
                    return planned, self._runner.lock(planned)
                except UnsupportedHost as problem:
                    self._finish(self._runner.skipped(planned, str(problem)))
        return None

    def _due(self, jobs: list[Job]) -> list[Job]:
        return [job for job in jobs if not job[1].problem and not self._runner.may_reuse(job[0], job[1].lock)]

    def _prepare(self, holds: ExitStack, jobs: list[Job]) -> None:
        # Whatever fails here fails again in the cell itself, which reports it.
        with suppress(InfrastructureError, OSError, Uninstallable, UnsupportedHost):
            for planned, resolved in self._due(jobs)[:1]:
                if "torch" in planned.cell.pins and not self._stopping():
                    self._session.backend.prepare(holds, resolved.lock)

    def _look_ahead(self, holds: ExitStack, group: list[Planned], running: list[Job]) -> list[Job]:
        jobs = self._lock_all(group)
        if coming := self._due(jobs):
            now, then = (
                estimate(
                    [(planned, resolved.lock) for planned, resolved in due],
                    self._session.backend.name,
                    lambda *_: False,
                )
                for due in (self._due(running), coming)
            )
            if now.disk + then.least <= self._session.cache.budget:
                self._prepare(holds, jobs)
        return jobs

    def _measure(self, job: Job) -> None:
        planned, resolved = job
        if not self._may_start(planned.cell):
            return
        moved = None
        with self._faults_noted(planned.cell):
            with self._session.progress.activity(
                f"running {_name(planned.cell)}", minor=self._runner.may_reuse(planned, resolved.lock)
            ):
                result = self._with_room(lambda: self._runner.measure(planned, resolved))
            self._finish(result)
            moved = self._planner and follow_up(result, self._planner, self._runner)
        if moved and moved.cell.id not in self.run.results:
            with self._mutex:
                self._total += 1
            if further := self._lock(moved):
                self._measure(further)

    def _with_room(self, measure: Callable[[], Result]) -> Result:
        try:
            return measure()
        except OverBudget:
            if self._ahead is None:
                raise
        # The estimate was too low, so the next build must give way.
        coming, holds = self._ahead
        coming.exception()
        with self._mutex:
            holds.close()
        return measure()

    def _confirm_boundaries(self, bugs: set[str]) -> None:
        """A verdict next to its opposite is run three times before it is believed."""
        runner = self._runner
        tried: set[str] = set()
        while not self._stopping():  # a cell that turns out flaky hands its boundary to the next
            sides = set().union(*(boundary_cells(runner.ledger.entries(bug)) for bug in bugs))
            ours = [self.run.results[side] for side in sorted((sides - tried) & self.run.results.keys())]
            due = [
                r
                for r in ours
                if r.cell.kind is not Kind.SMOKE and r.verdict.decisive and runner.needs_repeats(r)
            ]
            if not due:
                return
            tried |= {result.cell.id for result in due}
            in_parallel(self._confirm, due, self._session.jobs)

    def _confirm(self, result: Result) -> None:
        with self._faults_noted(None), self._session.progress.activity(f"confirming {_name(result.cell)}"):
            confirmed = self._with_room(lambda: self._runner.repeat(result))
            self.run.results[result.cell.id] = confirmed
            if confirmed.verdict is not result.verdict:
                self._session.progress.say(
                    f"{confirmed.verdict}: {_name(result.cell)}: {confirmed.judgement.reason}"
                )

    def _finish(self, result: Result) -> None:
        with self._mutex:
            self.run.results[result.cell.id] = result
            self._done += 1
            if result.lock and not result.reused:
                self._faults_in_a_row = 0
            note = " (reused)" if result.reused else ""
            self._session.progress.say(
                f"[{self._done}/{self._total}] {result.verdict}: {_name(result.cell)}{note}"
            )
            self._advance(1)

    def _stopping(self) -> bool:
        return self._faults_in_a_row >= _GIVE_UP_AFTER

    def _may_start(self, cell: Cell) -> bool:
        if self._stopping():
            self.run.unjudged.append(cell)
        elif self._deadline is not None and time.monotonic() > self._deadline:
            self.run.postponed.append(cell)
        else:
            return True
        return False

    @contextmanager
    def _faults_noted(self, cell: Cell | None) -> Iterator[None]:
        try:
            yield
        except (InfrastructureError, OSError) as fault:
            with self._mutex:
                self._faults_in_a_row += 1
                if str(fault) not in self.run.faults:
                    self.run.faults.append(str(fault))
                if cell and cell.id not in self.run.results:
                    self.run.unjudged.append(cell)
                    self._done += 1
                    self._session.progress.say(f"[{self._done}/{self._total}] no verdict: {_name(cell)}")


def _name(cell: Cell) -> str:
    kind = " (stand-in, simulated)" if cell.kind is Kind.STAND_IN else ""
    return f"{cell.bug}{kind} at {cell.versions}" + (f" on {cell.device}" if cell.on_gpu else "")
