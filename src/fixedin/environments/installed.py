"""The environment that the user is in, and what a folder of wheels can lay over it."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from fixedin.environments import rules, targets
from fixedin.environments.interpreters import inspect
from fixedin.environments.package_store import PAYLOADS
from fixedin.environments.releases import File, best_file
from fixedin.environments.request import LockRequest, Resolved
from fixedin.environments.wheel_folder import WheelFolder
from fixedin.model.gpus import Build
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.pythons import marker_holds
from fixedin.util import processes
from fixedin.util.errors import InputError, UnsupportedHost


def active_python() -> str:
    """The user's interpreter, which need not be the one that runs fixedin."""
    prefixes = filter(None, map(os.environ.get, ("VIRTUAL_ENV", "CONDA_PREFIX")))
    activated = (str(path) for prefix in prefixes if (path := Path(prefix, "bin/python")).exists())
    # nox puts an environment of its own first on the path.
    outside = os.pathsep.join(folder for folder in os.get_exec_path() if ".nox" not in Path(folder).parts)
    return next(activated, None) or shutil.which("python3", path=outside) or sys.executable


class Installed:
    """An environment of the user's, with the versions that it has."""

    def __init__(self, python: str, wheels: WheelFolder | None) -> None:
        self.executable = Path(shutil.which(python) or python).absolute()
        self.interpreter = inspect(python)
        self.python = self.interpreter.python
        self.wheels = wheels
        command = [str(self.executable), "-B", str(PAYLOADS / "describe_environment.py")]
        outcome = processes.run(command, env=processes.inherited(), cwd=Path.cwd(), timeout=300)
        reports = [line for line in outcome.output.splitlines() if line.startswith('{"')]
        if not (outcome.ok and reports):
            why = "it timed out" if outcome.timed_out else outcome.output.strip()[-300:]
            raise InputError(f"{python} could not list its packages: {why}")
        found = json.loads(reports[-1])
        self.folders: list[str] = found["folders"]
        self.editable: list[str] = found["editable"]  # the folders of packages that no folder above holds
        self.build = Build(cuda=found["cuda"], default=True)
        self.versions: dict[str, str] = {}
        for name, version in found["versions"]:
            with suppress(InvalidVersion):
                self.versions[canonicalize_name(name)] = str(Version(version))
        self._target = targets.host()

    def available(self, name: str) -> list[str]:
        """The versions that a cell can pin here, oldest first."""
        own = [Version(self.versions[name]).public] if name in self.versions else []
        return sorted({*own, *self._laid(name)}, key=Version)

    def resolve(self, request: LockRequest) -> Resolved:
        """Lay over the pins, and whatever they need that is not installed. Raises UnsupportedHost."""
        laid: dict[str, tuple[str, File]] = {}
        wanted = [(Requirement(text), "this cell") for text in request.all_requirements]
        for requirement, _ in wanted:  # grows as wheels are chosen
            name: str = canonicalize_name(requirement.name)
            if name in laid or _allows(requirement, self.versions.get(name)):
                continue
            offers = [(v, file) for v, file in self._laid(name).items() if _allows(requirement, v)]
            if offers and name not in request.pins.keys() - rules.exact_pins([str(requirement)]).keys():
                laid[name] = offers[-1]
                wanted += [(needed, f"{name} {laid[name][0]}") for needed in self._needs(laid[name][1])]
        versions = self.versions | {name: version for name, (version, _) in laid.items()}
        for requirement, asker in wanted:
            has = versions.get(canonicalize_name(requirement.name))
            if not _allows(requirement, has):
                state = f"{has} is here" if has else "it is not installed"
                raise UnsupportedHost(
                    f"{asker} needs {requirement}, but {state} and --wheels has none that fits"
                )
        packages = {name: Locked(name=name, version=version) for name, version in self.versions.items()}
        for name, (version, file) in laid.items():
            packages[name] = Locked(
                name=name, version=version, filename=file.filename, sha256=file.sha256, size=file.size
            )
        lock = Lock(
            python=self.python,
            platform=self._target.platform,
            requirements=request.all_requirements,
            packages=tuple(packages[name] for name in sorted(packages)),
        )
        return Resolved(lock)

    def reproduces(self, lock: Lock, request: LockRequest) -> bool:
        try:
            return self.resolve(request).lock.digest == lock.digest
        except UnsupportedHost:
            return False

    def _laid(self, name: str) -> dict[str, File]:
        # torch is what this backend is for: the installed one.
        project = self.wheels.project(name) if self.wheels and name != "torch" else None
        best = {
            v: best_file(files, self.python, self._target)
            for v, files in (project.releases if project else {}).items()
        }
        return {version: file for version, file in best.items() if file and file.is_wheel}

    def _needs(self, file: File) -> Iterator[Requirement]:
        assert self.wheels is not None
        for text in self.wheels.metadata(file).get("requires_dist", []):
            with suppress(InvalidRequirement):
                requirement = Requirement(text)
                if requirement.marker is None or marker_holds(requirement.marker, self.python, {"extra": ""}):
                    yield requirement


def _allows(requirement: Requirement, version: str | None) -> bool:
    return version is not None and requirement.specifier.contains(version, prereleases=True)
