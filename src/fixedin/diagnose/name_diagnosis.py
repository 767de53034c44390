"""Explain a missing name by the API history: the release at which it came or went, and the ways out."""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from packaging.version import Version

from fixedin.api import facts
from fixedin.api.changes import NameChange, change_of, first_of, last_of, requirement, stretches, with_moves
from fixedin.api.history import History, between, runs
from fixedin.api.library import Library
from fixedin.api.lookup import Access, Name, Reading, definitions, read, signatures
from fixedin.api.predictions import releases_using
from fixedin.api.release_sets import ReleaseSet
from fixedin.diagnose.suspects import Suspect, module_of, suspects
from fixedin.judging.name_errors import BY_MODULE, Missing, NameFailure
from fixedin.listings.version_evidence import Listing, package_name
from fixedin.model.packages import FAMILIAR

MOST_CHANGES = 3


class Explanation(Struct, frozen=True, kw_only=True):
    change: NameChange
    name: Name
    working: str  # the releases on either side of the edge that explains the error
    failing: str
    certain: bool  # false where the failing side is only not listed, as in the stub of a compiled module
    in_use: str | None = None  # the version in the text
    contradicted: bool = False  # that version should work
    caller: str | None = None  # the library that asked for the name
    overridden: bool = False
    required: bool = False  # the trouble is that the parameter must be given
    importable: bool = False  # the failing side has the submodule, but does not import it
    works_with_name: bool = True  # and not without it
    may_need_torch: bool = False  # the package mentions torch
    trial: str = ""  # why --confirm could not show the edge

    def as_json(self) -> dict[str, Any]:
        keys = ("working", "failing", "certain", "in_use", "contradicted", "caller", "trial")
        return self.change.as_json() | {key: getattr(self, key) for key in keys}


class NameDiagnosis(Struct, frozen=True):
    error: NameFailure
    explanations: tuple[Explanation, ...] = ()  # best first
    leads: tuple[Reading, ...] = ()  # with no explanation: what the history does say
    from_inside: str | None = None  # the package that asked for a name of its own
    unread: str | None = None  # the module's package, if it has no history


class _Sides(Struct, frozen=True):
    """The releases in which the failing code would work, and those in which it would fail just so."""

    suspect: Suspect
    reading: Reading
    working: int
    failing: int
    in_use: int
    required: bool

    @property
    def contradicted(self) -> bool:
        return bool(self.in_use) and not self.in_use & (
            self.failing | self.reading.unknown | self.reading.unlisted
        )


def diagnose_name(library: Library, error: NameFailure, listing: Listing) -> NameDiagnosis:
    everyone = [
        sides
        for each in suspects(library, error, listing.python)
        for sides in _sides(library, each, error, listing)
    ]
    asker = library.of_module(module_of(error.frames[-1], library)) if error.frames else None
    is_unpickling = bool(error.frames) and error.frames[-1].function in (
        "find_class",
        "_load",
        "_legacy_load",
    )
    if not error.function and not is_unpickling and any(asker is each.reading.history for each in everyone):
        # A release agrees with itself. This is a mixed installation, an old pickle or a subclass.
        return NameDiagnosis(error, from_inside=asker.package if asker else None)
    if not everyone and error.missing in BY_MODULE and error.owner and not error.is_shadowed:
        root = error.owner.partition(".")[0]
        is_installed = root not in sys.stdlib_module_names and (
            "-packages" in error.line or package_name(root) in {*FAMILIAR, *listing.versions}
        )
        return NameDiagnosis(error, unread=root if is_installed else None)
    possible = [sides for sides in everyone if sides.working and sides.failing]
    chosen = _singled_out(library, possible, error, listing)
    explanations = [each for sides in chosen for each in _explanations(library, sides, error, listing)]
    leads = [sides.reading for sides in everyone if sides.suspect.certain or sides in possible]
    return NameDiagnosis(
        error, tuple(explanations[:MOST_CHANGES]), () if explanations else tuple(leads[:MOST_CHANGES])
    )


def _sides(library: Library, suspect: Suspect, error: NameFailure, listing: Listing) -> Iterator[_Sides]:
    history, name = suspect.history, suspect.name
    reading = read(library, history, name)
    if suspect.overridden:  # what the package passes is what its own method names, whatever **kwargs takes
        known = signatures(history, name.path)
        reading = replace(reading, unknown=reading.unknown & ~sum({span for _, span in known}))
    owner = read(library, history, name.owner).present
    working, failing = reading.present, owner & _lacking(reading)
    if name.access is Access.MODULE:
        failing = reading.absent  # a release that lacks the parent too is no better
    required = error.missing is Missing.ARGUMENT and not suspect.overridden
    if required:
        known = signatures(history, name.path)
        failing = ReleaseSet.union(span for each, span in known if name.parameter in each.required)
        working = ReleaseSet.union(span for _, span in known).without(failing)
    elif suspect.overridden and error.missing is not Missing.ARGUMENT:
        working, failing = failing, working
    yield _Sides(suspect, reading, working, failing, _in_use(history, listing), required)
    for target in reading.elsewhere if not reading.present else ():
        if other := library.of_module(target.path):
            yield from _sides(library, replace(suspect, history=other, name=target), error, listing)


