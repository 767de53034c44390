"""Which releases of which packages a grid has."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from fixedin.environments import rules
from fixedin.environments.releases import ReleaseLists, newest_of_each_minor
from fixedin.environments.request import no_such_package
from fixedin.model.workspace import Origin, Package
from fixedin.util.errors import InputError
from fixedin.workspace import values


class GridAxis(Struct, frozen=True, kw_only=True):
    """One package's releases to run, among all that it has."""

    name: str
    versions: tuple[str, ...]  # oldest first
    published: tuple[str, ...]  # every release that an installer would consider
    sampled: bool = False  # each version stands for its minor
    declared: str | None = None  # the project's own specifier, where it depends on the package


def declared_specifiers(requirements: Iterable[str]) -> dict[str, str]:
    """What a project asks of each dependency. One that depends on a marker limits nothing here."""
    declared: dict[str, SpecifierSet] = {}
    for text in requirements:
        name, requirement = rules.name_of(text), rules.parse(text)
        specifier = declared.setdefault(name, SpecifierSet())
        declared[name] = specifier if requirement.marker else specifier & requirement.specifier
    return {name: str(specifier) for name, specifier in declared.items()}


def default_axes(declared: Mapping[str, str], known: Mapping[str, Package]) -> dict[str, Origin]:
    """The project's dependencies on packages that the catalogue knows, within both their ranges."""
    shared = [name for name in known if name in declared]
    if not shared:
        raise InputError(
            f"No axis is given, and no project here depends on any of {', '.join(known)}.",
            'Add --axis "torch>=2.0", or `axes` under [tool.fixedin] in pyproject.toml.',
        )
    return {f"{name}{SpecifierSet(declared[name]) & known[name].specifier}": Origin() for name in shared}


def parse_axes(asked: Mapping[str, Origin]) -> dict[str, Origin]:
    """Validate and normalise the requirements that name axes."""
    parsed = {}
    for text, origin in asked.items():
        try:
            requirement = values.requirement(text)
        except InputError as error:
            raise origin.error(f"The axis {error.problem}", 'Write it like "torch>=2.0,<2.5".') from None
        if rules.parse(requirement).marker or rules.parse(requirement).extras:
            hint = "Give its name and range alone, and ask for extras through --with."
            raise origin.error(f"The axis {text!r} has a marker or an extra.", hint)
        parsed[requirement] = origin
    return parsed


def grid_axes(
    asked: Mapping[str, Origin],
    releases: ReleaseLists,
    declared: Mapping[str, str],
    *,
    sampled: bool,
    at_hand: Callable[[str], Sequence[str]] | None = None,
) -> list[GridAxis]:
    """Several requirements on one package add up. With `at_hand`, no index is asked."""
    chosen: dict[str, set[str]] = {}
    published: dict[str, Sequence[str]] = {}
    for text, origin in asked.items():
        name, specifier = rules.name_of(text), rules.parse(text).specifier
        if at_hand:
            published[name] = at_hand(name)
            found = list(specifier.filter(published[name]))
        else:
            # Afresh, since bounds that miss yesterday's release would leave it uncapped.
            project = releases.project(name, fresh=True)
            if project is None:
                raise no_such_package(name, origin)
            published[name] = [v for v in project.versions() if "+" not in v and not project.is_yanked(v)]
            is_pin = bool(rules.exact_pins([text]))
            found = [v for v in project.versions(str(specifier)) if is_pin or not project.is_yanked(v)]
        if not (found := [version for version in found if "+" not in version]):
            known = published[name]
            hint = f"Its releases run from {known[0]} to {known[-1]}." if known else "It has none here."
            raise origin.error(f"The axis {text} is empty: no release of {name} matches.", hint)
        chosen.setdefault(name, set()).update(found)
    return [
        GridAxis(
            name=name,
            versions=tuple(newest_of_each_minor(versions) if sampled else sorted(versions, key=Version)),
            published=tuple(published[name]),
            sampled=sampled,
            declared=declared.get(name),
        )
        for name, versions in chosen.items()
    ]
