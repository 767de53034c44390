"""The Docker backend: layered images, assembled from the store with no network inside the build."""

from contextlib import ExitStack
from pathlib import Path

from docker.errors import APIError

from fixedin.backends import archives, attempts, image_plan
from fixedin.backends.base_image import BaseFacts, BaseImage
from fixedin.backends.docker_base import DockerBase, shell_output
from fixedin.backends.docker_containers import ContainerEnvironment
from fixedin.backends.image_builds import build_in_image
from fixedin.backends.image_plan import ENVIRONMENT, Layer, layer_files
from fixedin.environments import engine, toolchains
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.cache import CacheEntry, Reserve, checksummed
from fixedin.environments.layout import Item
from fixedin.environments.source_builds import SourceTree
from fixedin.environments.targets import Target
from fixedin.model.lockfile import Lock
from fixedin.util import file_lock
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError
from fixedin.util.units import format_size

_BUILT_BY = "fixedin.built-by"


class DockerBackend:
    """Runs attempts in containers of a Docker or Podman engine."""

    name = "docker"

    def __init__(self, builder: EnvironmentBuilder, base: BaseImage, registry: str | None) -> None:
        self._builder = builder
        self._registry = registry
        self._client = engine.connect()
        self.engine = engine.describe(self._client)
        self._base_ids: dict[BaseImage, str] = {}
        self._pushed: set[str] = set()
        self._owner = {"fixedin.cache": digest(str(builder.cache.root)), "fixedin.run": builder.scratch.run}
        self._facts = BaseFacts(base, self._ask_base)
        self.base_image = base
        self.base = base.fingerprint
        self.identity = builder.identity(f"docker-{self.base}")
        with engine.faults("list containers"):
            self._clear_strays()

    @property
    def target(self) -> Target:
        return self._facts.target

    def prepare(self, leases: ExitStack, lock: Lock) -> None:
        stack = image_plan.stack(lock, self.base)
        self._image(leases, lock, [layer for layer in stack if layer.role in ("python", "torch")])

    def fetch(self, lock: Lock) -> None:
        """Do nothing: the engine or a registry may have the layers."""

    def open(self, leases: ExitStack, lock: Lock, *, toolchain: bool = False) -> ContainerEnvironment:
        extra = self._toolchain_variables(lock) if toolchain else {}
        image = self._image(leases, lock, image_plan.stack(lock, self.base, toolchain=toolchain))
        return ContainerEnvironment(self._client, self.engine, image, self._owner, extra)

    def stock(self, leases: ExitStack, lock: Lock, *, toolchain: bool = False) -> None:
        """Put in the cache all that another engine needs to build the lock's image with no network."""
        if toolchain:
            self._facts.cuda_home(lock)
        self._base_id(self.base_image)
        self._saved(leases, self.base_image)
        for layer in image_plan.stack(lock, self.base, toolchain=toolchain):
            layer_files(self._builder, leases, lock, layer, self.target, self._build_source)

    def push(self, leases: ExitStack, lock: Lock, *, toolchain: bool = False) -> str:
        """Send every layer's tag, so that another machine can build on them too; return the top one."""
        stack = image_plan.stack(lock, self.base, toolchain=toolchain)
        for height, layer in enumerate(stack, 1):
            local = self._image(leases, lock, stack[:height])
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
        leases: ExitStack,
        lock: Lock,
        stack: list[Layer],
        base: BaseImage | None = None,
    ) -> str:
        """Return the top layer's tag. Those beneath are only built if that one is missing."""
        cache, top = self._builder.cache, stack[-1]
        tag = f"{engine.REPOSITORY}:{top.tag}"
        beneath = tuple(f"images/{layer.tag}" for layer in stack[:-1])

        def make(_: Path, reserve: Reserve) -> CacheEntry:
            parent = None
            if beneath and (self._registry or not engine.has_image(self._client, tag)):
                parent = self._image(leases, lock, stack[:-1], base)
            if engine.has_image(self._client, tag):
                labels = self._client.api.inspect_image(tag)["Config"]["Labels"]
                if labels.get(_BUILT_BY) != self._owner["fixedin.cache"]:
                    return CacheEntry(size=0)  # another cache's, so not ours to count or evict
            elif not self._pull(top, reserve):
                parent = parent or self._base_id(base or self.base_image)
                with ExitStack() as files:
                    items = layer_files(self._builder, files, lock, top, self.target, self._build_source)
                    self._commit(parent, lock, top, items, reserve)
            return CacheEntry(
                size=engine.layer_bytes(self._client, self.engine, tag), image=tag, needs=beneath
            )

        with engine.faults(f"build the image of {image_plan.describe(lock, top)}"):
            cache.obtain(
                leases, f"images/{top.tag}", make, is_valid=lambda _: engine.has_image(self._client, tag)
            )
        return tag

    def _commit(self, parent: str, lock: Lock, layer: Layer, items: list[Item], reserve: Reserve) -> None:
        size = sum(Path(item.source).stat().st_size for item in items if item.source)
        self._make_room(size, reserve)
        what = f"building a layer for {image_plan.describe(lock, layer)} ({format_size(size)})"
        api = self._client.api
        variables = self._toolchain_variables(lock) if layer.role == "toolchain" else {}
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

    def _make_room(self, unpacked: int, reserve: Reserve) -> None:
        """Make room for a layer in the budget, and on the engine's disk, which may be another."""
        # The container's copy and the image's, until the container is removed.
        needed = int(unpacked * (2.5 if self.engine.keeps_packed_layers else 2))
        reserve(needed)

        def is_short() -> bool:
            return (free := self.engine.free_bytes()) is not None and free < needed

        if is_short():
            self._builder.cache.prune(lambda name: name.startswith("images/") and is_short())
        if is_short():
            raise InfrastructureError(
                f"The engine's disk, at {self.engine.data_folder}, lacks {format_size(needed)} for a layer.",
                "Free some of it (`docker system df` shows what it holds), or pass --backend venv.",
            )

    def _pull(self, layer: Layer, reserve: Reserve) -> bool:
        if self._registry is None or self._builder.cache.offline:
            return False
        api, remote = self._client.api, f"{self._registry}:{layer.tag}"
        try:
            api.inspect_distribution(remote)
        except APIError:
            return False
        self._make_room(2 * sum(package.size for package in layer.packages), reserve)
        with self._builder.progress.activity(f"pulling {remote}"):
            api.pull(self._registry, layer.tag)
        if not engine.has_image(self._client, remote):
            return False
        api.tag(remote, engine.REPOSITORY, layer.tag)
        api.remove_image(remote, noprune=True)
        return True

    def _base_id(self, base: BaseImage) -> str:
        builder, image = self._builder, DockerBase(self._client, base)
        with file_lock.locked(builder.cache.lock_file("base-image")), ExitStack() as leases:
            if base not in self._base_ids:
                if builder.cache.offline and not image.exists():
                    image.load(self._saved(leases, base))
                self._base_ids[base] = image.obtain(builder.scratch, builder.progress.say)
            return self._base_ids[base]

    def _saved(self, leases: ExitStack, base: BaseImage) -> Path:
        """Return the cache's copy of a base image that the engine has, or had where it was prepared."""

        def save(folder: Path, reserve: Reserve) -> CacheEntry:
            reserve(self._client.api.inspect_image(self._base_ids[base])["Size"])
            DockerBase(self._client, base).save(folder / "image.tar")
            return checksummed(folder)

        with engine.faults("save the base image"):
            return self._builder.cache.obtain(leases, f"bases/docker-{base.fingerprint}", save) / "image.tar"

    def _ask_base(self, script: str) -> str:
        return shell_output(self._client, self._base_id(self.base_image), script, self._owner)

    def _toolchain_variables(self, lock: Lock) -> dict[str, str]:
        cuda_home = self._facts.cuda_home(lock)
        return toolchains.environment_variables(lock, toolchains.IMAGE_PREFIX, ENVIRONMENT, cuda_home)

    def _build_source(self, source: SourceTree, lock: Lock, work: Path) -> Path:
        base = self._facts.with_compilers(lambda: self._base_id(self.base_image))
        with ExitStack() as leases:
            image = self._image(leases, lock, image_plan.stack(lock, base.fingerprint)[:1], base)
            container = ContainerEnvironment(self._client, self.engine, image, self._owner, {})
            return build_in_image(self._builder, container, self.target, source, lock, work)

    def _clear_strays(self) -> None:
        ours = {"label": f"fixedin.cache={self._owner['fixedin.cache']}"}
        for container in self._client.api.containers(all=True, filters=ours):
            if not self._builder.scratch.is_alive(container["Labels"].get("fixedin.run", "")):
                engine.remove_container(self._client, container["Id"])
