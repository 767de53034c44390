"""What each release fixed or broke, from the edges of the maps; and apart from that, our own reruns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from fixedin.ledger.store import Ledger
from fixedin.model.cells import device_name
from fixedin.model.records import Record
from fixedin.model.versions import version_key
from fixedin.model.workspace import Bug, Impact
from fixedin.reports.bug_view import CLEAR, BugView
from fixedin.reports.compatibility import SmokeView, plain_error
from fixedin.reports.fixes import edge_marks, usable
from fixedin.reports.grids import Flip
from fixedin.reports.releases import KnownReleases
from fixedin.reports.wording import FAILS, UNINSTALLABLE, WORKS, Look, simulated_mark

BREAKS = Look("✗", "breaks", "bad")
FAILS_WITH = Look("✗", "fails with", "bad")
STARTS = Look("✗", "new bug", "bad")
DROPS = Look("⊘", "drops", "blocked")
FIXES = Look("✓", "fixes", "good")
SUPPORTS = Look("✓", "works with", "good")
_ORDER = [BREAKS, FAILS_WITH, STARTS, DROPS, FIXES, SUPPORTS]


class ReleaseChange(Struct, frozen=True, kw_only=True):
    look: Look
    subject: str  # a bug's title, or releases of another package
    detail: str
    error: str = ""
    bug: Bug | None = None
    package: str = ""  # where there is no bug, that of the smoke test
    recorded: str  # when the ledger learnt of it


class ReleaseNotes(Struct, frozen=True, kw_only=True):
    package: str
    release: str
    title: str
    released: str | None  # a day; None where the table of releases lacks it
    changes: list[ReleaseChange]

    @property
    def recorded(self) -> str:
        return max(change.recorded for change in self.changes)

    @property
    def day(self) -> str:
        return self.released or self.recorded[:10]

    @property
    def dated(self) -> str:
        return self.released or f"recorded {self.day}"

    @property
    def anchor(self) -> str:
        return f"{self.package}-{self.release}"


class Rerun(Struct, frozen=True, kw_only=True):
    recorded: str
    bug: Bug
    words: str
    cell: str | None  # None where it has no current record


def _recorded(edge: Flip, otherwise: Iterable[Record]) -> str:
    own = [square.witness.record for square in edge.squares if square.witness]
    return max(record.recorded for record in own or otherwise)


def _since(edge: Flip, releases: KnownReleases) -> str:
    """A release in between may be the one that did it."""
    return (
        f"(compared with {edge.before})" if releases.between(edge.package, edge.before, edge.release) else ""
    )


def _of_bug(view: BugView, edge: Flip) -> ReleaseChange:
    beside = f"with {edge.companion} {edge.beside}" if edge.companion else ""
    words = " ".join(filter(None, [beside, _since(edge, view.releases)]))
    return ReleaseChange(
        look=FIXES if edge.look == CLEAR else STARTS,
        subject=view.bug.title,
        detail=(words + edge_marks(view, edge)).strip(),
        bug=view.bug,
        recorded=_recorded(edge, (entry.record for entry in view.findings.entries)),
    )


def _of_smoke(smoke: SmokeView, edge: Flip) -> ReleaseChange:
    witnesses = [square.witness for square in edge.squares if square.witness]
    error = plain_error(witnesses[-1].reason) if witnesses else edge.squares[-1].reason
    breaks = BREAKS if edge.package != smoke.package or not edge.companion else FAILS_WITH
    look = {WORKS: SUPPORTS, FAILS: breaks, UNINSTALLABLE: DROPS}[edge.look]
    return ReleaseChange(
        look=look,
        subject=f"{edge.companion} {edge.beside}" if edge.companion else f"the smoke test {smoke.name}",
        detail=_since(edge, smoke.releases),
        error=error if look == breaks else "",
        package=smoke.package,
        recorded=_recorded(edge, (entry.record for entry in smoke.entries)),
    )


def release_notes(
    bugs: Sequence[BugView], smokes: Sequence[SmokeView], releases: KnownReleases
) -> list[ReleaseNotes]:
    """Newest release first, and within each the gravest change first."""
    found: dict[tuple[str, str], list[ReleaseChange]] = defaultdict(list)
    for view in bugs:
        for edge in view.edges:
            # A release that does not work beside the companion fixes nothing there.
            if edge.look != CLEAR or usable(edge, smokes)[:1] == [edge.release]:
                found[edge.package, edge.release].append(_of_bug(view, edge))
    for smoke in smokes:
        for edge in smoke.edges:
            found[edge.package, edge.release].append(_of_smoke(smoke, edge))

    def gravity(change: ReleaseChange) -> tuple[int, int]:
        return _ORDER.index(change.look), list(Impact).index(change.bug.impact) if change.bug else 0

    notes = [
        ReleaseNotes(
            package=package,
            release=release,
            title=f"{package} {releases.label(package, release)}",
            released=releases.date(package, release),
            changes=sorted(changes, key=gravity),
        )
        for (package, release), changes in found.items()
    ]
    return sorted(notes, key=lambda each: (each.day, each.package, version_key(each.release)), reverse=True)


def _why(before: Record, after: Record) -> str:
    if before.script != after.script:
        return "after the script changed"
    return "on the same lock" if before.environment == after.environment else "on a new lock"


def _reruns(view: BugView, records: Iterable[Record]) -> Iterator[Rerun]:
    current = {entry.cell.id for entry in view.findings.entries}
    last: dict[str, Record] = {}
    for record in records:
        cell, cell_id = record.cell, record.cell.id
        before, last[cell_id] = last.get(cell_id), record
        if before and before.verdict is not record.verdict:
            where = f"{view.findings.versions(cell.pins)} on {device_name(cell.device)}"
            words = f"{where} went from {before.verdict} to {record.verdict}, {_why(before, record)}"
            yield Rerun(
                recorded=record.recorded,
                bug=view.bug,
                words=words + simulated_mark(cell.evidence),
                cell=cell_id if cell_id in current else None,
            )


def reruns(bugs: Sequence[BugView], ledger: Ledger) -> list[Rerun]:
    """Newest first."""
    found = [each for view in bugs for each in _reruns(view, ledger.all_records(view.bug.id))]
    return sorted(found, key=lambda each: each.recorded)[::-1]
