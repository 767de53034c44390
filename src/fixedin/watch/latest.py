"""One probe of each bug on today's newest everything, which catches a dependency that nobody listed."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from fixedin.environments.locker import Locker
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.request import LockRequest, Resolved
from fixedin.environments.scratch import Scratch
from fixedin.ledger.store import Entry, Ledger
from fixedin.model.cells import Resolution
from fixedin.model.workspace import Bug
from fixedin.planning.planner import Planned
from fixedin.planning.selection import Point
from fixedin.runner.executor import Postponed
from fixedin.util.errors import UnsupportedHost
from fixedin.watch.announcer import UNNAMED, Announcer, now
from fixedin.watch.cells import WatchPlanner, WatchRunner
from fixedin.watch.events import EventKind, Series, alike, event_at, event_kind, is_prerelease
from fixedin.watch.history import WatchHistory, in_series, newest_answer
from fixedin.watch.journal import Journal, Probed


def latest_cells(bug: Bug, planner: WatchPlanner, locker: Locker, history: WatchHistory) -> Iterator[Planned]:
    """The newest release of every axis, or the newest that go together, locked as of now."""
    answer = newest_answer(history.entries(bug.id))
    newest = {name: _newest_release(bug, name, planner, locker) for name in bug.axes}
    for planned in planner.plan(Point(subject=bug.id, pins=newest), answer.cell.python if answer else None):
        if planned.skip:
            continue
        try:
            resolved = _as_of_now(locker, planned.request)
            if resolved.problem and len(newest) > 1 and (moved := _together(planned, planner, locker)):
                planned, resolved = moved, _as_of_now(locker, moved.request)
        except UnsupportedHost:
            continue
        # What does not resolve at all is the business of the axis that brought it.
        if not resolved.problem:
            cell = replace(planned.settled(resolved.lock), resolution=Resolution.LATEST)
            yield replace(planned, cell=cell, lock=resolved.lock, reported=False, point=None)


def _together(planned: Planned, planner: WatchPlanner, locker: Locker) -> Planned | None:
    cell, request = planned.cell, planned.request
    bounds = (f"{name}<={version}" for name, version in cell.pins.items())
    loose = replace(request, pins={}, requirements=(*bounds, *request.requirements), python=cell.python)
    lock = _as_of_now(locker, loose).lock
    if not lock.packages:
        return None
    pins = {name: lock.versions[name] for name in cell.pins}
    return planner.plan_in(Series.of(cell), Point(subject=cell.bug, pins=pins), lock.python)


def _as_of_now(locker: Locker, request: LockRequest) -> Resolved:
    return locker.lock(replace(request, as_of=datetime.now(UTC)), again=True)


def _newest_release(bug: Bug, package: str, planner: WatchPlanner, locker: Locker) -> str:
    listed = [planner.pins_of(cell)[package] for cell in (bug.reported, *bug.cells)]
    versions, project = planner.planner.axis(package, listed), locker.sources.project(package)
    current = [v for v in versions if not (project and project.is_yanked(v)) and not is_prerelease(v)]
    return (current or versions)[-1]


class LatestProber:
    """Runs each of those cells whose lock is new, and records it only if its verdict has changed."""

    def __init__(
        self,
        ledger: Ledger,
        journal: Journal,
        history: WatchHistory,
        runner: WatchRunner,
        announcer: Announcer,
        metadata: MetadataCache,
        scratch: Scratch,
    ) -> None:
        self._ledger = ledger
        self._journal = journal
        self._history = history
        self._runner = runner
        self._announcer = announcer
        self._metadata = metadata
        self._scratch = scratch
        self.probed: list[Probed] = []

    def probe(self, planned: Planned) -> None:
        assert planned.lock is not None
        note = Probed(Series.of(planned.cell), planned.experiment.fingerprint, planned.lock.digest, now())
        key = ("probed", note.series, str(self._ledger.workspace.root))
        before = self._baseline(planned)
        if before and before.record.environment == note.environment:
            return
        seen = [self._metadata.get(Probed, *key), *self._journal.notes(Probed)]
        last = max((n for n in seen if n and n.series == note.series), key=lambda n: n.when, default=None)
        if last and replace(last, when=note.when) == note:
            return
        try:
            if self._run(planned, before):
                self._metadata.put(note, *key)
                self.probed.append(note)
        except Postponed:
            self._runner.run.postponed.append(planned.cell)

    def _baseline(self, planned: Planned) -> Entry | None:
        """The last word on these pins or on the newest everything; or else the newest cell with an answer."""
        series = Series.of(planned.cell)
        dated = self._history.series(series)
        every = in_series(self._ledger.entries(series.bug), series)
        said = [entry for entry in every if entry.cell.resolution is Resolution.LATEST]
        said += [entry for entry in dated if entry.cell.pins == planned.cell.pins]
        if not said:
            return newest_answer(dated)
        return max(
            said, key=lambda entry: (entry.record.recorded, entry.cell.resolution is Resolution.LATEST)
        )

    def _run(self, planned: Planned, before: Entry | None) -> bool:
        """Judge it in a ledger of its own. Returns whether that is finished."""
        with self._scratch.folder() as folder:
            aside = Ledger(replace(self._ledger.workspace, root=folder))
            self._runner.measure([planned], ledger=aside)
            first = aside.entry(planned.cell.id)
            if first is None or before is None or alike(before.verdict, first.verdict):
                return first is not None
            if not self._runner.confirm(planned, aside):
                return False
            after = aside.entry(planned.cell.id) or first
            self._announce(planned, before, after)
            # After the event: with the record in, no later watch would see a change.
            for record in after.records:
                self._ledger.add(record, aside.lock(record))
        return True

    def _announce(self, planned: Planned, before: Entry, after: Entry) -> None:
        assert planned.lock is not None
        if after.verdict.decisive and not before.verdict.decisive:
            before = newest_answer(self._history.series(Series.of(planned.cell))) or before
        kind = event_kind(before.verdict, after.verdict)
        if kind is not EventKind.UNCHANGED:
            event = event_at(after, kind, UNNAMED, now()[:10])
            self._announcer.announce_cause(event, planned, self._history.lock(before), planned.lock)
