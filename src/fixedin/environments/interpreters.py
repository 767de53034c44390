"""Python interpreters, for the host and for images."""

import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct

from fixedin.environments import conda
from fixedin.environments.cache import Cache, CacheEntry, Reserve, sealed
from fixedin.environments.scratch import Scratch
from fixedin.util import processes
from fixedin.util.digests import digest
from fixedin.util.errors import InputError
from fixedin.util.progress import Progress

IMAGE_PREFIX = "/opt/fixedin/python"
_ROOM = 500 * 10**6
_DESCRIBE = (
    "import os, sys; print('%d.%d' % sys.version_info[:2]);"
    "print(os.path.realpath(getattr(sys, '_base_executable', sys.executable)))"
)


class Interpreter(Struct, frozen=True):
    python: str  # "3.10"
    path: Path
    entry: str | None = None  # in the cache; None for the user's own

    @property
    def key(self) -> str:
        return digest([self.python, str(self.path)], 8)

    @property
    def places(self) -> list[tuple[str, str]]:
        """Its paths, and what logs say in their place."""
        prefix = self.path.parents[1]
        return [
            (f"{prefix}/{inside}/python", f"<python>/{inside}/python") for inside in ("lib", "lib64", "bin")
        ]


def inspect(path: str) -> Interpreter:
    """The user's own interpreter."""
    try:
        command = [shutil.which(path) or path, "-I", "-c", _DESCRIBE]
        described = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
        python, base = described.stdout.splitlines()
    except (OSError, subprocess.SubprocessError, ValueError):
        raise InputError(
            f"{path!r} is not a Python interpreter.", "Give --python a version such as 3.10, or a path."
        ) from None
    return Interpreter(python, Path(base))


class Interpreters:
    def __init__(self, cache: Cache, scratch: Scratch, progress: Progress, own: Interpreter | None) -> None:
        self._cache = cache
        self._scratch = scratch
        self._progress = progress
        self._own = own

    def on_host(self, holds: ExitStack, python: str) -> Interpreter:
        if self._own and self._own.python == python:
            return self._own
        name = f"pythons/{python}-{digest(str(self._cache.root), 6)}"  # it cannot be moved
        folder = self._cache.obtain(holds, name, lambda at, reserve: self._install(python, at, reserve, None))
        return Interpreter(python, folder / f"bin/python{python}", name)

    def for_image(self, holds: ExitStack, python: str) -> Path:
        """A folder to be placed at IMAGE_PREFIX."""
        return self._cache.obtain(
            holds,
            f"pythons/{python}-image",
            lambda at, reserve: self._install(python, at, reserve, IMAGE_PREFIX),
        )

    def _install(self, python: str, folder: Path, reserve: Reserve, runs_at: str | None) -> CacheEntry:
        reserve(_ROOM)
        minor = int(python.split(".")[1])
        # From 3.13 there are free-threaded builds too, which ordinary wheels do not fit.
        spec = f"python {python}.* *_cp3{minor}" if minor >= 13 else f"python {python}.* *_cpython"
        with self._progress.activity(f"installing Python {python}"), self._scratch.folder() as downloads:
            conda.install([spec], folder, runs_at=runs_at, cache=self._cache.root, downloads=downloads)
            _drop_rare_terminals(folder)
            # Attempts write no bytecode, so what is missing would be compiled in every one of them.
            library = f"lib/python{python}"
            compile_all = ["-m", "compileall", "-qq", "-x", "/(tests?|idlelib|lib2to3|turtledemo)/"]
            processes.run(
                [folder / f"bin/python{python}", "-I", *compile_all, "-d", library, library],
                env=self._scratch.mark(),
                cwd=folder,
                timeout=600,
            )
        return sealed(folder)


def _drop_rare_terminals(folder: Path) -> None:
    """Their descriptions are half of the interpreter's files, which are looked at after every attempt."""
    for file in folder.glob("share/terminfo/*/*"):
        if not file.name.startswith(("ansi", "dumb", "linux", "screen", "tmux", "vt100", "xterm")):
            file.unlink()
