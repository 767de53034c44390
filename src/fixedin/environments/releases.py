"""What an index offers of one package. Pure."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Protocol

from msgspec import Struct
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import Version

from fixedin.environments.targets import Target
from fixedin.model.pythons import allows_python


class File(Struct, frozen=True, array_like=True):
    """A wheel or source archive on an index."""

    filename: str
    url: str
    sha256: str = ""
    size: int = 0
    uploaded: datetime | None = None
    requires_python: str = ""
    yanked: bool = False

    @property
    def is_wheel(self) -> bool:
        return self.filename.endswith(".whl")

    @property
    def hashed_url(self) -> str:
        return f"{self.url}#sha256={self.sha256}" if self.sha256 else self.url

    def allows(self, python: str) -> bool:
        return _allows(self.requires_python, python)


@cache
def _allows(requires_python: str, python: str) -> bool:
    try:
        return allows_python(requires_python, python)
    except InvalidSpecifier:
        return True  # installers ignore a malformed one too


class Project(Struct, frozen=True):
    """A package's releases, each with its files."""

    name: str
    releases: dict[str, tuple[File, ...]]  # oldest version first; a version may have a +local part

    @property
    def is_dated(self) -> bool:
        """Whether every file has an upload time."""
        return all(file.uploaded for files in self.releases.values() for file in files)

    def versions(self, specifier: str = "", *, prereleases: bool = False) -> list[str]:
        """Return the matching versions in order, yanked ones included."""
        wanted = SpecifierSet(specifier)
        allow = prereleases or bool(wanted.prereleases)
        return [version for version in self.releases if wanted.contains(version, prereleases=allow)]

    def spelling(self, version: str) -> str | None:
        """The index's own name for a version: 6.0 for 6.0.0."""
        if version in self.releases:
            return version
        wanted = Version(version)
        return next((known for known in self.releases if Version(known) == wanted), None)

    def files(self, version: str) -> tuple[File, ...]:
        return self.releases.get(self.spelling(version) or "", ())

    def is_yanked(self, version: str) -> bool:
        files = self.files(version)
        return bool(files) and all(file.yanked for file in files)


class ReleaseLists(Protocol):
    """Where pure code gets the releases of a package. `Sources` is one."""

    def project(self, name: str, *, fresh: bool = False) -> Project | None:
        """None where there is no such package. With `fresh`, no cached list will do."""

    def with_release(self, name: str, version: str) -> Project | None:
        """The same, from a list that has this version if any has."""


def best_file(files: Iterable[File], python: str, target: Target) -> File | None:
    """The file that an installer would take: the best wheel, or else the source."""
    usable = [file for file in files if file.allows(python)]
    # By name, backwards, so that among equals the highest build number comes first.
    usable.sort(key=lambda file: file.filename, reverse=True)
    ranked = [(file, rank) for file in usable if (rank := target.rank(file.filename, python)) is not None]
    if ranked:
        return min(ranked, key=lambda pair: (pair[0].yanked, pair[1]))[0]
    return next((file for file in usable if not file.is_wheel), None)


def newest_of_each_minor(versions: Iterable[str]) -> list[str]:
    by_minor = {Version(version).release[:2]: version for version in sorted(versions, key=Version)}
    return list(by_minor.values())
