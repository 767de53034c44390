"""Attempts as ordinary processes of this machine."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from fixedin.backends import attempts
from fixedin.backends.protocol import Attempt
from fixedin.environments.scratch import Scratch
from fixedin.util import processes
from fixedin.util.processes import Outcome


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

    def __init__(
        self, scratch: Scratch, folder: Path, extra: Mapping[str, str], places: Sequence[tuple[str, str]]
    ) -> None:
        self._scratch = scratch
        self._folder = folder
        self._extra = extra
        self._places = [(str(folder), "<env>"), *places]

    def run(self, attempt: Attempt) -> Outcome:
        with attempt_folder(self._scratch, attempt) as root:
            outcome = processes.run(
                attempts.command(attempt, str(root), str(self._folder)),
                env=self._variables(attempt, root),
                cwd=root / "work",
                timeout=attempts.time_limit(attempt),
                memory=attempt.memory,
            )
        return attempts.conclude(attempt, outcome, str(root), self._places)

    def shell(self, attempt: Attempt) -> int:
        with attempt_folder(self._scratch, attempt) as root:
            env = self._variables(attempt, root) | {"TERM": os.environ.get("TERM", "dumb")}
            shell = ["/bin/bash", "--norc"] if Path("/bin/bash").exists() else ["/bin/sh"]
            return processes.interact(shell, env=env, cwd=root / "work")

    def _variables(self, attempt: Attempt, root: Path) -> dict[str, str]:
        # On some hosts only LD_LIBRARY_PATH leads to the driver. Its other folders would shadow the wheels'.
        folders = os.environ.get("LD_LIBRARY_PATH", "").split(":")
        driver = [
            folder for folder in folders if folder.startswith("/") and Path(folder, "libcuda.so.1").exists()
        ]
        found = attempts.environment_variables(attempt, str(root), str(self._folder), self._extra, driver)
        return found | self._scratch.mark()
