"""Where a grid's verdicts are likely to change, by the names that the project uses. Only a hint."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from fixedin.catalogue.catalogue import open_catalogue
from fixedin.suite.measuring import Combination
from fixedin.usage.needs import NeededName, missing, needs_of
from fixedin.usage.project import scan_project
from fixedin.util.errors import InputError


def names_needed(folder: Path, cache: Path) -> list[NeededName]:
    """The names in the folder's code that some release lacks. None, of a folder too large to read."""
    try:
        return needs_of(scan_project(folder), open_catalogue(cache).histories)
    except InputError:
        return []


def predicted_edges(row: Sequence[Combination], needs: Sequence[NeededName]) -> list[Combination]:
    """Both sides of each end of the stretches that lack the fewest names."""
    lacking = [len(missing(needs, square.cells[0].cell.pins)) for square in row]
    is_best = [number == min(lacking) for number in lacking]
    sides = []
    for before, after in itertools.pairwise(range(len(row))):
        if is_best[before] != is_best[after]:
            sides += [row[before], row[after]]
    return sides
