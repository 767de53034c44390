"""Layered images, assembled from the store with no network inside the build."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from docker.errors import APIError

from fixedin.backends import archives, attempts, base_image, image_plan
from fixedin.backends.containers import ContainerEnvironment
from fixedin.backends.image_builds import build_in_image
from fixedin.backends.image_plan import ENVIRONMENT, Layer, layer_files
from fixedin.backends.protocol import Attempt
from fixedin.environments import engine, targets, toolchains
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.cache import CacheEntry, Reserve
from fixedin.environments.layout import Item
from fixedin.environments.targets import Target
from fixedin.model.lockfile import Lock
from fixedin.util import file_lock
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError
from fixedin.util.units import format_size

_BUILT_BY = "fixedin.built-by"
_IMAGE_CUDA_HOME = "/usr/local/cuda"


class DockerBackend:
    name = "docker"

    def __init__(
        self, builder: EnvironmentBuilder, images: Path, named_base: str | None, registry: str | None
    ) -> None:
        self._builder = builder
        self._images = images
        self._named_base = named_base
        self._registry = registry
        self._client = engine.connect()
        self._bases: dict[object, str] = {}
        self._pushed: set[str] = set()
        self._owner = {"fixedin.cache": digest(str(builder.cache.root)), "fixedin.run": builder.scratch.run}
        self.base = base_image.base_fingerprint(images, named_base)
        self.identity = f"docker-{self.base}"
        with engine.faults("list containers"):
            self._clear_strays()

    @cached_property
    def target(self) -> Target:
        glibc = base_image.BASE_GLIBC
        if self._named_base:
            with engine.faults("look at the base image"):
                glibc = base_image.glibc_of(self._client, self._base(base_image.ensure_base))
        return Target("linux", targets.host().machine, glibc)

    def prepare(self, holds: ExitStack, lock: Lock) -> None:
        stack = image_plan.stack(lock, self.base)
        self._image(holds, lock, [layer for layer in stack if layer.role in ("python", "torch")])

    def open(self, holds: ExitStack, lock: Lock, *, toolchain: bool = False) -> ContainerEnvironment:
        if toolchain and toolchains.lacks_nvcc(lock) and not self._base_has_nvcc(holds, lock):
            raise toolchains.no_nvcc(lock, "name one of NVIDIA's devel images as base_image in matrix.yaml")
        image = self._image(holds, lock, image_plan.stack(lock, self.base, toolchain=toolchain))
        return ContainerEnvironment(self._client, image, self._owner, _variables(lock) if toolchain else {})

    def push(self, holds: ExitStack, lock: Lock, *, toolchain: bool = False) -> str:
        """Send every layer's tag, so that another machine can build on them too; return the top one."""
        stack = image_plan.stack(lock, self.base, toolchain=toolchain)
        for height, layer in enumerate(stack, 1):
            local = self._image(holds, lock, stack[:height])
            # Cells share layers, and one push would remove the remote tag under another.
            with file_lock.locked(self._builder.cache.lock_file(f"push-{layer.tag}")):
                if layer.tag not in self._pushed:
                    self._push(local, layer.tag)
                    self._pushed.add(layer.tag)
        return f"{self._registry}:{stack[-1].tag}"

    def _push(self, local: str, tag: str) -> None:
        assert self._registry is not None
        api, remote = self._client.api, f"{self._registry}:{tag}"
        with self._builder.progress.activity(f"pushing {remote}"), engine.faults(f"push {remote}"):
            api.tag(local, self._registry, tag)
            try:
                replies = list(api.push(self._registry, tag, stream=True, decode=True))
            finally:
                api.remove_image(remote, noprune=True)  # a second tag would outlive eviction
        if errors := [reply["error"] for reply in replies if "error" in reply]:
            raise InfrastructureError(
                f"Could not push {remote}: {errors[0]}", "Check --registry and `docker login`."
            )

    def _image(
        self,
        holds: ExitStack,
        lock: Lock,
        stack: list[Layer],
        base: Callable[..., str] = base_image.ensure_base,
    ) -> str:
        """The image of the top layer. Those beneath are only built if that one is missing."""
        cache, top = self._builder.cache, stack[-1]
        tag = f"{engine.REPOSITORY}:{top.tag}"
        beneath = tuple(f"images/{layer.tag}" for layer in stack[:-1])

        def make(_: Path, reserve: Reserve) -> CacheEntry:
            parent = None
            if beneath and (self._registry or not engine.has_image(self._client, tag)):
                parent = self._image(holds, lock, stack[:-1], base)
            if engine.has_image(self._client, tag):
                labels = self._client.api.inspect_image(tag)["Config"]["Labels"]
                if labels.get(_BUILT_BY) != self._owner["fixedin.cache"]:
                    return CacheEntry(size=0)  # another cache's, so not ours to count or evict
            elif not self._pull(top, reserve):
                parent = parent or self._base(base)
                with ExitStack() as files:
                    items = layer_files(self._builder, files, lock, top, self.target, self._build_source)
                    self._commit(parent, lock, top, items, reserve)
            known = sum(entry.size for name in beneath if (entry := cache.entry(name)))
            size = self._client.api.inspect_image(tag)["Size"] - known
            return CacheEntry(size=max(size, 0), image=tag, needs=beneath)

        with engine.faults(f"build the image of {image_plan.describe(lock, top)}"):
            cache.obtain(
                holds, f"images/{top.tag}", make, is_sound=lambda _: engine.has_image(self._client, tag)
            )
        return tag

    def _commit(self, parent: str, lock: Lock, layer: Layer, items: list[Item], reserve: Reserve) -> None:
        size = sum(Path(item.source).stat().st_size for item in items if item.source)
        reserve(2 * size)  # the container's copy and the image's, until the container is removed
        what = f"building a layer for {image_plan.describe(lock, layer)} ({format_size(size)})"
        api = self._client.api
        variables = _variables(lock) if layer.role == "toolchain" else {}
        if layer.role in ("python", "toolchain"):
            path = filter(None, [f"{ENVIRONMENT}/bin", variables.get("PATH"), attempts.SYSTEM_PATH])
            variables |= {"PATH": ":".join(path), "LANG": "C.UTF-8", "USER": "fixedin"}
        with (
            self._builder.progress.activity(what, size) as advance,
            engine.container(
                self._client, parent, command=["python"], environment=variables, labels=self._owner
            ) as container,
        ):
            api.put_archive(container, "/", archives.stream(items, "", advance=advance))
            # Blank, or containers that users start from the image would pass for our strays.
            labels = image_plan.labels(lock, layer) | dict.fromkeys(self._owner, "")
            labels[_BUILT_BY] = self._owner["fixedin.cache"]
            api.commit(container, engine.REPOSITORY, layer.tag, conf={"Labels": labels})

    def _pull(self, layer: Layer, reserve: Reserve) -> bool:
        if self._registry is None:
            return False
        api, remote = self._client.api, f"{self._registry}:{layer.tag}"
        try:
            api.inspect_distribution(remote)
        except APIError:
            return False
        reserve(3 * sum(package.size for package in layer.packages))
        with self._builder.progress.activity(f"pulling {remote}"):
            api.pull(self._registry, layer.tag)
        if not engine.has_image(self._client, remote):
            return False
        api.tag(remote, engine.REPOSITORY, layer.tag)
        api.remove_image(remote, noprune=True)
        return True

    def _base(self, ensure: Callable[..., str]) -> str:
        with file_lock.locked(self._builder.cache.lock_file("base-image")):
            if ensure not in self._bases:
                with self._builder.scratch.folder() as folder:
                    say = self._builder.progress.say
                    self._bases[ensure] = ensure(self._client, self._images, self._named_base, folder, say)
            return self._bases[ensure]

    def _base_has_nvcc(self, holds: ExitStack, lock: Lock) -> bool:
        if not self._named_base:
            return False
        image = self._image(holds, lock, image_plan.stack(lock, self.base)[:1])
        look = ("-c", f"import os; assert os.path.exists('{_IMAGE_CUDA_HOME}/bin/nvcc')")
        attempt = Attempt(files={}, arguments=look, timeout=60, memory=10**9)
        return ContainerEnvironment(self._client, image, self._owner, {}).run(attempt).ok

    def _build_source(self, source: Path, lock: Lock, work: Path) -> Path:
        with ExitStack() as holds:
            stack = image_plan.stack(lock, f"{self.base} with compilers")[:1]
            image = self._image(holds, lock, stack, base_image.ensure_compiler_base)
            container = ContainerEnvironment(self._client, image, self._owner, {})
            return build_in_image(self._builder, container, self.target, source, lock, work)

    def _clear_strays(self) -> None:
        ours = {"label": f"fixedin.cache={self._owner['fixedin.cache']}"}
        for container in self._client.api.containers(all=True, filters=ours):
            if not self._builder.scratch.is_alive(container["Labels"].get("fixedin.run", "")):
                engine.remove_container(self._client, container["Id"])


def _variables(lock: Lock) -> dict[str, str]:
    cuda_home = _IMAGE_CUDA_HOME if toolchains.lacks_nvcc(lock) else None
    return toolchains.variables(lock, toolchains.IMAGE_PREFIX, ENVIRONMENT, cuda_home)
