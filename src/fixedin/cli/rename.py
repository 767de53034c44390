"""fixedin rename"""

import sys
from typing import Annotated

import typer

from fixedin.cli.options import Json, emit
from fixedin.ledger.renaming import plan_refiling
from fixedin.ledger.store import Ledger
from fixedin.reports.tables import write_tables
from fixedin.reports.terminal import say
from fixedin.util.errors import InputError
from fixedin.util.names import typed_id, valid_id
from fixedin.util.text import count
from fixedin.watch.journal import Journal
from fixedin.workspace.load import current_root, load_workspace
from fixedin.workspace.renaming import rename_bug, require_renamable


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bug's id so far.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Its new id. The folder may have it already.")],
    as_json: Json = False,
) -> None:
    """Rename a bug, and keep its results."""
    root, old, new = current_root(), valid_id(typed_id(old)), valid_id(typed_id(new))
    require_renamable(root, old, new)
    refiling = plan_refiling(root / "results", old, new)
    if not (refiling.records or refiling.left or (root / "repros" / old).exists()):
        raise InputError(
            f"There is no bug or record called {old!r}.", "`fixedin report` names stray records."
        )
    rename_bug(root, old, new)
    Journal(root / "results").rename_bug(old, new, refiling.cells)
    refiling.carry_out()
    for damage in refiling.left:
        print(f"warning: {damage}, so it keeps the old id.", file=sys.stderr)
    workspace = load_workspace(root)
    write_tables(workspace, Ledger(workspace))
    if as_json:
        left = [damage.path.relative_to(root).as_posix() for damage in refiling.left]
        emit({"bug": new, "records": len(refiling.records), "cells": refiling.cells, "damaged": left})
    else:
        say(f"Renamed {old} to {new}, with {count(len(refiling.records), 'record')}.")
