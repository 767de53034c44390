"""What an installer would take today, worked out from the table of releases. Pure."""

from collections.abc import Collection, Mapping, Sequence

from fixedin.solver.old.candidates import Candidates
from fixedin.solver.old.solver import Concern, Solver, Versions
from fixedin.workspace.release_table import ReleaseTable


def install(
    table: ReleaseTable,
    python: str,
    pins: Mapping[str, str],
    wanted: Sequence[str],
    limits: Mapping[str, str],
    *,
    floors: bool = False,
) -> Versions | None:
    """The pins, and the newest that fits of what is wanted or needed; None if nothing fits."""
    return Solver(Candidates(table, python, pins, limits=limits, floors=floors)).complete(wanted)


def pinned_enough(
    table: ReleaseTable,
    python: str,
    goal: Versions,
    pinned: Collection[str],
    wanted: Sequence[str],
    limits: Mapping[str, str],
    concerns: Sequence[Concern],
) -> tuple[Versions, Versions]:
    """The further packages to pin, lest an installer do worse than `goal`; and all that it then takes.

    Each of those packages comes with the release that it would take otherwise.
    """
    further: Versions = {}
    while True:
        pins = {name: goal[name] for name in (*pinned, *further)}
        taken = install(table, python, pins, wanted, limits)
        if taken is None:
            return further, goal
        worse = (concern for concern in concerns if concern.weight(taken) > concern.weight(goal) + 1)
        strays = (n for c in worse for n in c.packages if n in goal and taken.get(n, goal[n]) != goal[n])
        if (stray := next(strays, None)) is None:
            return further, taken
        further[stray] = taken[stray]
