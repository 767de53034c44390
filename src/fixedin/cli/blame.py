"""fixedin blame"""

from typing import Annotated

import typer

from fixedin.bisect import report
from fixedin.bisect.blame import blame
from fixedin.bisect.snapshots import read_snapshot
from fixedin.cli import options
from fixedin.cli import repro_options as shared
from fixedin.environments.factories import open_cache
from fixedin.model.repeats import REPEATS
from fixedin.model.settings import Settings
from fixedin.runner.prober import bare_trial
from fixedin.runner.session import open_session
from fixedin.util.errors import InputError, option


@options.with_settings
def command(
    settings: Settings,
    context: typer.Context,
    script: Annotated[str, typer.Argument(metavar="SCRIPT", help=shared.SCRIPT_HELP)],
    good: Annotated[str, typer.Option("--good", help="Where it passes: a listing, a lock or a date.")],
    bad: Annotated[str, typer.Option("--bad", help="Where it fails: a listing, a lock or a date.")],
    trailing: shared.Trailing = None,
    project: shared.ProjectFolder = None,
    extras: shared.Extras = None,
    requirements: shared.With = None,
    match: shared.Match = None,
    timeout: shared.Timeout = None,
    include: shared.Include = None,
    arguments: shared.Arguments = None,
    variables: shared.Variables = None,
    repeats: shared.Repeats = REPEATS,
    force: shared.Force = False,
    network: options.Network = False,
    as_json: options.Json = False,
) -> None:
    """Name the packages, among all that changed, that cause a failure, and the release of each."""
    if settings.backend.lower() == "current":
        raise InputError("blame makes environments of its own.", "Use another --backend than current.")
    repro = shared.repro(
        context, settings, script, trailing, requirements, match, timeout, include, arguments, variables
    )
    sides = option("--good", read_snapshot, good), option("--bad", read_snapshot, bad)
    source = shared.project_source(project, extras, [open_cache(settings).root])
    with open_session(settings) as session, shared.installing(session, source, repro) as repro:
        prober = session.prober(bare_trial(repro.experiment), force=force, repeats=repeats)
        result = blame(session, prober, repro, *sides)
    shared.conclude(result.as_json(), report.of_blame(result), result.fault, result.exit_code, as_json)
