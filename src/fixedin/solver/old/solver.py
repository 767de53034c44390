"""Find versions that accept each other and weigh least. Pure.

A step moves one package, and then moves whatever no longer fits. Steps are taken while they pay: the sum of
what the moves cost and what the concerns weigh goes down. The search is local and bounded, so it is quick.
What it finds always meets the table's requirements, but a better set may exist.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, islice

from msgspec import Struct

from fixedin.ledger.status import is_exact
from fixedin.solver.old.candidates import Candidates
from fixedin.workspace.release_table import Need, Unmet, allows

# A package's value is its version, or a specifier where that is not known.
Versions = dict[str, str]

FORBIDDEN = 1000.0  # a weight that no step may bring about
_GAIN = 0.25  # the least by which a concern must get lighter
_RIVALS = 8  # further releases that are tried where the nearest enters another concern
_MOST_REPAIRS = 300  # in one step
_MOST_STEPS = 40


class Concern:
    """Something to avoid, such as a bug. It counts where its `needed` packages are present."""

    def __init__(
        self,
        name: str,
        packages: Sequence[str],
        weigh: Callable[[Mapping[str, str]], float],
        *,
        needed: Collection[str] | None = None,
        movable: Sequence[str] | None = None,
        exits: Callable[[], Iterable[Mapping[str, str]]] = tuple,
        may_forbid: bool = True,
    ) -> None:
        """`weigh` may look only at `packages`. `exits` are moves of several, for when no one is enough."""
        self.may_forbid = may_forbid  # whether it can weigh as much as FORBIDDEN
        self.name, self.packages, self.exits = name, tuple(packages), exits
        self.movable = self.packages if movable is None else tuple(movable)
        self._needed = frozenset(packages if needed is None else needed)
        self._weigh = weigh
        self._weights: dict[tuple[str | None, ...], float] = {}

    def weight(self, versions: Mapping[str, str]) -> float:
        key = tuple(map(versions.get, self.packages))
        if (found := self._weights.get(key)) is None:
            found = self._weights[key] = self._weigh(versions) if self._needed <= versions.keys() else 0.0
        return found


class _Scales:
    """Weighs many concerns at once. Steps keep coming back to the same versions of the few that matter."""

    def __init__(self, concerns: Sequence[Concern]) -> None:
        self._concerns = concerns
        self._packages = sorted({name for concern in concerns for name in concern.packages})
        self._seen: dict[tuple[str | None, ...], dict[Concern, float]] = {}

    def weights(self, versions: Mapping[str, str]) -> dict[Concern, float]:
        """Of those that weigh anything."""
        key = tuple(map(versions.get, self._packages))
        if key not in self._seen:
            self._seen[key] = {c: weight for c in self._concerns if (weight := c.weight(versions))}
        return self._seen[key]

    def excess(self, versions: Mapping[str, str], allowance: Mapping[Concern, float]) -> float:
        return sum(max(0.0, weight - allowance.get(c, 0.0)) for c, weight in self.weights(versions).items())


class _Stuck(Struct, frozen=True):
    """A repair failed. Only another version of one of these packages could help."""

    culprits: frozenset[str]


class Solver:
    def __init__(self, candidates: Candidates, concerns: Iterable[Concern] = ()) -> None:
        self._candidates = candidates
        self._start = candidates.start
        self.concerns = list(concerns)
        self._about: dict[str, list[Concern]] = defaultdict(list)
        for concern in self.concerns:
            for name in concern.packages:
                self._about[name].append(concern)
        self._forbidding = {name: [c for c in own if c.may_forbid] for name, own in self._about.items()}
        self._scales = _Scales(self.concerns)
        self._scales_of = cache(lambda name: _Scales(self._about.get(name, [])))
        self._repairs = 0

    def complete(self, wanted: Sequence[str]) -> Versions | None:
        """What an installer takes: beside the start, the newest that fits of each package that is wanted."""
        self._repairs = 10 * _MOST_REPAIRS
        found = self._repair(dict(self._start), frozenset(self._start), (*wanted, *self._start), 10**6)
        return None if isinstance(found, _Stuck) else found

    def moved(self, versions: Versions, moves: Mapping[str, str]) -> Versions | None:
        """The versions after these moves and all that they force; None if they cannot be made."""
        self._repairs = _MOST_REPAIRS
        fixed = frozenset({*moves, *(self._candidates.held & versions.keys())})
        found = self._repair(versions | dict(moves), fixed, tuple(moves), 3)
        return None if isinstance(found, _Stuck) else found

    def improve(self, versions: Versions) -> Versions:
        """Escape whatever is worth the moves."""
        return self._descend(versions, {})

    def escape(self, target: Concern) -> Versions | None:
        """The least change of the start that escapes one concern, and enters as little as it can."""
        allowance = self._scales.weights(self._start) | {target: 0.0}
        steps = list(self._steps(self._start, target, allowance))
        if not steps:
            return None
        best = min(steps, key=lambda step: self._score(step, allowance))
        better = self._descend(best, allowance)
        return better if target.weight(better) <= target.weight(best) + _GAIN else best

    def unmet(self, versions: Mapping[str, str], name: str) -> Iterator[Unmet]:
        """The requirements of this package, and those on it, that the versions do not meet."""
        version, needs = versions[name], self._candidates.needs
        for other, need in needs(name, version).items():
            if other in versions and not _meets(need, versions[other]):
                yield Unmet(name, version, need)
        for other in self._candidates.dependants(name):
            asked = needs(other, versions[other]).get(name) if other in versions else None
            if asked and not _meets(asked, version):
                yield Unmet(other, versions[other], asked)

    def _score(self, versions: Versions, allowance: Mapping[Concern, float]) -> float:
        start, cost = self._start, self._candidates.cost
        moves = sum(cost(name, version) for name, version in versions.items() if start.get(name) != version)
        return moves + self._scales.excess(versions, allowance)

    def _descend(self, versions: Versions, allowance: Mapping[Concern, float]) -> Versions:
        """A concern counts only for what it weighs above its allowance."""
        score = self._score(versions, allowance)
        tried: set[object] = set()
        for _ in range(_MOST_STEPS):
            for steps in self._neighbours(versions, allowance, tried):
                scored = [(self._score(step, allowance), step) for step in steps]
                least, best = min(scored, key=lambda pair: pair[0], default=(score, versions))
                if least < score - 1e-6:
                    score, versions = least, best
                    break
            else:
                break
        return versions

    def _neighbours(
        self, versions: Versions, allowance: Mapping[Concern, float], tried: set[object]
    ) -> Iterator[Iterable[Versions]]:
        """The steps out of each concern, heaviest first; and then those that take a move back."""
        excess = {c: weight - allowance.get(c, 0.0) for c, weight in self._scales.weights(versions).items()}
        for concern in sorted((c for c in excess if excess[c] > 1), key=lambda c: -excess[c]):
            if (key := (concern, *map(versions.get, concern.packages))) not in tried:
                tried.add(key)
                yield self._steps(versions, concern, allowance)
        for name, was in self._start.items():
            if versions[name] != was and is_exact(was) and name in self._about:
                yield filter(None, [self.moved(versions, {name: was})])
            elif versions[name] != was and not any(self.unmet(versions | {name: was}, name)):
                yield [versions | {name: was}]

    def _steps(
        self, versions: Versions, target: Concern, allowance: Mapping[Concern, float]
    ) -> Iterator[Versions]:
        limit = target.weight(versions) - _GAIN
        before = self._scales.weights(versions)

        def enters(step: Versions) -> bool:
            weights = self._scales.weights(step).items()
            return any(weight > max(before.get(c, 0.0), allowance.get(c, 0.0)) + 1 for c, weight in weights)

        def lightens(name: str, version: str) -> bool:
            return target.weight(versions | {name: version}) < limit

        found = False
        for name in target.movable:
            if name not in versions:
                continue
            lighter = self._candidates.of(name, partial(lightens, name))
            steps = (self.moved(versions, {name: version}) for version in lighter)
            for step in islice((step for step in steps if step and target.weight(step) < limit), _RIVALS):
                found = True
                yield step
                if target.weight(step) < 1 and not enters(step):
                    break
        if not found:
            exits = [each for each in target.exits() if self._candidates.may_move(each)]
            exits.sort(key=lambda moves: sum(self._candidates.cost(*move) for move in moves.items()))
            steps = (self.moved(versions, moves) for moves in exits[:_RIVALS])
            yield from (step for step in steps if step and target.weight(step) < limit)

    def _repair(
        self, versions: Versions, fixed: frozenset[str], agenda: Sequence[str], breadth: int
    ) -> Versions | _Stuck:
        """Make each package on the agenda fit, by moving or adding others. Those in `fixed` stay."""
        for at, name in enumerate(agenda):
            if (others := self._misfit(versions, fixed, name)) is None:
                continue
            culprits = {name, *others}
            for other in (each for each in others if each not in fixed):
                for version in islice(self._options(versions, fixed, other, culprits), breadth):
                    self._repairs -= 1
                    if self._repairs < 0:
                        return _Stuck(frozenset())
                    # As in an installer, all that was asked for is chosen before what it needs.
                    rest = (*agenda[at + (other == name) :], other)
                    found = self._repair(versions | {other: version}, fixed | {other}, rest, breadth)
                    if not isinstance(found, _Stuck) or other not in found.culprits:
                        return found
                    culprits |= found.culprits
            return _Stuck(frozenset(culprits))
        return versions

    def _misfit(self, versions: Versions, fixed: frozenset[str], name: str) -> Sequence[str] | None:
        """The packages of which one must be moved or added for this one's sake; None if it fits."""
        if name not in versions:
            return (name,)
        for unmet in self.unmet(versions, name):
            # A conflict that was there from the start is not a step's doing.
            pair = (unmet.package, unmet.need.name)
            if any(self._start.get(each) != versions[each] for each in pair):
                return [each for each in pair if each != name]
        for concern in self._forbidding.get(name, ()):
            if self._forbids(concern, versions):
                return [each for each in concern.packages if each != name and each in versions]
        for other, need in self._candidates.needs(name, versions[name]).items():
            if other not in versions and not need.optional and self._candidates.can_add(other):
                return (other,)
        return None

    def _forbids(self, concern: Concern, versions: Mapping[str, str]) -> bool:
        if concern.weight(versions) < FORBIDDEN:
            return False
        return any(self._start.get(name) != versions.get(name) for name in concern.packages)

    def _options(
        self, versions: Versions, fixed: frozenset[str], name: str, culprits: set[str]
    ) -> Iterator[str]:
        """The versions that the fixed packages accept, best first. Adds whoever refuses one to `culprits`."""
        needs, concerns = self._candidates.needs, self._forbidding.get(name, [])
        asked = {
            other: need
            for other in self._candidates.dependants(name)
            if other in fixed and (need := needs(other, versions[other]).get(name))
        }
        culprits.update(asked)
        closed = [c for c in concerns if all(p == name or p in fixed for p in c.packages)]

        def fits(version: str) -> bool:
            if not all(allows(need.specifier, version) for need in asked.values()):
                return False
            for other, need in needs(name, version).items():
                if other in fixed and not _meets(need, versions[other]):
                    culprits.add(other)
                    return False
            return not any(self._forbids(concern, versions | {name: version}) for concern in closed)

        culprits.update(other for concern in closed for other in concern.packages)
        options = self._candidates.of(name, fits, asked.values())

        def entered(version: str) -> float:
            scales = self._scales_of(name)
            return scales.excess(versions | {name: version}, scales.weights(self._start))

        # The nearest is taken unless it enters something, in which case a further one may cost less in all.
        scores = {}
        for version in islice(options, _RIVALS):
            scores[version] = self._candidates.cost(name, version) + (extra := entered(version))
            if not extra:
                break
        return chain(sorted(scores, key=scores.__getitem__), options)


def _meets(need: Need, version: str) -> bool:
    return not need.specifier or not is_exact(version) or allows(need.specifier, version)
