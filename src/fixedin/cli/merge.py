"""fixedin merge"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from fixedin.cli.options import Json, emit
from fixedin.ledger.merging import disagreements, merge
from fixedin.ledger.store import Ledger
from fixedin.reports.tables import write_tables
from fixedin.reports.terminal import print_disagreements, say
from fixedin.util.text import count
from fixedin.watch.journal import carry
from fixedin.workspace.load import current_workspace


def command(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Other copies of results/.")],
    as_json: Json = False,
) -> None:
    """Fold other copies of results/ into this one, and rewrite the tables."""
    workspace = current_workspace()
    merged = merge(workspace.results, folders)
    for copy in merged.copies:
        carry(copy, workspace.results)
    for damage in merged.damaged:
        print(f"warning: {damage}, so it is not merged.", file=sys.stderr)
    ledger = Ledger(workspace)
    ledger.warn_of_orphans()
    write_tables(workspace, ledger)
    disputed = disagreements(ledger, merged.cells)
    if as_json:
        cells = [
            each.entry.as_json() | {"records": [one.as_json() for one in each.records]} for each in disputed
        ]
        damaged = [str(damage.path) for damage in merged.damaged]
        emit({"added": merged.added, "present": merged.present, "damaged": damaged, "disagreements": cells})
    else:
        swaps = f" Added {count(merged.swaps, 'swap')}." if merged.swaps else ""
        say(f"Added {count(merged.added, 'record')}; {merged.present} already here.{swaps}")
        print_disagreements(disputed)
