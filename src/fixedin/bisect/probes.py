"""One package's releases as things to probe: under a bare script, or as the cells of a bug."""

from collections.abc import Callable, Iterator, Mapping

from packaging.version import Version

from fixedin.environments import rules
from fixedin.judging.signatures import learn
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Bug
from fixedin.planning.planner import Planned, Planner
from fixedin.planning.selection import Point
from fixedin.runner.cell_runner import CellRunner, Result, trial_of
from fixedin.runner.prober import Prober
from fixedin.search.bisection import Observation
from fixedin.util.errors import UnsupportedHost
from fixedin.util.progress import Progress

# A release's lock, if it has one, and its verdict after so many runs.
Measure = Callable[[str, int], tuple[Lock | None, Judgement]]


class ReleaseProber:
    """Probes one package's releases for a search, and keeps what each gave for the report."""

    def __init__(self, prober: Prober, package: str, measure: Measure) -> None:
        self.prober = prober
        self.package = package
        self.locks: dict[str, Lock] = {}
        self.judgements: dict[str, Judgement] = {}
        self._measure = measure

    def probe(self, version: str, times: int) -> Observation:
        lock, judgement = self._measure(version, times)
        if lock:
            self.locks[version] = lock
        self.judgements[version] = judgement
        if judgement.verdict is Verdict.FLAKY:
            self.prober.note_flaky()
        apart = judgement.verdict is Verdict.FAIL and self.prober.trial.experiment.signature == Signature()
        return Observation(
            judgement.verdict, repr(learn(judgement.failure)) if apart and judgement.failure else ""
        )

    def moves_torch(self) -> bool:
        """Whether torch is there, and free to change with the release."""
        locks = list(self.locks.values())
        return any("torch" in lock.versions.keys() - rules.exact_pins(lock.requirements) for lock in locks)


def with_prober(prober: Prober, package: str, lock_of: Callable[[str], Lock | Judgement]) -> Measure:
    def measure(version: str, times: int) -> tuple[Lock | None, Judgement]:
        lock = lock_of(version)
        return lock if isinstance(lock, Lock) else None, prober.judge(lock, times, f"{package} {version}")

    return measure


class BugAxis:
    """A bug's cells along one axis. With a runner, they go into the ledger."""

    def __init__(
        self,
        bug: Bug,
        package: str,
        held: Mapping[str, str],
        planner: Planner,
        runner: CellRunner | None,
        progress: Progress,
    ) -> None:
        self._progress = progress
        self._bug = bug
        self._package = package
        self._held = dict(held)
        self._planner = planner
        self._runner = runner
        self._chosen: dict[str, Planned] = {}
        self._results: dict[str, Result] = {}

    def candidates(self, version: str) -> Iterator[Planned]:
        """A release's cells: with the reported companions, then, if it has outgrown them, with others."""
        listed = sorted(self._bug.cells, key=lambda cell: _distance(cell.pins[self._package], version))
        seen = []
        for cell in (self._bug.reported, *listed):
            pins = cell.pins | self._held | {self._package: version}
            if (pins, cell.python) not in seen:
                seen.append((pins, cell.python))
                point = Point(subject=self._bug.id, pins=pins, python=cell.python)
                yield min(self._planner.cells_at([point]), key=lambda planned: planned.skip is not None)

    def measure(self, prober: Prober, version: str, times: int) -> tuple[Lock | None, Judgement]:
        if version in self._chosen:
            return self._run(prober, self._chosen[version], times)
        tried = []
        for planned in self.candidates(version):
            tried.append((planned, self._run(prober, planned, times)))
            if tried[-1][1][1].verdict not in (Verdict.UNINSTALLABLE, Verdict.BROKEN):
                tried.reverse()
                break
        self._chosen[version], found = tried[0]
        return found

    def planned(self, version: str) -> Planned:
        return self._chosen[version]

    def _run(self, prober: Prober, planned: Planned, times: int) -> tuple[Lock | None, Judgement]:
        label = planned.cell.versions
        if planned.skip:
            return None, prober.judge(Judgement(verdict=Verdict.SKIPPED, reason=planned.skip), 1, label)
        if self._runner is None:
            lock = prober.lock(planned.request)
            if isinstance(lock, Judgement):
                return None, prober.judge(lock, 1, label)
            return lock, prober.for_trial(trial_of(planned, lock)).judge(lock, times, label)
        with self._progress.activity(f"running {label}", minor=True):
            result = self._recorded(self._runner, planned, times)
        prober.report(label, result.judgement, " (reused)" if result.reused else "")
        return result.lock, result.judgement

    def _recorded(self, runner: CellRunner, planned: Planned, times: int) -> Result:
        try:
            result = self._results.get(planned.cell.id) or runner.measure(planned, runner.lock(planned))
        except UnsupportedHost as problem:
            return runner.skipped(planned, str(problem))
        if result.verdict.decisive:
            result = runner.repeat(result, times)
        self._results[planned.cell.id] = result
        return result


def _distance(one: str, other: str) -> tuple[int, ...]:
    return tuple(abs(a - b) for a, b in zip(Version(one).release, Version(other).release, strict=False))
