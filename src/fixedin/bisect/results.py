"""What a bisection asks, and what it found."""

from typing import Any

from msgspec import Struct, to_builtins

from fixedin.bisect.boundaries import Boundary
from fixedin.judging.verdict import Judgement
from fixedin.ledger.ranges import Range
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.failure import Signature
from fixedin.model.lockfile import Lock
from fixedin.model.repeats import REPEATS
from fixedin.model.workspace import Experiment
from fixedin.search.bisection import Span
from fixedin.util.errors import INFRASTRUCTURE_ERROR, NEEDS_ATTENTION


class BisectOptions(Struct, frozen=True, kw_only=True):
    """What to search, and how thoroughly."""

    package: str
    specifier: str | None = None
    prereleases: bool = False
    fails_at: str | None = None
    exhaustive: bool = False
    repeats: int = REPEATS
    force: bool = False
    repo: str | None = None
    repo_folder: str = ""


class FailingRange(Struct, frozen=True, kw_only=True):
    """Releases that fail in one way, with the boundary at either end."""

    span: Span
    signature: Signature
    example: Judgement  # of the first failing release
    given: dict[str, str] = {}
    evidence: Evidence = Evidence.MEASURED
    boundaries: tuple[Boundary, ...] = ()

    def as_json(self, package: str) -> dict[str, Any]:
        confirmed = {boundary.event for boundary in self.boundaries if boundary.confirmed}
        found = Range.of(
            package,
            self.span,
            given=self.given,
            evidence=self.evidence,
            introduced_confirmed="introduced" in confirmed,
            fixed_confirmed="fixed" in confirmed,
        )
        return found.as_json() | {
            "failure": self.example.reason,
            "signature": to_builtins(self.signature),
            "boundaries": to_builtins(self.boundaries),
        }


class Bisection(Struct, kw_only=True):
    """The result of `bisect`. It is filled in as the search goes, so a fault of the machine loses nothing."""

    package: str
    experiment: Experiment
    requirements: tuple[str, ...] = ()
    bug: str | None = None
    releases: list[str] = []
    yanked: set[str] = set()
    judgements: dict[str, Judgement] = {}
    locks: dict[str, Lock] = {}
    findings: list[FailingRange] = []
    further_probes: int = 0  # on mixed locks, to confirm the edges
    notes: list[str] = []
    problem: str = ""  # why this is no answer
    fault: str = ""
    saved: list[str] = []

    @property
    def tried(self) -> list[str]:
        return [version for version in self.releases if version in self.judgements]

    @property
    def saw_a_pass(self) -> bool:
        return any(judgement.verdict is Verdict.PASS for judgement in self.judgements.values())

    @property
    def exit_code(self) -> int:
        return INFRASTRUCTURE_ERROR if self.fault else NEEDS_ATTENTION if self.problem else 0

    def as_json(self) -> dict[str, Any]:
        return {
            "package": self.package,
            "releases": len(self.releases),
            "ranges": [finding.as_json(self.package) for finding in self.findings],
            "probes": [self._probe(version) for version in self.tried],
            "further_probes": self.further_probes,
            "notes": self.notes,
            "problem": self.fault or self.problem or None,
            "saved": self.saved,
        }

    def _probe(self, version: str) -> dict[str, Any]:
        judgement, lock = self.judgements[version], self.locks.get(version)
        return {
            "version": version,
            "verdict": judgement.verdict,
            "reason": judgement.reason,
            "attempts": judgement.attempts,
            "python": lock.python if lock else None,
            "yanked": version in self.yanked,
        }
