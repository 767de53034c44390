"""Facts about packages that their metadata does not state, read from packages.toml."""

from importlib.resources import files

import msgspec
from msgspec import Struct
from packaging.utils import canonicalize_name


class FormerName(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    before: str  # the first release under the present name


class _PackageFacts(Struct, frozen=True, forbid_unknown_fields=True):
    familiar: tuple[str, ...]
    built_with_torch: tuple[str, ...]
    compiled_for_torch: frozenset[str]
    heavy: frozenset[str]
    well_known: frozenset[str]
    aliases: dict[str, str]
    same_code: dict[str, str]
    other_builds: dict[str, tuple[str, ...]]
    former_names: dict[str, FormerName]
    modules: dict[str, tuple[str, ...]]


_FACTS = msgspec.toml.decode(
    files("fixedin.model").joinpath("packages.toml").read_bytes(), type=_PackageFacts
)

FAMILIAR = _FACTS.familiar
BUILT_WITH_TORCH = _FACTS.built_with_torch
COMPILED_FOR_TORCH = _FACTS.compiled_for_torch
HEAVY = _FACTS.heavy
ALIASES = _FACTS.aliases
SAME_CODE = _FACTS.same_code
OTHER_BUILDS = _FACTS.other_builds
FORMER_NAMES = _FACTS.former_names


def distributions_of(module: str) -> tuple[str, ...]:
    """The distributions that may install a module, the usual one first. The name may be dotted."""
    parts = module.split(".")
    for name in (".".join(parts[:2]), parts[0]):
        if name in _FACTS.modules:
            return _FACTS.modules[name]
    return (canonicalize_name(parts[0]),)


def distribution_of(module: str) -> str:
    """The distribution that usually installs a module: `pyyaml` for `yaml.loader`."""
    return distributions_of(module)[0]


def is_known_module(module: str) -> bool:
    """Whether the distribution of a module is known, and not guessed from the module's name."""
    name = distribution_of(module)
    if name != canonicalize_name(module.partition(".")[0]) or module.partition(".")[0] in _FACTS.modules:
        return True
    return name in FAMILIAR or name in COMPILED_FOR_TORCH or name in _FACTS.well_known
