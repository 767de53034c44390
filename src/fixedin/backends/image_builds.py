"""Compile a source package inside the image, so that it links against the image's libraries.

The container has no network: its build tools are resolved on the host, as of the lock's date.
"""

import json
import shutil
import tomllib
import zipfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Protocol

from fixedin.backends.image_plan import ROOT
from fixedin.backends.protocol import Attempt
from fixedin.environments import layout
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.package_store import PAYLOADS
from fixedin.environments.targets import Target
from fixedin.environments.uv import problem_in
from fixedin.model.lockfile import Lock
from fixedin.util import processes
from fixedin.util.errors import InfrastructureError, Uninstallable
from fixedin.util.processes import Outcome

_LEGACY: dict[str, Any] = {
    "requires": ["setuptools>=40.8.0"],
    "build-backend": "setuptools.build_meta:__legacy__",
}


class BuildContainer(Protocol):
    """A container that can build a source package."""

    def build(self, attempt: Attempt, items: list[layout.Item]) -> tuple[Outcome, dict[str, bytes]]:
        """Run with these files below ROOT; also return those that it left in home/out, by name."""


def build_in_image(
    builder: EnvironmentBuilder,
    container: BuildContainer,
    target: Target,
    source: Path,
    lock: Lock,
    work: Path,
) -> Path:
    tree = _unpacked(source, work / "source")
    system = _LEGACY | _build_system(tree)
    tools = work / "tools"

    def install(requirements: list[str]) -> None:
        with ExitStack() as leases:
            python = builder.interpreters.on_host(leases, lock.python).path
            options = [
                "--target",
                str(tools),
                "--python",
                str(python),
                "--python-platform",
                target.uv_platform,
            ]
            options += ["--exclude-newer", lock.as_of] if lock.as_of else []
            if requirements:
                builder.uv.run(["pip", "install", *options, "--", *requirements], work)

    def call(hook: str) -> dict[str, bytes]:
        arguments = (hook, system["build-backend"], f"{ROOT}/home/out", *system.get("backend-path", []))
        attempt = Attempt(
            files={},
            arguments=(f"{ROOT}/home/build_wheel.py", *arguments),
            env={"PYTHONPATH": f"{ROOT}/home/tools"},
            timeout=3600,
            memory=8 * 10**9,
        )
        items = [layout.Item("home/build_wheel.py", source=str(PAYLOADS / "build_wheel.py"))]
        items += [layout.Item("home/out"), layout.Item("home/tools"), *layout.copy_of(tools, "home/tools/")]
        items += layout.copy_of(tree, "work/")
        outcome, made = container.build(attempt, items)
        if outcome.exit_code is None:
            raise InfrastructureError(f"The build of {source.name} was stopped before it ended.")
        if not outcome.ok:
            raise problem_in(f"Failed to build `{source.name}`: the build backend said\n{outcome.output}")
        return made

    install(system["requires"])
    if further := json.loads(call("requires")["requires.json"]):
        install([*system["requires"], *further])
    name, content = next(item for item in call("build").items() if item[0].endswith(".whl"))
    (work / name).write_bytes(content)
    return work / name


def _unpacked(source: Path, folder: Path) -> Path:
    folder.mkdir()
    if zipfile.is_zipfile(source):
        shutil.unpack_archive(source, folder, "zip")
    else:
        # tar keeps members inside the folder, which tarfile does not before Python 3.11.4.
        command = ["tar", "--extract", "--no-same-owner", f"--file={source}"]
        outcome = processes.run(command, env=processes.inherited(), cwd=folder, timeout=3600)
        if outcome.exit_code is None:
            raise InfrastructureError(f"tar was stopped while it unpacked {source.name}.")
        if not outcome.ok:
            raise problem_in(f"Failed to build `{source.name}`: {outcome.output}")
    children = list(folder.iterdir())
    return children[0] if len(children) == 1 and children[0].is_dir() else folder


def _build_system(tree: Path) -> dict[str, Any]:
    try:
        return dict(
            tomllib.loads((tree / "pyproject.toml").read_text(encoding="utf-8")).get("build-system", {})
        )
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise Uninstallable(f"{tree.name} has an invalid pyproject.toml: {error}") from None
