"""The API histories that this machine has: shipped, in the workspace, and in the cache."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from packaging.utils import canonicalize_name

from fixedin.api.history import History
from fixedin.api.history_file import FORMAT
from fixedin.environments.cache import default_root
from fixedin.workspace.overlay import prevailing

FOLDER = "api"


class ApiHistories:
    """The histories in some folders, each opened when it is first asked for."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._paths: dict[str, list[Path]] = {}
        for folder in dict.fromkeys(folders):
            for path in sorted(folder.glob("*.zip")):
                self._paths.setdefault(path.stem, []).append(path)
        self._histories: dict[str, History | None] = {}
        self._roots: dict[str, History | None] = {}

    @property
    def packages(self) -> list[str]:
        return [*self._paths]

    def of_package(self, package: str) -> History | None:
        """Where several folders hold the package, `prevailing` chooses."""
        if package not in self._histories:
            copies = map(History, self._paths.get(package, ()))
            usable = [history for history in copies if history.head.format <= FORMAT]
            self._histories[package] = prevailing(usable, _what_was_read) if usable else None
        return self._histories[package]

    def of_module(self, name: str) -> History | None:
        """The history of the package that installs the top-level module of this dotted name."""
        root = name.partition(".")[0]
        if root not in self._roots:
            self._roots[root] = self._installing(root)
        return self._roots[root]

    def __iter__(self) -> Iterator[History]:
        return filter(None, map(self.of_package, self._paths))

    def _installing(self, root: str) -> History | None:
        named = self.of_package(canonicalize_name(root))
        if named and root in named.head.roots:
            return named
        if root in sys.stdlib_module_names:
            return None
        for history in self:
            if root in history.head.roots:
                return history
        return None


def _what_was_read(history: History) -> list[str]:
    """The releases, and again those whose messages it has: a copy in format 1 is out of date too."""
    whole = set(history.releases) - set(history.head.names_only)
    return [*history.releases, *(f"{release} messages" for release in whole)]


def cache_folder(chosen: Path | None) -> Path:
    return (chosen or default_root()).expanduser()
