"""fixedin audit"""

import os
from pathlib import Path
from typing import Annotated

import typer

from fixedin.advice.audit import audit
from fixedin.advice.audit_text import audit_lines
from fixedin.advice.catalogue import known_bugs
from fixedin.advice.project import active_environment, ignored_bugs
from fixedin.cli.options import Json, emit, finish
from fixedin.ledger.status import Status
from fixedin.listings.input_files import name_of
from fixedin.listings.reader import read_listing
from fixedin.util.errors import NEEDS_ATTENTION, InputError

Ignore = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="ID", help="Leave out a bug, as `ignore` under [tool.fixedin] does."),
]


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="Requirements, a lock or a listing; - is standard input. Default: the active environment.",
        ),
    ] = None,
    ignore: Ignore = None,
    json: Json = False,
) -> None:
    """List the known bugs in an environment. Exits with 1 if it is affected by any."""
    if json and files and len(files) > 1:
        raise InputError("--json describes one environment.", "Give one file at a time.")
    bugs = known_bugs()
    ids = [known.bug.id for known in bugs]
    if files:
        sources = [(name_of(file), file.parent, read_listing(file)) for file in files]
    else:
        prefix, listing = active_environment(os.environ)
        sources = [(str(prefix), Path(), listing)]
    audits = [
        (name, audit(bugs, listing, ignored_bugs(ignore or (), [folder, Path()], ids)))
        for name, folder, listing in sources
    ]
    if json:
        emit(audits[0][1].as_json())
    else:
        print("\n\n".join("\n".join(audit_lines(each, name)) for name, each in audits))
    finish(NEEDS_ATTENTION if any(each.with_status(Status.AFFECTED) for _, each in audits) else 0)
