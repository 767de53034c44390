"""The `bisect` command: search the releases, confirm each edge, and perhaps go on to the commit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack

from msgspec import Struct
from msgspec.structs import replace

from fixedin.bisect import candidates
from fixedin.bisect.boundaries import Boundary, Commit, explained
from fixedin.bisect.commits import CommitSearch, Repository
from fixedin.bisect.probes import ReleaseProber
from fixedin.bisect.results import Bisection, BisectOptions, FailingRange
from fixedin.environments import rules
from fixedin.environments.releases import Project, best_file
from fixedin.judging.signatures import learn
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.failure import Signature
from fixedin.runner.prober import signed
from fixedin.runner.session import Session
from fixedin.runner.swap import SwapResult, swap_test
from fixedin.runner.trials import Trial
from fixedin.search.bisection import Observation, Span, search, spans
from fixedin.util.errors import InfrastructureError


class Subject(Struct, frozen=True, kw_only=True):
    """A script or a bug, made ready to be searched."""

    line: ReleaseProber
    project: Project
    releases: list[str]
    python: str | None
    exact_python: bool
    start: tuple[str, ...] = ()  # known or said to fail
    prepare: Callable[[], str] = str  # runs first, and returns why the search cannot go on
    trial_at: Callable[[str], tuple[Trial, Evidence]]
    record_swap: Callable[[Boundary, SwapResult], None] = lambda *_: None
    requirements: tuple[str, ...] = ()
    bug: str | None = None
    notes: tuple[str, ...] = ()


def bisect(session: Session, question: BisectOptions, subject: Subject) -> Bisection:
    """Find the releases of one package that have a failure."""
    line = subject.line
    result = Bisection(
        package=question.package,
        experiment=line.prober.trial.experiment,
        requirements=subject.requirements,
        bug=subject.bug,
        releases=subject.releases,
        yanked=set(filter(subject.project.is_yanked, subject.releases)),
        judgements=line.judgements,
        locks=line.locks,
        notes=list(subject.notes),
    )
    try:
        with ExitStack() as holds:
            repository = None
            if question.repo:  # first, so that a mistyped path costs no search
                with session.progress.activity("cloning the repository"):
                    repository = Repository(
                        question.repo, holds.enter_context(session.builder.scratch.folder())
                    )
            _find_ranges(session, question, subject, result)
            if repository:
                _find_commits(session, holds, repository, question, subject, result)
    except InfrastructureError as fault:
        result.fault = str(fault)
    session.cache.trim()
    return result


def _find_ranges(session: Session, question: BisectOptions, subject: Subject, result: Bisection) -> None:
    line, prober = subject.line, subject.line.prober
    result.problem = subject.prepare()
    if result.problem:
        return
    result.experiment = prober.trial.experiment

    def find() -> list[FailingRange]:
        found, before = spans(_answers(session, question, subject)), len(prober.probed)
        findings = [_finding(subject, span) for span in found]
        result.further_probes += len(prober.probed) - before
        return findings

    found = result.findings = prober.believed(find)
    verdicts = {judgement.verdict for judgement in line.judgements.values()}
    if not found and Verdict.FLAKY in verdicts:
        flaky = ", ".join(v for v in result.tried if line.judgements[v].verdict is Verdict.FLAKY)
        result.problem = f"No release fails every time. Flaky: {flaky}. Have the script repeat its trigger."
    elif not found:
        others = ", ".join(sorted(verdict for verdict in verdicts if not verdict.decisive))
        result.problem = "No release has the failure." + (f" Some gave {others}." if others else "")
    elif not result.saw_a_pass and result.experiment.signature == Signature():
        result.problem = "No release that was tried passes, so the script itself may be at fault."


def _answers(session: Session, question: BisectOptions, subject: Subject) -> dict[str, Observation]:
    line, project = subject.line, subject.project

    def has_file(version: str) -> bool:
        forced = subject.python if subject.exact_python else None
        return forced is None or best_file(project.files(version), forced, session.backend.target) is not None

    hopeful = [version for version in subject.releases if has_file(version) or version in subject.start]
    strategy = line.prober.strategy(
        cost=candidates.costs(
            session.sources, session.cache, session.backend.target, project, subject.python, line.moves_torch
        ),
        landmarks=candidates.landmarks(hopeful),
        speculate=question.package != "torch",
        exhaustive=question.exhaustive,
    )
    answers = search(hopeful, line.probe, strategy, start=subject.start)
    # The others need no search, but those at an edge belong in the answer. Each is refused at once.
    found = spans(answers)
    for version in _at_edges(subject.releases, found) if found else subject.releases:
        if version not in hopeful:
            answers[version] = line.probe(version, 1)
    return {version: answers[version] for version in subject.releases if version in answers}


def _at_edges(releases: Sequence[str], found: Sequence[Span]) -> Iterator[str]:
    place = releases.index
    for span in found:
        yield from releases[place(span.last_good) if span.last_good else 0 : place(span.failing[0])]
        yield from releases[place(span.failing[-1]) : place(span.fixed) if span.fixed else None]


def _finding(subject: Subject, span: Span) -> FailingRange:
    line = subject.line
    example = line.judgements[span.failing[0]]
    trial, evidence = subject.trial_at(span.failing[0])
    signature = learn(example.failure) if span.kind and example.failure else trial.experiment.signature
    edges = (
        [Boundary(event="introduced", passing=span.last_good, failing=span.failing[0])]
        if span.last_good
        else []
    )
    edges += [Boundary(event="fixed", passing=span.fixed, failing=span.failing[-1])] if span.fixed else []
    boundaries = []
    for edge in edges:
        prober = line.prober.for_trial(signed(subject.trial_at(edge.failing)[0], signature))
        swap = swap_test(prober, line.package, line.locks[edge.passing], line.locks[edge.failing])
        subject.record_swap(edge, swap)
        boundaries.append(explained(prober, line.package, edge, swap))
    return FailingRange(
        span=span,
        signature=signature,
        example=example,
        given=_given(line, span, boundaries),
        evidence=evidence,
        boundaries=tuple(boundaries),
    )


def _given(line: ReleaseProber, span: Span, boundaries: Sequence[Boundary]) -> dict[str, str]:
    """What was asked for in every failing release, and the versions of whatever else is to blame."""
    shared = set.intersection(*(set(line.locks[version].requirements) for version in span.failing))
    given = {rules.name_of(each): str(rules.parse(each).specifier) for each in sorted(shared)}
    for moved in (moved for boundary in boundaries for moved in boundary.causes if moved.bad):
        given[moved.package] = f"=={moved.bad}" + (".*" if moved.package == "python" else "")
    return {name: specifier for name, specifier in given.items() if specifier and name != line.package}


def _find_commits(
    session: Session,
    holds: ExitStack,
    repository: Repository,
    question: BisectOptions,
    subject: Subject,
    result: Bisection,
) -> None:
    line = subject.line
    for at, finding in enumerate(result.findings):
        boundaries = []
        for edge in finding.boundaries:
            prober = line.prober.for_trial(signed(subject.trial_at(edge.failing)[0], finding.signature))
            commit = Commit(problem="Another package makes the difference, so no commit was sought.")
            if not edge.causes:
                commits = CommitSearch(
                    holds,
                    session.builder,
                    session.metadata,
                    prober,
                    repository,
                    line.package,
                    question.repo_folder,
                )
                commit = commits.find(edge, *(line.locks[version] for version in edge.releases))
                if not (commit.commit or commit.candidates):
                    result.problem = f"No commit was found. {commit.problem}"
            boundaries.append(replace(edge, commit=commit))
        result.findings[at] = replace(finding, boundaries=tuple(boundaries))
