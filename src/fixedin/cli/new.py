"""fixedin new"""

from pathlib import Path
from typing import Annotated

import typer

from fixedin.cli.options import Json, emit
from fixedin.diagnose.drafts import start_bug
from fixedin.diagnose.log_parser import read_paste
from fixedin.listings.input_files import name_of
from fixedin.listings.notebooks import read_report
from fixedin.util.errors import InputError
from fixedin.util.names import valid_id
from fixedin.workspace.load import current_workspace


def command(
    bug: Annotated[str, typer.Argument(metavar="ID", help="Names the folder in repros/.")],
    report: Annotated[
        Path | None,
        typer.Option("--from", help="A pasted report, for versions and signature; - is standard input."),
    ] = None,
    json: Json = False,
) -> None:
    """Start a bug in this workspace. Personal paths in a report are left out."""
    name, workspace = valid_id(bug), current_workspace()
    paste = read_paste(read_report(report), workspace.matrix.packages) if report else None
    if report and paste and not (paste.failure.chain or paste.listing.versions):
        hint = "Give a report with its traceback, or leave out --from."
        raise InputError("This has no failure and no versions.", hint, file=name_of(report))
    files = start_bug(workspace, name, paste)
    if json:
        emit({"bug": name, "files": files})
    else:
        print(f"Wrote {' and '.join(files)}.")
        print(f"Write the script and settle each TODO, then measure it with `fixedin run --bug {name}`.")
