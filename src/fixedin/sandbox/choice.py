"""Choose the sandbox's mechanism, say why, and run jobs in it."""

import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from fixedin.sandbox.bubblewrap import Bubblewrap
from fixedin.sandbox.jobs import Job, Mechanism
from fixedin.sandbox.landlock import Landlock
from fixedin.util import processes
from fixedin.util.errors import InfrastructureError, UnsupportedHost
from fixedin.util.names import unknown
from fixedin.util.processes import Outcome

SETTINGS = ("auto", "bubblewrap", "landlock", "off")
NONE = "none"  # the isolation of a job that ran in no sandbox


class NoSandbox(InfrastructureError):
    """A job needs a sandbox, and this machine has none for it."""


class SandboxChoice(NamedTuple):
    """A mechanism, or none; and why no better one."""

    mechanism: Mechanism | None
    why: str


class _Launch(NamedTuple):
    command: list[str]
    env: dict[str, str]
    descriptors: tuple[int, ...] = ()


def chosen_setting(option: str | None) -> str:
    """One of SETTINGS: from the command line, or else from FIXEDIN_SANDBOX."""
    setting = option or os.environ.get("FIXEDIN_SANDBOX", "").strip().lower() or "auto"
    if setting not in SETTINGS:
        raise unknown("FIXEDIN_SANDBOX value", setting, SETTINGS)
    return setting


class Sandbox:
    """Runs jobs in the best mechanism that works here, which it finds out when it is first needed."""

    def __init__(self, setting: str | None, install_bubblewrap: Callable[[], Path]) -> None:
        self._setting = chosen_setting(setting)
        self.is_off = self._setting == "off"
        self._install_bubblewrap = install_bubblewrap
        self._mutex = threading.Lock()
        self._choice: SandboxChoice | None = None

    def choose(self, gpus: int = 0) -> SandboxChoice:
        with self._mutex:
            self._choice = self._choice or self._find()
        mechanism = self._choice.mechanism
        if mechanism and (problem := mechanism.why_unfit(gpus)):
            return SandboxChoice(None, f"{self._choice.why}; {problem}")
        return self._choice

    def isolation(self, gpus: int = 0) -> str:
        """The name of what confines a job with so many GPUs."""
        mechanism = self.choose(gpus).mechanism
        return mechanism.name if mechanism else NONE

    def can_mount(self) -> bool:
        return isinstance(self.choose().mechanism, Bubblewrap)

    def run(self, job: Job, *, timeout: float, memory: int | None = None) -> Outcome:
        """Run a job to its end. Raises NoSandbox."""
        return _run(self._mechanism_for(job), job, timeout, memory)

    def interact(self, job: Job) -> int:
        with _launch(self._mechanism_for(job), job) as launch:
            return processes.interact(
                launch.command, env=launch.env, cwd=job.cwd, descriptors=launch.descriptors
            )

    def _mechanism_for(self, job: Job) -> Mechanism | None:
        mechanism, why = self.choose(job.gpus)
        if not (mechanism or self.is_off or job.shipped):
            raise NoSandbox(
                f"There is no sandbox here for code that fixedin does not ship: {why}.",
                "If you trust that code with your files and your network, pass --no-sandbox.",
            )
        if mechanism and job.gpus:
            _make_gpu_devices()
        return mechanism

    def _find(self) -> SandboxChoice:
        if self.is_off:
            return SandboxChoice(None, "it is turned off")
        if sys.platform != "linux":
            return SandboxChoice(None, "a sandbox needs Linux")
        candidates: dict[str, Callable[[], Mechanism]] = {
            "bubblewrap": self._bubblewrap,
            "landlock": Landlock,
        }
        problems = []
        for name, make in candidates.items():
            if self._setting not in ("auto", name):
                continue
            try:
                mechanism = make()
                _probe(mechanism)
            except (InfrastructureError, UnsupportedHost, OSError) as error:
                problems.append(f"{name} fails ({str(error).splitlines()[0].rstrip('.')})")
                continue
            return SandboxChoice(mechanism, "; ".join(problems) or "it works here")
        return SandboxChoice(None, "; ".join(problems))

    def _bubblewrap(self) -> Bubblewrap:
        return Bubblewrap(str(Path(shutil.which("bwrap") or self._install_bubblewrap()).absolute()))


def _probe(mechanism: Mechanism) -> None:
    """Raise UnsupportedHost unless a job runs. It changes a mode, for which Landlock needs its broker."""
    with tempfile.TemporaryDirectory(prefix="fixedin-sandbox-") as name:
        folder = Path(name).resolve()
        chmod = Path(shutil.which("chmod", path=os.defpath) or shutil.which("chmod") or "chmod")
        job = Job(command=(str(chmod), "700", "."), cwd=folder, writable=(folder,))
        outcome = _run(mechanism, job, 120, None)
    if not outcome.ok:
        raise UnsupportedHost(outcome.output.strip().rpartition("\n")[2] or "it said nothing")


def _run(mechanism: Mechanism | None, job: Job, timeout: float, memory: int | None) -> Outcome:
    with _launch(mechanism, job) as launch:
        return processes.run(
            launch.command,
            env=launch.env,
            cwd=job.cwd,
            timeout=timeout,
            memory=memory,
            descriptors=launch.descriptors,
        )


@contextmanager
def _launch(mechanism: Mechanism | None, job: Job) -> Iterator[_Launch]:
    if mechanism is None:
        yield _Launch(list(job.command), dict(job.env))
        return
    mark = {}
    if processes.MARK in job.env and not isinstance(mechanism, Bubblewrap):  # whose processes end with it
        mark[processes.MARK] = job.env[processes.MARK]
    with tempfile.TemporaryFile() as file:  # it has no name, and conda's Python has no os.memfd_create
        file.write(mechanism.encode(job))
        file.seek(0)
        yield _Launch(mechanism.command(job, file.fileno()), mark, (file.fileno(),))


def _make_gpu_devices() -> None:
    """CUDA makes this device file at its first start, through a setuid program that a job cannot use."""
    if not Path("/dev/nvidia-uvm").exists():
        with suppress(OSError):
            command = ["nvidia-modprobe", "--unified-memory", "--create-nvidia-device-file=0"]
            processes.run(command, env=processes.inherited(), cwd=Path("/"), timeout=60)
