import os
import sys
import time
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from fixedin.api.library import FOLDER, ApiHistories
from fixedin.cli import options, selectors
from fixedin.cli.pages import pages_kept_current
from fixedin.model.settings import Settings
from fixedin.reports.terminal import print_cells, say
from fixedin.runner.scheduler import Run
from fixedin.runner.session import open_session
from fixedin.util.errors import InfrastructureError, InputError, option
from fixedin.util.text import one_line
from fixedin.util.units import parse_duration
from fixedin.watch import report
from fixedin.watch.journal import Journal
from fixedin.watch.notifiers import Issues, Notifier, Webhook, deliver
from fixedin.watch.options import Scope, chosen, failing_kinds, watches_dependents
from fixedin.watch.report import WatchProgress, WatchReport
from fixedin.watch.run import run_watch
from fixedin.workspace.load import current_workspace

WEBHOOK = "FIXEDIN_WEBHOOK_URL"


@options.with_executor
def command(
    settings: Settings,
    bug: Annotated[list[str] | None, typer.Option("--bug", help="Only this bug. Repeatable.")] = None,
    package: Annotated[
        list[str] | None, typer.Option("--package", help="Only this package's releases. Repeatable.")
    ] = None,
    cuda: selectors.Cuda = None,
    device: selectors.Device = "auto",
    shard: selectors.Shard = None,
    pre: Annotated[bool, typer.Option("--pre", help="Try each package's newest pre-release too.")] = False,
    latest: Annotated[
        bool, typer.Option("--latest/--no-latest", help="Try each bug on today's newest everything.")
    ] = True,
    dependents: Annotated[
        bool, typer.Option("--dependents/--no-dependents", help="Look for packages that a release breaks.")
    ] = True,
    time_budget: Annotated[
        str | None, typer.Option("--time-budget", help="Start no new cell after this long: 90m, 2h.")
    ] = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            "--fail-on", help="The events that give exit code 1, or never. Default: regressed,broke."
        ),
    ] = None,
    require_gpu: Annotated[bool, typer.Option("--require-gpu", help="Exit with 3 if no GPU works.")] = False,
    summary: Annotated[Path | None, typer.Option("--summary", help="Append Markdown to this file.")] = None,
    junit: Annotated[Path | None, typer.Option("--junit", help="Write JUnit XML to this file.")] = None,
    github_issues: Annotated[
        bool, typer.Option("--github-issues", help="Keep one issue for each regression.")
    ] = False,
    hold: Annotated[bool, typer.Option("--hold", help="Send nothing: leave events for --deliver.")] = False,
    only_deliver: Annotated[
        bool, typer.Option("--deliver", help="Run nothing: only send the pending events.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Run what new releases call for, and report what changed.

    Events also go to the Slack-style webhook whose URL is in FIXEDIN_WEBHOOK_URL.
    """
    seconds = None if time_budget is None else option("--time-budget", parse_duration, time_budget)
    deadline = None if seconds is None else time.monotonic() + seconds
    failing = failing_kinds(fail_on or ())
    selection = selectors.selection(None, bug, None, cuda, device, shard)
    notifiers = _notifiers(github_issues, hold, only_deliver)
    if settings.backend.lower() == "current":
        raise InputError(
            "watch installs new releases, which --backend current cannot.", "Use venv or docker."
        )
    for path in (summary, junit):
        report.check_destination(path)
    workspace = current_workspace()
    packages = {*workspace.matrix.packages, *ApiHistories([workspace.root / FOLDER]).packages}
    bugs, axes = chosen(workspace, selection, package or (), packages)
    with_dependents = dependents and watches_dependents(selection)
    scope = Scope(
        bugs=bugs,
        packages=axes,
        dependents_of=(axes or tuple(sorted(packages))) if with_dependents else (),
        prereleases=pre,
        latest=latest,
        deadline=deadline,
        to_send=hold or bool(notifiers),
        require_gpu=require_gpu,
    )
    journal, progress = Journal(workspace.results), WatchProgress(Run())
    if not only_deliver:
        try:
            with (
                open_session(replace(settings, refresh=True), workspace) as session,
                pages_kept_current(session.cache, workspace),
            ):
                run_watch(session, workspace, selection, scope, journal, progress)
        except InfrastructureError as fault:
            progress.run.faults.append(str(fault))
    pending = [event for event in journal.pending() if scope.covers(event)]
    progress.run.faults += deliver(journal, pending, notifiers, lambda line: print(line, file=sys.stderr))
    outcome = report.report_of(progress, journal, scope, failing)
    _print(outcome, as_json)
    report.write_files(outcome, summary, junit)
    report.mark_reported(outcome, journal)
    options.finish(outcome.exit_code)


def _notifiers(github_issues: bool, hold: bool, only_deliver: bool) -> list[Notifier]:
    # Taken out of the environment, which the build scripts of new releases would inherit.
    url = os.environ.pop(WEBHOOK, "").strip()
    if hold and (github_issues or only_deliver):
        raise InputError("--hold sends nothing.", "Leave out --hold, or --github-issues and --deliver.")
    notifiers: list[Notifier] = [Webhook(url)] if url and not hold else []
    if github_issues:
        notifiers.append(Issues(os.environ))
        del os.environ["GITHUB_TOKEN"]
    if only_deliver and not notifiers:
        raise InputError("--deliver has nowhere to send events.", f"Set {WEBHOOK}, or add --github-issues.")
    return notifiers


def _print(outcome: WatchReport, as_json: bool) -> None:
    if as_json:
        options.emit(outcome.as_json())
    else:
        print_cells(outcome.cells)
        lines = [f"{event.kind}: {one_line(event.headline)}" for event in outcome.events]
        say("\n".join([*([""] if outcome.cells else []), *lines, outcome.tally, *outcome.remarks]))
    sys.stdout.flush()
    for fault in outcome.faults:
        print(f"error: {fault}", file=sys.stderr)
