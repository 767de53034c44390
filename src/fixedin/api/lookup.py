"""Looking a name up in every release at once, through re-exports and base classes."""

import builtins
import enum
import re
import sys
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from fixedin.api import facts
from fixedin.api.facts import (
    ALIAS,
    CLASS,
    CLOSED,
    FIELDS,
    FUNCTION,
    LISTED,
    MAYBE,
    OPEN,
    VARIABLE,
    Parameters,
)
from fixedin.api.history import History
from fixedin.api.library import Library
from fixedin.util.errors import InputError

_MODULE = "m"
_FOREIGN = ">"  # then a full name in another package, which has the answer
_OBJECT = "<object>"  # the name of a member that every class inherits
_DEEPEST = 40
_EMPTY_BASES = {"abc.ABC", "typing.Generic", "typing.Protocol", "typing_extensions.Protocol"}
_NAME = re.compile(r"([^\W\d]\w*(?:\.\w+)*)(?:\(\s*(?:([^\W\d]\w*)\s*=?\s*)?\))?")


class Access(enum.Enum):
    """How code reaches for the last part of a name."""

    ANY = enum.auto()  # from its module import it, or take it from a class or an instance
    MODULE = enum.auto()  # import it
    ATTRIBUTE = enum.auto()  # take it from a module that has just been imported, or from a class
    INSTANCE = enum.auto()  # take it from an instance


