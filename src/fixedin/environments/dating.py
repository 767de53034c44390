"""Hold uv to a date on an index that gives no upload times, as many mirrors do."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace
from packaging.utils import canonicalize_name

from fixedin.environments.releases import Project, ReleaseLists
from fixedin.util.errors import Uninstallable
from fixedin.workspace.release_table import ReleaseTable

_UNDATED = re.compile(r"([\w.-]+?)-\d\S* is missing an upload date")


def with_known_dates(project: Project, table: ReleaseTable) -> Project:
    """The project, with the table's day for each file that has no upload time."""
    releases = {}
    for version, files in project.releases.items():
        if day := table.released(project.name, version):
            known = datetime.fromisoformat(day).replace(tzinfo=UTC)
            files = tuple(replace(file, uploaded=file.uploaded or known) for file in files)
        releases[version] = files
    return Project(project.name, releases)


def released_by(project: Project, date: datetime) -> str | None:
    """A specifier for the releases that existed at a date. None where none is known to have."""
    first_uploads: dict[str, datetime] = {}
    for version, files in project.releases.items():
        if uploads := [file.uploaded for file in files if file.uploaded]:
            first_uploads[version] = min(uploads)
    specifier, later = None, ""
    for version, uploaded in first_uploads.items():
        if uploaded <= date:
            specifier = f"<={version}{later}"
        else:
            later += f",!={version}"  # it counts only below a higher release, as a late backport does
    return specifier


def exempt(names: Iterable[str]) -> list[str]:
    """The options by which uv takes these packages whatever their upload times."""
    return [f"--exclude-newer-package={name}=false" for name in sorted(names)]


class Dating:
    """Runs uv as of a date. A package that uv cannot date is held to the releases known to have existed."""

    def __init__(self, sources: ReleaseLists, as_of: str | None, folder: Path) -> None:
        self._sources = sources
        self._date = datetime.fromisoformat(as_of) if as_of else None
        self._options = ["--exclude-newer", as_of] if as_of else []
        self._file = folder / "dated.txt"
        self._limits: dict[str, str | None] = {}

    @property
    def undated(self) -> set[str]:
        """The packages that were resolved today, since nothing dates them."""
        return {name for name, specifier in self._limits.items() if specifier is None}

    def run(self, uv: Callable[[list[str]], str], constraints: str = "--constraints") -> None:
        """Call `uv` with further options until it finds no new package to be undated. It returns its log."""
        while True:
            problem = None
            try:
                log = uv(self._current_options(constraints))
            except Uninstallable as error:
                log, problem = error.log, error
            found = {str(canonicalize_name(name)) for name in _UNDATED.findall(log)} - self._limits.keys()
            if not found:
                break
            for name in found:
                self._limits[name] = self._limit(name)
        if problem:
            raise problem

    def _current_options(self, constraints: str) -> list[str]:
        if not self._limits:
            return self._options
        self._file.write_text(_as_constraints(self._limits))
        return [*self._options, *exempt(self._limits), constraints, str(self._file)]

    def _limit(self, name: str) -> str | None:
        assert self._date is not None
        if self._date > datetime.now(UTC) - timedelta(days=1):
            return ""  # today's releases are the ones asked for
        project = self._sources.project(name)
        return released_by(project, self._date) if project else None


def _as_constraints(limits: Mapping[str, str | None]) -> str:
    return "".join(f"{name}{specifier}\n" for name, specifier in limits.items() if specifier)
