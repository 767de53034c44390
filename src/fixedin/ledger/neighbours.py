"""Neighbouring releases with opposite verdicts. Pure."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from fixedin.ledger.entries import Entry
from fixedin.model.cells import Verdict
from fixedin.model.versions import version_key

Item = TypeVar("Item")


class Placed(NamedTuple, Generic[Item]):
    """A pass or a failure, on a line along which one package's release changes."""

    item: Item
    line: Hashable  # all else that is the same along the line
    position: Any  # sorts as the releases do
    fails: bool


@dataclass(frozen=True)
class VerdictFlip(Generic[Item]):
    """The passes at one release and the failures at the next, either way round."""

    passing: list[Item]
    failing: list[Item]
    is_fix: bool  # the passes are the newer


def flips(placed: Iterable[Placed[Item]]) -> Iterator[VerdictFlip[Item]]:
    """Each place where a pass and a failure lie on one line, with no other answer between them."""
    lines: dict[Hashable, dict[Any, list[Placed[Item]]]] = defaultdict(lambda: defaultdict(list))
    for each in placed:
        lines[each.line][each.position].append(each)
    for line in lines.values():
        for older, newer in pairwise(sorted(line)):
            for good, bad in ((older, newer), (newer, older)):
                passing = [each.item for each in line[good] if not each.fails]
                failing = [each.item for each in line[bad] if each.fails]
                if passing and failing:
                    yield VerdictFlip(passing, failing, is_fix=good > bad)


def flips_of(entries: Iterable[Entry], axis: str, *, same_pins: bool = True) -> Iterator[VerdictFlip[Entry]]:
    """The flips along one axis: among cells that share their other pins, or else among them all."""
    placed = []
    for entry in entries:
        pins = entry.cell.pins
        if entry.verdict.decisive and axis in pins:
            others = frozenset(pin for pin in pins.items() if same_pins and pin[0] != axis)
            line = (entry.cell.kind, others)
            placed.append(Placed(entry, line, version_key(pins[axis]), entry.verdict is Verdict.FAIL))
    return flips(placed)
