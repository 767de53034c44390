"""An audit: what does not run, the known bugs, and the changes that fix them."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from fixedin.audit.changes import Change, ChangeFinder, Resolve
from fixedin.audit.code import Code, MissingName
from fixedin.audit.environment import AuditedEnvironment, environments_of
from fixedin.audit.findings import Finding, findings_in, is_set_aside
from fixedin.audit.inputs import AuditSubject
from fixedin.catalogue.catalogue import Catalogue, ledger_date
from fixedin.extensions.mismatches import find_mismatches
from fixedin.ledger.status import Status
from fixedin.model.workspace import Impact
from fixedin.solver.objections import Incompatibility, Objections
from fixedin.solver.request import Limit
from fixedin.solver.solution import Refusal
from fixedin.solver.weights import BUG_WEIGHTS


class AuditOptions(Struct, frozen=True, kw_only=True):
    ignored: Collection[str] = ()  # ids of bugs to leave out
    held: Collection[str] = ()
    pins: Mapping[str, str] = {}  # an upgrade to describe
    limits: Sequence[Limit] = ()  # further bounds that every change keeps
    every_finding: bool = False  # whatever the code uses
    fix_each: bool = False  # find each bug's own fix too, which takes a search for each
    resolve: Resolve | None = None


class Upgrade(Struct, frozen=True, kw_only=True):
    """What `AuditOptions.pins` would do."""

    change: Change
    remaining: tuple[str, ...]  # bugs; one that is untested afterwards is not shown to be fixed
    breaks: tuple[MissingName, ...]
    newest_unbroken: dict[str, str | None]  # for each package of `breaks`, the newest release with no break


class Audit(Struct, frozen=True, kw_only=True):
    subject: AuditSubject
    environment: AuditedEnvironment  # of several alternatives, the worst; the change is for this one
    considered: int
    ledger_date: str | None
    releases_date: str | None
    incompatible: list[Incompatibility]
    findings: list[Finding]  # every bug whose packages are here, clear ones too; gravest first
    ignored: list[str]
    change: Change | None  # the combined fix
    refusal: str  # why there is none, where the file's own wishes conflict
    fixes: dict[str, Change]  # by bug, its own
    rejected: list[str]  # changes that uv refused
    upgrade: Upgrade | None

    @property
    def assumed(self) -> dict[str, str]:
        """What an install takes today, of the packages that the file names or that the answer rests on."""
        telling = {*self.subject.listing.unpinned, *self.subject.listing.partial}
        for finding in self.findings:
            telling.update(finding.packages)
        for each in self.incompatible:
            telling.update(each.packages)
        return {name: version for name, version in self.environment.assumed.items() if name in telling}


def audit(catalogue: Catalogue, subject: AuditSubject, options: AuditOptions = AuditOptions()) -> Audit:  # noqa: B008
    """Of a listing's alternatives, each bug is judged at its worst."""
    code = Code(subject.project, catalogue) if subject.project else None
    environments = environments_of(subject.listing, catalogue)
    unconcerned = _bugs_not_in_code(catalogue, code, options) | set(options.ignored)
    clashes = [_incompatible(catalogue, each, subject.site_packages, unconcerned) for each in environments]
    if code:  # a fork for another machine may well run other code
        clashes[0] += code.missing_names(environments[0].releases)
    harms = []
    for environment, own in zip(environments, clashes, strict=True):
        harms.append((len(own), _harm(catalogue, environment, unconcerned)))
    worst = environments.pop(harms.index(max(harms)))
    found = findings_in(catalogue, [worst, *environments], code, options.every_finding)
    findings = [finding for finding in found if finding.bug.id not in options.ignored]

    def finder_of(environment: AuditedEnvironment, further: Sequence[Limit] = ()) -> ChangeFinder:
        limits = [*options.limits, *further]
        if code:
            limits += code.names_to_keep(environment.releases)
        return ChangeFinder(
            catalogue,
            environment,
            held=options.held,
            ignored=unconcerned,
            limits=limits,
            resolve=options.resolve,
        )

    finder = finder_of(worst)
    finders = [finder]
    change, refusal = None, ""
    if any(clashes) or options.limits or any(finding.counts for finding in findings):
        if code and (restoring := code.names_to_restore(worst.releases)):
            finders.insert(0, finder_of(worst, restoring))
        change, refusal = _combined_fix(finders, must_help=not (any(clashes) or options.limits))
    fixes = {}
    for finding in findings:
        if options.fix_each and finding.counts:
            own_finder = finder if finding.environment is worst else finder_of(finding.environment)
            if fix := own_finder.fix_of(finding.bug.id):
                fixes[finding.bug.id] = fix
    return Audit(
        subject=subject,
        environment=worst,
        considered=len(catalogue.bugs),
        ledger_date=ledger_date(catalogue.bugs),
        releases_date=catalogue.releases.newest_date,
        incompatible=_without_repeats(clashes),
        findings=findings,
        ignored=sorted(finding.bug.id for finding in found if finding.bug.id in options.ignored),
        change=change,
        refusal=refusal,
        fixes=fixes,
        rejected=list(dict.fromkeys(line for each in finders for line in each.rejected)),
        upgrade=_upgrade(finder.moving(options.pins), findings, code, worst) if options.pins else None,
    )


