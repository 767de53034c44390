"""Following a dotted name through one history's modules, aliases and base classes."""

import builtins
import enum
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise

from msgspec.structs import replace

from fixedin.api import facts
from fixedin.api.facts import ALIAS, CLASS, CLOSED, FIELDS, FUNCTION, LISTED, MAYBE, OPEN, VARIABLE, Fact
from fixedin.api.history import History
from fixedin.api.release_sets import NO_RELEASES, ReleaseSet

FOREIGN = ">"  # then a full name in another package, which has the answer

_MODULE = "m"
_OBJECT = "<object>"  # the name of a member that every class inherits
_DEEPEST = 40
_EMPTY_BASES = {
    "abc.ABC",
    "builtins.object",
    "typing.Generic",
    "typing.Protocol",
    "typing_extensions.Protocol",
}


class Access(enum.Enum):
    """How code reaches for the last part of a name."""

    ANY = enum.auto()  # from its module import it, or take it from a class or an instance
    MODULE = enum.auto()  # import it
    IMPORT = enum.auto()  # from its module import it
    ATTRIBUTE = enum.auto()  # take it from a module that has just been imported, or from a class
    INSTANCE = enum.auto()  # take it from an instance


class Found(Fact, frozen=True):
    """A fact and its place. The value may also be _MODULE, FOREIGN or an openness."""

    module: str = ""
    name: str = ""


