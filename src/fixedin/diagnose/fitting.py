"""Fit advice to the text's other versions with the solver, so that following it breaks none of them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from packaging.requirements import Requirement

from fixedin.catalogue.catalogue import Catalogue
from fixedin.diagnose.advice import Advice
from fixedin.diagnose.wheels import pythons_of
from fixedin.listings.version_evidence import Listing
from fixedin.solver.objections import IncompatibilityCheck, Objections
from fixedin.solver.problem import likely_pythons
from fixedin.solver.request import Request
from fixedin.solver.solution import Refusal
from fixedin.solver.solver import solve
from fixedin.workspace.release_table import Release


def with_solver(advice: Sequence[Advice], listing: Listing, catalogue: Catalogue) -> list[Advice]:
    """Narrow each alternative to the releases that run beside the text's, or say what must move with it."""
    environment = _Environment(catalogue, listing)
    return [_checked(each, environment) for each in advice]


def _checked(advice: Advice, environment: "_Environment") -> Advice:
    fitted, notes = [], list(advice.notes)
    for alternative in advice.install:
        wanted = [Requirement(each) for each in (alternative, *advice.together.get(alternative, ()))]
        try:
            fitted.append(environment.fit(wanted))
        except Refusal as refusal:
            notes.append(f"{alternative} does not fit your other versions. {refusal.problem}")
    if not fitted:
        return replace(advice, notes=tuple(notes))
    fitted.sort(key=lambda each: each.needs_another_python)
    install, together = [], {}
    for each in fitted:
        install.append(each.requirement)
        if each.together:
            together[each.requirement] = each.together
        if each.objection:
            notes.append(f"Narrowed, since {each.objection.rstrip('.')}.")
    package = Requirement(install[0]).name
    if package == Requirement(advice.install[0]).name:
        package = advice.package
    return replace(
        advice,
        package=package,
        install=tuple(dict.fromkeys(install)),
        together=together,
        notes=tuple(dict.fromkeys(notes)),
    )


class _Fitted(Struct, frozen=True):
    requirement: str
    together: tuple[str, ...] = ()
    objection: str = ""  # to the releases that it no longer allows
    needs_another_python: bool = False


class _Environment:
    """The text's exact versions, and what the solver makes of a change to them."""

    def __init__(self, catalogue: Catalogue, listing: Listing) -> None:
        self._catalogue, self._table = catalogue, catalogue.releases
        self._versions = {}
        for name, version in listing.versions.items():
            if name not in listing.partial and self._table.release(name, version):
                self._versions[name] = version
        self._stated_python = listing.python_minor
        pins = {name: f"=={version}" for name, version in self._versions.items()}
        self._python = self._stated_python or likely_pythons(self._table, pins)[0]

    def fit(self, wanted: Sequence[Requirement]) -> _Fitted:
        """Fit the first of some requirements that go together. Raises `Refusal`."""
        first, *others = wanted
        rows = self._rows(first)
        if not rows:
            return _Fitted(_written(first), tuple(map(_written, others)))
        releases = [row.version for row in rows if not self._stated_python or row.installs_on(self._python)]
        if not releases:
            together = (*map(_written, others), pythons_of(rows))
            return _Fitted(_written(first), together, needs_another_python=True)
        moves: dict[str, str] = {}
        objections = self._objections(first.name, releases, self._versions)
        if others or all(objections.values()):
            moves = self._moves(wanted)
            objections = self._objections(first.name, releases, self._versions | moves)
        moves.pop(first.name, None)
        narrowed, objection = _narrowed(first, objections)
        return _Fitted(narrowed, tuple(f"{name}=={version}" for name, version in moves.items()), objection)

    def _rows(self, requirement: Requirement) -> list[Release]:
        """The releases that meet it, oldest first. The table has none of another index's builds."""
        if "+" in str(requirement.specifier) or not self._table.is_whole(requirement.name):
            return []
        return [
            row
            for row in self._table.matching(requirement.name, str(requirement.specifier))
            if not row.yanked
        ]

    def _objections(self, package: str, releases: Sequence[str], held: Mapping[str, str]) -> dict[str, str]:
        """For each release, why it does not run beside the held versions; "" where nothing is known."""
        checks = Objections(self._catalogue, self._python).checks({*held, package})
        checks = [check for check in checks if package in check.packages and len(check.packages) > 1]
        return {version: self._objection(package, {**held, package: version}, checks) for version in releases}

    def _objection(
        self, package: str, versions: Mapping[str, str], checks: Sequence[IncompatibilityCheck]
    ) -> str:
        for unmet in self._table.conflicts(versions, self._python):
            if package in (unmet.package, unmet.need.name):
                return str(unmet)
        for check in checks:
            found = check(versions)
            if found:
                return found.reason
        return ""

    def _moves(self, wanted: Sequence[Requirement]) -> dict[str, str]:
        """The least change of the text's packages that meets the requirements. Other bugs move nothing."""
        request = Request(
            requirements=wanted,
            in_use=self._versions,
            installed=True,
            python=self._stated_python,
            ignore=self._catalogue.ids,
        )
        solved = solve(self._catalogue, request).versions
        moves = {}
        for name in (*self._versions, *(each.name for each in wanted)):
            if name in solved and solved[name] != self._versions.get(name):
                moves[name] = solved[name]
        return moves


def _narrowed(requirement: Requirement, objections: Mapping[str, str]) -> tuple[str, str]:
    """An installer takes the newest release, so cap the requirement at the newest that meets no objection."""
    releases = list(objections)
    free = [version for version in releases if not objections[version]]
    if not free or free[-1] == releases[-1]:
        return _written(requirement), ""
    refused = releases[releases.index(free[-1]) + 1]
    floors = [str(clause) for clause in requirement.specifier if not clause.operator.startswith("<")]
    return requirement.name + ",".join([*floors, f"<{refused}"]), objections[refused]


def _written(requirement: Requirement) -> str:
    """With the lower bound first, as people write it."""
    return requirement.name + ",".join(sorted(map(str, requirement.specifier), reverse=True))
