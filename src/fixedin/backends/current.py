"""Judge the environment that the user is in, through a thin one that only points at it."""

import os
from contextlib import ExitStack
from pathlib import Path

from fixedin.backends.host import HostEnvironment, HostInstallation
from fixedin.backends.protocol import Environment
from fixedin.backends.venv import Guarded
from fixedin.environments import targets
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.installed import Installed
from fixedin.model.lockfile import Lock

# A vendor's or a cluster's torch finds its libraries and compilers through these.
_KEPT = (
    "PATH",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "CUDA_HOME",
    "CUDA_PATH",
    "CPATH",
    "LIBRARY_PATH",
    "CC",
    "CXX",
)


class CurrentBackend:
    """Runs attempts on the packages that the user has installed."""

    name = "current"
    base = None

    def __init__(self, builder: EnvironmentBuilder, installed: Installed) -> None:
        self._builder = builder
        self._installed = installed
        self.target = targets.host()
        # Its files can change while its versions do not, so nothing carries over from another run.
        self.identity = f"current-{builder.scratch.run}"

    def prepare(self, leases: ExitStack, lock: Lock) -> None:
        """Do nothing: its torch is there already."""

    def fetch(self, lock: Lock) -> None:
        """Do nothing: its wheels are on this machine."""

    def open(self, leases: ExitStack, lock: Lock, *, toolchain: bool = False) -> Environment:
        return Guarded(self._builder.cache, lambda: self._assemble(leases, lock))

    def _assemble(self, leases: ExitStack, lock: Lock) -> tuple[Environment, list[str]]:
        builder, installed = self._builder, self._installed
        laid = [package for package in lock.packages if package.filename]
        stored = builder.store.obtain(leases, lock, laid, self.target)
        # addsitedir, unlike PYTHONPATH, reads .pth files, and comes after what is laid over.
        pointer = "".join(f"import site; site.addsitedir({folder!a})\n" for folder in installed.folders)
        interpreter = installed.interpreter
        key = [pointer, interpreter.key, str(builder.cache.root)]
        name = builder.build(
            leases, lock, stored, str(interpreter.path), key, site_files={"~current.pth": pointer}
        )
        folder = builder.cache.path(name)
        extra = {variable: os.environ[variable] for variable in _KEPT if variable in os.environ}
        extra["PATH"] = os.pathsep.join(filter(None, [str(installed.executable.parent), extra.get("PATH")]))
        places = [
            (path, "<installed>/site-packages") for path in sorted(installed.folders, key=len, reverse=True)
        ]
        installation = HostInstallation(
            folder=folder,
            needs=self._needs(),
            variables=extra,
            places=[*places, *interpreter.places],
            is_self_contained=False,
        )
        return HostEnvironment(builder.sandbox, builder.scratch, installation), [name]

    def _needs(self) -> tuple[Path, ...]:
        """Where the user's packages, and the libraries and compilers that they use, can be."""
        installed = self._installed
        named = [*installed.folders, *installed.editable, str(installed.executable.parent), "/opt"]
        for variable in _KEPT:
            named += os.environ.get(variable, "").split(os.pathsep)
        paths = [*installed.interpreter.folders, installed.executable.parents[1] / "lib"]
        for path in map(Path, named):
            if path.is_absolute() and not Path.home().is_relative_to(path):
                paths.append(path)
        return tuple(sorted(set(paths)))
