"""The API histories that this machine has: shipped, in the workspace, and in the cache."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import Path

from packaging.utils import canonicalize_name

from fixedin.api.history import FORMAT, History
from fixedin.environments.cache import default_root
from fixedin.workspace.overlay import prevailing

FOLDER = "api"


class Library:
    """Where several folders hold a package, `prevailing` chooses."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._paths: dict[str, list[Path]] = {}
        for path in (path for folder in dict.fromkeys(folders) for path in sorted(folder.glob("*.zip"))):
            self._paths.setdefault(path.stem, []).append(path)
        self._histories: dict[str, History | None] = {}
        self._roots: dict[str, History | None] = {}

    @property
    def packages(self) -> list[str]:
        return [*self._paths]

    def of_package(self, package: str) -> History | None:
        if package not in self._histories:
            usable = [
                each for each in map(History, self._paths.get(package, ())) if each.head.format == FORMAT
            ]
            self._histories[package] = prevailing(usable, attrgetter("releases")) if usable else None
        return self._histories[package]

    def of_module(self, name: str) -> History | None:
        """The history of the package that installs the top-level module of this dotted name."""
        root = name.partition(".")[0]
        if root not in self._roots:
            named = self.of_package(canonicalize_name(root))
            candidates = [named] if named and root in named.head.roots else self
            self._roots[root] = next((each for each in candidates if root in each.head.roots), None)
        return self._roots[root]

    def __iter__(self) -> Iterator[History]:
        return filter(None, map(self.of_package, self._paths))


def cache_folder(chosen: Path | None) -> Path:
    return (chosen or default_root()).expanduser()
