"""The `blame` command: lock both sides, name the culprits, then find the release of each."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace
from packaging.version import Version

from fixedin.bisect import candidates, snapshots
from fixedin.bisect.probes import ReleaseProber
from fixedin.bisect.script import Repro
from fixedin.bisect.snapshots import Side, Snapshot
from fixedin.environments import lock_diff
from fixedin.environments.factories import (
    forced_python,
)
from fixedin.environments.releases import File
from fixedin.environments.request import LockRequest, pinned_releases
from fixedin.environments.sources import Sources
from fixedin.environments.targets import Target
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock, with_stack
from fixedin.model.repeats import PASSES_IF_FLAKY
from fixedin.model.swaps import Culprit
from fixedin.model.workspace import Experiment
from fixedin.runner.culprits import PYTHON, Blamed, exactly, name_culprits
from fixedin.runner.listing_locks import ListingLock, lock_listing
from fixedin.runner.prober import Prober
from fixedin.runner.session import Session
from fixedin.search.bisection import search, spans
from fixedin.search.ddmin import Cause
from fixedin.util.errors import (
    INFRASTRUCTURE_ERROR,
    NEEDS_ATTENTION,
    InfrastructureError,
    InputError,
    UnsupportedHost,
)


class NarrowedCulprit(Culprit, frozen=True, kw_only=True):
    """A culprit, with the release between its two versions at which the verdict flips."""

    introduced: str | None = None
    last_good: str | None = None
    fixed: str | None = None  # for a package that went back to an older release
    unknown: tuple[str, ...] = ()


class Blame(Struct, kw_only=True):
    """The result of `blame`. It is filled in as the search goes, so a fault of the machine loses nothing."""

    experiment: Experiment
    blamed: Blamed | None = None
    example: Judgement | None = None
    culprits: list[NarrowedCulprit] = []
    naming_probes: int = 0
    release_probes: int = 0
    notes: list[str] = []
    problem: str = ""
    fault: str = ""

    @property
    def changed(self) -> list[str]:
        return lock_diff.changed(self.blamed.good, self.blamed.bad) if self.blamed else []

    @property
    def causes(self) -> tuple[Cause, ...]:
        return self.blamed.causes if self.blamed else ()

    @property
    def exit_code(self) -> int:
        return INFRASTRUCTURE_ERROR if self.fault else 0 if self.culprits else NEEDS_ATTENTION

    def as_json(self) -> dict[str, Any]:
        return {
            "culprits": to_builtins(self.culprits),
            "carried": self.causes[0].carried if self.causes else (),
            "other_causes": [cause.culprits for cause in self.causes[1:]],
            "changed": self.changed,
            "failure": self.example.reason if self.example else None,
            "naming_probes": self.naming_probes,
            "release_probes": self.release_probes,
            "notes": self.notes,
            "problem": self.fault or self.problem or None,
        }


def blame(session: Session, prober: Prober, repro: Repro, good: Snapshot, bad: Snapshot) -> Blame:
    """Find which of the packages that differ between two environments cause a failure."""
    if not repro.requirements and (isinstance(good, datetime) or isinstance(bad, datetime)):
        hint = "Name what the script needs with --with, or in a PEP 723 block."
        raise InputError("A date alone does not say which packages to install.", hint)
    result = Blame(experiment=repro.experiment, notes=list(repro.warnings))
    try:
        sides = [
            snapshots.side_of(session.sources, session.backend.target, n, s, repro.requirements)
            for n, s in (("good", good), ("bad", bad))
        ]
        forced = forced_python(session.settings)
        pythons = (
            [forced] * 2
            if forced
            else _pythons(session.sources, session.backend.target, sides, repro.requires_python)
        )
        _blame(session, prober, sides, pythons, result)
    except InfrastructureError as fault:
        result.fault = str(fault)
    session.cache.trim()
    return result


def _blame(
    session: Session, prober: Prober, sides: Sequence[Side], pythons: Sequence[str], result: Blame
) -> None:
    locks = []
    for side, python in zip(sides, pythons, strict=True):
        try:
            made = lock_listing(session.locker, side.available, python, as_of=side.date, again=prober.force)
            verdict, problem = Verdict.UNINSTALLABLE, made.resolved.problem
        except UnsupportedHost as error:
            verdict, problem = Verdict.SKIPPED, str(error)
        if problem:
            result.problem = f"The {side.name} environment is {verdict} on Python {python}: {problem}"
            return
        result.notes += _caveats(side, made)
        locks.append(made.resolved.lock)
    good, bad = locks
    if (date := sides[1].date) and prober.judge(bad, 1, "the bad environment").verdict is Verdict.PASS:
        bad = _with_yanked(session.sources, prober, bad, date, result)
    if good.python == bad.python and not lock_diff.changed(good, bad):
        result.problem = "The two environments hold the same packages."
        return
    blamed = result.blamed = name_culprits(prober, good, bad)
    result.problem, result.naming_probes = blamed.problem, len(prober.probed)
    if blamed.causes:
        if prober.flaky:
            result.notes.append(f"It fails only at times, so each pass was run {PASSES_IF_FLAKY} times.")
        result.example = prober.shows_bug(bad, 1, "the bad environment")
        result.culprits = [NarrowedCulprit(**asdict(blamed.culprit(name))) for name in blamed.culprits]
        for at, culprit in enumerate(result.culprits):
            result.culprits[at] = _with_release(session, prober, blamed, culprit)
        result.release_probes = len(prober.probed) - result.naming_probes


def _pythons(sources: Sources, target: Target, sides: Sequence[Side], requires_python: str) -> list[str]:
    """The Python of each side: its own, or else one that suits both."""
    held = [files for side in sides for files in side.available.files.values()]
    for side in sides:
        held += pinned_releases(
            sources, LockRequest(pins={}, requirements=side.available.requirements)
        ).values()
    # Of the earliest date, so that both sides have wheels for it.
    dates = sorted(side.date for side in sides if side.date)[:1]
    held += [(File("dated-0-py3-none-any.whl", "", uploaded=date),) for date in dates]
    stated = next((side.python for side in sides if side.python), None)
    shared = stated or candidates.best_python([], held, candidates.allowed_pythons(requires_python), target)
    return [side.python or shared for side in sides]


def _caveats(side: Side, made: ListingLock) -> Iterator[str]:
    available, lock = side.available, made.resolved.lock
    if made.left_out:
        yield f"Left out of the {side.name} side: {'; '.join(made.left_out.values())}."
    if available.other_builds:
        builds = ", ".join(available.other_builds)
        yield f"On the {side.name} side, the ordinary release stands in for {builds}."
    filled = [f"{p.name} {p.version}" for p in lock.packages if p.name not in available.pins]
    if filled and not side.date:
        yield f"Not in the {side.name} listing, and so resolved by its date: {', '.join(filled)}."


def _with_yanked(sources: Sources, prober: Prober, bad: Lock, date: datetime, result: Blame) -> Lock:
    """The lock with releases that have since been yanked, as one that breaks things often is."""
    yanked = snapshots.since_yanked(sources, bad, date)
    lock = exactly(prober, yanked, bad.python) if yanked else None
    if not isinstance(lock, Lock):
        return bad
    names = ", ".join(f"{name} {version}" for name, version in yanked.items())
    result.notes.append(f"The bad side has releases that were the newest then and are yanked now: {names}.")
    return lock_diff.mix(bad, lock, yanked)


def _with_release(
    session: Session, prober: Prober, blamed: Blamed, culprit: NarrowedCulprit
) -> NarrowedCulprit:
    """Search between its two versions, with the other culprits at their bad ones."""
    name, good, bad = culprit.package, culprit.good, culprit.bad
    if name == PYTHON or good is None or bad is None:
        return culprit
    low, high = sorted((good, bad), key=Version)
    project = candidates.project_of(session.sources, name)
    between = [v for v in project.versions() if Version(low) < Version(v) < Version(high) and "+" not in v]
    changes = blamed.causes[0].changes
    held = blamed.mixed(changes)
    # Packages that cannot be parted have to move together.
    others = changes - {name} if blamed.causes[0].separable else frozenset()

    def measure(version: str, times: int) -> tuple[Lock | None, Judgement]:
        label = f"{name} {version}"
        if version in (good, bad):
            return None, prober.judge(held if version == bad else blamed.mixed(others), times, label)
        for lock in _locks_at(prober, held, name, version, others & set(blamed.culprits)):
            judgement = prober.judge(lock, times, label)
            if judgement.verdict.decisive or judgement.verdict is Verdict.FLAKY:
                break
        return None, judgement

    line = ReleaseProber(prober, name, measure)
    cost = candidates.costs(
        session.sources, session.cache, session.backend.target, project, held.python, line.moves_torch
    )
    found = spans(
        search([low, *between, high], line.probe, prober.strategy(cost=cost, speculate=name != "torch"))
    )
    span = next((span for span in found if bad in span.failing), None)
    if span is None:
        return culprit
    return replace(
        culprit,
        introduced=span.introduced,
        last_good=span.last_good,
        fixed=span.fixed,
        unknown=span.unknown_before + span.unknown_after,
    )


def _locks_at(
    prober: Prober, held: Lock, name: str, version: str, unmoved: frozenset[str]
) -> Iterator[Lock | Judgement]:
    """The release alone in the held lock; then, in case it cannot run there, with what it needs."""
    if name != "torch":
        alone = exactly(prober, {name: version}, held.python)
        yield lock_diff.mix(held, alone, [name]) if isinstance(alone, Lock) else alone
    whole = prober.lock(
        LockRequest(pins={name: version}, python=held.python, exact_python=True, preferred=held.versions)
    )
    if isinstance(whole, Lock):
        yield lock_diff.mix(held, whole, with_stack([name], held) | whole.versions.keys() - unmoved)
    elif name == "torch":
        yield whole
