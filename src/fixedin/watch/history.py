"""Reading the ledger along one axis of a bug."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache

from packaging.version import Version

from fixedin.ledger.claims import bug_claims
from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import counted
from fixedin.ledger.status import Status, status
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Resolution, Verdict
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Bug
from fixedin.search.bisection import Observation, Strategy, next_probes
from fixedin.watch.events import EventKind, Series, alike, event_kind, is_prerelease

BACKLOG = 10  # releases of a package that are caught up with; older ones are run only to narrow a change
TORCH_BACKLOG = 3  # each costs gigabytes


class WatchHistory:
    """The ledger as a watch sees it: each bug's dated cells on this platform."""

    def __init__(self, ledger: Ledger, platform: str) -> None:
        self._ledger = ledger
        self._platform = platform
        self.earlier = ledger.all_records()  # those from before this watch
        self._earlier_cells = {record.cell.id for record in self.earlier}

    def entries(self, bug: str) -> list[Entry]:
        entries = counted(self._ledger.workspace.bugs[bug].axes, self._ledger.entries(bug))
        here = (Resolution.DATED, self._platform)  # an installed environment cannot be built again
        return [entry for entry in entries if (entry.cell.resolution, entry.cell.platform) == here]

    def series(self, series: Series) -> list[Entry]:
        return in_series(self.entries(series.bug), series)

    def lock(self, entry: Entry) -> Lock:
        return self._ledger.lock(entry.record)

    def first_recorded(self, bug: str) -> datetime | None:
        first = min((record.recorded for record in self._ledger.all_records(bug)), default=None)
        return datetime.fromisoformat(first) if first else None

    def clears(self, bug: Bug) -> Callable[[Mapping[str, str]], bool]:
        """A test of whether the ledger, as it is now, says that some versions are free of the bug."""
        claims = cache(lambda: bug_claims(self._ledger, bug))  # most watches have nothing to ask
        return lambda versions: status(claims(), versions).status is Status.CLEAR

    def shown_elsewhere(self, package: str, before: Entry, after: Entry) -> Iterator[Series]:
        """The series of other devices that had the verdict of `after`, at its release, before this watch."""
        ours = Series.of(after.cell)
        known = [
            e for e in self.entries(ours.bug) if e.cell.kind is ours.kind and e.cell.id in self._earlier_cells
        ]
        for series in {Series.of(entry.cell) for entry in known} - {ours}:
            entries = in_series(known, series)
            twin = at_release(entries, package, after.cell.pins[package], after)
            # Devices that differed before say nothing of each other.
            differed = any(
                e.cell.pins == before.cell.pins and not alike(e.verdict, before.verdict) for e in entries
            )
            if twin and alike(twin.verdict, after.verdict) and not differed:
                yield series


def in_series(entries: Iterable[Entry], series: Series) -> list[Entry]:
    return [entry for entry in entries if Series.of(entry.cell) == series]


def watched(
    package: str, uploads: Mapping[str, datetime | None], listed: str, since: datetime | None
) -> list[str]:
    """The releases that the ledger should hold, newest first.

    `listed` is the newest version that the bug names, and `since` the time of its first record. The answer
    does not depend on later records, so whatever one watch leaves out, the next still finds.
    """
    known = uploads.get(listed)

    def is_after(version: str, moment: datetime | None) -> bool:
        uploaded = uploads[version]
        return bool(uploaded and moment and uploaded > moment)

    later = [v for v in uploads if Version(v) > Version(listed) or is_after(v, known)]
    later.sort(key=Version, reverse=True)
    most = TORCH_BACKLOG if package == "torch" else BACKLOG
    return [version for at, version in enumerate(later) if at < most or is_after(version, since)]


def anchor(entries: Iterable[Entry], package: str, version: str) -> Entry | None:
    """The nearest earlier cell that gave an answer, with the newest companions. A release starts from it."""
    answers = [e for e in entries if e.verdict.decisive and not any(map(is_prerelease, e.cell.pins.values()))]
    earlier = [e for e in answers if Version(e.cell.pins[package]) <= Version(version)]
    if earlier:
        return max(earlier, key=lambda entry: (Version(entry.cell.pins[package]), newness(entry)))
    return min(answers, key=lambda entry: Version(entry.cell.pins[package]), default=None)


def newness(entry: Entry) -> tuple[object, ...]:
    cell = entry.cell
    return (*(Version(cell.pins[name]) for name in sorted(cell.pins)), Version(cell.python), cell.id)


def newest_answer(entries: Iterable[Entry]) -> Entry | None:
    return max((entry for entry in entries if entry.verdict.decisive), key=newness, default=None)


def at_release(entries: Iterable[Entry], package: str, version: str, like: Entry | None) -> Entry | None:
    """The cell that speaks for a release: one with an answer, and as much `like` another as can be."""

    def merit(entry: Entry) -> tuple[object, ...]:
        shared = len(entry.cell.pins.items() & like.cell.pins.items()) if like else 0
        same_python = like is not None and like.cell.python == entry.cell.python
        return (entry.verdict.decisive, shared, same_python, newness(entry))

    return max(
        (e for e in entries if Version(e.cell.pins[package]) == Version(version)), key=merit, default=None
    )


def step_to(entry: Entry, entries: Sequence[Entry], package: str) -> tuple[EventKind, Entry | None]:
    """What changed at this cell's release, and since which cell. Pre-releases precede only their like."""
    version = entry.cell.pins[package]
    tried = {each.cell.pins[package] for each in entries}
    earlier = [v for v in tried if Version(v) < Version(version)]
    for previous in sorted(earlier, key=Version, reverse=True):
        if is_prerelease(previous) and not is_prerelease(version):
            continue
        before = at_release(entries, package, previous, entry)
        assert before is not None
        if before.verdict.decisive or not entry.verdict.decisive:
            return event_kind(before.verdict, entry.verdict), before
    return EventKind.UNCHANGED, None


def next_to_narrow(
    before: Entry, after: Entry, entries: Iterable[Entry], package: str, releases: Iterable[str]
) -> str | None:
    """The release to try between two cells that differ; None once nothing between them is untried."""
    ends = [entry.cell.pins[package] for entry in (before, after)]
    low, high = map(Version, ends)
    row = [ends[0], *(version for version in releases if low < Version(version) < high), ends[1]]
    # `before` is the nearest earlier cell with an answer, so whatever was tried since gave none.
    tried = {Version(entry.cell.pins[package]) for entry in entries}
    seen = {at: Observation(Verdict.BROKEN) for at, version in enumerate(row) if Version(version) in tried}
    seen |= {0: Observation(Verdict.PASS), len(row) - 1: Observation(Verdict.FAIL)}
    return next((row[at] for at in next_probes(row, seen, Strategy())), None)
