"""Which package made the difference between two cells, and whether that is news."""

from msgspec.structs import replace
from packaging.version import Version

from fixedin.environments import lock_diff
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock
from fixedin.planning.planner import Planned
from fixedin.runner.cell_runner import trial_of
from fixedin.runner.culprits import PYTHON, name_culprits
from fixedin.runner.prober import Prober
from fixedin.watch.events import Event, EventKind, Series, alike
from fixedin.watch.state import WatchRun

UNNAMED = "dependencies"  # the package of an event that blame could not narrow
ABSENT = "(absent)"


class _Breakage(Prober):
    """To blame, a script that breaks in this one way has failed, and one that judges has passed."""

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


def explain(
    watch: WatchRun, event: Event, planned: Planned | None, before: Lock, after: Lock
) -> Event | None:
    """The event under the name of the package that caused it; None where that was told already."""
    old, new = (lock.versions | {PYTHON: lock.python} for lock in (before, after))
    culprits = _culprits(watch, event, planned, before, after)
    if not culprits and event.package == UNNAMED:
        return None if any((e.bug, e.kind) == (event.bug, event.kind) for e in watch.raised) else event
    if event.package in culprits or not culprits:
        named = event
    elif news := [
        name for name in culprits if not _is_known(watch, event, name, old.get(name), new.get(name))
    ]:
        named = replace(event, package=news[0], version=new.get(news[0], ABSENT), previous=old.get(news[0]))
    else:
        return None
    return replace(named, others={name: new.get(name, ABSENT) for name in culprits if name != named.package})


def _culprits(watch: WatchRun, event: Event, planned: Planned | None, before: Lock, after: Lock) -> list[str]:
    if not (before.packages and after.packages) or event.verdict in (Verdict.FLAKY, Verdict.UNINSTALLABLE):
        return []
    changed = lock_diff.changed(before, after) + ([PYTHON] if before.python != after.python else [])
    if len(changed) < 2:
        return changed
    if planned is None:
        return []
    trial = trial_of(planned, after)
    prober = watch.session.prober(
        trial, force=True, kind=_Breakage if event.kind is EventKind.BROKE else Prober
    )
    good, bad = (after, before) if event.kind is EventKind.FIXED else (before, after)
    with watch.session.progress.activity(f"blaming one of {len(changed)} changed packages for {event.bug}"):
        blamed = name_culprits(prober, good, bad)
    # Each cause is enough by itself. The release in question is cleared only if none holds it.
    return list(next((c.culprits for c in blamed.causes if event.package in c.culprits), blamed.culprits))


def _is_known(watch: WatchRun, event: Event, package: str, old: str | None, new: str | None) -> bool:
    """Whether the last word on this package was the same, or the ledger shows the change on its axis."""
    told = [e for e in watch.journal.events() if (e.bug, e.package) == (event.bug, package)]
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
        for entry in watch.lane(Series.of(event.cell))
    )
