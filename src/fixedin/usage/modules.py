"""The project's own modules: which file an import means, and the name by which a file is imported."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from msgspec import Struct

from fixedin.model.packages import is_known_module

_SUFFIXES = (".py", ".pyx", ".pyi", *EXTENSION_SUFFIXES)


class Module(Struct, frozen=True):
    name: str
    file: str
    folder: str  # what has to be on sys.path; both are relative to the project's folder


class OwnModules:
    """Finds modules as Python would. A module is its path with no suffix: a file's stem, or a folder."""

    def __init__(self, root: Path, scripts: Iterable[Path]) -> None:
        self._root = root
        self._entries = cache(_entries)
        self._folder_of = cache(lambda file: (root / file).parent)
        self.find = cache(self._find)
        self.source_of = cache(self._source_of)
        self._search_path = cache(self._search_path_from)
        # A script may put any folder on sys.path.
        self._folders_with: dict[str, dict[Path, None]] = {}
        for script in scripts:
            path = script.with_suffix("")
            while path != root and path.is_relative_to(root):
                self._folders_with.setdefault(path.name, {})[path.parent] = None
                path = path.parent

    def _find(self, module: str, file: str) -> Path | None:
        """The top-level module, or for a relative import the package, that an import in a file means."""
        folder = self._folder_of(file)
        dots = len(module) - len(module.lstrip("."))
        if dots:
            return Path(os.path.normpath(folder.joinpath(*[".."] * (dots - 1))))
        top, _, rest = module.partition(".")
        if top in sys.stdlib_module_names and top not in ("test", "code"):
            return None
        for place in self._search_path(folder):
            if self.source_of(place / top):
                return place / top
            # An installed package wins over a plain folder, such as datasets/ with data in it.
            if rest and self.exists(place / top / rest.partition(".")[0]):
                return place / top
        if is_known_module(module):
            return None
        for place in self._folders_with.get(top, ()):
            if not self.is_package(place) or folder.is_relative_to(place):
                return place / top
        return None

    def _search_path_from(self, folder: Path) -> list[Path]:
        places = []
        for place in (folder, *folder.parents):
            if place == self._root or not place.is_relative_to(self._root):
                break
            if not self.is_package(place):
                places.append(place)
        places += [self._root, self._root / "src"]
        if self.is_package(self._root):
            places.append(self._root.parent)
        return places

    def is_package(self, folder: Path) -> bool:
        return "__init__.py" in self._entries(folder)

    def exists(self, module: Path) -> bool:
        return bool(self.source_of(module) or self._entries(module))

    def _source_of(self, module: Path) -> Path | None:
        if self.is_package(module):
            return module / "__init__.py"
        for suffix in _SUFFIXES:
            if module.name + suffix in self._entries(module.parent):
                return module.parent / (module.name + suffix)
        return None

    def importable(self, script: Path) -> Module | None:
        """How to import a file: from above its outermost package, or else from its own folder."""
        folder = script.parent
        for above in script.parents:
            if above.is_relative_to(self._root) and self.is_package(above) and above != self._root:
                folder = above.parent
        parts = list(script.relative_to(folder).with_suffix("").parts)
        if parts[-1] == "__init__":
            parts.pop()
        if not parts or not all(part.isidentifier() for part in parts):
            return None
        file = script.relative_to(self._root).as_posix()
        return Module(".".join(parts), file, folder.relative_to(self._root).as_posix())


def _entries(folder: Path) -> frozenset[str]:
    try:
        return frozenset(path.name for path in folder.iterdir())
    except OSError:
        return frozenset()