def _lacking(reading: Reading) -> int:
    """The releases that an error over the name may be put down to."""
    history, present = reading.history, reading.present
    # The error shows that some release lacks the name. Beside one that has it, unlisted is enough;
    # but a stub often lists a compiled name only some releases after it came.
    compiled = 0
    for place, releases in definitions(history, reading.name.path).items() if reading.unlisted else ():
        while place and not history.span(place):
            place = place.rpartition(".")[0]
        compiled |= releases & history.span(place, facts.ANY_SUBMODULE)
    beside = present << 1 | (present & ~compiled) >> 1
    stretches_lacking = (between(*run) for run in runs(reading.absent | reading.unlisted))
    lacking = reading.absent | sum(run for run in stretches_lacking if run & beside)
    if present and reading.name.access is Access.ATTRIBUTE:
        # That a later release happens to import a submodule is no reason to upgrade.
        lacking &= ~(history.span(reading.name.path) & between(0, first_of(present)))
    return lacking


def _in_use(history: History, listing: Listing) -> int:
    """The releases that the text's version may be. One past the history's end counts as its last."""
    version = listing.versions.get(history.package)
    if version is None:
        return 0
    if Version(version) > history.versions[-1] and not Version(version).is_prerelease:
        return 1 << len(history.releases) - 1
    return history.only(version, partial=history.package in listing.partial)


def _singled_out(
    library: Library, possible: list[_Sides], error: NameFailure, listing: Listing
) -> list[_Sides]:
    """The suspects that the text points at. None if they disagree, or could be anybody's."""
    if not possible or possible[0].suspect.certain:
        return possible
    modules = [module_of(frame, library) for frame in error.frames]
    near = [history for history in map(library.of_module, modules[-3:]) if history]

    def weight(sides: _Sides) -> tuple[bool, ...]:
        history, name = sides.reading.history, sides.reading.name
        shown = name.path.removesuffix(".__init__").split(".")[-1:] if name.parameter else []
        return (
            not sides.contradicted,
            any(releases_using(each, name) for each in near),
            any(re.search(rf"\b{word}\s*\(", error.code) for word in shown),
            history in near,
            bool(sides.in_use),
        )

    best = max(map(weight, possible), default=())
    chosen = [sides for sides in possible if weight(sides) == best]
    first = min(chosen, key=lambda sides: (_depth(sides), -sides.working.bit_count()))
    # Of classes of one name, people meet the one that is exported highest up.
    rivals = [sides for sides in chosen if _depth(sides) == _depth(first)]
    if not all(_agree(sides, first) for sides in rivals):
        return []
    if first.contradicted and not (error.owner and _depth(first) <= 2):
        return []
    _, is_used, is_called, is_near, has_version = best
    if not (is_used or is_near or _is_distinctive(first, error, mentioned=is_called or has_version)):
        return []
    return [first, *(each for each in chosen if _is_twin(each, first))][:2]


def _agree(sides: _Sides, first: _Sides) -> bool:
    """Whether two suspects name the same failing release of one code base."""
    ours, theirs = (each.reading.history.releases[_edges(each)[0][1]] for each in (sides, first))
    is_same_code = sides.reading.history is first.reading.history or _is_twin(sides, first)
    return is_same_code and ours == theirs


def _is_twin(sides: _Sides, first: _Sides) -> bool:
    """One code base may be published twice, as pytorch-lightning and lightning are."""
    is_elsewhere = sides.reading.history is not first.reading.history
    return is_elsewhere and sides.reading.name.path.endswith("." + first.reading.name.path.partition(".")[2])


def _depth(sides: _Sides) -> int:
    """How many modules lead to the suspect's class or function."""
    parts = sides.reading.name.path.split(".")
    return next(
        at for at in range(len(parts), -1, -1) if not at or sides.reading.history.span(".".join(parts[:at]))
    )


def _is_distinctive(sides: _Sides, error: NameFailure, *, mentioned: bool) -> bool:
    """Whether the words alone are unlikely to be those of somebody's own class or function."""
    word = sides.reading.name.parameter or error.word
    rare_word = "_" in word.strip("_") or len(word) > 11
    rare_class = len(re.findall("[A-Z][a-z]", error.owner)) > 1
    if error.missing is Missing.INSTANCE_ATTRIBUTE and not (error.frames or sides.in_use):
        # An object that an older release pickled lacks the attributes that came since.
        is_data = not _is_on_class(sides)
        if is_data and sides.working >> len(sides.reading.history.releases) - 1:
            return False
    if error.owner:
        return rare_class or (_depth(sides) <= 2 and (rare_word or mentioned or bool(error.function)))
    rare_function = "_" in error.function.strip("_")
    is_method = sides.reading.name.path.count(".") > _depth(sides)
    if is_method and not (rare_function or mentioned or error.function == "__init__"):
        return False  # anybody's class may have a `load` or a `fit`
    return (
        (rare_word or rare_function)
        and (mentioned or _depth(sides) <= 2)
        and (mentioned or not sides.required)
    )


