"""fixedin export"""

from pathlib import Path
from typing import Annotated

import typer
from msgspec import to_builtins

from fixedin.advice.catalogue import known_bugs
from fixedin.advice.constraints import constraints, constraints_file
from fixedin.advice.project import ignored_bugs
from fixedin.cli.audit import Ignore
from fixedin.cli.options import Json, emit
from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically
from fixedin.util.names import known_id


def export_constraints(
    bug: Annotated[list[str] | None, typer.Option("--bug", metavar="ID", help="Only these bugs.")] = None,
    ignore: Ignore = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to the screen.")
    ] = None,
    json: Json = False,
) -> None:
    """The ranges, as a pip constraints file."""
    everything = known_bugs()
    ids = [known.bug.id for known in everything]
    wanted = {known_id("bug", name, ids) for name in bug or ()}
    wanted = wanted or set(ids) - ignored_bugs(ignore or (), [Path()], ids)
    bugs = [known for known in everything if known.bug.id in wanted]
    if output and output.is_dir():
        raise InputError("This is a folder.", "Name a file, such as constraints.txt.", file=output)
    if output:
        write_atomically(output, constraints_file(bugs).encode())
    if json:
        emit({"constraints": to_builtins(constraints(bugs))})
    elif not output:
        print(constraints_file(bugs), end="")


SUBCOMMANDS = {"constraints": export_constraints}
