"""Which names of which packages an error may be about. A class or function is named without its module."""

import builtins
import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from packaging.version import Version

from fixedin.api.changes import is_stand_in, shortest
from fixedin.api.facts import CLASS, FUNCTION
from fixedin.api.history import History
from fixedin.api.library import Library
from fixedin.api.lookup import Access, Name, signatures
from fixedin.judging.name_errors import BY_MODULE, Missing, NameFailure
from fixedin.judging.signatures import library_path
from fixedin.model.failure import Frame

MOST_SUSPECTS = 40  # a name that is defined more often than this singles nothing out

_ACCESS = {
    Missing.MODULE: Access.MODULE,
    Missing.IMPORTED_NAME: Access.ANY,
    Missing.MODULE_ATTRIBUTE: Access.ATTRIBUTE,
    Missing.CLASS_ATTRIBUTE: Access.ATTRIBUTE,
    Missing.INSTANCE_ATTRIBUTE: Access.INSTANCE,
}


class Suspect(Struct, frozen=True):
    history: History
    name: Name
    certain: bool = False  # the error, or its frame, names the module
    overridden: bool = False  # the package called its own method, and reached a subclass's


def module_of(frame: Frame, library: Library) -> str:
    """The module of a frame in an installed package, or in a checkout of a package that has a history."""
    path = library_path(frame.path)
    if path is None and (checkout := re.search(r"/src/(\w+/.+)", frame.path)):
        path = checkout[1] if library.of_module(checkout[1].partition("/")[0]) else None
    path = re.sub(r"^[^/]+\.egg/", "", path or "")
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def suspects(library: Library, error: NameFailure, python: str | None) -> list[Suspect]:
    if error.missing in BY_MODULE or "." in error.owner:
        history = library.of_module(error.owner) if error.owner and not error.is_shadowed else None
        name = Name(f"{error.owner}.{error.word}", access=_ACCESS[error.missing])
        return [Suspect(history, name, certain=True)] if history else []
    if not error.function:
        if _is_own_class(library, error):
            return []
        return [
            Suspect(history, Name(f"{path}.{error.word}", access=_ACCESS[error.missing]))
            for history, path in _classes(library, error.owner)
        ]
    if overridden := [*_overridden(library, error)]:
        return overridden
    if error.owner:
        callees = [(history, f"{path}.{error.function}") for history, path in _classes(library, error.owner)]
    else:
        names_classes = python is not None and Version(python) >= Version("3.10")
        callees = _functions(library, error, methods=not names_classes)
    return [
        Suspect(history, Name(path, word))
        for history, path in callees
        if (word := _parameter(history, path, error))
    ]


def _is_own_class(library: Library, error: NameFailure) -> bool:
    """`self.name` failed outside the known packages, so the class is defined there."""
    outside = bool(error.frames) and not library.of_module(module_of(error.frames[-1], library))
    return outside and bool(re.search(rf"\b(self|cls)\.{error.word}\b", error.code))


def _classes(library: Library, word: str) -> list[tuple[History, str]]:
    if hasattr(builtins, word) or word in ("NoneType", "function", "method", "module"):
        return []
    places = [
        (history, f"{module}.{key}")
        for history in library
        for module, key in history.defining(word)
        if key == word and not is_stand_in(module)
        if any(value.startswith(CLASS) for value, _ in history.values(module, key))
    ]
    return _exported(places)


def _functions(library: Library, error: NameFailure, *, methods: bool) -> list[tuple[History, str]]:
    """Before Python 3.10 a method is named without its class."""
    called = set(re.findall(r"(\w+)\s*\(", error.code))
    if error.function == "__init__" and (
        classes := [c for w in sorted(called) for c in _classes(library, w)]
    ):
        return [(history, f"{path}.__init__") for history, path in classes]
    if error.function == "__init__" and any(word[0].isupper() for word in called):
        return []  # the class that is called is in no history
    if error.missing is Missing.POSITION and error.function.startswith("__"):
        return []
    places = (
        (history, f"{module}.{key}")
        for history in library
        for module, key in history.defining(error.function, error.word)
        if not is_stand_in(module) and (methods or "." not in key)
    )
    return _exported([*islice(places, MOST_SUSPECTS + 1)])


def _exported(places: list[tuple[History, str]]) -> list[tuple[History, str]]:
    if len(places) > MOST_SUSPECTS:
        return []
    return [
        *dict.fromkeys((history, shortest(history, place, history.everything)) for history, place in places)
    ]


def _overridden(library: Library, error: NameFailure) -> Iterator[Suspect]:
    """The last frame is a method, and its class has the method that refused the call."""
    if not error.frames or error.function == "__init__" or "**" in error.code:
        return
    frame = error.frames[-1]
    module = module_of(frame, library)
    history = library.of_module(module)
    if history is None or (error.code.strip() and f"self.{error.function}" not in error.code):
        return
    for owner in [
        key.partition(".")[0] for key in history.names(module) if key.endswith(f".{frame.function}")
    ]:
        key = f"{owner}.{error.function}"
        if owner != error.owner and any(
            value.startswith(FUNCTION) for value, _ in history.values(module, key)
        ):
            path = shortest(history, f"{module}.{key}", history.everything)
            if word := _parameter(history, path, error):
                yield Suspect(history, Name(path, word), certain=True, overridden=True)


def _parameter(history: History, path: str, error: NameFailure) -> str:
    """The parameter in question. Where the error only counts them, the one that the short form lacks."""
    if error.missing is not Missing.POSITION:
        return error.word
    known = [signature for signature, _ in signatures(history, path)]
    extra = {
        word
        for short in known
        for long in known
        if len(short.positional) == error.takes < error.given <= len(long.positional)
        for word in [word for word in long.positional if word not in short.keywords][:1]
    }
    return extra.pop() if len(extra) == 1 else ""
