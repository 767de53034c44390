"""From a request to a lock, and from a lock to an environment in the cache."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from fixedin.environments import layout
from fixedin.environments.cache import Cache, CacheEntry, Reserve, checksummed
from fixedin.environments.interpreters import Interpreter, Interpreters
from fixedin.environments.package_store import PackageStore, Stored
from fixedin.environments.request import LockRequest, Resolved
from fixedin.environments.resolver import LockResolver
from fixedin.environments.scratch import Scratch
from fixedin.environments.source_builds import SourceBuild
from fixedin.environments.sources import Sources
from fixedin.environments.targets import Target
from fixedin.environments.toolchains import Toolchains
from fixedin.environments.uv import Uv
from fixedin.model.lockfile import Lock, torch_layer
from fixedin.model.settings import Settings
from fixedin.sandbox.choice import Sandbox
from fixedin.util.digests import digest
from fixedin.util.progress import Progress

_FOLDERS_ROOM = 50 * 10**6
_WORTH_A_MOUNT = 10**6  # bytes of bytecode, which stand for some dozens of modules


class EnvironmentBuilder:
    """Resolves locks and builds their environments, from the interpreters and packages that it stores."""

    def __init__(
        self,
        lifetime: ExitStack,
        settings: Settings,
        cache: Cache,
        sources: Sources,
        progress: Progress,
        own: Interpreter | None,
    ) -> None:
        self.cache = cache
        self.sources = sources
        self.progress = progress
        self.scratch = Scratch(cache.root, lifetime)
        self.uv = Uv(cache.root, self.scratch, sources)
        self.toolchains = Toolchains(cache, self.scratch, progress)
        self.sandbox = Sandbox(settings.sandbox, partial(self.toolchains.bubblewrap, lifetime))
        self._network = settings.network
        self.building: tuple[str, ...] = ()  # the source packages whose tools this builder provides
        self._use(own)

    def identity(self, backend: str) -> str:
        """A backend's identity. What ran with the network says nothing about a run without it."""
        return f"{backend}+network" if self._network else backend

    def for_build_tools(self, label: str, interpreter: Interpreter) -> "EnvironmentBuilder":
        """A builder of the tools that a source package needs, on the interpreter that builds it."""
        nested = copy.copy(self)
        nested.building = (*self.building, label)
        nested._use(interpreter)
        return nested

    def _use(self, own: Interpreter | None) -> None:
        self.interpreters = Interpreters(self.cache, self.scratch, self.progress, own)
        self.store = PackageStore(
            self.cache,
            self.sources,
            self.uv,
            self.interpreters,
            self.scratch,
            self.progress,
            partial(SourceBuild, self),
            self.building,
        )

    def resolve(self, request: LockRequest, target: Target) -> Resolved:
        """Make a new lock. Raises UnsupportedHost."""
        what = ", ".join(f"{name} {version}" for name, version in list(request.pins.items())[:5])
        what = what or ", ".join(request.requirements[:5])
        with self.progress.activity(f"resolving {what}", minor=True):
            resolver = LockResolver(
                self.sources, self.uv, self.interpreters, self.store, self.scratch, target
            )
            return resolver.resolve(request)

    def build(
        self,
        leases: ExitStack,
        lock: Lock,
        stored: Sequence[Stored],
        interpreter: str,
        key: Sequence[str],
        *,
        mounted_at: str | None = None,
        site_files: Mapping[str, str] | None = None,
        link_headers: bool = False,
        mounted: Sequence[str] = (),
    ) -> str:
        """Hard-link stored packages into a virtual environment, and return the name of its cache entry.

        `key` tells it from others of the same packages. `site_files` are written into its site-packages,
        and the `mounted` folders there are left empty.
        """
        needs = tuple(entry for package in stored for entry in package.entries)

        def make(folder: Path, reserve: Reserve) -> CacheEntry:
            has_torch = any(package.filename for package in torch_layer(lock)) and "torch" not in mounted
            reserve(_FOLDERS_ROOM if has_torch else 0)
            layout.materialise(layout.skeleton(lock.python, interpreter), folder)
            final_path = mounted_at or str(folder)
            files = layout.packages(
                stored, lock.python, final_path, link_headers=link_headers, mounted=mounted
            )
            layout.materialise(files, folder)
            for file, text in (site_files or {}).items():
                (folder / f"lib/python{lock.python}/site-packages" / file).write_text(text)
            return checksummed(folder, needs=needs)

        name = f"{'sandboxes' if mounted_at else 'environments'}/{digest([needs, *key, *mounted])}"
        self.cache.obtain(leases, name, make)
        return name

    def shared_folders(
        self, leases: ExitStack, python: str, stored: Sequence[Stored], *, link_headers: bool
    ) -> dict[str, Path]:
        """The larger packages' top folders to mount, by name. Each is linked with its bytecode only once."""
        link_headers = link_headers and len(layout.linked_folders(stored)) == 1
        found = {}
        for package, names in layout.own_folders(stored).items():
            bytecode = self.cache.entry(package.entries[1])
            if names and bytecode and bytecode.size >= _WORTH_A_MOUNT:
                folder = self._with_bytecode(leases, package, python, link_headers)
                found.update({name: folder / layout.site_packages(python) / name for name in names})
        return found

    def _with_bytecode(self, leases: ExitStack, package: Stored, python: str, link_headers: bool) -> Path:
        def make(folder: Path, reserve: Reserve) -> CacheEntry:
            (folder / layout.site_packages(python)).mkdir(parents=True)
            files = layout.packages([package], python, str(folder), link_headers=link_headers)
            layout.materialise(files, folder)
            return checksummed(folder, needs=package.entries)

        links = layout.linked_folders([package]) if link_headers else []
        return self.cache.obtain(leases, f"shared/{digest([package.entries, *map(str, links)])}", make)

    def annotate(self, lock: Lock) -> Lock:
        """The lock, with what its stored packages declare."""
        return self.store.annotate(lock)
