"""Run one experiment on any lock, and remember each run, so that an interrupted search resumes."""

import copy
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from fixedin.environments.locker import Locker
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.request import LockRequest
from fixedin.judging.signatures import learn, matches
from fixedin.judging.verdict import Judgement, agreed
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.model.lockfile import Lock
from fixedin.model.repeats import REPEATS, attempts_wanted
from fixedin.model.workspace import Experiment
from fixedin.runner.evaluator import without_environment
from fixedin.runner.executor import Executor
from fixedin.runner.repeats import repeat_trial
from fixedin.runner.trials import Trial
from fixedin.search.bisection import Strategy
from fixedin.util.errors import Uninstallable, UnsupportedHost
from fixedin.util.progress import Progress
from fixedin.workspace.experiments import changed

Answer = TypeVar("Answer")
_JUDGING_RULES = 3  # raised when attempts are judged more strictly, so that no older pass is remembered


class Prober:
    """Judges one trial on whichever lock a search asks for. `Session.prober` makes one."""

    def __init__(
        self,
        trial: Trial,
        *,
        executor: Executor,
        locker: Locker,
        metadata: MetadataCache,
        progress: Progress,
        annotate: Callable[[Lock], Lock],
        backend: str,
        force: bool = False,
        repeats: int = REPEATS,
    ) -> None:
        """`backend` is its identity, and `annotate` adds to a lock what its packages declare."""
        self._executor = executor
        self._locker = locker
        self._metadata = metadata
        self._progress = progress
        self._backend = backend
        self.annotate = annotate
        self.trial = trial
        self.force = force
        self.repeats = repeats
        self.probed: set[str] = set()  # each environment once, however often it ran
        self._ours: set[str] = set()
        self._flaky = threading.Event()  # shared with the probers that `for_trial` makes

    @property
    def flaky(self) -> bool:
        """Whether attempts have disagreed anywhere. Each pass is then repeated until it rules out luck."""
        return self._flaky.is_set()

    def note_flaky(self) -> None:
        self._flaky.set()

    def believed(self, search: Callable[[], Answer]) -> Answer:
        """The answer of a search. One that finds flakiness may rest on lucky passes, so it runs again."""
        knew, answer = self.flaky, search()
        return answer if knew == self.flaky else search()

    @property
    def identity(self) -> object:
        """All that decides a verdict, apart from the lock."""
        trial = self.trial
        where = [self._backend, trial.device, trial.toolchain, _JUDGING_RULES]
        return [trial.experiment.fingerprint, [check.digest for check in trial.checks], *where]

    def for_trial(self, trial: Trial) -> "Prober":
        """Another prober, whose probes are counted with this one's."""
        other = copy.copy(self)
        other.trial = trial
        return other

    def strategy(self, **choices: Any) -> Strategy:
        def each(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
            return self._executor.map(function, items)

        return Strategy(jobs=self._executor.jobs, each=each, repeats=self.repeats, **choices)

    def lock(self, request: LockRequest) -> Lock | Judgement:
        """A lock, or the verdict that there is none."""
        try:
            resolved = self._locker.lock(request, again=self.force)
        except UnsupportedHost as problem:
            return without_environment(problem)
        if resolved.problem:
            return without_environment(Uninstallable(resolved.problem, resolved.log))
        return resolved.lock

    def judge(self, lock: Lock | Judgement, times: int, label: str) -> Judgement:
        if isinstance(lock, Judgement):
            self.report(label, lock)
            return lock
        found = agreed(self._runs(lock, times, label))
        if found.attempts < (wanted := attempts_wanted(found.verdict, 0, flaky=self.flaky)):
            found = agreed(self._runs(lock, wanted, label))
        if found.verdict is Verdict.FLAKY:
            self.note_flaky()
        return found

    def shows_bug(self, lock: Lock | Judgement, times: int, label: str) -> Judgement:
        """Like `judge`, but a lock that fails only at times has failed."""
        found = self.judge(lock, times, label)
        runs = self._recall(lock.digest) if found.verdict is Verdict.FLAKY and isinstance(lock, Lock) else []
        return next((run for run in runs if run.verdict is Verdict.FAIL), found)

    def report(self, label: str, judgement: Judgement, aside: str = "") -> None:
        reason = "" if judgement.verdict is Verdict.PASS else f": {judgement.reason[:160]}"
        self._progress.say(f"{judgement.verdict}: {label}{aside}{reason}")

    def learn_at(self, lock: Lock | Judgement, label: str) -> Judgement:
        """If the experiment has no signature, give it that of its failure here."""
        first = self.shows_bug(lock, 1, label)
        if first.verdict is Verdict.PASS:  # it was said to fail here, so that may be luck
            first = self.shows_bug(lock, self.repeats, label)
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
        return self._metadata.get(list[Judgement], "probes", name, self.identity) or []

    def _runs(self, lock: Lock, times: int, label: str) -> list[Judgement]:
        self.probed.add(lock.digest)
        runs = self._recall(lock.digest)
        earlier = len(runs)
        versions = lock.versions
        trial = replace(
            self.trial, lock=lock, pins={n: versions[n] for n in self.trial.pins if n in versions}
        )
        with self._progress.activity(f"running {label}", minor=True):
            runs = repeat_trial(self._executor, trial, runs, times, partial(self._keep, lock.digest))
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
        self._metadata.put(runs, "probes", name, self.identity)


def bare_trial(experiment: Experiment) -> Trial:
    """A trial for a prober, with no checks, since the import may be the bug."""
    return Trial(experiment=experiment, lock=Lock(python="", platform="", requirements=()))


def signed(trial: Trial, signature: Signature) -> Trial:
    return replace(trial, experiment=changed(trial.experiment, signature=signature))
