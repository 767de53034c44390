"""fixedin plan"""

from typing import Annotated

import msgspec
import typer

from fixedin.cli import options, selectors
from fixedin.gpus.builds import named_gpu
from fixedin.gpus.discovery import find_gpus
from fixedin.model.settings import Settings
from fixedin.reports.terminal import print_cells
from fixedin.runner.preview import preview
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
    gpu: Annotated[str | None, typer.Option("--gpu", help="Plan for this GPU, such as T4 or H100.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the cells that run would run, with download and disk estimates. Builds nothing."""
    selection = selectors.selection(profile, bug, pin, cuda, device, shard)
    gpus = [named_gpu(gpu)] if gpu else find_gpus()
    found = preview(settings, current_workspace(), selection, gpus)
    needs = found.estimate
    if as_json:
        options.emit({"cells": found.cells, "estimate": msgspec.to_builtins(needs)})
        return
    print_cells(found.cells)
    print(
        f"About {format_size(needs.download)} to download and {format_size(needs.disk)} on disk; "
        f"a --disk-budget of {format_size(needs.least)} would do."
    )
