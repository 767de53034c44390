"""One run's temporary folders, and the clearing of what killed runs left."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from fixedin.util import file_lock, fs, processes


class Scratch:
    def __init__(self, cache_root: Path, lifetime: ExitStack) -> None:
        self.run = secrets.token_hex(6)
        self._home = cache_root / "scratch"
        self._home.mkdir(parents=True, exist_ok=True)
        # Held while sweeping and registering, so that no run is swept between its two steps.
        with file_lock.locked(self._home / "sweep"):
            for owner in list(self._home.glob("*.owner")):
                if not self.is_alive(owner.stem):
                    processes.kill_marked(owner.stem)
                    self._clear(owner.stem)
            lifetime.enter_context(file_lock.locked(self._home / f"{self.run}.owner"))
        lifetime.callback(self._clear, self.run)

    def is_alive(self, run: str) -> bool:
        owner = self._home / f"{run}.owner"
        if not run.isalnum() or not owner.exists():
            return False
        with file_lock.try_locked(owner, shared=True) as free:
            return not free

    def is_alone(self) -> bool:
        return all(owner.stem == self.run for owner in self._home.glob("*.owner"))

    def mark(self) -> dict[str, str]:
        """Variables by which a child and its descendants can be found."""
        return {processes.MARK: f"{self.run}-{secrets.token_hex(4)}"}

    @contextmanager
    def folder(self, *, short: bool = False) -> Iterator[Path]:
        """On the cache's file system; or, since socket names are limited, at a short path."""
        made = tempfile.mkdtemp(prefix=f"fixedin-{self.run}-", dir=None if short else self._home)
        try:
            yield Path(made).resolve()
        finally:
            fs.remove(Path(made))

    def _clear(self, run: str) -> None:
        for parent in (self._home, Path(tempfile.gettempdir())):
            for folder in parent.glob(f"fixedin-{run}-*"):
                fs.remove(folder)
        (self._home / f"{run}.owner").unlink(missing_ok=True)
