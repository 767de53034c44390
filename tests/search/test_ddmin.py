"""The search for culprits, against a scan of every subset."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from fixedin.model.cells import Verdict
from fixedin.search.ddmin import find_causes

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
FORTY = [f"p{at}" for at in range(40)]
FEW = FORTY[:8]


def world(*causes, needs=()):
    """Fails with the whole of any cause. With the first of a pair in `needs` alone, nothing runs."""

    def verdict(changes):
        if any(one in changes and other not in changes for one, other in needs):
            return Verdict.OTHER_ERROR
        return Verdict.FAIL if any(changes >= set(cause) for cause in causes) else Verdict.PASS

    return verdict


def run(names, verdict, flaky=None):
    probed = set()

    def test(changes, times):
        probed.add(changes)
        if flaky and flaky(changes):
            return Verdict.FAIL if times == 1 else Verdict.FLAKY
        return verdict(changes)

    return find_causes([(name,) for name in names], test), len(probed)


def smallest_failing(names, verdict):
    subsets = (frozenset(each) for size in range(len(names) + 1) for each in combinations(names, size))
    return next(subset for subset in subsets if verdict(subset) is Verdict.FAIL)


def some(names, most):
    return st.lists(st.sampled_from(names), min_size=1, max_size=most, unique=True)


def test_one_culprit_of_forty_takes_at_most_ten_probes():
    for name in FORTY:
        causes, probes = run(FORTY, world([name]))
        assert [cause.culprits for cause in causes] == [(name,)]
        assert probes <= 10


@seeded
@given(some(FORTY, 4))
def test_packages_that_fail_only_together(names):
    causes, probes = run(FORTY, world(names))
    assert [set(cause.culprits) for cause in causes] == [set(names)]
    assert probes <= 9 * len(names) + 3


@seeded
@given(st.permutations(FEW), st.integers(1, 3), st.integers(1, 3))
def test_of_two_causes_the_smaller_comes_first(order, one, other):
    verdict = world(order[:one], order[-other:])
    causes, _ = run(FEW, verdict)
    assert len(causes[0].culprits) == len(smallest_failing(FEW, verdict))
    assert {cause.changes for cause in causes} == {frozenset(order[:one]), frozenset(order[-other:])}


@seeded
@given(some(FEW, 2), st.lists(st.permutations(FEW).map(lambda order: order[:2]), max_size=3))
def test_mixtures_that_cannot_run_are_stepped_round(names, needs):
    verdict = world(names, needs=needs)
    [cause], _ = run(FEW, verdict)
    assert cause.changes == smallest_failing(FEW, verdict)
    assert set(cause.culprits) <= set(names) or not cause.separable


@seeded
@given(st.permutations(FORTY))
def test_an_innocent_pair_that_must_move_together_is_not_blamed(order):
    culprit, one, other = order[:3]
    [cause], _ = run(FORTY, world([culprit], needs=[(one, other), (other, one)]))
    assert cause.changes == {culprit}


@seeded
@given(st.permutations(FEW))
def test_a_flaky_failure_blames_nothing(order):
    culprit, shaky = order[:2]
    causes, _ = run(FEW, world([culprit]), flaky=lambda changes: shaky in changes and culprit not in changes)
    assert [cause.culprits for cause in causes] == [(culprit,)]


def test_what_the_culprit_needs_is_carried_and_not_blamed():
    [cause], _ = run(FEW, world(["p2"], needs=[("p2", "p6")]))
    assert (cause.culprits, cause.carried) == (("p2",), ("p6",))


def test_no_cause_unless_the_ends_differ():
    assert run(FEW, world())[0] == []
    assert run(FEW, world([]))[0] == []
