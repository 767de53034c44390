"""What changed between two verdicts, or between two sets of versions."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from fixedin.model.cells import Verdict


class Transition(Enum):
    """The one classification of a change of verdict. `watch` and `run --stack` only name its members."""

    REGRESSED = auto()
    FIXED = auto()
    BROKE = auto()  # it gave an answer, and now the packages keep it from giving one
    STILL_FAILS = auto()
    STILL_PASSES = auto()
    FOUND_FAILING = auto()  # it gave no answer before, so nothing says when the bug came
    FOUND_PASSING = auto()
    UNKNOWN = auto()


_BETWEEN_ANSWERS = {
    (Verdict.PASS, Verdict.FAIL): Transition.REGRESSED,
    (Verdict.FAIL, Verdict.PASS): Transition.FIXED,
    (Verdict.FAIL, Verdict.FAIL): Transition.STILL_FAILS,
    (Verdict.PASS, Verdict.PASS): Transition.STILL_PASSES,
    (None, Verdict.FAIL): Transition.FOUND_FAILING,
    (None, Verdict.PASS): Transition.FOUND_PASSING,
}


def transition(before: Verdict | None, after: Verdict | None) -> Transition:
    """Classify a change. None, like `skipped`, is a cell that did not run."""
    was = before if before and before.decisive else None
    if after and after.decisive:
        return _BETWEEN_ANSWERS[was, after]
    return Transition.BROKE if was and after not in (None, Verdict.SKIPPED) else Transition.UNKNOWN


# The values of `upgrade.changes` in the JSON of `run --stack`.
UPGRADE_LABELS = {
    Transition.REGRESSED: "newly-fails",
    Transition.BROKE: "newly-fails",
    Transition.FOUND_FAILING: "newly-fails",
    Transition.FIXED: "fixed",
    Transition.FOUND_PASSING: "newly-passes",
    Transition.STILL_FAILS: "still-fails",
    Transition.STILL_PASSES: "still-passes",
    Transition.UNKNOWN: "untested",
}


class Move(Struct, frozen=True):
    """A package whose version differs. None is a side that lacks it."""

    package: str
    before: str | None
    after: str | None


def moves(before: Mapping[str, str], after: Mapping[str, str]) -> list[Move]:
    names = sorted(before.keys() | after.keys())
    return [Move(n, before.get(n), after.get(n)) for n in names if before.get(n) != after.get(n)]
