"""The Markdown pages of results/. They depend on the workspace, its records and shipped data alone."""

from collections.abc import Collection, Iterable
from pathlib import Path

from fixedin.ledger.store import Ledger
from fixedin.model.workspace import Workspace
from fixedin.reports.generated import NOTICE, differs, left_over, write_if_changed
from fixedin.reports.markdown.bug_page import bug_page
from fixedin.reports.markdown.changes_page import changes_page
from fixedin.reports.markdown.compatibility_page import compatibility_page, install_page, smoke_page
from fixedin.reports.markdown.index_page import index_page
from fixedin.reports.markdown.parts import CHANGES, COMPATIBILITY, INDEX, INSTALL, page_name
from fixedin.reports.overview import Overview
from fixedin.solver.compatibility import TORCH
from fixedin.util import markdown as md

MOST_PASSES = 3  # a run that is still recording after these will write the tables itself


def render_tables(
    workspace: Workspace, ledger: Ledger, changed: Collection[str] | None = None
) -> dict[Path, str | None]:
    """The text of each page; or None, where the bugs and smoke tests that `changed` cannot alter it."""
    overview = Overview(ledger)
    touched = _packages_of(changed or (), overview)
    pages: dict[str, Iterable[str] | None] = {INDEX: index_page(overview)}
    for view in overview.bugs:
        # Another bug or a smoke test shows on a bug's page only through what its fix introduces or needs.
        is_due = changed is None or view.bug.id in changed or not touched.isdisjoint(view.claims.causes)
        pages[page_name(view.bug.id)] = bug_page(view, overview) if is_due else None
    for smoke in overview.smokes:
        pages[page_name(smoke.name)] = smoke_page(smoke, ledger)
    if overview.smokes:
        pages[COMPATIBILITY] = compatibility_page(overview)
    if overview.sets:
        pages[INSTALL] = install_page(overview)
    if overview.changes:
        pages[CHANGES] = changes_page(overview)
    texts: dict[Path, str | None] = {}
    for name, blocks in pages.items():
        texts[workspace.results / name] = md.page([f"<!-- {NOTICE} -->", *blocks]) if blocks else None
    return texts


def _packages_of(subjects: Collection[str], overview: Overview) -> set[str]:
    found: set[str] = set()
    for view in overview.bugs:
        if view.bug.id in subjects:
            found.update(view.claims.packages)
    for smoke in overview.smokes:
        if smoke.name in subjects:
            found.update((smoke.package, TORCH))
    return found


def outdated_tables(workspace: Workspace, ledger: Ledger) -> list[Path]:
    """The files that `write_tables` would write or remove."""
    pages = render_tables(workspace, ledger)
    changed = [path for path, text in pages.items() if text and differs(path, text)]
    return changed + left_over(workspace.results.glob("*.md"), pages)


def write_tables(workspace: Workspace, ledger: Ledger, only: Collection[str] | None = None) -> list[Path]:
    """Returns the files that changed, the removed ones too. With `only`, nothing else has changed."""
    changed: set[Path] = set()
    ledger.refresh()
    for attempt in range(MOST_PASSES):
        pages = render_tables(workspace, ledger, None if attempt else only)
        changed.update(path for path, text in pages.items() if text and write_if_changed(path, text))
        for path in left_over(workspace.results.glob("*.md"), pages):
            path.unlink(missing_ok=True)
            changed.add(path)
        # Another run may have recorded, and written newer tables than these, in the meantime.
        if not ledger.refresh():
            break
    return sorted(changed)
