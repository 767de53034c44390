"""Choose among the classes or functions of one name. An error that could be anybody's chooses none."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fixedin.api.history import History
from fixedin.api.library import ApiHistories
from fixedin.api.lookup import read
from fixedin.api.predictions import releases_using
from fixedin.api.walker import Access
from fixedin.diagnose.log_parser import module_of
from fixedin.diagnose.splits import WorkingSplit
from fixedin.judging.name_errors import Missing, NameFailure
from fixedin.model.packages import SAME_CODE

_NEAR_FRAMES = 3
_EXPORTED = 2  # modules that lead to a name which people import


class _Clues(NamedTuple):
    """What in the text points at a suspect, the weightiest first."""

    fits_version: bool
    is_used: bool  # by a package in the last frames
    is_called: bool  # in the line of code shown
    is_near: bool  # its own package is in the last frames
    has_version: bool
    is_torchs_class: bool  # other libraries wrap those under the same name


def singled_out(
    histories: ApiHistories, possible: list[WorkingSplit], error: NameFailure
) -> list[WorkingSplit]:
    """The suspects that the text points at. None if they disagree, or could be anybody's."""
    if not possible or possible[0].suspect.certain:
        return possible
    owners = [histories.of_module(module_of(frame)) for frame in error.frames[-_NEAR_FRAMES:]]
    near = [history for history in owners if history]
    weighed = [(_clues(split, error, near), split) for split in possible]
    best = max(clues for clues, _ in weighed)
    chosen = [split for clues, split in weighed if clues == best]
    # Of classes of one name, people meet the one that is exported highest up.
    first = min(chosen, key=lambda split: (_depth(split), -len(split.working)))
    if not all(_agree(split, first) for split in chosen if _depth(split) == _depth(first)):
        return []
    if first.contradicted and not (error.owner and _depth(first) <= _EXPORTED):
        return []
    is_mentioned = best.is_called or best.has_version
    if not (best.is_used or best.is_near or _is_distinctive(first, error, is_mentioned=is_mentioned)):
        return []
    twins = [split for split in chosen if _are_twins(split, first)]
    return [first, *twins[:1]]


def _clues(split: WorkingSplit, error: NameFailure, near: list[History]) -> _Clues:
    name = split.lookup.name
    callee = name.path.removesuffix(".__init__").rpartition(".")[2]
    return _Clues(
        fits_version=not split.contradicted,
        is_used=any(releases_using(history, name) for history in near),
        is_called=bool(name.parameter and re.search(rf"\b{callee}\s*\(", error.code)),
        is_near=split.history in near,
        has_version=bool(split.in_use),
        is_torchs_class=bool(error.owner) and split.history.package == "torch",
    )


def _agree(split: WorkingSplit, first: WorkingSplit) -> bool:
    """Whether two suspects name the same failing release of one code base."""
    if split.history is not first.history and not _are_twins(split, first):
        return False
    return _failing_release(split) == _failing_release(first)


def _failing_release(split: WorkingSplit) -> str:
    return split.history.releases[split.edges()[0].failing]


def _are_twins(one: WorkingSplit, other: WorkingSplit) -> bool:
    """One code base may be published twice, as pytorch-lightning and lightning are."""
    ours, theirs = one.history.package, other.history.package
    return SAME_CODE.get(ours) == theirs or SAME_CODE.get(theirs) == ours


def _depth(split: WorkingSplit) -> int:
    """How many modules lead to the suspect's class or function."""
    parts = split.lookup.name.path.split(".")
    while parts and not split.history.span(".".join(parts)):
        parts.pop()
    return len(parts)


def is_rare(word: str) -> bool:
    """Whether a name is unlikely to be chosen twice."""
    return "_" in word.strip("_") or len(word) > 11


def _is_distinctive(split: WorkingSplit, error: NameFailure, *, is_mentioned: bool) -> bool:
    """Whether the words alone are unlikely to be those of somebody's own class or function."""
    has_rare_word = is_rare(split.lookup.name.parameter or error.word)
    is_exported = _depth(split) <= _EXPORTED
    is_bare = error.missing is Missing.INSTANCE_ATTRIBUTE and not (error.frames or split.in_use)
    if is_bare and split.history.everything.last in split.working and not _is_on_class(split):
        return False  # an object that an older release pickled lacks the attributes that came since
    if error.owner:
        has_rare_class = len(re.findall("[A-Z][a-z]", error.owner)) > 1
        is_current = split.history.everything.last in split.working
        if is_current and not (has_rare_class or is_mentioned or error.function):
            return False  # anybody's `Dataset` may lack what a library's has
        return has_rare_class or (is_exported and (has_rare_word or is_mentioned or bool(error.function)))
    has_rare_function = "_" in error.function.strip("_")
    is_method = split.lookup.name.path.count(".") > _depth(split)
    if is_method and not (has_rare_function or is_mentioned or error.function == "__init__"):
        return False  # anybody's class may have a `load` or a `fit`
    if not (has_rare_word or has_rare_function):
        return False
    return is_mentioned or (is_exported and not split.required)


def _is_on_class(split: WorkingSplit) -> bool:
    name = replace(split.lookup.name, access=Access.ATTRIBUTE)
    return bool(read(ApiHistories(()), split.history, name).present)
