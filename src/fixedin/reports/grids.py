"""Maps: an answer for every release of one or two packages, with runs of equal releases collapsed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from fixedin.ledger.entries import Entry
from fixedin.model.cells import Verdict
from fixedin.model.versions import version_key
from fixedin.reports.wording import NOT_RUN, Look
from fixedin.util.text import count, one_line, span

MOST_EXCEPTIONS = 6


class PlaceAnswer(Struct, frozen=True):
    """The answer at one place of a map."""

    look: Look
    simulated: bool = False
    reason: str = ""
    absorbed: bool = False  # an exception, too far from what matters to get a square of its own


class ReleaseRun(Struct, frozen=True):
    """Consecutive releases of one package, oldest first."""

    releases: tuple[str, ...]
    label: str


class Square(Struct, frozen=True, kw_only=True):
    look: Look
    simulated: bool
    reason: str  # at its newest releases
    exceptions: list[str]  # why some of its pairs have no answer
    entries: list[Entry]
    agreeing: list[Entry]  # those of them that gave this answer
    title: str  # "e3nn 0.3.3 to 0.3.4 with torch 1.9.0"
    name: str  # for a URL; later releases do not change it

    @property
    def witness(self) -> Entry | None:
        """The newest cell that gave this answer, and a real one if there is any."""
        return min(reversed(self.agreeing), key=lambda entry: entry.cell.evidence, default=None)

    @property
    def inferred(self) -> bool:
        return self.witness is None and self.look.tone != "unknown"

    @property
    def is_inferred_from_cells(self) -> bool:
        """Unlike no answer at all, or what the packages' own requirements rule out."""
        return not self.agreeing and self.look.tone != "blocked" and self.look.mark != NOT_RUN.mark

    @property
    def basis(self) -> str:
        """Such as "3 cells" or "inferred"."""
        if self.look.tone == "unknown":
            return f"{count(len(self.entries), 'cell')} tried" if self.entries else ""
        cells = count(len(self.agreeing), "cell") if self.agreeing else "inferred"
        return f"{cells}, simulated" if self.simulated else cells

    @property
    def star(self) -> str:
        return "*" if self.exceptions else ""

    @property
    def why(self) -> str:
        """The grounds for its answer, in a sentence; then a line for each exception."""
        if self.witness:
            words = (
                f"{count(len(self.agreeing), 'cell')} gave this answer. Any other releases here are inferred."
            )
        else:
            words = f"{'Inferred' if self.inferred else 'No answer'}: {self.reason or self.look.word}"
        lines = [words, *self.exceptions[:MOST_EXCEPTIONS]]
        if len(self.exceptions) > MOST_EXCEPTIONS:
            lines.append(f"and {len(self.exceptions) - MOST_EXCEPTIONS} more")
        return "\n".join(map(one_line, lines))


class Grid(Struct, frozen=True, kw_only=True):
    """Rows and columns run from the oldest release. With one package there is one column, of no release."""

    axes: tuple[str, ...]  # down, then across
    rows: list[ReleaseRun]
    columns: list[ReleaseRun]
    squares: list[list[Square]]

    @property
    def looks(self) -> list[Look]:
        return sorted(
            {square.look for row in self.squares for square in row}, key=lambda look: (look.tone, look.word)
        )

    @property
    def has_inferred(self) -> bool:
        return any(square.inferred for row in self.squares for square in row)

    @property
    def has_exceptions(self) -> bool:
        return any(square.exceptions for row in self.squares for square in row)

    def newest_first(self) -> Iterator[tuple[ReleaseRun, list[Square]]]:
        return zip(self.rows[::-1], (row[::-1] for row in self.squares[::-1]), strict=True)

    def transposed(self) -> "Grid":
        squares = [list(column) for column in zip(*self.squares, strict=True)]
        return Grid(axes=self.axes[::-1], rows=self.columns, columns=self.rows, squares=squares)


def consecutive(places: Sequence[int]) -> list[list[int]]:
    """[1, 2, 4] as [[1, 2], [4]]."""
    return [[at for _, at in own] for _, own in groupby(enumerate(places), lambda each: each[1] - each[0])]


def spans(runs: Sequence[ReleaseRun], places: Sequence[int]) -> str:
    """Some of the runs in words: "1.9.0 to 1.11.0, 2.0.0"."""
    return ", ".join(
        span(runs[own[0]].releases[0], runs[own[-1]].releases[-1]) for own in consecutive(places)
    )


def _absorb(readings: list[list[PlaceAnswer]], quiet: Look, loud: Look) -> None:
    """Mark each other answer whose nearest firm answers, along its row and its column, are all `quiet`.

    Far from a bug, every pair that cannot run would cut the map, and hide the edges that it is there to show.
    """
    rows = [[(row, column) for column in range(len(readings[0]))] for row in range(len(readings))]
    seen: dict[tuple[int, int], list[PlaceAnswer]] = {}
    for line in (*rows, *zip(*rows, strict=True)):
        for direction in (line, line[::-1]):
            last = None
            for row, column in direction:
                if readings[row][column].look in (quiet, loud):
                    last = readings[row][column]
                elif last:
                    seen.setdefault((row, column), []).append(last)
    for (row, column), firm in seen.items():
        if all(each.look == quiet and not each.simulated for each in firm):
            readings[row][column] = replace(readings[row][column], absorbed=True)


