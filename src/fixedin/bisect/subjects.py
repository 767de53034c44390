"""Make a bare script, or a bug of the catalogue, ready to be bisected."""

from collections.abc import Sequence
from functools import partial

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from fixedin.bisect import candidates
from fixedin.bisect.boundaries import Boundary
from fixedin.bisect.probes import BugAxis, ReleaseProber, with_prober
from fixedin.bisect.releases import Subject
from fixedin.bisect.results import BisectOptions
from fixedin.bisect.script import Repro
from fixedin.environments import rules
from fixedin.environments.factories import (
    forced_python,
)
from fixedin.environments.releases import Project
from fixedin.environments.request import LockRequest, pinned_releases, spelling
from fixedin.environments.sources import Sources
from fixedin.judging.verdict import Judgement
from fixedin.ledger.confirmation import Edge
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Bug, Origin, Workspace
from fixedin.planning.selection import Selection
from fixedin.runner.cell_runner import Reuse, trial_of
from fixedin.runner.edges import record_swap
from fixedin.runner.prober import bare_trial
from fixedin.runner.session import Session
from fixedin.runner.swap import SwapResult
from fixedin.runner.trials import Trial
from fixedin.util.errors import InputError


def of_script(session: Session, question: BisectOptions, repro: Repro) -> Subject:
    """A user's script, on whatever each release resolves to."""
    package = question.package
    project, releases, start = _releases(session.sources, question, question.specifier or "")
    requirements = tuple(_freed(each, package) for each in repro.requirements)
    requirements = tuple(each for each in requirements if each != package)
    held = pinned_releases(session.sources, LockRequest(pins={}, requirements=requirements))
    forced = forced_python(session.settings)
    python = forced or candidates.best_python(
        [project.files(version) for version in releases],
        list(held.values()),
        candidates.allowed_pythons(repro.requires_python),
        session.backend.target,
    )
    # Another Python may stand in where a release has no wheel, unless the script rules some out.
    exact = bool(forced or repro.requires_python)
    prober = session.prober(bare_trial(repro.experiment), force=question.force, repeats=question.repeats)

    def lock_of(version: str) -> Lock | Judgement:
        pins = {package: version}
        return prober.lock(
            LockRequest(pins=pins, requirements=requirements, python=python, exact_python=exact)
        )

    line = ReleaseProber(prober, package, with_prober(prober, package, lock_of))

    def learn_signature() -> str:
        for version in start:
            lock = lock_of(version)
            judgement = line.judgements[version] = prober.learn_at(lock, f"{package} {version}")
            if judgement.verdict is not Verdict.FAIL:
                return f"--fails-at: {package} {version} gives {judgement.verdict}: {judgement.reason}"
        return ""

    return Subject(
        line=line,
        project=project,
        releases=releases,
        python=python,
        exact_python=exact,
        start=start,
        prepare=learn_signature,
        trial_at=lambda _: (prober.trial, Evidence.MEASURED),
        requirements=requirements,
        notes=repro.warnings,
    )


def of_bug(
    session: Session,
    question: BisectOptions,
    workspace: Workspace,
    bug: Bug,
    held: Sequence[str],
    ledger: Ledger | None,
) -> Subject:
    """A bug along one of its axes. With a ledger, each release and each swap is recorded."""
    package = question.package
    declared = workspace.matrix.packages.get(package)
    specifier = question.specifier
    if specifier is None and declared:
        listed = sorted([*declared.listed, bug.reported.pins[package]], key=Version)
        specifier = f">={listed[0]},<={listed[-1]}" if declared.listed else declared.specifier
    project, releases, start = _releases(session.sources, question, specifier or "")
    reported = project.spelling(bug.reported.pins[package])
    pins = {
        name: spelling(session.sources, name, version, Origin()) for name, version in _held(bug, held).items()
    }
    runner = session.cell_runner(ledger, Reuse(force=question.force)) if ledger else None
    cells = BugAxis(bug, package, pins, session.planner(Selection()), runner, session.progress)
    first = next(cells.candidates(releases[-1]))
    prober = session.prober(bare_trial(first.experiment), force=question.force, repeats=question.repeats)
    if ledger and ledger.confirmations(bug.id).is_flaky(first.cell.kind):
        prober.note_flaky()
    line = ReleaseProber(prober, package, partial(cells.measure, prober))

    def trial_at(version: str) -> tuple[Trial, Evidence]:
        planned = cells.planned(version)
        return trial_of(planned, line.locks[version]), planned.cell.evidence

    def record(boundary: Boundary, swap: SwapResult) -> None:
        if ledger and swap.verdict is not None:
            passing, failing = (
                ledger.entry(cells.planned(version).settled(line.locks[version]).id)
                for version in (boundary.passing, boundary.failing)
            )
            if passing and failing:
                record_swap(ledger, Edge(package, passing, failing), swap, session.backend.name)

    return Subject(
        line=line,
        project=project,
        releases=releases,
        python=forced_python(session.settings) or bug.python,
        exact_python=forced_python(session.settings) is not None,
        start=start or tuple(version for version in releases if version == reported),
        trial_at=trial_at,
        record_swap=record,
        requirements=bug.requirements,
        bug=bug.id,
        notes=() if ledger else ("This bug is not in a workspace of yours, so no ledger has these probes.",),
    )


def axis_of(bug: Bug, package: str | None) -> str:
    if package in bug.axes or (package is None and len(bug.axes) == 1):
        return package or bug.axes[0]
    problem = f"{package} is not an axis of {bug.id}." if package else f"{bug.id} has several axes."
    raise InputError(problem, f"Give --package one of: {', '.join(bug.axes)}.")


def _held(bug: Bug, requirements: Sequence[str]) -> dict[str, str]:
    for each in requirements:
        if not rules.exact_pins([each]).keys() & set(bug.axes):
            hint = f"Pin one of {', '.join(bug.axes)} as NAME==VERSION, or add it to `with` in bug.yaml."
            raise InputError(f"With --bug, --with can only hold another axis, which {each!r} does not.", hint)
    return rules.exact_pins(requirements)


def _releases(
    sources: Sources, question: BisectOptions, specifier: str
) -> tuple[Project, list[str], tuple[str, ...]]:
    project = candidates.project_of(sources, question.package)
    releases = candidates.releases_in(project, specifier, prereleases=question.prereleases)
    if question.fails_at is None:
        return project, releases, ()
    start = spelling(sources, question.package, question.fails_at, Origin())
    if not SpecifierSet(specifier).contains(start, prereleases=True):
        raise InputError(f"--fails-at: {start} is outside the range {specifier!r}.", "Widen --range.")
    return project, sorted({*releases, start}, key=Version), (start,)


def _freed(requirement: str, package: str) -> str:
    """The requirement without its pin, if it is of the searched package; its extras still apply."""
    parsed = Requirement(requirement)
    if rules.name_of(requirement) == package:
        parsed.specifier = SpecifierSet()
    return str(parsed)
