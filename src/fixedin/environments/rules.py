"""Apply the rules of matrix.yaml to a set of versions. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Rule

parse = cache(Requirement)


@cache
def name_of(requirement: str) -> str:
    return canonicalize_name(parse(requirement).name)


def exact_pins(requirements: Iterable[str]) -> dict[str, str]:
    """The requirements that allow one version only, whatever the Python."""
    return {
        name_of(requirement): clause.version
        for requirement in requirements
        for clause in parse(requirement).specifier
        if clause.operator == "==" and "*" not in clause.version and parse(requirement).marker is None
    }


def holding(rules: Iterable[Rule], versions: Mapping[str, str]) -> list[Rule]:
    return [rule for rule in rules if all(_holds(condition, versions) for condition in rule.when)]


def additions(rules: Iterable[Rule], requirements: Iterable[str]) -> list[str]:
    """What the rules add. A rule never overrides a pin."""
    pinned = exact_pins(requirements)
    return sorted({added for rule in rules for added in rule.add if name_of(added) not in pinned})


def still_describes(lock: Lock, requirements: Sequence[str], rules: Sequence[Rule]) -> bool:
    """Whether resolving again would start from the same requirements as this lock did."""
    adding = [rule for rule in rules if rule.add]
    due = {rule.key for rule in holding(adding, lock.versions or exact_pins(requirements))}
    return set(lock.requirements) == set(requirements) and due <= set(lock.rules) <= {r.key for r in adding}


def _holds(condition: str, versions: Mapping[str, str]) -> bool:
    version = versions.get(name_of(condition))
    return version is not None and parse(condition).specifier.contains(version, prereleases=True)
