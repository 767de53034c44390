"""The known bugs and incompatibilities in an environment, and the changes that escape them."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct, to_builtins

from fixedin.audit.environment import AuditedEnvironment, environments
from fixedin.audit.remediation import Remediation, Remedies, Resolve
from fixedin.ledger.status import PYTHON, Answer, Status, fixed_in, last_good
from fixedin.listings.version_evidence import Listing
from fixedin.model.workspace import Bug, Impact
from fixedin.solver.knowledge import WEIGHTS, Knowledge
from fixedin.solver.old.compatibility import Incompatibility


class AuditFinding(Struct, frozen=True, kw_only=True):
    bug: Bug
    answer: Answer
    forked: dict[str, str] = {}  # the file's alternatives for another machine, where those are judged
    assumed: dict[str, str] = {}  # the bug's packages that are judged at what an install takes today
    fixed_in: dict[str, str] = {}  # alternatives
    last_good: dict[str, str] = {}
    least_change: Remediation | None = None
    obstacles: tuple[str, ...] = ()  # what keeps the releases of `fixed_in` out of reach


class Upgrade(Struct, frozen=True, kw_only=True):
    """What some pins would do to the bugs."""

    fixed: tuple[str, ...]
    introduced: tuple[str, ...]
    remaining: tuple[str, ...]
    moves: Remediation

    def as_json(self) -> dict[str, Any]:
        moves = to_builtins(self.moves)
        shown = ("untested", "change", "reasons", "pins", "removes", "lifts", "incompatible", "warnings")
        bugs = {"fixed": self.fixed, "introduced": self.introduced, "remaining": self.remaining}
        return bugs | {key: moves[key] for key in shown}


class Audit(Struct, frozen=True, kw_only=True):
    environment: AuditedEnvironment  # of several alternatives, the worst
    considered: int
    ledger_date: str | None
    releases_date: str | None
    findings: tuple[AuditFinding, ...]  # every bug whose packages are here, clear ones too; gravest first
    incompatible: tuple[Incompatibility, ...]
    ignored: tuple[str, ...]
    escape: Remediation | None
    rejected: tuple[str, ...]  # changes that the resolver refused
    upgrade: Upgrade | None

    def with_status(self, *statuses: Status) -> list[AuditFinding]:
        return [finding for finding in self.findings if finding.answer.status in statuses]

    @property
    def assumed(self) -> dict[str, str]:
        """What an install takes today, of the packages that the file names or that the answer rests on."""
        telling = {name for each in self.findings for name in each.assumed}
        telling |= {*self.environment.listing.unpinned, *self.environment.listing.partial}
        telling |= {name for each in self.incompatible for name in each.packages}
        return {name: version for name, version in self.environment.assumed.items() if name in telling}

    def as_json(self) -> dict[str, Any]:
        listing = self.environment.listing
        return {
            "python": listing.python,
            "versions": listing.full_versions,
            "unpinned": listing.unpinned,
            "assumed": self.assumed,
            "unread": listing.unread,
            "findings": [
                self._json(each) for each in self.findings if each.answer.status is not Status.CLEAR
            ],
            "incompatible": to_builtins(self.incompatible),
            "clear": [self._json(each) for each in self.with_status(Status.CLEAR)],
            "escape": _change_json(self.escape),
            "rejected": self.rejected,
            "ignored": self.ignored,
            "considered": self.considered,
            "ledger_date": self.ledger_date,
            "releases_date": self.releases_date,
        } | ({"upgrade": self.upgrade.as_json()} if self.upgrade else {})

    def _json(self, finding: AuditFinding) -> dict[str, Any]:
        bug, escape = finding.bug, self.escape
        escape = escape if escape and bug.id in escape.escapes else None
        return {
            "bug": bug.id,
            **to_builtins(finding.answer),
            "impact": bug.impact,
            "fixed_in": finding.fixed_in,
            "last_good": finding.last_good,
            "least_change": _change_json(finding.least_change),
            "fix": escape.change if escape else {},
            "fix_verified": bool(escape and not escape.unverified),
            "title": bug.title,
            "workaround": bug.advice or None,
            "links": bug.links,
        }


def _change_json(change: Remediation | None) -> dict[str, Any] | None:
    return to_builtins(change) | {"verified": not change.unverified} if change else None


def audit(
    knowledge: Knowledge,
    listing: Listing,
    *,
    ledger_date: str | None = None,
    ignored: Collection[str] = (),
    held: Collection[str] = (),
    pins: Mapping[str, str] = {},
    resolve: Resolve | None = None,
) -> Audit:
    """Of a listing's alternatives, each bug is judged at its worst, and the change is for the worst."""
    bugs = {known.bug.id: known for known in knowledge.bugs}
    every = environments(listing, knowledge)
    answers = [knowledge.answers(each.versions, listing.python) for each in every]
    clashes = [_incompatible(knowledge, *pair) for pair in zip(every, answers, strict=True)]
    affected = [
        [bug for bug, answer in each.items() if answer.status is Status.AFFECTED and bug not in ignored]
        for each in answers
    ]
    harm = [sum(WEIGHTS[bugs[bug].bug.impact] for bug in each) for each in affected]
    worst = max(range(len(every)), key=lambda at: (len(clashes[at]), harm[at]))
    remedies = {worst: Remedies(knowledge, every[worst], held=held, ignored=ignored, resolve=resolve)}
    findings = []
    for name in sorted({bug for each in answers for bug in each} - set(ignored)):
        present = (at for at, each in enumerate(answers) if name in each)
        at = min(present, key=lambda at: (_rank(answers[at][name]), at != worst))
        environment, answer, claims = every[at], answers[at][name], bugs[name].claims
        if at not in remedies:
            remedies[at] = Remedies(knowledge, environment, held=held, ignored=ignored, resolve=resolve)
        versions = environment.versions | ({PYTHON: listing.python} if listing.python else {})
        is_clear, fixes = answer.status is Status.CLEAR, fixed_in(claims, versions)
        least = remedies[at].for_bug(name) if answer.status is Status.AFFECTED else None
        findings.append(
            AuditFinding(
                bug=bugs[name].bug,
                answer=answer,
                forked={n: text for n, text in environment.forked.items() if n in claims.packages},
                assumed={n: v for n, v in environment.assumed.items() if n in claims.packages},
                fixed_in=fixes,
                last_good={} if is_clear else last_good(claims, versions),
                least_change=least,
                obstacles=() if least else tuple(remedies[at].obstacles(fixes)),
            )
        )
    findings.sort(key=lambda each: (_rank(each.answer)[0], list(Impact).index(each.bug.impact)))
    escape = remedies[worst].for_all() if affected[worst] or clashes[worst] else None
    if escape is None or not (escape.escapes or clashes[worst]):
        within_bounds = (f.least_change for f in findings if f.least_change and not f.least_change.lifts)
        escape = next(within_bounds, None)
    return Audit(
        environment=every[worst],
        considered=len(bugs),
        ledger_date=ledger_date,
        releases_date=knowledge.table.newest_date,
        findings=tuple(findings),
        incompatible=tuple(
            {tuple(e.packages.items()): e for each in clashes for e in reversed(each)}.values()
        ),
        ignored=tuple(sorted({bug for each in answers for bug in each if bug in ignored})),
        escape=escape,
        rejected=tuple(dict.fromkeys(line for each in remedies.values() for line in each.rejected)),
        upgrade=_upgrade(remedies[worst].for_pins(pins), affected[worst]) if pins else None,
    )


def _rank(answer: Answer) -> tuple[int, bool]:
    return list(Status).index(answer.status), answer.inferred


def _incompatible(
    knowledge: Knowledge, environment: AuditedEnvironment, answers: Mapping[str, Answer]
) -> list[Incompatibility]:
    """Without a rule that only says again what a bug does."""
    bugs = [
        k.bug for k in knowledge.bugs if k.bug.id in answers and answers[k.bug.id].status is Status.AFFECTED
    ]
    return [
        found
        for found in knowledge.incompatibilities(environment.versions, environment.python)
        if not (found.evidence == "rule" and any(found.packages.keys() == set(bug.axes) for bug in bugs))
    ]


def _upgrade(moves: Remediation, affected: Collection[str]) -> Upgrade:
    # A bug that is untested afterwards is not shown to be fixed.
    remaining = tuple(bug for bug in affected if bug not in moves.escapes)
    return Upgrade(fixed=moves.escapes, introduced=moves.enters, remaining=remaining, moves=moves)
