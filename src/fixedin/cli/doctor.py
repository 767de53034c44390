from pathlib import Path
from typing import Annotated

import msgspec
import typer

from fixedin.cli import options
from fixedin.model.settings import Settings
from fixedin.runner.doctor import examine
from fixedin.util.errors import INFRASTRUCTURE_ERROR
from fixedin.workspace.load import find_root, load_workspace


@options.with_settings
def command(
    settings: Settings,
    gpu: Annotated[
        bool,
        typer.Option("--gpu", help="Run a kernel in the smallest CUDA cell, and name the layer that fails."),
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Say what this machine can host, and how to fix what it cannot."""
    root = find_root(Path.cwd())
    workspace = load_workspace(root) if root else None
    if gpu:
        from fixedin.runner.gpu_doctor import examine_gpus

    findings = list((examine_gpus if gpu else examine)(settings, workspace))
    if as_json:
        # Scripts may still read the hint under its first key.
        options.emit({"findings": [msgspec.to_builtins(each) | {"mend": each.hint} for each in findings]})
    else:
        width = max(len(finding.subject) for finding in findings) + 2
        for finding in findings:
            print(f"{'ok' if finding.ok else 'no':<4}{finding.subject:<{width}}{finding.detail}")
            if finding.hint:
                print(f"{'':<{width + 4}}{finding.hint}")
    if gpu and not findings[-1].ok:
        options.finish(INFRASTRUCTURE_ERROR)
