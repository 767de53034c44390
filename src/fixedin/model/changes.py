"""What an upgrade changed, from the verdicts before and after. Pure."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from fixedin.model.cells import Verdict

Change = Literal["newly-fails", "fixed", "still-fails", "still-passes", "untested"]


class Move(Struct, frozen=True):
    package: str
    before: str | None
    after: str | None


def moves(before: Mapping[str, str], after: Mapping[str, str]) -> list[Move]:
    names = sorted(before.keys() | after.keys())
    return [Move(n, before.get(n), after.get(n)) for n in names if before.get(n) != after.get(n)]


def change(before: Verdict | None, after: Verdict | None) -> Change:
    if after is Verdict.PASS:
        return "fixed" if before is Verdict.FAIL else "still-passes"
    if after is Verdict.FAIL:
        return "still-fails" if before is Verdict.FAIL else "newly-fails"
    # Not the known bug, but a script that worked has stopped working.
    if before is Verdict.PASS and after in (Verdict.OTHER_ERROR, Verdict.BROKEN, Verdict.FLAKY):
        return "newly-fails"
    return "untested"
