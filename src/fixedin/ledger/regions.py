"""The regions that passes and failures support, as boxes on a grid with one axis for each cause. Pure."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, permutations
from operator import or_

Point = tuple[int, ...]
Box = tuple[tuple[int, int], ...]  # for each axis the lowest and the highest place, both included


class _Points:
    """A set of points that says quickly whether a box holds any."""

    def __init__(self, points: Iterable[Point], whole: Box) -> None:
        self.whole = whole
        at_place = [[0] * (top + 1) for _, top in whole]
        for bit, point in enumerate(points):
            for axis, place in enumerate(point):
                at_place[axis][place] |= 1 << bit
        self._below = [[0, *accumulate(row, or_)] for row in at_place]

    def any_in(self, box: Box) -> bool:
        found = -1
        for below, (low, high) in zip(self._below, box, strict=True):
            found &= below[high + 1] ^ below[low]
        return bool(found)

    def any_on(self, axis: int, low: int, high: int) -> bool:
        """Whether any lies between these places on one axis, wherever it is on the others."""
        return low <= high and self._below[axis][high + 1] != self._below[axis][low]


def box_of(point: Point) -> Box:
    return tuple((place, place) for place in point)


def holds(box: Box, point: Point) -> bool:
    return all(low <= place <= high for place, (low, high) in zip(point, box, strict=True))


def common(one: Box, other: Box) -> Box | None:
    box = tuple((max(a[0], b[0]), min(a[1], b[1])) for a, b in zip(one, other, strict=True))
    return box if all(low <= high for low, high in box) else None


def _with(box: Box, axis: int, low: int, high: int) -> Box:
    return (*box[:axis], (low, high), *box[axis + 1 :])


def _hull(box: Box, point: Point) -> Box:
    return tuple((min(low, at), max(high, at)) for at, (low, high) in zip(point, box, strict=True))


def largest(boxes: Iterable[Box]) -> list[Box]:
    """Without those that another contains, widest first."""
    kept: list[Box] = []
    for box in sorted(set(boxes), key=lambda box: (sum(low - high for low, high in box), box)):
        if not any(common(box, each) == box for each in kept):
            kept.append(box)
    return kept


def failing_regions(
    failures: Collection[Point], passes: Iterable[Point], whole: Box, caps: Iterable[Point] = ()
) -> list[Box]:
    """Boxes that hold every failure and no pass. Each is open upwards, unless a pass or a cap is above."""
    passing = set(passes) - set(failures)
    inside, above = _Points(passing, whole), _Points(passing | (set(caps) - set(failures)), whole)
    found: list[Box] = []
    for seed in sorted(failures):
        if any(holds(box, seed) for box in found):
            continue
        box = box_of(seed)
        for other in sorted(
            failures, key=lambda p: (sum(abs(a - b) for a, b in zip(p, seed, strict=True)), p)
        ):
            if not inside.any_in(wider := _hull(box, other)):
                box = wider
        found.append(box)
    return largest(_opened(box, above) for box in found)


def _opened(box: Box, passes: _Points) -> Box:
    def blocked(wider: Box, axis: int) -> bool:
        return passes.any_in(_with(wider, axis, box[axis][1] + 1, passes.whole[axis][1]))

    free = [axis for axis in range(len(box)) if not blocked(box, axis)]
    wider = box
    for axis in free:
        wider = _with(wider, axis, box[axis][0], passes.whole[axis][1])
    # A pass that is newer in several causes at once: one of them has the fix, and nothing says which.
    return box if any(blocked(wider, axis) for axis in free) else wider


def clear_regions(passes: Iterable[Point], failures: Collection[Point], whole: Box) -> list[Box]:
    """Boxes that hold every pass and no failure, and no corner that was not measured.

    A pass speaks for the versions that are farther than it from every failure, in every cause. It says
    nothing beside a release of another cause that is known to fail and that it was not run with. Two passes
    speak for what lies between them.
    """
    failing = _Points(failures, whole)
    boxes = [_reach(point, failing) for point in set(passes) - set(failures)]
    for axis in range(len(whole)):
        boxes = list(_joined_in_rows(boxes, axis, failing))
    boxes = largest(boxes)
    for axis in range(len(whole)):
        joined = (_joined(one, other, axis, failing) for one, other in permutations(boxes, 2))
        boxes = largest([*boxes, *filter(None, joined)])
    return boxes


def _reach(point: Point, failing: _Points) -> Box:
    return tuple(
        (at if failing.any_on(axis, 0, at - 1) else 0, at if failing.any_on(axis, at + 1, top) else top)
        for axis, (at, (_, top)) in enumerate(zip(point, failing.whole, strict=True))
    )


def _joined_in_rows(boxes: Iterable[Box], axis: int, failing: _Points) -> Iterator[Box]:
    rows: dict[Box, list[Box]] = defaultdict(list)
    for box in boxes:
        rows[_with(box, axis, 0, 0)].append(box)
    for row in rows.values():
        current, *rest = sorted(row)
        for box in rest:
            if joined := _joined(current, box, axis, failing):
                current = joined
            else:
                yield current
                current = box
        yield current


def _joined(lower: Box, upper: Box, axis: int, failing: _Points) -> Box | None:
    """One box across both on this axis, and within both on the others."""
    (low, end), (start, high) = lower[axis], upper[axis]
    box = common(_with(lower, axis, low, max(end, high)), _with(upper, axis, low, max(end, high)))
    if box is None or start < low or failing.any_in(box):
        return None
    # Passes on either side of the failing releases may owe themselves to this cause, so they are no corners.
    corners = failing.any_on(axis, end, end) and failing.any_on(axis, start, start)
    return box if corners or not failing.any_on(axis, end + 1, start - 1) else None


def clear_by_one_cause(
    passes: Iterable[Point], failures: Collection[Point], obstacles: Collection[Point], whole: Box
) -> list[Box]:
    """For causes that are known to clash: each edge holds beside any release of the others.

    An edge is dropped as soon as a failure, or another obstacle, lies beyond it.
    """
    passes, found = list(passes), []
    for axis, places in enumerate(whole):
        rows = {row_of(point, axis) for point in failures}
        own = [(point[axis],) for point in passes if row_of(point, axis) in rows]
        runs = clear_regions(own, {(point[axis],) for point in obstacles}, (places,))
        found += [_with(whole, axis, *run) for (run,) in runs]
    return found


def row_of(point: Point, axis: int) -> Point:
    """What the points of one line along an axis share."""
    return (*point[:axis], *point[axis + 1 :])
