"""Locks between threads and processes. The kernel frees them however their holder dies."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from fixedin.util import interrupts


@contextmanager
def locked(path: Path, *, shared: bool = False) -> Iterator[None]:
    """Wait for a lock on a file, in a way that Ctrl-C can end."""

    pause = 0.002
    while True:
        with try_locked(path, shared=shared) as got:
            if got:
                yield
                return
        interrupts.sleep(pause)
        pause = min(pause * 2, 0.05)


@contextmanager
def try_locked(path: Path, *, shared: bool = False) -> Iterator[bool]:
    """Try once for a lock on a file, and yield whether it was got."""

    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
            got = True
        except BlockingIOError:
            got = False
        yield got
    finally:
        # Closing is not enough while a child that is just starting holds a copy.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


@contextmanager
def folder_locked(folder: Path, *, shared: bool) -> Iterator[bool]:
    """Wait for a shared lock on a folder, or try once for the only one. Yields whether it was got.

    A file system with no locks gives False, since it can still be written to.
    """
    with ExitStack() as cleanup:
        try:
            descriptor = os.open(folder, os.O_RDONLY)
            cleanup.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_SH if shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
            got = True
        except OSError:
            got = False
        yield got


@contextmanager
def gate(path: Path, *, alone: bool) -> Iterator[None]:
    """Let many pass together, or one alone. One who waits to be alone keeps newcomers out."""
    turnstile = path.with_suffix(".turnstile")
    if alone:
        with locked(turnstile), locked(path):
            yield
        return
    with locked(turnstile):
        pass
    with locked(path, shared=True):
        yield
