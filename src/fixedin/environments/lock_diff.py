"""Compare two locks, and mix their packages whatever those declare. Pure."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec.structs import replace
from packaging.requirements import InvalidRequirement

from fixedin.environments import rules
from fixedin.model.lockfile import Lock, Locked, with_stack
from fixedin.search.ddmin import Unit


def by_name(lock: Lock) -> dict[str, Locked]:
    return {package.name: package for package in lock.packages}


def changed(good: Lock, bad: Lock) -> list[str]:
    """The packages that differ in version, or that only one side has."""
    before, after = good.versions, bad.versions
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def mix(base: Lock, donor: Lock, names: Collection[str]) -> Lock:
    """Return `base` with these packages as `donor` has them, or lacks them. Both are for one Python."""
    kept = [package for package in base.packages if package.name not in names]
    taken = [package for package in donor.packages if package.name in names]
    packages = tuple(sorted(kept + taken, key=lambda package: package.name))
    # The date chooses the build tools of source packages, so it follows them.
    dates = [lock.as_of for lock, part in ((base, kept), (donor, taken)) if any(p.is_source for p in part)]
    pinned = rules.exact_pins([*base.requirements, *donor.requirements])
    return replace(
        base,
        packages=packages,
        requirements=tuple(f"{p.name}=={p.version}" for p in packages if p.name in pinned),
        as_of=max(filter(None, dates), default=base.as_of),
    )


def lacking(base: Lock, donor: Lock) -> set[str]:
    return donor.versions.keys() - base.versions.keys()


def with_required(names: Collection[str], base: Lock, donor: Lock) -> set[str]:
    """These packages, and whatever their releases in `donor` require that `base` does not give them."""
    have, offered = by_name(base), by_name(donor)
    moving = list(names)
    for name in moving:
        for needed in _declared(offered.get(name)).keys() & offered.keys() - set(moving):
            if needed not in have or _refuses(offered[name], have[needed]):
                moving.append(needed)
    return set(moving)


def requirement_on(package: Locked | None, name: str) -> str | None:
    """Return the specifier, perhaps empty, that a package declares for another; None if it names none."""
    return _declared(package).get(name)


def units(good: Lock, bad: Lock) -> list[Unit]:
    """The changes, each after those that it needs. Packages that pin each other form one unit."""
    before, after = by_name(good), by_name(bad)
    names = changed(good, bad)
    if "torch" in names:
        stack = with_stack(["torch"], good, bad) - {"torch"}
        names = [name for name in names if name not in stack]
    # A package that merely arrives seldom disturbs the others, and one that leaves often does.
    names.sort(key=lambda name: (name not in after, name in before))
    ordered = _dependencies_first(names, after)
    unit_of: dict[str, Unit] = {name: (name,) for name in ordered}
    for name in ordered:
        for other in unit_of.keys() & _declared(after.get(name)).keys():
            if _refuses(after.get(name), before.get(other)) and _refuses(before.get(name), after.get(other)):
                joined = tuple(dict.fromkeys(unit_of[other] + unit_of[name]))
                unit_of.update(dict.fromkeys(joined, joined))
    return list(dict.fromkeys(unit_of[name] for name in reversed(ordered)))[::-1]


def _dependencies_first(names: list[str], packages: Mapping[str, Locked]) -> list[str]:
    ordered: list[str] = []
    waiting = set(names)

    def visit(name: str) -> None:
        if name in waiting:
            waiting.remove(name)
            for needed in _declared(packages.get(name)):
                visit(needed)
            ordered.append(name)

    for name in names:
        visit(name)
    return ordered


def _refuses(package: Locked | None, other: Locked | None) -> bool:
    specifier = other and requirement_on(package, other.name)
    if not (other and specifier):
        return False
    return not rules.parse(other.name + specifier).specifier.contains(other.version, prereleases=True)


def _declared(package: Locked | None) -> dict[str, str]:
    declared = {}
    for line in package.requires if package else ():
        with suppress(InvalidRequirement):  # old releases hold lines that today's grammar refuses
            declared[rules.name_of(line)] = str(rules.parse(line).specifier)
    return declared
