"""How often an experiment must run before its verdict is believed."""

from collections.abc import Sequence

from fixedin.model.cells import Verdict

REPEATS = 3  # attempts, for a verdict that contradicts the ledger or forms a boundary
# Attempts, for a pass of a flaky bug. One that fires in 1 attempt of 10 is then caught with 95% confidence.
PASSES_IF_FLAKY = 30
# Attempts, for a pass where the bug was reported. Luck there could hide that the bug is flaky at all.
PASSES_IF_REPORTED = 10


def attempts_due(verdicts: Sequence[Verdict], wanted: int = REPEATS) -> int:
    """How many more attempts one environment needs, given the verdict of each so far.

    Attempts that disagree settle it: the verdict is flaky, whatever would follow.
    """
    if len(set(verdicts)) > 1 or Verdict.FLAKY in verdicts:
        return 0
    return max(wanted - len(verdicts), 0)


def attempts_wanted(verdict: Verdict | None, usual: int, *, flaky: bool) -> int:
    """How many attempts must agree on a verdict. Once its bug has been flaky, a few passes may be luck."""
    return max(usual, PASSES_IF_FLAKY) if flaky and verdict is Verdict.PASS else usual
