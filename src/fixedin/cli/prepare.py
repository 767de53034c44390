import re
from typing import Annotated

import msgspec
import typer
from msgspec.structs import replace

from fixedin.cli import options, selectors
from fixedin.gpus.builds import named_gpu
from fixedin.ledger.store import Ledger
from fixedin.model.settings import Settings
from fixedin.planning.compat import first_probes
from fixedin.runner.session import open_session
from fixedin.util.errors import InputError
from fixedin.util.units import format_size
from fixedin.workspace.load import current_workspace


@options.with_settings
def command(
    settings: Settings,
    profile: selectors.ProfileName = None,
    bug: selectors.Bugs = None,
    pin: selectors.Pins = None,
    cuda: selectors.Cuda = None,
    device: selectors.Device = "auto",
    shard: selectors.Shard = None,
    gpu: Annotated[str | None, typer.Option("--gpu", help="That machine's GPU, such as T4 or H100.")] = None,
    driver: Annotated[
        str | None, typer.Option("--driver", help="Its driver, such as 570.133; by default, a new one.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Fetch all that `run` needs into the cache, so that `run --offline` works with no network."""
    from fixedin.runner.images import prepare

    workspace = current_workspace()
    selection = selectors.selection(profile, bug, pin, cuda, device, shard)
    if driver is not None and not (gpu and re.fullmatch(r"\d+(\.\d+)*", driver)):
        raise InputError("--driver takes a version, and goes with --gpu.", "Try --gpu T4 --driver 570.133.")
    if settings.backend.lower() == "current":
        raise InputError("--backend current needs no network, so there is nothing to prepare.")
    imagined = [replace(named_gpu(gpu), driver=driver)] if gpu else None
    with open_session(settings, workspace) as session:
        cache, backend = session.cache, session.backend
        cells = first_probes(session.planner(selection, gpus=imagined).plan())
        runner = session.cell_runner(Ledger(workspace))
        prepared = prepare(runner, backend, cache, cells, jobs=session.executor.jobs)
    if as_json:
        found = {"folder": str(cache.root), "used": cache.used(), "backend": backend.name}
        options.emit(found | {"cells": msgspec.to_builtins(prepared)})
        return
    for each in prepared:
        versions = ", ".join(f"{name} {version}" for name, version in each.pins.items())
        print(f"{each.bug}  {versions}, Python {each.python}  {each.reason or 'ready'}")
    print(f"{cache.root} holds {format_size(cache.used())}. Copy it and this workspace, and there add")
    print(f"`--offline --backend {backend.name}` to `fixedin run`.")
