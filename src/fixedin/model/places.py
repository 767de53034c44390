"""A place in a user's project."""

from msgspec import Struct


class Place(Struct, frozen=True, order=True):
    file: str  # relative to the project's folder, with forward slashes
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"
