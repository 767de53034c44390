"""An audit, as the JSON that docs/audit.md describes."""

from typing import Any

from msgspec import to_builtins

from fixedin.audit.changes import Change
from fixedin.audit.findings import Finding
from fixedin.audit.report import Audit, Upgrade
from fixedin.ledger.fixes import fixed_in
from fixedin.ledger.status import Status


def audit_json(audit: Audit) -> dict[str, Any]:
    listing, project = audit.subject.listing, audit.subject.project
    telling = {*audit.deciding, *listing.unpinned, *listing.partial}
    findings, clear = [], []
    for finding in audit.findings:
        if finding.answer.status is Status.CLEAR:
            clear.append(_finding(finding, audit))
        else:
            findings.append(_finding(finding, audit))
    answer = {
        "python": listing.python,
        "versions": listing.full_versions,
        "unpinned": listing.unpinned,
        "extras": listing.extras,
        "assumed": {name: version for name, version in audit.environment.assumed.items() if name in telling},
        "unread": listing.unread,
        "unresolved": audit.environment.unresolved,
        "findings": findings,
        "incompatible": to_builtins(audit.incompatible),
        "clear": clear,
        "escape": _change(audit.change),
        "refusal": audit.refusal or None,
        "rejected": audit.rejected,
        "ignored": audit.ignored,
        "considered": audit.considered,
        "ledger_date": audit.ledger_date,
        "releases_date": audit.releases_date,
    }
    if project:
        unread = to_builtins(project.unread)
        answer["project"] = {"files": project.files, "unread": unread, "undeclared": audit.subject.undeclared}
    if audit.upgrade:
        answer["upgrade"] = _upgrade(audit.upgrade)
    return answer


def _finding(finding: Finding, audit: Audit) -> dict[str, Any]:
    bug, fixes = finding.bug, finding.fixes()
    is_fixed = audit.change is not None and bug.id in audit.change.fixes
    answer = {
        "bug": bug.id,
        **to_builtins(finding.answer),
        "impact": bug.impact,
        "intended": bug.intended,
        "ranges": finding.ranges,
        "fixed_in": fixed_in(fixes),
        "fixes": [fix.as_json() for fix in fixes],
        "last_good": finding.last_good(),
        "least_change": _change(audit.fixes.get(bug.id)),
        "fix": audit.change.moves if audit.change and is_fixed else {},
        "title": bug.title,
        "workaround": bug.advice or None,
        "links": bug.links,
    }
    if finding.reach:
        answer |= {"use": finding.reach.use, "places": to_builtins(finding.reach.places)}
        answer["set_aside"] = finding.set_aside
    return answer


def _change(change: Change | None) -> dict[str, Any] | None:
    if change is None:
        return None
    return {
        "change": change.moves,
        "reasons": change.reasons,
        "pins": change.pins,
        "removes": change.removes,
        "lifts": change.relaxes,
        "requirements": change.requirements,
        "escapes": change.fixes,
        "enters": change.introduces,
        "untested": change.untested,
        "incompatible": to_builtins(change.incompatible),
        "warnings": change.warnings,
        "needs_python": change.needs_python,
        "checked": change.checked,
        "unverified": change.unchecked,
        "verified": not change.unchecked,
        "resolved": change.resolved,
    }


def _upgrade(upgrade: Upgrade) -> dict[str, Any]:
    moves = _change(upgrade.change) or {}
    shown = ("untested", "change", "reasons", "pins", "removes", "lifts", "incompatible", "warnings")
    return {
        "fixed": upgrade.change.fixes,
        "introduced": upgrade.change.introduces,
        "remaining": upgrade.remaining,
        "breaks": to_builtins(upgrade.breaks),
        "newest_unbroken": upgrade.newest_unbroken,
        **{key: moves[key] for key in shown},
    }
