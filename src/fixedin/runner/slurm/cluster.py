"""Serve requests for trials: prepare their environments, submit tasks, and submit again what is lost."""

import itertools
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from fixedin.backends.apptainer import ApptainerBackend
from fixedin.backends.protocol import Backend
from fixedin.environments.cache import Cache, OverBudget
from fixedin.environments.factories import named_interpreter
from fixedin.environments.scratch import Scratch
from fixedin.model.cells import CPU
from fixedin.model.settings import Settings
from fixedin.runner.evaluator import without_environment
from fixedin.runner.slurm import allocation
from fixedin.runner.slurm.messages import HEARTBEAT, TaskSpec, TrialRequest, TrialResponse, read_response
from fixedin.runner.slurm.queue import Queue, TaskStatus, last_words
from fixedin.runner.trials import Trial
from fixedin.sandbox.choice import chosen_setting
from fixedin.util import fs, interrupts
from fixedin.util.errors import InfrastructureError, InputError, Uninstallable, UnsupportedHost
from fixedin.util.masking import hidden
from fixedin.util.progress import Progress

_FRUITLESS_TASKS = 3  # in a row, for one group
_FAULTS_IN_A_ROW = 6  # in preparing
_PREPARING = 2
_SILENCE = 600  # seconds for which the controller may be away
_ORDINARY_WAITS = {"None", "Priority", "Resources", "JobArrayTaskLimit"}


class PendingRequest(Struct, eq=False):
    """A request whose response is still due."""

    request: TrialRequest
    deliver: Callable[[TrialResponse], None]
    name: str  # of the response's file
    answered: bool = False

    def settle(self, response: TrialResponse) -> None:
        self.answered = True
        self.deliver(response)


class Task(Struct, eq=False):
    """The requests that one element of a job array serves."""

    pending: list[PendingRequest]
    fruitless: int = 0  # its forerunners that answered nothing
    missed: bool = False  # at the last look at the queue

    @property
    def open(self) -> list[PendingRequest]:
        return [each for each in self.pending if not each.answered]


