"""What works with each torch: a smoke test as the pages show it."""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from fixedin.ledger.entries import Entry
from fixedin.ledger.status import Status, status
from fixedin.model.cells import Verdict, device_name
from fixedin.model.versions import in_order, minor
from fixedin.model.workspace import Check, Impact
from fixedin.reports.bug_view import BugView
from fixedin.reports.grids import Flip, Grid, PlaceAnswer, Square, collapse, edges, spans
from fixedin.reports.releases import KnownReleases
from fixedin.reports.wording import FAILS, IMPORTS, NOT_RUN, UNINSTALLABLE, WORKS, Look
from fixedin.solver.compatibility import TORCH, Compatibility, SupportState
from fixedin.util.text import count, one_line, span

_VERDICTS = {
    WORKS: [Verdict.PASS],
    FAILS: [Verdict.FAIL, Verdict.OTHER_ERROR, Verdict.BROKEN],
    UNINSTALLABLE: [Verdict.UNINSTALLABLE],
}


class Note(Struct, frozen=True):
    """An error that cells of a map gave, and the newest of them."""

    number: int
    error: str
    entry: Entry


def look_of(entry: Entry) -> Look:
    """What one cell of a smoke test shows."""
    return next((look for look, verdicts in _VERDICTS.items() if entry.verdict in verdicts), NOT_RUN)


def plain_error(reason: str) -> str:
    """A cell's reason without what differs from run to run: memory addresses, and the path that ends it."""
    error = re.sub(r"^the check \S+ failed: ", "", one_line(reason))
    return re.sub(r" \((?:<\w+>)?/[^()]*\)?$", "", re.sub(r"\b0x[0-9a-fA-F]{6,}", "0x…", error))


