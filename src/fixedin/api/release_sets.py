"""A set of one package's releases."""

import re
from collections.abc import Iterable, Iterator


class ReleaseSet(int):
    """Positions in a history's list of releases, as one bit for each. `&` and `|` work as for a set."""

    __slots__ = ()

    @classmethod
    def of(cls, *positions: int) -> "ReleaseSet":
        return cls.union(1 << position for position in positions)

    @classmethod
    def between(cls, start: int, end: int) -> "ReleaseSet":
        """From the position `start` up to, but not including, `end`."""
        return cls((1 << end) - (1 << start))

    @classmethod
    def union(cls, sets: Iterable[int]) -> "ReleaseSet":
        bits = 0
        for each in sets:
            bits = int.__or__(bits, each)
        return cls(bits)

    def __and__(self, other: int) -> "ReleaseSet":
        return ReleaseSet(int.__and__(self, other))

    def __or__(self, other: int) -> "ReleaseSet":
        return ReleaseSet(int.__or__(self, other))

    def without(self, other: int) -> "ReleaseSet":
        return ReleaseSet(int.__and__(self, ~other))

    def __contains__(self, position: int) -> bool:
        return position >= 0 and bool(self >> position & 1)

    def __iter__(self) -> Iterator[int]:
        for start, end in self.runs():
            yield from range(start, end)

    def __len__(self) -> int:
        return self.bit_count()

    def __repr__(self) -> str:
        return f"ReleaseSet.of{tuple(self)}"

    @property
    def first(self) -> int:
        """The position of the oldest release; -1 if there is none."""
        return (self & -self).bit_length() - 1

    @property
    def last(self) -> int:
        """The position of the newest release; -1 if there is none."""
        return self.bit_length() - 1

    def runs(self) -> list[tuple[int, int]]:
        """The start and the end, exclusive, of each stretch of consecutive releases."""
        return [found.span() for found in re.finditer("1+", f"{self:b}"[::-1])]

    def neighbours(self) -> "ReleaseSet":
        """The positions just before and just after each stretch."""
        return ReleaseSet(self << 1 | self >> 1).without(self)

    def moved(self, places: list[int]) -> "ReleaseSet":
        """The same releases in another list, where `places` gives each one's position."""
        return ReleaseSet.of(*(places[position] for position in self))


NO_RELEASES = ReleaseSet()
