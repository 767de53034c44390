"""One experiment in one environment: checks, control, trigger and workaround."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends.protocol import Backend, Environment
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.gpus.pool import LeaseCancelled, NoGpu, Pool
from fixedin.judging.excerpts import excerpt
from fixedin.judging.verdict import Judgement, failure_of, judge_precondition, judge_trigger
from fixedin.model.cells import CPU, Verdict
from fixedin.model.gpus import Gpu
from fixedin.model.lockfile import Lock
from fixedin.model.records import GpuFacts
from fixedin.model.workspace import Check, Experiment
from fixedin.runner import commands
from fixedin.util.errors import Uninstallable, UnsupportedHost
from fixedin.util.interrupts import interrupted

KERNEL_CHECK = "cuda-kernel"


class _NoKernel(UnsupportedHost):
    pass


class Trial(Struct, frozen=True, kw_only=True):
    experiment: Experiment
    lock: Lock
    pins: dict[str, str] = {}  # what the import check looks at
    checks: tuple[Check, ...] = ()  # those that do not apply here are passed over
    device: str = CPU  # or a GPU model
    toolchain: bool = False
    numbered_gpus: bool = False

    @property
    def due_checks(self) -> list[Check]:
        """The kernel check comes after those that say whether torch works at all."""
        installed = self.lock.versions.keys()
        due = [c for c in self.checks if installed >= set(c.packages) and (self.device != CPU or not c.gpu)]
        return sorted(due, key=lambda check: (check.gpu, len(check.packages), check.name))

    @property
    def gpus_needed(self) -> int:
        ranks = self.experiment.processes if self.experiment.launcher else 1
        return 0 if self.device == CPU else self.experiment.gpus or ranks


class Evaluator:
    def __init__(self, backend: Backend, pool: Pool, notes: MetadataCache) -> None:
        self._backend = backend
        self._pool = pool
        self._notes = notes
        # A GPU can die between runs, so what GPU checks found is not kept on disk.
        self._gpu_checks: dict[str, str] = {}
        self.saw_working_gpu = False

    def judge(self, trial: Trial, *, workaround: bool = True) -> Judgement:
        """Raises MachineFault rather than give a verdict that the machine caused."""
        return self._on_working_gpus(trial, lambda env, gpus: self._judge(trial, env, gpus, workaround))

    def is_fit(self, trial: Trial) -> bool:
        """Whether the lock installs and passes its checks. Costs nothing where they passed before."""
        if passed_before(trial, self._notes, self._backend.identity):
            return True
        return self.check(trial).verdict is Verdict.PASS

    def check(self, trial: Trial) -> Judgement:
        return self._on_working_gpus(trial, lambda environment, gpus: self._check(trial, environment, gpus))

    def shell(self, trial: Trial, when_ready: Callable[[], None]) -> int:
        with self._opened(trial) as (environment, gpus):
            when_ready()
            return environment.shell(commands.for_experiment(trial.experiment, (), gpus))

    def _on_working_gpus(
        self, trial: Trial, work: Callable[[Environment, tuple[Gpu, ...]], Judgement]
    ) -> Judgement:
        """A GPU that fails the kernel check may be dead, so its fellows get their turn."""
        failed: list[Gpu] = []
        first: UnsupportedHost | None = None
        while True:
            try:
                with self._opened(trial, failed) as (environment, gpus):
                    return work(environment, gpus)
            except _NoKernel as problem:
                failed, first = [*failed, *(replace(gpu, alias=None) for gpu in gpus)], first or problem
            except (Uninstallable, UnsupportedHost, NoGpu) as problem:
                return without_environment(first or problem)

    @contextmanager
    def _opened(
        self, trial: Trial, avoid: Collection[Gpu] = ()
    ) -> Iterator[tuple[Environment, tuple[Gpu, ...]]]:
        with ExitStack() as holds:
            environment = self._backend.open(holds, trial.lock, toolchain=trial.toolchain)
            gpus: tuple[Gpu, ...] = ()
            if trial.gpus_needed:
                try:
                    gpus = holds.enter_context(
                        self._pool.lease(trial.device, trial.gpus_needed, interrupted, avoid)
                    )
                except LeaseCancelled:
                    raise KeyboardInterrupt from None
            yield environment, self._by_number(gpus) if trial.numbered_gpus else gpus

    def _by_number(self, gpus: tuple[Gpu, ...]) -> tuple[Gpu, ...]:
        """For packages that cannot read a UUID. A MIG slice has no number, for its users either."""
        if any(gpu.mig for gpu in gpus):
            return gpus
        # A Docker container has only its own GPUs.
        numbers = [at if self._backend.name == "docker" else gpu.number for at, gpu in enumerate(gpus)]
        if None in numbers:
            raise UnsupportedHost("it needs GPUs by number, which is uncertain beside a dead or sliced GPU")
        return tuple(replace(gpu, alias=str(number)) for gpu, number in zip(gpus, numbers, strict=True))

    def _judge(
        self, trial: Trial, environment: Environment, gpus: tuple[Gpu, ...], workaround: bool
    ) -> Judgement:
        experiment = trial.experiment
        checked = self._check(trial, environment, gpus)
        if checked.verdict is not Verdict.PASS:
            return checked
        judgement = None
        if experiment.control is not None:
            outcome = environment.run(commands.for_experiment(experiment, experiment.control, gpus))
            judgement = judge_precondition(outcome, "the control")
        if judgement is None:
            outcome = environment.run(commands.for_experiment(experiment, experiment.args, gpus))
            judgement = judge_trigger(outcome, experiment.signature)
        if judgement.verdict is Verdict.FAIL and workaround and experiment.workaround is not None:
            outcome = environment.run(commands.for_experiment(experiment, experiment.workaround, gpus))
            judgement = replace(judgement, workaround=failure_of(outcome, experiment.signature) is None)
        return replace(judgement, checks=checked.checks, gpu=checked.gpu)

    def _check(self, trial: Trial, environment: Environment, gpus: tuple[Gpu, ...]) -> Judgement:
        ran: dict[str, str] = {}
        gpu = _facts(gpus, "") if gpus else None
        for check in trial.due_checks:
            ran[check.name] = check.digest
            key = _key(trial, check, self._backend.identity)
            on_gpus = repr([key, gpus])
            if not (on_gpus in self._gpu_checks if check.gpu else self._notes.get(bool, *key)):
                outcome = environment.run(commands.for_check(check, trial.pins, gpus))
                if failed := judge_precondition(outcome, f"the check {check.name}"):
                    if check.name == KERNEL_CHECK:
                        raise _NoKernel(f"no kernel runs on this {trial.device}: {failed.reason}")
                    return replace(failed, checks=ran, failed_check=check.name, gpu=gpu)
                if check.gpu:
                    self._gpu_checks[on_gpus] = outcome.output
                else:
                    self._notes.put(True, *key)
            if check.name == KERNEL_CHECK:
                gpu, self.saw_working_gpu = _facts(gpus, self._gpu_checks[on_gpus]), True
        if gpus and KERNEL_CHECK not in ran:
            raise UnsupportedHost("no verdict is given on a GPU without the kernel check, which needs torch")
        return Judgement(verdict=Verdict.PASS, reason="", checks=ran, gpu=gpu)


def passed_before(trial: Trial, metadata: MetadataCache, backend: str) -> bool:
    """Whether its checks have passed under this backend identity, apart from those that need a GPU."""
    return all(metadata.get(bool, *_key(trial, c, backend)) for c in trial.due_checks if not c.gpu)


def _key(trial: Trial, check: Check, backend: str) -> tuple[str, list[object]]:
    return "checks", [trial.lock.digest, check.digest, trial.pins, backend, trial.device, trial.toolchain]


def without_environment(problem: Uninstallable | UnsupportedHost | NoGpu) -> Judgement:
    if isinstance(problem, Uninstallable):
        return Judgement(verdict=Verdict.UNINSTALLABLE, reason=problem.reason, log=excerpt(problem.log))
    return Judgement(verdict=Verdict.SKIPPED, reason=str(problem))


def _facts(gpus: tuple[Gpu, ...], output: str) -> GpuFacts:
    reports = [line for line in output.splitlines() if line.startswith('{"')]
    kernels = json.loads(reports[-1]).get("kernels", ()) if reports else ()
    return GpuFacts(model=gpus[0].model, count=len(gpus), driver=gpus[0].driver or "", kernels=tuple(kernels))