class Name(Struct, frozen=True):
    path: str
    parameter: str = ""
    access: Access = Access.ANY

    @classmethod
    def parse(cls, text: str) -> "Name":
        found = _NAME.fullmatch(text.strip().strip("`'\"")) if len(text) < 500 else None
        if not found:
            hint = "Give one such as transformers.AdamW, or 'accelerate.Accelerator(dispatch_batches)'."
            raise InputError(f"{text[:200]!r} is not a Python name.", hint)
        return cls(found[1], found[2] or "")

    @property
    def last(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def owner(self) -> "Name":
        """What has it: a parameter's function, or a name's module or class."""
        access = Access.MODULE if self.access is Access.MODULE else Access.ANY
        return Name(self.path if self.parameter else self.path.rpartition(".")[0], access=access)

    def __str__(self) -> str:
        return f"{self.path}({self.parameter})" if self.parameter else self.path


class Reading(Struct, frozen=True, kw_only=True):
    """What the files say of a name. The integers are sets of the history's releases; the rest lack it."""

    history: History
    name: Name
    present: int
    unknown: int
    unlisted: int  # cannot tell either, but a stub or the class's body would normally list it
    elsewhere: tuple[Name, ...] = ()  # where another package decides, as for an inherited member

    @property
    def absent(self) -> int:
        return self.history.everything & ~(self.present | self.unknown | self.unlisted)


class _Found(Struct, frozen=True):
    releases: int
    value: str  # a value of `facts`, or _MODULE, _FOREIGN, OPEN or LISTED
    module: str = ""
    name: str = ""


def read(library: Library, history: History, name: Name, depth: int = 0) -> Reading:
    walker = _Walker(history)
    found = walker.find(name.path, history.everything, name.access)
    if name.parameter:
        found = [each for callee in found for each in walker.parameter(callee, name.parameter)]
    present = unknown = unlisted = 0
    foreign: dict[Name, int] = {}
    for each in found:
        if each.value.startswith(_FOREIGN):
            target = replace(name, path=each.value[1:])
            foreign[target] = foreign.get(target, 0) | each.releases
        elif each.value in (OPEN, MAYBE):
            unknown |= each.releases
        elif each.value == LISTED:
            unlisted |= each.releases
        else:
            present |= each.releases
    elsewhere = []
    for target, releases in foreign.items():
        # Any release of the other package may be installed, so only what holds for all of them counts.
        other = library.of_module(target.path) if depth < 3 else None
        there = read(library, other, target, depth + 1) if other else None
        if there and not (there.present or there.unknown or there.elsewhere):
            unlisted |= releases if there.unlisted else 0
        elif (
            there
            and other
            and there.present
            and not read(library, other, target.owner, 3).present & ~there.present
        ):
            present |= releases
        else:
            unknown |= releases
            elsewhere.append(target)
    if name.access is Access.ANY and walker.met_instance_attribute:
        return read(library, history, replace(name, access=Access.INSTANCE), depth)
    return Reading(
        history=history,
        name=name,
        present=present,
        unknown=unknown & ~present,
        unlisted=unlisted & ~present & ~unknown,
        elsewhere=tuple(elsewhere),
    )


def signatures(history: History, path: str) -> list[tuple[Parameters, int]]:
    """Each signature that a function, or a class's __init__, is known to have had, with its releases."""
    walker = _Walker(history)
    callees = [each for found in walker.find(path, history.everything) for each in walker.callees(found)]
    return [
        (Parameters.parse(each.value[1:]), each.releases) for each in callees if each.value[0] == FUNCTION
    ]


def definitions(history: History, path: str) -> dict[str, int]:
    """Where the name is defined, behind its re-exports, with the releases for each place."""
    walker = _Walker(history)
    places: dict[str, int] = {}
    for each in (each for found in walker.find(path, history.everything) for each in walker.follow(found)):
        if each.module:
            place = f"{each.module}.{each.name}".rstrip(".")
            places[place] = places.get(place, 0) | each.releases
    return places


class _Walker:
    """Every method gives what is found in some of the releases asked about. The others lack the name."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._depth = 0
        self.met_instance_attribute = False

    def find(self, path: str, releases: int, access: Access = Access.ANY) -> list[_Found]:
        parts = path.split(".")
        if access is Access.MODULE or len(parts) == 1:
            return self._module(path, releases)
        found: list[_Found] = []
        for at in range(len(parts) - 1, 0, -1):
            module = ".".join(parts[:at])
            if here := releases and releases & self._history.span(module):
                releases &= ~here
                step = [_Found(here, _MODULE, module)]
                for number, part in enumerate(parts[at:], at + 1):
                    how = access if number == len(parts) else Access.ANY
                    step = [each for owner in step for each in self._child(owner, part, how)]
                found += step
        return found

    def follow(self, found: _Found) -> list[_Found]:
        """What an alias stands for."""
        if not found.value.startswith(ALIAS):
            return [found]
        target = found.value[1:]
        if target.partition(".")[0] not in self._history.head.roots:
            return [_Found(found.releases, _FOREIGN + target)]
        followed = self._deeper(
            found.releases,
            lambda: [each for step in self.find(target, found.releases) for each in self.follow(step)],
        )
        missed = found.releases & ~_union(followed)
        return [*followed, *[_Found(missed, OPEN)] * bool(missed)]

    def callees(self, found: _Found) -> Iterator[_Found]:
        """The functions that a call to it runs."""
        for each in self.follow(found):
            if not each.value.startswith(CLASS):
                yield each
                continue
            for constructor in self._member(each, "__init__", Access.ATTRIBUTE):
                if constructor.name == _OBJECT and not self._is_built_otherwise(each):
                    yield _Found(constructor.releases, f"{FUNCTION}self")
                else:
                    yield from self.follow(constructor)

    def _is_built_otherwise(self, owner: _Found) -> bool:
        hooks = (self._member(owner, word, Access.ATTRIBUTE) for word in ("__new__", "__init_subclass__"))
        return any(each.name != _OBJECT for found in hooks for each in found)

    def parameter(self, found: _Found, word: str) -> Iterator[_Found]:
        for callee in self.callees(found):
            kind, releases = callee.value[0], callee.releases
            if kind not in (FUNCTION, FIELDS):
                yield callee if kind == _FOREIGN else _Found(releases, OPEN)
                continue
            signature = Parameters.parse(callee.value[1:])
            if word in signature.keywords:
                yield callee
                continue
            if signature.takes_any_keyword:
                yield _Found(releases, OPEN)
            if kind == FIELDS:
                yield from self._inherited_field(callee, word)

    def _inherited_field(self, constructor: _Found, word: str) -> Iterator[_Found]:
        module, owner = constructor.module, constructor.name.partition(".")[0]
        for value, span in self._history.values(module, owner):
            bases = value[2:].split(",") if value.startswith(CLASS) and span & constructor.releases else []
            for base in (base for base in bases if "." in base and not _is_standard(base)):
                for callee in self.callees(_Found(span & constructor.releases, ALIAS + base)):
                    if callee.value[0] not in (FUNCTION, VARIABLE):
                        yield from self.parameter(callee, word)

    def _deeper(self, releases: int, walk: Callable[[], list[_Found]]) -> list[_Found]:
        if self._depth > _DEEPEST:  # a cycle
            return [_Found(releases, OPEN)]
        self._depth += 1
        found = walk()
        self._depth -= 1
        return found

    def _module(self, path: str, releases: int) -> list[_Found]:
        history = self._history
        here = releases & history.span(path)
        parts = path.split(".")
        lineage = [".".join(parts[: at + 1]) for at in range(len(parts))]
        unknown = 0
        for module in lineage[:-1]:
            unknown |= history.span(module, facts.ANY_SUBMODULE)
        for pattern in history.names(facts.HOOKS):
            if any(_matches(pattern, module) for module in lineage):
                unknown |= history.span(facts.HOOKS, pattern)
        found = [_Found(here, _MODULE, path), _Found(releases & unknown & ~here, OPEN)]
        return [each for each in found if each.releases]

    def _child(self, owner: _Found, word: str, access: Access) -> Iterator[_Found]:
        for each in self.follow(owner):
            if each.value == _MODULE:
                yield from self._attribute(each.module, each.releases, word, access)
            elif each.value.startswith(CLASS):
                yield from self._member(each, word, access)
            elif each.value.startswith(_FOREIGN):
                yield _Found(each.releases, f"{each.value}.{word}")
            else:
                yield _Found(each.releases, LISTED if each.value == LISTED else OPEN)

    def _attribute(self, module: str, releases: int, word: str, access: Access) -> Iterator[_Found]:
        history, child = self._history, f"{module}.{word}"
        submodule = history.span(child)
        for value, span in history.values(module, word):
            if value in (VARIABLE, MAYBE) and span & releases & submodule:  # served by __getattr__
                yield _Found(span & releases & submodule, _MODULE, child)
                releases &= ~(span & submodule)
            if span & releases and value != facts.REFUSED:
                yield _Found(span & releases, value, module, word)
            releases &= ~span
        unloaded = history.span(child, facts.UNLOADED) if access is Access.ATTRIBUTE else 0
        for each in self._module(child, releases & ~unloaded) if releases else ():
            if each.value == _MODULE or not history.span(module, facts.ANY_SUBMODULE) & each.releases:
                yield each
                releases &= ~each.releases
        unknown = releases if word.startswith("__") and word.endswith("__") else 0
        for key in history.names(module) if releases else ():
            if key.startswith(facts.PATTERN) and _matches(key[1:], word):
                unknown |= releases & history.span(module, key)
        if unknown:
            yield _Found(unknown, OPEN)
        for openness, span in history.values(module, facts.MODULE):
            if openness != CLOSED and (rest := span & releases & ~unknown):
                yield _Found(rest, openness)

    def _member(self, owner: _Found, word: str, access: Access) -> list[_Found]:
        found: list[_Found] = []
        releases, key = owner.releases, f"{owner.name}.{word}"
        for value, span in self._history.values(owner.module, key):
            if span & releases and (value != facts.ON_INSTANCE or access is not Access.ATTRIBUTE):
                self.met_instance_attribute |= value == facts.ON_INSTANCE
                found.append(_Found(span & releases, value, owner.module, key))
                releases &= ~span
        for base in filter(None, owner.value[2:].split(",")):
            if releases:
                inherited = self._inherited(base, releases, word, access)
                found += inherited
                releases &= ~_union([each for each in inherited if each.module])
        if releases and hasattr(object, word) and not any(each.releases & releases for each in found):
            found.append(_Found(releases, VARIABLE, name=_OBJECT))
        if releases and access is Access.INSTANCE and owner.value[1] != CLOSED:
            found.append(_Found(releases, owner.value[1]))
        return found

    def _inherited(self, base: str, releases: int, word: str, access: Access) -> list[_Found]:
        if base in (OPEN, LISTED):
            return [_Found(releases, base)]
        if base in _EMPTY_BASES or base == "builtins.object":
            return []
        if _is_standard(base):
            known = _standard_class(base)
            return (
                [_Found(releases, VARIABLE if known else OPEN)] if not known or hasattr(known, word) else []
            )
        return self._deeper(releases, lambda: [*self._child(_Found(releases, ALIAS + base), word, access)])


def _union(found: list[_Found]) -> int:
    releases = 0
    for each in found:
        releases |= each.releases
    return releases


def _matches(pattern: str, text: str) -> bool:
    try:
        return bool(re.fullmatch(pattern, text))
    except re.error:  # an f-string that only looked like a pattern
        return False


def _is_standard(name: str) -> bool:
    return name.partition(".")[0] in sys.stdlib_module_names


def _standard_class(name: str) -> type | None:
    """A built-in or a collection. Nothing is imported for a name that came from a package's files."""
    module, _, last = name.rpartition(".")
    holder = (
        builtins
        if module == "builtins"
        else sys.modules.get(module)
        if module.startswith("collections")
        else None
    )
    found = getattr(holder, last, None)
    return found if isinstance(found, type) else None
