"""Judge one experiment in one environment: checks, control, trigger and workaround."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends.protocol import Attempt, Backend
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.gpus.builds import reads_uuids
from fixedin.gpus.pool import LeaseCancelled, NoGpu, Pool
from fixedin.judging.commands import judge_command
from fixedin.judging.excerpts import excerpt
from fixedin.judging.script_shape import tests_left_unrun
from fixedin.judging.verdict import Judgement, judge_precondition, judge_trigger, judge_workaround
from fixedin.model.cells import CPU, Verdict
from fixedin.model.failure import Signature
from fixedin.model.gpus import Gpu
from fixedin.model.lockfile import Lock
from fixedin.model.records import GpuFacts
from fixedin.model.workspace import Check, Experiment
from fixedin.runner import commands
from fixedin.runner.attempts import INDECISIVE, Attempts, Judge
from fixedin.runner.trust import is_shipped
from fixedin.sandbox.choice import NONE
from fixedin.util.errors import Uninstallable, UnsupportedHost
from fixedin.util.interrupts import interrupted
from fixedin.util.processes import Outcome

KERNEL_CHECK = "cuda-kernel"


class _NoKernel(UnsupportedHost):
    """The kernel check failed on these GPUs."""


class Trial(Struct, frozen=True, kw_only=True):
    """An experiment, with the environment and device to judge it in."""

    experiment: Experiment
    lock: Lock
    pins: dict[str, str] = {}  # what the import check looks at
    checks: tuple[Check, ...] = ()  # those that do not apply here are passed over
    device: str = CPU  # or a GPU model
    toolchain: bool = False
    numbered_gpus: bool = False

    @property
    def due_checks(self) -> list[Check]:
        """The checks that apply. Those on the GPU come after those that say whether torch works at all."""
        installed = self.lock.versions.keys()
        due = [c for c in self.checks if installed >= set(c.packages) and (self.device != CPU or not c.gpu)]
        return sorted(due, key=lambda check: (check.gpu, len(check.packages), check.name))

    @property
    def installed(self) -> Lock:
        """The lock, with the experiment's own project in place of any release of it."""
        wheels = self.experiment.wheels
        own = wheels.get(self.lock.python) or wheels.get("")
        if own is None:
            return self.lock
        others = (package for package in self.lock.packages if package.name != own.name)
        return replace(self.lock, packages=tuple(sorted([own, *others], key=lambda package: package.name)))

    def after(self, runs: Sequence[Judgement]) -> "Trial":
        """What a repeat runs. Where these gave a pass or a failure, the control has passed already."""
        if not runs or not all(run.verdict.decisive for run in runs):
            return self
        return replace(self, experiment=replace(self.experiment, control=None))

    @property
    def gpus_needed(self) -> int:
        ranks = self.experiment.processes if self.experiment.launcher else 1
        return 0 if self.device == CPU else self.experiment.gpus or ranks


