"""Which Python a cell gets, and the date as of which it resolves. Pure."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache

from fixedin.environments.releases import File, best_file
from fixedin.environments.targets import Target
from fixedin.model.pythons import MINORS, minor_of

SETTLING = timedelta(days=7)
_OLDEST_DEFAULT, _NEWEST_DEFAULT = 8, 11


def wheels_ready(python: str) -> datetime:
    """Return when most packages had wheels for a Python: the February after its yearly release."""
    return datetime(2012 + minor_of(python), 2, 1, tzinfo=UTC)


def newest_upload(files: Iterable[File]) -> datetime | None:
    return max((file.uploaded for file in files if file.uploaded), default=None)


def as_of(pinned: Iterable[File], now: datetime) -> datetime | None:
    newest = newest_upload(pinned)
    return None if newest is None else min(newest + SETTLING, now)


def default_python(releases: Sequence[Sequence[File]]) -> str:
    """The Python of the releases' time, kept to a few minors so that cells share downloads."""
    firsts = [min(dates) for files in releases if (dates := [f.uploaded for f in files if f.uploaded])]
    minors = range(_OLDEST_DEFAULT, _NEWEST_DEFAULT + 1)
    ready = [minor for minor in minors if not firsts or wheels_ready(f"3.{minor}") <= max(firsts)]
    return f"3.{max(ready, default=_OLDEST_DEFAULT)}"


def candidates(
    releases: Sequence[Sequence[File]], preferred: str, target: Target, now: datetime
) -> list[str]:
    """The Pythons that can install every release: those with wheels first, then the nearest."""
    newest = now.year - 2011 - (now.month < 11)
    pythons = frozenset({preferred, *(f"3.{minor}" for minor in range(MINORS[0], newest + 1))})
    supports = [_support(tuple(files), pythons, target) for files in releases]

    def rank(python: str) -> tuple[bool, int, int]:
        compiles = any(support[python] for support in supports)
        return compiles, abs(minor_of(python) - minor_of(preferred)), minor_of(python)

    return sorted(pythons.intersection(*supports), key=rank)


@cache
def _support(release: tuple[File, ...], pythons: frozenset[str], target: Target) -> dict[str, bool]:
    """The Pythons that can install a release, each with whether it would have to be compiled."""
    chosen = {python: best_file(release, python, target) for python in pythons}
    return {python: lacks_its_wheel(file, release, target) for python, file in chosen.items() if file}


def lacks_its_wheel(chosen: File | None, release: Sequence[File], target: Target) -> bool:
    """Whether source was chosen although the release has wheels here for other Pythons."""
    if chosen is None or chosen.is_wheel:
        return False
    return any(target.hosts(file.filename) and not file.filename.endswith("-any.whl") for file in release)
