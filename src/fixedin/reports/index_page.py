"""results/README.md"""

from collections.abc import Iterator, Sequence

from fixedin.ledger.ranges import Range
from fixedin.reports.findings import BugReport, simulated_mark
from fixedin.reports.gpu_cells import needs_gpu, still_to_run
from fixedin.util import markdown as md
from fixedin.util.text import count

INDEX = "README.md"
COMPATIBILITY = "compatibility.md"
MOST_RANGES = 6


def page_name(bug_id: str) -> str:
    name = f"{bug_id}.md"
    return f"{bug_id}.bug.md" if name.lower() in (INDEX.lower(), COMPATIBILITY) else name


def _link(findings: BugReport) -> str:
    return md.link(md.text(findings.bug.id), page_name(findings.bug.id))


def _lines(lines: Sequence[str], joint: str = "<br>") -> str:
    more = len(lines) - MOST_RANGES
    return joint.join(lines[:MOST_RANGES]) + (f"<br>and {more} more" if more > 0 else "")


def _affected(findings: BugReport, found: Range) -> str:
    versions = md.text(f"{found.package} {findings.affected(found)}")
    return f"**{versions}** {md.text(findings.conditions(found))}".rstrip() + simulated_mark(found.evidence)


def _row(findings: BugReport) -> list[str]:
    bug = findings.bug
    affected = [_affected(findings, each) for each in findings.leading]
    fixes = _lines([f"**{md.text(fix)}**" for fix in findings.fixes], " or ")
    ways = [f"Fixed in {fixes}." if fixes else "No fix found." if findings.ranges else ""]
    if bug.advice:
        ways.append(f"{md.prose(bug.advice)} *({findings.workaround})*")
    return [
        f"{_link(findings)}<br>{md.prose(bug.title)}",
        _lines(affected) or findings.without_range,
        "<br>".join(filter(None, ways)),
        "<br>".join(findings.evidence) or "none",
        md.text(findings.gpus),
    ]


def _gpu_cells(bugs: Sequence[BugReport]) -> Iterator[str]:
    needing: list[list[str]] = []
    others: list[list[str]] = []
    waiting = 0
    for findings in bugs:
        rows = needing if needs_gpu(findings) else others
        name = _link(findings) + ("<br>**needs a GPU**" if needs_gpu(findings) else "")
        for group in still_to_run(findings):
            rows.append([name, "<br>".join(map(md.text, group.cells)), md.text(group.gpus)])
            waiting += len(group.cells)
    if waiting:
        yield "## GPU cells still to run"
        yield (
            f"No GPU has run {count(waiting, 'listed cell')}. `fixedin run --require-gpu` runs those that "
            "your GPU can host, and `fixedin plan --gpu MODEL` names the build for each."
        )
    head = ["Bug", "Cells", "GPUs that could"]
    if needing:
        yield md.table(head, needing)
    if others:
        yield md.folded("Bugs that a CPU can show too", md.table(head, others))


def index_page(bugs: Sequence[BugReport], has_compatibility: bool) -> Iterator[str]:
    yield "# Which versions have this bug, and which one fixes it?"
    if bugs:
        yield md.table(["Bug", "Affected", "Fix or workaround", "Evidence", "GPU"], map(_row, bugs))
        yield (
            "Both ends of a range were seen to fail, and a fix is the first later release seen to pass. "
            "Releases inside a range that were not run are inferred; those outside it are untested. "
            "**Measured** means that the bug's own script ran. **Simulated** means that a stand-in ran the "
            "defective lines on a CPU, under a faked precondition. A workaround is **verified** when it "
            "passed in the failing cells that tried it."
        )
    else:
        yield "There are no bugs here yet. Start one with `fixedin new ID`."
    if has_compatibility:
        yield f"See also {md.link('what works together', COMPATIBILITY)}."
    yield from _gpu_cells(bugs)
