"""Join what the mechanisms found into one list, without repeats or what the versions contradict."""

from collections.abc import Iterable

from msgspec.structs import replace
from packaging.requirements import Requirement

from fixedin.diagnose.advice import Advice, AdviceSource
from fixedin.listings.version_evidence import Listing
from fixedin.model.packages import OTHER_BUILDS
from fixedin.model.pythons import PYTHON


def advice_and_hints(found: Iterable[Advice], listing: Listing) -> tuple[list[Advice], list[Advice]]:
    """Each by source. What only repeats a surer source is folded into it."""
    advice: list[Advice] = []
    doubtful = []
    for each in sorted(found, key=_rank):
        checked = _against_versions(_for_installed_builds(each, listing), listing)
        if checked.is_hint:
            doubtful.append(checked)
            continue
        at = _place_of_repeated(checked, advice)
        if at is None:
            advice.append(checked)
        else:
            advice[at] = replace(advice[at], notes=(*advice[at].notes, *checked.notes))
    hints: list[Advice] = []
    for hint in doubtful:
        if _place_of_repeated(hint, [*advice, *hints]) is None:
            hints.append(hint)
    return advice, hints


def _rank(advice: Advice) -> tuple[bool, int]:
    """A bug that offers no release comes last: the text's versions are clear of it, or it has no fix."""
    return advice.source is AdviceSource.BUG and not advice.install, list(AdviceSource).index(advice.source)


def _place_of_repeated(advice: Advice, surer: Iterable[Advice]) -> int | None:
    for at, other in enumerate(surer):
        if _repeats(advice, other):
            return at
    return None


def _repeats(advice: Advice, surer: Advice) -> bool:
    """Whether a surer source has already said where these packages should move."""
    if advice.source is AdviceSource.BUG or not advice.install:
        return False
    if advice.source is surer.source:
        return advice.install == surer.install
    return _packages(advice) <= _packages(surer)


def _packages(advice: Advice) -> set[str]:
    return {Requirement(each).name for each in advice.install}


def _for_installed_builds(advice: Advice, listing: Listing) -> Advice:
    """Name opencv-python-headless to one who has it, and move together all the builds that they have."""
    package = advice.package
    builds = [name for name in (package, *OTHER_BUILDS.get(package, ())) if name in listing.versions]
    if builds in ([], [package]):
        return advice
    install, together = [], {}
    for alternative in advice.install:
        line = [alternative]
        if Requirement(alternative).name == package:
            line = [alternative.replace(package, name, 1) for name in builds]
        first, *others = *line, *advice.together.get(alternative, ())
        install.append(first)
        if others:
            together[first] = tuple(others)
    return replace(advice, package=builds[0], install=tuple(install), together=together)


def _against_versions(advice: Advice, listing: Listing) -> Advice:
    """Leave out what is installed already. If that is the best alternative, the advice is only a hint."""
    if advice.source is AdviceSource.BUG:
        return advice  # its fixes were found for these versions
    met = [each for each in advice.install if _is_met(Requirement(each), listing)]
    if not met:
        return advice
    if met[0] != advice.install[0]:
        return replace(advice, install=tuple(each for each in advice.install if each not in met))
    if advice.is_hint:
        return advice  # it has given its own reason for doubt
    name = Requirement(met[0]).name
    version = _version_of(name, listing)
    why = (
        f"{advice.why}, but the text says {name} {version}, which should work: check which one is imported,"
        " and restart a notebook after installing"
    )
    return replace(advice, why=why, is_hint=True)


def _version_of(name: str, listing: Listing) -> str | None:
    if name == PYTHON:
        return listing.python
    return listing.full_versions.get(name)


def _is_met(requirement: Requirement, listing: Listing) -> bool:
    """A version such as "4.52" meets it only if the whole series does."""
    name = requirement.name
    version = _version_of(name, listing)
    if not version:
        return False
    ends = [version]
    if name in listing.partial or (name == PYTHON and version == listing.python_minor):
        ends.append(f"{version}.999")
    return all(requirement.specifier.contains(each, prereleases=True) for each in ends)
