"""Raise events: each once, and under the name of the package that caused it."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Protocol

from msgspec.structs import replace
from packaging.version import Version

from fixedin.environments import lock_diff
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock
from fixedin.planning.planner import Planned
from fixedin.runner.cell_runner import trial_of
from fixedin.runner.culprits import PYTHON, name_culprits
from fixedin.runner.executor import Postponed
from fixedin.runner.prober import Prober
from fixedin.runner.trials import Trial
from fixedin.util.progress import Progress
from fixedin.watch.events import Event, EventKind, Series, alike
from fixedin.watch.history import WatchHistory
from fixedin.watch.journal import EventRaised, Journal

UNNAMED = "dependencies"  # the package of an event that blame could not narrow
ABSENT = "(absent)"

# The packages that cause an event, given its cell and the locks before and after. Raises Postponed.
FindCulprits = Callable[[Event, Planned, Lock, Lock], list[str]]


class Announcer:
    """Writes the changes that a watch finds to the journal, and keeps the non-changes for its report."""

    def __init__(
        self,
        journal: Journal,
        history: WatchHistory,
        blame: FindCulprits,
        unchanged: list[Event],
        to_send: bool,
    ) -> None:
        """With `to_send`, events wait for a notifier."""
        self._journal = journal
        self._history = history
        self._blame = blame
        self._unchanged = unchanged
        self._to_send = to_send
        self._raised: list[Event] = []

    def announce(self, event: Event) -> None:
        if event.kind is EventKind.UNCHANGED:
            self._unchanged.append(event)
        elif all(event.id != earlier.id for earlier in self._journal.events()):
            self._raised.append(replace(event, raised=now(), to_send=self._to_send))
            self._journal.add(EventRaised(self._raised[-1]))

    def announce_cause(self, event: Event, planned: Planned | None, before: Lock, after: Lock) -> None:
        """Announce the event under the package that caused it, unless that was told already."""
        old, new = (lock.versions | {PYTHON: lock.python} for lock in (before, after))
        culprits = self._culprits(event, planned, before, after)
        if culprits and event.package not in culprits:
            news = [
                name for name in culprits if not self._is_known(event, name, old.get(name), new.get(name))
            ]
            if not news:
                return
            event = replace(
                event, package=news[0], version=new.get(news[0], ABSENT), previous=old.get(news[0])
            )
        elif event.package == UNNAMED and any(
            (e.bug, e.kind) == (event.bug, event.kind) for e in self._raised
        ):
            return
        self.announce(replace(event, others={n: new.get(n, ABSENT) for n in culprits if n != event.package}))

    def _culprits(self, event: Event, planned: Planned | None, before: Lock, after: Lock) -> list[str]:
        if not (before.packages and after.packages) or event.verdict in (
            Verdict.FLAKY,
            Verdict.UNINSTALLABLE,
        ):
            return []
        changed = lock_diff.changed(before, after) + ([PYTHON] if before.python != after.python else [])
        if len(changed) < 2:
            return changed
        return self._blame(event, planned, before, after) if planned else []

    def _is_known(self, event: Event, package: str, old: str | None, new: str | None) -> bool:
        """Whether the last word on this package was the same, or the ledger shows the change on its axis."""
        told = [e for e in self._journal.events() if (e.bug, e.package) == (event.bug, package)]
        if told and told[-1].kind is event.kind:
            return True
        if package not in event.cell.pins or old is None or new is None:
            return False
        low, high = sorted(map(Version, (old, new)))
        return any(
            entry.cell != event.cell
            and alike(entry.verdict, event.verdict)
            and entry.cell.pins[package] != old
            and low <= Version(entry.cell.pins[package]) <= high
            for entry in self._history.series(Series.of(event.cell))
        )


class MakeProber(Protocol):
    def __call__(self, trial: Trial, *, force: bool, kind: type[Prober]) -> Prober: ...


def find_culprits(
    make_prober: MakeProber,
    progress: Progress,
    deadline: float | None,
    event: Event,
    planned: Planned,
    before: Lock,
    after: Lock,
) -> list[str]:
    """Run blame between the two locks of an event. Raises Postponed after `deadline` (time.monotonic)."""
    kind = _BreakageProber if event.kind is EventKind.BROKE else _TimedProber
    prober = make_prober(trial_of(planned, after), force=True, kind=kind)
    assert isinstance(prober, _TimedProber)
    prober.deadline = deadline
    good, bad = (after, before) if event.kind is EventKind.FIXED else (before, after)
    with progress.activity(f"blaming one of the changed packages for {event.bug}"):
        blamed = name_culprits(prober, good, bad)
    # Each cause is enough by itself. The release in question is cleared only if none holds it.
    return list(next((c.culprits for c in blamed.causes if event.package in c.culprits), blamed.culprits))


class _TimedProber(Prober):
    """Starts no probe after the deadline."""

    deadline: float | None = None

    def judge(self, lock: Lock | Judgement, times: int, label: str) -> Judgement:
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise Postponed
        return super().judge(lock, times, label)


class _BreakageProber(_TimedProber):
    """Lets blame look for a breakage: that one reads as a failure, and any answer as a pass."""

    reason = ""

    def judge(self, lock: Lock | Judgement, times: int, label: str) -> Judgement:
        found = super().judge(lock, times, label)
        if found.verdict.decisive:
            return replace(found, verdict=Verdict.PASS)
        return replace(found, verdict=Verdict.FAIL) if found.reason == self.reason else found

    shows_bug = judge

    def learn_at(self, lock: Lock | Judgement, label: str) -> Judgement:
        self.reason = super().judge(lock, 1, label).reason
        return self.judge(lock, 1, label)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
