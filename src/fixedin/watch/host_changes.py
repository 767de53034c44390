"""A changed base image or driver brings the listed cells round again."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fixedin.ledger.store import Entry
from fixedin.model.cells import Verdict
from fixedin.model.gpus import Gpu
from fixedin.model.records import Record
from fixedin.planning.planner import Planned, torch_build
from fixedin.runner.cell_runner import Result
from fixedin.watch.announcer import Announcer
from fixedin.watch.cells import WatchPlanner, WatchRunner
from fixedin.watch.events import EventKind, event_at, event_kind
from fixedin.watch.journal import Journal, Rechecked

BASE, DRIVER, MACHINE = "base image", "driver", "machine"


class WatchHost(Struct, frozen=True):
    """What cells run on today, apart from their packages."""

    backend: str
    base: str | None
    gpus: Sequence[Gpu]

    def driver_for(self, device: str) -> str | None:
        return next((gpu.driver for gpu in self.gpus if gpu.model == device), None)


class HostChanges:
    """Tells which recorded cells have not run on this base image or driver, and announces their reruns."""

    def __init__(
        self, host: WatchHost, earlier: Sequence[Record], journal: Journal, announcer: Announcer
    ) -> None:
        """`earlier` holds the records from before this watch."""
        self._host = host
        self._earlier = earlier
        self._journal = journal
        self._announcer = announcer

    def recheck(self, entries: Iterable[Entry], planner: WatchPlanner, runner: WatchRunner) -> None:
        due: dict[str, tuple[Planned, Entry]] = {}
        for entry in entries:
            if self._what_changed(entry) and (planned := planner.plan_again(entry)):
                due[entry.cell.id] = planned, entry
        run = runner.measure(sorted((planned for planned, _ in due.values()), key=torch_build), force=True)
        for cell_id in due.keys() & run.results.keys():
            if run.results[cell_id].verdict is not Verdict.SKIPPED:
                self.note_rerun(due[cell_id][1], run.results[cell_id])

    def note_rerun(self, entry: Entry, result: Result) -> None:
        """Say what came of running a recorded cell again. Its packages are the same, so are not to blame."""
        host, changed = self._host, self._what_changed(entry)
        if changed or result.contradicts:
            name, version = changed or (MACHINE, host.backend)
            kind = event_kind(entry.verdict, result.verdict) if changed else EventKind.BROKE
            event, judgement = event_at(entry, kind, name, version), result.judgement
            self._announcer.announce(
                replace(event, verdict=result.verdict, reason=judgement.reason, log=judgement.log)
            )
        if changed:
            self._journal.add(Rechecked(entry.cell.id, host.base, host.driver_for(entry.cell.device)))

    def _what_changed(self, entry: Entry) -> tuple[str, str] | None:
        records = [record for record in self._earlier if record.cell.bug == entry.cell.bug]
        own = [record for record in records if record.cell.id == entry.cell.id]
        notes = [note for note in self._journal.notes(Rechecked) if note.cell == entry.cell.id]
        drivers = [*(record.gpu.driver for record in own if record.gpu), *(note.driver for note in notes)]
        if (driver := self._host.driver_for(entry.cell.device)) and _is_new(driver, drivers):
            return DRIVER, driver
        # A cell that was recorded outside a container takes the bug's first image as its own.
        bases = [record.base for record in own if record.base] or [r.base for r in records if r.base][:1]
        if (base := self._host.base) and _is_new(base, [*bases, *(note.base for note in notes)]):
            return BASE, base
        return None


def _is_new(value: str, seen: Iterable[str | None]) -> bool:
    known = set(filter(None, seen))
    return bool(known) and value not in known
