"""Ctrl-C reaches only the main thread; this carries it to the workers."""

import sysconfig
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

interrupted = threading.Event()


def checkpoint() -> None:
    if interrupted.is_set():
        raise KeyboardInterrupt


def sleep(seconds: float) -> None:
    interrupted.wait(seconds)
    checkpoint()


@contextmanager
def workers(count: int) -> Iterator[ThreadPoolExecutor]:
    """A thread pool that drops its queue on an error, and stops its running work on Ctrl-C."""
    sysconfig.get_config_vars()  # before 3.12, threads that race to load these can see none
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    except KeyboardInterrupt:
        interrupted.set()
        raise
    finally:
        try:
            pool.shutdown(cancel_futures=True)
        except KeyboardInterrupt:
            interrupted.set()
            pool.shutdown(cancel_futures=True)
            raise


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item], count: int) -> list[Result]:
    with workers(count) as pool:
        return list(pool.map(function, items))
