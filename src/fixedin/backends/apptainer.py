"""Apptainer, with no Docker and no root: an image's layers as folders, mounted read-only on a base."""

import re
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from fixedin.backends import apptainer_base, apptainer_cli, image_plan
from fixedin.backends.apptainer_attempts import ApptainerEnvironment
from fixedin.backends.apptainer_base import Base
from fixedin.backends.apptainer_cli import Mount
from fixedin.backends.base_image import BASE_GLIBC
from fixedin.backends.image_plan import ENVIRONMENT
from fixedin.backends.protocol import Attempt
from fixedin.environments import interpreters, layout, targets, toolchains
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.cache import CacheEntry, Reserve, sealed
from fixedin.environments.package_store import Stored
from fixedin.environments.targets import Target
from fixedin.model.lockfile import Lock, torch_layer
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError

_BASE_CUDA_HOME = "/usr/local/cuda"
_FOLDERS_ROOM = 50 * 10**6


class ApptainerBackend:
    name = "apptainer"

    def __init__(self, builder: EnvironmentBuilder, foundation: Base) -> None:
        self._builder = builder
        self._program = apptainer_cli.require()
        self.foundation = foundation
        self.base = foundation.fingerprint
        self.identity = f"apptainer-{self.base}"

    @cached_property
    def target(self) -> Target:
        glibc = BASE_GLIBC
        if not self.foundation.packages:
            found = re.search(r"glibc (\d+)\.(\d+)", self._ask_base("getconf GNU_LIBC_VERSION"))
            if found is None:
                raise InfrastructureError(
                    f"The base image {self.foundation.source} has no glibc, which torch's wheels need.",
                    "Use a base such as Debian or Ubuntu, not Alpine.",
                )
            glibc = (int(found[1]), int(found[2]))
        return Target("linux", targets.host().machine, glibc)

    def prepare(self, holds: ExitStack, lock: Lock) -> None:
        self._root(holds, self.foundation)
        self._builder.store.obtain(holds, lock, torch_layer(lock), self.target, self._build_source)

    def open(self, holds: ExitStack, lock: Lock, *, toolchain: bool = False) -> ApptainerEnvironment:
        builder = self._builder
        cuda_home = _BASE_CUDA_HOME if toolchain and toolchains.lacks_nvcc(lock) else None
        if cuda_home and not self._ask_base(f"ls {cuda_home}/bin/nvcc"):
            raise toolchains.no_nvcc(lock, "name one of NVIDIA's devel images with --base-image")
        root = self._root(holds, self.foundation)
        packages = [package for layer in image_plan.stack(lock, self.base) for package in layer.packages]
        stored = builder.store.obtain(holds, lock, packages, self.target, self._build_source)
        mounts, extra = self._mounts(holds, lock, stored), {}
        if toolchain:
            folder = builder.cache.path(builder.toolchains.obtain(holds, lock, for_image=True))
            mounts.append(Mount(folder, toolchains.IMAGE_PREFIX))
            extra = toolchains.variables(lock, toolchains.IMAGE_PREFIX, ENVIRONMENT, cuda_home)
        return ApptainerEnvironment(self._program, builder.scratch, root, mounts, extra)

    def _mounts(self, holds: ExitStack, lock: Lock, stored: list[Stored]) -> list[Mount]:
        """The interpreter, and one site-packages that is hard-linked from the store."""
        needs = tuple(entry for package in stored for entry in package.entries)

        def make(folder: Path, reserve: Reserve) -> CacheEntry:
            reserve(_FOLDERS_ROOM if stored and torch_layer(lock) else 0)
            interpreter = f"{interpreters.IMAGE_PREFIX}/bin/python{lock.python}"
            layout.materialise(layout.skeleton(lock.python, interpreter), folder)
            layout.materialise(layout.packages(stored, lock.python, ENVIRONMENT), folder)
            return sealed(folder, needs=needs)

        python = self._builder.interpreters.for_image(holds, lock.python)
        environment = self._builder.cache.obtain(holds, f"sandboxes/{digest([needs, lock.python])}", make)
        return [Mount(python, interpreters.IMAGE_PREFIX), Mount(environment, ENVIRONMENT)]

    def _root(self, holds: ExitStack, base: Base) -> Path:
        builder = self._builder

        def make(folder: Path, reserve: Reserve) -> CacheEntry:
            # apptainer build mounts its folder with --bind, which would split the path.
            with builder.scratch.folder(short=bool(re.search("[,:]", str(folder)))) as work:
                apptainer_base.make(base, self._program, folder / "root", work, reserve, builder.progress.say)
            return sealed(folder)

        return builder.cache.obtain(holds, base.entry, make) / "root"

    def _ask_base(self, script: str) -> str:
        """What a shell command prints there; nothing if it fails."""
        notes = self._builder.notes
        if (answer := notes.get(str, "bases", self.base, script)) is None:
            with ExitStack() as holds:
                root = self._root(holds, self.foundation)
                bare = ApptainerEnvironment(self._program, self._builder.scratch, root, [], {})
                attempt = Attempt(files={}, arguments=("-c", script), timeout=120, memory=10**9)
                outcome = bare.run(attempt, "/bin/sh")
            if outcome.exit_code is None:
                raise InfrastructureError(f"`{script}` was stopped in the base image.")
            notes.put(answer := outcome.output if outcome.ok else "", "bases", self.base, script)
        return answer

    def _build_source(self, source: Path, lock: Lock, work: Path) -> Path:
        from fixedin.backends.image_builds import build_in_image

        with ExitStack() as holds:
            root = self._root(holds, self.foundation.with_compilers())
            mounts = self._mounts(holds, lock, [])
            container = ApptainerEnvironment(self._program, self._builder.scratch, root, mounts, {})
            return build_in_image(self._builder, container, self.target, source, lock, work)
