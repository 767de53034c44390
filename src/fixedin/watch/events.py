"""What a watch can find, and the comparisons that lead to it. Pure."""

import re
from enum import StrEnum
from typing import Any

from msgspec import UNSET, Struct, UnsetType, field
from packaging.version import InvalidVersion, Version

from fixedin.ledger.entries import Entry
from fixedin.model.breaks import ImportOutcome, ImportRecord, Prediction
from fixedin.model.cells import Cell, Evidence, Kind, Resolution, Verdict
from fixedin.model.changes import Transition, transition
from fixedin.util.digests import digest
from fixedin.watch.break_reports import import_as_json, upstream_report


class EventKind(StrEnum):
    REGRESSED = "regressed"
    BROKE = "broke"
    BREAKS_DEPENDENT = "breaks-dependent"
    FIXED = "fixed"
    UNCHANGED = "unchanged"


class Series(Struct, frozen=True):
    """The cells of one script on one kind of machine. Verdicts are compared only within a series."""

    bug: str
    kind: Kind
    platform: str
    device: str

    @classmethod
    def of(cls, cell: Cell) -> "Series":
        return cls(cell.bug, cell.kind, cell.platform, cell.device)


class PendingComparison(Struct, frozen=True):
    """A release to compare with the one before. It is noted before its cell runs, so no crash loses it."""

    series: Series = field(name="lane")  # the stored name, which is also part of the id
    package: str
    version: str

    @property
    def id(self) -> str:
        return digest(self, 12)


class Event(Struct, frozen=True, kw_only=True):
    """What a new release, base image or driver did to a bug or, with `measured`, to a dependent."""

    kind: EventKind
    bug: str
    package: str  # or "driver", or "base image"
    version: str
    previous: str | None = None  # the last version that behaved the other way
    others: dict[str, str] = {}  # packages that must change with it
    cell: Cell
    verdict: Verdict
    reason: str
    log: str = ""
    raised: str = ""  # "2024-01-31T12:00:00Z"
    to_send: bool = False  # whether it waits for a webhook or an issue
    measured: ImportRecord | UnsetType = UNSET  # unset, so that other events are stored as they always were

    @property
    def id(self) -> str:
        """The same on every device, and however it was found: that is what raises it once."""
        parts = [self.kind, self.bug, self.package, self.version]
        if self.measured:
            parts += [self.measured.prediction.dependent_version, self.measured.prediction.name]
        return digest(parts, 12)

    @property
    def prerelease(self) -> bool:
        return is_prerelease(self.version) and self.package in self.cell.pins

    @property
    def release(self) -> str:
        marks = {
            "pre-release": self.prerelease,
            "simulated": self.cell.evidence is Evidence.SIMULATED,
            "newest dependencies": self.cell.resolution is Resolution.LATEST,
        }
        notes = ", ".join(mark for mark, applies in marks.items() if applies)
        further = "".join(f" with {name} {version}" for name, version in self.others.items())
        return f"{self.package} {self.version}{further}" + (f" ({notes})" if notes else "")

    @property
    def headline(self) -> str:
        if self.measured:
            return _break_headline(self.measured)
        still = {Verdict.PASS: "passes", Verdict.FAIL: "fails"}.get(self.verdict, "cannot be judged")
        return {
            EventKind.REGRESSED: f"{self.bug} is back in {self.release}",
            EventKind.BROKE: f"{self.bug} cannot be judged on {self.release}",
            EventKind.FIXED: f"{self.bug} is fixed in {self.release}",
            EventKind.UNCHANGED: f"{self.bug} still {still} on {self.release}",
        }[self.kind]

    def as_json(self) -> dict[str, Any]:
        keys = ("id", "kind", "bug", "package", "version", "previous", "others", "prerelease", "verdict")
        cell = self.cell
        where = {"cell": cell.id, "device": cell.device, "evidence": cell.evidence}
        found = {key: getattr(self, key) for key in (*keys, "reason")} | where
        if self.measured:
            found |= import_as_json(self.measured) | {"report": upstream_report(self.measured)}
        return found


def event_at(entry: Entry, kind: EventKind, package: str, version: str, previous: str | None = None) -> Event:
    return Event(
        kind=kind,
        bug=entry.cell.bug,
        package=package,
        version=version,
        previous=previous,
        cell=entry.cell,
        verdict=entry.verdict,
        reason=entry.reason,
        log=entry.record.log,
    )


def break_event(kind: EventKind, record: ImportRecord) -> Event:
    """The event of a break, or of its end."""
    prediction = record.prediction
    cell = import_cell(prediction, record.python, record.platform)
    is_break = record.outcome is ImportOutcome.BREAKS
    return Event(
        kind=kind,
        bug=cell.bug,
        package=prediction.package,
        version=prediction.version,
        previous=prediction.good if is_break else None,
        cell=cell,
        verdict=Verdict.FAIL if is_break else Verdict.PASS,
        reason=record.reason,
        log=record.log,
        measured=record,
    )


def import_cell(prediction: Prediction, python: str, platform: str) -> Cell:
    """Its `bug` names the pair and the missing name, and so gives each break a thread of its own."""
    words = re.findall(r"\w+", f"{prediction.dependent} needs {prediction.name}")
    return Cell(bug="-".join(words), kind=Kind.SMOKE, python=python, platform=platform, pins=prediction.pins)


def _break_headline(record: ImportRecord) -> str:
    was = record.prediction
    dependent, package = f"{was.dependent} {was.dependent_version}", f"{was.package} {was.version}"
    if record.outcome is ImportOutcome.WORKS:
        return f"{dependent} imports again, with {package}"
    if was.is_partial:
        dependent = f"{was.statement.removeprefix('import ')} of {dependent}"
    return f"{package} breaks {dependent}, which needs {was.name}"


def is_prerelease(version: str) -> bool:
    try:
        return Version(version).is_prerelease
    except InvalidVersion:
        return False


_KINDS = {
    Transition.REGRESSED: EventKind.REGRESSED,
    Transition.BROKE: EventKind.BROKE,
    Transition.FIXED: EventKind.FIXED,
}


def event_kind(before: Verdict, after: Verdict) -> EventKind:
    """The event that a change of verdict is. A first answer is none: it is compared with the last one."""
    return _KINDS.get(transition(before, after), EventKind.UNCHANGED)


def alike(one: Verdict, other: Verdict) -> bool:
    """Whether two verdicts give the same answer, or neither gives one."""
    return one is other or not (one.decisive or other.decisive)
