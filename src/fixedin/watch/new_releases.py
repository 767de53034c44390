"""The cells that the index calls for and the ledger lacks."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from packaging.version import Version

from fixedin.environments.request import spelling
from fixedin.ledger.store import Entry
from fixedin.model.cells import Verdict
from fixedin.model.workspace import Bug
from fixedin.planning.planner import Planned
from fixedin.planning.selection import Point
from fixedin.watch import history
from fixedin.watch.events import PendingComparison, Series, is_prerelease
from fixedin.watch.state import WatchRun


class Due(Struct, frozen=True, kw_only=True):
    planned: Planned
    question: PendingComparison
    behind: int  # how many newer releases its axis has
    may_regress: bool  # the bug was absent before it


def listed_cells(watch: WatchRun, bug: Bug) -> Iterator[tuple[Planned, Entry | None]]:
    """The cells that the bug names, each with what the ledger says of it."""
    for listed in (bug.reported, *bug.cells):
        pins = {n: spelling(watch.session.sources, n, v, listed.origin) for n, v in listed.pins.items()}
        for planned in watch.plan(
            Point(subject=bug.id, pins=pins, python=listed.python, origin=listed.origin)
        ):
            same = [entry for entry in watch.lane(Series.of(planned.cell)) if entry.cell.pins == pins]
            yield planned, max(same, key=lambda entry: entry.cell.id == planned.cell.id, default=None)


def releases(watch: WatchRun, package: str) -> list[str]:
    """Every release that matrix.yaml allows, sampled or not; oldest first."""
    declared = watch.ledger.workspace.matrix.packages.get(package)
    project = watch.session.sources.project(package)
    if declared is None or declared.listed or project is None:
        return watch.planner.axis(package)
    return [version for version in project.versions(declared.specifier) if "+" not in version]


def new_releases(watch: WatchRun, bug: Bug) -> Iterator[Due]:
    entries = watch.entries(bug.id)
    usable = [entry for entry in entries if watch.is_on_index(entry.cell)]
    first = min((record.recorded for record in watch.ledger.all_records(bug.id)), default=None)
    since = datetime.fromisoformat(first) if first else None
    unanswered = set(watch.journal.questions())
    for package in bug.axes:
        if watch.scope.packages and package not in watch.scope.packages:
            continue
        listed = max((cell.pins[package] for cell in (bug.reported, *bug.cells)), key=Version)
        listed = spelling(watch.session.sources, package, listed, bug.reported.origin)
        axis = watch.planner.axis(package, [listed])
        uploads = {version: watch.session.sources.released(package, version) for version in axis}
        wanted = [*history.watched(package, uploads, listed, since), *_prereleases(watch, package, axis)]
        # A question that narrowing left open may lie outside the sample.
        left = {q.version for q in unanswered if (q.lane.bug, q.package) == (bug.id, package)}
        wanted += (left - set(wanted)) & set(releases(watch, package))
        for behind, version in enumerate(wanted):
            start = history.anchor(usable, package, version)
            pins = (start.cell.pins if start else _reported(watch, bug)) | {package: version}
            point = Point(subject=bug.id, pins={name: pins[name] for name in bug.axes}, swept=package)
            for planned in watch.plan(point, start.cell.python if start else None):
                question = PendingComparison(Series.of(planned.cell), package, version)
                have = history.at_release(history.in_lane(entries, question.lane), package, version, None)
                # With no answer yet, the search for other companions may have been cut short.
                if have is None or (question in unanswered and not have.verdict.decisive):
                    passed = start is not None and start.verdict is Verdict.PASS
                    yield Due(planned=planned, question=question, behind=behind, may_regress=passed)


def _reported(watch: WatchRun, bug: Bug) -> dict[str, str]:
    origin = bug.reported.origin
    return {name: spelling(watch.session.sources, name, v, origin) for name, v in bug.reported.pins.items()}


def _prereleases(watch: WatchRun, package: str, axis: Sequence[str]) -> list[str]:
    """The newest pre-release, if no release has followed it."""
    declared = watch.ledger.workspace.matrix.packages.get(package)
    project = watch.session.sources.project(package)
    if not watch.scope.prereleases or declared is None or declared.listed or project is None:
        return []
    offered = project.versions(declared.specifier, prereleases=True)
    return [v for v in offered if is_prerelease(v) and "+" not in v and Version(v) > Version(axis[-1])][-1:]
