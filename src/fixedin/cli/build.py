"""fixedin build"""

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
    gpu: Annotated[str | None, typer.Option("--gpu", help="Build for this GPU, such as T4 or H100.")] = None,
    push: Annotated[bool, typer.Option("--push", help="Send the images to --registry.")] = False,
    push_private: Annotated[
        bool, typer.Option("--push-private", help="Push even images that hold packages from `sources`.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Only build the images, and with --push, push them."""
    from fixedin.runner.images import build_images

    workspace = current_workspace()
    selection = selectors.selection(profile, bug, pin, cuda, device, shard)
    push = push or push_private
    if settings.backend.lower() not in ("auto", "docker"):
        raise InputError(f"The {settings.backend} backend has no images to tag.", "Pass --backend docker.")
    if push and not settings.registry:
        raise InputError("--push needs somewhere to push to.", "Pass --registry HOST/REPOSITORY.")
    imagined = [named_gpu(gpu)] if gpu else None
    with open_session(replace(settings, backend="docker"), workspace) as session:
        cells = first_probes(session.planner(selection, gpus=imagined).plan())
        built = build_images(
            session.cell_runner(Ledger(workspace)),
            session.backend,
            session.sources,
            cells,
            jobs=session.executor.jobs,
            push=push,
            push_private=push_private,
        )
    if as_json:
        options.emit({"images": msgspec.to_builtins(built)})
        return
    for each in built:
        versions = ", ".join(f"{name} {version}" for name, version in each.pins.items())
        made = each.pushed or each.image or f"no image ({each.reason})"
        print(f"{each.bug}  {versions}, Python {each.python}  {made}")
