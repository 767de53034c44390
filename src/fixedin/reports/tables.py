"""The Markdown pages of results/. They depend on the workspace, its records and shipped data alone."""

from collections.abc import Iterable
from pathlib import Path

from fixedin.ledger.store import Ledger
from fixedin.model.workspace import Workspace
from fixedin.reports.generated import NOTICE, differs, left_over, write_if_changed
from fixedin.reports.markdown.bug_page import bug_page
from fixedin.reports.markdown.changes_page import changes_page
from fixedin.reports.markdown.compatibility_page import compatibility_page, smoke_page
from fixedin.reports.markdown.index_page import index_page
from fixedin.reports.markdown.parts import CHANGES, COMPATIBILITY, INDEX, page_name
from fixedin.reports.overview import Overview
from fixedin.util import markdown as md

MOST_PASSES = 3  # a run that is still recording after these will write the tables itself


def render_tables(workspace: Workspace, ledger: Ledger) -> dict[Path, str]:
    overview = Overview(ledger)
    pages: dict[str, Iterable[str]] = {INDEX: index_page(overview)}
    pages |= {page_name(view.bug.id): bug_page(view, overview) for view in overview.bugs}
    pages |= {page_name(smoke.name): smoke_page(smoke, ledger) for smoke in overview.smokes}
    if overview.smokes:
        pages[COMPATIBILITY] = compatibility_page(overview)
    if overview.changes:
        pages[CHANGES] = changes_page(overview)
    return {workspace.results / name: md.page([f"<!-- {NOTICE} -->", *page]) for name, page in pages.items()}


def outdated_tables(workspace: Workspace, ledger: Ledger) -> list[Path]:
    """The files that `write_tables` would write or remove."""
    pages = render_tables(workspace, ledger)
    changed = [path for path, text in pages.items() if differs(path, text)]
    return changed + left_over(workspace.results.glob("*.md"), pages)


def write_tables(workspace: Workspace, ledger: Ledger) -> list[Path]:
    """Returns the files that changed, the removed ones too."""
    changed: set[Path] = set()
    ledger.refresh()
    for _ in range(MOST_PASSES):
        pages = render_tables(workspace, ledger)
        changed.update(path for path, text in pages.items() if write_if_changed(path, text))
        for path in left_over(workspace.results.glob("*.md"), pages):
            path.unlink(missing_ok=True)
            changed.add(path)
        # Another run may have recorded, and written newer tables than these, in the meantime.
        if not ledger.refresh():
            break
    return sorted(changed)
