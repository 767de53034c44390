"""fixedin report"""

from pathlib import Path
from typing import Annotated

import typer

from fixedin.cli.options import Json, emit, finish
from fixedin.ledger.store import Ledger
from fixedin.reports.tables import outdated_tables, write_tables
from fixedin.reports.terminal import say
from fixedin.util.errors import NEEDS_ATTENTION, InputError
from fixedin.util.fs import clear_abandoned_writes
from fixedin.workspace.load import current_workspace


def command(
    site: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also build the static site there.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 unless all is current.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Rewrite the tables in results/ from the records."""
    if check and site:
        raise InputError("--check writes nothing, so it cannot build the site.", "Give one of the two.")
    workspace = current_workspace()
    if not check:
        clear_abandoned_writes(workspace.results)
    ledger = Ledger(workspace)

    def names(paths: list[Path]) -> list[str]:
        return [path.relative_to(workspace.root).as_posix() for path in paths]

    damaged = names([damage.path for damage in ledger.damaged])
    ledger.warn_of_orphans()
    ledger.warn_of_lax_passes(workspace.bugs)
    front = None
    if site:
        from fixedin.reports.site.build import build_site

        front = build_site(workspace, ledger, site)
    changed = names((outdated_tables if check else write_tables)(workspace, ledger))
    if as_json:
        found = {"damaged": damaged, "orphans": list(ledger.orphans()), "site": front and str(front)}
        emit({"outdated" if check else "changed": changed, **found})
    else:
        for name in changed:
            done = "updated" if (workspace.root / name).exists() else "removed"
            say(f"{'out of date' if check else done}: {name}")
        for name in damaged:
            say(f"damaged: {name}")
        if not changed:
            say("The tables match the readable records." if damaged else "The tables match the records.")
        elif check:
            say("Run `fixedin report`, and commit results/.")
        if front:
            say(f"The site starts at {front}")
    if check and (changed or damaged):
        finish(NEEDS_ATTENTION)
