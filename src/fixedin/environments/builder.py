"""Everything that environments are made from, wired together for one run."""

from contextlib import ExitStack

from fixedin.environments.cache import Cache
from fixedin.environments.interpreters import Interpreter, Interpreters
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.package_store import PackageStore
from fixedin.environments.scratch import Scratch
from fixedin.environments.sources import Sources
from fixedin.environments.toolchains import Toolchains
from fixedin.environments.uv import Uv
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
