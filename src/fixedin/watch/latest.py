"""One probe of each bug on today's newest everything, which catches a dependency that nobody listed."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from fixedin.environments.request import Request, Resolved
from fixedin.ledger.store import Entry, Ledger
from fixedin.model.cells import Resolution
from fixedin.model.workspace import Bug
from fixedin.planning.planner import Planned
from fixedin.planning.selection import Point
from fixedin.util.errors import UnsupportedHost
from fixedin.watch import causes, history
from fixedin.watch.events import EventKind, Series, alike, event_kind, is_prerelease
from fixedin.watch.journal import Probed
from fixedin.watch.state import WatchRun, event_at, now


def probe(watch: WatchRun, bug: Bug) -> list[Probed]:
    """Returns a note of each probe that ran."""
    notes = []
    for planned in _locked(watch, bug):
        assert planned.lock is not None
        lane, script = Series.of(planned.cell), planned.experiment.fingerprint
        note = Probed(lane, script, planned.lock.digest, now())
        before = _baseline(watch, planned)
        if _is_new(watch, note, before) and _run(watch, planned, before):
            watch.session.metadata.put(note, "probed", lane, str(watch.ledger.workspace.root))
            notes.append(note)
    return notes


def _locked(watch: WatchRun, bug: Bug) -> Iterator[Planned]:
    """The newest release of every axis; or, where those conflict, the newest that go together."""
    answer = _newest_answer(watch.entries(bug.id))
    newest = {name: _newest(watch, bug, name) for name in bug.axes}
    for planned in watch.plan(Point(subject=bug.id, pins=newest), answer.cell.python if answer else None):
        if planned.skip:
            continue
        try:
            resolved = _as_of_today(watch, planned.request)
            if resolved.problem and len(newest) > 1 and (moved := _together(watch, planned)):
                planned, resolved = moved, _as_of_today(watch, moved.request)
        except UnsupportedHost:
            continue
        # What does not resolve at all is the business of the axis that brought it.
        if not resolved.problem:
            cell = replace(planned.settled(resolved.lock), resolution=Resolution.LATEST)
            yield replace(planned, cell=cell, lock=resolved.lock, reported=False, point=None)


def _together(watch: WatchRun, planned: Planned) -> Planned | None:
    cell, request = planned.cell, planned.request
    bounds = (f"{name}<={version}" for name, version in cell.pins.items())
    loose = replace(request, pins={}, requirements=(*bounds, *request.requirements), python=cell.python)
    lock = _as_of_today(watch, loose).lock
    if not lock.packages:
        return None
    pins = {name: lock.versions[name] for name in cell.pins}
    return watch.plan_in(Series.of(cell), Point(subject=cell.bug, pins=pins), lock.python)


def _as_of_today(watch: WatchRun, request: Request) -> Resolved:
    return watch.session.locker.lock(replace(request, as_of=datetime.now(UTC)), again=True)


def _newest(watch: WatchRun, bug: Bug, package: str) -> str:
    project = watch.session.sources.project(package)
    assert project is not None
    listed = [project.spelling(cell.pins[package]) for cell in (bug.reported, *bug.cells)]
    versions = watch.planner.axis(package, list(filter(None, listed)))
    current = [
        version for version in versions if not project.is_yanked(version) and not is_prerelease(version)
    ]
    return (current or versions)[-1]


def _is_new(watch: WatchRun, note: Probed, before: Entry | None) -> bool:
    cached = watch.session.metadata.get(Probed, "probed", note.lane, str(watch.ledger.workspace.root))
    seen = [each for each in (cached, *watch.journal.notes(Probed)) if each and each.lane == note.lane]
    last = max(seen, key=lambda each: each.when, default=None)
    if last and replace(last, when=note.when) == note:
        return False
    return before is None or before.record.environment != note.environment


def _baseline(watch: WatchRun, planned: Planned) -> Entry | None:
    """The last word on these pins or on the newest everything; or else the newest cell with an answer."""
    entries = history.in_lane(watch.ledger.entries(planned.cell.bug), Series.of(planned.cell))
    dated = history.dated(entries, planned.cell.pins)
    said = [entry for entry in entries if entry.cell.resolution is Resolution.LATEST]
    said += [entry for entry in dated if entry.cell.pins == planned.cell.pins]
    if said:
        return max(
            said, key=lambda entry: (entry.record.recorded, entry.cell.resolution is Resolution.LATEST)
        )
    return _newest_answer(dated)


def _run(watch: WatchRun, planned: Planned, before: Entry | None) -> bool:
    """Judge it in a ledger of its own, and keep the record only if the verdict has changed."""
    with watch.session.builder.scratch.folder() as folder:
        aside = Ledger(replace(watch.ledger.workspace, root=folder))
        watch.measure([planned], ledger=aside)
        first = aside.entry(planned.cell.id)
        if first is None or before is None or alike(before.verdict, first.verdict):
            return first is not None
        if not watch.confirm(planned, aside):
            return False
        after = aside.entry(planned.cell.id) or first
        _tell(watch, planned, before, after)
        # After the event: with the record in, no later night would see a change.
        for record in after.records:
            watch.ledger.add(record, aside.lock(record))
    return True


def _tell(watch: WatchRun, planned: Planned, before: Entry, after: Entry) -> None:
    assert planned.lock is not None
    if after.verdict.decisive and not before.verdict.decisive:
        before = _newest_answer(watch.lane(Series.of(planned.cell))) or before
    kind = event_kind(before.verdict, after.verdict)
    if kind is not EventKind.UNCHANGED:
        unnamed = event_at(after, kind, causes.UNNAMED, now()[:10])
        if event := causes.explain(watch, unnamed, planned, watch.ledger.lock(before.record), planned.lock):
            watch.announce(event)


def _newest_answer(entries: Iterable[Entry]) -> Entry | None:
    return max((entry for entry in entries if entry.verdict.decisive), key=history.newness, default=None)
