"""The executor for this machine: one torch build at a time, while the next one downloads."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from itertools import groupby
from pathlib import Path

from fixedin.backends.protocol import Backend
from fixedin.environments.cache import Cache, OverBudget
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.gpus.pool import Pool
from fixedin.judging.verdict import Judgement
from fixedin.model.gpus import Gpu
from fixedin.model.settings import Settings
from fixedin.planning.estimates import Estimate, estimate
from fixedin.planning.planner import Planned, torch_build
from fixedin.runner.evaluator import Evaluator
from fixedin.runner.executor import Item, LockedCell, Measurement, Output
from fixedin.runner.trials import Trial
from fixedin.util.errors import InfrastructureError, Uninstallable, UnsupportedHost
from fixedin.util.interrupts import in_parallel, workers

_MEMORY_A_JOB = 3 * 10**9
# Whatever fails ahead of a cell fails again in the cell itself.
_REPORTED_BY_THE_CELL = (InfrastructureError, OSError, Uninstallable, UnsupportedHost)


class LocalExecutor:
    """Runs each trial at once, in the thread that asks for it."""

    queued = False

    def __init__(
        self, evaluator: Evaluator, backend: Backend, cache: Cache, gpus: Sequence[Gpu], jobs: int
    ) -> None:
        self.gpus = gpus
        self.jobs = jobs
        self._evaluator = evaluator
        self._backend = backend
        self._cache = cache
        self._mutex = threading.Lock()
        self._ahead: tuple[Future[list[LockedCell]], ExitStack] | None = (
            None  # the next batch, and its leases
        )

    @property
    def saw_working_gpu(self) -> bool:
        return self._evaluator.saw_working_gpu

    def measure(self, trial: Trial, *, deadline: float | None = None, any_gpu: bool = False) -> Measurement:
        return Measurement(self._with_room(lambda: self._evaluator.judge(trial)), trial.device)

    def repeat(self, trial: Trial, count: int) -> Iterator[Judgement]:
        runs: list[Judgement] = []
        for _ in range(count):
            runs.append(self._with_room(lambda: self._evaluator.judge(trial.after(runs), workaround=False)))
            yield runs[-1]

    def check(self, trial: Trial) -> Judgement:
        return self._with_room(lambda: self._evaluator.check(trial))

    def is_fit(self, trial: Trial) -> bool:
        return self._with_room(lambda: self._evaluator.is_fit(trial))

    def shell(self, trial: Trial, when_ready: Callable[[], None]) -> int:
        return self._evaluator.shell(trial, when_ready)

    def map(self, function: Callable[[Item], Output], items: Iterable[Item]) -> list[Output]:
        return in_parallel(function, items, self.jobs)

    def in_batches(
        self,
        cells: Sequence[Planned],
        lock: Callable[[Sequence[Planned]], Iterable[LockedCell]],
        work: Callable[[Iterable[LockedCell]], None],
    ) -> None:
        """Neighbours that share a torch build make a batch; the order is the caller's.

        The first cell starts as soon as its lock is ready. Meanwhile the wheels of those that have to wait
        are fetched, and then the next batch's torch.
        """
        groups = [list(group) for _, group in groupby(cells, torch_build)]

        def look_ahead(at: int, running: list[LockedCell]) -> list[LockedCell]:
            coming = list(lock(groups[at]))
            due = [job for job in coming if job.due]
            if due and self._needs(running).disk + self._needs(coming).least <= self._cache.budget:
                self._prepare(leases[at], due[0])
            return coming

        def supplied(at: int, jobs: Iterable[LockedCell]) -> Iterator[LockedCell]:
            due: list[LockedCell] = []
            for job in jobs:
                if job.due and not due:
                    self._prepare(leases[at], job)
                if job.due:
                    due.append(job)
                yield job
            if self._needs(due).disk <= self._cache.budget:
                fetching.extend(background.submit(self._fetch, job) for job in due[self.jobs :])
            if at + 1 < len(groups):
                self._ahead = (background.submit(look_ahead, at + 1, due), leases[at + 1])

        with ExitStack() as stack:
            stack.callback(setattr, self, "_ahead", None)
            # Entered before the pool, so released after its worker has stopped using them.
            leases = [stack.enter_context(ExitStack()) for _ in groups]
            background = stack.enter_context(workers(1))
            fetching: list[Future[None]] = []
            for at, group in enumerate(groups):
                jobs = self._ahead[0].result() if at and self._ahead else lock(group)
                self._ahead = None
                with leases[at]:
                    work(supplied(at, jobs))
                    while fetching:  # some are left only where the run is out of time, or has given up
                        fetching.pop().cancel()

    def _needs(self, jobs: list[LockedCell]) -> Estimate:
        due = [(job.planned, job.resolved.lock) for job in jobs if job.due]
        return estimate(due, self._backend.name, lambda *_: False)

    def _prepare(self, leases: ExitStack, job: LockedCell) -> None:
        if "torch" in job.planned.cell.pins:
            with suppress(*_REPORTED_BY_THE_CELL):
                self._backend.prepare(leases, job.resolved.lock)

    def _fetch(self, job: LockedCell) -> None:
        with suppress(*_REPORTED_BY_THE_CELL):
            self._backend.fetch(job.resolved.lock)

    def _with_room(self, work: Callable[[], Output]) -> Output:
        try:
            return work()
        except OverBudget:
            if self._ahead is None:
                raise
        # The estimate was too low, so the next build must give way.
        coming, leases = self._ahead
        coming.exception()
        with self._mutex:
            leases.close()
        return work()


def local_executor(
    backend: Backend, gpus: Sequence[Gpu], cache: Cache, metadata: MetadataCache, settings: Settings
) -> LocalExecutor:
    """The executor for these GPUs of this machine. Without --jobs, it runs as many as the machine bears."""
    # On this node, whatever the cache: runs with different caches still share its GPUs.
    pool = Pool(gpus, Path(tempfile.gettempdir()) / f"fixedin-gpus-{os.getuid()}")
    evaluator = Evaluator(backend, pool, metadata, network=settings.network)
    return LocalExecutor(evaluator, backend, cache, gpus, settings.jobs or default_jobs(len(gpus)))


def default_jobs(gpus: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    # Past two a GPU, jobs would only wait for one.
    return max(1, min(cores, memory // _MEMORY_A_JOB, 2 * gpus or 16))
