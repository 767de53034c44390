"""Which passes of a bug are believed, and which of its edges are confirmed. Pure."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from fixedin.ledger.entries import Entry
from fixedin.model.cells import Kind, Verdict
from fixedin.model.lockfile import Lock, differ_only_in
from fixedin.model.records import PASSES_IF_FLAKY, Record
from fixedin.model.swaps import EdgeSide, Swap, SwapOutcome


class Confirmations:
    """One bug's entries and swaps, read together. `Ledger.confirmations` makes one."""

    def __init__(
        self, entries: Iterable[Entry], swaps: Iterable[Swap], lock_of: Callable[[Record], Lock]
    ) -> None:
        entries = list(entries)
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

    def swap(self, package: str, passing: Entry, failing: Entry) -> Swap | None:
        """The swap that counts for this edge, if one was recorded."""
        sides = (EdgeSide.of(entry.record, package) for entry in (passing, failing))
        return self._standing(self._by_edge.get((package, next(sides), next(sides)), []))

    def is_confirmed(self, package: str, passing: Entry, failing: Entry) -> bool:
        """Whether changing this package alone is known to flip the verdict between these two cells."""
        if not (self.is_believed(passing) and are_comparable(passing, failing)):
            return False
        if swap := self.swap(package, passing, failing):
            return swap.outcome is SwapOutcome.CONFIRMED
        return not self.needs_swap(package, passing, failing)

    def needs_swap(self, package: str, passing: Entry, failing: Entry) -> bool:
        """Whether the two locks differ in more than the package."""
        return not differ_only_in(package, self._lock_of(passing.record), self._lock_of(failing.record))

    @property
    def refuted(self) -> list[Swap]:
        """One swap for each edge that is not its package's own doing. Its `causes` say whose it is."""
        standing = (self._standing(same) for same in self._by_edge.values())
        return [swap for swap in standing if swap and swap.outcome is SwapOutcome.REFUTED]

    def _standing(self, same: list[Swap]) -> Swap | None:
        # Where machines disagree the refutation stands, since a false fix is the worse mistake.
        rank = [SwapOutcome.INCONCLUSIVE, SwapOutcome.CONFIRMED, SwapOutcome.REFUTED]
        return max(
            (swap for swap in same if self._is_enough(swap.kind, swap.verdict, swap.attempts)),
            key=lambda swap: (rank.index(swap.outcome), bool(swap.causes), swap.attempts, repr(swap)),
            default=None,
        )

    def _is_enough(self, kind: Kind, verdict: Verdict | None, attempts: int) -> bool:
        return verdict is not Verdict.PASS or kind not in self._flaky or attempts >= PASSES_IF_FLAKY


def are_comparable(passing: Entry, failing: Entry) -> bool:
    """Whether a pass and a failure come from one script on one kind of machine."""
    here, there = ((e.cell.bug, e.cell.kind, e.cell.platform, e.cell.device) for e in (passing, failing))
    return here == there and (passing.verdict, failing.verdict) == (Verdict.PASS, Verdict.FAIL)
