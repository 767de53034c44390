"""The names that a project's code needs, and the releases that lack them, by the API histories."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from fixedin.api.changes import other_places
from fixedin.api.history import History
from fixedin.api.library import ApiHistories
from fixedin.api.lookup import Access, Name, NameLookup, read
from fixedin.api.release_sets import ReleaseSet
from fixedin.model.places import Place
from fixedin.usage.project import ScannedProject
from fixedin.usage.uses import Use, UseKind

_ACCESS = {UseKind.IMPORT: Access.MODULE, UseKind.FROM_IMPORT: Access.IMPORT}


@dataclass(frozen=True)
class NeededName:
    """A name, or a keyword of one, that the code uses with no guard and that some release lacks."""

    lookup: NameLookup
    absent: ReleaseSet  # where this is what fails; a keyword is not, where its function is missing
    uses: tuple[Use, ...]

    @property
    def package(self) -> str:
        return self.lookup.history.package

    @property
    def name(self) -> str:
        return str(self.lookup.name)

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(sorted({use.place for use in self.uses}))

    @property
    def at_import(self) -> bool:
        """Whether importing one of the files already fails without it."""
        return not all(use.deferred for use in self.uses)

    @cached_property
    def lacking(self) -> frozenset[str]:
        return frozenset(_releases(self.lookup.history, self.absent))

    @property
    def specifier(self) -> str:
        """The releases that may have it. Where none does, it is `<0`."""
        history = self.lookup.history
        having = history.everything.without(self.lookup.absent)
        if not having:
            return "<0"
        start, end = having.first, having.last + 1
        clauses = []
        if start:
            clauses.append(f">={history.releases[start]}")
        if end < len(history.releases):
            clauses.append(f"<{history.releases[end]}")
        for release in _releases(history, self.lookup.absent & ReleaseSet.between(start, end)):
            clauses.append(f"!={release}")
        return ",".join(clauses)

    def is_lacked_by(self, version: str) -> bool:
        """False also for a release that the history does not have."""
        return bool(self.absent & self.lookup.history.only(version))

    def moved_to(self, version: str) -> tuple[str, ...]:
        """Where a release that lacks the name has it instead, if that is known."""
        release = self.lookup.history.only(version)
        if not self.absent & release:
            return ()
        earlier = self.lookup.present & ReleaseSet.between(0, release.first)
        return other_places(self.lookup, earlier.last, release.first) if earlier else ()


def needs_of(project: ScannedProject, histories: ApiHistories) -> list[NeededName]:
    uses_of: dict[Name, list[Use]] = {}
    for use in project.uses:
        if _is_needed(use) and histories.of_module(use.name):
            for name in _names_in(use):
                uses_of.setdefault(name, []).append(use)
    needs: dict[str, NeededName] = {}
    for name, uses in uses_of.items():
        need = _need(histories, name, uses, project)
        if need is None:
            continue
        same = needs.get(need.name)
        if same:
            need = NeededName(same.lookup, same.absent | need.absent, same.uses + need.uses)
        needs[need.name] = need
    return sorted(needs.values(), key=lambda need: (need.package, need.places[0], need.name))


def missing(needs: Iterable[NeededName], versions: Mapping[str, str]) -> list[NeededName]:
    """What these releases lack."""
    return [need for need in needs if need.is_lacked_by(versions.get(need.package, ""))]


def releases_with(needs: Iterable[NeededName], history: History) -> list[str]:
    """The releases of one package that lack none of the names, oldest first."""
    usable = history.everything
    for need in needs:
        if need.package == history.package:
            usable = usable.without(need.absent)
    return _releases(history, usable)


def _is_needed(use: Use) -> bool:
    return "." in use.name and not (use.guarded or use.ambiguous)


def _names_in(use: Use) -> Iterator[Name]:
    yield Name(use.name, access=_ACCESS.get(use.kind, Access.ANY))
    for keyword in use.arguments:
        if not keyword.isdecimal():
            yield Name(use.name, keyword)


def _need(histories: ApiHistories, name: Name, uses: list[Use], project: ScannedProject) -> NeededName | None:
    history = histories.of_module(name.path)
    assert history is not None
    lookup = read(histories, history, name)
    absent = lookup.absent
    if name.parameter and absent:
        absent = absent.without(read(histories, history, name.owner).absent)
    is_imported = any(use.is_import for use in uses)
    # An attribute that no release has, or that the project sets, is more likely the project's own.
    if not is_imported and (not lookup.present or (not name.parameter and name.last in project.defined)):
        return None
    return NeededName(lookup, absent, tuple(uses)) if absent else None


def _releases(history: History, chosen: ReleaseSet) -> list[str]:
    return [history.releases[at] for at in chosen]
