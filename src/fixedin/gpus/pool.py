"""Lends GPUs to cells, so that no two ever share one."""

import re
import threading
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from fixedin.model.gpus import Gpu
from fixedin.util import file_lock
from fixedin.util.errors import InfrastructureError

_POLL_SECONDS = 0.05  # other processes and cancellations do not wake a waiter


class NoGpu(InfrastructureError):
    """The pool can never meet this lease."""


class LeaseCancelled(Exception):
    """The run was stopped while a lease waited."""


class Pool:
    """Leases GPUs, each by a lock on its file, which ends with its process however that dies.

    Leases take all their GPUs or none, so they cannot deadlock. Within a process they are served in
    order, so that a cell which needs many GPUs is not starved by cells which need one.
    """

    def __init__(self, gpus: Iterable[Gpu], lock_folder: Path) -> None:
        self._gpus = {gpu.uuid: gpu for gpu in sorted(gpus, key=lambda gpu: gpu.uuid)}
        self._lock_folder = lock_folder
        self._changed = threading.Condition()
        self._queues: defaultdict[str, deque[object]] = defaultdict(deque)

    def count(self, model: str) -> int:
        """The GPUs of this model, busy or not."""
        return len(self._of(model))

    def most_per_cell(self, model: str) -> int:
        """The largest lease that can be met: CUDA shows a process only one MIG slice."""
        gpus = self._of(model)
        return 1 if any(gpu.mig for gpu in gpus) else len(gpus)

    @contextmanager
    def lease(
        self, model: str, count: int, cancelled: threading.Event | None = None, avoid: Collection[Gpu] = ()
    ) -> Iterator[tuple[Gpu, ...]]:
        """Wait for `count` GPUs of one model, other than those to avoid. Raises NoGpu or LeaseCancelled."""
        usable = [gpu for gpu in self._of(model) if gpu not in avoid]
        self._check_possible(model, count, len(usable))
        gpus, locks = self._wait(usable, count, cancelled) if count else ((), ExitStack())
        try:
            yield gpus
        finally:
            with self._changed:
                locks.close()
                self._changed.notify_all()

    def _of(self, model: str) -> list[Gpu]:
        return [gpu for gpu in self._gpus.values() if gpu.model == model]

    def _wait(
        self, usable: list[Gpu], count: int, cancelled: threading.Event | None
    ) -> tuple[tuple[Gpu, ...], ExitStack]:
        ticket = object()
        with self._changed:
            queue = self._queues[usable[0].model]
            queue.append(ticket)
            try:
                while True:
                    if cancelled and cancelled.is_set():
                        raise LeaseCancelled
                    if queue[0] is ticket and (taken := self._take(usable, count)):
                        return taken
                    self._changed.wait(_POLL_SECONDS)
            finally:
                queue.remove(ticket)
                self._changed.notify_all()

    def _check_possible(self, model: str, count: int, usable: int) -> None:
        if count > usable:
            raise NoGpu(
                f"A cell needs {count} of {model}, and {usable} can be used.",
                "`fixedin doctor` lists this machine's GPUs.",
            )
        if count > self.most_per_cell(model):
            raise NoGpu(f"A cell needs {count} GPUs, but can use only one MIG slice.", "Use whole GPUs.")

    def _take(self, usable: list[Gpu], count: int) -> tuple[tuple[Gpu, ...], ExitStack] | None:
        gpus = []
        with ExitStack() as locks:
            for gpu in usable:
                if self._try_lock(gpu, locks):
                    gpus.append(gpu)
                    if len(gpus) == count:
                        return tuple(gpus), locks.pop_all()
        return None

    def _try_lock(self, gpu: Gpu, locks: ExitStack) -> bool:
        path = self._lock_folder / f"{re.sub(r'[^A-Za-z0-9-]', '_', gpu.uuid)}.lock"
        try:
            self._lock_folder.mkdir(parents=True, exist_ok=True)
            with ExitStack() as attempt:
                if not attempt.enter_context(file_lock.try_locked(path)):
                    return False
                locks.enter_context(attempt.pop_all())
        except OSError as error:
            raise InfrastructureError(
                f"Cannot lock {path}: {error.strerror}.", "Set TMPDIR to a folder that you can write to."
            ) from error
        return True
