"""fixedin bisect"""

from contextlib import nullcontext
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Annotated

import typer

from fixedin.bisect import report, saving, subjects
from fixedin.bisect.releases import bisect
from fixedin.bisect.results import Bisection, BisectOptions
from fixedin.bisect.script import Repro
from fixedin.cli import options
from fixedin.cli import repro_options as shared
from fixedin.cli.pages import pages_kept_current
from fixedin.environments.factories import open_cache
from fixedin.model.repeats import REPEATS
from fixedin.model.settings import Settings
from fixedin.model.workspace import Bug, Workspace
from fixedin.runner.matrix import recording
from fixedin.runner.session import open_session
from fixedin.suite.project import ProjectSource
from fixedin.util.errors import InputError, option
from fixedin.util.names import valid_id
from fixedin.workspace import values
from fixedin.workspace.bug_writer import require_free
from fixedin.workspace.load import current_workspace, find_bug, find_root


@options.with_settings
def command(
    settings: Settings,
    context: typer.Context,
    script: Annotated[str | None, typer.Argument(metavar="SCRIPT", help=shared.SCRIPT_HELP)] = None,
    trailing: shared.Trailing = None,
    package: Annotated[str | None, typer.Option("--package", help="The package to search.")] = None,
    specifier: Annotated[str | None, typer.Option("--range", help="Its releases: '>=1.2,<2'.")] = None,
    project: shared.ProjectFolder = None,
    extras: shared.Extras = None,
    requirements: shared.With = None,
    match: shared.Match = None,
    fails_at: Annotated[str | None, typer.Option("--fails-at", help="A release known to fail.")] = None,
    timeout: shared.Timeout = None,
    include: shared.Include = None,
    arguments: shared.Arguments = None,
    variables: shared.Variables = None,
    prereleases: Annotated[bool, typer.Option("--pre", help="Search pre-releases too.")] = False,
    exhaustive: Annotated[bool, typer.Option("--exhaustive", help="Try every release.")] = False,
    repeats: shared.Repeats = REPEATS,
    force: shared.Force = False,
    repo: Annotated[str | None, typer.Option("--repo", help="A git path or URL: find the commit.")] = None,
    repo_folder: Annotated[str, typer.Option("--repo-folder", help="Where in it the package is.")] = "",
    bug: Annotated[str | None, typer.Option("--bug", help="A bug's id, in place of a script.")] = None,
    save: Annotated[str | None, typer.Option("--save", help="Save it as a bug with this id.")] = None,
    network: options.Network = False,
    as_json: options.Json = False,
) -> None:
    """Find the releases that have a failure: where it came, and where it went."""
    if settings.backend.lower() == "current" and not settings.wheels:
        raise InputError("--backend current has one release of each package.", "Add --wheels, or use venv.")
    if PurePosixPath(repo_folder).is_absolute() or ".." in PurePosixPath(repo_folder).parts:
        raise InputError(f"--repo-folder: {repo_folder!r} is not in the repository.", "Start from its top.")
    package = package and option("--package", values.package_name, package)

    def question(name: str) -> BisectOptions:
        return BisectOptions(
            package=name,
            specifier=specifier and option("--range", values.specifier, specifier),
            prereleases=prereleases,
            fails_at=option("--fails-at", values.version, fails_at) if fails_at else None,
            exhaustive=exhaustive,
            repeats=repeats,
            force=force,
            repo=repo,
            repo_folder=repo_folder,
        )

    if bug:
        own: dict[str, object] = {"a script": script, "--match": match, "--timeout": timeout}
        own |= {"--include": include, "--arg": arguments, "--env": variables, "--save": save}
        own |= {"--project": project, "--extra": extras}
        if clashing := [name for name, value in own.items() if value]:
            raise InputError(f"--bug does not go with {clashing[0]}.", "The bug's folder says how it is run.")
        found, workspace = find_bug(bug)
        held = [option("--with", values.requirement, text) for text in requirements or ()]
        run = partial(_of_bug, settings, question(subjects.axis_of(found, package)), workspace, found, held)
    elif script and package:
        repro = shared.repro(
            context, settings, script, trailing, requirements, match, timeout, include, arguments, variables
        )
        if save and (project or repro.experiment.command):
            raise InputError("--save makes a bug of a script alone.", "Leave out --project and the command.")
        source = shared.project_source(project, extras, [open_cache(settings).root])
        run = partial(
            _of_script, settings, question(package), repro, source, save and option("--save", valid_id, save)
        )
    else:
        problem = "No package is named." if script else "There is nothing to run."
        raise InputError(problem, "Write `fixedin bisect SCRIPT --package NAME`, or give --bug ID.")
    result = run()
    shared.conclude(result.as_json(), report.of_bisection(result), result.fault, result.exit_code, as_json)


def _of_script(
    settings: Settings, question: BisectOptions, repro: Repro, source: ProjectSource | None, save: str | None
) -> Bisection:
    workspace = current_workspace() if save else None
    if workspace and save:
        require_free(workspace, save)
    with open_session(settings, workspace) as session, shared.installing(session, source, repro) as repro:
        if any(wheel.name == question.package for wheel in repro.experiment.wheels.values()):
            raise InputError(f"{question.package} is the project itself.", "Leave out --project.")
        for warning in repro.warnings:
            session.progress.say(f"warning: {warning}")
        result = bisect(session, question, subjects.of_script(session, question, repro))
        if workspace and save and result.findings and (result.saw_a_pass or not result.problem):
            with pages_kept_current(session.cache, workspace):
                saving.save(session, workspace, save, result)
        if result.saved:
            session.progress.say(
                f"Wrote {', '.join(result.saved)}. Give the bug a title, links and a control."
            )
    return result


def _of_bug(
    settings: Settings, question: BisectOptions, workspace: Workspace, bug: Bug, held: list[str]
) -> Bisection:
    is_own = workspace.root == find_root(Path())
    with (
        open_session(settings, workspace) as session,
        pages_kept_current(session.cache, workspace),
        recording(session.cache, workspace) if is_own else nullcontext() as ledger,
    ):
        return bisect(session, question, subjects.of_bug(session, question, workspace, bug, held, ledger))
