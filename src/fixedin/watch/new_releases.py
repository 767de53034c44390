"""The cells that the index calls for and the ledger lacks, and the order to run them in."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from packaging.version import Version

from fixedin.environments.sources import Sources
from fixedin.ledger.store import Entry
from fixedin.model.workspace import Bug
from fixedin.planning.planner import Planned, torch_build
from fixedin.planning.selection import Point
from fixedin.watch.cells import WatchPlanner
from fixedin.watch.events import PendingComparison, Series, is_prerelease
from fixedin.watch.history import WatchHistory, anchor, at_release, in_series, watched
from fixedin.watch.options import Scope


class Due(Struct, frozen=True, kw_only=True):
    """A release that one series of a bug has no cell of."""

    planned: Planned
    comparison: PendingComparison
    behind: int  # how many newer releases its axis has
    may_regress: bool  # the bug was absent before it


def listed_cells(
    bug: Bug, planner: WatchPlanner, history: WatchHistory
) -> Iterator[tuple[Planned, Entry | None]]:
    """The cells that the bug names, each with what the ledger says of it."""
    for listed in (bug.reported, *bug.cells):
        pins = planner.pins_of(listed)
        for planned in planner.plan(
            Point(subject=bug.id, pins=pins, python=listed.python, origin=listed.origin)
        ):
            same = [entry for entry in history.series(Series.of(planned.cell)) if entry.cell.pins == pins]
            yield planned, max(same, key=lambda entry: entry.cell.id == planned.cell.id, default=None)


def due_cells(
    bug: Bug,
    scope: Scope,
    sources: Sources,
    planner: WatchPlanner,
    history: WatchHistory,
    pending: Collection[PendingComparison],
) -> Iterator[Due]:
    """A cell for each new release of each of the bug's axes."""
    entries, is_clear = history.entries(bug.id), history.clears(bug)
    usable = [entry for entry in entries if planner.is_on_index(entry.cell.pins)]
    for package in scope.axes_of(bug):
        wanted = _new_releases(bug, package, sources, planner, history.first_recorded(bug.id))
        if scope.prereleases:
            wanted += filter(is_prerelease, planner.releases(package, prereleases=True)[-1:])
        # A comparison that narrowing left open may lie outside the sample.
        left = {each.version for each in pending if (each.series.bug, each.package) == (bug.id, package)}
        wanted += left & set(planner.releases(package))
        for behind, version in enumerate(dict.fromkeys(wanted)):
            start = anchor(usable, package, version)
            pins = (start.cell.pins if start else planner.pins_of(bug.reported)) | {package: version}
            point = Point(subject=bug.id, pins={name: pins[name] for name in bug.axes}, swept=package)
            for planned in planner.plan(point, start.cell.python if start else None):
                comparison = PendingComparison(Series.of(planned.cell), package, version)
                have = at_release(in_series(entries, comparison.series), package, version, None)
                # With no answer yet, the search for other companions may have been cut short.
                if have is None or (comparison in pending and not have.verdict.decisive):
                    yield Due(
                        planned=planned, comparison=comparison, behind=behind, may_regress=is_clear(pins)
                    )


def by_urgency(due: Sequence[Due]) -> tuple[list[Due], list[Due]]:
    """Each axis's newest release, with those of fixed bugs first; and the older releases."""
    newest = [each for each in due if each.behind == 0]
    older = [each for each in due if each.behind > 0]
    return (
        sorted(newest, key=lambda each: (not each.may_regress, torch_build(each.planned))),
        sorted(older, key=lambda each: (torch_build(each.planned), each.behind)),
    )


def _new_releases(
    bug: Bug, package: str, sources: Sources, planner: WatchPlanner, since: datetime | None
) -> list[str]:
    listed = max((planner.pins_of(cell)[package] for cell in (bug.reported, *bug.cells)), key=Version)
    uploads = {
        version: sources.released(package, version) for version in planner.planner.axis(package, [listed])
    }
    return watched(package, uploads, listed, since)