def _bugs_not_in_code(catalogue: Catalogue, code: Code | None, options: AuditOptions) -> set[str]:
    """Of all bugs, since a change may bring one that the environment does not have."""
    found = set()
    for known in catalogue.bugs:
        if code and is_set_aside(code.reach(known.bug), options.every_finding):
            found.add(known.bug.id)
    return found


def _incompatible(
    catalogue: Catalogue,
    environment: AuditedEnvironment,
    site_packages: Sequence[str],
    unconcerned: Collection[str],
) -> list[Incompatibility]:
    """What is known not to run. Where a bug says the same as a rule, the bug speaks for both."""
    releases, answers = environment.releases, environment.answers(catalogue)
    told_by_bugs = []
    for known in catalogue.bugs_in(releases):
        bug = known.bug
        if answers[bug.id].status is not Status.AFFECTED or bug.impact is Impact.WRONG_RESULT or bug.intended:
            continue
        if bug.id in unconcerned or set(bug.axes) == set(known.claims.causes):
            told_by_bugs.append(set(known.claims.causes))
    found = []
    for each in Objections(catalogue, environment.python).find(releases):
        if not (each.evidence == "rule" and set(each.packages) in told_by_bugs):
            found.append(each)
    for mismatch in find_mismatches(releases, catalogue.releases, site_packages):
        pair = {name: releases[name] for name in (mismatch.other, mismatch.package) if name in releases}
        if not any(each.packages.keys() == pair.keys() for each in found):
            found.append(Incompatibility(pair, mismatch.why, "read"))
    return found


def _harm(catalogue: Catalogue, environment: AuditedEnvironment, unconcerned: Collection[str]) -> float:
    answers, total = environment.answers(catalogue), 0.0
    for known in catalogue.bugs_in(environment.versions):
        bug = known.bug
        if answers[bug.id].status is Status.AFFECTED and bug.id not in unconcerned and not bug.intended:
            total += BUG_WEIGHTS[bug.impact]
    return total


def _combined_fix(finders: Sequence[ChangeFinder], *, must_help: bool) -> tuple[Change | None, str]:
    """From the first finder whose limits can be kept, with what refused the one before."""
    refusal = ""
    for finder in finders:
        try:
            change = finder.combined_fix()
        except Refusal as refused:
            refusal = refusal or refused.problem
            continue
        if change and must_help and not change.fixes:
            change = None
        return change, refusal
    return None, refusal


def _without_repeats(clashes: Sequence[Sequence[Incompatibility]]) -> list[Incompatibility]:
    """One for each set of releases, and one for each missing name."""
    found: dict[object, Incompatibility] = {}
    for own in clashes:
        for each in own:
            key = each.name if isinstance(each, MissingName) else frozenset(each.packages.items())
            found.setdefault(key, each)
    return list(found.values())


def _upgrade(
    change: Change, findings: Sequence[Finding], code: Code | None, environment: AuditedEnvironment
) -> Upgrade:
    remaining = []
    for finding in findings:
        if finding.is_affected and not finding.set_aside and finding.bug.id not in change.fixes:
            remaining.append(finding.bug.id)
    breaks, newest = [], {}
    if code:
        breaks = code.missing_names(change.releases)
        for package in dict.fromkeys(name for each in breaks for name in each.packages):
            newest[package] = code.newest_with_every_name(package, environment.python)
    return Upgrade(change=change, remaining=tuple(remaining), breaks=tuple(breaks), newest_unbroken=newest)
