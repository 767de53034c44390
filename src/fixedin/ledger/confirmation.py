"""Which passes of a bug are believed, and which of its edges are confirmed. Pure."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from fixedin.ledger.entries import Entry, is_lax_pass
from fixedin.ledger.neighbours import VerdictFlip, flips_of
from fixedin.model.cells import Kind, Resolution, Verdict
from fixedin.model.lockfile import Lock, differ_only_in
from fixedin.model.records import Record
from fixedin.model.repeats import attempts_wanted
from fixedin.model.swaps import EdgeSide, Swap, SwapOutcome
from fixedin.model.versions import version_key


class Edge(NamedTuple):
    """A passing and a failing cell at neighbouring releases of one package."""

    package: str
    passing: Entry
    failing: Entry

    def __str__(self) -> str:
        good, bad = (side.cell.pins[self.package] for side in (self.passing, self.failing))
        return f"{self.package} {bad} and {good} in {self.failing.cell.bug}"


class Confirmations:
    """One bug's entries and swaps, read together. `Ledger.confirmations` makes one."""

    def __init__(
        self, entries: Iterable[Entry], swaps: Iterable[Swap], lock_of: Callable[[Record], Lock]
    ) -> None:
        self._entries = entries = list(entries)
        self._lock_of = lock_of
        said = {(entry.cell.id, entry.record.environment): entry.verdict for entry in entries}
        self._flaky = {entry.cell.kind for entry in entries if entry.verdict is Verdict.FLAKY}
        self._by_edge: dict[tuple[str, EdgeSide, EdgeSide], list[Swap]] = defaultdict(list)
        for swap in swaps:
            verdicts = [said.get((side.cell, side.environment)) for side in (swap.passing, swap.failing)]
            if verdicts == [Verdict.PASS, Verdict.FAIL]:
                self._by_edge[swap.edge].append(swap)
        for same in self._by_edge.values():
            if any(swap.verdict is Verdict.FLAKY for swap in same):
                self._flaky.add(same[0].kind)

    def is_flaky(self, kind: Kind = Kind.TRIGGER) -> bool:
        """Whether attempts of this script have disagreed in any one environment."""
        return kind in self._flaky

    def is_believed(self, entry: Entry) -> bool:
        """False only for a pass of a flaky bug that has had too few attempts to rule out luck."""
        return self._is_enough(entry.cell.kind, entry.verdict, entry.attempts)

    @property
    def unbelieved(self) -> list[Entry]:
        """The passes that need more attempts."""
        return [entry for entry in self._entries if not self.is_believed(entry)]

    def swap(self, package: str, passing: Entry, failing: Entry) -> Swap | None:
        """The swap that counts for this edge, if one was recorded."""
        sides = (EdgeSide.of(entry.record, package) for entry in (passing, failing))
        return self._standing(self._by_edge.get((package, next(sides), next(sides)), []))

    def is_confirmed(self, package: str, passing: Entry, failing: Entry) -> bool:
        """Whether changing this package alone is known to flip the verdict between these two cells."""
        if not (self.is_believed(passing) and are_comparable(passing, failing)):
            return False
        if self.rests_on_lax_pass(package, passing, failing):
            return False
        if passing.was_spared_imports or failing.was_spared_imports:
            return False  # the next run checks the imports on both sides
        if swap := self.swap(package, passing, failing):
            return swap.outcome is SwapOutcome.CONFIRMED
        return not self.needs_swap(package, passing, failing)

    def rests_on_lax_pass(self, package: str, passing: Entry, failing: Entry) -> bool:
        """Whether the passing release has never passed under today's rule. Every swap ran under it."""
        if not is_lax_pass(passing.record):
            return False
        swap = self.swap(package, passing, failing)
        return swap is None or swap.verdict is not Verdict.PASS

    def is_edge_confirmed(self, package: str, passing: Iterable[Entry], failing: Iterable[Entry]) -> bool:
        """Whether a swap holds between some two cells across an edge, and is refuted between none."""
        pairs = list(product(passing, failing))
        for pair in pairs:
            swap = self.swap(package, *pair)
            if swap and swap.outcome is SwapOutcome.REFUTED:
                return False
        return any(self.is_confirmed(package, *pair) for pair in pairs)

    def needs_swap(self, package: str, passing: Entry, failing: Entry) -> bool:
        """Whether the two locks differ in more than the package."""
        return not differ_only_in(package, self._lock_of(passing.record), self._lock_of(failing.record))

    @property
    def standing(self) -> list[Swap]:
        """The swap that counts, for each edge that has one."""
        return [swap for same in self._by_edge.values() if (swap := self._standing(same))]

    @property
    def refuted(self) -> list[Swap]:
        """One swap for each edge that is not its package's own doing. Its `causes` say whose it is."""
        return [swap for swap in self.standing if swap.outcome is SwapOutcome.REFUTED]

    def _standing(self, same: list[Swap]) -> Swap | None:
        # Where machines disagree the refutation stands, since a false fix is the worse mistake.
        def weight(swap: Swap) -> tuple[object, ...]:
            against = (swap.outcome is SwapOutcome.REFUTED, swap.verdict is Verdict.FLAKY)
            return (*against, swap.outcome is SwapOutcome.CONFIRMED, bool(swap.causes), repr(swap))

        believed = (swap for swap in same if self._is_enough(swap.kind, swap.verdict, swap.attempts))
        return max(believed, key=weight, default=None)

    def _is_enough(self, kind: Kind, verdict: Verdict | None, attempts: int) -> bool:
        return attempts >= attempts_wanted(verdict, 0, flaky=kind in self._flaky)


