"""results/<bug>.md"""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from fixedin.ledger.entries import Entry
from fixedin.ledger.fixes import Fix
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Kind, Verdict, device_name
from fixedin.model.workspace import Bug
from fixedin.reports import wording
from fixedin.reports.bug_view import BugView
from fixedin.reports.compatibility import plain_error
from fixedin.reports.findings import BugReport
from fixedin.reports.markdown.parts import (
    INDEX,
    bug_with_impact,
    cut_table,
    fix_words,
    map_blocks,
    range_words,
    record_link,
)
from fixedin.reports.overview import Overview
from fixedin.reports.wording import simulated_mark
from fixedin.util import markdown as md
from fixedin.util.text import count

MOST_REASONS = 12


def _verdict(entry: Entry, ledger: Ledger) -> str:
    look = wording.VERDICTS[entry.verdict]
    word = f"**{look.word}**" if entry.verdict is Verdict.FAIL else look.word
    return record_link(f"{look.mark} {word}", entry, ledger) + simulated_mark(entry.cell.evidence)


def _sources(bug: Bug, results: Path) -> str:
    links = []
    for kind, experiment in bug.experiments.items():
        script = bug.folder / experiment.script.partition("::")[0]
        label = "The script" if kind is Kind.TRIGGER else "The stand-in"
        links.append(md.link(label, Path(os.path.relpath(script, results)).as_posix()))
    return " · ".join([md.link("All bugs", INDEX), *links, *map(md.web_link, bug.links)])


def _fix(fix: Fix, overview: Overview) -> str:
    caveats = [md.text(note) for note in fix.notes]
    if introduced := overview.introduced_by(fix):
        caveats.append(f"It introduces: {'; '.join(map(bug_with_impact, introduced))}")
    return " <br>⚠ ".join([fix_words(fix), *caveats])


def _answer(view: BugView, overview: Overview) -> str:
    bug, findings, ranges = view.bug, view.findings, view.claims.ranges
    fixes = [_fix(fix, overview) for fix in overview.fixes[bug.id]]
    facts = {
        "Affected": "<br>".join(map(range_words, ranges)) or view.without_range,
        "Fixed in": "<br>or ".join(fixes) or (wording.without_fix(bug) if ranges else ""),
        "Workaround": bug.advice and f"{md.prose(bug.advice)} *({findings.workaround})*",
        "Note": md.text(" ".join(view.remarks)),
        "Impact": wording.impact_of(bug),
        "Evidence": md.text(view.evidence),
    }
    return "\n".join(f"- **{label}:** {words}" for label, words in facts.items() if words)


def _side_by_side(findings: BugReport, ledger: Ledger) -> Iterator[str]:
    on_cpu: dict[frozenset[tuple[str, str]], dict[str, Entry]] = defaultdict(dict)
    for entry in findings.entries:
        if not entry.cell.on_gpu:
            on_cpu[frozenset(entry.cell.pins.items())][entry.verdict + entry.cell.evidence] = entry
    rows = []
    for entry in reversed(findings.entries):
        if gpu := entry.record.gpu:
            cpu = [_verdict(each, ledger) for each in on_cpu[frozenset(entry.cell.pins.items())].values()]
            model = gpu.model if gpu.count == 1 else f"{gpu.count} x {gpu.model}"
            machine = md.text(", ".join(filter(None, [model, f"driver {gpu.driver}", entry.cell.cuda])))
            versions = md.text(findings.versions(entry.cell.pins))
            rows.append([versions, "<br>".join(cpu) or "untested", _verdict(entry, ledger), machine])
    if rows:
        yield "## CPU and GPU"
        yield from cut_table(["Versions", "CPU", "GPU", "Ran on"], rows)


def _exhibit(findings: BugReport) -> Iterator[str]:
    if entry := findings.exhibit:
        cell = entry.cell
        yield "## What it looks like" if entry.verdict is Verdict.FAIL else "## Replay"
        where = f"{findings.versions(cell.pins)}, Python {cell.python}, on {device_name(cell.device)}"
        yield f"With {md.text(where)}{simulated_mark(cell.evidence)}:"
        yield md.fenced(entry.record.log or entry.reason or entry.verdict)
        yield md.fenced(f"fixedin replay {cell.id}", "sh")
        yield md.prose(wording.REPLAY)


def _without_answer(findings: BugReport, ledger: Ledger) -> Iterator[str]:
    by_reason: dict[str, list[Entry]] = defaultdict(list)
    for entry in findings.entries:
        if not entry.verdict.decisive:
            # The resolver words each pair of releases differently.
            by_reason["" if entry.verdict is Verdict.UNINSTALLABLE else plain_error(entry.reason)].append(
                entry
            )
    lines = [
        f"- {_verdict(own[-1], ledger)}, {count(len(own), 'cell')}, such as "
        f"{md.text(findings.versions(own[-1].cell.pins))}: {md.text(plain_error(own[-1].reason)[:200])}"
        for own in sorted(by_reason.values(), key=len, reverse=True)[:MOST_REASONS]
    ]
    if lines:
        total = sum(map(len, by_reason.values()))
        yield md.folded(f"Why {count(total, 'cell')} gave no answer", "\n".join(lines))


def bug_page(view: BugView, overview: Overview) -> Iterator[str]:
    bug, findings, ledger = view.bug, view.findings, overview.ledger
    yield f"# {md.prose(bug.title)}"
    yield f"{md.code(bug.id)} · {_sources(bug, ledger.workspace.results)}"
    yield _answer(view, overview)
    if view.grid:
        yield "## Versions"
        yield view.held and f"With {md.text(view.held)}."
        yield from map_blocks(view.grid, ledger)
    yield from _without_answer(findings, ledger)
    if bug.cause or bug.note:
        yield from ("## Cause", md.prose(bug.cause), md.prose(bug.note))
    yield f"## {wording.TRIGGERS}"
    yield md.prose(wording.TRIGGERS_KEY if bug.triggers else wording.NO_TRIGGERS)
    yield "\n".join(f"- {md.code(trigger)}" for trigger in bug.triggers)
    yield from _side_by_side(findings, ledger)
    yield from _exhibit(findings)
    if findings.entries:
        records = md.link("their records", ledger.file_of(findings.entries[0].record).rpartition("/")[0])
        yield f"{md.code(f'fixedin show {bug.id}')} lists every cell, and here are {records}."
    else:
        yield md.fenced(f"fixedin run --bug {bug.id}", "sh")
