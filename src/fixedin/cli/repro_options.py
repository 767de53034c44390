"""The options that describe a script or a command, which `bisect`, `blame` and `test` share."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from fixedin.bisect.script import Repro, read_command, read_repro, with_project
from fixedin.cli.options import emit, finish
from fixedin.environments.factories import forced_python, open_cache
from fixedin.model.settings import Settings
from fixedin.runner.session import Session
from fixedin.suite.project import ProjectSource, build_project, read_project
from fixedin.util.errors import InputError


def _trailing(context: typer.Context) -> list[str]:
    typed: list[str] = context.obj
    return typed[typed.index("--") + 1 :] if "--" in typed else []


def _after_dashes(context: typer.Context, words: list[str] | None) -> list[str] | None:
    # Otherwise the second word of `--with numpy scipy` would go to the script unnoticed.
    if words and len(words) > len(_trailing(context)):
        hint = (
            "Repeat an option for each of its values, and put a command or a script's arguments after `--`."
        )
        raise InputError(f"{words[0]!r} belongs to no option.", hint)
    return words


SCRIPT_HELP = "A Python script, or a pytest test as FILE::TEST. Or a command, after `--`."

Trailing = Annotated[
    list[str] | None, typer.Argument(metavar="[-- ARGUMENTS]", help="For the script.", callback=_after_dashes)
]
Command = Annotated[list[str] | None, typer.Argument(metavar="-- COMMAND", callback=_after_dashes)]
ProjectFolder = Annotated[Path | None, typer.Option("--project", help="A project to build and install.")]
Extras = Annotated[list[str] | None, typer.Option("--extra", help="An extra of the project. Repeatable.")]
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
Timeout = Annotated[
    float | None, typer.Option("--timeout", help="Seconds that a run may take; 120, or 3600 for a command.")
]
Repeats = Annotated[int, typer.Option("--repeats", min=1, help="Runs on each side of a boundary.")]
Force = Annotated[bool, typer.Option("--force", help="Run again what earlier searches ran.")]


def repro(
    context: typer.Context,
    settings: Settings,
    script: str,
    trailing: Trailing,
    requirements: With,
    match: Match,
    timeout: Timeout,
    include: Include,
    arguments: Arguments,
    variables: Variables,
) -> Repro:
    words = [script, *(trailing or ())]
    if _trailing(context) == words and not _is_script(script):
        if include or arguments:
            hint = "It has a copy of this whole folder, and its arguments follow it."
            raise InputError("A command takes neither --include nor --arg.", hint)
        return read_command(
            words,
            leave_out=[open_cache(settings).root],
            variables=variables or (),
            requirements=requirements or (),
            match=match,
            timeout=timeout,
        )
    return read_repro(
        script,
        include=include or (),
        arguments=[*(arguments or ()), *(trailing or ())],
        variables=variables or (),
        requirements=requirements or (),
        match=match,
        timeout=timeout,
    )


def _is_script(word: str) -> bool:
    file = Path(word.partition("::")[0])
    return file.suffix == ".py" or (file.is_file() and not os.access(file, os.X_OK))


def project_source(folder: Path | None, extras: Extras, leave_out: Sequence[Path]) -> ProjectSource | None:
    if extras and folder is None:
        raise InputError("--extra needs a project.", "Add `--project .`")
    return read_project(folder, extras or (), leave_out) if folder else None


@contextmanager
def installing(session: Session, source: ProjectSource | None, repro: Repro) -> Iterator[Repro]:
    """The repro with the project in it, for as long as its wheel is needed."""
    with ExitStack() as leases:
        if source:
            project = build_project(session.builder, session.backend, leases, source)
            repro = with_project(repro, project, forced_python(session.settings))
        yield repro


def conclude(found: dict[str, Any], report: str, fault: str, code: int, as_json: bool) -> NoReturn:
    if as_json:
        emit(found | {"report": report})
    else:
        print(report, end="")
    if fault:
        print(f"error: {fault}\nThe same command takes the search up where it stopped.", file=sys.stderr)
    finish(code)