def _equal_runs(
    lines: Sequence[Sequence[PlaceAnswer]], contrast: tuple[Look, Look] | None
) -> list[list[int]]:
    def kind(reading: PlaceAnswer) -> tuple[str, bool]:
        if not contrast or reading.look in contrast:
            return reading.look.word, reading.simulated
        return contrast[0].word if reading.absorbed else "", False

    answers = [list(map(kind, line)) for line in lines]
    return [list(own) for _, own in groupby(range(len(lines)), answers.__getitem__)]


def collapse(
    releases: Mapping[str, Sequence[str]],
    read: Callable[[dict[str, str]], PlaceAnswer],
    cells: Iterable[tuple[Entry, Mapping[str, str]]],
    verdicts: Mapping[Look, Sequence[Verdict]],
    label: Callable[[str, str], str],
    contrast: tuple[Look, Look] | None = None,
) -> Grid:
    """`cells` come with their versions, `verdicts` are those behind each answer, and `label` words a release.

    With `contrast`, a quiet and a loud answer, only those two cut the map: the others share squares.
    """
    axes = tuple(releases)
    down, across = [*releases.values(), [""]][:2]
    readings = [[read(dict(zip(axes, (row, column), strict=False))) for column in across] for row in down]
    if contrast and axes[1:]:
        _absorb(readings, *contrast)
    row_runs = _equal_runs(readings, contrast)
    column_runs = _equal_runs(list(zip(*readings, strict=True)), contrast)

    def runs(axis: int, groups: list[list[int]]) -> list[ReleaseRun]:
        if axis == len(axes):
            return [ReleaseRun((), "")]
        name = axes[axis]
        members = [tuple(releases[name][at] for at in group) for group in groups]
        # Inside a longer run, a yanked end says nothing of the rest.
        return [ReleaseRun(own, span(own[0], own[-1]) if own[1:] else label(name, own[0])) for own in members]

    rows, columns = runs(0, row_runs), runs(1, column_runs)
    row_of, column_of = (
        {version_key(release): at for at, run in enumerate(own) for release in run.releases}
        for own in (rows, columns)
    )
    inside: dict[tuple[int | None, int | None], list[Entry]] = {}
    for entry, versions in cells:
        pins = [version_key(versions.get(name, "")) for name in axes]
        inside.setdefault((row_of.get(pins[0]), column_of.get(pins[1]) if pins[1:] else 0), []).append(entry)

    def square(row: int, column: int) -> Square:
        block = [readings[r][c] for r in reversed(row_runs[row]) for c in reversed(column_runs[column])]
        tally = Counter(each.look.word for each in block)
        reading = min(block, key=lambda each: (each.absorbed, -tally[each.look.word]))
        own = inside.get((row, column), [])
        sides = list(zip(axes, (rows[row], columns[column]), strict=False))
        agreeing = [entry for entry in own if entry.verdict in verdicts.get(reading.look, ())]
        return Square(
            look=reading.look,
            simulated=reading.simulated,
            reason=reading.reason,
            exceptions=list(dict.fromkeys(each.reason for each in block if each.look != reading.look)),
            entries=own,
            agreeing=agreeing,
            title=" with ".join(f"{name} {run.label}" for name, run in sides),
            name="_".join(f"{name}-{run.releases[0]}" for name, run in sides),
        )

    squares = [[square(row, column) for column in range(len(columns))] for row in range(len(rows))]
    return Grid(axes=axes, rows=rows, columns=columns, squares=squares)


class Flip(Struct, frozen=True, kw_only=True):
    """A release at which a map's answer flips."""

    package: str
    release: str
    before: str  # the newest earlier release that had the other answer
    look: Look  # the answer from here on
    companion: str | None
    beside: str  # the companion's releases with which it flips, in words
    squares: list[Square]


def edges(grid: Grid, flips: Mapping[Look, Sequence[Look]]) -> Iterator[Flip]:
    """The flips down each column. `flips` gives the answers that each may follow; others are passed over."""
    last: dict[int, int] = {}
    for row, squares in enumerate(grid.squares):
        flipped: dict[Look, list[int]] = {}
        before = dict(last)
        for column, square in enumerate(squares):
            if square.look in flips:
                follows = column in last and grid.squares[last[column]][column].look in flips[square.look]
                # After releases with no answer, one that works may only be the first that a CPU can run.
                if follows and (last[column] == row - 1 or square.look.tone != "good"):
                    flipped.setdefault(square.look, []).append(column)
                last[column] = row
        for look, columns in flipped.items():
            yield Flip(
                package=grid.axes[0],
                release=grid.rows[row].releases[0],
                before=grid.rows[max(before[column] for column in columns)].releases[-1],
                look=look,
                companion=grid.axes[1] if grid.axes[1:] else None,
                beside=spans(grid.columns, columns) if grid.axes[1:] else "",
                squares=[squares[column] for column in columns],
            )
