"""What counts against a set: its bugs, what is known not to run, untried pairs and gaps in time. Pure."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import combinations

from fixedin.catalogue.known_bug import KnownBug
from fixedin.ledger.status import Claims, Status, overlap, status
from fixedin.model.pythons import PYTHON
from fixedin.solver import weights
from fixedin.solver.candidates import Candidates
from fixedin.solver.compatibility import TORCH, Compatibility, SupportState
from fixedin.solver.objections import IncompatibilityCheck

Weigh = Callable[[Mapping[str, str]], float]


class PenaltyKind(Enum):
    INCOMPATIBLE = auto()
    BUG = auto()
    UNPROVEN = auto()
    TIME_GAP = auto()


class Penalty:
    """Something to avoid. It counts where all of its `needed` packages are present."""

    def __init__(
        self,
        kind: PenaltyKind,
        packages: Sequence[str],
        weigh: Weigh,
        *,
        needed: Collection[str] | None = None,
        bug: str = "",
    ) -> None:
        """`weigh` may look only at `packages`."""
        self.kind, self.bug = kind, bug
        self.packages = tuple(packages)
        self.needed = frozenset(packages if needed is None else needed)
        self._weigh = weigh
        self._weights: dict[tuple[str | None, ...], float] = {}

    def weight(self, versions: Mapping[str, str]) -> float:
        key = tuple(map(versions.get, self.packages))
        weight = self._weights.get(key)
        if weight is None:
            weight = self._weigh(versions) if versions.keys() >= self.needed else 0.0
            self._weights[key] = weight
        return weight

    def rescaled(self, rescale: Callable[[float], float]) -> "Penalty":
        """The same penalty, with each of its weights passed through a function."""

        def weigh(versions: Mapping[str, str]) -> float:
            return rescale(self.weight(versions))

        return Penalty(self.kind, self.packages, weigh, needed=self.needed, bug=self.bug)

    def beyond(self, versions: Mapping[str, str]) -> "Penalty":
        """The same penalty, for only what it weighs above its weight at these versions."""
        allowance = self.weight(versions)
        if not allowance:
            return self
        return self.rescaled(lambda weight: max(0.0, weight - allowance))


class Forbidden(Penalty):
    """A penalty for releases that are known not to run together."""

    def __init__(self, check: IncompatibilityCheck) -> None:
        super().__init__(PenaltyKind.INCOMPATIBLE, check.packages, self._weigh_check)
        self.check = check

    def _weigh_check(self, versions: Mapping[str, str]) -> float:
        return weights.FORBIDDEN if self.check(versions) else 0.0


def bug_penalty(known: KnownBug, context: Mapping[str, str], was: Status | None) -> Penalty:
    """`context` has Python and the packages at unknown releases. `was` is the status of what is in use."""
    claims = known.claims
    full = weights.BUG_WEIGHTS[known.bug.impact]
    packages = [name for name in claims.packages if name != PYTHON]

    def weigh(versions: Mapping[str, str]) -> float:
        given = {**context, **{name: versions[name] for name in packages if name in versions}}
        now = status(claims, given).status
        if now is Status.CLEAR:
            return 0.0
        if now is Status.AFFECTED:
            return full
        # Only an all-clear lightens a bug: to leave it for releases that are untested gains nothing.
        weight = weights.UNTESTED
        if _is_suspect(claims, given) and (now is Status.UNTESTED or was is None):
            weight += full * (1 + weights.SUSPECT)
        elif was is Status.AFFECTED:
            weight += full
        # With one package, a script that cannot run only says that the release lacks the feature.
        if now is Status.CANNOT_RUN and len(known.bug.axes) > 1:
            weight += weights.CANNOT_RUN
        return weight

    needed = [name for name in known.bug.axes if name not in context]
    return Penalty(PenaltyKind.BUG, packages, weigh, needed=needed, bug=known.bug.id)


def _is_suspect(claims: Claims, versions: Mapping[str, str]) -> bool:
    """Whether some failing range can be reached from these versions without crossing a clear one."""
    here = claims.bounds(versions)
    for failing in claims.failing:
        between = dict(here)
        for name, (low, high) in failing.items():
            between[name] = (min(here[name][0], high), max(here[name][1], low))
        if not any(overlap(clear, between) for clear in claims.clear):
            return True
    return False


def unproven_penalty(
    compatibility: Compatibility, name: str, python: str, in_use: Mapping[str, str]
) -> Penalty:
    """For a package beside a torch with which it was not seen to work.

    A new pair should above all work. A pair in use is known to, and only must not move next to a failure.
    """
    by_state = {SupportState.WORKS: weights.INFERRED_TO_WORK, SupportState.UNTESTED: weights.NEVER_RAN}
    if name in in_use and TORCH in in_use:
        by_state = {SupportState.WORKS: 0.0, SupportState.UNTESTED: 1.0}

    def weigh(versions: Mapping[str, str]) -> float:
        support = compatibility.support(name, versions[name], versions[TORCH], python)
        if support.measured and support.state is SupportState.WORKS:
            return 0.0
        return by_state.get(support.state, weights.NEAR_A_FAILURE)

    return Penalty(PenaltyKind.UNPROVEN, (TORCH, name), weigh).beyond(in_use)


def time_penalties(
    candidates: Candidates, compatibility: Compatibility, leading: Sequence[str], in_use: Mapping[str, str]
) -> Iterator[Penalty]:
    """Releases of one set belong to about one time, unless they were seen to work together."""
    ran_together: set[tuple[tuple[str, str], ...]] = set()
    for entry in compatibility.passes:
        pins = sorted(pin for pin in entry.cell.pins.items() if pin[0] in leading)
        ran_together.update(combinations(pins, 2))

    def weigh(one: str, other: str, related: bool, are_in_use: bool, versions: Mapping[str, str]) -> float:
        proven = ((one, versions[one]), (other, versions[other])) in ran_together
        older, newer = sorted((one, other), key=lambda name: candidates.span(name, versions[name]))
        superseded = candidates.span(older, versions[older])[1]
        days = candidates.day(newer, versions[newer]) - superseded
        gap = weights.GAP_TO_DEPENDENCY if related else weights.GAP_TO_UNRELATED
        if TORCH in (one, other):
            gap = weights.GAP_TO_OLDER_TORCH if older == TORCH else weights.GAP_TO_NEWER_TORCH
            name = newer if older == TORCH else older
            support = compatibility.support(name, versions[name], versions[TORCH], candidates.python)
            proven = proven or support.state is SupportState.WORKS
        if not superseded:
            return 0.0
        if not are_in_use:
            return 0.0 if proven else gap.a_day * max(0, days - gap.free_days)
        a_day = weights.A_DAY_APART_IF_PROVEN if proven else gap.a_day
        return a_day * max(0, days - gap.free_days - weights.DAYS_OF_GRACE_IN_USE)

    table = candidates.table
    for one, other in combinations(sorted(leading), 2):
        related = other in table.dependencies(one, extras=True) or one in table.dependencies(
            other, extras=True
        )
        if one not in in_use or other not in in_use:
            yield Penalty(PenaltyKind.TIME_GAP, (one, other), partial(weigh, one, other, related, False))
        elif related:
            weigh_in_use = partial(weigh, one, other, related, True)
            yield Penalty(PenaltyKind.TIME_GAP, (one, other), weigh_in_use).beyond(in_use)
