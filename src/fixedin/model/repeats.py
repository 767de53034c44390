"""How often an experiment must run before its verdict is believed."""

from collections.abc import Collection, Sequence

from fixedin.model.cells import Verdict

REPEATS = 3  # attempts, for a verdict that contradicts the ledger or forms a boundary
WARY_REPEATS = 10  # once anything has been flaky, three that agree prove little


def attempts_due(verdicts: Sequence[Verdict], wanted: int = REPEATS) -> int:
    """How many more attempts one environment needs, given the verdict of each so far.

    Attempts that disagree settle it: the verdict is flaky, whatever would follow.
    """
    if len(set(verdicts)) > 1 or Verdict.FLAKY in verdicts:
        return 0
    return max(wanted - len(verdicts), 0)


def repeats_due(repeats: int, seen: Collection[Verdict]) -> int:
    """How many attempts each side of an edge needs, given what the whole search has seen."""
    return max(repeats, WARY_REPEATS) if Verdict.FLAKY in seen else repeats
