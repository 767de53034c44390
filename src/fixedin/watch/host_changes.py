"""A changed base image or driver brings the listed cells round again."""

from collections.abc import Iterable

from msgspec.structs import replace

from fixedin.ledger.store import Entry
from fixedin.model.cells import Verdict
from fixedin.planning.planner import Planned, torch_build
from fixedin.runner.cell_runner import Result
from fixedin.watch.events import EventKind, event_kind
from fixedin.watch.journal import Rechecked
from fixedin.watch.new_releases import listed_cells
from fixedin.watch.state import WatchRun, event_at

BASE, DRIVER, MACHINE = "base image", "driver", "machine"


def recheck(watch: WatchRun) -> None:
    due: dict[str, tuple[Planned, Entry]] = {}
    for bug in watch.scope.bugs:
        for _, entry in listed_cells(watch, bug):
            if entry and _what_changed(watch, entry) and (planned := watch.plan_again(entry)):
                due[entry.cell.id] = planned, entry
    run = watch.measure(sorted((planned for planned, _ in due.values()), key=torch_build), force=True)
    for cell_id in due.keys() & run.results.keys():
        if run.results[cell_id].verdict is not Verdict.SKIPPED:
            note_rerun(watch, due[cell_id][1], run.results[cell_id])


def note_rerun(watch: WatchRun, entry: Entry, result: Result) -> None:
    """Say what came of running a recorded cell again. Its packages are the same, so they are not to blame."""
    changed = _what_changed(watch, entry)
    if changed or result.contradicts:
        name, version = changed or (MACHINE, watch.session.backend.name)
        kind = event_kind(entry.verdict, result.verdict) if changed else EventKind.BROKE
        judgement = result.judgement
        event = event_at(entry, kind, name, version)
        watch.announce(replace(event, verdict=result.verdict, reason=judgement.reason, log=judgement.log))
    if changed:
        watch.journal.add(Rechecked(entry.cell.id, watch.session.backend.base, _driver(watch, entry)))


def _what_changed(watch: WatchRun, entry: Entry) -> tuple[str, str] | None:
    records = [record for record in watch.earlier_records if record.cell.bug == entry.cell.bug]
    own = [record for record in records if record.cell.id == entry.cell.id]
    notes = [note for note in watch.journal.notes(Rechecked) if note.cell == entry.cell.id]
    drivers = [*(record.gpu.driver for record in own if record.gpu), *(note.driver for note in notes)]
    if (driver := _driver(watch, entry)) and _is_new(driver, drivers):
        return DRIVER, driver
    # A cell that was recorded outside a container takes the bug's first image as its own.
    bases = [record.base for record in own if record.base] or [r.base for r in records if r.base][:1]
    if (base := watch.session.backend.base) and _is_new(base, [*bases, *(note.base for note in notes)]):
        return BASE, base
    return None


def _is_new(value: str, seen: Iterable[str | None]) -> bool:
    known = set(filter(None, seen))
    return bool(known) and value not in known


def _driver(watch: WatchRun, entry: Entry) -> str | None:
    return next((gpu.driver for gpu in watch.session.gpus if gpu.model == entry.cell.device), None)
