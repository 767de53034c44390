"""Apptainer, with no Docker and no root: an image's layers as folders, mounted read-only on a base."""

from contextlib import ExitStack
from pathlib import Path

from fixedin.backends import apptainer_base, apptainer_containers, image_plan
from fixedin.backends.apptainer_base import ApptainerBase
from fixedin.backends.apptainer_containers import ApptainerEnvironment, Mount
from fixedin.backends.base_image import BaseFacts, BaseImage
from fixedin.backends.image_builds import build_in_image
from fixedin.backends.image_plan import ENVIRONMENT
from fixedin.backends.protocol import Attempt
from fixedin.environments import interpreters, toolchains
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.cache import CacheEntry, Reserve, checksummed
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.package_store import Stored
from fixedin.environments.source_builds import SourceTree
from fixedin.environments.targets import Target
from fixedin.model.lockfile import Lock, torch_layer
from fixedin.util.errors import InfrastructureError


class ApptainerBackend:
    """Runs attempts in Apptainer containers."""

    name = "apptainer"

    def __init__(self, builder: EnvironmentBuilder, base: BaseImage) -> None:
        apptainer_base.require_supported(base)
        self._builder = builder
        self._program = apptainer_containers.require()
        self._facts = BaseFacts(base, self._ask_base)
        self.base_image = base
        self.base = base.fingerprint
        self.identity = builder.identity(f"apptainer-{self.base}")

    @property
    def target(self) -> Target:
        return self._facts.target

    def prepare(self, leases: ExitStack, lock: Lock) -> None:
        self._root(leases, self.base_image)
        self._builder.store.obtain(leases, lock, torch_layer(lock), self.target, self._build_source)

    def fetch(self, lock: Lock) -> None:
        self._builder.store.fetch_wheels(lock, self.target)

    def open(self, leases: ExitStack, lock: Lock, *, toolchain: bool = False) -> ApptainerEnvironment:
        builder = self._builder
        cuda_home = self._facts.cuda_home(lock) if toolchain else None
        root = self._root(leases, self.base_image)
        packages = [package for layer in image_plan.stack(lock, self.base) for package in layer.packages]
        stored = builder.store.obtain(leases, lock, packages, self.target, self._build_source)
        mounts, extra = self._mounts(leases, lock, stored), {}
        if toolchain:
            folder = builder.cache.path(builder.toolchains.obtain(leases, lock, for_image=True))
            mounts.append(Mount(folder, toolchains.IMAGE_PREFIX))
            extra = toolchains.environment_variables(lock, toolchains.IMAGE_PREFIX, ENVIRONMENT, cuda_home)
        return ApptainerEnvironment(self._program, builder.scratch, root, mounts, extra)

    def _mounts(self, leases: ExitStack, lock: Lock, stored: list[Stored]) -> list[Mount]:
        """Return the mounts of the interpreter and of one site-packages, hard-linked from the store."""
        python = self._builder.interpreters.for_image(leases, lock.python)
        interpreter = f"{interpreters.IMAGE_PREFIX}/bin/python{lock.python}"
        name = self._builder.build(leases, lock, stored, interpreter, [lock.python], mounted_at=ENVIRONMENT)
        return [Mount(python, interpreters.IMAGE_PREFIX), Mount(self._builder.cache.path(name), ENVIRONMENT)]

    def _root(self, leases: ExitStack, base: BaseImage) -> Path:
        def make(folder: Path, reserve: Reserve) -> CacheEntry:
            ApptainerBase(self._program, folder / "root", reserve).make(base, self._builder)
            return checksummed(folder)

        return self._builder.cache.obtain(leases, apptainer_base.entry_name(base), make) / "root"

    def _ask_base(self, script: str) -> str:
        """Return what a shell script prints in the base, or nothing if it fails."""
        metadata = MetadataCache(self._builder.cache.root)
        if (answer := metadata.get(str, "bases", self.base, script)) is None:
            with ExitStack() as leases:
                root = self._root(leases, self.base_image)
                bare = ApptainerEnvironment(self._program, self._builder.scratch, root, [], {})
                attempt = Attempt(files={}, arguments=("-c", script), timeout=120, memory=10**9)
                outcome = bare.run(attempt, "/bin/sh")
            if outcome.exit_code is None:
                raise InfrastructureError(f"`{script}` was stopped in the base image.")
            metadata.put(answer := outcome.output if outcome.ok else "", "bases", self.base, script)
        return answer

    def _build_source(self, source: SourceTree, lock: Lock, work: Path) -> Path:
        with ExitStack() as leases:
            base = self._facts.with_compilers(lambda: str(self._root(leases, self.base_image)))
            root = self._root(leases, base)
            mounts = self._mounts(leases, lock, [])
            container = ApptainerEnvironment(self._program, self._builder.scratch, root, mounts, {})
            return build_in_image(self._builder, container, self.target, source, lock, work)
