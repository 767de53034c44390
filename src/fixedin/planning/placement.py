"""On which device, with which torch build, and as trigger or stand-in. Pure."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fixedin.gpus.builds import choose_build, gpus_that_fit, missing_nvcc
from fixedin.model.cells import CPU, Kind
from fixedin.model.gpus import Build, Gpu, NoFit
from fixedin.model.workspace import Experiment

NO_TORCH = Build(cuda=None, default=True)


class Placement(Struct, frozen=True, kw_only=True):
    """The device and torch build of one cell, or why it has none."""

    kind: Kind
    device: str = CPU
    build: Build = NO_TORCH
    skip: str | None = None


class Hardware(Struct, frozen=True, kw_only=True):
    """What planning is told of a machine, real or imagined."""

    platform: str
    gpus: Sequence[Gpu] = ()
    wanted: str = "auto"  # a GPU where one fits, else the CPU; or "cpu", "gpu" or "both"
    own_nvcc: bool = True  # whether a base image or the host may bring an nvcc that conda-forge lacks
    installed: Build | None = None  # the only build there is


def placements(
    experiments: Mapping[Kind, Experiment],
    torch: str | None,
    pinned: str | None,
    hardware: Hardware,
    *,
    toolchain: bool = False,
    cpu_only: bool = False,
) -> list[Placement]:
    """`toolchain` says that on a GPU it needs nvcc."""
    kind = Kind.SMOKE if Kind.SMOKE in experiments else Kind.TRIGGER
    experiment = experiments[kind]
    if cpu_only:
        on_cpu = _on_cpu(kind, torch, pinned, hardware)
        return [replace(on_cpu, skip="its script uses no GPU") if hardware.wanted == "gpu" else on_cpu]
    uses_gpu = torch is not None and hardware.wanted != CPU and (pinned != CPU or experiment.gpus > 0)
    found = list(_on_gpus(kind, experiment, torch or "", pinned, hardware)) if uses_gpu else []
    if toolchain and not hardware.own_nvcc:
        found = [replace(each, skip=each.skip or missing_nvcc(each.build.cuda)) for each in found]
    runs_on_gpu = any(placement.skip is None for placement in found)
    if not found and (experiment.gpus or hardware.wanted == "gpu"):
        build = _on_cpu(kind, torch, pinned, hardware).build
        found.append(Placement(kind=kind, build=build, skip=_no_gpu(experiment, torch, pinned)))
    if hardware.wanted == "both" or (hardware.wanted != "gpu" and not runs_on_gpu):
        if not experiment.gpus:
            found.append(_on_cpu(kind, torch, pinned, hardware))
        elif Kind.STAND_IN in experiments:
            found.append(_on_cpu(Kind.STAND_IN, torch, pinned, hardware))
    return found


def _on_gpus(
    kind: Kind, experiment: Experiment, torch: str, pinned: str | None, hardware: Hardware
) -> Iterator[Placement]:
    needed = experiment.gpus or (experiment.processes if experiment.launcher else 1)
    counts = Counter(gpu.model for gpu in hardware.gpus)
    for gpu in {gpu.model: gpu for gpu in hardware.gpus}.values():
        build = _build(torch, gpu, pinned, hardware)
        # A process can use one MIG slice only; an imagined GPU stands for as many as are needed.
        available = 1 if gpu.mig else counts[gpu.model] if gpu.uuid else needed
        if isinstance(build, NoFit):
            yield Placement(kind=kind, device=gpu.model, skip=build.reason)
        elif available < needed:
            skip = f"it needs {needed} GPUs, and this machine has {available} {gpu.model}"
            yield Placement(kind=kind, device=gpu.model, build=build, skip=skip)
        else:
            yield Placement(kind=kind, device=gpu.model, build=build)


def _on_cpu(kind: Kind, torch: str | None, pinned: str | None, hardware: Hardware) -> Placement:
    build = NO_TORCH if torch is None else _build(torch, None, pinned, hardware)
    if isinstance(build, NoFit):
        return Placement(kind=kind, skip=build.reason)
    return Placement(kind=kind, build=build)


def _build(torch: str, gpu: Gpu | None, pinned: str | None, hardware: Hardware) -> Build | NoFit:
    installed = hardware.installed
    if installed is None:
        return choose_build(torch, hardware.platform, gpu, pinned)
    if pinned and pinned != (installed.cuda or CPU):
        return NoFit(f"it pins torch's {pinned} build, and {installed.cuda or CPU} is installed")
    if gpu and installed.cuda is None:
        return NoFit("the installed torch has no CUDA")
    return installed  # perhaps a vendor's, so only the kernel check can tell


def _no_gpu(experiment: Experiment, torch: str | None, pinned: str | None) -> str:
    if torch is None:
        return "only cells that pin torch can be checked on a GPU"
    needed = f"{experiment.gpus} GPUs" if experiment.gpus > 1 else "a GPU"
    gpus = gpus_that_fit(torch, pinned)
    return f"it needs {needed}" + (f", such as {', '.join(gpus)}" if gpus else "")
