"""The shared cache as each side uses it: the login node fills and holds it, and a task only reads it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from fixedin.environments.cache import Cache, CacheEntry, Make, Reserve
from fixedin.util.errors import InfrastructureError


class NotPrepared(InfrastructureError):
    pass


class KeepingCache(Cache):
    def __init__(self, cache: Cache) -> None:
        vars(self).update(vars(cache))
        self._keeping: tuple[ExitStack, set[str]] | None = None
        self._mutex = threading.Lock()

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Whatever is used meanwhile stays held to the end, at the cost of one open file an entry."""
        with ExitStack() as leases:
            self._keeping = (leases, set())
            try:
                yield
            finally:
                self._keeping = None

    def lease(self, name: str) -> AbstractContextManager[None]:
        with self._mutex:
            if self._keeping and name not in self._keeping[1]:
                self._keeping[0].enter_context(super().lease(name))
                self._keeping[1].add(name)
        return super().lease(name)


class PreparedCache(Cache):
    """Every download is the making of an entry, so a cache that makes none asks nothing of the network."""

    def obtain(
        self,
        leases: ExitStack,
        name: str,
        make: Make,
        *,
        is_valid: Callable[[CacheEntry], bool] | None = None,
    ) -> Path:
        def refuse(folder: Path, reserve: Reserve) -> CacheEntry:
            raise NotPrepared(
                f"{name} was prepared, but a compute node finds it missing or changed.",
                "A script that writes into its environment needs --backend apptainer.",
            )

        return super().obtain(leases, name, refuse, is_valid=is_valid)
