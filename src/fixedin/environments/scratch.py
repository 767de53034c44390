"""One run's temporary folders, and the clearing of what killed runs left."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fixedin.util import file_lock, fs, processes


class Scratch:
    """A run's temporary folders and marked processes. Starting one clears those of dead runs."""

    def __init__(self, cache_root: Path, lifetime: ExitStack) -> None:
        self.run = secrets.token_hex(6)
        self.home = cache_root / "scratch"
        self.home.mkdir(parents=True, exist_ok=True)
        # Held while sweeping and registering, so that no run is swept between its two steps.
        with file_lock.locked(self.home / "sweep"):
            for owner in list(self.home.glob("*.owner")):
                if not self.is_alive(owner.stem):
                    processes.kill_marked(owner.stem)
                    self._clear(owner.stem)
            lifetime.enter_context(file_lock.locked(self.home / f"{self.run}.owner"))
        lifetime.callback(self._clear, self.run)

    def is_alive(self, run: str) -> bool:
        owner = self.home / f"{run}.owner"
        if not run.isalnum() or not owner.exists():
            return False
        with file_lock.try_locked(owner, shared=True) as free:
            return not free

    def is_alone(self) -> bool:
        return all(owner.stem == self.run for owner in self.home.glob("*.owner"))

    def mark(self) -> dict[str, str]:
        """Return the environment variable by which a child and its descendants can be found."""
        return {processes.MARK: f"{self.run}-{secrets.token_hex(4)}"}

    @contextmanager
    def folder(self, *, short: bool = False) -> Iterator[Path]:
        """Make a folder on the cache's file system or, since socket names are limited, at a short path."""
        made = tempfile.mkdtemp(prefix=f"fixedin-{self.run}-", dir=None if short else self.home)
        try:
            yield Path(made).resolve()
        finally:
            _remove(Path(made))

    def _clear(self, run: str) -> None:
        for parent in (self.home, Path(tempfile.gettempdir())):
            for folder in parent.glob(f"fixedin-{run}-*"):
                _remove(folder)
        (self.home / f"{run}.owner").unlink(missing_ok=True)


def _remove(folder: Path) -> None:
    """Remove a folder, but never through a mount that a killed program left: it may be the host's /dev."""
    for mount in _mounts_in(folder):
        with suppress(OSError):
            command = ["umount", "--lazy", mount]
            processes.run(command, env=processes.inherited(), cwd=folder.parent, timeout=60)
    if not _mounts_in(folder):
        fs.remove(folder)


def _mounts_in(folder: Path) -> list[str]:
    """Return the mount points below a folder, the deepest first."""
    import psutil

    inside = f"{folder.resolve()}/"
    points = (partition.mountpoint for partition in psutil.disk_partitions(all=True))
    return sorted((point for point in points if point.startswith(inside)), reverse=True)
