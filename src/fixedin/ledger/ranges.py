"""Which cells bound a bug's ranges, and the JSON form of a range that `show` and `bisect` share."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, Self

import msgspec

from fixedin.ledger.entries import Entry
from fixedin.ledger.neighbours import flips_of
from fixedin.model.cells import Cell, Evidence, Resolution
from fixedin.search.bisection import Span


class Range(msgspec.Struct, frozen=True, kw_only=True):
    """Releases of one package that fail, with no pass between them."""

    package: str
    introduced: str | None  # None where no earlier release passed
    last_affected: str
    fixed: str | None
    unknown: tuple[str, ...] = ()  # tried at either edge, with neither verdict
    given: dict[str, str] = {}  # specifiers for other packages, and for "python"
    evidence: Evidence = Evidence.MEASURED
    platform: str = ""
    first_affected: str
    last_good: str | None = None  # the pass before `introduced`
    introduced_confirmed: bool = False  # swapping this package alone flips the verdict
    fixed_confirmed: bool = False
    failing: tuple[str, ...] = ()  # the releases seen to fail; those between them are inferred
    only_on: dict[str, tuple[str, ...]] = {}  # "device" or "cuda", where nothing else explains a pass

    @classmethod
    def of(cls, package: str, span: Span, **fields: Any) -> Self:
        return cls(
            package=package,
            introduced=span.introduced,
            last_affected=span.failing[-1],
            fixed=span.fixed,
            unknown=(*span.unknown_before, *span.unknown_after),
            first_affected=span.failing[0],
            last_good=span.last_good,
            failing=span.failing,
            **fields,
        )

    def as_json(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


def bounds_ranges(entry: Entry) -> bool:
    """A user's stack, or today's newest everything, differs in packages that the pins do not show."""
    return entry.cell.resolution in (Resolution.DATED, Resolution.INSTALLED)


def has_axes(axes: Iterable[str], cell: Cell) -> bool:
    """False for a cell from before the bug gained an axis."""
    return all(axis in cell.pins for axis in axes)


def counted(axes: Iterable[str], entries: Iterable[Entry]) -> list[Entry]:
    """The entries of a bug from which its ranges and claims are drawn."""
    axes = tuple(axes)
    return [entry for entry in entries if bounds_ranges(entry) and has_axes(axes, entry.cell)]


def boundary_cells(entries: Iterable[Entry]) -> set[str]:
    """The ids of failing and passing cells whose neighbour on an axis has the opposite verdict."""
    by_script: dict[Hashable, list[Entry]] = defaultdict(list)
    for entry in entries:
        if bounds_ranges(entry):
            by_script[entry.cell.bug, entry.cell.kind, entry.cell.platform].append(entry)
    found: set[str] = set()
    for own in by_script.values():
        for axis in {name for entry in own for name in entry.cell.pins}:
            for flip in flips_of(own, axis):
                found.update(entry.cell.id for entry in (*flip.passing, *flip.failing))
    return found
