"""How a package's releases supply a name that another package needs.

Working that out opens much of a history, so `write_table` keeps the answers beside the histories. They are
used for as long as the history is the one that they were worked out from.
"""

from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from fixedin.api import facts
from fixedin.api.history import History
from fixedin.api.known_names import has_complete_stubs
from fixedin.api.library import ApiHistories
from fixedin.api.lookup import Access, Name, NameLookup, definitions, read
from fixedin.api.release_sets import NO_RELEASES, ReleaseSet
from fixedin.util.fs import write_atomically

TABLE_FILE = "supplies.json"
_REVISION = 1  # raise it with any change to what `_work_out` gives


class ModuleImport(Struct, frozen=True, array_like=True):
    """An import of another package that runs when a name is loaded."""

    module: str
    name: str
    releases: int


class Supply(Struct, frozen=True, array_like=True):
    lacking: int  # the releases in which using the name fails
    is_own: bool  # false for a name that may be another distribution's, as under `google`
    imports: list[ModuleImport]  # those that importing the package itself does not already need


class _Entry(Struct, frozen=True):
    source: str  # the history that it was worked out from
    names: msgspec.Raw  # a Supply for each, decoded only for the packages that are asked about


@lru_cache(maxsize=20_000)
def supply(histories: ApiHistories, owner: History, name: str) -> Supply:
    return _stored(owner).get(name) or _work_out(histories, owner, name)


def write_table(folder: Path) -> None:
    """Work out every name that a history in the folder needs of another there."""
    histories = ApiHistories([folder])
    supplies: dict[History, dict[str, Supply]] = {}
    for importer in histories:
        for name in importer.names(facts.NEEDS):
            owner = histories.of_module(name)
            if owner and owner is not importer:
                supplies.setdefault(owner, {})[name] = supply(histories, owner, name)
    table = {}
    for owner, names in supplies.items():
        table[owner.package] = _Entry(_source(owner), msgspec.Raw(msgspec.json.encode(names, order="sorted")))
    if table:
        write_atomically(folder / TABLE_FILE, msgspec.json.encode(table, order="sorted") + b"\n")


def _source(history: History) -> str:
    return f"{_REVISION}:{history.file.checksum}"


@lru_cache(maxsize=256)
def _stored(owner: History) -> dict[str, Supply]:
    """Nothing if the table is missing, damaged or out of date: it only saves time."""
    try:
        table = msgspec.json.decode(owner.path.with_name(TABLE_FILE).read_bytes(), type=dict[str, _Entry])
        entry = table.get(owner.package)
        if entry and entry.source == _source(owner):
            return msgspec.json.decode(entry.names, type=dict[str, Supply])
    except (OSError, msgspec.DecodeError):
        pass
    return {}


def _work_out(histories: ApiHistories, owner: History, text: str) -> Supply:
    path, _, keyword = text.removesuffix(")").partition("(")
    lookup = read(histories, owner, Name(path, keyword))
    lacking = lookup.absent
    if lookup.unlisted:
        lacking |= lookup.unlisted & (_without_module(histories, lookup) | _before_listing(lookup))
    parts = path.split(".")
    is_shared = bool(owner.span(parts[0], facts.ANY_SUBMODULE))
    is_own = not is_shared or bool(parts[1:] and owner.span(".".join(parts[:2])))
    return Supply(int(lacking), is_own, _imports_behind(owner, path))


def _imports_behind(owner: History, path: str) -> list[ModuleImport]:
    """One import of each package by the name's module, as of setuptools by `torch.utils.cpp_extension`."""
    found: list[ModuleImport] = []
    left = owner.everything
    while module := owner.module_of(path, left):
        here = left & owner.span(module)
        left = left.without(here)
        covered: dict[str, ReleaseSet] = {}
        for name, releases in sorted(owner.marked(module, facts.IMPORTED).items()):
            root = name.partition(".")[0]
            if root not in covered:
                covered[root] = _always_needing(owner, root)
            new = (releases & here).without(covered[root])
            covered[root] |= new
            if new:
                found.append(ModuleImport(module, name, int(new)))
    return found


@lru_cache(maxsize=2000)
def _always_needing(history: History, root: str) -> ReleaseSet:
    """The releases that cannot even be imported without this top-level module."""
    found = NO_RELEASES
    for need, releases in history.needs:
        if need.root == root and "." not in need.entry and not need.optional:
            found |= releases
    return found


def _without_module(histories: ApiHistories, lookup: NameLookup) -> ReleaseSet:
    """The releases that lack a module in the name's path, though it is a file in others."""
    module = lookup.history.module_of(lookup.name.path)
    return read(histories, lookup.history, Name(module, access=Access.MODULE)).absent


def _before_listing(lookup: NameLookup) -> ReleaseSet:
    """The releases well before a public name was first listed, where the stubs are known to keep up."""
    history = lookup.history
    if lookup.present.first < 1 or not has_complete_stubs(history.package) or "._" in lookup.name.path:
        return NO_RELEASES
    if not any(_is_in_stub(history, place) for place in definitions(history, lookup.name.path)):
        return ReleaseSet.between(0, lookup.present.first)
    # A stub may list a name one minor release after the compiled code has it.
    previous = history.versions[lookup.present.first - 1]
    spared = history.only(f"{previous.major}.{previous.minor}", partial=True)
    return ReleaseSet.between(0, spared.first)


def _is_in_stub(history: History, place: str) -> bool:
    return bool(history.span(history.module_of(place), facts.ANY_SUBMODULE))