class SmokeView:
    def __init__(
        self,
        test: Check,
        entries: list[Entry],
        note: str,
        releases: KnownReleases,
        compatibility: Compatibility,
        bugs: Sequence[BugView],
    ) -> None:
        self.name = test.name
        self.package = test.smoke or test.name
        self.entries = entries
        self.note = note
        self.releases = releases
        self._source = test.source
        self._compatibility = compatibility
        self._axes = [name for name in dict.fromkeys([self.package, TORCH]) if name in entries[0].cell.pins]
        self._import_errors = [
            view
            for view in bugs
            if view.bug.impact is Impact.IMPORT_ERROR
            and view.package == self.package
            and set(view.claims.causes) <= set(self._axes)
        ]
        self._ran: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        for entry in entries:
            self._ran[self._place(entry.cell.pins)].append(entry)

    def _place(self, versions: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(versions.get(name, "") for name in self._axes)

    @property
    def about(self) -> str:
        """What the test does, from the first line of its docstring, and what ran on a GPU."""
        try:
            job = (ast.get_docstring(ast.parse(self._source)) or "").partition("\n")[0]
        except (SyntaxError, ValueError):
            job = ""
        minors = f"Each {TORCH} that was run stands for its minor." if self._axes[1:] else ""
        return one_line(f"The smoke test is `{self.name}`. {job} {self._where()} {minors}")

    def _where(self) -> str:
        platforms = ", ".join(sorted({entry.cell.platform for entry in self.entries}))
        on_gpu = [entry.cell for entry in self.entries if entry.cell.on_gpu]
        ran = f"{count(len(self.entries), 'cell')} ran on {platforms}"
        if not on_gpu:
            return f"{ran}, none of them on a GPU."
        models = " or ".join(sorted({cell.device for cell in on_gpu}))
        torches = in_order(cell.pins[TORCH] for cell in on_gpu if TORCH in cell.pins)
        beside = f" with {TORCH} {', '.join(torches)}" if torches else ""
        rest = ", and the rest on a CPU" if len(on_gpu) < len(self.entries) else ""
        return f"{ran}: {len(on_gpu)} on a GPU ({models}){beside}{rest}."

    def read(self, versions: dict[str, str]) -> PlaceAnswer:
        looks = {look_of(entry): entry for entry in self._ran.get(self._place(versions), [])}
        for look in (WORKS, FAILS, UNINSTALLABLE):
            if look in looks:
                return PlaceAnswer(look, reason="" if look == WORKS else plain_error(looks[look].reason))
        if unmet := self.releases.table.conflicts(versions):
            return PlaceAnswer(UNINSTALLABLE, reason=str(unmet[0]))
        answers = [(view, status(view.claims, versions)) for view in self._import_errors]
        for view, answer in answers:
            if answer.status is Status.AFFECTED:
                return PlaceAnswer(FAILS, reason=f"{view.bug.title} ({view.bug.id})")
        if len(self._axes) < 2:
            return PlaceAnswer(NOT_RUN)
        support = self._compatibility.support(self.package, versions[self.package], versions[TORCH])
        if known := {SupportState.WORKS: WORKS, SupportState.FAILS: FAILS}.get(support.state):
            return PlaceAnswer(known, reason=plain_error(support.reason))
        for view, answer in answers:
            if (
                answer.status is Status.CLEAR
                and not answer.inferred
                and _imports_were_checked(view, versions)
            ):
                return PlaceAnswer(IMPORTS, reason=f"{IMPORTS.meaning}. {answer.reason}")
        return PlaceAnswer(NOT_RUN, reason=support.reason)

    @cached_property
    def _releases(self) -> dict[str, list[str]]:
        """Each torch that was run, and every release of the package since the oldest that was."""
        own = self.releases.since(self.package, (each.cell.pins[self.package] for each in self.entries))
        return {
            name: own if name == self.package else in_order(each.cell.pins[name] for each in self.entries)
            for name in self._axes
        }

    @cached_property
    def grid(self) -> Grid:
        cells = [(entry, entry.cell.pins) for entry in self.entries]
        return collapse(self._releases, self.read, cells, _VERDICTS, self.releases.label)

    @cached_property
    def edges(self) -> list[Flip]:
        """Where a release of the package starts or stops working, and where a torch breaks it."""
        own = edges(self.grid, {WORKS: [FAILS], FAILS: [WORKS], UNINSTALLABLE: [WORKS]})
        by_torch = edges(self.grid.transposed(), {WORKS: [], FAILS: [WORKS]}) if self._axes[1:] else ()
        return [*own, *by_torch]

    @cached_property
    def notes(self) -> dict[str, Note]:
        """By error, in the order of the map."""
        found: dict[str, Note] = {}
        for square in (square for _, squares in self.grid.newest_first() for square in squares):
            for entry in reversed(square.entries):
                if look_of(entry) == FAILS and (error := plain_error(entry.reason)) not in found:
                    found[error] = Note(len(found) + 1, error, entry)
        return found

    def notes_on(self, square: Square) -> list[Note]:
        errors = {plain_error(entry.reason) for entry in square.entries if look_of(entry) == FAILS}
        return [note for error, note in self.notes.items() if error in errors]

    @property
    def torch_by_release(self) -> list[tuple[str, str, str]]:
        """For each run of the package's releases: the torch that it works with, and that it does not."""
        if len(self._axes) < 2:
            return []
        lines: list[tuple[list[int], str, str]] = []
        for row, squares in enumerate(self.grid.squares):
            works, imports, fails = (
                spans(self.grid.columns, [at for at, square in enumerate(squares) if square.look in looks])
                for looks in ([WORKS], [IMPORTS], [FAILS, UNINSTALLABLE])
            )
            if imports:
                works = f"{works or 'none known'}; it {IMPORTS.word} with {imports}"
            if lines and lines[-1][1:] == (works, fails):
                lines[-1][0].append(row)
            else:
                lines.append(([row], works, fails))
        return [
            (spans(self.grid.rows, rows), works or "none known", fails or "none known")
            for rows, works, fails in reversed(lines)
        ]

    @cached_property
    def working(self) -> dict[str, list[str]]:
        """By torch minor, a line for each device. A minor with which nothing passed has none."""
        several_platforms = len({entry.cell.platform for entry in self.entries}) > 1
        groups: dict[tuple[str, bool, str], list[Entry]] = defaultdict(list)
        for entry in self.entries if self._axes[1:] else ():
            cell = entry.cell
            where = device_name(cell.device) + (f" ({cell.platform})" if several_platforms else "")
            groups[minor(cell.pins[TORCH]), cell.on_gpu, where].append(entry)
        found: dict[str, list[str]] = {}
        for (torch, _, where), entries in sorted(groups.items()):
            found.setdefault(torch, []).extend(self._span(entries, where))
        return found

    def _span(self, entries: Sequence[Entry], where: str) -> list[str]:
        tried = in_order(entry.cell.pins[self.package] for entry in entries)
        passed = {each.cell.pins[self.package]: each.cell.pins for each in entries if look_of(each) == WORKS}
        if not (places := [at for at, version in enumerate(tried) if version in passed]):
            return []
        inside = tried[places[0] : places[-1] + 1]
        known = in_order([*tried, *(each.version for each in self.releases.table.releases(self.package))])

        def end(version: str, step: int) -> str:
            at = known.index(version) + step
            if not 0 <= at < len(known) or known[at] in tried:
                return version
            beyond = self.read(passed[version] | {self.package: known[at]})
            return version if beyond.look in (FAILS, UNINSTALLABLE) else f"{version}†"

        low, high = end(inside[0], -1), end(inside[-1], 1)
        words = span(low, high) if inside[1:] else max(low, high, key=len)
        exceptions = [version for version in inside if version not in passed]
        return [f"{words} on {where}" + (f", not {', '.join(exceptions)}" if exceptions else "")]


def _imports_were_checked(view: BugView, versions: Mapping[str, str]) -> bool:
    for entry in view.findings.entries:
        is_here = entry.verdict is Verdict.PASS and entry.cell.pins.items() <= versions.items()
        if is_here and not entry.was_spared_imports:
            return True
    return False


def working_rows(smokes: Sequence[SmokeView]) -> list[tuple[str, list[list[str]]]]:
    """A row for each torch minor, newest first, with the lines to show under each smoke test."""
    minors = in_order(torch for smoke in smokes for torch in smoke.working)[::-1]
    return [
        (torch, [smoke.working.get(torch, [NOT_RUN.word]) or ["none found"] for smoke in smokes])
        for torch in minors
    ]
