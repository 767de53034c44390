"""The compilers that a lock needs: which ones, their copy in the cache, and their environment variables."""

import os
from contextlib import ExitStack
from pathlib import Path

from fixedin.environments import conda
from fixedin.environments.cache import Cache, CacheEntry, Reserve, sealed
from fixedin.environments.scratch import Scratch
from fixedin.gpus.builds import cuda_of
from fixedin.model.lockfile import Lock
from fixedin.util.digests import digest
from fixedin.util.errors import UnsupportedHost
from fixedin.util.progress import Progress

IMAGE_PREFIX = "/opt/fixedin/toolchain"
_FIRST_ON_CONDA_FORGE = 12
# Every nvcc from 12.0 accepts g++ 12, and what it compiles loads beside Debian 12's libstdc++.
_COMPILERS = ("gxx 12.*", "ninja")
# torch's headers include these libraries' headers, which its wheels bring along.
_HEADERS_IN_WHEELS = ("cublas", "cusparse", "cusolver", "curand", "cu13")


def cuda_release(lock: Lock) -> tuple[int, int] | None:
    return _release(cuda_of(lock.versions, lock.platform))


def _release(cuda: str | None) -> tuple[int, int] | None:
    return None if cuda is None else (int(cuda[2:-1]), int(cuda[-1]))


def missing_nvcc(
    cuda: str | None, hint: str = "name a base image that has it, or set CUDA_HOME"
) -> str | None:
    """Why not, where a build needs an nvcc that only NVIDIA's own images and installers have."""
    release = _release(cuda)
    if release is None or release[0] >= _FIRST_ON_CONDA_FORGE:
        return None
    return f"it needs nvcc for CUDA {release[0]}.{release[1]}, which conda-forge lacks: {hint}"


def lacks_nvcc(lock: Lock) -> bool:
    return missing_nvcc(cuda_of(lock.versions, lock.platform)) is not None


def no_nvcc(lock: Lock, hint: str) -> UnsupportedHost:
    return UnsupportedHost(missing_nvcc(cuda_of(lock.versions, lock.platform), hint))


def host_cuda_home() -> str | None:
    home = os.environ.get("CUDA_HOME", "")
    return home if home and Path(home, "bin/nvcc").exists() else None


def specs(lock: Lock) -> tuple[str, ...]:
    release = cuda_release(lock)
    if release is None or lacks_nvcc(lock):
        return _COMPILERS
    return ("cuda-nvcc", "cuda-cudart-dev", "cuda-version {}.{}.*".format(*release), *_COMPILERS)


def variables(lock: Lock, prefix: str, environment: str, cuda_home: str | None = None) -> dict[str, str]:
    compilers = {"PATH": f"{prefix}/bin", "CC": f"{prefix}/bin/gcc", "CXX": f"{prefix}/bin/g++"}
    if cuda_home:  # someone else's toolkit, which goes with its own compiler
        return {"PATH": f"{cuda_home}/bin:/usr/bin:{prefix}/bin", "CUDA_HOME": cuda_home}
    if cuda_release(lock) is None:
        return compilers
    toolkit = f"{prefix}/targets/{'x86_64' if lock.platform.endswith('x86_64') else 'sbsa'}-linux"
    nvidia = f"{environment}/lib/python{lock.python}/site-packages/nvidia"
    headers = [f"{toolkit}/include", f"{toolkit}/include/cccl"]
    headers += [f"{nvidia}/{name}/include" for name in _HEADERS_IN_WHEELS]
    return compilers | {"CUDA_HOME": prefix, "CPATH": ":".join(headers), "LIBRARY_PATH": f"{toolkit}/lib"}


ROOM = 2 * 10**9


class Toolchains:
    def __init__(self, cache: Cache, scratch: Scratch, progress: Progress) -> None:
        self._cache = cache
        self._scratch = scratch
        self._progress = progress

    def obtain(self, holds: ExitStack, lock: Lock, *, for_image: bool) -> str:
        """Returns the entry's name."""
        runs_at = IMAGE_PREFIX if for_image else None

        def install(folder: Path, reserve: Reserve) -> CacheEntry:
            reserve(ROOM)
            what = f"installing {', '.join(specs(lock))}"
            with self._progress.activity(what), self._scratch.folder() as downloads:
                conda.install(
                    specs(lock), folder, runs_at=runs_at, cache=self._cache.root, downloads=downloads
                )
            return sealed(folder)

        name = f"toolchains/{digest([specs(lock), runs_at or str(self._cache.root)], 12)}"
        self._cache.obtain(holds, name, install)
        return name
