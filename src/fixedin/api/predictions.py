"""What one package asks of another, and the import errors that follow for a set of versions."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec import Struct

from fixedin.api import facts
from fixedin.api.history import History
from fixedin.api.library import Library
from fixedin.api.lookup import Name, read


class ImportFailure(Struct, frozen=True):
    packages: dict[str, str]  # the importer, then the package that lacks the names
    names: tuple[str, ...]
    module: str  # the first to import one

    @property
    def reason(self) -> str:
        importer, owner = (f"{name} {version}" for name, version in self.packages.items())
        more = f" and {len(self.names) - 1} more" if self.names[1:] else ""
        return (
            f"{importer} cannot be imported: {self.module} needs {self.names[0]}{more}, which {owner} lacks"
        )


class ImportCheck:
    """Whether `import importer` finds, in `owner`, every name that it imports with no guard."""

    def __init__(self, library: Library, importer: History, owner: History) -> None:
        self.packages = importer.package, owner.package
        self._library, self._importer, self._owner = library, importer, owner
        self._absent: dict[str, int] = {}

    def find(self, versions: Mapping[str, str]) -> ImportFailure | None:
        """None also where a version is not given, or is not in the history."""
        importing, owning = (
            each.only(versions.get(each.package, "")) for each in (self._importer, self._owner)
        )
        missing = {
            name: module
            for name, module, releases in (self._needs if importing and owning else ())
            if releases & importing and self._lacking(name) & owning
        }
        if not missing:
            return None
        return ImportFailure(
            {name: versions[name] for name in self.packages}, tuple(missing), next(iter(missing.values()))
        )

    @cached_property
    def _needs(self) -> list[tuple[str, str, int]]:
        return [
            (name, module, releases)
            for name in self._importer.names(facts.NEEDS)
            if name.partition(".")[0] in self._owner.head.roots
            for module, releases in self._importer.values(facts.NEEDS, name)
        ]

    def _lacking(self, name: str) -> int:
        if name not in self._absent:
            self._absent[name] = read(self._library, self._owner, Name(name)).absent
        return self._absent[name]


def import_checks(library: Library) -> Iterator[ImportCheck]:
    """One for each pair of packages of which the first has ever needed the second."""
    for importer in library:
        for owner in dict.fromkeys(filter(None, map(library.of_module, importer.head.needs))):
            if owner is not importer:
                yield ImportCheck(library, importer, owner)


def import_errors(library: Library, versions: Mapping[str, str]) -> list[ImportFailure]:
    return [failure for check in import_checks(library) if (failure := check.find(versions))]


def releases_using(history: History, name: Name, *kinds: str) -> int:
    """The releases whose code mentions another package's name. `kinds` narrows that to `facts.IMPORTS`."""
    root, _, rest = name.path.partition(".")
    parts = rest.removesuffix(".__init__").split(".")
    # A class is imported from several modules, so what comes before it does not count.
    tail = ".".join(parts[-2:] if parts[1:] and parts[-2][0].isupper() else parts[-1:])

    def is_meant(key: str) -> bool:
        if name.parameter:
            return key.endswith((f".{tail}({name.parameter})", f".{tail}.__init__({name.parameter})"))
        path = key.partition("(")[0]
        return f"{path}.".startswith(f"{name.path}.") or ("." in tail and path.endswith(f".{tail}"))

    releases = 0
    for kind in kinds or (facts.IMPORTS, facts.USES):
        for key in history.names(kind):
            if key.startswith(f"{root}.") and is_meant(key):
                releases |= history.span(kind, key)
    return releases
