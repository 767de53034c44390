import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.specifiers import SpecifierSet

from fixedin.suite.axes import GridAxis
from fixedin.suite.bounds import find_bounds, specifier_of

SIDES = [("1", "2", "3"), ("1", "2", "3"), ("1", "2")]
AXES = [GridAxis(name=name, versions=side, published=side) for name, side in zip("abc", SIDES, strict=True)]


def subsets(side):
    return [each for size in range(1, len(side) + 1) for each in itertools.combinations(side, size)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sets(st.sampled_from(list(itertools.product(*SIDES))), max_size=17))
def test_bounds_hold_only_passes_and_no_others_hold_more(failed):
    passed = set(itertools.product(*SIDES)) - failed
    bounds = find_bounds(AXES, passed, failed)
    inside = [list(SpecifierSet(b.specifier).filter(side)) for b, side in zip(bounds, SIDES, strict=True)]
    assert set(itertools.product(*inside)) <= passed
    boxes = (box for box in itertools.product(*map(subsets, SIDES)) if set(itertools.product(*box)) <= passed)
    assert math.prod(map(len, inside)) == max(math.prod(map(len, box)) for box in boxes)


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("2.0.1 2.1.2 2.2.1", ">=2.0.1"),
        ("2.0.1", ">=2.0.1,<2.1.0"),
        ("2.0.1 2.2.1", ">=2.0.1,!=2.1.*"),
    ],
)
def test_a_sampled_release_stands_for_its_minor(inside, expected):
    published = ("2.0.0", "2.0.1", "2.1.0", "2.1.2", "2.2.1")
    axis = GridAxis(name="torch", versions=("2.0.1", "2.1.2", "2.2.1"), published=published, sampled=True)
    assert specifier_of(axis, inside.split(), set(axis.versions) - set(inside.split())) == expected


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        (None, ">=1"),
        (">=0,<4", ">=1,<4"),
        ("<2", ">=1"),
        ("==3.*", ">=1,<4"),
        ("~=3.0.0", ">=1,<3.1"),
        ("==3", ">=1,<=3"),
    ],
)
def test_no_cap_is_made_up_and_the_projects_own_stays(declared, expected):
    axis = GridAxis(name="a", versions=("1", "3"), published=("0", "1", "2", "3", "4"), declared=declared)
    [bound] = find_bounds([axis], [("1",), ("3",)], [])
    assert (bound.specifier, bound.not_run) == (expected, 2 if expected == ">=1" else 1)


def test_a_cell_with_no_verdict_bounds_nothing():
    axis = GridAxis(name="a", versions=("1", "2", "3", "4"), published=("1", "2", "3", "4"), declared="")
    [bound] = find_bounds([axis], [("1",), ("3",)], [])
    assert (bound.specifier, bound.too_wide, bound.unjudged) == (">=1", (), ("2", "4"))
    [bound] = find_bounds([axis], [("1",), ("3",)], [], unusable=[("2",), ("4",)])
    assert (bound.specifier, bound.too_wide, bound.unjudged) == (">=1,!=2,<4", (), ())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from("pf-"), min_size=18, max_size=18))
def test_bounds_never_hold_a_failure_whatever_has_no_verdict(marks):
    cells = dict(zip(itertools.product(*SIDES), marks, strict=True))
    passed, failed = ({cell for cell in cells if cells[cell] == mark} for mark in "pf")
    bounds = find_bounds(AXES, passed, failed)
    inside = [list(SpecifierSet(b.specifier).filter(side)) for b, side in zip(bounds, SIDES, strict=False)]
    assert failed.isdisjoint(itertools.product(*inside))
    assert bool(bounds) == bool(passed)


def test_only_the_axis_at_fault_is_called_too_wide():
    axes = [GridAxis(name=name, versions=SIDES[0], published=SIDES[0], declared="<3") for name in "ab"]
    cells = set(itertools.product(*SIDES[:2]))
    failed = {cell for cell in cells if cell[0] == "1"}
    found = find_bounds(axes, cells - failed, failed)
    assert [(b.specifier, b.too_wide, b.too_narrow) for b in found] == [
        (">=2", ("1",), ("3",)),
        (">=1", (), ("3",)),
    ]