class Walker:
    """Every method gives what is found in some of the releases asked about. The others lack the name."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._depth = 0
        self.met_instance_attribute = False

    def find(self, path: str, releases: ReleaseSet, access: Access = Access.ANY) -> list[Found]:
        parts = path.split(".")
        if access is Access.MODULE or len(parts) == 1:
            return self._module(path, releases)
        if access is Access.IMPORT:
            owners = self._module(".".join(parts[:-1]), releases)
            return [each for owner in owners for each in self._child(owner, parts[-1], access)]
        found: list[Found] = []
        for at in range(len(parts) - 1, 0, -1):
            module = ".".join(parts[:at])
            here = releases & self._history.span(module)
            if not here:
                continue
            steps = self._descend(Found(_MODULE, here, module), parts[at:], access)
            # A class may have its module's name. If the module lacks the rest, the class is meant.
            here = here.without(self._shadowed(module).without(_definite(steps)))
            found += [replace(each, releases=each.releases & here) for each in steps if each.releases & here]
            releases = releases.without(here)
            if not releases:
                break
        return found

    def follow(self, found: Found) -> list[Found]:
        """What an alias stands for."""
        if found.kind != ALIAS:
            return [found]
        if found.target.partition(".")[0] not in self._history.head.roots:
            return [Found(FOREIGN + found.target, found.releases)]

        def walk() -> Iterator[Found]:
            for step in self.find(found.target, found.releases):
                yield from self.follow(step)

        followed = self._deeper(found.releases, walk)
        missed = found.releases.without(ReleaseSet.union(each.releases for each in followed))
        if missed:
            followed.append(Found(OPEN, missed))
        return followed

    def callees(self, found: Found) -> Iterator[Found]:
        """The functions that a call to it runs."""
        for each in self.follow(found):
            if each.kind != CLASS:
                yield each
                continue
            for constructor in self._member(each, "__init__", Access.ATTRIBUTE):
                if constructor.name == _OBJECT and not self._is_built_otherwise(each):
                    yield Found(f"{FUNCTION}self", constructor.releases)
                else:
                    yield from self.follow(constructor)

    def parameter(self, found: Found, word: str) -> Iterator[Found]:
        for callee in self.callees(found):
            if callee.kind == FOREIGN:
                yield callee
            elif callee.kind not in (FUNCTION, FIELDS):
                yield Found(OPEN, callee.releases)
            elif word in callee.parameters.keywords:
                yield callee
            else:
                if callee.parameters.takes_any_keyword:
                    yield Found(OPEN, callee.releases)
                if callee.kind == FIELDS:
                    yield from self._inherited_field(callee, word)

    def _descend(self, start: Found, words: list[str], access: Access) -> list[Found]:
        found = [start]
        for number, word in enumerate(words, 1):
            how = access if number == len(words) else Access.ANY
            found = [each for owner in found for each in self._child(owner, word, how)]
        return found

    def _shadowed(self, module: str) -> ReleaseSet:
        """The releases in which the parent binds the module's name to a namesake from inside it."""
        parent, _, word = module.rpartition(".")
        releases = NO_RELEASES
        for fact in self._history.facts(parent, word) if parent else ():
            if fact.kind == ALIAS and fact.target.endswith(f".{word}"):
                releases |= fact.releases
        return releases

    def _is_built_otherwise(self, owner: Found) -> bool:
        for word in ("__new__", "__init_subclass__"):
            if any(each.name != _OBJECT for each in self._member(owner, word, Access.ATTRIBUTE)):
                return True
        return False

    def _inherited_field(self, constructor: Found, word: str) -> Iterator[Found]:
        for owner in self._history.facts(constructor.module, constructor.name.partition(".")[0]):
            releases = owner.releases & constructor.releases
            wrapped = self._with_metaclass(Found(owner.value, releases))
            if wrapped:  # it may wrap the __init__ that the dataclass is given
                yield Found(OPEN, wrapped)
            for base in owner.bases:
                if not releases or "." not in base or _is_standard(base):
                    continue
                for callee in self.callees(Found(ALIAS + base, releases)):
                    if callee.kind not in (FUNCTION, VARIABLE):
                        yield from self.parameter(callee, word)

    def _with_metaclass(self, owner: Found) -> ReleaseSet:
        """The releases in which the class, or a base of it in this package, has one."""
        releases = NO_RELEASES
        pending = [owner]
        for each in islice(pending, _DEEPEST):
            for base in each.bases:
                if base == LISTED:
                    releases |= each.releases
                else:
                    pending += self.follow(Found(ALIAS + base, each.releases))
        return releases

    def _deeper(self, releases: ReleaseSet, walk: Callable[[], Iterable[Found]]) -> list[Found]:
        if self._depth > _DEEPEST:  # a cycle
            return [Found(OPEN, releases)]
        self._depth += 1
        found = list(walk())
        self._depth -= 1
        return found

    def _module(self, path: str, releases: ReleaseSet) -> list[Found]:
        history = self._history
        here = releases & history.span(path)
        if here == releases:
            return [Found(_MODULE, here, path)] if here else []
        parts = path.split(".")
        lineage = [".".join(parts[: at + 1]) for at in range(len(parts))]
        unknown = NO_RELEASES
        for parent, child in pairwise(lineage):
            unknown |= history.span(parent, facts.ANY_SUBMODULE).without(history.span(child))
        for pattern in history.names(facts.HOOKS):
            if any(_matches(pattern, module) for module in lineage):
                unknown |= history.span(facts.HOOKS, pattern)
        found = [Found(_MODULE, here, path), Found(OPEN, releases.without(here) & unknown)]
        return [each for each in found if each.releases]

    def _child(self, owner: Found, word: str, access: Access) -> Iterator[Found]:
        for each in self.follow(owner):
            if each.value == _MODULE:
                yield from self._attribute(each.module, each.releases, word, access)
            elif each.kind == CLASS:
                yield from self._member(each, word, access)
            elif each.kind == FOREIGN:
                yield Found(f"{each.value}.{word}", each.releases)
            else:
                yield Found(LISTED if each.value == LISTED else OPEN, each.releases)

    def _attribute(self, module: str, releases: ReleaseSet, word: str, access: Access) -> Iterator[Found]:
        history, child = self._history, f"{module}.{word}"
        for fact in history.facts(module, word):
            here = fact.releases & releases
            releases = releases.without(here)
            if here and fact.value in (VARIABLE, MAYBE):
                served = here & history.span(child)  # a submodule, through __getattr__
                here = here.without(served)
                if served:
                    yield Found(_MODULE, served, child)
            if here and fact.value != facts.REFUSED:
                yield Found(fact.value, here, module, word)
        if not releases:
            return
        unloaded = history.span(child, facts.UNLOADED) if access is Access.ATTRIBUTE else NO_RELEASES
        for each in self._module(child, releases.without(unloaded)):
            if each.value == _MODULE or not history.span(module, facts.ANY_SUBMODULE) & each.releases:
                yield each
                releases = releases.without(each.releases)
        if releases:
            yield from self._unlisted(module, releases, word)

    def _unlisted(self, module: str, releases: ReleaseSet, word: str) -> Iterator[Found]:
        """The releases in which a module may have a name that it does not list."""
        history = self._history
        unknown = releases if word.startswith("__") and word.endswith("__") else NO_RELEASES
        for pattern, span in history.marked(module, facts.PATTERN).items():
            if _matches(pattern, word):
                unknown |= releases & span
        if unknown:
            yield Found(OPEN, unknown)
        for openness in history.facts(module, facts.MODULE):
            rest = openness.releases & releases.without(unknown)
            if rest and openness.value != CLOSED:
                yield Found(openness.value, rest)

    def _member(self, owner: Found, word: str, access: Access) -> list[Found]:
        found: list[Found] = []
        releases, key = owner.releases, f"{owner.name}.{word}"
        for fact in self._history.facts(owner.module, key):
            on_instance = fact.value == facts.ON_INSTANCE
            if fact.releases & releases and not (on_instance and access is Access.ATTRIBUTE):
                self.met_instance_attribute |= on_instance
                found.append(Found(fact.value, fact.releases & releases, owner.module, key))
                releases = releases.without(fact.releases)
        for base in owner.bases:
            if releases:
                inherited = self._inherited(base, releases, word, access)
                found += inherited
                releases = releases.without(_definite(inherited))
        if releases and hasattr(object, word) and not any(each.releases & releases for each in found):
            found.append(Found(VARIABLE, releases, name=_OBJECT))
        if releases and access is Access.INSTANCE and owner.instance_openness != CLOSED:
            found.append(Found(owner.instance_openness, releases))
        return found

    def _inherited(self, base: str, releases: ReleaseSet, word: str, access: Access) -> list[Found]:
        if base in (OPEN, LISTED):
            return [Found(base, releases)]
        if base in _EMPTY_BASES:
            return []
        if not _is_standard(base):
            return self._deeper(releases, lambda: self._child(Found(ALIAS + base, releases), word, access))
        known = _standard_class(base)
        if known is None:
            return [Found(OPEN, releases)]
        return [Found(VARIABLE, releases)] if hasattr(known, word) else []


def _definite(found: list[Found]) -> ReleaseSet:
    """The releases in which something was found in one of the package's own modules."""
    return ReleaseSet.union(each.releases for each in found if each.module)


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
    found = None
    if module == "builtins":
        found = getattr(builtins, last, None)
    elif module.startswith("collections"):
        found = getattr(sys.modules.get(module), last, None)
    return found if isinstance(found, type) else None
