"""results/<bug>.md"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import Range, bounds_ranges
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Evidence, Kind, Verdict, device_name
from fixedin.model.records import Record
from fixedin.reports.findings import BugReport, simulated_mark
from fixedin.reports.formatting import MARKS, MEANINGS, SOURCES
from fixedin.reports.grids import Grid, Inference, lay_out
from fixedin.util import markdown as md
from fixedin.util.text import count

INFERRED = "*inferred*"
UNTESTED = "·"
MOST_NAMED = 8


def record_link(label: str, record: Record, ledger: Ledger) -> str:
    return md.link(label, ledger.file_of(record))


def distinctions(entries: Sequence[Entry]) -> list[str]:
    """For cells that share a square, the words that tell each from the others."""
    facts = [
        (
            f"Python {cell.python}",
            cell.cuda or "cpu build",
            cell.platform,
            SOURCES.get(cell.resolution, "dated"),
        )
        for cell in (entry.cell for entry in entries)
    ]
    differing = [at for at, column in enumerate(zip(*facts, strict=True)) if len(set(column)) > 1]
    return [f" ({md.text(', '.join(own[at] for at in differing))})" if differing else "" for own in facts]


def grid_tables(
    grid: Grid, release: Callable[[str, str], str], square: Callable[[dict[str, str], list[Entry]], str]
) -> Iterator[str]:
    for block in grid.blocks:
        columns = [f"{grid.across} {release(grid.across, at)}" if grid.across else "" for at in block.columns]
        rows = []
        for versions, squares in block.rows:
            pins = dict(zip(grid.down, versions, strict=True))
            row = [f"**{md.text(release(name, version))}**" for name, version in pins.items()]
            for column, entries in zip(block.columns, squares, strict=True):
                row.append(
                    square(grid.constant | pins | ({grid.across: column} if grid.across else {}), entries)
                )
            rows.append(row)
        yield md.table([md.text(name or "Verdict") for name in (*grid.down, *columns)], rows)


def _verdict(entry: Entry) -> str:
    word = f"**{entry.verdict}**" if entry.verdict is Verdict.FAIL else entry.verdict
    return f"{MARKS[entry.verdict]} {word}"


def _some(findings: BugReport, package: str, versions: Sequence[str]) -> str:
    if len(versions) > MOST_NAMED:
        return count(len(versions), "release")
    return ", ".join(findings.release(package, version) for version in versions)


def _range_row(findings: BugReport, found: Range) -> list[str]:
    fields = [
        findings.affected(found),
        findings.conditions(found),
        findings.edge(found, found.last_good, found.introduced_confirmed),
        findings.edge(found, found.fixed, found.fixed_confirmed),
        _some(findings, found.package, found.failing),
        found.evidence,
    ]
    affected, conditions, *rest = map(md.text, fields)
    if found.unknown:
        conditions += f"<br>no answer at {md.text(_some(findings, found.package, found.unknown))}"
    return [f"**{md.text(found.package)}** {affected} {conditions}".rstrip(), *rest]


def _ranges(findings: BugReport) -> Iterator[str]:
    yield "## Affected versions"
    if not findings.ranges:
        yield findings.without_range.capitalize() + "."
        return
    heading = ["Affected", "Last good before", "Fixed in", "Seen to fail", "Evidence"]
    rows = [_range_row(findings, found) for found in findings.ordered_ranges]
    yield md.table(heading, rows)
    note = "Releases between those seen to fail are inferred. Any others that the grid lacks are untested."
    if any("(unconfirmed)" in field for row in rows for field in row):
        note += " An edge is unconfirmed when other pins differ across it too."
    yield note


def _grid(findings: BugReport, entries: list[Entry], ledger: Ledger) -> Iterator[str]:
    like = entries[0].cell
    grid, inference = lay_out(entries), Inference(findings.ranges, like)

    def square(pins: dict[str, str], own: list[Entry]) -> str:
        if not own:
            return INFERRED if inference.fails(pins) else UNTESTED
        links = [record_link(_verdict(entry), entry.record, ledger) for entry in own]
        return "<br>".join(link + words for link, words in zip(links, distinctions(own), strict=True))

    how = "Simulated** by a stand-in," if like.evidence is Evidence.SIMULATED else "Measured**"
    where = md.text(f"{device_name(like.device)} ({like.platform})")
    constant = f", with {md.text(findings.versions(grid.constant))}" if grid.constant else ""
    yield f"**{how} on {where}{constant}:"
    yield from grid_tables(grid, findings.release, square)


def _grids(findings: BugReport, ledger: Ledger) -> Iterator[str]:
    populations: dict[tuple[str, str, bool, str], list[Entry]] = defaultdict(list)
    shown = list(filter(bounds_ranges, findings.entries))
    for entry in shown:
        cell = entry.cell
        populations[cell.evidence, cell.platform, cell.on_gpu, cell.device].append(entry)
    if not shown:
        return
    blocks = [block for _, own in sorted(populations.items()) for block in _grid(findings, own, ledger)]
    verdicts = {entry.verdict for entry in shown}
    key = [
        f"{MARKS[verdict]} {verdict}: {words}" for verdict, words in MEANINGS.items() if verdict in verdicts
    ]
    for mark, words in ((INFERRED, "not run, but between failures"), (UNTESTED, "untested")):
        if any(f"| {mark} |" in block for block in blocks):
            key.append(f"{mark}: {words}" if mark == INFERRED else f"a dot: {words}")
    yield from ("## Version grid", *blocks, f"<sub>{'; '.join(key)}.</sub>")


def _side_by_side(findings: BugReport, ledger: Ledger) -> Iterator[str]:
    on_cpu: dict[frozenset[tuple[str, str]], list[Entry]] = defaultdict(list)
    for entry in findings.entries:
        if not entry.cell.on_gpu:
            on_cpu[frozenset(entry.cell.pins.items())].append(entry)

    def verdict(entry: Entry) -> str:
        return record_link(_verdict(entry), entry.record, ledger) + simulated_mark(entry.cell.evidence)

    rows = []
    for entry in findings.entries:
        if gpu := entry.record.gpu:
            beside = on_cpu[frozenset(entry.cell.pins.items())]
            cpu = [verdict(each) + words for each, words in zip(beside, distinctions(beside), strict=True)]
            model = gpu.model if gpu.count == 1 else f"{gpu.count} x {gpu.model}"
            facts = map(md.text, (model, gpu.driver, entry.cell.cuda or "", " ".join(gpu.kernels)))
            versions = md.text(findings.versions(entry.cell.pins))
            rows.append([versions, "<br>".join(cpu) or "untested", verdict(entry), *facts])
    if rows:
        yield "## CPU and GPU"
        yield md.table(["Versions", "CPU", "GPU", "Model", "Driver", "Build", "Kernels"], rows)


def _exhibit(findings: BugReport) -> Iterator[str]:
    if entry := findings.exhibit:
        cell = entry.cell
        yield "## What it looks like" if entry.verdict is Verdict.FAIL else "## Replay"
        where = f"{findings.versions(cell.pins)}, Python {cell.python}, on {device_name(cell.device)}"
        yield f"With {md.text(where)}{simulated_mark(cell.evidence)}:"
        yield md.fenced(entry.record.log or entry.reason or entry.verdict)
        yield "Repeat this cell from its lock, or add `--shell` to look around in it:"
        yield md.fenced(f"fixedin replay {cell.id}", "sh")


def _cell_row(findings: BugReport, entry: Entry, ledger: Ledger) -> list[str]:
    cell, record = entry.cell, entry.record
    setting = [f"Python {cell.python}", cell.cuda, device_name(cell.device), record.backend]
    setting += [cell.platform if len(findings.platforms) > 1 else None, SOURCES.get(cell.resolution)]
    workaround = {True: "<br>The workaround works.", False: "<br>The workaround fails.", None: ""}
    return [
        record_link(f"`{cell.id}`", record, ledger),
        md.text(findings.versions(cell.pins)),
        md.text(", ".join(filter(None, setting))),
        _verdict(entry) + simulated_mark(cell.evidence),
        str(entry.attempts),
        md.text(entry.reason) + workaround[record.workaround],
    ]


def _sources(findings: BugReport, results: Path) -> str:
    bug = findings.bug
    links = []
    for kind, experiment in bug.experiments.items():
        script = bug.folder / experiment.script.partition("::")[0]
        label = "The script" if kind is Kind.TRIGGER else "The stand-in"
        links.append(md.link(label, Path(os.path.relpath(script, results)).as_posix()))
    return " · ".join([md.link("All bugs", "README.md"), *links, *map(md.web_link, bug.links)])


def bug_page(findings: BugReport, ledger: Ledger) -> Iterator[str]:
    bug = findings.bug
    yield f"# {md.prose(bug.title)}"
    yield f"{md.code(bug.id)} · {_sources(findings, ledger.workspace.results)}"
    yield md.prose(bug.cause)
    facts = {
        "Fixed in": md.text(" or ".join(findings.fixes)) or "no release found",
        "Workaround": bug.advice and f"{md.prose(bug.advice)} *({findings.workaround})*",
        "GPU": md.text(findings.gpus),
        "Note": md.prose(bug.note),
    }
    yield "\n".join(f"- **{label}:** {words}" for label, words in facts.items() if words)
    yield from _ranges(findings)
    yield from _grids(findings, ledger)
    yield from _side_by_side(findings, ledger)
    yield from _exhibit(findings)
    if findings.entries:
        rows = (_cell_row(findings, entry, ledger) for entry in findings.entries)
        heading = ["Cell", "Versions", "Ran on", "Verdict", "Attempts", "Reason"]
        yield md.folded(f"Every cell ({len(findings.entries)})", md.table(heading, rows))
    else:
        yield md.fenced(f"fixedin run --bug {bug.id}", "sh")
