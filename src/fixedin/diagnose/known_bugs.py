"""The known bugs that a paste shows, each with its range and fixes, and the advice that follows."""

from typing import Any

from msgspec import Struct

from fixedin.catalogue.catalogue import Catalogue
from fixedin.catalogue.known_bug import KnownBug, stated_versions
from fixedin.diagnose.advice import Advice, AdviceSource, Basis
from fixedin.diagnose.log_parser import Paste
from fixedin.diagnose.sightings import Sighting, best_sighting, telling_lines_seen
from fixedin.ledger.fixes import Fix, fixed_in
from fixedin.ledger.status import Answer, Status, is_outside
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.workspace import Bug


class Match(Struct, frozen=True, kw_only=True):
    bug: Bug
    sighting: Sighting
    exposure: Answer  # of the text's versions
    evidence: Evidence | None  # for those versions if they are affected, and otherwise for the bug
    outside_range: bool
    ranges: tuple[str, ...]
    fixes: tuple[Fix, ...]  # alternatives
    last_good: dict[str, str]
    workaround_passed: tuple[int, int]  # in so many of the failing cells that tried it
    workaround_evidence: Evidence | None

    def as_json(self) -> dict[str, Any]:
        passed, tried = self.workaround_passed
        return {
            "bug": self.bug.id,
            "evidence": self.evidence,
            "ranges": self.ranges,
            "fixed_in": fixed_in(self.fixes),
            "fixes": [fix.as_json() for fix in self.fixes],
            "intended": self.bug.intended,
            "workaround": self.bug.advice or None,
            "workaround_verified": passed == tried if tried else None,
            "last_good": self.last_good,
            "title": self.bug.title,
            "why": tuple(self.sighting.reasons()),
            "status": self.exposure.status,
            "inferred": self.exposure.inferred,
            "outside_range": self.outside_range,
            "reason": self.exposure.reason,
            "links": self.bug.links,
        }


def match_bugs(catalogue: Catalogue, paste: Paste) -> list[Match]:
    """Best first, with the doubtful ones."""
    seen: list[KnownBug] = []
    found = []
    for known in catalogue.bugs:
        sighting = best_sighting(known, paste, catalogue.histories)
        if sighting:
            seen.append(known)
            found.append(_match(catalogue, known, sighting, paste))
    lines_seen = telling_lines_seen(seen, paste.text)

    def rank(match: Match) -> tuple[int, ...]:
        sighting = match.sighting
        return (
            sighting.shown,
            sighting.failure.chain[:1] != paste.failure.chain[:1],
            not sighting.by_frames or match.outside_range,
            list(Status).index(match.exposure.status),
            -len(list(sighting.reasons())),
            -lines_seen[match.bug.id],
        )

    return sorted(found, key=rank)


def _match(catalogue: Catalogue, known: KnownBug, sighting: Sighting, paste: Paste) -> Match:
    versions, exposure = stated_versions(paste.listing), known.status(paste.listing)
    failing = known.with_verdict(Verdict.FAIL)
    tried = [entry for entry in failing if entry.record.workaround is not None]
    evidence = min((entry.cell.evidence for entry in failing), default=None)
    if exposure.status is Status.AFFECTED and exposure.evidence:
        evidence = exposure.evidence
    return Match(
        bug=known.bug,
        sighting=sighting,
        exposure=exposure,
        evidence=evidence,
        outside_range=exposure.status is Status.CLEAR or is_outside(known.claims, versions),
        ranges=tuple(map(str, known.claims.ranges)),
        fixes=tuple(catalogue.fix_finder.fixes(known.bug.id, versions)),
        last_good=catalogue.fix_finder.last_good(known.bug.id, versions),
        workaround_passed=(sum(bool(entry.record.workaround) for entry in tried), len(tried)),
        workaround_evidence=min((entry.cell.evidence for entry in tried), default=None),
    )


def from_match(match: Match) -> Advice:
    """The fixes, then the releases before the bug. Versions that are clear of it have nowhere to move."""
    bug = match.bug
    install: dict[str, str] = {}  # each requirement, with its package
    together = {}
    notes = []
    if match.exposure.status is not Status.CLEAR:
        # With no versions given, each range has its fix. A package's last one serves everybody.
        for fix in {tuple(fix.versions): fix for fix in match.fixes}.values():
            first, *others = (_from_release(name, fix) for name in fix.versions)
            install[first] = next(iter(fix.versions))
            notes += fix.caveats
            if others:
                together[first] = tuple(others)
        for name, version in match.last_good.items():
            install[f"{name}<={version}"] = name
    why = f"{'a change that upstream meant' if bug.intended else 'known bug'}, {bug.id}: {bug.title}"
    if match.sighting.doubt:
        why = f"it reads like {bug.id}, but {match.sighting.doubt}"
    return Advice(
        source=AdviceSource.BUG,
        package=next(iter(install.values()), list(bug.axes)[-1]),
        install=tuple(install),
        why=why,
        evidence=Basis(match.evidence or Basis.INFERRED),
        together=together,
        notes=tuple(notes),
        is_hint=bool(match.sighting.doubt),
    )


def _from_release(package: str, fix: Fix) -> str:
    requirement = f"{package}>={fix.versions[package]}"
    if package in fix.returns_in:
        return f"{requirement},<{fix.returns_in[package]}"
    return requirement
