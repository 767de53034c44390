"""An edge that a bisection found, with what the swap test and the commit search said of it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fixedin.environments import lock_diff
from fixedin.model.cells import Verdict
from fixedin.model.swaps import Culprit, SwapOutcome
from fixedin.runner.culprits import Blamed, annotated
from fixedin.runner.prober import Prober
from fixedin.runner.swap import SwapResult


class MovedPackage(Culprit, frozen=True, kw_only=True):
    """A culprit other than the searched package."""

    # What the searched package asks of it on each side; None where it does not name it.
    good_requires: str | None = None
    bad_requires: str | None = None


class Commit(Struct, frozen=True, kw_only=True):
    """The commit at which the verdict flips, or why none was found."""

    commit: str | None = None
    subject: str = ""
    candidates: tuple[str, ...] = ()  # where some commits gave no verdict: it is one of these
    searched: int = 0
    probes: dict[str, Verdict] = {}
    problem: str = ""


class Boundary(Struct, frozen=True, kw_only=True):
    """Two releases between which a failure starts or ends."""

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


def explained(prober: Prober, package: str, boundary: Boundary, swap: SwapResult) -> Boundary:
    """The boundary with the outcome of its swap, and any other package that is to blame."""
    if swap.outcome is SwapOutcome.CONFIRMED:
        return replace(boundary, confirmed=True)
    others = dict.fromkeys(c.package for cause in swap.causes for c in cause if c.package != package)
    if swap.blamed is None or not others:
        return replace(boundary, problem=(swap.blamed and swap.blamed.problem) or f"{swap.reason}.")
    return replace(boundary, causes=tuple(_moved(prober, swap.blamed, package, name) for name in others))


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
