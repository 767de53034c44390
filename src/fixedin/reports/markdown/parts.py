"""What several Markdown pages show: links between them, claims and maps."""

from collections.abc import Callable, Iterator, Sequence

from fixedin.ledger.entries import Entry
from fixedin.ledger.fixes import Fix
from fixedin.ledger.status import AffectedRange
from fixedin.ledger.store import Ledger
from fixedin.model.workspace import Bug
from fixedin.reports import wording
from fixedin.reports.grids import Grid, Square
from fixedin.util import markdown as md

INDEX = "README.md"
COMPATIBILITY = "compatibility.md"
INSTALL = "install.md"
CHANGES = "changes.md"
WIDEST = 5  # columns of words that fit a page on GitHub
WIDEST_DENSE = 10  # columns of marks
LONGEST = 40  # rows of a table that could otherwise grow with the ledger


def page_name(bug_id: str) -> str:
    """Of a bug, or of a smoke test."""
    name = f"{bug_id}.md"
    return f"{bug_id}.bug.md" if name.lower() in (INDEX.lower(), COMPATIBILITY, INSTALL, CHANGES) else name


def bug_link(bug: Bug) -> str:
    return md.link(md.prose(bug.title), page_name(bug.id))


def bug_with_impact(bug: Bug) -> str:
    return f"{bug_link(bug)} ({wording.impact_of(bug)})"


def id_link(bug: Bug) -> str:
    return md.link(md.text(bug.id), page_name(bug.id))


def record_link(label: str, entry: Entry, ledger: Ledger) -> str:
    return md.link(label, ledger.file_of(entry.record))


def range_words(affected: AffectedRange) -> str:
    return f"**{md.text(str(affected.spans[0]))}** {md.text(affected.qualifier)}".rstrip()


def fix_words(fix: Fix) -> str:
    return f"**{md.text(fix.releases)}** {md.text(fix.qualifier)}".rstrip()


def cut_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    yield md.table(heading, rows[:LONGEST])
    if rows[LONGEST:]:
        yield f"The site has {len(rows) - LONGEST} more rows."


def map_blocks(
    grid: Grid, ledger: Ledger, *, dense: bool = False, more: Callable[[Square], str] = lambda _: ""
) -> Iterator[str]:
    """The key, then the map. A dense or wide one shows marks alone, and `more` adds to a square."""
    dense = dense or len(grid.columns) > WIDEST
    key = [f"{look.mark} **{look.word}**: {look.meaning}" for look in grid.looks]
    if grid.has_inferred:
        key.append(f"{'in brackets, ' if dense else ''}*inferred*: {wording.INFERRED}")
    if grid.has_exceptions:
        key.append(f"\\*: {wording.EXCEPTIONS}")
    yield f"{wording.MAP} {'; '.join(key)}. A link opens a record."

    def square(own: Square) -> str:
        look = own.look
        label = (
            look.mark if dense else f"{look.mark} {f'**{look.word}**' if look.tone == 'bad' else look.word}"
        )
        if own.witness:
            label = record_link(label, own.witness, ledger)
        label += md.text(own.star)
        if dense:
            return (f"({label})" if own.inferred else label) + more(own)
        return label + (f"<br>*{own.basis}*" if own.inferred else f"<br>{own.basis}" if own.basis else "")

    across = grid.axes[1] if grid.axes[1:] else ""
    joint = "<br>" if dense else " "
    columns = [
        md.text(f"{across} {run.label}" if across else "Status").replace(" ", joint)
        for run in grid.columns[::-1]
    ]
    rows = list(grid.newest_first())
    for at in range(0, len(columns), WIDEST_DENSE):
        lines = [
            [f"**{md.text(run.label)}**", *map(square, own[at : at + WIDEST_DENSE])] for run, own in rows
        ]
        yield from cut_table([md.text(grid.axes[0]), *columns[at : at + WIDEST_DENSE]], lines)
