"""What the rest of fixedin knows of a backend."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Protocol

from msgspec import Struct

from fixedin.environments.targets import Target
from fixedin.model.gpus import Gpu
from fixedin.model.lockfile import Lock
from fixedin.util.processes import Outcome


class Attempt(Struct, frozen=True, kw_only=True):
    """One run of Python in an environment."""

    files: Mapping[str, bytes]  # the working folder
    arguments: tuple[str, ...]  # to python
    script: str | None = None  # the file among the arguments that has to reach its end
    env: Mapping[str, str] = {}
    timeout: float
    memory: int
    gpus: tuple[Gpu, ...] = ()
    network: bool = False
    shipped: bool = False  # the catalogue's own code, which may run where there is no sandbox


class Environment(Protocol):
    """Installed packages, in which attempts can run."""

    def run(self, attempt: Attempt) -> Outcome:
        """Run an attempt as a fresh process, with a new home and working folder and clean variables.

        Nothing that it does reaches another attempt, and the output names no path of this machine.
        """

    def isolation(self, gpus: int) -> str:
        """What confines an attempt with so many GPUs: container, bubblewrap, landlock or none."""

    def refusal(self, attempt: Attempt, message: str) -> str | None:
        """What the isolation denied the attempt, if that explains a failure with this message."""

    def shell(self, attempt: Attempt) -> int:
        """Open an interactive shell in place of the attempt's command, and return its exit code."""


class Backend(Protocol):
    """A way to turn a lock into an environment."""

    @property
    def name(self) -> str: ...

    @property
    def base(self) -> str | None:
        """Identifies what lies beneath the interpreter, where that is ours to say."""

    @property
    def identity(self) -> str:
        """The name under which results are reused: nothing is measured twice under one identity."""

    @property
    def target(self) -> Target:
        """What locks must suit."""

    def prepare(self, leases: ExitStack, lock: Lock) -> None:
        """Get the lock's torch ready, and keep it until `leases` closes."""

    def fetch(self, lock: Lock) -> None:
        """Store the lock's wheels ahead of their use, if `open` is sure to need them."""

    def open(self, leases: ExitStack, lock: Lock, *, toolchain: bool = False) -> Environment:
        """Install exactly the lock, until `leases` closes. Raises Uninstallable or UnsupportedHost."""
