"""From new records to events: narrow a change to one release, confirm it, and name its cause."""

from msgspec.structs import replace
from packaging.version import Version

from fixedin.ledger.store import Entry
from fixedin.model.cells import Verdict
from fixedin.model.repeats import REPEATS
from fixedin.planning.selection import Point
from fixedin.watch import causes, history, host_changes, new_releases
from fixedin.watch.events import EventKind, PendingComparison
from fixedin.watch.journal import ANSWERED, Asked, Done
from fixedin.watch.state import WatchRun, event_at


class RegressionDetector:
    def __init__(self, watch: WatchRun) -> None:
        self._watch = watch
        self._inherited = set(watch.journal.questions())
        # Those with no record yet are asked again if they are due here.
        self._open = {each for each in self._inherited if self._in_scope(each) and self._entry(each)}
        self._probed: set[PendingComparison] = set()
        self._confirmed: set[str] = set()

    def ask(self, question: PendingComparison) -> None:
        self._watch.journal.add(Asked(question))
        self._open.add(question)

    def move(self, question: PendingComparison, device: str) -> None:
        self.ask(replace(question, lane=replace(question.lane, device=device)))
        self._close(question)

    def is_waiting(self, bug: str) -> bool:
        return any(question.lane.bug == bug for question in self._open)

    def settle(self) -> None:
        """Answer every question that can be answered, from the oldest release up."""
        seen: set[PendingComparison] = set()
        while waiting := self._open - seen:
            question = min(waiting, key=lambda each: (Version(each.version), each.id))
            seen.add(question)
            with self._watch.faults_noted():
                if self._advance(question):
                    seen = {each for each in seen if each.lane != question.lane}

    def forget_unmeasured(self) -> None:
        """The next night finds these by itself, and a night that recorded nothing must change no file."""
        for question in self._open - self._inherited:
            if self._entry(question) is None:
                self._watch.journal.remove(Asked(question))

    def _advance(self, question: PendingComparison) -> bool:
        """Take one step. Returns whether it learnt something that calls for another look."""
        watch, package = self._watch, question.package
        entry = self._entry(question)
        if entry is None:
            if self._was_skipped(question):
                self._close(question)
            return False
        if not entry.verdict.decisive and self._was_cut_short(question):
            return False
        entries = watch.lane(question.lane)
        kind, before = history.step_to(entry, entries, package)
        if before is None or kind is EventKind.UNCHANGED:
            # Until the releases before it have run, it may yet turn out to be a fix.
            if not any(self._precedes(other, question) for other in self._open):
                if before is not None:
                    watch.announce(event_at(entry, EventKind.UNCHANGED, package, question.version))
                self._close(question)
            return False
        releases = new_releases.releases(watch, package)
        untried = [v for v in releases if replace(question, version=v) not in self._probed]
        if version := history.next_to_narrow(before, entry, entries, package, untried):
            return self._probe(replace(question, version=version), entry)
        if entry.cell.id not in self._confirmed:
            return self._confirm(entry)
        if before.cell.id not in self._confirmed:
            return self._confirm_baseline(before, question)
        event = event_at(entry, kind, package, question.version, before.cell.pins[package])
        locks = (watch.ledger.lock(each.record) for each in (before, entry))
        if explained := causes.explain(watch, event, watch.plan_again(entry), *locks):
            watch.announce(explained)
        self._close(question)
        return False

    def _probe(self, question: PendingComparison, like: Entry) -> bool:
        watch = self._watch
        pins = like.cell.pins | {question.package: question.version}
        point = Point(subject=like.cell.bug, pins=pins, swept=question.package)
        if planned := watch.plan_in(question.lane, point, like.cell.python):
            self.ask(question)
            if not watch.measure([planned]).results:
                return False
        self._probed.add(question)
        return True

    def _confirm(self, entry: Entry) -> bool:
        """A repeat that disagrees turns the entry flaky, which the next look will see."""
        planned = self._watch.plan_again(entry)
        if planned is None or not self._watch.confirm(planned, self._watch.ledger):
            return False  # it waits for a machine that can repeat it
        self._confirmed.add(entry.cell.id)
        return True

    def _confirm_baseline(self, before: Entry, question: PendingComparison) -> bool:
        """If the earlier release has changed too, the cause is this machine and not the new one."""
        watch = self._watch
        fresh = watch.run.results.get(before.cell.id)
        planned = None if fresh and fresh.judgement.attempts >= REPEATS else watch.plan_again(before)
        if planned:
            result = watch.repeat(planned)
            if result is None:
                return False
            host_changes.note_rerun(watch, before, result)
            if result.contradicts:
                for other in [each for each in self._open if each.lane == question.lane]:
                    self._close(other)
        self._confirmed.add(before.cell.id)
        return True

    def _close(self, question: PendingComparison) -> None:
        # Another copy of results/ may hold an inherited question, and only a note can reach it there.
        if question in self._inherited:
            self._watch.journal.add(Done(question.id, ANSWERED))
        self._watch.journal.remove(Asked(question))
        self._open.discard(question)

    def _entry(self, question: PendingComparison) -> Entry | None:
        return history.at_release(self._watch.lane(question.lane), question.package, question.version, None)

    def _precedes(self, other: PendingComparison, question: PendingComparison) -> bool:
        same_line = (other.lane, other.package) == (question.lane, question.package)
        return same_line and Version(other.version) < Version(question.version)

    def _was_skipped(self, question: PendingComparison) -> bool:
        """Or its release has been deleted: either way no record will come."""
        watch, pin = self._watch, (question.package, question.version)
        project = watch.session.sources.project(question.package)
        return not (project and project.spelling(question.version)) or any(
            result.verdict is Verdict.SKIPPED
            and (result.cell.bug, result.cell.device) == (question.lane.bug, question.lane.device)
            and pin in result.cell.pins.items()
            for result in watch.run.results.values()
        )

    def _was_cut_short(self, question: PendingComparison) -> bool:
        """Other companions might yet give an answer."""
        run, pin = self._watch.run, (question.package, question.version)
        late = any(cell.bug == question.lane.bug and pin in cell.pins.items() for cell in run.postponed)
        return late or (
            bool(run.faults) and len(self._watch.ledger.workspace.bugs[question.lane.bug].axes) > 1
        )

    def _in_scope(self, question: PendingComparison) -> bool:
        scope = self._watch.scope
        axes = next((bug.axes for bug in scope.bugs if bug.id == question.lane.bug), ())
        here = question.lane.platform == self._watch.session.backend.target.platform
        return here and question.package in axes and question.package in (scope.packages or axes)
