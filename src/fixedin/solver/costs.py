"""What each release costs: the move to it for a package in use, and its age for another. Pure."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from functools import cache
from itertools import accumulate

from fixedin.model.versions import minor, release
from fixedin.solver import weights
from fixedin.solver.candidates import Candidates
from fixedin.solver.compatibility import TORCH
from fixedin.solver.weights import MoveCost

Ranking = list[tuple[float, str]]  # costs and releases, cheapest first

_TIE = 1e-4  # for each release passed, so that no two cost the same


class Costs:
    def __init__(
        self,
        candidates: Candidates,
        in_use: Mapping[str, str],
        *,
        leading: Collection[str] = (),
        named: Collection[str] = (),
        main: Collection[str] = (),
        proven: Mapping[str, Collection[str]] = {},
    ) -> None:
        """`leading` packages are chosen for their own sake, and those neither leading nor in use by date.

        `proven` releases have passed a smoke test, and so are weighed even if they have a later patch.
        """
        self.candidates, self.in_use = candidates, in_use
        self._leading, self._named, self._main, self._proven = leading, named, main, proven
        self.of = cache(self._cost)
        self.ranking = cache(self._ranking)
        self._starts = cache(self._shortlist_starts)
        self._around = cache(self._ranking_around)

    def is_dated(self, name: str) -> bool:
        return name not in self.in_use and name not in self._leading

    def ranking_as_of(self, name: str, day: int) -> Ranking:
        """The releases of an open dependency, by their distance from the one that was current on a day."""
        starts = self._starts(name)
        if not day or not all(starts):
            return self._around(name, len(starts) - 1)
        return self._around(name, max(bisect_right(starts, day) - 1, 0))

    def _cost(self, name: str, version: str) -> float:
        if name in self.in_use:
            return self._move(name, self.in_use[name], version)
        releases = self.candidates.releases(name)
        if self.is_dated(name) or version not in releases:
            return 0.0
        day = self.candidates.day(name, version)
        if day > self.candidates.last_day:
            return weights.TOO_LATE + weights.A_DAY_TOO_LATE * (day - self.candidates.last_day)
        newest = next(
            each for each in reversed(releases) if self.candidates.day(name, each) <= self.candidates.last_day
        )
        behind = releases.index(newest) - releases.index(version)
        a_month = weights.A_MONTH_OLD_BESIDE_PINS if self.in_use else weights.A_MONTH_OLD
        return a_month * self.candidates.months_apart(name, version, newest) + _TIE * behind

    def _move(self, name: str, old: str, new: str) -> float:
        if new == old:
            return 0.0
        backwards = release(new) < release(old)
        months = self.candidates.months_apart(name, old, new)
        cost = self._move_cost(name).of(months, backwards)
        if name in self._main and backwards and months > weights.MOST_MONTHS_BACK:
            cost += weights.MUST_FIX
        if name in self._main and release(new).major != release(old).major:
            cost += weights.A_MAJOR_RELEASE
        if name == TORCH and minor(new) != minor(old):
            cost += weights.A_TORCH_MINOR
        return cost

    def _move_cost(self, name: str) -> MoveCost:
        if name == TORCH:
            return weights.TORCH_MOVE
        if name in self._main:
            return weights.MAIN_MOVE
        return weights.OTHER_MOVE if name in self._named else weights.UNNAMED_MOVE

    def _ranking(self, name: str) -> Ranking:
        """The releases worth weighing, of a package that is leading or in use."""
        releases = self.candidates.releases(name)
        worth = set(self.candidates.shortlist(name))
        old = self.in_use.get(name)
        if old is None:
            worth.update(self._proven.get(name, ()))
        else:
            worth.update(version for version in releases if minor(version) == minor(old))
        ranking = []
        for version in releases:
            if version in worth and version != old:
                ranking.append((self.of(name, version), version))
        # A release in use may stay although it is yanked, or newer than the table.
        if old is not None and not self.candidates.broken_limit(name, old):
            ranking.append((0.0, old))
        ranking.sort(key=lambda pair: pair[0])
        return ranking

    def _shortlist_starts(self, name: str) -> list[int]:
        """For each release of the shortlist, the day of the first release that it stands for."""
        shortlist = set(self.candidates.shortlist(name))
        starts: list[int] = []
        first = None
        for version in self.candidates.releases(name):
            first = first or version
            if version in shortlist:
                starts.append(self.candidates.day(name, first))
                first = None
        # A backport to an old series was never the newest release.
        return list(accumulate(reversed(starts), min))[::-1]

    def _ranking_around(self, name: str, centre: int) -> Ranking:
        starts = self._starts(name)
        ranking = []
        for at, version in enumerate(self.candidates.shortlist(name)):
            months = abs(starts[at] - starts[centre]) / 30
            ranking.append((weights.A_MONTH_OFF * months + _TIE * abs(at - centre), version))
        ranking.sort()
        return ranking
