"""Values that remember where they were written."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from fixedin.model.workspace import Origin
from fixedin.util.errors import InputError

T = TypeVar("T")
Steps = tuple[str | int, ...]


class Blank(str):
    """What YAML would call null. It leaves an optional key out, and is text anywhere else."""


@dataclass(frozen=True, slots=True)
class SourceLocation:
    """A position in a file, reached from its top with `/`: `top / "cells" / 0`."""

    file: Path
    lines: dict[Steps, int]
    steps: Steps = ()

    def __truediv__(self, step: str | int) -> "SourceLocation":
        return SourceLocation(self.file, self.lines, (*self.steps, step))

    @property
    def line(self) -> int:
        """Of this value or, if it is not written, of the nearest one around it."""
        steps = self.steps
        while steps and steps not in self.lines:
            steps = steps[:-1]
        return self.lines.get(steps, 1)

    @property
    def origin(self) -> Origin:
        return Origin(self.file, self.line)

    @property
    def name(self) -> str:
        keys = ".".join(step for step in self.steps if isinstance(step, str))
        if not keys:
            return "the file"
        return f"an item of `{keys}`" if isinstance(self.steps[-1], int) else f"`{keys}`"

    def error(self, problem: str, hint: str) -> InputError:
        return InputError(problem, hint, file=self.file, line=self.line)

    def read(self, parse: Callable[[str], T], text: str) -> T:
        """Parse the text written here, adding the file and line to any complaint."""
        try:
            return parse(text)
        except InputError as error:
            raise self.error(error.problem, error.hint) from None

    def read_optional(self, parse: Callable[[str], T], text: str | None) -> T | None:
        return None if text is None else self.read(parse, text)

    def read_each(self, parse: Callable[[str], T], texts: Iterable[str]) -> tuple[T, ...]:
        """Parse a list, keeping the first of any repeats."""
        return tuple(dict.fromkeys((self / index).read(parse, text) for index, text in enumerate(texts)))
