"""The cells that put a bug's inferred claims to the test: corners and spot checks. Pure."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product

from msgspec.structs import replace

from fixedin.ledger.entries import Entry
from fixedin.ledger.status import PYTHON, Claims, Status, status
from fixedin.model.cells import Cell, Verdict
from fixedin.model.versions import in_order, release, version_key
from fixedin.planning.planner import Planned, Planner
from fixedin.planning.selection import Point

MOST_DRAWS = 5000  # for one bug, whose combinations may run to millions

Pins = dict[str, str]
_PREDICTS = {Status.AFFECTED: Verdict.FAIL, Status.CLEAR: Verdict.PASS}


def corners(claims: Claims, entries: Sequence[Entry], reported: Pins) -> list[Pins]:
    """What a sweep has still to measure, given its entries so far. It names only releases that those hold.

    A sweep runs one line through a region for each axis, so it sees each edge beside a single release of the
    others. These are the passing side of each edge beside their oldest and newest failing release, and the
    corners of each failing region.
    """
    said: dict[frozenset[tuple[str, str]], Verdict] = {}
    for entry in sorted(entries, key=lambda entry: list(Verdict).index(entry.verdict)):
        said.setdefault(frozenset(entry.cell.pins.items()), entry.verdict)
    failures = [entry.cell.pins for entry in entries if entry.verdict is Verdict.FAIL]
    if not failures:
        return []
    failing = {name: in_order(pins[name] for pins in failures) for name in failures[0]}

    def verdict_at(pins: Pins) -> Verdict | None:
        return said.get(frozenset(pins.items()))

    found = []
    for axis in failing:
        for passing, farthest in _edges(axis, [e for e in entries if e.verdict.decisive]):
            # Where a sweep had to move the context to get this pass, its other releases hardly suit.
            on_line = all(
                release(passing[name]) == release(reported[name]) for name in failing.keys() - {axis}
            )
            others = [name for name in failing if name != axis and (on_line or name in claims.causes)]
            for other, step in product(others, (1, -1)):
                # Where a corner does not run, the next release inwards stands for it.
                inwards = (passing | {other: version} for version in failing[other][::step])
                corner = next(p for p in (*inwards, passing) if verdict_at(p) in (None, *_PREDICTS.values()))
                # A corner that fails has moved the edge, which may then lie at the end of the line.
                moved = verdict_at(corner) is Verdict.FAIL
                found.append(corner | {axis: farthest[axis]} if moved else corner)
    found += _failing_corners(claims, failures)
    return [*{tuple(pins.values()): pins for pins in found if verdict_at(pins) is None}.values()]


def _edges(axis: str, entries: Sequence[Entry]) -> Iterator[tuple[Pins, Pins]]:
    """Each pass that lies next to a failure on this axis, with the end of its line on that side."""
    lines: dict[object, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: version_key(entry.cell.pins[axis])):
        lines.setdefault((entry.cell.kind, *(entry.cell.pins | {axis: ""}).values()), []).append(entry)
    for line in lines.values():
        for older, newer in pairwise(line):
            if older.verdict is not newer.verdict:
                near, far = (older, line[0]) if older.verdict is Verdict.PASS else (newer, line[-1])
                yield near.cell.pins, far.cell.pins


def _failing_corners(claims: Claims, failures: Sequence[Pins]) -> Iterator[Pins]:
    for region in claims.failing:
        names = [name for name in region if name in failures[0]]
        inside = [
            pins
            for pins in failures
            if all(region[n][0] <= claims.lines[n].places(pins[n])[0] <= region[n][1] for n in names)
        ]
        if inside and len(names) > 1:
            seen = (in_order(pins[name] for pins in inside) for name in names)
            for corner in product(*((versions[0], versions[-1]) for versions in seen)):
                yield inside[0] | dict(zip(names, corner, strict=True))


def inferred_cells(
    bug: str,
    claims: Claims,
    entries: Sequence[Entry],
    axes: Mapping[str, Sequence[str]],
    planner: Planner,
    chance: random.Random,
) -> Iterator[Planned]:
    """In random order, the cells that this machine can run and whose verdict is only inferred."""
    tried = [entry.cell.pins for entry in entries]
    failed = [entry.cell for entry in entries if entry.verdict is Verdict.FAIL]
    size = math.prod(map(len, axes.values()))
    for number in chance.sample(range(size), min(size, MOST_DRAWS)):
        pins = _combination(axes, number)
        if pins in tried or not (PYTHON in claims.causes or _prediction(claims, pins)):
            continue
        for planned in planner.cells_at([Point(subject=bug, pins=pins)]):
            claimed = _prediction(claims, pins | {PYTHON: planned.cell.python})
            if claimed and not planned.skip and any(_can_show(planned.cell, each) for each in failed):
                yield replace(planned, claimed=claimed)
                break


def _combination(axes: Mapping[str, Sequence[str]], number: int) -> Pins:
    pins = {}
    for name, versions in axes.items():
        number, at = divmod(number, len(versions))
        pins[name] = versions[at]
    return pins


def _prediction(claims: Claims, versions: Pins) -> Verdict | None:
    answer = status(claims, versions)
    return _PREDICTS.get(answer.status) if answer.inferred else None


def _can_show(cell: Cell, failed: Cell) -> bool:
    """A pass proves nothing on a kind of machine where the bug never showed."""
    return (cell.kind, cell.platform) == (failed.kind, failed.platform) and cell.on_gpu >= failed.on_gpu
