"""The solver's one entry point: from a `Request` to a whole environment, or to a refusal. Pure.

The leading packages, such as torch and the libraries on it, are chosen by a search that weighs their bugs,
what is known to run, and their times. Every other package is held to the time of those that need it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date
from functools import cached_property
from itertools import islice

from fixedin.catalogue.catalogue import Catalogue
from fixedin.catalogue.known_bug import KnownBug
from fixedin.ledger.status import Answer, Status
from fixedin.model.cells import Verdict
from fixedin.model.pythons import PYTHON, release_day
from fixedin.solver import weights
from fixedin.solver.candidates import Candidates, Versions, owner_of
from fixedin.solver.compatibility import TORCH, has_releases
from fixedin.solver.costs import Costs
from fixedin.solver.explain import Explainer
from fixedin.solver.objections import Objections
from fixedin.solver.penalties import Forbidden, Penalty, bug_penalty, time_penalties, unproven_penalty
from fixedin.solver.problem import Problem, pythons_to_try
from fixedin.solver.refusals import refusal
from fixedin.solver.request import Limit, Request
from fixedin.solver.resolver import Conflict, Newest, Resolver
from fixedin.solver.search import Cheapest, Search
from fixedin.solver.solution import Refusal, Solution

_MOST_PYTHONS = 5
_MOST_JUMPS = 6
_DAYS_TO_SUPPORT_A_PYTHON = 90


def solve(catalogue: Catalogue, request: Request) -> Solution:
    """Raises `Refusal` where there is no such set, and `InputError` for a held release that is not known."""
    refusals = []
    for python in islice(pythons_to_try(catalogue.releases, request), _MOST_PYTHONS):
        try:
            return Solver(catalogue, request, python).solve()
        except Refusal as refused:
            refusals.append(refused)
    raise refusals[0]


class Solver:
    """Answers several questions about one request, on one Python."""

    def __init__(self, catalogue: Catalogue, request: Request, python: str | None = None) -> None:
        self.python = python or next(pythons_to_try(catalogue.releases, request))
        self._catalogue, self._request, self._table = catalogue, request, catalogue.releases
        self._problem = Problem(self._table, request, self.python)
        self._objections = Objections(catalogue, self.python)
        self._candidates = self._candidates_within(self._problem.limits)
        self._named = {owner_of(name) for name in self._problem.wanted}

    @cached_property
    def today(self) -> Versions:
        """What an install takes today, with no advice. Where it fails, only what is in use or held."""
        pins = self._problem.in_use | self._problem.holds
        return self._installer_takes(pins, None) or pins

    def solve(self) -> Solution:
        """The best set; for one in use, the change that gets it running and fixes what is worth the moves."""
        self._problem.check_holds()
        search = self._search(self._problem.in_use, self._penalties, self._in_play)
        versions = search.resolve(Cheapest(search, self._problem.in_use))
        if isinstance(versions, Conflict):
            raise refusal(self._problem, self._candidates, versions, self._resolves_without)
        versions = search.improve(versions)
        jumps = (search.step(versions, moves) for moves in self._measured_stacks(versions))
        jumped = search.best_of(versions, jumps)
        if jumped is not versions:
            versions = search.improve(jumped)

        measured = self._measured_pins(versions)
        day = max((self._candidates.day(*pin) for pin in measured.items()), default=0)
        whole = self._search(self._problem.in_use, self._penalties, None, day)
        preference = Cheapest(whole, versions, measured)
        completed = whole.resolve(preference)
        if isinstance(completed, Conflict):
            raise refusal(self._problem, self._candidates, completed, self._resolves_without)
        return self._explain(whole, completed, self._problem.holds, preference.dated, None)

    def fix(self, bug: str) -> Solution | None:
        """The least change of today's set that is clear of one bug. Only the packages in play are in it."""
        known = next(each for each in self._catalogue.bugs_for(self.today) if each.bug.id == bug)
        target = self._bug_penalty(known).rescaled(lambda weight: weights.MUST_FIX if weight else 0.0)
        others = [penalty for penalty in self._new_trouble if penalty.bug != known.bug.id]
        search = self._search(self._today_in_play, [target, *others], self._in_play)
        versions = search.improve(self._today_in_play)
        if target.weight(versions):
            # No one package is enough, so try the cells in which it passed.
            jumps = (search.step(versions, moves) for moves in self._passing_cells(known, search.costs))
            versions = search.improve(search.best_of(versions, jumps))
        if target.weight(versions):
            return None
        return self._explain(search, versions, {}, {}, self._in_play)

    def move(self, pins: Mapping[str, str]) -> Solution:
        """Today's set after these moves and those that the packages' own requirements force."""
        moves = {name: version.partition("+")[0] for name, version in pins.items()}
        candidates = Candidates(self._table, self.python, build=self._problem.build)
        resolver = Resolver(candidates, may_add=self._may_add, in_use=self.today)
        costs = Costs(candidates, self.today, named=self._named, main=self._catalogue.main_packages)
        search = Search(resolver, costs, (), self._wanted, self._problem.holds)
        versions = search.step(self.today, moves) or self.today | moves
        return self._explain(search, versions, moves, {}, None)

    def _explain(
        self,
        search: Search,
        versions: Versions,
        asked: Mapping[str, str],
        dated: Mapping[str, tuple[int, str]],
        scope: Collection[str] | None,
    ) -> Solution:
        pinned = {name: versions[name] for name in versions if name in self._named or name in self._leading}
        unpinned = self._installer_takes(pinned, scope) or {}
        if scope is not None:
            versions = {name: self.today[name] for name in self.today if name not in scope} | versions
        explainer = Explainer(self._catalogue, self._problem, self._objections, search, self.today, versions)
        return explainer.solution(asked, unpinned, dated)

    def _installer_takes(self, pins: Versions, scope: Collection[str] | None) -> Versions | None:
        resolver = Resolver(self._unadvised, may_add=self._adder(scope), first=self._named, in_use=pins)
        found = resolver.resolve(self._wanted_in(scope), pins, Newest(self._unadvised))
        return None if isinstance(found, Conflict) else found

    @cached_property
    def _unadvised(self) -> Candidates:
        """The releases as an installer sees them: within the request's bounds, but not its `limits`."""
        bounds = [limit for limit in self._problem.limits if limit not in self._request.limits]
        return Candidates(self._table, self.python, bounds, build=self._problem.build)

    def _candidates_within(self, limits: Iterable[Limit]) -> Candidates:
        build, as_of = self._problem.build, self._request.as_of
        return Candidates(self._table, self.python, limits, build=build, as_of=as_of, floors=True)

    def _resolves_without(self, spared: Collection[Limit]) -> bool:
        candidates = self._candidates_within(each for each in self._problem.limits if each not in spared)
        resolver = self._resolver(candidates, self._problem.in_use, None)
        return not isinstance(
            resolver.resolve(self._wanted, self._problem.holds, Newest(candidates)), Conflict
        )

    def _resolver(self, candidates: Candidates, in_use: Versions, scope: Collection[str] | None) -> Resolver:
        return Resolver(
            candidates,
            may_add=self._adder(scope),
            first=self._leading,
            forbidden=self._forbidden,
            in_use=in_use,
            additions=self._objections.additions,
        )

    def _search(
        self, in_use: Versions, penalties: Iterable[Penalty], scope: Collection[str] | None, day: int = 0
    ) -> Search:
        """A search among the packages of `scope`, or among all."""
        key = frozenset(in_use.items())
        if key not in self._costs:
            main = self._catalogue.main_packages
            self._costs[key] = Costs(
                self._candidates,
                in_use,
                leading=self._leading,
                named=self._named,
                main=main,
                proven=self._proven,
            )
        day = max(day, release_day(self.python).toordinal() + _DAYS_TO_SUPPORT_A_PYTHON)
        if self._request.as_of:
            day = self._candidates.last_day
        resolver = self._resolver(self._candidates, in_use, scope)
        return Search(resolver, self._costs[key], penalties, self._wanted_in(scope), self._problem.holds, day)

    @cached_property
    def _costs(self) -> dict[frozenset[tuple[str, str]], Costs]:
        return {}

    @cached_property
    def _wanted(self) -> list[str]:
        """A package that the request keeps in the past sets the others' time, so it is chosen first."""

        def newest_day(name: str) -> tuple[int, bool]:
            releases = self._candidates.releases(name)
            is_capped = releases and releases[-1] != self._table.installable(name, self.python)[-1]
            day = self._candidates.day(name, releases[-1]) if is_capped else date.max.toordinal()
            return day, name != TORCH

        return sorted(self._problem.wanted, key=newest_day)

    def _wanted_in(self, scope: Collection[str] | None) -> list[str]:
        return [name for name in self._wanted if scope is None or owner_of(name) in scope]

    def _may_add(self, name: str) -> bool:
        if name in self._problem.in_use:
            return True
        return name not in self._settled_elsewhere and self._table.is_whole(name)

    def _adder(self, scope: Collection[str] | None) -> Callable[[str], bool]:
        if scope is None:
            return self._may_add
        return lambda name: name in scope and self._may_add(name)

    @cached_property
    def _settled_elsewhere(self) -> set[str]:
        """Packages that are there at releases which we can neither know nor choose."""
        found = {*self._request.unknown, *self._problem.passed_through}
        if self._request.installed:
            for name, version in self._problem.in_use.items():
                found.update(self._unadvised.needs(name, version))
        return found - self._named

    @cached_property
    def _leading(self) -> set[str]:
        """The packages that are chosen for their own sake."""
        main, table = self._catalogue.main_packages, self._table
        axes = {axis for known in self._catalogue.bugs for axis in known.bug.axes}
        found = {TORCH, *main}
        for name in self._named:
            is_on_the_stack = not table.dependencies(name).isdisjoint((TORCH, *main))
            is_needed = any(table.ever_needs(other, name) for other in self._named)
            if is_on_the_stack or (name in axes and not is_needed):
                found.add(name)
        return found

    @cached_property
    def _reachable(self) -> set[str]:
        """Every package that some choice of releases could bring in."""
        found = set(self._named)
        waiting = [*self._named, *self._objections.addable]
        for name in self._problem.wanted:
            if name != owner_of(name):
                waiting += self._table.dependencies(owner_of(name), extras=True)
        while waiting:
            name = waiting.pop()
            found.add(name)
            waiting += [each for each in self._table.dependencies(name) if each not in found]
        return found

    @cached_property
    def _in_play(self) -> set[str]:
        """The packages that a penalty concerns, and those of the request that a bound ties to them."""
        concerned = {name for penalty in self._penalties for name in penalty.packages}
        found = concerned | self._leading | self._problem.holds.keys()
        bounds = self._table.ever_bounds
        for name in self._named:
            is_tied = any(bounds(name, other) or bounds(other, name) for other in concerned)
            if is_tied or name not in self._problem.in_use or self._candidates.limits.get(name):
                found.add(name)
        return found

    @cached_property
    def _today_in_play(self) -> Versions:
        return {name: version for name, version in self.today.items() if name in self._in_play}

    @cached_property
    def _forbidden(self) -> list[Forbidden]:
        return list(map(Forbidden, self._objections.checks(self._reachable)))

    @cached_property
    def _penalties(self) -> list[Penalty]:
        in_use, compatibility = self._problem.in_use, self._objections.compatibility
        leading = sorted(self._leading & self._reachable)
        return [*self._known_trouble, *time_penalties(self._candidates, compatibility, leading, in_use)]

    @cached_property
    def _new_trouble(self) -> list[Penalty]:
        """For a change with one purpose, only what it makes worse counts."""
        return [penalty.beyond(self.today) for penalty in self._known_trouble]

    @cached_property
    def _known_trouble(self) -> list[Penalty]:
        in_use, compatibility = self._problem.in_use, self._objections.compatibility
        found: list[Penalty] = list(self._forbidden)
        labelled = {name: self._request.in_use[name] for name in in_use if self._request.in_use}
        found += map(Forbidden, self._objections.broken_requirements(labelled))
        for known in self._catalogue.bugs_in({*self._reachable, *self._request.unknown}):
            if not known.bug.intended and known.bug.id not in self._request.ignore:
                found.append(self._bug_penalty(known))
        for name in compatibility.packages:
            if name in self._leading and name in self._reachable:
                found.append(unproven_penalty(compatibility, name, self.python, in_use))
        return found

    def _bug_penalty(self, known: KnownBug) -> Penalty:
        context = dict(self._request.unknown)
        if self._request.in_use is None:
            return bug_penalty(known, context | {PYTHON: self.python}, None)
        if self._request.python:
            context[PYTHON] = self._request.python
        answer = self._answers_today.get(known.bug.id)
        was = answer.status if answer else Status.CLEAR
        penalty = bug_penalty(known, context, was)
        if was is Status.AFFECTED or self._request.avoid_suspects:
            return penalty
        return penalty.beyond(self.today)  # nobody is moved for a bug that they are not known to have

    @cached_property
    def _answers_today(self) -> dict[str, Answer]:
        return self._catalogue.answers({**self._request.unknown, **self.today}, self._request.python)

    @cached_property
    def _proven(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for entry in self._objections.compatibility.passes:
            for name, version in entry.cell.pins.items():
                found[name].add(version)
        return found

    def _measured_stacks(self, versions: Versions) -> list[Versions]:
        """Moves to releases that passed a smoke test together, on this torch."""
        found = []
        for entry in reversed(self._objections.compatibility.passes):
            pins = entry.cell.pins
            moves = {name: pins[name] for name in pins if name in self._leading and name in versions}
            is_free = len(moves) > 2 and self._problem.in_use.keys().isdisjoint(moves)
            if (
                is_free
                and pins.get(TORCH) == versions.get(TORCH)
                and moves not in found
                and self._allows(moves)
            ):
                found.append(moves)
        return found[:_MOST_JUMPS]

    def _measured_pins(self, versions: Versions) -> Versions:
        """The pins of a smoke test that passed with all the leading releases. They date its lock."""
        leading = {name: version for name, version in versions.items() if name in self._leading}
        for entry in reversed(self._objections.compatibility.passes):
            if len(leading) > 1 and has_releases(entry.cell.pins, leading):
                return entry.cell.pins
        return {}

    def _passing_cells(self, known: KnownBug, costs: Costs) -> list[Versions]:
        """Moves to the cells in which a bug passed, the cheapest first."""
        cells = [entry.cell.pins for entry in known.entries if entry.verdict is Verdict.PASS]
        cells = [pins for pins in cells if self.today.keys() >= pins.keys() and self._allows(pins)]
        cells.sort(key=lambda pins: sum(costs.of(*pin) for pin in pins.items()))
        return cells[:_MOST_JUMPS]

    def _allows(self, moves: Mapping[str, str]) -> bool:
        for name, version in moves.items():
            if name in self._problem.holds:
                if self._problem.holds[name] != version:
                    return False
            elif version != self._problem.in_use.get(name) and version not in self._candidates.releases(name):
                return False
        return True
