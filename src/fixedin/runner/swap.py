"""The swap test: whether one package makes the difference between two locks, or one that moved with it."""

from msgspec import Struct
from msgspec.structs import replace

from fixedin.environments import lock_diff
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock, differ_only_in, with_stack
from fixedin.model.repeats import attempts_wanted
from fixedin.model.swaps import Culprit, SwapOutcome
from fixedin.runner.culprits import Blamed, annotated, exactly, name_culprits
from fixedin.runner.prober import Prober


class SwapResult(Struct, frozen=True, kw_only=True):
    """What a swap test found."""

    outcome: SwapOutcome
    reason: str
    verdict: Verdict | None = None  # of the mixed lock that decided
    attempts: int = 0
    blamed: Blamed | None = None  # where the swap alone did not confirm the edge

    @property
    def causes(self) -> tuple[tuple[Culprit, ...], ...]:
        """The groups of packages that are each enough to bring the failure on."""
        blamed = self.blamed
        if blamed is None or self.outcome is SwapOutcome.CONFIRMED:
            return ()
        return tuple(tuple(map(blamed.culprit, cause.culprits)) for cause in blamed.causes)


def swap_test(prober: Prober, package: str, good: Lock, bad: Lock) -> SwapResult:
    """Exchange one package between `good`, which is known to pass, and `bad`, which is known to fail."""
    if differ_only_in(package, good, bad):
        return SwapResult(outcome=SwapOutcome.CONFIRMED, reason=f"the locks differ in {package} alone")
    # A user who moves only the package gets the first mixture. The second is for when that cannot run.
    for base, donor, expected in ((bad, good, Verdict.PASS), (good, bad, Verdict.FAIL)):
        label = f"{package} {donor.versions[package]} in the lock of {base.versions[package]}"
        mixed = _swapped(prober, _moving(prober, package, base, donor), base, donor)
        found = prober.judge(mixed, prober.repeats, label)
        result = SwapResult(
            outcome=SwapOutcome.INCONCLUSIVE,
            reason=f"{label} gives {found.verdict}",
            verdict=found.verdict,
            attempts=found.attempts,
        )
        if found.verdict is expected:
            return replace(result, outcome=SwapOutcome.CONFIRMED)
        at_times = found.verdict is Verdict.FLAKY and expected is Verdict.PASS
        if found.verdict.decisive or (at_times and prober.shows_bug(mixed, 1, label).verdict is Verdict.FAIL):
            return replace(result, outcome=SwapOutcome.REFUTED, blamed=name_culprits(prober, good, bad))
        if found.verdict in (Verdict.FLAKY, Verdict.SKIPPED):
            return result
    return _with_required(prober, package, good, bad) or _by_blame(prober, package, good, bad)


def _with_required(prober: Prober, package: str, good: Lock, bad: Lock) -> SwapResult | None:
    """Swap the package as an installer would: with the dependencies that it cannot do without.

    The verdict must flip both ways, or a dependency that only one way moves may be the cause.
    """
    swaps = []
    for base, donor, expected in ((good, bad, Verdict.FAIL), (bad, good, Verdict.PASS)):
        alone = _moving(prober, package, base, donor)
        moving = lock_diff.with_required(alone, base, annotated(prober, donor))
        if moving == alone:
            return None
        brought = ", ".join(sorted(moving - alone))
        label = f"{package} {donor.versions[package]} in the lock of {base.versions[package]}"
        swaps.append((_swapped(prober, moving, base, donor), f"{label} (with its {brought})", expected))
    for mixed, label, expected in swaps:
        if (found := prober.judge(mixed, prober.repeats, label)).verdict is not expected:
            return None
    reason = f"{label} gives pass, and the reverse fails"
    return SwapResult(
        outcome=SwapOutcome.CONFIRMED, reason=reason, verdict=found.verdict, attempts=found.attempts
    )


def _moving(prober: Prober, package: str, base: Lock, donor: Lock) -> set[str]:
    return with_stack([package], annotated(prober, base), annotated(prober, donor))


def _swapped(prober: Prober, moving: set[str], base: Lock, donor: Lock) -> Lock | Judgement:
    """`base`, with these packages as `donor` has them."""
    if base.python != donor.python:
        releases = {name: version for name, version in donor.versions.items() if name in moving}
        ported = exactly(prober, releases, base.python, donor.as_of)
        if isinstance(ported, Judgement):
            return ported
        donor = ported
    return lock_diff.mix(base, donor, moving)


def _by_blame(prober: Prober, package: str, good: Lock, bad: Lock) -> SwapResult:
    """Where neither release runs in the other's lock, blame may find a lock in which both do."""
    knew, blamed = prober.flaky, name_culprits(prober, good, bad)
    result = SwapResult(outcome=SwapOutcome.INCONCLUSIVE, reason=blamed.problem, blamed=blamed)
    if prober.flaky and not knew:  # so the edge's own pass has yet to be believed
        return replace(result, reason="a mixture of the two locks is flaky", verdict=Verdict.FLAKY)
    if not blamed.causes:
        return result
    names = list(dict.fromkeys(name for cause in blamed.causes for name in cause.culprits))
    if package in names and not all(cause.separable for cause in blamed.causes):
        return replace(result, reason=f"these do not run apart: {', '.join(names)}")
    # Blame rests on passes, and has repeated each as often as this.
    attempts = attempts_wanted(Verdict.PASS, prober.repeats, flaky=prober.flaky)
    result = replace(result, verdict=Verdict.PASS, attempts=attempts)
    outcome = SwapOutcome.CONFIRMED if names == [package] else SwapOutcome.REFUTED
    return replace(result, outcome=outcome, reason=f"blame names {', '.join(names)}")
