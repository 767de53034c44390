"""An audit, as text for a terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from fixedin.audit.remediation import Remediation
from fixedin.audit.report import Audit, AuditFinding, Upgrade
from fixedin.environments import rules
from fixedin.ledger.status import Answer, Status
from fixedin.model.cells import Evidence
from fixedin.model.workspace import Impact
from fixedin.solver.old.compatibility import Incompatibility
from fixedin.util.text import count, printable

MOST_NAMED = 6
_HEADINGS: dict[Status | Impact, str] = {
    Impact.WRONG_RESULT: "Silent wrong results",
    Impact.CRASH: "Crashes",
    Impact.IMPORT_ERROR: "Import errors",
    Status.UNTESTED: "Untested",
    Status.CANNOT_RUN: "The bug's script cannot run here",
    Status.CLEAR: "Not affected",
}


def audit_lines(audit: Audit, source: str) -> Iterator[str]:
    return (printable(line).replace("\n", " ") for line in _lines(audit, source))


def _lines(audit: Audit, source: str) -> Iterator[str]:
    environment, listing = audit.environment, audit.environment.listing
    date = (
        f"the ledger's newest record is of {audit.ledger_date}"
        if audit.ledger_date
        else "the ledger is empty"
    )
    packages = count(len(listing.versions) + len(listing.unpinned), "package")
    yield f"{source}: {packages}. Considered {count(audit.considered, 'known bug')}; {date}."
    yield from (f"Not read: {line}" for line in listing.unread)
    if audit.assumed:
        yield f"Not pinned, so judged at what an install takes today: {_versions(audit.assumed)}."
        yield f"  That is on Python {environment.python}, from the releases up to {audit.releases_date}."
    if audit.incompatible:
        yield from ("", "Known not to run")
        yield from _incompatible_lines(audit.incompatible)
    for kind, findings in groupby(audit.findings, _kind):
        yield from ("", _HEADINGS[kind])
        for finding in findings:
            yield from _finding_lines(finding)
    if audit.ignored:
        yield from ("", f"Ignored: {', '.join(audit.ignored)}")
    yield ""
    yield from _upgrade_lines(audit.upgrade) if audit.upgrade else _conclusion(audit)


def _kind(finding: AuditFinding) -> Status | Impact:
    return finding.bug.impact if finding.answer.status is Status.AFFECTED else finding.answer.status


def _incompatible_lines(found: Iterable[Incompatibility]) -> Iterator[str]:
    for each in found:
        yield f"  {_versions(each.packages, ' with ')} ({each.evidence})"
        yield f"    {each.reason}"


def _finding_lines(finding: AuditFinding) -> Iterator[str]:
    bug, answer, least = finding.bug, finding.answer, finding.least_change
    if answer.status in (Status.CLEAR, Status.CANNOT_RUN):
        yield f"  {bug.id}: {answer.reason}" + (f" ({_basis(answer)})" if answer.evidence else "")
        return
    yield f"  {bug.id}: {bug.title.strip()}"
    is_affected = answer.status is Status.AFFECTED
    yield f"    Affected ({_basis(answer)}): {answer.reason}" if is_affected else f"    {answer.reason}"
    if finding.forked:
        yield f"    The file gives {_versions(finding.forked)} to another Python, platform or extra."
    if not is_affected:
        return
    yield f"    Fixed in: {_versions(finding.fixed_in, ', or ') or 'no later release is known to be enough'}"
    if finding.obstacles:
        yield f"    Out of reach: {'; '.join(finding.obstacles)}."
    if least:
        yield f"    Least change: {_requirements(least)}"
        yield from (f"      {line}" for line in _caveats(least))
    if bug.advice:
        yield f"    Workaround: {bug.advice.strip()}"


def _conclusion(audit: Audit) -> Iterator[str]:
    affected, escape = audit.with_status(Status.AFFECTED), audit.escape
    yield from (f"Not offered, as it does not resolve: {line}" for line in audit.rejected)
    if escape:
        yield f"Smallest change: {_requirements(escape)}"
        yield from _change_lines(escape)
        for name in escape.escapes:
            basis = ["simulated"] * (name in escape.simulated)
            basis += ["inferred: these versions were not run together"] * (name in escape.inferred)
            yield f"  Escapes {name} ({'; '.join(basis) or 'measured'})."
        if escape.untested:
            yield f"  Untested there: {', '.join(escape.untested)}."
        if escape.needs_python:
            yield f"  It needs Python {escape.needs_python}; this file does not say which is in use."
        if escape.resolved:
            yield "  uv resolves the whole file with it."
        elif escape.checked:
            yield f"  Checked against the requirements of {_some(escape.checked)}."
        if escape.unverified:
            yield f"  Unverified: the requirements of {_some(escape.unverified)}. --resolve checks them."
    left = [finding for finding in affected if not (escape and finding.bug.id in escape.escapes)]
    if apart := [finding.bug.id for finding in left if finding.least_change]:
        yield f"For {', '.join(apart)}, see the least change above."
    if stuck := [finding.bug.id for finding in left if not finding.least_change]:
        yield f"No recorded release that fits this environment escapes {', '.join(stuck)}."
    if not affected:
        untested = len(audit.with_status(Status.UNTESTED))
        yield f"No known bug is shown to affect this{f'; {untested} untested' if untested else ''}."


def _upgrade_lines(upgrade: Upgrade) -> Iterator[str]:
    yield f"With {_requirements(upgrade.moves)}"
    yield from _change_lines(upgrade.moves, enters=False)
    for label, bugs in (
        ("Fixed", upgrade.fixed),
        ("Introduced", upgrade.introduced),
        ("Remaining", upgrade.remaining),
    ):
        yield f"{label}: {', '.join(bugs) or 'none'}"
    if upgrade.moves.untested:
        yield f"Untested there: {', '.join(upgrade.moves.untested)}"


def _change_lines(change: Remediation, *, enters: bool = True) -> Iterator[str]:
    yield from (f"  {name}=={version}: {change.reasons[name]}" for name, version in change.change.items())
    yield from (f"  {pin}: {why}" for pin, why in change.pins.items())
    yield from (f"  {line}" for line in _caveats(change, enters=enters))
    if change.incompatible:
        yield "  Known not to run afterwards:"
        yield from (f"  {line}" for line in _incompatible_lines(change.incompatible))


def _caveats(change: Remediation, *, enters: bool = True) -> Iterator[str]:
    if change.lifts:
        yield f"The file's own {' and '.join(change.lifts)} must go."
    if change.removes:
        yield f"Remove the old torch's nvidia-*-{change.removes[0].rpartition('-')[2]} packages."
    if change.enters and enters:
        yield f"It enters {', '.join(change.enters)}."
    yield from change.warnings


def _requirements(change: Remediation) -> str:
    """A rule's bound stands for the release that was chosen within it."""
    bounded = set(map(rules.name_of, change.pins))
    return " ".join((*(f"{n}=={v}" for n, v in change.change.items() if n not in bounded), *change.pins))


def _versions(versions: Mapping[str, str], joint: str = ", ") -> str:
    return joint.join(f"{name} {version}" for name, version in versions.items())


def _some(names: Sequence[str]) -> str:
    rest = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + rest


def _basis(answer: Answer) -> str:
    if answer.evidence is Evidence.SIMULATED:
        return "inferred, from simulated runs" if answer.inferred else "simulated"
    return "inferred" if answer.inferred else "measured"
