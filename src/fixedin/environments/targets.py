"""The system that a lock is made for, and which files suit it."""

import platform
import sys
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct
from packaging import tags

from fixedin.util.errors import InfrastructureError

# The manylinux levels that uv can be asked to resolve for.
_UV_GLIBCS = (17, 28, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40)
_LEGACY_MANYLINUX = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


class Target(Struct, frozen=True):
    """An operating system and processor."""

    system: str  # "linux", "macos"
    machine: str  # "x86_64", "aarch64", "arm64"
    release: tuple[int, int]  # of glibc, or of macOS

    @property
    def platform(self) -> str:
        return f"{self.system}-{self.machine}"

    @property
    def uv_platform(self) -> str:
        if self.system == "macos":
            return f"{self.machine.replace('arm64', 'aarch64')}-apple-darwin"
        level = max((level for level in _UV_GLIBCS if level <= self.release[1]), default=_UV_GLIBCS[0])
        return f"{self.machine}-manylinux_2_{level}"

    @property
    def uv_variables(self) -> dict[str, str]:
        return {"MACOSX_DEPLOYMENT_TARGET": "{}.{}".format(*self.release)} if self.system == "macos" else {}

    def rank(self, filename: str, python: str) -> int | None:
        """Rank a wheel for this system and Python: lower is better, and None does not suit at all."""
        ranks = _tag_ranks(self, python)
        return min((ranks[tag] for tag in _tags_of(filename) if tag in ranks), default=None)

    def hosts(self, filename: str) -> bool:
        """Whether a wheel suits this system, for some Python."""
        return any(tag.platform == "any" or tag.platform in _platforms(self) for tag in _tags_of(filename))


USUAL_GPU_HOST = Target("linux", "x86_64", (2, 36))


def host() -> Target:
    if sys.platform == "darwin":
        major, minor, *_ = [*platform.mac_ver()[0].split("."), "0"]
        return Target("macos", platform.machine(), (int(major), int(minor)))
    library, version = platform.libc_ver()
    if sys.platform != "linux" or library != "glibc":
        raise InfrastructureError(
            "Cells run on Linux with glibc, and on macOS.",
            "On Windows, use WSL. `show`, `diagnose`, `audit` and `export` work anywhere.",
        )
    major, minor, *_ = version.split(".")
    return Target("linux", platform.machine(), (int(major), int(minor)))


@lru_cache(maxsize=2**14)
def _tags_of(filename: str) -> Iterable[tags.Tag]:
    parts = filename.removesuffix(".whl").split("-")
    if not filename.endswith(".whl") or len(parts) < 5:
        return ()
    try:
        return tags.parse_tag("-".join(parts[-3:]))
    except ValueError:
        return ()


@cache
def _platforms(target: Target) -> tuple[str, ...]:
    if target.system == "macos":
        return tuple(tags.mac_platforms(target.release, target.machine))
    names = []
    for level in range(target.release[1], 4, -1):
        names.append(f"manylinux_2_{level}_{target.machine}")
        if level in _LEGACY_MANYLINUX:
            names.append(f"{_LEGACY_MANYLINUX[level]}_{target.machine}")
    return (*names, f"linux_{target.machine}")


@cache
def _tag_ranks(target: Target, python: str) -> dict[tags.Tag, int]:
    version = tuple(map(int, python.split(".")))
    interpreter = f"cp{version[0]}{version[1]}"
    abi = interpreter + ("m" if version < (3, 8) else "")
    best_first = [
        *tags.cpython_tags(version, [abi], _platforms(target)),
        *tags.compatible_tags(version, interpreter, _platforms(target)),
    ]
    return {tag: rank for rank, tag in reversed(list(enumerate(best_first)))}
