"""fixedin export"""

import sys
from pathlib import Path
from typing import Annotated

import typer
from msgspec import to_builtins

from fixedin.audit.settings import ignored_bugs
from fixedin.catalogue.catalogue import ledger_date, open_catalogue
from fixedin.cli.audit import Ignore
from fixedin.cli.options import Json, emit
from fixedin.export.constraints import choose_constraints, constraints_file
from fixedin.model.workspace import Impact
from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically


def export_constraints(
    bug: Annotated[list[str] | None, typer.Option("--bug", metavar="ID", help="Only these bugs.")] = None,
    ignore: Ignore = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to the screen.")
    ] = None,
    json: Json = False,
) -> None:
    """A pip constraints file that shuts out the known bugs. Those that it cannot go to standard error."""
    catalogue = open_catalogue()
    everything = catalogue.bugs
    wanted = {catalogue.bug(name).bug.id for name in bug or ()}
    if not wanted:
        wanted = {known.bug.id for known in everything if not known.bug.intended}
        wanted -= ignored_bugs(ignore or (), [Path()], catalogue.ids)
    bugs = [known for known in everything if known.bug.id in wanted]
    if output and output.is_dir():
        raise InputError("This is a folder.", "Name a file, such as constraints.txt.", file=output)
    chosen = choose_constraints(catalogue, bugs)
    text = constraints_file(chosen, ledger_date(bugs))
    if output:
        write_atomically(output, text.encode())
    if json:
        emit(to_builtins(chosen))
    elif not output:
        print(text, end="")
    for each in sorted(chosen.constraints, key=lambda each: list(Impact).index(each.impact)):
        if each.remains:
            print(f"warning: {each.bug} ({each.impact}) is not shut out: {each.remains}.", file=sys.stderr)


SUBCOMMANDS = {"constraints": export_constraints}
