"""From a request to a lock, and from a lock to an environment in the cache."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from fixedin.environments import layout
from fixedin.environments.cache import Cache, CacheEntry, Reserve, checksummed
from fixedin.environments.interpreters import Interpreter, Interpreters
from fixedin.environments.package_store import PackageStore, Stored
from fixedin.environments.request import Request, Resolved
from fixedin.environments.resolver import Resolver
from fixedin.environments.scratch import Scratch
from fixedin.environments.sources import Sources
from fixedin.environments.targets import Target
from fixedin.environments.toolchains import Toolchains
from fixedin.environments.uv import Uv
from fixedin.model.lockfile import Lock, torch_layer
from fixedin.util.digests import digest
from fixedin.util.progress import Progress

_FOLDERS_ROOM = 50 * 10**6


class EnvironmentBuilder:
    """Resolves locks and builds their environments, from the interpreters and packages that it stores."""

    def __init__(
        self, lifetime: ExitStack, cache: Cache, sources: Sources, progress: Progress, own: Interpreter | None
    ) -> None:
        self.cache = cache
        self.sources = sources
        self.progress = progress
        self.scratch = Scratch(cache.root, lifetime)
        self.uv = Uv(cache.root, self.scratch, sources)
        self.interpreters = Interpreters(cache, self.scratch, progress, own)
        self.toolchains = Toolchains(cache, self.scratch, progress)
        self.store = PackageStore(cache, sources, self.uv, self.interpreters, self.scratch, progress)

    def resolve(self, request: Request, target: Target) -> Resolved:
        """Make a new lock. Raises UnsupportedHost."""
        what = ", ".join(f"{name} {version}" for name, version in list(request.pins.items())[:5])
        with self.progress.activity(f"resolving {what}", minor=True):
            return Resolver(self.sources, self.uv, self.interpreters, self.scratch, target).resolve(request)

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
    ) -> str:
        """Hard-link stored packages into a virtual environment, and return the name of its cache entry.

        `key` tells it from others of the same packages. `site_files` are written into its site-packages.
        """
        needs = tuple(entry for package in stored for entry in package.entries)

        def make(folder: Path, reserve: Reserve) -> CacheEntry:
            reserve(_FOLDERS_ROOM if any(package.filename for package in torch_layer(lock)) else 0)
            layout.materialise(layout.skeleton(lock.python, interpreter), folder)
            final_path = mounted_at or str(folder)
            files = layout.packages(stored, lock.python, final_path, link_headers=link_headers)
            layout.materialise(files, folder)
            for file, text in (site_files or {}).items():
                (folder / f"lib/python{lock.python}/site-packages" / file).write_text(text)
            return checksummed(folder, needs=needs)

        name = f"{'sandboxes' if mounted_at else 'environments'}/{digest([needs, *key])}"
        self.cache.obtain(leases, name, make)
        return name

    def annotate(self, lock: Lock) -> Lock:
        """The lock, with what its stored packages declare."""
        return self.store.annotate(lock)
