"""What watch remembers between runs: small files in results/watch/, named by their content.

Two copies therefore merge as a union. A file is removed only when another file makes it pointless.
"""

import hashlib
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from fixedin.ledger.formats import Unreadable, read_bytes
from fixedin.util.fs import write_atomically
from fixedin.watch.events import Event, PendingComparison, Series

FOLDER = "watch"


class _Note(msgspec.Struct, frozen=True, kw_only=True, tag_field="note"):
    """A file of the journal. Its tag and field names are the stored format."""

    @property
    def subject(self) -> str:
        raise NotImplementedError


class Asked(_Note, frozen=True, tag="asked"):
    comparison: PendingComparison = msgspec.field(name="question")

    @property
    def subject(self) -> str:
        return self.comparison.id


class EventRaised(_Note, frozen=True, tag="raised"):
    event: Event

    @property
    def subject(self) -> str:
        return self.event.id


class Done(_Note, frozen=True, tag="done"):
    """A comparison was finished, or an event reached someone."""

    id: str
    step: str

    @property
    def subject(self) -> str:
        return self.id


class Rechecked(_Note, frozen=True, tag="rechecked"):
    """A cell ran on another base image or driver. With the same verdict, the ledger says nothing of it."""

    cell: str
    base: str | None
    driver: str | None

    @property
    def subject(self) -> str:
        return self.cell


class Probed(_Note, frozen=True, tag="probed"):
    """The newest everything was tried on this lock."""

    series: Series = msgspec.field(name="lane")
    script: str
    environment: str
    when: str

    @property
    def subject(self) -> str:
        return self.series.bug


class Examined(_Note, frozen=True, tag="examined"):
    """These releases were searched for breaks, so a machine with no cache need not read them again."""

    releases: str  # a digest
    when: str

    @property
    def subject(self) -> str:
        return "dependents"


Note = Asked | EventRaised | Done | Rechecked | Probed | Examined
N = TypeVar("N", bound=Note)

ANSWERED = "answered"
REPORTED = "reported"  # by a job's output and exit code
SENT = "sent"  # through every notifier


class Journal:
    def __init__(self, results: Path) -> None:
        self._folder = results / FOLDER
        self._notes: dict[Path, Note] = {}
        for path in sorted(self._folder.glob("[!.]*.json")):
            try:
                self._notes[path] = msgspec.json.decode(read_bytes(path), type=Note)
            except (Unreadable, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                hint = "Restore it from version control, or delete it."
                print(f"warning: {path} is left out: {error}. {hint}", file=sys.stderr)

    def notes(self, kind: type[N]) -> list[N]:
        return [note for note in self._notes.values() if isinstance(note, kind)]

    def add(self, note: Note) -> None:
        if note not in self._notes.values():
            data = msgspec.json.format(msgspec.json.encode(note), indent=1) + b"\n"
            name = f"{note.subject}-{note.__struct_config__.tag}-{hashlib.sha256(data).hexdigest()[:10]}"
            path = self._folder / f"{name}.json"
            write_atomically(path, data)
            self._notes[path] = note

    def remove(self, note: Note) -> None:
        for path in [path for path, each in self._notes.items() if each == note]:
            path.unlink(missing_ok=True)
            del self._notes[path]
        if self._folder.is_dir() and not any(self._folder.iterdir()):
            self._folder.rmdir()

    def has_done(self, subject: str, step: str) -> bool:
        return Done(id=subject, step=step) in self._notes.values()

    def comparisons(self) -> list[PendingComparison]:
        asked = (note.comparison for note in self.notes(Asked))
        return [comparison for comparison in asked if not self.has_done(comparison.id, ANSWERED)]

    def events(self) -> list[Event]:
        """Oldest first. Where two copies of the ledger raised the same one, the earlier stands."""
        first: dict[str, Event] = {}
        for note in sorted(self.notes(EventRaised), key=lambda note: note.event.raised):
            first.setdefault(note.event.id, note.event)
        return list(first.values())

    def pending(self) -> list[Event]:
        return [event for event in self.events() if event.to_send and not self.has_done(event.id, SENT)]

    def rename_bug(self, old: str, new: str, cells: Mapping[str, str]) -> None:
        """Keep what is known of a bug under its new id. `cells` gives the new cell ids."""
        ids = dict(cells)
        for note in sorted(self._notes.values(), key=lambda note: isinstance(note, Done)):
            if (renamed := _renamed(note, old, new, ids)) != note:
                ids.setdefault(note.subject, renamed.subject)
                self.add(renamed)
                self.remove(note)

    def tidy(self) -> None:
        for note in self.notes(Asked):
            if self.has_done(note.subject, ANSWERED):
                self.remove(note)
        for examined in sorted(self.notes(Examined), key=lambda note: (note.when, note.releases))[:-1]:
            self.remove(examined)
        probes = sorted(self.notes(Probed), key=lambda probe: (probe.when, probe.environment))
        newest = {probe.series: probe for probe in probes}
        for probe in probes:
            if probe != newest[probe.series]:
                self.remove(probe)


def _renamed(note: Note, old: str, new: str, ids: Mapping[str, str]) -> Note:
    match note:
        case Asked(comparison=comparison) if comparison.series.bug == old:
            return Asked(replace(comparison, series=replace(comparison.series, bug=new)))
        case EventRaised(event=event) if event.bug == old:
            return EventRaised(replace(event, bug=new, cell=replace(event.cell, bug=new)))
        case Probed(series=series) if series.bug == old:
            return replace(note, series=replace(series, bug=new))
        case Rechecked(cell=cell):
            return replace(note, cell=ids.get(cell, cell))
        case Done(id=subject):
            return replace(note, id=ids.get(subject, subject))
    return note


def carry(source: Path, target: Path) -> None:
    """Fold the journal of one copy of results/ into another's."""
    ours, theirs = Journal(target), Journal(source)
    for kind in (EventRaised, Asked, Done, Rechecked, Probed, Examined):
        for note in theirs.notes(kind):
            ours.add(note)
    ours.tidy()
