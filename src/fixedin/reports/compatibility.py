"""What works together: the smoke tests' cells, by torch release."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import bounds_ranges
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Kind, Verdict, device_name
from fixedin.model.versions import in_order
from fixedin.reports.bug_page import UNTESTED, distinctions, grid_tables, record_link
from fixedin.reports.formatting import MARKS
from fixedin.reports.grids import lay_out
from fixedin.util import markdown as md
from fixedin.util.text import span

TORCH = "torch"
STATES = {
    "trains on CPU": "the job ran to its end",
    "trains on GPU": "the job ran to its end on a GPU",
    "imports": "it imports, but the job fails",
    "fails": "it does not import, or fails another check",
    "uninstallable": "the versions do not resolve or build together",
    "flaky": "attempts disagreed",
}


class Smoke(Struct, frozen=True, kw_only=True):
    name: str
    package: str
    entries: list[Entry]


class Working(Struct, frozen=True, kw_only=True):
    """The oldest and newest release that trained, with one torch minor on one device."""

    where: str
    oldest: str
    newest: str
    exceptions: tuple[str, ...]  # between those, tried, and never trained

    def __str__(self) -> str:
        but = f", not {', '.join(self.exceptions)}" if self.exceptions else ""
        return f"{span(self.oldest, self.newest)} on {self.where}{but}"


def state(entry: Entry) -> str:
    if entry.verdict is Verdict.PASS:
        return "trains on GPU" if entry.cell.on_gpu else "trains on CPU"
    words = {Verdict.FAIL: "imports", Verdict.OTHER_ERROR: "imports", Verdict.BROKEN: "fails"}
    return words.get(entry.verdict, entry.verdict.value)


def mark(entry: Entry) -> str:
    return {"imports": "△", "fails": "✗"}.get(state(entry), MARKS[entry.verdict])


def smoke_results(ledger: Ledger) -> list[Smoke]:
    found = []
    for name, test in sorted(ledger.workspace.smoke_tests.items()):
        entries = [
            each for each in ledger.entries(name) if each.cell.kind is Kind.SMOKE and bounds_ranges(each)
        ]
        if entries:
            found.append(Smoke(name=name, package=test.smoke or name, entries=entries))
    return found


def working(smoke: Smoke) -> dict[str, list[Working]]:
    """By torch minor. A minor that was tried, and with which nothing trained, has an empty list."""
    several_platforms = len({entry.cell.platform for entry in smoke.entries}) > 1
    groups: dict[tuple[str, bool, str], list[Entry]] = defaultdict(list)
    for entry in smoke.entries:
        cell = entry.cell
        if TORCH in cell.pins and smoke.package in cell.pins:
            where = device_name(cell.device) + (f" ({cell.platform})" if several_platforms else "")
            groups[".".join(cell.pins[TORCH].split(".")[:2]), cell.on_gpu, where].append(entry)
    found: dict[str, list[Working]] = {}
    for (minor, _, where), entries in sorted(groups.items()):
        tried = in_order(entry.cell.pins[smoke.package] for entry in entries)
        trained = {entry.cell.pins[smoke.package] for entry in entries if entry.verdict is Verdict.PASS}
        spans = found.setdefault(minor, [])
        if places := [at for at, version in enumerate(tried) if version in trained]:
            inside = tried[places[0] : places[-1] + 1]
            exceptions = tuple(version for version in inside if version not in trained)
            spans.append(Working(where=where, oldest=inside[0], newest=inside[-1], exceptions=exceptions))
    return found


def overview(smokes: Sequence[Smoke]) -> list[tuple[str, list[list[str]]]]:
    """A row for each torch minor, with the lines to show under each smoke test."""
    columns = [working(smoke) for smoke in smokes]

    def lines(column: dict[str, list[Working]], minor: str) -> list[str]:
        return (list(map(str, column[minor])) or ["none found"]) if minor in column else ["untested"]

    minors = in_order(minor for column in columns for minor in column)
    return [(minor, [lines(column, minor) for column in columns]) for minor in minors]


def _section(smoke: Smoke, ledger: Ledger) -> Iterator[str]:
    yanked = {(name, each.cell.pins.get(name)) for each in smoke.entries for name in each.record.yanked}
    reasons: dict[str, int] = {}

    def release(package: str, version: str) -> str:
        return f"{version} (yanked)" if (package, version) in yanked else version

    def square(_: dict[str, str], entries: list[Entry]) -> str:
        lines = []
        for entry, words in zip(entries, distinctions(entries), strict=True):
            line = record_link(f"{mark(entry)} {state(entry)}", entry.record, ledger) + words
            if entry.cell.on_gpu:
                line += f" ({md.text(entry.cell.device)})"
            if entry.verdict is not Verdict.PASS:
                line += f"<sup>{reasons.setdefault(entry.reason, len(reasons) + 1)}</sup>"
            lines.append(line)
        return "<br>".join(lines) or UNTESTED

    yield f"## {md.text(smoke.package)}"
    platforms = md.text(", ".join(sorted({entry.cell.platform for entry in smoke.entries})))
    on_gpu = any(entry.cell.on_gpu for entry in smoke.entries)
    yield f"The job is {md.code(smoke.name)}, on {platforms}." + ("" if on_gpu else " Not run on a GPU.")
    has_torch = smoke.package != TORCH and any(TORCH in entry.cell.pins for entry in smoke.entries)
    yield from grid_tables(lay_out(smoke.entries, TORCH if has_torch else None), release, square)
    yield "\n".join(f"{number}. {md.code(reason or 'no reason given')}" for reason, number in reasons.items())


def compatibility_page(smokes: Sequence[Smoke], ledger: Ledger) -> Iterator[str]:
    yield "# What works together"
    if rows := overview(smokes):
        yield (
            "The oldest and newest release that did its package's everyday job with each torch. "
            "Releases between them that were not run are inferred to work; those outside are untested."
        )
        yield md.table(
            [TORCH, *(md.text(smoke.package) for smoke in smokes)],
            ([f"**{md.text(at)}**", *("<br>".join(map(md.text, each)) for each in row)] for at, row in rows),
        )
    for smoke in smokes:
        yield from _section(smoke, ledger)
    key = "; ".join(f"**{name}**: {words}" for name, words in STATES.items())
    yield f"<sub>{key}; a dot: untested.</sub>"
    yield md.link("All bugs", "README.md")
