"""A swap: the test of whether one package alone makes the difference at an edge."""

from enum import StrEnum

from msgspec import Struct

from fixedin.model.cells import Kind, Verdict
from fixedin.model.records import FORMAT, Record


class SwapOutcome(StrEnum):
    CONFIRMED = "confirmed"  # swapping the package alone flips the verdict
    REFUTED = "refuted"  # it does not, or not without another package
    INCONCLUSIVE = "inconclusive"  # no mixture of the two locks gave an answer


class EdgeSide(Struct, frozen=True, kw_only=True):
    """One of the two cells of an edge, on the lock that it was measured on."""

    cell: str  # `Cell.id`
    version: str  # of the swapped package
    environment: str  # `Lock.digest`

    @classmethod
    def of(cls, record: Record, package: str) -> "EdgeSide":
        return cls(cell=record.cell.id, version=record.cell.pins[package], environment=record.environment)


class Culprit(Struct, frozen=True, kw_only=True):
    """A package, or "python", as it is on the passing and on the failing side. None where it is absent."""

    package: str
    good: str | None
    bad: str | None


class Swap(Struct, frozen=True, kw_only=True):
    """What exchanging one package between a passing and a failing lock gave."""

    format: int = FORMAT
    bug: str
    kind: Kind = Kind.TRIGGER
    script: str  # `Experiment.fingerprint`
    package: str
    passing: EdgeSide
    failing: EdgeSide
    outcome: SwapOutcome
    reason: str  # one line
    verdict: Verdict | None = None  # of the mixed lock that decided; None where none did
    attempts: int = 1  # of that lock
    # Of a refuted edge: each inner group is enough to bring the failure on. One may hold `package` itself.
    causes: tuple[tuple[Culprit, ...], ...] = ()
    backend: str
    recorded: str  # "2024-01-31T12:00:00Z"

    @property
    def edge(self) -> tuple[str, EdgeSide, EdgeSide]:
        return (self.package, self.passing, self.failing)

    @property
    def culprits(self) -> tuple[Culprit, ...]:
        """Every package of every cause, once."""
        return tuple(dict.fromkeys(culprit for cause in self.causes for culprit in cause))
