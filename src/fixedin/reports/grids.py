"""Laying cells out by version, for pages that cannot scroll sideways."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import Range
from fixedin.model.cells import Cell
from fixedin.model.versions import in_order, version_key

WIDEST = 7  # columns of verdicts that fit a page on GitHub
UNPINNED = "any"


class Block(Struct, frozen=True):
    columns: list[str]
    rows: list[tuple[tuple[str, ...], list[list[Entry]]]]  # the row's versions; then the cells in each square


class Grid(Struct, frozen=True, kw_only=True):
    constant: dict[str, str]  # the pins that every cell shares
    down: list[str]
    across: str | None
    blocks: list[Block]


def versions_by_package(entries: Sequence[Entry]) -> dict[str, list[str]]:
    names = dict.fromkeys(name for entry in entries for name in entry.cell.pins)
    return {name: in_order(entry.cell.pins.get(name, UNPINNED) for entry in entries) for name in names}


def lay_out(entries: Sequence[Entry], across: str | None = None) -> Grid:
    """The package with the most versions runs down, and the next across, unless one is named for that."""
    versions = versions_by_package(entries)
    names = sorted((name for name in versions if name != across), key=lambda name: -len(versions[name]))
    down = [name for name in names if len(versions[name]) > 1] or names[:1]
    if across is None and len(down) > 1:
        across = down.pop(1)
    columns = versions.get(across or "", [UNPINNED])
    place = {version: divmod(at, WIDEST) for at, version in enumerate(columns)}
    blocks = [columns[at : at + WIDEST] for at in range(0, len(columns), WIDEST)]
    squares: list[dict[tuple[str, ...], list[list[Entry]]]] = [{} for _ in blocks]
    for entry in entries:
        pins = entry.cell.pins
        block, column = place[pins.get(across or "", UNPINNED)]
        row = tuple(pins.get(name, UNPINNED) for name in down)
        squares[block].setdefault(row, [[] for _ in blocks[block]])[column].append(entry)
    return Grid(
        constant={name: versions[name][0] for name in names if name not in down and name != across},
        down=down,
        across=across,
        blocks=[
            Block(heading, sorted(rows.items(), key=lambda row: list(map(version_key, row[0]))))
            for heading, rows in zip(blocks, squares, strict=True)
        ],
    )


def meets(version: str, specifier: str) -> bool:
    try:
        return version_key(version)[0] == 1 and SpecifierSet(specifier).contains(version, prereleases=True)
    except InvalidSpecifier:
        return False


class Inference:
    """Says which versions that were not run lie between failures on every axis."""

    def __init__(self, ranges: Iterable[Range], like: Cell) -> None:
        self._ranges: dict[str, list[Range]] = defaultdict(list)
        self._covering: dict[tuple[str, str], list[Range]] = {}
        for each in ranges:
            # A square has no one Python or build, so a range that depends on those infers nothing.
            plain = "python" not in each.given and "cuda" not in each.only_on
            on_device = like.device in each.only_on.get("device", [like.device])
            if plain and on_device and (each.evidence, each.platform) == (like.evidence, like.platform):
                self._ranges[each.package].append(each)

    def fails(self, pins: Mapping[str, str]) -> bool:
        return all(self._within(name, pins) for name in pins)

    def _within(self, axis: str, pins: Mapping[str, str]) -> bool:
        key = (axis, pins[axis])
        if key not in self._covering:
            self._covering[key] = [each for each in self._ranges[axis] if each.covers(pins[axis])]
        return any(
            all(meets(pins.get(name, UNPINNED), specifier) for name, specifier in each.given.items())
            for each in self._covering[key]
        )
