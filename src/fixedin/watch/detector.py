"""From new records to events: narrow a change to one release, confirm it, and name its cause."""

from collections.abc import Collection

from msgspec.structs import replace
from packaging.version import Version

from fixedin.ledger.store import Entry
from fixedin.model.cells import Verdict
from fixedin.model.repeats import REPEATS
from fixedin.planning.selection import Point
from fixedin.runner.executor import Postponed
from fixedin.watch.announcer import Announcer
from fixedin.watch.cells import WatchPlanner, WatchRunner
from fixedin.watch.events import EventKind, PendingComparison, event_at
from fixedin.watch.history import WatchHistory, at_release, next_to_narrow, step_to
from fixedin.watch.host_changes import HostChanges
from fixedin.watch.journal import ANSWERED, Asked, Done, Journal
from fixedin.watch.options import Scope


class RegressionDetector:
    """Compares each new release with the one before. What it cannot finish waits in the journal."""

    def __init__(
        self,
        scope: Scope,
        journal: Journal,
        history: WatchHistory,
        planner: WatchPlanner,
        runner: WatchRunner,
        announcer: Announcer,
        host: HostChanges,
    ) -> None:
        self._journal = journal
        self._history = history
        self._planner = planner
        self._runner = runner
        self._announcer = announcer
        self._host = host
        self._axes = {bug.id: bug.axes for bug in scope.bugs}
        self._inherited = set(journal.comparisons())
        watched = {(bug.id, package) for bug in scope.bugs for package in scope.axes_of(bug)}
        # Those with no record yet are added again if they are due here.
        self._open = {c for c in self._inherited if (c.series.bug, c.package) in watched and self._entry(c)}
        self._probed: set[PendingComparison] = set()
        self._confirmed: set[str] = set()

    def add(self, comparison: PendingComparison) -> None:
        self._journal.add(Asked(comparison))
        self._open.add(comparison)

    def move(self, comparison: PendingComparison, device: str) -> None:
        self.add(replace(comparison, series=replace(comparison.series, device=device)))
        self._close(comparison)

    def is_waiting(self, bug: str) -> bool:
        return any(comparison.series.bug == bug for comparison in self._open)

    def settle(self, except_bugs: Collection[str] = ()) -> None:
        """Finish every comparison that can be finished, from the oldest release up."""
        seen = {each for each in self._open if each.series.bug in except_bugs}
        while waiting := self._open - seen:
            comparison = min(waiting, key=lambda each: (Version(each.version), each.id))
            seen.add(comparison)
            with self._runner.faults_noted():
                if self._advance(comparison):
                    seen = {each for each in seen if each.series != comparison.series}

    def forget_unmeasured(self) -> None:
        """Drop the comparisons with no record, so that a watch that recorded nothing changes no file."""
        for comparison in self._open - self._inherited:
            if self._entry(comparison) is None:
                self._journal.remove(Asked(comparison))

    def _advance(self, comparison: PendingComparison) -> bool:
        """Take one step. Returns whether it learnt something that calls for another look."""
        entry = self._entry(comparison)
        if entry is None:
            if self._was_skipped(comparison):
                self._close(comparison)
            return False
        if not entry.verdict.decisive and self._was_cut_short(comparison):
            return False
        package = comparison.package
        kind, before = step_to(entry, self._history.series(comparison.series), package)
        if before and kind is not EventKind.UNCHANGED and not self._is_old_news(comparison, before, entry):
            try:
                return self._follow_change(comparison, kind, before, entry)
            except Postponed:
                self._runner.run.postponed.append(entry.cell)
                return False
        # Until the releases before it have run, it may yet turn out to be a fix.
        if not any(_precedes(other, comparison) for other in self._open):
            if before is not None:
                self._announcer.announce(event_at(entry, EventKind.UNCHANGED, package, comparison.version))
            self._close(comparison)
        return False

    def _follow_change(
        self, comparison: PendingComparison, kind: EventKind, before: Entry, after: Entry
    ) -> bool:
        if self._runner.out_of_time:
            raise Postponed
        package, history = comparison.package, self._history
        untried = [
            v for v in self._planner.releases(package) if replace(comparison, version=v) not in self._probed
        ]
        if version := next_to_narrow(before, after, history.series(comparison.series), package, untried):
            return self._probe(replace(comparison, version=version), after)
        if after.cell.id not in self._confirmed:
            return self._confirm(after)
        if before.cell.id not in self._confirmed:
            return self._confirm_baseline(before, comparison)
        event = event_at(after, kind, package, comparison.version, before.cell.pins[package])
        self._announcer.announce_cause(
            event, self._planner.plan_again(after), history.lock(before), history.lock(after)
        )
        self._close(comparison)
        return False

    def _is_old_news(self, comparison: PendingComparison, before: Entry, after: Entry) -> bool:
        """Whether another device showed this change before, and has no comparison of it still to make."""
        return any(
            replace(comparison, series=series) not in self._inherited | self._open
            for series in self._history.shown_elsewhere(comparison.package, before, after)
        )

    def _probe(self, comparison: PendingComparison, like: Entry) -> bool:
        pins = like.cell.pins | {comparison.package: comparison.version}
        point = Point(subject=like.cell.bug, pins=pins, swept=comparison.package)
        if planned := self._planner.plan_in(comparison.series, point, like.cell.python):
            self.add(comparison)
            if not self._runner.measure([planned]).results:
                return False
        self._probed.add(comparison)
        return True

    def _confirm(self, entry: Entry) -> bool:
        """Repeat the new side. An attempt that disagrees turns it flaky, which the next look will see."""
        planned = self._planner.plan_again(entry)
        if planned is None or not self._runner.confirm(planned):
            return False  # it waits for a machine that can repeat it
        self._confirmed.add(entry.cell.id)
        return True

    def _confirm_baseline(self, before: Entry, comparison: PendingComparison) -> bool:
        """Run the old side again. If it has changed too, the cause is this machine and not the release."""
        fresh = self._runner.run.results.get(before.cell.id)
        planned = None if fresh and fresh.judgement.attempts >= REPEATS else self._planner.plan_again(before)
        if planned:
            result = self._runner.run_again(planned)
            if result is None:
                return False
            self._host.note_rerun(before, result)
            if result.contradicts:
                for other in [each for each in self._open if each.series == comparison.series]:
                    self._close(other)
        self._confirmed.add(before.cell.id)
        return True

    def _close(self, comparison: PendingComparison) -> None:
        # Another copy of results/ may hold an inherited one, and only a note can reach it there.
        if comparison in self._inherited:
            self._journal.add(Done(comparison.id, ANSWERED))
        self._journal.remove(Asked(comparison))
        self._open.discard(comparison)

    def _entry(self, comparison: PendingComparison) -> Entry | None:
        entries = self._history.series(comparison.series)
        return at_release(entries, comparison.package, comparison.version, None)

    def _was_skipped(self, comparison: PendingComparison) -> bool:
        """Whether no record will come: its cell was skipped, or its release has been deleted."""
        series, pin = comparison.series, (comparison.package, comparison.version)
        return not self._planner.is_on_index(dict([pin])) or any(
            result.verdict is Verdict.SKIPPED
            and (result.cell.bug, result.cell.device) == (series.bug, series.device)
            and pin in result.cell.pins.items()
            for result in self._runner.run.results.values()
        )

    def _was_cut_short(self, comparison: PendingComparison) -> bool:
        """Whether other companions might yet give an answer."""
        run, bug, pin = self._runner.run, comparison.series.bug, (comparison.package, comparison.version)
        late = any(cell.bug == bug and pin in cell.pins.items() for cell in run.postponed)
        return late or (bool(run.faults) and len(self._axes[bug]) > 1)


def _precedes(one: PendingComparison, other: PendingComparison) -> bool:
    same_line = (one.series, one.package) == (other.series, other.package)
    return same_line and Version(one.version) < Version(other.version)
