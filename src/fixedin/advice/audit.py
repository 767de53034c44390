"""The known bugs in an environment, and one change that escapes them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from fixedin.advice.catalogue import KnownBug, ledger_date
from fixedin.advice.remediation import Remediation, Search
from fixedin.advice.requirements import StoredRequirements
from fixedin.ledger.status import Answer, Status
from fixedin.listings.version_evidence import Listing
from fixedin.model.workspace import Bug

MOST_FORKS = 256


class AuditFinding(Struct, frozen=True, kw_only=True):
    bug: Bug
    exposure: Answer
    forked: dict[str, str] = {}  # the lock's releases for another machine, where it is those that are judged


class Audit(Struct, frozen=True, kw_only=True):
    listing: Listing
    considered: int
    ledger_date: str | None
    findings: tuple[AuditFinding, ...]  # every bug whose packages are here, clear ones too
    ignored: tuple[str, ...]
    escape: Remediation | None

    def with_status(self, *statuses: Status) -> list[AuditFinding]:
        return [finding for finding in self.findings if finding.exposure.status in statuses]

    def as_json(self) -> dict[str, Any]:
        escape = self.escape
        return {
            "python": self.listing.python,
            "versions": self.listing.full_versions,
            "unpinned": self.listing.unpinned,
            "findings": [
                self._json(each)
                for each in self.with_status(Status.AFFECTED, Status.UNTESTED, Status.CANNOT_RUN)
            ],
            "clear": [self._json(each) for each in self.with_status(Status.CLEAR)],
            "escape": to_builtins(escape) | {"verified": not escape.unverified} if escape else None,
            "ignored": self.ignored,
            "considered": self.considered,
            "ledger_date": self.ledger_date,
        }

    def _json(self, finding: AuditFinding) -> dict[str, Any]:
        bug, escape = finding.bug, self.escape
        escape = escape if escape and bug.id in escape.escapes else None
        return {
            "bug": bug.id,
            **to_builtins(finding.exposure),
            "fix": escape.change if escape else {},
            "fix_verified": bool(escape and not escape.unverified),
            "title": bug.title,
            "workaround": bug.advice or None,
            "links": bug.links,
        }


def audit(bugs: Sequence[KnownBug], listing: Listing, ignored: Collection[str] = ()) -> Audit:
    present = [known for known in bugs if _applies(known, listing)]
    judged = [known for known in present if known.bug.id not in ignored]
    findings = sorted(
        (min(_findings(known, listing), key=_gravity) for known in judged),
        key=lambda finding: (_gravity(finding), finding.bug.id),
    )
    affected = [finding for finding in findings if finding.exposure.status is Status.AFFECTED]
    return Audit(
        listing=listing,
        considered=len(bugs),
        ledger_date=ledger_date(bugs),
        findings=tuple(findings),
        ignored=tuple(known.bug.id for known in present if known.bug.id in ignored),
        escape=_escape(bugs, judged, affected, listing) if affected else None,
    )


def _gravity(finding: AuditFinding) -> tuple[int, bool]:
    return list(Status).index(finding.exposure.status), finding.exposure.inferred


def _applies(known: KnownBug, listing: Listing) -> bool:
    """Whether the bug's packages are all here. A requirements file may leave out what its packages bring."""
    named = listing.versions.keys() | listing.unpinned.keys()
    missing = set(known.bug.axes) - named
    if not missing or len(missing) == len(known.bug.axes):
        return not missing
    stored = StoredRequirements(known.locks())
    return missing <= {name for axis in named & set(known.bug.axes) for name in stored.ever_needed_by(axis)}


def _findings(known: KnownBug, listing: Listing) -> Iterator[AuditFinding]:
    forks = [axis for axis in known.bug.axes if axis in listing.others]
    choices = product(*((listing.versions[axis], *listing.others[axis]) for axis in forks))
    for choice in islice(choices, MOST_FORKS):
        forked = {
            axis: each for axis, each in zip(forks, choice, strict=True) if each != listing.versions[axis]
        }
        found = known.status(replace(listing, versions=listing.versions | forked))
        yield AuditFinding(bug=known.bug, exposure=found, forked=forked)


def _escape(
    bugs: Sequence[KnownBug], judged: Sequence[KnownBug], affected: Sequence[AuditFinding], listing: Listing
) -> Remediation | None:
    """From all the bugs if that can be done, and otherwise from as many as it can."""
    forked = {name: version for finding in affected for name, version in finding.forked.items()}
    stored = StoredRequirements(lock for known in bugs for lock in known.locks())
    search = Search(judged, replace(listing, versions=listing.versions | forked), stored)
    best = None
    for finding in affected:
        best = search.escape([*(best.escapes if best else ()), finding.bug.id]) or best
    return best