class Cluster:
    """Serves requests for trials through Slurm's queue and the shared cache."""

    def __init__(
        self, settings: Settings, backend: Backend, cache: Cache, scratch: Scratch, progress: Progress
    ) -> None:
        assert settings.slurm is not None
        self._settings, self._slurm = settings, settings.slurm
        self._scratch, self._cache, self._say = scratch, cache, progress.say
        self._backend = backend
        self._jobs = settings.jobs or 1
        self._queue = Queue(scratch.run)
        self._folder = cache.root / "slurm" / scratch.run
        self._numbers = itertools.count()
        self._said: set[str] = set()
        self._faults: list[TrialResponse] = []

    def connect(self) -> None:
        """Make sure that Slurm would take our jobs, and cancel those that killed runs left."""
        if "%" in str(self._folder):
            raise InputError(
                "Slurm reads % in a path as a pattern.", "Choose another.", file=self._cache.root
            )
        options = allocation.stated(self._slurm)
        self._queue.validate(options)
        if self._slurm.cpu_partition:
            self._queue.validate(options | {"partition": self._slurm.cpu_partition})
        self._clear_strays()

    def serve(self, requests: Sequence[tuple[TrialRequest, Callable[[TrialResponse], None]]]) -> None:
        """Deliver each response as soon as it is in. As many run at once as the disk holds."""
        groups: dict[object, list[PendingRequest]] = defaultdict(list)
        for request, deliver in requests:
            name = f"{next(self._numbers)}.response"
            groups[_group(request.trial)].append(PendingRequest(request, deliver, name))
        waiting = list(groups.values())
        with self._session():
            while waiting:
                with self._cache.keeping():
                    self._run(self._next_wave(waiting))
            self._let_tasks_end()

    def _next_wave(self, waiting: list[list[PendingRequest]]) -> list[Task]:
        """Take from `waiting` what can be prepared within the budget."""
        wave: list[Task] = []
        while waiting:
            group = waiting.pop(0)
            ready, crowded = self._prepare(group)
            wave += [Task(ready)] if ready else []
            if left := list(crowded):
                if wave:
                    waiting.insert(0, left)
                elif len(group) > 1:  # they may only have crowded each other
                    waiting[:0] = filter(None, [left[:1], left[1:]])
                else:
                    left[0].settle(_failed(crowded[left[0]]))
                break
        return wave

    def _prepare(
        self, pending: list[PendingRequest]
    ) -> tuple[list[PendingRequest], dict[PendingRequest, OverBudget]]:
        """Those that are ready and those that found no room. The rest are settled."""
        ready, crowded = [], {}
        outcomes = interrupts.in_parallel(self._open, pending, _PREPARING)
        for each, outcome in zip(pending, outcomes, strict=True):
            if isinstance(outcome, TrialResponse):
                each.settle(outcome)
            elif outcome:
                crowded[each] = outcome
            else:
                ready.append(each)
        return ready, crowded

    def _open(self, pending: PendingRequest) -> TrialResponse | OverBudget | None:
        if _expired(pending):
            return TrialResponse()
        if len(self._faults) >= _FAULTS_IN_A_ROW:
            return self._faults[-1]
        trial = pending.request.trial
        try:
            with ExitStack() as leases:
                self._backend.open(leases, trial.installed, toolchain=trial.toolchain)
        except (Uninstallable, UnsupportedHost) as problem:
            return TrialResponse(judgement=without_environment(problem))
        except OverBudget as crowding:
            return crowding
        except (InfrastructureError, OSError) as fault:
            self._faults.append(response := _failed(fault))
            return response
        self._faults.clear()
        return None

    def _run(self, wave: list[Task]) -> None:
        tasks = self._submit(wave)
        started = next_look = heard = time.monotonic()
        while any(task.open for task in tasks.values()):
            # Soon for short tasks; rarely for long ones, since the controller serves everyone.
            pause = min(max((time.monotonic() - started) / 20, 1), 30)
            interrupts.sleep(pause / 5)
            statuses = None
            if time.monotonic() > next_look:
                next_look = time.monotonic() + pause
                try:
                    statuses, heard = self._queue.statuses(), time.monotonic()
                except InfrastructureError as fault:
                    self._say_once(f"waiting for Slurm's controller: {fault.problem}")
                    if time.monotonic() - heard > _SILENCE:
                        _give_up([each for task in tasks.values() for each in task.open], fault)
            self._collect(tasks)
            if statuses is not None:
                tasks |= self._submit(self._review(tasks, statuses))

    def _let_tasks_end(self) -> None:
        """So that Slurm lists them as completed, not as cancelled."""
        with suppress(InfrastructureError):
            for pause in (0.3, 1, 2):
                if not self._queue.statuses():
                    return
                interrupts.sleep(pause)

    def _collect(self, tasks: dict[str, Task]) -> None:
        (self._folder / HEARTBEAT).touch()
        arrived = {path.name for path in self._folder.iterdir()}
        for task in tasks.values():
            for each in task.open:
                if each.name in arrived:
                    each.settle(read_response(self._folder / each.name))

    def _review(self, tasks: dict[str, Task], statuses: dict[str, TaskStatus]) -> list[Task]:
        """Drop the tasks that are over, and return their successors."""
        successors = []
        for id, task in list(tasks.items()):
            status = statuses.get(id)
            if not task.open:
                del tasks[id]
            elif status is None and task.missed:  # twice, since a shared file system shows new files late
                successors += self._successor(id, tasks.pop(id))
            elif status and status.pending and all(map(_expired, task.open)):
                for each in task.open:
                    each.settle(TrialResponse())
            elif status and status.pending and status.reason not in _ORDINARY_WAITS:
                self._say_once(f"Slurm keeps tasks waiting: {status.reason}")
            task.missed = status is None
        return successors

    def _successor(self, id: str, task: Task) -> list[Task]:
        left = task.open
        fruitless = task.fruitless + 1 if len(left) == len(task.pending) else 0
        if fruitless >= _FRUITLESS_TASKS:
            problem = f"{fruitless} Slurm tasks in a row ended with no result. The last was {id}:"
            _give_up(left, InfrastructureError(problem, last_words(self._folder / "jobs", id)))
            return []
        self._say(f"task {id} was lost with {len(left)} of {len(task.pending)} left; submitting those again")
        self._cache.distrust()
        ready, crowded = self._prepare(left)
        for each, crowding in crowded.items():
            each.settle(_failed(crowding))
        return [Task(ready, fruitless)] if ready else []

    def _submit(self, tasks: list[Task]) -> dict[str, Task]:
        """The tasks of an array all ask for the same, so there is one for each number of GPUs."""
        by_gpus: dict[int, list[Task]] = defaultdict(list)
        for task in tasks:
            by_gpus[max(each.request.trial.gpus_needed for each in task.pending)].append(task)
        submitted: dict[str, Task] = {}
        for gpus, alike in by_gpus.items():
            for start in range(0, len(alike), limit := self._queue.array_limit):
                array = alike[start : start + limit]
                pending = [each for task in array for each in task.pending]
                memory = max(each.request.trial.experiment.memory for each in pending)
                options = allocation.for_task(self._slurm, gpus, memory, self._jobs)
                (self._folder / HEARTBEAT).touch()
                try:
                    ids = self._queue.submit([*map(self._spec, array)], options, self._folder / "jobs")
                except InfrastructureError as fault:
                    _give_up(pending, fault)
                    continue
                self._say(
                    f"submitted job {ids[0].partition('_')[0]}: tasks {len(ids)}, trials {len(pending)}"
                )
                submitted |= dict(zip(ids, array, strict=True))
        return submitted

    def _spec(self, task: Task) -> TaskSpec:
        interpreter = named_interpreter(self._settings)
        return TaskSpec(
            folder=self._folder,
            requests={each.name: each.request for each in task.pending},
            cache_dir=self._cache.root,
            base=self._backend.base_image if isinstance(self._backend, ApptainerBackend) else None,
            settings=Settings(
                python=str(interpreter.path) if interpreter else None,
                jobs=self._jobs,
                sandbox=chosen_setting(self._settings.sandbox),
                network=self._settings.network,
            ),
            secrets=hidden(),
        )

    @contextmanager
    def _session(self) -> Iterator[None]:
        """However it ends, none of our jobs stays behind."""
        self._faults.clear()
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        try:
            with _hangup_interrupts():
                yield
        finally:
            self._close(self._folder)

    def _clear_strays(self) -> None:
        for folder in self._folder.parent.glob("*"):
            if not self._scratch.is_alive(folder.name):
                self._close(folder)

    def _close(self, folder: Path) -> None:
        queue = Queue(folder.name)
        try:
            if (folder / "jobs").exists():
                queue.cancel()
        except InfrastructureError as fault:
            self._say(f"warning: run `scancel --name {queue.name}`, which failed here: {fault.problem}")
        else:
            fs.remove(folder)

    def _say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            self._say(line)


@contextmanager
def _hangup_interrupts() -> Iterator[None]:
    """A closed terminal cancels the jobs, as Ctrl-C does; under nohup it changes nothing."""
    ours = threading.current_thread() is threading.main_thread()
    if ours := ours and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGHUP, signal.SIG_DFL)


def _group(trial: Trial) -> object:
    """The trials of one group share a task: those of one torch build, or else of one script."""
    torch = trial.lock.versions.get("torch") if "torch" in trial.pins else None
    return (torch, trial.lock.python) if torch else trial.experiment.fingerprint, trial.device != CPU


def _expired(pending: PendingRequest) -> bool:
    return pending.request.expires is not None and time.time() > pending.request.expires


def _failed(fault: InfrastructureError | OSError) -> TrialResponse:
    return TrialResponse(
        fault=(fault.problem, fault.hint) if isinstance(fault, InfrastructureError) else (str(fault), "")
    )


def _give_up(pending: list[PendingRequest], fault: InfrastructureError) -> None:
    for each in pending:
        each.settle(_failed(fault))
