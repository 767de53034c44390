"""A break: a release that cannot be imported beside a release of its dependency, which lacks a name."""

from enum import StrEnum

from msgspec import Struct

from fixedin.model.records import FORMAT
from fixedin.model.versions import release


class Prediction(Struct, frozen=True, kw_only=True):
    """A break that the API histories foresee."""

    dependent: str
    dependent_version: str
    package: str  # the dependency
    version: str  # which the dependent allows, and which lacks the name
    good: str  # the nearest release of the dependency that has it: older, or newer where a floor is too low
    name: str  # a keyword reads `lib.Class(keyword)`
    statement: str  # the Python that should fail
    is_partial: bool = False  # only one module fails, and the dependent can be used without it
    is_superseded: bool = False  # a newer release of the dependent is not affected, so nobody need be told

    @property
    def pair(self) -> tuple[str, str]:
        return self.package, self.dependent

    @property
    def key(self) -> tuple[object, ...]:
        """The same for one break at any releases."""
        return *self.pair, self.name, self.is_partial

    @property
    def is_removal(self) -> bool:
        """Whether the dependency dropped the name. Otherwise it has yet to gain it."""
        return release(self.good) < release(self.version)

    @property
    def pins(self) -> dict[str, str]:
        return {self.dependent: self.dependent_version, self.package: self.version}


class ImportOutcome(StrEnum):
    BREAKS = "breaks"  # the statement fails, and passes beside the good release
    WORKS = "works"  # it passes
    UNCLEAR = "unclear"  # the pair does not install, or it fails beside both releases


class ImportRecord(Struct, frozen=True, kw_only=True):
    """What cells gave for a prediction. It is kept in results/breaks/."""

    format: int = FORMAT
    prediction: Prediction
    outcome: ImportOutcome
    reason: str  # one line
    python: str
    platform: str
    installed: tuple[str, ...] = ()  # every package beside which it ran, as `name==version`
    backend: str
    recorded: str  # "2024-01-31T12:00:00Z"
    log: str = ""  # an excerpt
