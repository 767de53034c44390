"""Split a lock into layers, from the heavy and rarely changing to the light. Pure."""

from fixedin.environments import rules
from fixedin.model.lockfile import Lock, Locked, torch_layer
from fixedin.util.digests import digest

_BULKY = 4 * 10**6
_ALWAYS_BULKY = {"numpy", "scipy"}  # for indexes that give no sizes


def split(lock: Lock) -> tuple[tuple[Locked, ...], tuple[Locked, ...], tuple[Locked, ...]]:
    """Return three layers: torch with its CUDA libraries, bulky companions such as numpy, and the rest."""
    heavy = torch_layer(lock)
    pinned = rules.exact_pins(lock.requirements)
    bulky = tuple(
        package
        for package in lock.packages
        if package not in heavy
        and (package.name in _ALWAYS_BULKY or (package.size > _BULKY and package.name not in pinned))
    )
    return heavy, bulky, tuple(package for package in lock.packages if package not in heavy + bulky)


def entry_name(package: Locked, lock: Lock, built_for: str = "") -> str:
    """Return the name under which the cache keeps a package."""
    # What a source package becomes depends on the interpreter and on the build tools of the day.
    key = (
        digest([package.sha256, lock.python, lock.as_of, built_for]) if package.is_source else package.sha256
    )
    return f"packages/{package.name}-{package.version}-{key[:12]}"
