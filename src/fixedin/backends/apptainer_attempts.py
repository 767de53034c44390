"""Attempts in Apptainer containers: no network, and nothing writable but their own folders."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from fixedin.backends import apptainer_cli, attempts
from fixedin.backends.apptainer_cli import HOSTNAME, Mount
from fixedin.backends.host import attempt_folder
from fixedin.backends.image_plan import ENVIRONMENT
from fixedin.backends.protocol import Attempt
from fixedin.environments import interpreters, layout, toolchains
from fixedin.environments.scratch import Scratch
from fixedin.util import processes
from fixedin.util.errors import InfrastructureError
from fixedin.util.processes import Outcome

ROOT = "/attempt"
PLACES = {ENVIRONMENT: "<env>", interpreters.IMAGE_PREFIX: "<python>", toolchains.IMAGE_PREFIX: "<toolchain>"}
_DRIVER_LIBRARIES = "/.singularity.d/libs"  # where --nv puts them
# Apptainer's own failures have exit codes that a script could have too, so the start leaves a mark.
_STARTED = "started"
_ENTER = ("/bin/sh", "-c", f': >{ROOT}/{_STARTED} && exec /usr/bin/env -i -- "$@"', "sh")


class ApptainerEnvironment:
    def __init__(
        self, program: str, scratch: Scratch, base: Path, mounts: Sequence[Mount], extra: Mapping[str, str]
    ) -> None:
        self._program = program
        self._scratch = scratch
        self._base = base
        self._mounts = mounts
        self._extra = extra

    def run(self, attempt: Attempt, program: str | None = None) -> Outcome:
        """`program` takes the place of Python, for a base that has none. It runs unsupervised."""
        with attempt_folder(self._scratch, attempt) as root:
            if program:
                return self._execute(attempt, root, [program, *attempt.arguments], attempt.timeout)
            return self._run(attempt, root)

    def build(self, attempt: Attempt, items: list[layout.Item]) -> tuple[Outcome, dict[str, bytes]]:
        with attempt_folder(self._scratch, attempt) as root:
            layout.materialise((item for item in items if item.source is None), root)
            for item in items:
                if item.source:  # copied, since a link could be written through
                    shutil.copy2(item.source, root / item.path)
            outcome = self._run(attempt, root)
            made = [
                path for path in (root / "home/out").glob("*") if path.is_file() and not path.is_symlink()
            ]
            return outcome, {path.name: path.read_bytes() for path in made}

    def shell(self, attempt: Attempt) -> int:
        attempt = replace(attempt, env={**attempt.env, "TERM": os.environ.get("TERM", "dumb")})
        with attempt_folder(self._scratch, attempt) as root, self._container(attempt, root) as (enter, env):
            return subprocess.run([*enter, "/bin/bash", "--norc"], env=env, cwd=root, check=False).returncode

    def _run(self, attempt: Attempt, root: Path) -> Outcome:
        command = attempts.command(attempt, ROOT, ENVIRONMENT)
        raw = self._execute(attempt, root, command, attempts.time_limit(attempt))
        return attempts.conclude(attempt, raw, ROOT, list(PLACES.items()))

    def _execute(self, attempt: Attempt, root: Path, command: list[str], timeout: float) -> Outcome:
        with self._container(attempt, root) as (enter, env):
            outcome = processes.run(
                [*enter, *command], env=env, cwd=root, timeout=timeout, memory=attempt.memory
            )
        if not (root / _STARTED).exists() and not outcome.ok:
            raise InfrastructureError(
                f"Apptainer did not start a container: {apptainer_cli.complaint(outcome.output)}",
                "`fixedin doctor` says what this machine can host.",
            )
        return outcome

    @contextmanager
    def _container(self, attempt: Attempt, root: Path) -> Iterator[tuple[list[str], dict[str, str]]]:
        """The words that go before a command, and the variables of apptainer itself."""
        mark = self._scratch.mark()
        inside = attempts.variables(attempt, ROOT, ENVIRONMENT, self._extra) | mark
        if attempt.gpus:
            libraries = [inside.get("LD_LIBRARY_PATH"), _DRIVER_LIBRARIES]
            inside["LD_LIBRARY_PATH"] = ":".join(filter(None, libraries))
        with self._scratch.folder(short=True) as own:
            (own / "tmp").mkdir()
            # gloo and launchers look up their own host name.
            (own / "hosts").write_text(f"127.0.0.1 localhost {HOSTNAME}\n::1 localhost\n")
            mounts = [
                *self._mounts,
                Mount(own / "hosts", "/etc/hosts"),
                Mount(own / "tmp", "/tmp", writable=True),
                Mount(root, ROOT, writable=True),
            ]
            options = ("--pwd", f"{ROOT}/work", *(["--nv"] if attempt.gpus else []))
            command = apptainer_cli.execute(self._program, self._base, mounts, *options)
            settings = [f"{name}={value}" for name, value in inside.items()]
            yield [*command, *_ENTER, *settings], apptainer_cli.variables(self._program, own) | mark
