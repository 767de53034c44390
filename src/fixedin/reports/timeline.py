"""What changed, and when the ledger learnt of it. A cell that only agrees with the rest is no change."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import Range
from fixedin.model.cells import Verdict, device_name
from fixedin.model.records import Record
from fixedin.reports.findings import BugReport, simulated_mark
from fixedin.reports.grids import meets


class TimelineItem(Struct, frozen=True, kw_only=True):
    recorded: str
    bug: str
    verdict: Verdict  # what it changed to
    words: str
    cell: str | None  # a current cell that shows it


def _edges(findings: BugReport) -> Iterator[TimelineItem]:
    at: dict[tuple[object, ...], list[Entry]] = {}
    for entry in sorted(findings.entries, key=lambda entry: entry.record.recorded):
        for pin in entry.cell.pins.items():
            at.setdefault((*pin, entry.verdict, entry.cell.evidence, entry.cell.platform), []).append(entry)

    def first(found: Range, version: str, verdict: Verdict) -> Entry | None:
        for entry in at.get((found.package, version, verdict, found.evidence, found.platform), []):
            versions = entry.cell.pins | {"python": entry.cell.python}
            if all(meets(versions.get(name, ""), wanted) for name, wanted in found.given.items()):
                return entry
        return None

    for found in findings.leading:
        for before, after, verdict, verb, confirmed in (
            (
                found.last_good,
                found.first_affected,
                Verdict.FAIL,
                "Introduced in",
                found.introduced_confirmed,
            ),
            (found.last_affected, found.fixed, Verdict.PASS, "Fixed in", found.fixed_confirmed),
        ):
            if after is None or not (shown := first(found, after, verdict)):
                continue
            opposite = Verdict.PASS if verdict is Verdict.FAIL else Verdict.FAIL
            sides = [shown, first(found, before, opposite) if before else None]
            if before:
                words = f"{verb} {found.package} {findings.edge(found, after, confirmed)}"
            else:
                words = f"Seen from {found.package} {findings.release(found.package, after)}"
            yield TimelineItem(
                recorded=max(side.record.recorded for side in sides if side),
                bug=findings.bug.id,
                verdict=verdict,
                words=f"{words} {findings.conditions(found)}".rstrip() + simulated_mark(found.evidence),
                cell=shown.cell.id,
            )


def _why(before: Record, after: Record) -> str:
    if before.script != after.script:
        return "after the script changed"
    return "on the same lock" if before.environment == after.environment else "on a new lock"


def _reversals(findings: BugReport, records: Iterable[Record]) -> Iterator[TimelineItem]:
    current = {entry.cell.id for entry in findings.entries}
    last: dict[str, Record] = {}
    for record in records:
        cell, cell_id = record.cell, record.cell.id
        before, last[cell_id] = last.get(cell_id), record
        if before and before.verdict is not record.verdict:
            where = f"{findings.versions(cell.pins)} on {device_name(cell.device)}"
            words = f"{where} went from {before.verdict} to {record.verdict}, {_why(before, record)}"
            yield TimelineItem(
                recorded=record.recorded,
                bug=cell.bug,
                verdict=record.verdict,
                words=words + simulated_mark(cell.evidence),
                cell=cell_id if cell_id in current else None,
            )


def newest_first(changes: Iterable[TimelineItem]) -> list[TimelineItem]:
    return sorted(changes, key=lambda change: change.recorded)[::-1]


def timeline(findings: BugReport, records: Iterable[Record]) -> list[TimelineItem]:
    """`records` is the bug's whole history, oldest first."""
    return newest_first([*_edges(findings), *_reversals(findings, records)])
