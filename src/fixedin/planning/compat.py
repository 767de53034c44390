"""Which releases to try, to find the oldest and newest that work with one torch. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from packaging.version import Version

from fixedin.model.cells import Kind, Verdict
from fixedin.planning.planner import Planned

# In units of the cheapest probe: a release that does not resolve is never built or run.
_COST_OF_A_RUN = 3
_PAST_AN_EDGE = 6  # spent beyond the last working release, in case the failure there is a lone one
_FOR_A_FOOTHOLD = 24  # spent on finding any release that works


def rows(cells: Iterable[Planned]) -> list[list[Planned]]:
    """The smoke cells that differ only in their package's release, oldest first; by torch."""
    found: defaultdict[tuple[Version, str, str], list[Planned]] = defaultdict(list)
    for planned in cells:
        cell = planned.cell
        if cell.kind is Kind.SMOKE:
            found[Version(cell.pins.get("torch", "0")), cell.bug, cell.device].append(planned)
    return [
        sorted(found[key], key=lambda planned: [*map(Version, planned.cell.pins.values())])
        for key in sorted(found)
    ]


def first_probes(cells: Sequence[Planned]) -> list[Planned]:
    """Every bug's cells, and the two ends of each row: all that is known before the search begins."""
    ends = {planned.cell.id for row in rows(cells) for planned in (row[0], row[-1])}
    return [p for p in cells if p.cell.kind is not Kind.SMOKE or p.cell.id in ends]


def next_probes(count: int, known: Mapping[int, Verdict], likeliest: int) -> list[int]:
    """The positions to try next, among `count` releases; none once both edges are found."""
    if ends := sorted({0, count - 1} - known.keys()):
        return ends
    working = [at for at, verdict in known.items() if verdict is Verdict.PASS]
    if not working:
        if sum(map(_cost, known.values())) >= _FOR_A_FOOTHOLD:
            return []
        return list(islice((at for at in _spread(count, likeliest) if at not in known), 1))
    outwards = (range(min(working) - 1, -1, -1), range(max(working) + 1, count))
    return [at for beyond in outwards if (at := _towards_edge(beyond, known)) is not None]


def _towards_edge(beyond: range, known: Mapping[int, Verdict]) -> int | None:
    """`beyond` leads away from the outermost working release; its far end has been tried."""
    untried = next((steps for steps, at in enumerate(beyond) if at in known), 0)
    if untried:
        return beyond[untried // 2]
    spent = 0
    for at in beyond:
        if spent >= _PAST_AN_EDGE:
            break
        if at not in known:
            return at
        spent += _cost(known[at])
    return None


def _spread(count: int, first: int) -> Iterator[int]:
    """Every position: one and its neighbours, then halves, quarters and so on."""
    yield from (at for at in (first, first + 1, first - 1) if 0 <= at < count)
    parts = 2
    while parts < 2 * count:
        yield from (count * part // parts for part in range(1, parts, 2))
        parts *= 2


def _cost(verdict: Verdict) -> int:
    return 1 if verdict in (Verdict.UNINSTALLABLE, Verdict.SKIPPED) else _COST_OF_A_RUN