def _is_on_class(sides: _Sides) -> bool:
    name = replace(sides.reading.name, access=Access.ATTRIBUTE)
    return bool(read(Library(()), sides.reading.history, name).present)


def _edges(sides: _Sides) -> list[tuple[int, int]]:
    """Each pair of a working release and the failing one nearest to it, the likeliest first."""
    marked = [
        at for at in range(len(sides.reading.history.releases)) if (sides.working | sides.failing) >> at & 1
    ]
    pairs = [
        (one, other) if sides.working >> one & 1 else (other, one)
        for one, other in pairwise(marked)
        if (sides.working >> one ^ sides.working >> other) & 1
    ]
    if sides.in_use:
        return sorted(pairs, key=lambda pair: abs(pair[1] - last_of(sides.in_use)))
    # With no version given, a removal is likelier: a fresh install gets the newest release.
    return sorted(pairs, key=lambda pair: (pair[0] > pair[1], -pair[1]))


def _explanations(
    library: Library, sides: _Sides, error: NameFailure, listing: Listing
) -> Iterator[Explanation]:
    reading, history = sides.reading, sides.reading.history
    spans = [
        *stretches(
            reading.present,
            reading.absent | (reading.unlisted & (sides.failing | sides.working)),
            history.everything,
        )
    ]
    if sides.required:
        spans = [*stretches(sides.failing, history.everything & ~sides.failing, history.everything)]
    good = [*stretches(sides.working, sides.failing | (reading.absent & ~sides.working), history.everything)]
    told = set()
    for working, failing in _edges(sides):
        having = working if reading.present >> working & 1 and not sides.required else failing
        span = next((each for each in spans if each[1] >> having & 1), None)
        if span is None or span in told:
            continue
        told.add(span)
        usable = next(usable for _, usable in good if usable >> working & 1)
        caller, moves = _caller(library, sides, error, listing, (working, failing))
        install = (requirement(history, first_of(usable), last_of(usable)), *moves)
        change = with_moves(reading, change_of(reading, *span))
        yield Explanation(
            change=replace(change, install=install),
            name=reading.name,
            working=history.releases[working],
            failing=history.releases[failing],
            certain=not reading.unlisted >> failing & 1 and abs(working - failing) == 1,
            in_use=listing.versions.get(history.package),
            contradicted=bool(sides.in_use) and not sides.in_use & ~sides.working,
            caller=caller,
            overridden=sides.suspect.overridden,
            required=sides.required,
            works_with_name=having == working,
            may_need_torch=any(key.startswith("torch.") for key in history.names(facts.USES)),
            importable=reading.name.access is Access.ATTRIBUTE
            and bool(history.span(reading.name.path) & (sides.in_use or 1 << failing)),
        )


def _caller(
    library: Library, sides: _Sides, error: NameFailure, listing: Listing, edge: tuple[int, int]
) -> tuple[str | None, list[str]]:
    """The library that asked for the name, and requirements for its releases that do not."""
    owner, name = sides.reading.history, sides.reading.name
    if sides.suspect.overridden:
        return None, []
    modules = [module_of(frame, library) for frame in error.frames]
    while (
        modules
        and error.function
        and (library.of_module(modules[-1]) is owner or modules[-1].startswith("torch."))
    ):
        modules.pop()  # decorators, and Module.__call__
    if modules and not modules[-1]:
        return None, []  # the user's own code
    if modules and not library.of_module(modules[-1]):
        return package_name(modules[-1].partition(".")[0]), []
    listed = filter(None, map(library.of_package, listing.versions))
    at_import = bool(error.frames) and error.frames[-1].function == "<module>"
    for history in filter(None, [library.of_module(modules[-1])]) if modules else listed:
        importing = releases_using(history, name, facts.IMPORTS) if at_import else 0
        using, in_use = importing or releases_using(history, name), _in_use(history, listing)
        if history is owner or not (modules or using & in_use):
            continue
        working, failing = edge
        if using and name.parameter and working < failing:
            # It may go on passing the keyword in a dict, until the removal makes that fail.
            removed = owner.head.dates[failing]
            before = sum(1 << at for at, date in enumerate(history.head.dates) if date < removed)
            using = between(first_of(using), max(last_of(using), last_of(before)) + 1)
        moves = _avoiding(history, using, in_use, older=working > failing) if not sides.required else []
        return history.package, moves
    return None, []


def _avoiding(history: History, using: int, in_use: int, *, older: bool) -> list[str]:
    """A requirement for the nearest releases, older or else newer, that do not use the name."""
    stretch = next((span for run in runs(using) if (span := between(*run)) & in_use), using)
    free = runs(history.everything & ~using) if using else []
    before = [run for run in free if run[1] <= first_of(stretch)]
    after = [run for run in free if run[0] > last_of(stretch)]
    return [requirement(history, start, end - 1) for start, end in (before[-1:] if older else after[:1])]
