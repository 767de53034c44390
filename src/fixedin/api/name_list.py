"""A short list of the names that came or went, for a search that cannot open the histories."""

from collections.abc import Iterator

from fixedin.api.changes import change_of, is_stand_in, stretches
from fixedin.api.facts import ALIAS, CLASS, FIELDS, FUNCTION
from fixedin.api.history import History, Listed
from fixedin.api.library import ApiHistories
from fixedin.api.lookup import Access, Name, definitions, read

_DEEPEST = 2  # of the modules whose names are listed; modules themselves are listed one level deeper
_LARGEST = 3000  # a subpackage with more names than this only repeats the top level


def name_list(history: History) -> Iterator[Listed]:
    """The public names near the top, with the members and parameters of the top-level ones."""
    no_others = ApiHistories([])  # so that the file does not depend on which other histories are at hand
    for name in dict.fromkeys(_candidates(history)):
        lookup = read(no_others, history, name)
        if not lookup.absent:
            continue
        # A name that came and went with its owner says nothing new.
        lacking = lookup.absent & read(no_others, history, name.owner).present
        for run, having in stretches(lookup.present, lookup.absent, history.everything):
            if run.neighbours() & lacking:
                change = change_of(lookup, run, having)
                yield change.name, change.added, change.removed, change.install


def _candidates(history: History) -> Iterator[Name]:
    for module in history.modules():
        depth = module.count(".") + 1
        if module.partition(".")[0] not in history.head.roots[:1] or depth > _DEEPEST + 1:
            continue
        if (
            is_stand_in(module)
            or ".models." in module
            or (depth > 1 and len(history.names(module)) > _LARGEST)
        ):
            continue
        if depth > 1:
            yield Name(module, access=Access.MODULE)
        if depth > _DEEPEST:
            continue
        for word in history.names(module):
            if word.isidentifier() and not word.startswith("_") and _is_own(history, module, word):
                yield Name(f"{module}.{word}")
                if depth == 1:
                    yield from _inside(history, f"{module}.{word}")


def _is_own(history: History, module: str, word: str) -> bool:
    """Defined in the module or below it, and not merely imported for its own use."""
    for fact in history.facts(module, word):
        if fact.kind in (CLASS, FUNCTION) or (fact.kind == ALIAS and fact.target.startswith(f"{module}.")):
            return True
    return False


def _inside(history: History, path: str) -> Iterator[Name]:
    """The parameters and the public members of a function or class."""
    for place in definitions(history, path):
        module, _, word = place.rpartition(".")
        if ".models." in module or ".pipelines." in module:
            continue
        for fact in (*history.facts(module, word), *history.facts(module, f"{word}.__init__")):
            if fact.kind in (FUNCTION, FIELDS):
                for keyword in sorted(fact.parameters.keywords):
                    yield Name(path, keyword)
        for key in history.names(module):
            if key.startswith(f"{word}.") and not key.startswith(f"{word}._"):
                yield Name(path + key.removeprefix(word), access=Access.ATTRIBUTE)
