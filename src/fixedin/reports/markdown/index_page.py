"""results/README.md"""

from collections.abc import Iterator, Sequence

from fixedin.ledger.fixes import Fix
from fixedin.reports import wording
from fixedin.reports.bug_view import BugView
from fixedin.reports.gpu_cells import needs_gpu, still_to_run
from fixedin.reports.markdown.compatibility_page import set_blocks
from fixedin.reports.markdown.parts import CHANGES, COMPATIBILITY, bug_link, fix_words, id_link, range_words
from fixedin.reports.overview import Overview
from fixedin.util import markdown as md
from fixedin.util.text import count

MOST_LINES = 4


def _lines(lines: Sequence[str], joint: str = "<br>") -> str:
    more = len(lines) - MOST_LINES
    return joint.join(lines[:MOST_LINES]) + (f"<br>and {more} more" if more > 0 else "")


def _fix(fix: Fix) -> str:
    return fix_words(fix) + (" ⚠" if fix.caveats else "")


def bug_row(view: BugView, fixes: Sequence[Fix]) -> list[str]:
    bug, findings = view.bug, view.findings
    ways = []
    if fixes:
        ways.append(f"Fixed in {_lines([*map(_fix, fixes)], ' or ')}")
    elif view.claims.ranges:
        ways.append(wording.without_fix(bug))
    if bug.advice and not fixes:
        ways.append(f"{md.prose(bug.advice)} *({findings.workaround})*")
    facts = [wording.impact_of(bug), *findings.evidence, findings.gpus]
    return [
        f"{bug_link(bug)}<br><sub>{md.text(' · '.join([bug.id, *facts]))}</sub>",
        _lines([*map(range_words, view.claims.ranges)]) or view.without_range,
        "<br>".join(filter(None, ways)),
    ]


def _gpu_cells(bugs: Sequence[BugView]) -> Iterator[str]:
    needing: list[list[str]] = []
    others: list[list[str]] = []
    waiting = 0
    for view in bugs:
        for group in still_to_run(view.findings):
            row = [id_link(view.bug), "<br>".join(map(md.text, group.cells)), md.text(group.gpus)]
            (needing if needs_gpu(view.findings) else others).append(row)
            waiting += len(group.cells)
    if waiting:
        yield f"## {wording.GPU_CELLS}"
        yield (
            f"No GPU has run {count(waiting, 'listed cell')}. `fixedin run --require-gpu` runs those that "
            "your GPU can host, and `fixedin plan --gpu MODEL` names the build for each."
        )
    for title, rows in {"Bugs that need a GPU": needing, "Bugs that a CPU can show too": others}.items():
        if rows:
            yield md.folded(title, md.table(["Bug", "Cells", "GPUs that could"], rows))


def index_page(overview: Overview) -> Iterator[str]:
    yield f"# {wording.QUESTION}"
    links = []
    if overview.smokes:
        links.append(md.link("What to install with each torch, and what works together", COMPATIBILITY))
    if overview.changes:
        links.append(md.link(wording.CHANGES, CHANGES))
    if overview.bugs:
        packages = [
            f"{md.link(md.text(name), f'#{name}')} ({len(own)})" for name, own in overview.by_package.items()
        ]
        links.append(f"Bugs in {', '.join(packages)}")
    yield "\n".join(f"- {link}" for link in links)
    if overview.sets:
        yield f"## {wording.INSTALL}"
        yield from set_blocks(overview.sets[0])
    for name, own in overview.by_package.items():
        yield f"## {md.text(name)}"
        yield md.table(
            ["Bug", "Affected", "Fix"], (bug_row(view, overview.fixes[view.bug.id]) for view in own)
        )
    if overview.bugs:
        yield "## How to read this"
        yield f"{md.prose(wording.EVIDENCE)} {wording.CAVEAT_KEY} {md.text(overview.coverage)}"
    else:
        yield md.prose(wording.NO_BUGS)
    yield from _gpu_cells(overview.bugs)
