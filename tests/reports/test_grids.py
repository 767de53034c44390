import random

import pytest

from fixedin.reports.bug_view import AFFECTED, CANNOT_RUN, CLEAR, UNTESTED
from fixedin.reports.grids import PlaceAnswer, collapse, edges

LOOKS = {"x": AFFECTED, "o": CLEAR, "#": CANNOT_RUN, ".": UNTESTED}
MARKS = {look: mark for mark, look in LOOKS.items()}


def grid_of(*lines):
    """Release 0 of each package is at the top left."""
    releases = {"a": [*map(str, range(len(lines)))], "b": [*map(str, range(len(lines[0])))]}

    def read(at):
        return PlaceAnswer(LOOKS[lines[int(at["a"])][int(at["b"])]], reason=f"{at['a']},{at['b']}")

    return collapse(releases, read, [], {}, lambda _, version: version, (CLEAR, AFFECTED))


def drawn(grid):
    return [" ".join(MARKS[square.look] + square.star for square in row) for row in grid.squares]


def test_equal_releases_share_a_square():
    grid = grid_of("oxx", "oxx", "ooo", "ooo")
    assert drawn(grid) == ["o x", "o o"]
    assert [square.title for square in grid.squares[0]] == ["a 0 to 1 with b 0", "a 0 to 1 with b 1 to 2"]


def test_a_pair_that_cannot_run_keeps_its_square_only_beside_the_bug():
    grid = grid_of("oxx", "oo#", "ooo", "#oo", "ooo")
    assert drawn(grid) == ["o x x", "o o #", "o* o o"]
    assert grid.squares[2][0].exceptions == ["3,0"]


def test_a_good_answer_after_releases_with_none_is_no_edge():
    found = edges(grid_of("xxo", "o..", "oox"), {AFFECTED: [CLEAR], CLEAR: [AFFECTED]})
    assert [(edge.release, edge.before, edge.beside) for edge in found] == [("1", "0", "0"), ("2", "0", "2")]


@pytest.mark.parametrize("seed", range(30))
def test_collapsing_never_moves_the_bug(seed):
    chance = random.Random(seed)
    lines = ["".join(chance.choices("xo#.", [2, 5, 1, 1], k=5)) for _ in range(6)]
    grid = grid_of(*lines)
    for row, down in enumerate(grid.rows):
        for column, across in enumerate(grid.columns):
            square = grid.squares[row][column]
            marks = {lines[int(a)][int(b)] for a in down.releases for b in across.releases}
            assert ("x" in marks) == (square.look == AFFECTED) == (marks == {"x"})
            assert MARKS[square.look] in marks
            assert bool(square.exceptions) == (len(marks) > 1)
