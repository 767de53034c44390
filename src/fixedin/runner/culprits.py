"""Name the packages that make the difference between a lock that passes and one that fails."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from fixedin.environments import lock_diff
from fixedin.environments.request import LockRequest
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock, with_stack
from fixedin.model.pythons import PYTHON as PYTHON
from fixedin.model.swaps import Culprit
from fixedin.runner.prober import Prober
from fixedin.search.ddmin import Cause, Changes, find_causes

_NAMED_IN_A_LABEL = 4


class Blamed(Struct, frozen=True, kw_only=True):
    """Two locks, and the changes between them that cause the failure."""

    good: Lock  # as they were compared: on one Python, and with what each package declares
    bad: Lock
    causes: tuple[Cause, ...] = ()  # each is enough, and the smallest comes first
    problem: str = ""  # why there are none

    @property
    def culprits(self) -> tuple[str, ...]:
        return self.causes[0].culprits if self.causes else ()

    def versions(self, name: str) -> tuple[str | None, str | None]:
        if name == PYTHON:
            return self.good.python, self.bad.python
        return self.good.versions.get(name), self.bad.versions.get(name)

    def culprit(self, name: str) -> Culprit:
        good, bad = self.versions(name)
        return Culprit(package=name, good=good, bad=bad)

    def mixed(self, changes: Changes) -> Lock:
        """The good lock, with these packages as the bad one has them."""
        return lock_diff.mix(self.good, self.bad, with_stack(changes, self.good, self.bad))


def name_culprits(prober: Prober, good: Lock, bad: Lock) -> Blamed:
    """Find the smallest groups of changes that bring the failure on.

    An experiment with no signature is given that of its failure on `bad`.
    """
    return prober.believed(lambda: _compared(prober, good, bad))


def _compared(prober: Prober, good: Lock, bad: Lock) -> Blamed:
    blamed = Blamed(good=good, bad=bad)
    failing = prober.learn_at(bad, "the bad environment")
    if failing.verdict is not Verdict.FAIL:
        return replace(blamed, problem=_unexpected("bad", failing))
    passing = prober.judge(good, 1, "the good environment")
    if passing.verdict is not Verdict.PASS:
        return replace(blamed, problem=_unexpected("good", passing))
    if good.python != bad.python:
        blamed = _on_one_python(prober, blamed)
        if blamed.causes or blamed.problem:
            return blamed
    blamed = Blamed(good=annotated(prober, blamed.good), bad=annotated(prober, blamed.bad))

    def test(changes: Changes, times: int) -> Verdict:
        return prober.shows_bug(blamed.mixed(changes), times, _label(blamed, changes)).verdict

    causes = find_causes(lock_diff.units(blamed.good, blamed.bad), test, prober.repeats)
    problem = "" if causes else "Repeated runs of one environment disagree, so no package can be blamed."
    return replace(blamed, causes=tuple(causes), problem=problem)


def annotated(prober: Prober, lock: Lock) -> Lock:
    """The lock, with what each of its stored packages declares."""
    everything = replace(lock, requirements=tuple(f"{p.name}=={p.version}" for p in lock.packages))
    return replace(lock, packages=prober.annotate(everything).packages)


def exactly(
    prober: Prober, versions: dict[str, str], python: str, as_of: str | None = None
) -> Lock | Judgement:
    """A lock of these releases and nothing else."""
    date = datetime.fromisoformat(as_of) if as_of else None
    return prober.lock(
        LockRequest(pins=versions, python=python, exact_python=True, no_dependencies=True, as_of=date)
    )


def _on_one_python(prober: Prober, blamed: Blamed) -> Blamed:
    """Carry one side's packages over to the other's Python. If their verdict changes, Python is to blame."""
    sides = (("good", blamed.good, blamed.bad.python), ("bad", blamed.bad, blamed.good.python))
    for side, lock, python in sides:
        moved = exactly(prober, lock.versions, python)
        verdict = prober.shows_bug(moved, prober.repeats, f"the {side} packages on Python {python}").verdict
        if verdict is (Verdict.PASS if side == "good" else Verdict.FAIL):
            return replace(blamed, **{side: moved})
        if verdict.decisive:
            return replace(blamed, causes=(Cause(culprits=(PYTHON,)),))
    pythons = f"{blamed.good.python} and {blamed.bad.python}"
    return replace(blamed, problem=f"The sides are on Python {pythons}, and neither runs on the other's.")


def _unexpected(side: str, judgement: Judgement) -> str:
    if judgement.verdict is Verdict.PASS:
        return f"The script passes in the {side} environment."
    return f"The {side} environment gives {judgement.verdict}: {judgement.reason}"


def _label(blamed: Blamed, changes: Changes) -> str:
    if not changes:
        return "the good environment"
    if len(changes) > _NAMED_IN_A_LABEL:
        return f"with {len(changes)} of the changes"
    moves = (f"{name} {blamed.versions(name)[1] or 'removed'}" for name in sorted(changes))
    return f"with {', '.join(moves)}"
