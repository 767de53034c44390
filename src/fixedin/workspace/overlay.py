"""The one rule for whose data wins, where the package, the cache and a workspace hold the same thing."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Copy = TypeVar("Copy")


def prevailing(copies: Sequence[Copy], versions_of: Callable[[Copy], Iterable[str]]) -> Copy:
    """The last copy, unless it is out of date: an earlier one has all of its releases, and more."""
    best = copies[0]
    for copy in copies[1:]:
        if not set(versions_of(copy)) < set(versions_of(best)):
            best = copy
    return best
