"""The options that describe a script, which `bisect` and `blame` share, and how the two end."""

import sys
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from fixedin.bisect.script import Repro, read_repro
from fixedin.cli.options import emit, finish
from fixedin.util.errors import InputError


def _after_dashes(context: typer.Context, words: list[str] | None) -> list[str] | None:
    # Otherwise the second word of `--with numpy scipy` would go to the script unnoticed.
    typed: list[str] = context.obj
    if words and len(words) > (len(typed) - typed.index("--") - 1 if "--" in typed else 0):
        hint = "Repeat an option for each of its values, and put the script's own arguments after `--`."
        raise InputError(f"{words[0]!r} belongs to no option.", hint)
    return words


SCRIPT_HELP = "A Python script, or a pytest test as FILE::TEST."

Trailing = Annotated[
    list[str] | None, typer.Argument(metavar="[-- ARGUMENTS]", help="For the script.", callback=_after_dashes)
]
Arguments = Annotated[list[str] | None, typer.Option("--arg", help="An argument for the script. Repeatable.")]
With = Annotated[list[str] | None, typer.Option("--with", help="A further requirement. Repeatable.")]
Include = Annotated[
    list[Path] | None, typer.Option("--include", help="A file or folder that the script needs. Repeatable.")
]
Variables = Annotated[
    list[str] | None, typer.Option("--env", help="NAME=VALUE, or NAME to pass yours on. Repeatable.")
]
Match = Annotated[
    str | None, typer.Option("--match", help="A regex for 'Type: message', 'SIGSEGV' or 'timeout'.")
]
Timeout = Annotated[float | None, typer.Option("--timeout", help="Seconds that a run may take; 120.")]
Repeats = Annotated[int, typer.Option("--repeats", min=1, help="Runs on each side of a boundary.")]
Force = Annotated[bool, typer.Option("--force", help="Run again what earlier searches ran.")]


def repro(
    script: str,
    trailing: Trailing,
    requirements: With,
    match: Match,
    timeout: Timeout,
    include: Include,
    arguments: Arguments,
    variables: Variables,
) -> Repro:
    return read_repro(
        script,
        include=include or (),
        arguments=[*(arguments or ()), *(trailing or ())],
        variables=variables or (),
        requirements=requirements or (),
        match=match,
        timeout=timeout,
    )


def conclude(found: dict[str, Any], report: str, fault: str, code: int, as_json: bool) -> NoReturn:
    if as_json:
        emit(found | {"report": report})
    else:
        print(report, end="")
    if fault:
        print(f"error: {fault}\nThe same command takes the search up where it stopped.", file=sys.stderr)
    finish(code)