class Evaluator:
    """Judges trials on this machine."""

    def __init__(
        self, backend: Backend, pool: Pool, metadata: MetadataCache, *, network: bool = False
    ) -> None:
        self._network = network
        self._backend = backend
        self._pool = pool
        self._metadata = metadata
        # A GPU can die between runs, so what GPU checks found is not kept on disk.
        self._gpu_checks: dict[str, str] = {}
        self.saw_working_gpu = False

    def judge(self, trial: Trial, *, workaround: bool = True) -> Judgement:
        """Judge a trial. Raises InfrastructureError rather than give a verdict that the machine caused."""
        return self._on_working_gpus(trial, partial(self._judge, trial, workaround=workaround))

    def is_fit(self, trial: Trial) -> bool:
        """Whether the lock installs and passes its checks. Costs nothing where they passed before."""
        if passed_before(trial, self._metadata, self._backend.identity):
            return True
        return self.check(trial).verdict is Verdict.PASS

    def check(self, trial: Trial) -> Judgement:
        return self._on_working_gpus(trial, partial(self._check, trial))

    def shell(self, trial: Trial, when_ready: Callable[[], None]) -> int:
        with self._opened(trial) as attempts:
            when_ready()
            attempt = commands.for_experiment(trial.experiment, (), attempts.gpus)
            return attempts.environment.shell(replace(attempt, shipped=attempts.shipped))

    def _on_working_gpus(self, trial: Trial, work: Callable[[Attempts], Judgement]) -> Judgement:
        """Do the work, moving on to other GPUs of the model from any that fails the kernel check."""
        failed: list[Gpu] = []
        first: UnsupportedHost | None = None
        while True:
            try:
                with self._opened(trial, failed) as attempts:
                    isolation = attempts.environment.isolation(trial.gpus_needed)
                    return replace(work(attempts), isolation=isolation)
            except _NoKernel as problem:
                failed += [replace(gpu, alias=None) for gpu in attempts.gpus]
                first = first or problem
            except (Uninstallable, UnsupportedHost, NoGpu) as problem:
                return without_environment(first or problem)

    @contextmanager
    def _opened(self, trial: Trial, avoid: Collection[Gpu] = ()) -> Iterator[Attempts]:
        with ExitStack() as leases:
            environment = self._backend.open(leases, trial.installed, toolchain=trial.toolchain)
            gpus: tuple[Gpu, ...] = ()
            if trial.gpus_needed:
                try:
                    gpus = leases.enter_context(
                        self._pool.lease(trial.device, trial.gpus_needed, interrupted, avoid)
                    )
                except LeaseCancelled:
                    raise KeyboardInterrupt from None
            numbered = trial.numbered_gpus or not reads_uuids(trial.lock.versions.get("torch", ""))
            if numbered:
                gpus = self._by_number(gpus)
            is_bare = environment.isolation(len(gpus)) == NONE
            shipped = is_bare and is_shipped(trial.experiment, trial.due_checks, trial.lock)
            yield Attempts(environment, gpus, shipped=shipped)

    def _by_number(self, gpus: tuple[Gpu, ...]) -> tuple[Gpu, ...]:
        """Name GPUs by number, for packages that cannot read a UUID. A MIG slice has no number."""
        if any(gpu.mig for gpu in gpus):
            return gpus
        # A Docker container has only its own GPUs.
        numbers = [at if self._backend.name == "docker" else gpu.number for at, gpu in enumerate(gpus)]
        if None in numbers:
            raise UnsupportedHost("it needs GPUs by number, which is uncertain beside a dead or sliced GPU")
        return tuple(replace(gpu, alias=str(number)) for gpu, number in zip(gpus, numbers, strict=True))

    def _judge(self, trial: Trial, attempts: Attempts, workaround: bool) -> Judgement:
        gpus = attempts.gpus
        checked = self._check(trial, attempts)
        if checked.verdict is not Verdict.PASS:
            return checked
        judgement = _judge_experiment(trial.experiment, attempts, workaround, self._network)
        if gpus and judgement.verdict in INDECISIVE:
            # The GPU may have died or filled up since its check.
            for check in trial.due_checks:
                self._gpu_checks.pop(repr([_key(trial, check, self._backend.identity), gpus]), None)
            self._check(trial, attempts)
        return replace(judgement, checks=checked.checks, gpu=checked.gpu)

    def _check(self, trial: Trial, attempts: Attempts) -> Judgement:
        gpus = attempts.gpus
        ran: dict[str, str] = {}
        gpu = _facts(gpus, "") if gpus else None
        for check in trial.due_checks:
            ran[check.name] = check.digest
            key = _key(trial, check, self._backend.identity)
            on_gpus = repr([key, gpus])
            if not (on_gpus in self._gpu_checks if check.gpu else self._metadata.get(bool, *key)):
                failed, outcome = _judge_check(check, trial.pins, attempts)
                if failed.verdict is not Verdict.PASS:
                    if check.name == KERNEL_CHECK:
                        raise _NoKernel(f"no kernel runs on this {trial.device}: {failed.reason}")
                    return replace(failed, checks=ran, failed_check=check.name, gpu=gpu)
                if check.gpu:
                    self._gpu_checks[on_gpus] = outcome.output
                else:
                    self._metadata.put(True, *key)
            if check.name == KERNEL_CHECK:
                gpu, self.saw_working_gpu = _facts(gpus, self._gpu_checks[on_gpus]), True
        if gpus and KERNEL_CHECK not in ran:
            raise UnsupportedHost("no verdict is given on a GPU without the kernel check, which needs torch")
        return Judgement(verdict=Verdict.PASS, reason="", checks=ran, gpu=gpu)


