"""Put a conflict into words, and find which of the request's limits have a part in it. Pure."""

from collections.abc import Callable, Collection, Sequence

from fixedin.solver.candidates import Candidates, owner_of
from fixedin.solver.compatibility import TORCH
from fixedin.solver.problem import Problem
from fixedin.solver.request import Limit
from fixedin.solver.resolver import Conflict
from fixedin.solver.solution import Refusal
from fixedin.workspace.release_table import Unmet, allows

_MOST_OBSTACLES = 3
_MOST_LIMITS = 4


def refusal(
    problem: Problem,
    candidates: Candidates,
    conflict: Conflict,
    resolves_without: Callable[[Collection[Limit]], bool],
) -> Refusal:
    if conflict.gave_up:
        return Refusal(
            f"No set was found for Python {problem.python}, though one may exist: the search gave up.",
            "Hold a package, or ask for fewer.",
        )
    name = owner_of(conflict.dead_end)
    involved = {name: None}
    sentences = []
    for obstacle in conflict.obstacles[:_MOST_OBSTACLES]:
        if isinstance(obstacle, Unmet):
            involved |= dict.fromkeys(map(owner_of, (obstacle.package, obstacle.need.name)))
            sentences.append(str(obstacle))
        else:
            involved |= dict.fromkeys(obstacle.packages)
            together = " with ".join(f"{each} {version}" for each, version in obstacle.packages.items())
            sentences.append(f"{together} does not run ({obstacle.reason.rstrip('.')})")
    if name in problem.holds or candidates.releases(name):
        limits = _guilty_limits(problem, involved, resolves_without)
        if name not in problem.holds:
            sentences.append(f"no other release of {name} fits either")
    else:
        limits = _emptying_limits(candidates, name)
        sentences.insert(0, _why_none(problem, candidates, name, limits))
    asked = [f"{each}=={problem.holds[each]}" for each in involved if each in problem.holds]
    asked += map(str, limits[:_MOST_LIMITS])
    text = f"There is no such set for Python {problem.python}: {'; '.join(dict.fromkeys(sentences))}."
    hint = f"Relax one of: {'; '.join(asked)}." if asked else "Ask for fewer packages, or another Python."
    return Refusal(text, hint, [limit for limit in limits if limit in problem.request.limits])


def _guilty_limits(
    problem: Problem, involved: Collection[str], resolves_without: Callable[[Collection[Limit]], bool]
) -> list[Limit]:
    """Limits on these packages without which there is a set, and of which none can be spared."""
    guilty = [limit for limit in problem.limits if limit.package in involved]
    if not resolves_without(guilty):
        guilty = list(problem.limits)
        if not resolves_without(guilty):
            return []
    for package, specifier in dict.fromkeys((limit.package, limit.specifier) for limit in guilty):
        fewer = [limit for limit in guilty if (limit.package, limit.specifier) != (package, specifier)]
        if resolves_without(fewer):
            guilty = fewer
    return guilty


def _emptying_limits(candidates: Candidates, name: str) -> list[Limit]:
    """The fewest of a package's limits that together leave it no release."""
    releases = candidates.table.installable(name, candidates.python)

    def leave_none(limits: Sequence[Limit]) -> bool:
        return not any(all(allows(limit.specifier, each) for limit in limits) for each in releases)

    limits = list(candidates.limits.get(name, ()))
    if not leave_none(limits):
        return limits
    for limit in list(limits):
        others = [each for each in limits if each is not limit]
        if leave_none(others):
            limits = others
    return limits


def _why_none(problem: Problem, candidates: Candidates, name: str, limits: Sequence[Limit]) -> str:
    installable = problem.table.installable(name, problem.python)
    within = [version for version in installable if not candidates.broken_limit(name, version)]
    if not installable:
        return f"no release of {name} installs on it"
    if within and name == TORCH:
        return f"no torch that is allowed has the build: {problem.build.why_not(within[-1])}"
    return f"no release of {name} for it meets {' and '.join(map(str, limits))}"
