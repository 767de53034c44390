"""What this machine can host, and how to fix what it cannot."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends import choice
from fixedin.environments import targets
from fixedin.environments.factories import (
    open_cache,
    open_sources,
)
from fixedin.environments.scratch import Scratch
from fixedin.environments.toolchains import Toolchains
from fixedin.gpus.builds import TABLE, choose_build
from fixedin.gpus.discovery import survey
from fixedin.model.gpus import Gpu, NoFit
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.runner.local import default_jobs
from fixedin.sandbox.choice import Sandbox
from fixedin.util.errors import InfrastructureError
from fixedin.util.progress import Progress
from fixedin.util.units import format_size

_ROOM_FOR_TORCH = 10 * 10**9


class Diagnostic(Struct, frozen=True):
    """One line of `doctor`."""

    subject: str
    ok: bool
    detail: str
    hint: str = ""


def examine(settings: Settings, workspace: Workspace | None) -> list[Diagnostic]:
    try:
        target = targets.host()
    except InfrastructureError as fault:
        return [Diagnostic("system", False, fault.problem, fault.hint)]
    found = survey()
    system = "glibc" if target.system == "linux" else "macOS"
    jobs = default_jobs(len(found.gpus))
    findings = [
        Diagnostic(
            "system",
            True,
            "{}, {} {}.{}; {} cells at a time".format(target.platform, system, *target.release, jobs),
        )
    ]
    findings += [
        _disk(settings),
        *_index(settings, workspace),
        _sandbox(settings, len(found.gpus)),
        *_containers(settings, workspace, bool(found.gpus)),
    ]
    findings += [Diagnostic("GPU", False, problem) for problem in found.problems if found.gpus]
    if not found.gpus:
        detail = "; ".join(found.problems) or "none found"
        hint = "Bugs that need one are skipped, and their stand-ins run. With a GPU, check `nvidia-smi`."
        findings.append(Diagnostic("GPU", False, detail, hint))
    for gpu in {gpu.model: gpu for gpu in found.gpus}.values():
        count = sum(other.model == gpu.model for other in found.gpus)
        findings += _gpu(gpu, count, target.platform)
    return findings


def _disk(settings: Settings) -> Diagnostic:
    cache = open_cache(settings)
    existing = next(folder for folder in (cache.root, *cache.root.parents) if folder.exists())
    if not os.access(existing, os.W_OK):
        return Diagnostic("cache", False, f"{existing} cannot be written", "Pass another --cache-dir.")
    free = format_size(shutil.disk_usage(existing).free)
    detail = (
        f"{cache.root}: {format_size(cache.used())} used, {free} free, budget {format_size(cache.budget)}"
    )
    roomy = cache.budget >= _ROOM_FOR_TORCH
    return Diagnostic(
        "cache", roomy, detail, "" if roomy else "A torch 2.x build needs about 10 GB: see --cache-dir."
    )


def _index(settings: Settings, workspace: Workspace | None) -> Iterator[Diagnostic]:
    try:
        project = open_sources(settings, open_cache(settings).root, workspace).project("torch", fresh=True)
    except InfrastructureError as fault:
        yield Diagnostic(
            "index", False, fault.problem, "Check --index-url. With no network, use --backend current."
        )
        return
    versions = project.versions() if project else []
    yield Diagnostic(
        "index",
        True,
        f"answers; its newest torch is {versions[-1]}" if versions else "answers, but has no torch",
    )


def _sandbox(settings: Settings, gpus: int) -> Diagnostic:
    cache = open_cache(settings)
    with ExitStack() as lifetime:

        def install_bubblewrap() -> Path:
            toolchains = Toolchains(cache, Scratch(cache.root, lifetime), lifetime.enter_context(Progress()))
            return toolchains.bubblewrap(lifetime)

        sandbox = Sandbox(settings.sandbox, install_bubblewrap)
        mechanism, why = sandbox.choose()
    if sandbox.is_off:
        return Diagnostic("sandbox", False, f"none ({why})", "Cells and builds run with all of your rights.")
    if mechanism is None:
        hint = "Outside containers, only the shipped catalogue's scripts run, unless you pass --no-sandbox."
        return Diagnostic("sandbox", False, f"none ({why})", hint)
    unfit = mechanism.why_unfit(gpus)
    hint = f"A cell with {gpus} of the GPUs has no sandbox: {unfit}." if unfit else ""
    return Diagnostic("sandbox", True, f"{mechanism.name} ({why})", hint)


def _containers(settings: Settings, workspace: Workspace | None, has_gpus: bool) -> Iterator[Diagnostic]:
    problem = choice.why_not_docker(settings, workspace)
    if problem:
        yield Diagnostic(
            "docker", False, problem, "Start an engine or set DOCKER_HOST; other backends need none."
        )
    else:
        yield Diagnostic("docker", True, "its engine answers")
    if has_gpus and not problem:
        hooks = ("nvidia-container-runtime-hook", "nvidia-cdi-hook", "nvidia-ctk")
        if not any(map(shutil.which, hooks)):
            hint = "Install it and restart Docker, or pass --backend venv. `fixedin doctor --gpu` tests it."
            yield Diagnostic(
                "docker", False, "the NVIDIA Container Toolkit is missing, so containers get no GPU", hint
            )
    problem = choice.why_not_apptainer(settings, workspace)
    yield Diagnostic(
        "apptainer",
        not problem,
        problem or "it can run containers",
        "Only clusters need it." if problem else "",
    )
    name, why = choice.choose(replace(settings, backend="auto"), workspace)
    yield Diagnostic("backend", True, f"auto chooses {name} ({why})")


def _gpu(gpu: Gpu, count: int, platform: str) -> Iterator[Diagnostic]:
    minors = [minor for row in TABLE.releases.get(platform, ()) for minor in row.minors]
    builds = {minor: choose_build(f"{minor}.0", platform, gpu, None) for minor in minors}
    unfit = {minor: build for minor, build in builds.items() if isinstance(build, NoFit)}
    elsewhere = [
        minor for minor, build in builds.items() if not isinstance(build, NoFit) and not build.default
    ]
    hosted = [minor for minor in minors if minor not in unfit]
    detail = f"{count} x {gpu.model}, driver {gpu.driver}: hosts torch {', '.join(hosted) or 'none'}"
    yield Diagnostic("GPU", bool(hosted), detail)
    if elsewhere:
        yield Diagnostic("GPU", True, f"torch {', '.join(elsewhere)} will come from PyTorch's own index")
    for needs_driver in (True, False):
        these = {
            minor: fit.reason for minor, fit in unfit.items() if ("driver" in fit.reason) is needs_driver
        }
        if these:
            hint = "Upgrade the driver." if needs_driver else "Those cells need another GPU."
            yield Diagnostic("GPU", False, f"not torch {', '.join(these)}: {[*these.values()][-1]}", hint)
