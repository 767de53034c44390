"""The layers of a lock's image, with their tags and files, for any kind of container."""

from contextlib import ExitStack
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fixedin.environments import interpreters, layers, layout, rules, toolchains
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.layout import Item
from fixedin.environments.package_store import ForeignBuild
from fixedin.environments.targets import Target
from fixedin.model.lockfile import Lock, Locked
from fixedin.util.digests import digest

ENVIRONMENT = "/opt/fixedin/env"
ROOT = "/attempt"  # the attempt's own folder
HOSTNAME = "fixedin"
# A container's paths, and what logs say in their place.
PLACES = (
    (ENVIRONMENT, "<env>"),
    (interpreters.IMAGE_PREFIX, "<python>"),
    (toolchains.IMAGE_PREFIX, "<toolchain>"),
)
_LAYOUT = 1  # part of every tag; raise it when the same lock would give other files

Role = Literal["python", "torch", "toolchain", "bulky", "cell"]


class Layer(Struct, frozen=True, kw_only=True):
    """One layer of an image."""

    role: Role
    key: str  # covers this layer's content and everything beneath it
    packages: tuple[Locked, ...] = ()

    @property
    def tag(self) -> str:
        return f"{self.role}-{self.key}"


def stack(lock: Lock, base: str, *, toolchain: bool = False) -> list[Layer]:
    """Return the lock's layers from the bottom up. The last is the image that attempts run in."""
    heavy, bulky, light = layers.split(lock)
    steps: list[tuple[Role, tuple[Locked, ...], object]] = [("python", (), [lock.python, lock.platform])]
    steps += [("torch", heavy, None)] if heavy else []
    steps += [("toolchain", (), toolchains.specs(lock))] if toolchain else []
    steps += [("bulky", bulky, None)] if bulky else []
    steps += [("cell", light, None)]
    stacked, key = [], digest([_LAYOUT, base])
    for role, packages, detail in steps:
        files = [(package.sha256, package.is_source and lock.as_of) for package in packages]
        key = digest([key, role, detail, files])
        stacked.append(Layer(role=role, key=key, packages=packages))
    return stacked


def labels(lock: Lock, layer: Layer) -> dict[str, str]:
    """Return a layer's labels. They are inherited, so the top image has the version of every package."""
    found = {"fixedin.layer": layer.role, "fixedin.python": lock.python}
    found |= {f"fixedin.package.{package.name}": package.version for package in layer.packages}
    return found | ({"fixedin.lock": lock.digest} if layer.role == "cell" else {})


def describe(lock: Lock, layer: Layer) -> str:
    if layer.role == "python":
        return f"Python {lock.python}"
    pinned = rules.exact_pins(lock.requirements)
    named = [p for p in layer.packages if p.name in pinned] or layer.packages[:3]
    return ", ".join(f"{package.name} {package.version}" for package in named) or layer.role


def layer_files(
    builder: EnvironmentBuilder,
    leases: ExitStack,
    lock: Lock,
    layer: Layer,
    target: Target,
    build: ForeignBuild,
) -> list[Item]:
    """Store what a layer holds, and list its files by their paths from the image's root."""
    if layer.role == "python":
        folder = builder.interpreters.for_image(leases, lock.python)
        interpreter = f"{interpreters.IMAGE_PREFIX}/bin/python{lock.python}"
        skeleton = layout.skeleton(lock.python, interpreter)
        return _at(interpreters.IMAGE_PREFIX, [*layout.copy_of(folder)]) + _at(ENVIRONMENT, [*skeleton])
    if layer.role == "toolchain":
        folder = builder.cache.path(builder.toolchains.obtain(leases, lock, for_image=True))
        return _at(toolchains.IMAGE_PREFIX, [*layout.copy_of(folder)])
    stored = builder.store.obtain(leases, lock, layer.packages, target, build)
    return _at(ENVIRONMENT, [*layout.packages(stored, lock.python, ENVIRONMENT)])


def _at(prefix: str, items: list[Item]) -> list[Item]:
    root = prefix.lstrip("/")
    return [*chain([Item(root)], (replace(item, path=f"{root}/{item.path}") for item in items))]
