"""A short list of the names that came or went, for a search that cannot open the histories."""

from collections.abc import Iterator

from fixedin.api import facts
from fixedin.api.changes import change_of, is_stand_in, stretches
from fixedin.api.facts import CLASS, FIELDS, FUNCTION, Parameters
from fixedin.api.history import History, Listed
from fixedin.api.library import Library
from fixedin.api.lookup import Access, Name, definitions, read

_DEEPEST = 2  # of the modules whose names are listed; modules themselves are listed one level deeper
_LARGEST = 3000  # a subpackage with more names than this only repeats the top level


def name_list(history: History) -> Iterator[Listed]:
    """The public names near the top, with the members and parameters of the top-level ones."""
    library = Library([])  # so that the file does not depend on which other histories are at hand
    for name in _candidates(history):
        reading = read(library, history, name)
        # A name that came and went with its owner says nothing new.
        lacking = reading.absent & read(library, history, name.owner).present
        for run, having in stretches(reading.present, reading.absent, history.everything):
            if (run << 1 | run >> 1) & lacking:
                change = change_of(reading, run, having)
                yield change.name, change.added, change.removed, change.install


def _candidates(history: History) -> Iterator[Name]:
    root = history.head.roots[0] if history.head.roots else ""
    for module in history.modules():
        depth = module.count(".") + 1
        if module.partition(".")[0] != root or depth > _DEEPEST + 1 or is_stand_in(module):
            continue
        if ".models." in module or (depth > 1 and len(history.names(module)) > _LARGEST):
            continue
        if depth > 1:
            yield Name(module, access=Access.MODULE)
        for word in history.names(module) if depth <= _DEEPEST else ():
            if word.isidentifier() and not word.startswith("_") and _is_own(history, module, word):
                yield Name(f"{module}.{word}")
                if depth == 1:
                    yield from _inside(history, f"{module}.{word}")


def _is_own(history: History, module: str, word: str) -> bool:
    """Defined in the module or below it, and not merely imported for its own use."""
    values = [value for value, _ in history.values(module, word)]
    return any(
        value[0] in (CLASS, FUNCTION) or value.startswith(f"{facts.ALIAS}{module}.") for value in values
    )


def _inside(history: History, path: str) -> Iterator[Name]:
    names: dict[Name, None] = {}
    for place in definitions(history, path):
        module, _, word = place.rpartition(".")
        if ".models." in module or ".pipelines." in module:
            continue
        for key in history.names(module):
            if key in (word, f"{word}.__init__"):
                for value, _ in history.values(module, key):
                    if value[0] in (FUNCTION, FIELDS):
                        names.update(
                            (Name(path, each), None) for each in sorted(Parameters.parse(value[1:]).keywords)
                        )
            elif key.startswith(f"{word}.") and not key.startswith(f"{word}._"):
                names[Name(path + key[len(word) :], access=Access.ATTRIBUTE)] = None
    yield from names
