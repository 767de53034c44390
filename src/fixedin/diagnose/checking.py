"""Check advice against the versions that the text gives."""

from msgspec.structs import replace
from packaging.requirements import Requirement

from fixedin.diagnose.advice import Advice, Source
from fixedin.listings.version_evidence import PYTHON, Listing


def against_versions(advice: Advice, listing: Listing) -> Advice:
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
