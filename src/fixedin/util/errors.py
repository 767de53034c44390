"""Errors that end a command, each with its exit code, and those that only deny a cell its environment."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Value = TypeVar("Value")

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


def option(name: str, read: Callable[[str], Value], text: str) -> Value:
    """Read an option's value, and name the option in any complaint."""
    try:
        return read(text)
    except InputError as error:
        raise InputError(f"{name}: {error.problem}", error.hint) from None
