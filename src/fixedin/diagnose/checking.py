"""Join what the mechanisms found into one list, without repeats or what the versions contradict."""

from collections.abc import Iterable

from msgspec.structs import replace
from packaging.requirements import Requirement

from fixedin.diagnose.advice import Advice, Source
from fixedin.listings.version_evidence import Listing
from fixedin.model.pythons import PYTHON


def in_order(found: Iterable[Advice], listing: Listing) -> list[Advice]:
    """By source, with the hints last. What only repeats a surer source is folded into it."""
    checked = [_against_versions(each, listing) for each in found]
    kept: list[Advice] = []
    for advice in sorted(checked, key=lambda each: (each.is_hint, list(Source).index(each.source))):
        repeated = [at for at, surer in enumerate(kept) if _repeats(advice, surer)]
        if not repeated:
            kept.append(advice)
        elif not advice.is_hint:
            surer = kept[repeated[0]]
            kept[repeated[0]] = replace(surer, notes=(*surer.notes, *advice.notes))
    return kept


def _repeats(advice: Advice, surer: Advice) -> bool:
    """Whether a surer source has already said where these packages should move."""
    if advice.source is Source.BUG or not advice.install:
        return False
    if advice.source is surer.source:
        return advice.install == surer.install
    return _packages(advice) <= _packages(surer)


def _packages(advice: Advice) -> set[str]:
    return {Requirement(each).name for each in advice.install}


def _against_versions(advice: Advice, listing: Listing) -> Advice:
    """Leave out what is installed already. If that is the best alternative, the advice is only a hint."""
    if advice.source is Source.BUG:
        return advice  # its fixes were found for these versions
    met = [each for each in advice.install if _is_met(Requirement(each), listing)]
    if not met:
        return advice
    if met[0] != advice.install[0]:
        return replace(advice, install=tuple(each for each in advice.install if each not in met))
    name = Requirement(met[0]).name
    version = listing.python if name == PYTHON else listing.full_versions[name]
    why = (
        f"{advice.why}, but the text says {name} {version}, which should work: check which one is imported,"
        " and restart a notebook after installing"
    )
    return replace(advice, why=why, is_hint=True)


def _is_met(requirement: Requirement, listing: Listing) -> bool:
    """A version such as "4.52" meets it only if the whole series does."""
    name = requirement.name
    version = listing.python if name == PYTHON else listing.full_versions.get(name)
    if not version:
        return False
    ends = [version]
    if name in listing.partial or (name == PYTHON and version == listing.python_minor):
        ends.append(f"{version}.999")
    return all(requirement.specifier.contains(each, prereleases=True) for each in ends)
