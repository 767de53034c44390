"""The smallest change of versions that escapes some bugs and walks into no other."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from fixedin.advice.catalogue import KnownBug
from fixedin.advice.requirements import StoredRequirements
from fixedin.ledger.status import Answer, Status
from fixedin.listings.version_evidence import PYTHON, Listing
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.versions import release

MOST_TRIED = 5000
UNFIT = (Verdict.BROKEN, Verdict.UNINSTALLABLE, Verdict.OTHER_ERROR, Verdict.FLAKY)


class Remediation(Struct, frozen=True, kw_only=True):
    change: dict[str, str]  # applied whole
    escapes: tuple[str, ...]
    inferred: tuple[str, ...]  # of those, the bugs that were not run at exactly the new versions
    simulated: tuple[str, ...]  # of those, the bugs for which only a stand-in was run
    untested: tuple[str, ...]  # other bugs that the old versions were clear of, and the new ones may not be
    needs_python: str  # what the new releases ask for, where the listing names no Python
    checked: tuple[str, ...]  # packages known to accept the change
    unverified: tuple[str, ...]  # packages whose requirements the catalogue does not store


class Search:
    """Best first. Each step takes the first thing still wrong, and moves a package that has a part in it."""

    def __init__(self, bugs: Sequence[KnownBug], listing: Listing, stored: StoredRequirements) -> None:
        self._bugs, self._listing, self._stored = bugs, listing, stored
        self._judged: dict[tuple[str | None, ...], Answer] = {}
        self._before = {known.bug.id: self._exposure(known, {}).status for known in bugs}

    def escape(self, targets: Sequence[str]) -> Remediation | None:
        queue: list[tuple[tuple[int, ...], tuple[tuple[str, str], ...]]] = [((), ())]
        seen = set()
        for _ in range(MOST_TRIED):
            if not queue:
                break
            change = dict(heapq.heappop(queue)[1])
            movable = self._first_problem(change, targets)
            if movable is None:
                return self._described(change, targets)
            for step in self._steps(change, movable):
                if (key := tuple(sorted(step.items()))) not in seen:
                    seen.add(key)
                    heapq.heappush(queue, (self._cost(step), key))
        return None

    def _exposure(self, known: KnownBug, change: Mapping[str, str]) -> Answer:
        key = (known.bug.id, *(change.get(axis) for axis in known.bug.axes))
        if key not in self._judged:
            versions, partial = self._listing.versions | dict(change), self._listing.partial - change.keys()
            self._judged[key] = known.status(replace(self._listing, versions=versions, partial=partial))
        return self._judged[key]

    def _first_problem(self, change: dict[str, str], targets: Sequence[str]) -> Sequence[str] | None:
        """The packages that could fix it; None if nothing is wrong."""
        versions = self._listing.versions | change
        for name, other in self._stored.conflicts(versions, change, self._listing.python):
            return () if other == PYTHON else (name, other)
        for known in self._bugs:
            name, now = known.bug.id, self._exposure(known, change).status
            if name in targets and now is not Status.CLEAR:
                return known.bug.axes
            if now is Status.AFFECTED and self._before[name] is not Status.AFFECTED:
                return known.bug.axes
            if change.keys() & known.bug.axes and _known_unfit(known, versions):
                return known.bug.axes
        return None

    def _steps(self, change: dict[str, str], movable: Sequence[str]) -> Iterator[dict[str, str]]:
        for name in movable:
            if name in change:
                continue
            current = self._listing.versions.get(name)
            for version in self._stored.releases(name):
                if current is None or release(version) != release(current):
                    yield change | {name: version}

    def _cost(self, change: Mapping[str, str]) -> tuple[int, ...]:
        """Fewest packages, then fewest downgrades, then the shortest way by major, minor and patch."""
        downgrades, way = 0, [0, 0, 0]
        for name, version in change.items():
            old, new = release(self._listing.versions.get(name, "")), release(version)
            downgrades += new < old
            pairs = list(zip_longest(old.release, new.release, fillvalue=0))[:3]
            first = next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))
            for at, (a, b) in enumerate(pairs[first:], first):
                way[at] += abs(a - b) if at == first else b if new > old else -b
        return (len(change), downgrades, *way)

    def _described(self, change: dict[str, str], targets: Sequence[str]) -> Remediation:
        after = {known.bug.id: self._exposure(known, change) for known in self._bugs}
        versions = self._listing.versions | change
        checked = {name for name, version in versions.items() if self._stored.has(name, version)}
        checked |= self._stored.resolved_with(change, versions)
        lost = [name for name, was in self._before.items() if was is Status.CLEAR]
        asked = [self._stored.needs(name, version, None).get(PYTHON, ()) for name, version in change.items()]
        pythons = sorted({str(part) for specifier in asked for part in specifier})
        return Remediation(
            needs_python="" if self._listing.python else ",".join(pythons),
            change=change,
            escapes=tuple(targets),
            inferred=tuple(name for name in targets if after[name].inferred),
            simulated=tuple(name for name in targets if after[name].evidence is Evidence.SIMULATED),
            untested=tuple(name for name in lost if after[name].status is Status.UNTESTED),
            checked=tuple(sorted(checked)),
            unverified=tuple(sorted({*versions, *self._listing.unpinned} - checked)),
        )


def _known_unfit(known: KnownBug, versions: Mapping[str, str]) -> bool:
    """Whether these versions were tried together, and never ran the bug's script to a verdict."""
    wanted = [(axis, release(versions.get(axis, ""))) for axis in known.bug.axes]
    same = [
        e for e in known.entries if all(release(e.cell.pins[axis]) == version for axis, version in wanted)
    ]
    return bool(same) and all(entry.verdict in UNFIT for entry in same)
