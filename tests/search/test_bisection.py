"""The release search, against a scan of every release."""

import math
import random
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fixedin.model.cells import Verdict
from fixedin.search.bisection import Observation, Strategy, search, spans

seeded = settings(derandomize=True, deadline=None, max_examples=250, database=None)
jobs = st.sampled_from([1, 2, 8])

MEANING = {
    ".": Observation(Verdict.PASS),
    "F": Observation(Verdict.FAIL),
    "G": Observation(Verdict.FAIL, "another"),
    "u": Observation(Verdict.UNINSTALLABLE),
    "b": Observation(Verdict.BROKEN),
    "o": Observation(Verdict.OTHER_ERROR),
    "~": Observation(Verdict.FLAKY),
}


def run(row, start=(), **choices):
    """In a row, `p` and `f` are flaky releases whose first run passes or fails."""

    def probe(item, times):
        letter = row[int(item)]
        return MEANING[{"p": ".", "f": "F"}.get(letter, letter) if times == 1 or letter not in "pf" else "~"]

    return search([str(at) for at in range(len(row))], probe, Strategy(**choices), start=map(str, start))


def edges(answers):
    def number(item):
        return item and int(item)

    return [
        (number(s.last_good), int(s.failing[0]), int(s.failing[-1]), number(s.fixed)) for s in spans(answers)
    ]


def scan(row):
    """Written apart from `spans`: each run of failures, and the passes on either side."""
    decided = [at for at, letter in enumerate(row) if letter in ".F"]
    runs = [list(members) for _, members in groupby(decided, row.__getitem__)]
    padded = [[None], *runs, [None]]
    return [
        (padded[at][-1], members[0], members[-1], padded[at + 2][0])
        for at, members in enumerate(runs)
        if row[members[0]] == "F"
    ]


@st.composite
def windows(draw, longest=120, spoilers=""):
    """One stretch of failures, perhaps empty or at an end, with stretches of spoilers laid over the row."""
    count = draw(st.integers(1, longest))
    first, end = sorted(draw(st.tuples(st.integers(0, count), st.integers(0, count))))
    row = ["F" if first <= at < end else "." for at in range(count)]
    for _ in range(draw(st.integers(0, 5)) if spoilers else 0):
        at = draw(st.sampled_from([first, end]) | st.integers(0, count)) + draw(st.integers(-4, 1))
        for place in range(max(at, 0), min(at + draw(st.integers(1, 6)), count)):
            row[place] = draw(st.sampled_from(spoilers))
    return "".join(row)


@seeded
@given(windows(), jobs)
def test_a_window_anywhere_is_found(row, jobs):
    found = edges(run(row, jobs=jobs))
    assert found == scan(row)


@seeded
@given(windows(longest=30, spoilers="ubo~"), jobs)
def test_gaps_change_nothing_but_the_unknown(row, jobs):
    row = f".{row}."
    answers = run(row, jobs=jobs)
    assert edges(answers) == scan(row)
    for span, (good, first, last, fixed) in zip(spans(answers), scan(row), strict=True):
        assert [*map(int, span.unknown_before + span.unknown_after)] == [
            *range(good + 1, first),
            *range(last + 1, fixed),
        ]


@seeded
@given(windows(longest=15, spoilers="ubo~"), jobs)
def test_gaps_at_the_ends_of_a_short_row_hide_nothing(row, jobs):
    assert edges(run(row, jobs=jobs)) == scan(row)


@seeded
@given(windows(longest=60, spoilers="pfu"), jobs)
def test_a_flaky_release_bounds_nothing(row, jobs):
    row = f".{row}."
    steady = [at for at, letter in enumerate(row) if letter == "F"]
    assert edges(run(row, start=steady[:1], jobs=jobs)) == scan(row)


@seeded
@given(st.text("..FFubo~", min_size=1, max_size=40), jobs)
def test_an_exhaustive_search_is_a_scan(row, jobs):
    assert edges(run(row, jobs=jobs, exhaustive=True)) == scan(row)


@seeded
@given(st.text("...FFFubopf", min_size=1, max_size=60), jobs)
def test_in_any_row_every_edge_given_is_a_real_one(row, jobs):
    real = scan(row)
    for good, first, last, fixed in edges(run(row, jobs=jobs)):
        assert good is None or (good, first) in [edge[:2] for edge in real]
        assert fixed is None or (last, fixed) in [edge[2:] for edge in real]


@seeded
@given(st.integers(1, 500), st.integers(1, 500), st.booleans())
def test_one_edge_takes_about_log2_probes(before, after, fixed):
    row = "F" * before + "." * after if fixed else "." * before + "F" * after
    assert len(run(row)) <= math.ceil(math.log2(len(row))) + 3
    assert len(run(row, jobs=8)) <= 1.3 * math.log2(len(row)) + 5


@seeded
@given(st.integers(1, 300), st.integers(1, 300), st.integers(1, 300))
def test_from_a_known_failure_a_window_takes_log2_probes_an_edge(before, width, after):
    row = "." * before + "F" * width + "." * after
    answers = run(row, start=[before + width // 2])
    assert edges(answers) == scan(row)
    assert len(answers) <= 2 * math.ceil(math.log2(len(row))) + 4


@pytest.mark.parametrize("row", ["FFFF.FFFFFFFFF", "F" * 50 + "." * 8 + "F" * 41, "..FFFFFFFF........FF"])
def test_a_bug_that_came_back_has_two_ranges(row):
    assert edges(run(row)) == scan(row)


def test_different_failures_are_kept_apart():
    answers = run("." * 20 + "F" * 20 + "G" * 20 + "." * 20)
    assert [(span.kind, span.failing[0], span.failing[-1], span.fixed) for span in spans(answers)] == [
        ("", "20", "39", "60"),
        ("another", "40", "59", "60"),
    ]
    assert len(answers) < 25


def test_a_bug_that_strikes_at_random_gives_no_false_fix():
    wrong = 0
    for seed in range(200):
        chance, runs = random.Random(seed), {}

        def probe(item, times, chance=chance, runs=runs):
            seen = runs.setdefault(item, [])
            seen += [int(item) < 20 and chance.random() < 0.6 for _ in range(times - len(seen))]
            return MEANING["~" if len(set(seen)) > 1 else "F" if seen[0] else "."]

        found = spans(search([str(at) for at in range(30)], probe))
        wrong += any(span.fixed not in (None, "20") or span.introduced for span in found)
    assert wrong <= 4  # runs can agree by chance, about once in a hundred searches


def test_costly_releases_are_probed_only_where_no_other_will_do():
    stored = {str(at) for at in range(0, 65, 4)}
    answers = run("." * 37 + "F" * 28, cost=lambda item: item not in stored)
    assert edges(answers) == [(36, 37, 64, None)]
    assert answers.keys() - stored <= {"37", "38", "39"}


def test_a_hunt_tries_landmarks_first():
    assert len(run("." * 70 + "F" + "." * 29, landmarks={"30", "70"})) < 20
