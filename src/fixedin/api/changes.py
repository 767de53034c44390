"""From a reading to what users are told: when a name came and went, and where it is now."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from fixedin.api.history import History, between, runs
from fixedin.api.library import Library
from fixedin.api.lookup import Access, Name, Reading, definitions, read

_MOST_PLACES = 3


class NameChange(Struct, frozen=True, kw_only=True):
    """One stretch of releases that have a name."""

    package: str
    name: str
    added: str | None
    removed: str | None
    first: str  # the first and the last release that are known to have it
    last: str
    install: tuple[str, ...]  # alternatives
    cannot_tell: tuple[tuple[str, str], ...] = ()  # the stretches of such releases, within it and beside it
    moved_to: tuple[str, ...] = ()
    moved_from: tuple[str, ...] = ()
    evidence: Literal["read", "measured"] = "read"

    def as_json(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in self.__struct_fields__}


def stretches(present: int, absent: int, everything: int) -> Iterator[tuple[int, int]]:
    """For each run of releases with none that lacks the name: the run, and those in it that have the name."""
    for start, end in runs(everything & ~absent):
        if having := present & between(start, end):
            yield between(start, end), having


def first_of(releases: int) -> int:
    return (releases & -releases).bit_length() - 1


def last_of(releases: int) -> int:
    return releases.bit_length() - 1


def bounds(history: History, releases: int) -> list[tuple[str, str]]:
    return [(history.releases[start], history.releases[end - 1]) for start, end in runs(releases)]


def requirement(history: History, first: int, last: int) -> str:
    """For the releases from `first` to `last`. It is open at an end of the history."""
    limits = [f">={history.releases[first]}"] if first else []
    limits += [f"<{history.releases[last + 1]}"] if last + 1 < len(history.releases) else []
    return history.package + ",".join(limits)


def change_of(reading: Reading, run: int, having: int) -> NameChange:
    history = reading.history
    first, last, after = first_of(having), last_of(having), last_of(run) + 1
    return NameChange(
        package=history.package,
        name=str(reading.name),
        added=history.releases[first] if first_of(run) else None,
        removed=history.releases[after] if after < len(history.releases) else None,
        first=history.releases[first],
        last=history.releases[last],
        install=(requirement(history, first, last),),
        cannot_tell=tuple(bounds(history, run & ~having)),
    )


def changes(reading: Reading) -> list[NameChange]:
    """Oldest first."""
    found = stretches(reading.present, reading.absent, reading.history.everything)
    return [with_moves(reading, change_of(reading, run, having)) for run, having in found]


def with_moves(reading: Reading, change: NameChange) -> NameChange:
    at = reading.history.releases.index
    first = at(change.first)
    return replace(
        change,
        moved_to=other_places(reading, at(change.last), at(change.removed)) if change.removed else (),
        moved_from=other_places(reading, first, first - 1) if change.added else (),
    )


def is_stand_in(module: str) -> bool:
    """Whether the module holds placeholders that only raise, for missing dependencies or removed names."""
    return "dummy" in module or "graveyard" in module


def other_places(reading: Reading, having: int, lacking: int) -> tuple[str, ...]:
    """Where the name is in the release at position `lacking`, given its neighbour at `having`.

    It is the same definition if the name was a re-export of it, or if nothing else had that name before.
    """
    history, name = reading.history, reading.name
    if name.parameter or not 0 <= lacking < len(history.releases):
        return ()
    was = {place for place, releases in definitions(history, name.path).items() if releases >> having & 1}
    if history.span(name.path) >> having & 1:
        return _module_places(history, name.path, having, lacking)
    if not history.span(name.owner.path) >> having & 1:
        return ()  # a member of a class
    defined = [f"{module}.{key}" for module, key in history.defining(name.last) if key == name.last]
    there = {place: history.span(*place.rsplit(".", 1)) for place in defined if not is_stand_in(place)}
    now = [place for place, releases in there.items() if releases >> lacking & 1]
    same = [place for place in now if place in was]
    if not same and all(place in was for place, releases in there.items() if releases >> having & 1):
        same = now
    if not same and len(there) == 2 and len(name.last) > 12:  # a deprecated copy stood in for it
        same = now
    if not now:  # it comes from another package, and an enclosing one may still pass it on
        parts = name.path.split(".")
        above = [".".join(parts[:at]) for at in range(1, len(parts) - 1)]
        same = [
            f"{module}.{name.last}" for module in above if history.span(module, name.last) >> lacking & 1
        ][:1]
    places = dict.fromkeys(shortest(history, place, 1 << lacking) for place in same)
    return tuple(place for place in places if place != name.path) if len(same) <= _MOST_PLACES else ()


def _module_places(history: History, module: str, having: int, lacking: int) -> tuple[str, ...]:
    """The modules that have most of what this one had."""
    own = [
        (key, value)
        for key in history.names(module)
        if key.isidentifier()
        for value, releases in history.values(module, key)
        if releases >> having & 1
        and value[0] in "cd="
        and (value[0] != "=" or value[1:].startswith(history.head.roots[0]))
    ]
    defined = [key for key, value in own if value[0] != "="] or [key for key, _ in own]
    votes: dict[str, int] = {}
    for word in (sample := defined[:6]):
        for other, key in history.defining(word):
            if key == word and not is_stand_in(other) and history.span(other, key) >> lacking & 1:
                votes[other] = votes.get(other, 0) + 1
    best = [other for other, count in votes.items() if count > len(sample) / 2]
    return tuple(best) if len(best) == 1 else ()


def shortest(history: History, place: str, releases: int) -> str:
    """The shortest name under which an enclosing package exports the definition at `place`."""
    module = place
    while module and not history.span(module):
        module = module.rpartition(".")[0]
    parts, tail = module.split("."), place[len(module) + 1 :]
    head = tail.partition(".")[0]
    for at in range(1, len(parts)) if tail else ():
        exported = ".".join([*parts[:at], head])
        if definitions(history, exported).get(f"{module}.{head}", 0) & releases:
            return exported + tail[len(head) :]
    return place


def search(library: Library, name: Name) -> list[Reading]:
    """The readings of a name given without its package, such as `Trainer.fit` or `cached_download`."""
    head, dot, rest = name.path.partition(".")
    found: dict[str, Reading] = {}
    for history in library:
        for module, key in history.defining(head):
            if key == head and not is_stand_in(module):
                path = shortest(history, f"{module}.{key}", history.everything) + dot + rest
                if path not in found:
                    found[path] = read(library, history, Name(path, name.parameter, Access.ANY))
    having = [reading for reading in found.values() if reading.present]
    return sorted(having, key=lambda reading: (reading.name.path.count("."), -reading.present.bit_count()))
