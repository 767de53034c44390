"""Everything that environments are made from, wired together for one run."""

from contextlib import ExitStack

from fixedin.environments.cache import Cache
from fixedin.environments.interpreters import Interpreter, Interpreters
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.package_store import PackageStore
from fixedin.environments.request import Request, Resolved
from fixedin.environments.resolver import Resolver
from fixedin.environments.scratch import Scratch
from fixedin.environments.sources import Sources
from fixedin.environments.targets import Target
from fixedin.environments.toolchains import Toolchains
from fixedin.environments.uv import Uv
from fixedin.model.lockfile import Lock
from fixedin.util.progress import Progress


class EnvironmentBuilder:
    def __init__(
        self, lifetime: ExitStack, cache: Cache, sources: Sources, progress: Progress, own: Interpreter | None
    ) -> None:
        self.cache = cache
        self.sources = sources
        self.progress = progress
        self.notes = MetadataCache(cache.root)
        self.scratch = Scratch(cache.root, lifetime)
        self.uv = Uv(cache.root, self.scratch, sources.main)
        self.interpreters = Interpreters(cache, self.scratch, progress, own)
        self.toolchains = Toolchains(cache, self.scratch, progress)
        self.store = PackageStore(cache, sources, self.uv, self.interpreters, self.scratch, progress)

    def resolve(self, request: Request, target: Target) -> Resolved:
        """Make a new lock. Raises UnsupportedHost."""
        what = ", ".join(f"{name} {version}" for name, version in list(request.pins.items())[:5])
        with self.progress.activity(f"resolving {what}", minor=True):
            return Resolver(self.sources, self.uv, self.interpreters, self.scratch, target).resolve(request)

    def annotate(self, lock: Lock) -> Lock:
        """The lock, with what its stored packages declare."""
        return self.store.annotate(lock)