def passed_before(trial: Trial, metadata: MetadataCache, backend: str) -> bool:
    """Whether its checks have passed under this backend identity, apart from those that need a GPU."""
    return all(metadata.get(bool, *_key(trial, c, backend)) for c in trial.due_checks if not c.gpu)


def _key(trial: Trial, check: Check, backend: str) -> tuple[str, list[object]]:
    lock, pins = trial.lock, trial.pins
    # Only beside a pin, whose import in this very lock another check has tried.
    if check.shared and not pins.keys().isdisjoint(check.packages):
        lock, pins = replace(lock, packages=tuple(p for p in lock.packages if p.name in check.packages)), {}
    return "checks", [lock.digest, check.digest, pins, backend, trial.device, trial.toolchain]


def _judge_experiment(
    experiment: Experiment, attempts: Attempts, workaround: bool, network: bool
) -> Judgement:
    signature = experiment.signature

    def settled(arguments: tuple[str, ...], judge: Judge) -> Judgement:
        def make() -> Attempt:
            return replace(commands.for_experiment(experiment, arguments, attempts.gpus), network=network)

        return attempts.settle(make, judge, signature)[0]

    if experiment.command:
        return settled(experiment.args, partial(judge_command, signature=signature))
    if experiment.control is not None:
        control = settled(experiment.control, partial(judge_precondition, what="the control"))
        if control.verdict is not Verdict.PASS:
            return control
    judgement = settled(experiment.args, partial(judge_trigger, signature=signature))
    if judgement.verdict is Verdict.FAIL and workaround and experiment.workaround is not None:
        tried = settled(experiment.workaround, partial(judge_workaround, signature=signature))
        return replace(judgement, workaround=tried.verdict is Verdict.PASS)
    script = experiment.script
    if judgement.verdict is Verdict.PASS and (tests := tests_left_unrun(experiment.files.get(script, b""))):
        reason = f"{script} defines tests, and nothing runs them: name one, as in `{script}::{tests[0]}`"
        return Judgement(verdict=Verdict.BROKEN, reason=reason)
    return judgement


def _judge_check(check: Check, pins: dict[str, str], attempts: Attempts) -> tuple[Judgement, Outcome]:
    what = f"the check {check.name}"
    make = partial(commands.for_check, check, pins, attempts.gpus)
    judgement, outcome = attempts.settle(make, partial(judge_precondition, what=what), Signature())
    if judgement.verdict is Verdict.PASS and (tests := tests_left_unrun(check.source)):
        judgement = Judgement(
            verdict=Verdict.BROKEN, reason=f"{what} defines {tests[0]}, and nothing runs it"
        )
    return judgement, outcome


def without_environment(problem: Uninstallable | UnsupportedHost | NoGpu) -> Judgement:
    """The judgement of a cell whose environment could not be had."""
    if isinstance(problem, Uninstallable):
        return Judgement(verdict=Verdict.UNINSTALLABLE, reason=problem.reason, log=excerpt(problem.log))
    return Judgement(verdict=Verdict.SKIPPED, reason=str(problem))


def _facts(gpus: tuple[Gpu, ...], output: str) -> GpuFacts:
    reports = [line for line in output.splitlines() if line.startswith('{"')]
    kernels = json.loads(reports[-1]).get("kernels", ()) if reports else ()
    return GpuFacts(model=gpus[0].model, count=len(gpus), driver=gpus[0].driver or "", kernels=tuple(kernels))
