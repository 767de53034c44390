"""The compilers that a lock needs: which ones, their copy in the cache, and their environment variables."""

import os
import re
from contextlib import ExitStack, suppress
from pathlib import Path

from fixedin.environments import conda
from fixedin.environments.cache import Cache, CacheEntry, Reserve, checksummed
from fixedin.environments.scratch import Scratch
from fixedin.gpus.builds import cuda_of, cuda_version, missing_nvcc
from fixedin.model.lockfile import Lock
from fixedin.util import processes
from fixedin.util.digests import digest
from fixedin.util.errors import UnsupportedHost
from fixedin.util.progress import Progress

IMAGE_PREFIX = "/opt/fixedin/toolchain"
# Every nvcc from 12.0 accepts g++ 12, and what it compiles loads beside Debian 12's libstdc++.
_COMPILERS = ("gxx 12.*", "ninja")
# Unbounded, the sysroot follows the host's glibc, and an image with an older one cannot load the code.
_SYSROOTS = {"linux-x86_64": ("sysroot_linux-64 <2.29",), "linux-aarch64": ("sysroot_linux-aarch64 <2.29",)}
# torch's headers include these libraries' headers, which its wheels bring along.
_HEADERS_IN_WHEELS = ("cublas", "cusparse", "cusolver", "curand", "cu13")


def cuda_release(lock: Lock) -> tuple[int, int] | None:
    return cuda_version(cuda_of(lock.versions, lock.platform))


def lacks_nvcc(lock: Lock) -> bool:
    return missing_nvcc(cuda_of(lock.versions, lock.platform)) is not None


def require_nvcc(lock: Lock, reported: str, hint: str) -> None:
    """Raise UnsupportedHost unless `reported`, the output of `nvcc --version`, suits the lock's torch."""
    found = re.search(r"release (\d+)\.\d+", reported)
    # torch refuses to compile with another major, and only warns of another minor.
    if not found or (int(found[1]),) != (cuda_release(lock) or ())[:1]:
        hint += f" (the nvcc here is {found[0]})" if found else ""
        raise UnsupportedHost(missing_nvcc(cuda_of(lock.versions, lock.platform), hint))


def host_cuda_home() -> str | None:
    home = os.environ.get("CUDA_HOME", "")
    return home if home and Path(home, "bin/nvcc").exists() else None


def host_toolkit(lock: Lock) -> str | None:
    """Return the host's CUDA toolkit, where conda-forge has none for the lock. Raises UnsupportedHost."""
    if not lacks_nvcc(lock):
        return None
    home, reported = host_cuda_home(), ""
    if home:
        with suppress(OSError):
            command = [f"{home}/bin/nvcc", "--version"]
            reported = processes.run(command, env=processes.inherited(), cwd=Path(home), timeout=60).output
    require_nvcc(lock, reported, "set CUDA_HOME to such a toolkit")
    return home


def specs(lock: Lock) -> tuple[str, ...]:
    """Return what to install from conda-forge."""
    release = cuda_release(lock)
    compilers = (*_COMPILERS, *_SYSROOTS.get(lock.platform, ()))
    if release is None or lacks_nvcc(lock):
        return compilers
    return ("cuda-nvcc", "cuda-cudart-dev", "cuda-version {}.{}.*".format(*release), *compilers)


def environment_variables(
    lock: Lock, prefix: str, environment: str, cuda_home: str | None = None
) -> dict[str, str]:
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
    """Installs compilers and bubblewrap from conda-forge into the cache."""

    def __init__(self, cache: Cache, scratch: Scratch, progress: Progress) -> None:
        self._cache = cache
        self._scratch = scratch
        self._progress = progress

    def obtain(self, leases: ExitStack, lock: Lock, *, for_image: bool) -> str:
        """Install the lock's toolchain if it is missing, and return its cache entry's name."""
        return self._installed(leases, specs(lock), IMAGE_PREFIX if for_image else None, ROOM)

    def bubblewrap(self, leases: ExitStack) -> Path:
        """Install bubblewrap if it is missing, and return its program."""
        return self._cache.path(self._installed(leases, ("bubblewrap",), None, 0)) / "bin/bwrap"

    def _installed(self, leases: ExitStack, wanted: tuple[str, ...], runs_at: str | None, room: int) -> str:
        def install(folder: Path, reserve: Reserve) -> CacheEntry:
            reserve(room)
            what = f"installing {', '.join(wanted)}"
            with self._progress.activity(what), self._scratch.folder() as downloads:
                conda.install(wanted, folder, runs_at=runs_at, cache=self._cache.root, downloads=downloads)
            return checksummed(folder)

        name = f"toolchains/{digest([wanted, runs_at or str(self._cache.root)], 12)}"
        self._cache.obtain(leases, name, install)
        return name
