"""What release lists say before any probe: which releases to search, on which Python, at what cost."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from fixedin.environments import pythons
from fixedin.environments.cache import Cache
from fixedin.environments.releases import File, Project, best_file
from fixedin.environments.request import no_such_package
from fixedin.environments.sources import Sources
from fixedin.environments.targets import Target
from fixedin.model.pythons import MINORS
from fixedin.model.workspace import Origin
from fixedin.util.errors import InputError

_NEW_TORCH, _COMPILING = 1, 2


def project_of(sources: Sources, package: str) -> Project:
    """A package's releases, asked for afresh since yesterday's release may be the fix."""
    project = sources.project(package, fresh=True)
    if project is None:
        raise no_such_package(package, Origin())
    return project


def releases_in(project: Project, specifier: str, *, prereleases: bool) -> list[str]:
    versions = [v for v in project.versions(specifier, prereleases=prereleases) if "+" not in v]
    if versions:
        return versions
    known = list(project.releases)
    hint = f"Its releases run from {known[0]} to {known[-1]}." if known else "It has no releases at all."
    if project.versions(specifier, prereleases=True):
        hint = "Only pre-releases do: add --pre."
    raise InputError(f"No release of {project.name} matches {specifier!r}.", hint)


def landmarks(versions: Sequence[str]) -> set[str]:
    """The first release of each minor: most bugs that live for only a few releases arrive in one."""
    return set({Version(version).release[:2]: version for version in reversed(versions)}.values())


def allowed_pythons(requires_python: str) -> list[str]:
    now = datetime.now(UTC)
    every = [f"3.{minor}" for minor in range(MINORS[0], now.year - 2011 - (now.month < 11) + 1)]
    wanted = SpecifierSet(requires_python)
    allowed = [each for each in every if any(wanted.contains(f"{each}.{patch}") for patch in range(100))]
    if not allowed:
        problem = (
            f"The script's requires-python, {requires_python!r}, allows none of {every[0]} to {every[-1]}."
        )
        raise InputError(problem, "Widen it, or give --python.")
    return allowed


def best_python(
    searched: Sequence[Sequence[File]], held: Sequence[Sequence[File]], allowed: Sequence[str], target: Target
) -> str:
    """The Python that suits every held release and most of those searched; then the nearest their time."""
    usual = Version(pythons.default_python([*searched, *held])).minor

    def suited(releases: Sequence[Sequence[File]], python: str) -> int:
        files = [(best_file(release, python, target), release) for release in releases]
        return sum(
            bool(file) and not pythons.lacks_its_wheel(file, release, target) for file, release in files
        )

    def rank(python: str) -> tuple[int, ...]:
        return -suited(held, python), -suited(searched, python), abs(Version(python).minor - usual)

    return min(allowed, key=rank)


def costs(
    sources: Sources,
    cache: Cache,
    target: Target,
    project: Project,
    python: str | None,
    moves_torch: Callable[[], bool],
) -> Callable[[str], int]:
    """What probing each release costs: gigabytes for a new torch, and compiling where there is no wheel."""

    def is_stored(torch: Project, version: str) -> bool:
        file = best_file(torch.files(version), python, target) if python else None
        prefix = f"packages/torch-{version}-{file.sha256[:12] if file else ''}"
        return any(name.startswith(prefix) for name in cache.names("packages"))

    def cost(version: str) -> int:
        files = project.files(version)
        if python and pythons.lacks_its_wheel(best_file(files, python, target), files, target):
            return _COMPILING
        if project.name == "torch":
            return 0 if is_stored(project, version) else _NEW_TORCH
        torch = sources.project("torch") if moves_torch() else None
        due = torch and _newest_as_of(torch, files, python, target)
        return _NEW_TORCH if torch and due and not is_stored(torch, due) else 0

    return cost


def _newest_as_of(project: Project, pinned: Sequence[File], python: str | None, target: Target) -> str | None:
    """The release that an unpinned dependency is likely to resolve to beside the pinned one."""
    date = pythons.as_of(pinned, datetime.now(UTC))
    for version in reversed(project.versions()):
        files = project.files(version)
        file = best_file(files, python, target) if python else next(iter(files), None)
        if file and not (date and file.uploaded and file.uploaded > date):
            return version
    return None
