"""Errors that end a command, each with its exit code, and those that only deny a cell its environment."""

from pathlib import Path

NEEDS_ATTENTION = 1
BAD_INPUT = 2
INFRASTRUCTURE_ERROR = 3
INTERRUPTED = 130


class FixedinError(Exception):
    """A failure that the user can act on; printed without a traceback."""

    exit_code: int

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem, hint)
        self.problem = problem
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.problem}\n{self.hint}".rstrip()


class InputError(FixedinError):
    """A file or argument is wrong."""

    exit_code = BAD_INPUT

    def __init__(
        self, problem: str, hint: str = "", *, file: Path | str | None = None, line: int | None = None
    ) -> None:
        place = "" if file is None else f"{file}: " if line is None else f"{file}:{line}: "
        super().__init__(place + problem, hint)


class InfrastructureError(FixedinError):
    """The index, disk, engine or host failed. This is never a verdict."""

    exit_code = INFRASTRUCTURE_ERROR


class Uninstallable(Exception):
    """The versions do not resolve or build together, on any machine."""

    def __init__(self, reason: str, log: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.log = log


class UnsupportedHost(Exception):
    """This machine cannot host the cell; another may."""
