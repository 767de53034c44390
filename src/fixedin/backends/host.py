"""Attempts as processes of this machine, in the sandbox."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends import attempts
from fixedin.backends.protocol import Attempt
from fixedin.environments.scratch import Scratch
from fixedin.sandbox.choice import NONE, Sandbox
from fixedin.sandbox.jobs import Job
from fixedin.sandbox.refusals import file_refusal
from fixedin.util.processes import Outcome

_NO_LIBRARY = "cannot open shared object file"


class HostInstallation(Struct, frozen=True, kw_only=True):
    """A virtual environment of this machine."""

    folder: Path
    needs: tuple[Path, ...] = ()  # the other folders that it reads: its interpreter, a toolchain
    mounts: Mapping[Path, Path] = {}  # its empty folders, and what the sandbox shows in each
    variables: Mapping[str, str] = {}
    places: Sequence[tuple[str, str]] = ()  # paths, and what logs say in their place
    is_self_contained: bool = True  # it needs no library but its wheels' and the system's
    is_public: bool = True  # it holds no package from a source of the workspace's own


@contextmanager
def attempt_folder(scratch: Scratch, attempt: Attempt) -> Iterator[Path]:
    with scratch.folder(short=True) as root:
        for name in attempts.FOLDERS:
            (root / name).mkdir()
        for name, content in attempts.files(attempt).items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(attempts.mode_of(content))
        yield root


class HostEnvironment:
    """Runs attempts in a virtual environment of this machine."""

    def __init__(self, sandbox: Sandbox, scratch: Scratch, installation: HostInstallation) -> None:
        self._sandbox = sandbox
        self._scratch = scratch
        self._installation = installation

    def isolation(self, gpus: int) -> str:
        return self._sandbox.isolation(gpus)

    def run(self, attempt: Attempt) -> Outcome:
        folder = self._installation.folder
        with attempt_folder(self._scratch, attempt) as root:
            job = self._job(attempt, root, attempts.command(attempt, str(root), str(folder)))
            outcome = self._sandbox.run(job, timeout=attempts.time_limit(attempt), memory=attempt.memory)
        places = [(str(folder), "<env>"), *self._installation.places]
        return attempts.conclude(attempt, outcome, str(root), places)

    def shell(self, attempt: Attempt) -> int:
        attempt = replace(attempt, env={**attempt.env, "TERM": os.environ.get("TERM", "dumb")})
        with attempt_folder(self._scratch, attempt) as root:
            shell = ["/bin/bash", "--norc"] if Path("/bin/bash").exists() else ["/bin/sh"]
            return self._sandbox.interact(self._job(attempt, root, shell))

    def refusal(self, attempt: Attempt, message: str) -> str | None:
        if self.isolation(len(attempt.gpus)) == NONE:
            return None
        refused = file_refusal(message, self._readable(attempt))
        if not self._installation.is_self_contained and _NO_LIBRARY in message:
            refused = "a library may lie outside it"
        if refused:
            return f"the sandbox refused it ({refused}): see --no-sandbox"
        return attempts.network_refusal(attempt, message)

    def _job(self, attempt: Attempt, root: Path, command: Sequence[str]) -> Job:
        installation = self._installation
        variables = attempts.environment_variables(
            attempt, str(root), str(installation.folder), installation.variables, _driver_folders()
        )
        return Job(
            command=tuple(command),
            env=variables | self._scratch.mark(),
            cwd=root / "work",
            readable=self._readable(attempt),
            mounts=installation.mounts,
            writable=(root,),
            network=attempt.network,
            gpus=len(attempt.gpus),
            watches_processes=True,
            shipped=attempt.shipped and installation.is_public,
        )

    def _readable(self, attempt: Attempt) -> tuple[Path, ...]:
        driver = _driver_folders() if attempt.gpus else []
        return (*self._installation.needs, *map(Path, driver), self._installation.folder)


def _driver_folders() -> list[str]:
    """On some hosts only LD_LIBRARY_PATH leads to the driver. Its other folders would shadow the wheels'."""
    folders = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    return [folder for folder in folders if folder.startswith("/") and Path(folder, "libcuda.so.1").exists()]
