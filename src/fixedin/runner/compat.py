"""The search behind "what works together": each torch's oldest and newest working releases."""

from collections.abc import Sequence
from itertools import groupby

from fixedin.environments.sources import Sources
from fixedin.model.cells import Verdict
from fixedin.planning.compat import next_releases, rows
from fixedin.planning.planner import Planned, torch_build
from fixedin.planning.selection import Selection
from fixedin.runner.cell_runner import Result
from fixedin.runner.scheduler import Run, Scheduler


def run_compat(scheduler: Scheduler, sources: Sources, cells: Sequence[Planned], selection: Selection) -> Run:
    """Search the smoke cells of a plan, one torch at a time. Every probe is recorded."""
    run = Run()
    for _, together in groupby(rows(cells), lambda row: row[0].cell.pins.get("torch")):
        searches = [_Search(row, sources, selection) for row in together]
        while due := [planned for search in searches for planned in search.due(run)]:
            run.absorb(scheduler.measure(sorted(due, key=torch_build)))
            if run.faults:
                return run
    return run


class _Search:
    """The search along one row of smoke cells."""

    def __init__(self, row: list[Planned], sources: Sources, selection: Selection) -> None:
        self._row = row
        self._asked: set[int] = set()
        moving = [name for name, version in row[0].cell.pins.items() if row[-1].cell.pins[name] != version]
        # Releases that were asked for by name are all tried.
        self._whole = not moving or moving[0] in selection.pins
        self._likeliest = 0 if self._whole else _contemporary(row, moving[0], sources)

    def due(self, run: Run) -> list[Planned]:
        verdicts = {result.planned.cell.id: _as_probe(result) for result in run.results.values()}
        known = {at: verdicts.get(self._row[at].cell.id, Verdict.SKIPPED) for at in self._asked}
        if self._whole:
            positions = [at for at in range(len(self._row)) if at not in known]
        elif known and all(planned.skip for planned in self._row):
            positions = []
        else:
            positions = next_releases(len(self._row), known, self._likeliest)
        self._asked.update(positions)
        return [self._row[at] for at in positions]


def _as_probe(result: Result) -> Verdict:
    """A release that was built and run, only to ask for a GPU, cost the search as much as a broken one."""
    return Verdict.BROKEN if result.verdict is Verdict.SKIPPED and result.lock else result.verdict


def _contemporary(row: list[Planned], package: str, sources: Sources) -> int:
    """The release that was the newest when this torch came out."""
    torch = row[0].cell.pins.get("torch")
    day = sources.released("torch", torch) if torch else None
    if day is None:
        return len(row) // 2
    days = [sources.released(package, planned.cell.pins[package]) for planned in row]
    return max((at for at, each in enumerate(days) if each and each <= day), default=0)
