"""The scheduler's work, in rounds: measure every cell, then follow sweeps, then confirm boundaries."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from fixedin.environments.request import Resolved
from fixedin.model.cells import Cell
from fixedin.planning.planner import Planned, Planner, torch_build
from fixedin.runner.cell_runner import CellRunner, Result
from fixedin.runner.scheduler import Run, Scheduler
from fixedin.runner.slurm.cluster import PendingRequest
from fixedin.runner.slurm.messages import TrialRequest, TrialResponse
from fixedin.runner.slurm.remote import Deferred, Expired, OtherGpu, RemoteEvaluator, Step
from fixedin.runner.sweeps import follow_up
from fixedin.util.errors import UnsupportedHost


class Dispatcher(Scheduler):
    def __init__(self, runner: CellRunner, planner: Planner | None, deadline: float | None) -> None:
        super().__init__(runner, planner, deadline)
        assert isinstance(runner.session.evaluator, RemoteEvaluator)
        self._judge = runner.session.evaluator
        self._expires = None if deadline is None else time.time() + deadline - time.monotonic()
        self._steps: list[Step] = []
        self._tickets: list[PendingRequest] = []
        self._taken: set[str] = set()
        self._confirmed: set[str] = set()
        self._moved_from: dict[str, Planned] = {}

    def measure(self, cells: Sequence[Planned]) -> Run:
        self._total += len(cells)
        with self._session.progress.activity("cells", len(cells), minor=True) as self._advance:
            for job in self._lock_all(list(cells)):
                self._measure(job)
            self._settle()
            while True:
                self._confirm_boundaries({planned.cell.bug for planned in cells})
                if not self._steps:
                    break
                self._settle()
        for id, planned in self._moved_from.items():  # callers know a result by what they planned
            self.run.results[id] = replace(self.run.results[id], planned=planned)
        return self.run

    def confirm(self, cells: Sequence[Planned]) -> Run:
        super().confirm(cells)
        self._settle()
        return self.run

    def _settle(self) -> None:
        while self._steps or self._tickets:
            while self._steps:
                self._attempt(self._steps.pop(0))
            tickets, self._tickets = self._tickets, []
            if tickets:
                self._judge.cluster.answer(tickets)

    def _attempt(self, step: Step) -> None:
        try:
            with self._judge.within(step):
                step.act()
        except Deferred as deferred:
            outstanding = list(deferred.questions)

            def deliver(question: TrialRequest, answer: TrialResponse) -> None:
                step.file(question, answer)
                outstanding.pop()
                if not outstanding:
                    self._attempt(step)  # at once, so that the ledger has it whatever happens next

            self._tickets += [PendingRequest(q, step.group, partial(deliver, q)) for q in deferred.questions]

    def _add(self, planned: Planned, cell: Cell | None, act: Callable[[], None]) -> None:
        """`cell` is the one left with no verdict if the step fails; only those obey the deadline."""

        def guarded() -> None:
            with self._faults_noted(cell):
                act()

        group = torch_build(planned) if "torch" in planned.cell.pins else planned.cell.bug
        self._steps.append(Step(guarded, (group, planned.cell.on_gpu), self._expires if cell else None))

    def _measure(self, job: tuple[Planned, Resolved]) -> None:
        self._taken.add(job[0].cell.id)
        self._add(job[0], job[0].cell, lambda: self._first(*job))

    def _first(self, planned: Planned, resolved: Resolved) -> None:
        runner = self._runner
        try:
            try:
                result = runner.measure(planned, resolved)
            except OtherGpu as moved:
                actual = replace(planned, cell=replace(planned.cell, device=moved.model))
                result = runner.measure(actual, runner.lock(actual))
                self._moved_from[result.cell.id] = planned
        except Expired:
            self.run.postponed.append(planned.cell)
            return
        except UnsupportedHost as problem:
            result = runner.skipped(planned, str(problem))
        self._finish(result)
        self._add(planned, None, lambda: self._follow(result))

    def _follow(self, result: Result) -> None:
        moved = self._planner and follow_up(result, self._planner, self._runner)
        if moved and moved.cell.id not in self._taken | self.run.results.keys():
            self._total += 1
            if job := self._lock(moved):
                self._measure(job)

    def _confirm(self, result: Result) -> None:
        if result.cell.id not in self._confirmed:
            self._confirmed.add(result.cell.id)
            self._add(result.planned, None, partial(super()._confirm, result))
