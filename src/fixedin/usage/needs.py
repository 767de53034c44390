"""The names that a project's code needs, and the releases that lack them, by the API histories."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from fixedin.api.changes import other_places
from fixedin.api.history import History, runs
from fixedin.api.library import Library
from fixedin.api.lookup import Access, Name, Reading, read
from fixedin.model.places import Place
from fixedin.usage.project import Project
from fixedin.usage.uses import Kind, Use


@dataclass(frozen=True)
class Need:
    """A name, or a keyword of one, that the code uses with no guard and that some release lacks."""

    reading: Reading
    absent: int  # the releases in which this is what fails; a keyword does not, where its function is missing
    uses: tuple[Use, ...]

    @property
    def package(self) -> str:
        return self.reading.history.package

    @property
    def name(self) -> str:
        return str(self.reading.name)

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(sorted({use.place for use in self.uses}))

    @property
    def at_import(self) -> bool:
        """Whether importing one of the files already fails without it."""
        return not all(use.deferred for use in self.uses)

    @cached_property
    def lacking(self) -> frozenset[str]:
        return frozenset(_releases(self.reading.history, self.absent))

    @property
    def specifier(self) -> str:
        """The releases that may have it. Where none does, it is `<0`."""
        history = self.reading.history
        having = runs(history.everything & ~self.reading.absent)
        if not having:
            return "<0"
        start, end = having[0][0], having[-1][1]
        clauses = []
        if start:
            clauses.append(f">={history.releases[start]}")
        if end < len(history.releases):
            clauses.append(f"<{history.releases[end]}")
        for at in range(start, end):
            if self.reading.absent >> at & 1:
                clauses.append(f"!={history.releases[at]}")
        return ",".join(clauses)

    def is_lacked_by(self, version: str) -> bool:
        """False also for a release that the history does not have."""
        return bool(self.absent & self.reading.history.only(version))

    def moved_to(self, version: str) -> tuple[str, ...]:
        """Where a release that lacks the name has it instead, if that is known."""
        release = self.reading.history.only(version)
        earlier = self.reading.present & (release - 1)
        if not self.absent & release or not earlier:
            return ()
        return other_places(self.reading, earlier.bit_length() - 1, release.bit_length() - 1)


def needs_of(project: Project, library: Library) -> list[Need]:
    uses_of: dict[Name, list[Use]] = {}
    for use in project.uses:
        if _is_needed(use) and library.of_module(use.name):
            for name in _names_in(use):
                uses_of.setdefault(name, []).append(use)
    needs: dict[str, Need] = {}
    for name, uses in uses_of.items():
        need = _need(library, name, uses, project)
        if need is None:
            continue
        same = needs.get(need.name)
        if same:
            need = Need(same.reading, same.absent | need.absent, same.uses + need.uses)
        needs[need.name] = need
    return sorted(needs.values(), key=lambda need: (need.package, need.places[0], need.name))


def missing(needs: Iterable[Need], versions: Mapping[str, str]) -> list[Need]:
    """What these releases lack."""
    return [need for need in needs if need.is_lacked_by(versions.get(need.package, ""))]


def releases_with(needs: Iterable[Need], history: History) -> list[str]:
    """The releases of one package that lack none of the names, oldest first."""
    usable = history.everything
    for need in needs:
        if need.package == history.package:
            usable &= ~need.absent
    return _releases(history, usable)


def _is_needed(use: Use) -> bool:
    return "." in use.name and not (use.guarded or use.ambiguous)


def _names_in(use: Use) -> Iterator[Name]:
    yield Name(use.name, access=Access.MODULE if use.kind is Kind.IMPORT else Access.ANY)
    for keyword in use.arguments:
        if not keyword.isdecimal():
            yield Name(use.name, keyword)


def _need(library: Library, name: Name, uses: list[Use], project: Project) -> Need | None:
    history = library.of_module(name.path)
    assert history is not None
    reading = read(library, history, name)
    absent = reading.absent
    if name.parameter and absent:
        absent &= ~read(library, history, name.owner).absent
    is_imported = any(use.is_import for use in uses)
    # An attribute that no release has, or that the project sets, is more likely the project's own.
    if not is_imported and (not reading.present or (not name.parameter and name.last in project.defined)):
        return None
    return Need(reading, absent, tuple(uses)) if absent else None


def _releases(history: History, chosen: int) -> list[str]:
    return [release for at, release in enumerate(history.releases) if chosen >> at & 1]
