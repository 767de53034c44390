"""Run one experiment on any lock, and remember each run, so that an interrupted search resumes."""

import copy
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from fixedin.environments.request import Request
from fixedin.judging.signatures import learn, matches
from fixedin.judging.verdict import Judgement, agreed
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.model.lockfile import Lock
from fixedin.model.repeats import REPEATS
from fixedin.model.workspace import Experiment
from fixedin.runner.evaluator import Trial, without_environment
from fixedin.runner.repeats import repeat_trial
from fixedin.runner.session import Session
from fixedin.search.bisection import Strategy
from fixedin.util.errors import Uninstallable, UnsupportedHost
from fixedin.util.interrupts import in_parallel
from fixedin.workspace.experiments import fingerprint


class Prober:
    def __init__(
        self, session: Session, trial: Trial, *, force: bool = False, repeats: int = REPEATS
    ) -> None:
        """The trial's own lock is not used. With `force`, what earlier searches ran is run again."""
        self.session = session
        self.trial = trial
        self.force = force
        self.repeats = repeats
        self.probed: set[str] = set()  # each environment once, however often it ran
        self._ours: set[str] = set()

    @property
    def identity(self) -> object:
        """All that decides a verdict, apart from the lock."""
        trial = self.trial
        where = [self.session.backend.identity, trial.device, trial.toolchain]
        return [trial.experiment.fingerprint, [check.digest for check in trial.checks], *where]

    @classmethod
    def bare(cls, session: Session, experiment: Experiment, *, force: bool, repeats: int) -> "Prober":
        """With no checks, since the import may be the bug."""
        unused = Lock(python="", platform="", requirements=())
        return cls(session, Trial(experiment=experiment, lock=unused), force=force, repeats=repeats)

    def for_trial(self, trial: Trial) -> "Prober":
        """Another bench, whose probes are counted with this one's."""
        other = copy.copy(self)
        other.trial = trial
        return other

    def strategy(self, **choices: Any) -> Strategy:
        def each(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
            return in_parallel(function, items, self.session.jobs)

        return Strategy(jobs=self.session.jobs, each=each, repeats=self.repeats, **choices)

    def lock(self, request: Request) -> Lock | Judgement:
        """A lock, or the verdict that there is none."""
        try:
            resolved = self.session.lock(request, again=self.force)
        except UnsupportedHost as problem:
            return without_environment(problem)
        if resolved.problem:
            return without_environment(Uninstallable(resolved.problem, resolved.log))
        return resolved.lock

    def judge(self, lock: Lock | Judgement, times: int, label: str) -> Judgement:
        if isinstance(lock, Judgement):
            self.report(label, lock)
            return lock
        return agreed(self._runs(lock, times, label))

    def report(self, label: str, judgement: Judgement, aside: str = "") -> None:
        reason = "" if judgement.verdict is Verdict.PASS else f": {judgement.reason[:160]}"
        self.session.progress.say(f"{judgement.verdict}: {label}{aside}{reason}")

    def learn_at(self, lock: Lock | Judgement, label: str) -> Judgement:
        """If the experiment has no signature, give it that of its failure here."""
        first = self.judge(lock, 1, label)
        if first.verdict is not Verdict.FAIL or self.trial.experiment.signature != Signature():
            return first
        assert isinstance(lock, Lock)
        assert first.failure is not None
        signature = learn(first.failure)
        runs = self._runs(lock, 2, label)
        if any(run.failure and not matches(signature, run.failure) for run in runs):
            # The message differs from run to run, so only its type and place can name the failure.
            chain = tuple(replace(raised, message="") for raised in first.failure.chain)
            signature = learn(replace(first.failure, chain=chain))
        self.trial = signed(self.trial, signature)
        if all(run.failure is None or matches(signature, run.failure) for run in runs):
            self._keep(lock.digest, runs)
        return first

    def _recall(self, name: str) -> list[Judgement]:
        if self.force and name not in self._ours:
            return []
        return self.session.notes.get(list[Judgement], "probes", name, self.identity) or []

    def _runs(self, lock: Lock, times: int, label: str) -> list[Judgement]:
        self.probed.add(lock.digest)
        runs = self._recall(lock.digest)
        earlier = len(runs)
        versions = lock.versions
        trial = replace(
            self.trial, lock=lock, pins={n: versions[n] for n in self.trial.pins if n in versions}
        )
        with self.session.progress.activity(f"running {label}", minor=True):
            runs = repeat_trial(self.session.evaluator, trial, runs, times, partial(self._keep, lock.digest))
        if runs[0].verdict is Verdict.SKIPPED:
            self.report(label, runs[0])
            return runs
        if len(runs) > earlier:
            self.report(label, agreed(runs), f" ({len(runs)} runs)" if len(runs) > 1 else "")
        elif lock.digest not in self._ours:
            self.report(label, agreed(runs), " (remembered)")
        self._ours.add(lock.digest)
        return runs

    def _keep(self, name: str, runs: list[Judgement]) -> None:
        self.session.notes.put(runs, "probes", name, self.identity)


def signed(trial: Trial, signature: Signature) -> Trial:
    experiment = replace(trial.experiment, signature=signature)
    return replace(trial, experiment=replace(experiment, fingerprint=fingerprint(experiment)))
