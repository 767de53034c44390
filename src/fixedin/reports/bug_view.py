"""One bug as the pages show it. Its map is read from the status function, and every claim from its map."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from fixedin.ledger.claims import bug_claims
from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import counted
from fixedin.ledger.status import PYTHON, Status, has_open_start, status
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Evidence, Verdict, device_name
from fixedin.model.workspace import Bug
from fixedin.reports.findings import BugReport
from fixedin.reports.grids import Flip, Grid, PlaceAnswer, Region, Square, collapse, edges, regions
from fixedin.reports.releases import KnownReleases
from fixedin.reports.wording import STATUSES, simulated_mark
from fixedin.solver.compatibility import TORCH
from fixedin.util.text import one_line

AFFECTED, CLEAR = STATUSES[Status.AFFECTED], STATUSES[Status.CLEAR]
CANNOT_RUN, UNTESTED = STATUSES[Status.CANNOT_RUN], STATUSES[Status.UNTESTED]
_VERDICTS = {
    AFFECTED: [Verdict.FAIL],
    CLEAR: [Verdict.PASS],
    CANNOT_RUN: [Verdict.BROKEN, Verdict.UNINSTALLABLE, Verdict.OTHER_ERROR],
}


class Phrase(Struct, frozen=True):
    """A claim: what to stress, and what qualifies it."""

    main: str
    rest: str = ""

    def __str__(self) -> str:
        return f"{self.main} {self.rest}".rstrip()


class BugView:
    def __init__(self, bug: Bug, ledger: Ledger, releases: KnownReleases) -> None:
        self.bug = bug
        self.findings = BugReport.of(bug, ledger)
        self.claims = bug_claims(ledger, bug)
        self.releases = releases
        self._ledger = ledger

    @cached_property
    def package(self) -> str:
        """Whose bug it is: the package that its id starts with, or else a cause, or else any but torch."""
        named = [name for name in self.bug.axes if f"{self.bug.id}-".startswith(f"{name}-")]
        others = sorted(self.bug.axes, key=lambda name: (name == TORCH, name not in self.claims.causes))
        return max(named, key=len, default=others[0])

    @cached_property
    def cells(self) -> list[tuple[Entry, Mapping[str, str]]]:
        """The cells that bound ranges, each with its release of every cause."""
        unpinned = set(self.claims.causes) - {*self.bug.axes, PYTHON}
        return [
            (
                entry,
                (self._ledger.lock(entry.record).versions if unpinned else {})
                | entry.cell.pins
                | {PYTHON: entry.cell.python},
            )
            for entry in counted(self.bug.axes, self.findings.entries)
        ]

    @cached_property
    def _causes(self) -> list[str]:
        known = [name for name in self.claims.causes if any(name in versions for _, versions in self.cells)]
        return sorted(known, key=lambda name: (name != self.package, name == PYTHON))

    @cached_property
    def _failing(self) -> Mapping[str, str]:
        """Where the causes that a map has no room for are held."""
        failing = [versions for entry, versions in self.cells if entry.verdict is Verdict.FAIL]
        versions = failing[-1] if failing else self.cells[-1][1]
        return {name: versions[name] for name in self._causes if name in versions}

    def _map(self, axes: list[str]) -> Grid:
        held = {name: version for name, version in self._failing.items() if name not in axes}

        def read(versions: dict[str, str]) -> PlaceAnswer:
            answer = status(self.claims, held | versions)
            decided = answer.status in (Status.AFFECTED, Status.CLEAR)
            simulated = decided and answer.evidence is Evidence.SIMULATED
            return PlaceAnswer(STATUSES[answer.status], simulated, answer.reason)

        releases = {
            name: self.releases.since(name, (own[name] for _, own in self.cells if name in own))
            for name in axes
        }
        cells = [(entry, own) for entry, own in self.cells if held.items() <= own.items()]
        return collapse(releases, read, cells, _VERDICTS, self.releases.label, (CLEAR, AFFECTED))

    @cached_property
    def grid(self) -> Grid | None:
        """Over the first two causes."""
        return self._map(self._causes[:2]) if self._causes else None

    @cached_property
    def _further(self) -> list[Grid]:
        return [self._map([name]) for name in self._causes[2:] if name in self._failing]

    @property
    def held(self) -> str:
        """The releases at which the map holds any further cause, in words."""
        return self.findings.versions({grid.axes[0]: self._failing[grid.axes[0]] for grid in self._further})

    @cached_property
    def affected(self) -> list[Phrase]:
        """A phrase for each region of the map, so a range of two packages is stated once."""
        if not (grid := self.grid):
            return []
        further = [
            words
            for each in self._further
            for region in regions(each, AFFECTED, _was_stopped)
            for words in self._extents(each, region)
        ]
        found = []
        for region in regions(grid, AFFECTED, _was_stopped):
            own, *beside = self._extents(grid, region)
            words = [f"with {' and '.join(beside + further)}"] if beside else []
            squares = [grid.squares[row][column] for row in region.rows for column in region.columns]
            if all(square.simulated for square in squares if square.look == AFFECTED):
                words.append(simulated_mark(Evidence.SIMULATED).strip())
            elif any(square.simulated for square in squares):
                words.append("(in part simulated)")
            found.append(Phrase(own, " ".join(words)))
        return found

    @property
    def without_range(self) -> str:
        """What to say where no release is affected."""
        if not self.findings.entries:
            return "its records are stale" if self._ledger.stale(self.bug.id) else "not run yet"
        if any(entry.verdict in (Verdict.FAIL, Verdict.FLAKY) for entry in self.findings.entries):
            return "fails only in cells that bound no range"
        return "no cell has shown the bug"

    @cached_property
    def remarks(self) -> list[str]:
        """What qualifies the range: the only machines that show the bug, and edges that a swap refuted."""
        ranges = self.findings.ranges
        places = sorted({place for each in ranges for own in each.only_on.values() for place in own})
        found = [f"Seen only on {' and '.join(map(device_name, places))}."] if places else []
        for swap in self._ledger.confirmations(self.bug.id).refuted:
            moves = [
                f"{each.package} {each.bad or 'absent'} against {each.good or 'absent'}"
                for each in swap.culprits
            ]
            edge = f"{swap.package} {swap.failing.version} fails and {swap.passing.version} passes"
            cause = f"the difference lies in {', '.join(moves)}" if moves else one_line(swap.reason)
            found.append(f"{edge}, but not because of {swap.package} alone: {cause}.")
        return list(dict.fromkeys(found))

    @property
    def evidence(self) -> str:
        """How many cells ran, and on which GPUs, in a sentence."""
        findings = self.findings
        on_gpu = sum(bool(entry.record.gpu) for entry in findings.entries)
        gpus = f"{on_gpu} ran on a GPU: {findings.gpus}" if on_gpu else findings.gpus
        return f"{'; '.join([*findings.evidence, gpus])}." if findings.entries else ""

    @cached_property
    def edges(self) -> list[Flip]:
        """Each release of a cause at which the bug starts or ends."""
        grids = [*self.grid.each_way(), *self._further] if self.grid else []
        return [edge for grid in grids for edge in edges(grid, {AFFECTED: [CLEAR], CLEAR: [AFFECTED]})]

    def is_whole(self, edge: Flip) -> bool:
        """Whether an edge holds beside every release of its companion that has the bug."""
        grids = [each for each in self.grid.each_way() if each.axes[0] == edge.companion] if self.grid else []
        return all(
            run.releases[0] in edge.companions
            for grid in grids
            for run, squares in zip(grid.rows, grid.squares, strict=True)
            if any(square.look == AFFECTED for square in squares)
        )

    def _extents(self, grid: Grid, region: Region) -> list[str]:
        """A region's releases of each package, with the ends that no measurement closes."""
        sides = list(zip(grid.axes, (grid.rows, grid.columns), (region.rows, region.columns), strict=False))
        ends = {name: (runs[own[0]].releases[0], runs[own[-1]].releases[-1]) for name, runs, own in sides}
        held = {name: version for name, version in self._failing.items() if name not in ends}
        bounds = self.claims.bounds(held)
        for name, (first, last) in ends.items():
            line = self.claims.lines[name]
            bounds[name] = (line.places(first)[0], line.places(last)[1])
        found = []
        for name, runs, own in sides:
            (first, last), is_open = ends[name], has_open_start(self.claims, name, bounds)
            start = f"{first} (or earlier)" if is_open else first
            if own.stop == len(runs):
                found.append(f"{name} {start} and later")
            elif first == last:
                found.append(f"{name} {first}{' or earlier' if is_open else ''}")
            else:
                found.append(f"{name} {start} to {last}")
        return found


def _was_stopped(square: Square) -> bool:
    """Whether something else fails there first. That does not end a range."""
    stopped = any(entry.verdict is Verdict.OTHER_ERROR for entry in square.entries)
    return square.look == CANNOT_RUN or (square.look == UNTESTED and stopped)
