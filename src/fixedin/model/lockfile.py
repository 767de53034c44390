"""A lock: every package of a cell. It holds no address, credential or local path."""

import re
from collections.abc import Iterable

from msgspec import Struct
from packaging.utils import canonicalize_name

from fixedin.util.digests import digest

# What torch pins exactly. nvjitlink is left unpinned by some releases, so it moves with the date.
_TORCH_STACK = re.compile(r"torch|(pytorch-)?triton|cuda-toolkit|nvidia-(?!ml-py|nvjitlink).*")
_EXACT_PIN = re.compile(r"([\w.-]+)\s*(?:\[[^\]]*\])?\s*\(?==[^*;]*(?:;|$)")


class Locked(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    version: str
    filename: str = ""  # empty, like the hash, for a package that was found already installed
    sha256: str = ""
    size: int = 0  # bytes to download; 0 where the index does not say
    yanked: bool = False
    requires: tuple[str, ...] = ()  # its own requirements, without extras; kept for pinned packages
    requires_python: str = ""

    @property
    def is_source(self) -> bool:
        return bool(self.filename) and not self.filename.endswith(".whl")


class Lock(Struct, frozen=True, kw_only=True):
    python: str
    platform: str
    requirements: tuple[str, ...]  # the pins, then the bug's `with`
    rules: tuple[str, ...] = ()  # the rules that applied, each as `Rule.key`
    as_of: str | None = None  # "2023-05-15T00:00:00Z"; None where no date applied
    undated: tuple[str, ...] = ()  # the packages that were resolved today, for want of upload times
    packages: tuple[Locked, ...] = ()  # by name; empty where the requirements did not resolve

    @property
    def digest(self) -> str:
        """Names the environment: locks with the same files share one, whatever their dates."""
        files = [(package.name, package.version, package.sha256) for package in self.packages]
        return digest([self.python, self.platform, files or [self.requirements, self.rules]])

    @property
    def versions(self) -> dict[str, str]:
        return {package.name: package.version for package in self.packages}


def torch_layer(lock: Lock) -> tuple[Locked, ...]:
    """torch with its CUDA libraries."""
    if "torch" not in lock.versions:
        return ()
    return tuple(package for package in lock.packages if _TORCH_STACK.fullmatch(package.name))


def with_stack(names: Iterable[str], *locks: Lock) -> set[str]:
    """These packages, and with torch its exact pins, which go wherever it goes."""
    moving = set(names)
    if "torch" in moving:
        for package in (package for lock in locks for package in torch_layer(lock)):
            lines = package.requires if package.name == "torch" else ()
            pinned = (canonicalize_name(found[1]) for line in lines if (found := _EXACT_PIN.match(line)))
            moving.update([package.name, *pinned])
    return moving


def differ_only_in(package: str, one: Lock, other: Lock) -> bool:
    """Whether two locks hold the same Python and the same files, but for this package and its stack."""
    moving = with_stack([package], one, other)
    here, there = (
        (lock.python, [(p.name, p.version, p.sha256) for p in lock.packages if p.name not in moving])
        for lock in (one, other)
    )
    return here == there
