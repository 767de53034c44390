"""This machine, set up to lock and judge: what `run`, `replay`, `bisect` and `watch` share."""

import os
import resource
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fixedin.backends import choice
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.cache import Cache
from fixedin.environments.factories import (
    named_interpreter,
    open_cache,
    open_installed,
    open_sources,
)
from fixedin.environments.locker import Locker
from fixedin.environments.request import Request, Resolved
from fixedin.environments.resolver import Resolver
from fixedin.gpus.discovery import find_gpus
from fixedin.gpus.pool import Pool
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.runner.evaluator import Evaluator
from fixedin.util.progress import Progress

_MEMORY_A_JOB = 3 * 10**9


class Session:
    def __init__(self, lifetime: ExitStack, settings: Settings, workspace: Workspace | None) -> None:
        self.settings = settings
        self.cache = _shared(settings) if settings.slurm else open_cache(settings)
        name, why = choice.choose(settings, workspace)
        self.sources = open_sources(settings, self.cache.root, workspace)
        self.installed = open_installed(settings) if name == "current" else None
        interpreter = self.installed.interpreter if self.installed else named_interpreter(settings)
        self.progress = lifetime.enter_context(Progress())
        self.progress.say(f"backend: {name} ({why})")
        self.builder = EnvironmentBuilder(lifetime, self.cache, self.sources, self.progress, interpreter)
        self.notes = self.builder.notes
        self.backend = choice.create(name, settings, workspace, self.builder)
        self.evaluator: Evaluator
        if settings.slurm:
            from fixedin.runner.slurm.remote import RemoteEvaluator

            self.evaluator = remote = RemoteEvaluator(settings, self.builder, self.backend)
            self.gpus = remote.gpus
        else:
            self.gpus = find_gpus()
            self.evaluator = Evaluator(self.backend, Pool(self.gpus, gpu_locks()), self.notes)
        # On a cluster, --jobs counts within each task.
        self.jobs = 1 if settings.slurm else settings.jobs or default_jobs(len(self.gpus))
        self.locker = Locker(self.sources, self.notes, self.backend.target, self.installed)
        builder = self.builder
        self._resolver = Resolver(
            self.sources, builder.uv, builder.interpreters, builder.scratch, self.backend.target
        )

    def lock(self, request: Request, *, again: bool = False) -> Resolved:
        """The lock that this machine made for the request before, or a new one. Raises Unhostable."""
        if self.installed:
            return self.installed.resolve(request)
        resolved = None if again else self.locker.remembered(request)
        if resolved is None:
            what = ", ".join(f"{name} {version}" for name, version in list(request.pins.items())[:5])
            with self.progress.activity(f"resolving {what}", minor=True):
                resolved = self._resolver.resolve(request)
            self.locker.remember(request, resolved)
        return resolved


@contextmanager
def open_session(settings: Settings, workspace: Workspace | None = None) -> Iterator[Session]:
    allow_many_open_files()
    with ExitStack() as lifetime:
        yield Session(lifetime, settings, workspace)


def _shared(settings: Settings) -> Cache:
    """The cache of a login node. What is wrong with the cluster's options is said before any work."""
    from fixedin.runner.slurm import allocation, queue
    from fixedin.runner.slurm.caches import KeepingCache

    assert settings.slurm is not None
    choice.validated(settings)
    allocation.stated(settings.slurm)
    queue.require_slurm()
    return KeepingCache(open_cache(settings))


def allow_many_open_files() -> None:
    # Every cache entry in use is an open file.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10240 if hard < 0 else min(hard, 10240)), hard))


def gpu_locks() -> Path:
    # On this node, whatever the cache: runs with different caches still share its GPUs.
    return Path(tempfile.gettempdir()) / f"fixedin-gpus-{os.getuid()}"


def default_jobs(gpus: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    # Past two a GPU, jobs would only wait for one.
    return max(1, min(cores, memory // _MEMORY_A_JOB, 2 * gpus or 16))
