"""Which build of a torch release runs on which GPU, from the table in builds.toml."""

import difflib
import re
from collections.abc import Mapping
from importlib.resources import files

import msgspec
from msgspec import Struct

from fixedin.model.cells import CPU
from fixedin.model.gpus import Build, Gpu, NoFit
from fixedin.util.errors import InputError

_FIRST_NVCC_ON_CONDA_FORGE = 12


class CudaWheel(Struct, frozen=True, forbid_unknown_fields=True):
    """One CUDA build, with the architectures that it was compiled for."""

    cuda: str
    kernels: tuple[int, ...]


class Releases(Struct, frozen=True, forbid_unknown_fields=True):
    """Minor releases of torch that were compiled alike."""

    minors: tuple[str, ...]
    megabytes: int
    ordinary: CudaWheel | None = None  # None: the ordinary wheel has no CUDA
    others: tuple[CudaWheel, ...] | None = None  # None: not known


class KnownGpu(Struct, frozen=True, forbid_unknown_fields=True):
    """A GPU that can be named, as by `plan --gpu`."""

    model: str
    capability: tuple[int, int]
    typical: bool = False


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of builds.toml."""

    drivers: dict[str, str]  # by CUDA major
    releases: dict[str, tuple[Releases, ...]]  # by platform, oldest first
    gpus: dict[str, KnownGpu]


TABLE = msgspec.toml.decode(files("fixedin.gpus").joinpath("builds.toml").read_bytes(), type=Table)


USUAL_PLATFORM = "linux-x86_64"
NEWEST_KNOWN = TABLE.releases[USUAL_PLATFORM][-1].minors[-1]  # "2.16"

_CPU_MEGABYTES = 200
_FAT_WHEEL_MEGABYTES = 1900  # a CUDA 11 wheel from PyTorch's index carries its libraries inside
_FIRST_WITH_CUDA_PACKAGES = (1, 13)
# Older torch's own kernels run on Ada, but it asks an NVRTC that lacks sm_89 for it: pytorch/pytorch#87595.
_ADA, _FIRST_FOR_ADA = (8, 9), (1, 13)
_CUDA_PACKAGE = re.compile(r"cuda-toolkit|nvidia-cuda-runtime(-cu\d+)?")


def default_cuda(torch_version: str, platform: str) -> str | None:
    """The ordinary wheel's build; None where it has no CUDA or the table does not know the release."""
    releases = _releases(torch_version, platform)
    return releases.ordinary.cuda if releases and releases.ordinary else None


def choose_build(torch_version: str, platform: str, gpu: Gpu | None, pinned: str | None) -> Build | NoFit:
    """The ordinary wheel where it will do, else one from PyTorch's index. A pin leaves no choice."""
    builds = _candidates(torch_version, platform, pinned)
    if not builds:
        known = [build.cuda for build in _candidates(torch_version, platform, None) if build.cuda]
        return NoFit(
            f"torch {torch_version} has no known {pinned} build for {platform}, "
            f"only {', '.join([*known, CPU])}"
        )
    if gpu is None:
        return builds[0]
    if pinned == CPU:
        return NoFit(f"the {CPU} build of torch {torch_version} is pinned, and it cannot use a GPU")
    if _beyond_table(torch_version, platform) and not pinned:
        return builds[0]  # only the kernel check can tell
    builds = [build for build in builds if build.cuda]
    if not builds:
        return NoFit(f"torch {torch_version} has no known CUDA build for {platform}")
    if gpu.capability == _ADA and _numbers(torch_version)[:2] < _FIRST_FOR_ADA:
        return NoFit(f"torch before 1.13 cannot compile kernels at run time for {gpu.model} (sm_89)")
    with_kernels = [build for build in builds if not build.kernels or runs_on(build.kernels, gpu)]
    for build in with_kernels:
        if gpu.driver is None or _numbers(gpu.driver) >= _numbers(_oldest_driver(build)):
            return build
    if with_kernels:
        build = min(with_kernels, key=lambda build: _numbers(_oldest_driver(build)))
        return NoFit(
            f"torch {torch_version}+{build.cuda} needs driver {_oldest_driver(build)} or newer, "
            f"and this {gpu.model} has {gpu.driver}"
        )
    subject = (
        f"torch {torch_version}+{pinned} has no" if pinned else f"no known build of torch {torch_version} has"
    )
    others = [name for name in _typical_gpus() if any(runs_on(b.kernels, named_gpu(name)) for b in builds)]
    major, minor = gpu.capability
    return NoFit(f"{subject} kernels for {gpu.model} (sm_{major}{minor}); it runs on {', '.join(others)}")


