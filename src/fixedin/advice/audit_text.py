"""An audit, as text for a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from fixedin.advice.audit import Audit, AuditFinding
from fixedin.advice.remediation import Remediation
from fixedin.ledger.status import Answer, Status
from fixedin.model.cells import Evidence
from fixedin.util.text import one_line

MOST_NAMED = 6


def _versions(versions: Mapping[str, str], joint: str = ", ") -> str:
    return joint.join(f"{name} {version}" for name, version in versions.items())


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _some(names: Sequence[str]) -> str:
    rest = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + rest


def _basis(exposure: Answer) -> str:
    if exposure.evidence is Evidence.SIMULATED:
        return "inferred, from simulated runs" if exposure.inferred else "simulated"
    return "inferred" if exposure.inferred else "measured"


def audit_lines(audit: Audit, source: str) -> Iterator[str]:
    date = (
        f"the ledger's newest record is of {audit.ledger_date}"
        if audit.ledger_date
        else "the ledger is empty"
    )
    packages = _count(len(audit.listing.versions) + len(audit.listing.unpinned), "package")
    yield f"{one_line(source)}: {packages}. Considered {_count(audit.considered, 'known bug')}; {date}."
    affected = audit.with_status(Status.AFFECTED)
    headings: dict[str, list[AuditFinding]] = {}
    for finding in audit.findings:
        exposure = finding.exposure
        name = (
            "Not affected"
            if exposure.status is Status.CLEAR
            else exposure.status.capitalize().replace("-", " ")
        )
        basis = "" if exposure.status in (Status.UNTESTED, Status.CANNOT_RUN) else f" ({_basis(exposure)})"
        headings.setdefault(name + basis, []).append(finding)
    for heading, findings in headings.items():
        yield f"\n{heading}"
        for finding in findings:
            yield from _finding_lines(finding)
    if audit.ignored:
        yield f"\nIgnored: {', '.join(audit.ignored)}"
    yield ""
    if audit.escape:
        yield from _escape_lines(audit.escape)
    escaped = audit.escape.escapes if audit.escape else ()
    if stuck := [finding.bug.id for finding in affected if finding.bug.id not in escaped]:
        yield f"No recorded release that fits this environment escapes {', '.join(stuck)}."
    if not affected:
        untested = len(audit.with_status(Status.UNTESTED))
        yield f"No known bug is shown to affect this{f'; {untested} untested' if untested else ''}."


def _finding_lines(finding: AuditFinding) -> Iterator[str]:
    bug, exposure = finding.bug, finding.exposure
    if exposure.status is Status.CLEAR:
        yield f"  {bug.id}: {one_line(exposure.reason)}"
        return
    yield f"  {bug.id}: {one_line(bug.title)}"
    yield f"    {one_line(exposure.reason)}"
    if finding.forked:
        yield f"    The file gives {_versions(finding.forked)} to another Python or platform."
    if exposure.status is Status.AFFECTED and bug.advice:
        yield f"    Workaround: {one_line(bug.advice)}"


def _escape_lines(escape: Remediation) -> Iterator[str]:
    yield f"Smallest change: {' '.join(f'{name}=={version}' for name, version in escape.change.items())}"
    for name in escape.escapes:
        basis = ["simulated"] * (name in escape.simulated)
        basis += ["inferred: these versions were not run together"] * (name in escape.inferred)
        yield f"  Escapes {name} ({'; '.join(basis) or 'measured'})."
    if escape.untested:
        yield f"  Untested there: {', '.join(escape.untested)}."
    if escape.needs_python:
        yield f"  It needs Python {escape.needs_python}; this file does not say which is in use."
    if escape.checked:
        yield f"  Checked against the requirements of {_some(escape.checked)}."
    if escape.unverified:
        yield f"  Unverified: the catalogue does not store the requirements of {_some(escape.unverified)}."
