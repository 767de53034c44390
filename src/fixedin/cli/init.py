from pathlib import Path
from typing import Annotated

import typer

from fixedin.cli import options
from fixedin.util.errors import InputError
from fixedin.workspace.scaffold import create_workspace, installed_from


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to make it.")] = Path(),
    ci: Annotated[
        str | None, typer.Option("--ci", help="github: add the workflows, to a new or an existing workspace.")
    ] = None,
    source: Annotated[
        str | None, typer.Option("--source", help="With --ci: the URL or path to install fixedin from.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Make a workspace with one small real bug: a failing and a passing cell."""
    if source is not None and ci is None:
        raise InputError("--source says where the workflows get fixedin.", "Add --ci github.")
    source = (source or installed_from()).strip() if ci else ""
    written = create_workspace(folder, ci, source)
    if as_json:
        options.emit({"workspace": str(folder), "files": written})
        return
    print("\n".join(f"wrote {folder / name}" for name in written) or "Every file is there already.")
    if "noxfile.py" in written and not source:
        print(f"Set SOURCE in {folder / 'noxfile.py'} to the URL or path that fixedin is installed from.")
    if ci:
        print("On GitHub, set the variable FIXEDIN_GPU_RUNNER to your runner's label, and turn on Pages.")
    if "matrix.yaml" in written:
        print(f"Next, {'' if folder == Path() else f'in {folder}, '}run: fixedin run")
