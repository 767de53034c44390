"""Whether the searched package itself makes the difference at an edge, or something that moved with it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fixedin.environments import lock_diff
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock, with_stack
from fixedin.runner.culprits import Blamed, annotated, name_culprits
from fixedin.runner.prober import Prober


class MovedPackage(Struct, frozen=True, kw_only=True):
    """Another package, or Python, as it is on the passing and on the failing side."""

    package: str
    good: str | None
    bad: str | None
    # What the searched package asks of it on each side; None where it does not name it.
    good_requires: str | None = None
    bad_requires: str | None = None


class Commit(Struct, frozen=True, kw_only=True):
    commit: str | None = None
    subject: str = ""
    candidates: tuple[str, ...] = ()  # where some commits gave no verdict: it is one of these
    searched: int = 0
    probes: dict[str, Verdict] = {}
    problem: str = ""


class Boundary(Struct, frozen=True, kw_only=True):
    event: Literal["introduced", "fixed"]
    passing: str
    failing: str
    confirmed: bool = False  # changing only the package changes the verdict
    causes: tuple[MovedPackage, ...] = ()
    problem: str = ""  # why it is neither confirmed nor explained
    commit: Commit | None = None

    @property
    def releases(self) -> tuple[str, str]:
        """The older, then the newer."""
        return (self.passing, self.failing) if self.event == "introduced" else (self.failing, self.passing)


def explain(prober: Prober, package: str, boundary: Boundary, good: Lock, bad: Lock) -> Boundary:
    if good.python == bad.python and _holds_alone(prober, package, good, bad):
        return replace(boundary, confirmed=True)
    blamed = name_culprits(prober, good, bad)
    others = dict.fromkeys(name for cause in blamed.causes for name in cause.culprits if name != package)
    return replace(
        boundary,
        confirmed=bool(blamed.causes) and not others,
        causes=tuple(_moved(prober, blamed, package, name) for name in others),
        problem=blamed.problem,
    )


def _holds_alone(prober: Prober, package: str, good: Lock, bad: Lock) -> bool:
    moving = with_stack([package], good, bad)
    if set(lock_diff.changed(good, bad)) <= moving:
        return True
    for base, donor, expected in ((bad, good, Verdict.PASS), (good, bad, Verdict.FAIL)):
        label = f"{package} {donor.versions[package]} in the lock of {base.versions[package]}"
        verdict = prober.judge(lock_diff.mix(base, donor, moving), 1, label).verdict
        if verdict.decisive:
            return verdict is expected
    return False


def _moved(prober: Prober, blamed: Blamed, package: str, name: str) -> MovedPackage:
    good, bad = blamed.versions(name)
    before, after = (
        lock_diff.by_name(annotated(prober, lock)).get(package) for lock in (blamed.good, blamed.bad)
    )
    return MovedPackage(
        package=name,
        good=good,
        bad=bad,
        good_requires=lock_diff.requirement_on(before, name),
        bad_requires=lock_diff.requirement_on(after, name),
    )