def are_comparable(passing: Entry, failing: Entry) -> bool:
    """Whether a pass and a failure come from one script on one kind of machine."""
    here, there = ((e.cell.bug, e.cell.kind, e.cell.platform, e.cell.device) for e in (passing, failing))
    return here == there and (passing.verdict, failing.verdict) == (Verdict.PASS, Verdict.FAIL)


def edges_of(entries: Iterable[Entry]) -> list[Edge]:
    """Where one bug's verdict flips between neighbouring releases of an axis.

    Cells that share their other pins are neighbours. Where the whole axis flips, so are the two with the most
    pins in common, as when a sweep had to move a companion. An edge that spans a narrower one is left out.
    """
    axes: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        cell = entry.cell
        if entry.verdict.decisive and cell.resolution is Resolution.DATED:
            for package in cell.pins:
                axes[package, cell.kind, cell.platform, cell.device].append(entry)
    found = [edge for (package, *_), cells in axes.items() for edge in _edges_on(package, cells)]
    return [edge for edge in found if not any(_spans(edge, other) for other in found)]


def _edges_on(package: str, entries: list[Entry]) -> Iterable[Edge]:
    found = list(flips_of(entries, package))
    verdicts_at: dict[object, set[Verdict]] = defaultdict(set)
    for entry in entries:
        verdicts_at[version_key(entry.cell.pins[package])].add(entry.verdict)
    for flip in flips_of(entries, package, same_pins=False):
        sides = (flip.passing[0], flip.failing[0])
        if all(len(verdicts_at[version_key(side.cell.pins[package])]) == 1 for side in sides):
            found.append(flip)
    edges = filter(None, (_closest(package, flip) for flip in found))
    return {(edge.passing.cell.id, edge.failing.cell.id): edge for edge in edges}.values()


def _spans(edge: Edge, other: Edge) -> bool:
    """Whether `other` changes one pin alone, and so says more exactly what happens across `edge`."""
    name = other.package
    if not are_comparable(edge.passing, other.failing) or _moved(other) != {name} or name not in _moved(edge):
        return False
    good, inner_good, inner_bad, bad = (
        version_key(side.cell.pins[name])
        for side in (edge.passing, other.passing, other.failing, edge.failing)
    )
    is_same = (good, bad) == (inner_good, inner_bad) and _moved(edge) == {name}
    return not is_same and (good <= inner_good < inner_bad <= bad or good >= inner_good > inner_bad >= bad)


def _moved(edge: Edge) -> set[str]:
    good, bad = edge.passing.cell.pins, edge.failing.cell.pins
    return {name for name in good.keys() & bad.keys() if good[name] != bad[name]}


def _closest(package: str, flip: VerdictFlip[Entry]) -> Edge | None:
    def distance(edge: Edge) -> tuple[int, bool, bool]:
        one, other = edge.passing.cell, edge.failing.cell
        return len(_moved(edge)), one.python != other.python, one.cuda != other.cuda

    pairs = product(flip.passing, flip.failing)
    return min((Edge(package, *pair) for pair in pairs if are_comparable(*pair)), key=distance, default=None)
