"""Python interpreters, for the host and for images."""

import re
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec import Struct

from fixedin.environments import conda
from fixedin.environments.cache import Cache, CacheEntry, Reserve, checksummed
from fixedin.environments.scratch import Scratch
from fixedin.util import processes
from fixedin.util.digests import digest
from fixedin.util.errors import InputError
from fixedin.util.progress import Progress

IMAGE_PREFIX = "/opt/fixedin/python"
_ROOM = 500 * 10**6
_PARTS_OF_A_PREFIX = ("bin", "lib", "lib64", "include", "compiler_compat", "ssl", "share/zoneinfo")
_DESCRIBE = (
    "import os, sys; base = os.path.realpath(getattr(sys, '_base_executable', sys.executable));"
    "print('Python %d.%d at %s' % (*sys.version_info[:2], base))"
)


class Interpreter(Struct, frozen=True):
    """A Python interpreter on this machine."""

    python: str  # "3.10"
    path: Path
    entry: str | None = None  # in the cache; None for the user's own

    @property
    def key(self) -> str:
        return digest([self.python, str(self.path)], 8)

    @property
    def folders(self) -> list[Path]:
        """What it needs to run. A prefix of the user's may also hold their settings, such as pip.conf."""
        prefix = self.path.parents[1]
        if self.entry:
            return [prefix]
        return [self.path, *(prefix / name for name in _PARTS_OF_A_PREFIX)]

    @property
    def places(self) -> list[tuple[str, str]]:
        """Its paths, and what logs say in their place."""
        prefix = self.path.parents[1]
        return [
            (f"{prefix}/{inside}/python", f"<python>/{inside}/python") for inside in ("lib", "lib64", "bin")
        ]


def inspect(path: str) -> Interpreter:
    """Ask an interpreter of the user's for its version and its real path."""
    with suppress(OSError):
        command = [shutil.which(path) or path, "-I", "-c", _DESCRIBE]
        outcome = processes.run(command, env=processes.inherited(), cwd=Path.cwd(), timeout=60)
        if found := re.search(r"(?m)^Python (\d+\.\d+) at (.+)$", outcome.output):
            return Interpreter(found[1], Path(found[2]))
    raise InputError(
        f"{path!r} is not a Python interpreter.", "Give --python a version such as 3.10, or a path."
    )


class Interpreters:
    """Installs interpreters from conda-forge into the cache."""

    def __init__(self, cache: Cache, scratch: Scratch, progress: Progress, own: Interpreter | None) -> None:
        self._cache = cache
        self._scratch = scratch
        self._progress = progress
        self._own = own

    def on_host(self, leases: ExitStack, python: str) -> Interpreter:
        if self._own and self._own.python == python:
            return self._own
        name = f"pythons/{python}-{digest(str(self._cache.root), 6)}"  # it cannot be moved
        folder = self._cache.obtain(
            leases, name, lambda at, reserve: self._install(python, at, reserve, None)
        )
        return Interpreter(python, folder / f"bin/python{python}", name)

    def for_image(self, leases: ExitStack, python: str) -> Path:
        """Return an interpreter's folder, to be placed at IMAGE_PREFIX."""
        return self._cache.obtain(
            leases,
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
        return checksummed(folder)


def _drop_rare_terminals(folder: Path) -> None:
    """Remove rare terminals' descriptions: half of the files that are checked after every attempt."""
    for file in folder.glob("share/terminfo/*/*"):
        if not file.name.startswith(("ansi", "dumb", "linux", "screen", "tmux", "vt100", "xterm")):
            file.unlink()
