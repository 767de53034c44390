"""Plain tables for a terminal or a log."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fixedin.ledger.fixes import Fix, FixFinder
from fixedin.ledger.status import Claims
from fixedin.reports.findings import BugReport
from fixedin.reports.wording import impact_of, simulated_mark, without_fix
from fixedin.util.text import count, one_line

if TYPE_CHECKING:
    from fixedin.ledger.merging import Disagreement

COLOURS = {"fail": "31", "pass": "32", "other-error": "35", "broken": "33", "flaky": "35"}


def _verdict(cell: Mapping[str, Any]) -> str:
    verdict = cell.get("verdict") or ("skipped" if cell.get("skip") else "to run")
    return f"{verdict} (simulated)" if cell.get("evidence") == "simulated" else str(verdict)


def _detail(cell: Mapping[str, Any]) -> str:
    notes = {
        "reused": cell.get("reused"),
        "workaround works": cell.get("workaround") is True,
        "workaround fails": cell.get("workaround") is False,
        "newest dependencies": cell.get("resolution") == "latest",
        "from a stack file": cell.get("resolution") == "stack",
    }
    marks = "".join(f"[{note}] " for note, applies in notes.items() if applies)
    return marks + (cell.get("reason") or cell.get("skip") or "")


def _row(cell: Mapping[str, Any], packages: Sequence[str]) -> list[str]:
    yanked = cell.get("yanked") or ()
    pins = [cell["pins"].get(name, "-") + (" (yanked)" if name in yanked else "") for name in packages]
    machine = [cell["python"], cell.get("cuda") or "-", cell["device"]]
    return [one_line(text) for text in (cell["id"], *pins, *machine, _verdict(cell), _detail(cell))]


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the heading; the last two columns are the verdict and its reason."""
    terminal = sys.stdout.isatty()
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][:-1]
    room = max(shutil.get_terminal_size().columns - sum(widths) - 2 * len(widths) - 2, 40)
    for *fields, detail in rows:
        padded = [field.ljust(width) for field, width in zip(fields, widths, strict=True)]
        if colour and (code := COLOURS.get(fields[-1].split()[0])):
            padded[-1] = f"\x1b[{code}m{padded[-1]}\x1b[0m"
        if terminal and len(detail) > room:
            detail = detail[: room - 3] + "..."
        say("  " + "  ".join([*padded, detail]).rstrip())


def say(line: str = "") -> None:
    """Print, even where the terminal's encoding lacks a character of someone's log."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "replace").decode(encoding))


def print_cells(cells: Sequence[Mapping[str, Any]], *, titles: bool = True) -> None:
    """One table a bug, from the CELL objects of the JSON output."""
    by_bug: dict[str, list[Mapping[str, Any]]] = {}
    for cell in cells:
        by_bug.setdefault(cell["bug"], []).append(cell)
    for at, (bug, own) in enumerate(by_bug.items()):
        if titles:
            say(("\n" if at else "") + one_line(bug))
        packages = list(dict.fromkeys(name for cell in own for name in cell["pins"]))
        heading = ["cell", *packages, "python", "build", "device", "verdict", ""]
        _print_table([heading, *(_row(cell, packages) for cell in own)])


def _say_wrapped(text: str, first: str = "", then: str = "") -> None:
    width = min(shutil.get_terminal_size().columns, 110) if sys.stdout.isatty() else sys.maxsize
    options: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    say(textwrap.fill(one_line(text), width, initial_indent=first, subsequent_indent=then, **options))


def _fix_lines(fixes: Sequence[Fix]) -> Iterator[str]:
    for at, fix in enumerate(fixes):
        yield f"or {fix}" if at else str(fix)
        yield from (f"- {caveat}" for caveat in fix.caveats)


def print_findings(findings: BugReport, claims: Claims, finder: FixFinder) -> None:
    bug = findings.bug
    _say_wrapped(f"{bug.id}: {bug.title}")
    if bug.cause:
        say()
        _say_wrapped(bug.cause)
    say()
    context = [name for name in claims.packages if name not in claims.causes]
    facts = {
        "Impact": [impact_of(bug)],
        "Affected": [str(each) for each in claims.ranges] or [claims.otherwise.reason],
        "Fixed in": list(_fix_lines(finder.fixes(bug.id))) or [without_fix(bug)] * bool(claims.ranges),
        "Last good": [f"{name} {version}" for name, version in finder.last_good(bug.id).items()],
        "Seen on": sorted({" or ".join(on) for each in claims.ranges for on in each.only_on.values()}),
        "Context": [f"{', '.join(context)}: any release"] if context and claims.failing else [],
        "Workaround": [f"{bug.advice} ({findings.workaround})"] if bug.advice else [],
        "GPU": [findings.gpus],
        "Note": [bug.note] if bug.note else [],
        "Links": list(bug.links),
    }
    for label, lines in facts.items():
        for at, line in enumerate(lines):
            _say_wrapped(line, ("" if at else label).ljust(11), " " * 11)
    say()
    if exhibit := findings.exhibit:
        print_cells([entry.as_json() for entry in findings.entries], titles=False)
        say("\nOnly these cells were run; the rest of a range is inferred.")
        say(f"Repeat one: fixedin replay {exhibit.cell.id}")
    else:
        say(f"Measure it: fixedin run --bug {bug.id}")


def print_disagreements(disagreements: Sequence["Disagreement"]) -> None:
    if disagreements:
        say(f"\nRecords disagree on {count(len(disagreements), 'cell')}. All are kept.")
    for each in disagreements:
        cell, current = each.entry.cell, each.entry.record.environment
        title = f"{cell.id}  {cell.bug}, {cell.versions}{simulated_mark(cell.evidence)}"
        say(f"\n{one_line(title)}: reads as {each.entry.verdict}")
        for record in each.records:
            lock = "" if record.environment == current else ", on an older lock"
            say(
                "  "
                + one_line(f"{record.verdict} on {record.backend}, {record.recorded}{lock}: {record.reason}")
            )
