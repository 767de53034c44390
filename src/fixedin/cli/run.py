"""fixedin run"""

from pathlib import Path
from typing import Annotated

import typer
from msgspec import to_builtins
from msgspec.structs import replace

from fixedin.cli import options, selectors
from fixedin.cli.outcomes import conclude
from fixedin.cli.pages import pages_kept_current
from fixedin.model.settings import Settings
from fixedin.runner import matrix
from fixedin.runner.cell_runner import Reuse
from fixedin.runner.session import open_session
from fixedin.runner.spot_checks import SpotCheck
from fixedin.util.errors import InputError
from fixedin.workspace.load import current_workspace


@options.with_executor
def command(
    settings: Settings,
    profile: selectors.ProfileName = None,
    bug: selectors.Bugs = None,
    pin: selectors.Pins = None,
    cuda: selectors.Cuda = None,
    device: selectors.Device = "auto",
    shard: selectors.Shard = None,
    force: Annotated[bool, typer.Option("--force", help="Measure again, on the same locks.")] = False,
    relock: Annotated[bool, typer.Option("--relock", help="Resolve the locks again.")] = False,
    missing: Annotated[
        bool, typer.Option("--missing", help="Measure only the cells that the ledger lacks.")
    ] = False,
    require_gpu: Annotated[
        bool, typer.Option("--require-gpu", help="Exit with 3 unless a GPU passes the kernel check.")
    ] = False,
    offline: Annotated[
        bool, typer.Option("--offline", help="Use no network, only what `prepare` left in the cache.")
    ] = False,
    stack: Annotated[
        Path | None,
        typer.Option("--stack", help="Run on exactly this lock file; with --pin, try an upgrade."),
    ] = None,
    spot_check: Annotated[
        int | None,
        typer.Option(
            "--spot-check", min=1, metavar="N", help="Measure N cells whose status is only inferred."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", help="The same seed draws the same spot checks.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Build, run, record and rewrite the tables."""
    if missing and (force or stack):
        other = "--force" if force else "--stack"
        raise InputError(f"--missing cannot be combined with {other}.", "Leave one of them out.")
    others = {"--force": force, "--relock": relock, "--missing": missing, "--stack": stack, "--shard": shard}
    if spot_check and (other := next((name for name, given in others.items() if given), "")):
        raise InputError(f"--spot-check cannot be combined with {other}.", "Leave one of them out.")
    if seed is not None and not spot_check:
        raise InputError("--seed only draws spot checks.", "Add --spot-check N, or leave it out.")
    if offline and (relock or settings.refresh):
        other = "--relock" if relock else "--refresh"
        raise InputError(f"--offline cannot be combined with {other}.", "Leave one of them out.")
    settings = replace(settings, offline=offline)
    selection = selectors.selection(profile, bug, pin, cuda, device, shard)
    if stack:
        from fixedin.cli.stack import run_on_stack

        run_on_stack(settings, selection, stack, force=force, require_gpu=require_gpu, as_json=as_json)
    workspace = current_workspace()
    with open_session(settings, workspace) as session, pages_kept_current(session.cache, workspace):
        if spot_check:
            if require_gpu:
                matrix.require_gpu(session.gpus)
            run = matrix.run_spot_checks(session, workspace, selection, spot_check, seed or 0)
        else:
            reuse = Reuse(force=force, relock=relock, missing=missing)
            run = matrix.run_matrix(session, workspace, selection, reuse, needs_gpu=require_gpu)
    if spot_check:
        outcome = SpotCheck.of(run)
        conclude(run, as_json, {"spot_check": to_builtins(outcome)}, str(outcome))
    conclude(run, as_json)