def runs_on(kernels: tuple[int, ...], gpu: Gpu) -> bool:
    """Say whether these architectures serve a GPU: code for sm X.y runs on X.z where z is at least y."""
    major, minor = gpu.capability
    return any(kernel // 10 == major and kernel % 10 <= minor for kernel in kernels)


def reads_uuids(torch_version: str) -> bool:
    """Say whether torch can count GPUs that are named by UUID. 1.13 counts none: pytorch/pytorch#90543."""
    return _numbers(torch_version)[:2] != (1, 13)


def gpus_that_fit(torch_version: str, pinned: str | None = None) -> list[str]:
    """The typical GPUs, by short name, that some build runs on. For a release beyond the table, all."""
    return [
        name
        for name in _typical_gpus()
        if isinstance(choose_build(torch_version, USUAL_PLATFORM, named_gpu(name), pinned), Build)
    ]


def download_bytes(torch_version: str, build: Build) -> int:
    """A rough size of the build with its dependencies."""
    releases = _releases(torch_version, USUAL_PLATFORM)
    if build.cuda is None and (releases or not build.default):
        return _CPU_MEGABYTES * 10**6
    if releases is None:
        rows = TABLE.releases[USUAL_PLATFORM]
        releases = rows[-1] if _numbers(torch_version)[:2] > _numbers(NEWEST_KNOWN) else rows[0]
    return max(releases.megabytes, 0 if build.default else _FAT_WHEEL_MEGABYTES) * 10**6


def cuda_of(versions: Mapping[str, str], platform: str = USUAL_PLATFORM) -> str | None:
    """The torch build among a lock's packages; None for no torch, or a torch without CUDA."""
    if "torch" not in versions:
        return None
    version, _, local = versions["torch"].partition("+")
    if local:
        found = re.match(r"cu\d+", local)
        return found[0] if found else None
    ordinary = default_cuda(version, platform)
    # Where torch asks for no CUDA packages, any in the lock belong to something else.
    has_cuda = ordinary is not None or _beyond_table(version, platform)
    if has_cuda and _numbers(version)[:2] >= _FIRST_WITH_CUDA_PACKAGES:
        for name in sorted(filter(_CUDA_PACKAGE.fullmatch, versions)):
            major, minor, *_ = (*_numbers(versions[name]), 0, 0)
            if ordinary is None or major == _cuda_major(ordinary):
                return f"cu{major}{minor}"
    return ordinary


def named_gpu(name: str) -> Gpu:
    """An imagined GPU, from a short name such as `t4` or NVML's name for it."""
    spellings: dict[str, KnownGpu] = {}
    for short, gpu in TABLE.gpus.items():
        spellings[_plain(short)] = spellings[_plain(gpu.model)] = gpu
    if known := spellings.get(_plain(name)):
        return Gpu(uuid="", model=known.model, capability=known.capability)
    short_names = {_plain(short): short for short in TABLE.gpus}
    words = [word for word in map(_plain, re.split(r"[\s_-]+", name)) if word in short_names]
    close = words or difflib.get_close_matches(_plain(name), short_names, n=1)
    suggestion = f"Did you mean {short_names[close[0]]}? " if close else ""
    raise InputError(f"Unknown GPU {name!r}.", f"{suggestion}Known GPUs: {', '.join(TABLE.gpus)}.")


def _candidates(torch_version: str, platform: str, pinned: str | None) -> list[Build]:
    """The builds to try, the preferred one first."""
    releases = _releases(torch_version, platform)
    wheel = releases.ordinary if releases else None
    ordinary = (
        Build(cuda=wheel.cuda, default=True, kernels=wheel.kernels)
        if wheel
        else Build(cuda=None, default=True)
    )
    beyond = _beyond_table(torch_version, platform)
    if pinned == CPU:
        return [Build(cuda=None, default=wheel is None and not beyond)]
    others = releases.others if releases else None
    builds = [
        ordinary,
        *(Build(cuda=other.cuda, default=False, kernels=other.kernels) for other in others or ()),
    ]
    if pinned is None:
        return builds
    matching = [build for build in builds if build.cuda == pinned]
    if not matching and others is None and not platform.startswith("macos"):
        return [Build(cuda=pinned, default=False)]  # the index will say whether it exists
    return matching


def _releases(torch_version: str, platform: str) -> Releases | None:
    minor = ".".join(map(str, _numbers(torch_version)[:2]))
    return next((row for row in TABLE.releases.get(platform, ()) if minor in row.minors), None)


def _beyond_table(torch_version: str, platform: str) -> bool:
    """Whether the platform has CUDA wheels, but the table does not know this release."""
    return platform in TABLE.releases and _releases(torch_version, platform) is None


def _cuda_major(cuda: str) -> int:
    return next(iter(_numbers(cuda.removeprefix("cu"))), 0) // 10


def _oldest_driver(build: Build) -> str:
    return TABLE.drivers.get(str(_cuda_major(build.cuda or "")), "0")


def _typical_gpus() -> list[str]:
    return [name for name, gpu in TABLE.gpus.items() if gpu.typical]


def _numbers(version: str) -> tuple[int, ...]:
    """The leading dotted numbers: (2, 1, 0) of "2.1.0rc1"."""
    found = re.match(r"\d+(\.\d+)*", version)
    return tuple(map(int, found[0].split("."))) if found else ()


def _plain(gpu_name: str) -> str:
    return re.sub(r"nvidia|tesla|geforce|[^a-z0-9]", "", gpu_name.lower())


def cuda_version(cuda: str | None) -> tuple[int, int] | None:
    """The CUDA release in the name of a build: (11, 8) for cu118."""
    return None if cuda is None else (int(cuda[2:-1]), int(cuda[-1]))


def missing_nvcc(
    cuda: str | None, hint: str = "name a base image that has it, or set CUDA_HOME"
) -> str | None:
    """Say what is missing, where a build needs an nvcc that only NVIDIA's images and installers have."""
    release = cuda_version(cuda)
    if release is None or release[0] >= _FIRST_NVCC_ON_CONDA_FORGE:
        return None
    return f"it needs nvcc for CUDA {release[0]}.{release[1]}, which conda-forge lacks: {hint}"
