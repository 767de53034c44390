"""A request as it stands on one Python: what is wanted, what is held, and the bounds on the rest. Pure."""

from collections.abc import Iterator, Mapping
from datetime import date

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fixedin.model.gpus import NoFit
from fixedin.model.packages import BUILT_WITH_TORCH
from fixedin.model.pythons import LINUX, MINORS, allows_python, marker_holds, minor_of, release_day
from fixedin.model.versions import release
from fixedin.solver.builds import WantedBuild
from fixedin.solver.candidates import Versions, owner_of, with_extra
from fixedin.solver.compatibility import TORCH
from fixedin.solver.request import Limit, Request
from fixedin.solver.solution import Refusal
from fixedin.util.errors import InputError
from fixedin.workspace.release_table import ReleaseTable, allows

USUAL_PYTHON = 11  # the minor that is assumed, or the nearest to it that fits
_DAYS_TO_ADOPT_A_PYTHON = 180


class Problem:
    def __init__(self, table: ReleaseTable, request: Request, python: str) -> None:
        self.table, self.request, self.python = table, request, python
        self.wanted: list[str] = []  # packages of the table, and their extras
        self.passed_through: dict[str, list[str]] = {}  # requirements on packages that the table lacks
        self.holds: Versions = {}
        self.limits = list(request.limits)  # then the request's own bounds
        self.in_use: Versions = {}
        self.labels: dict[str, str] = {}  # the "cu118" of each version that names a build
        for name, version in (request.in_use or {}).items():
            self.in_use[name] = self._spelt(name, version)
        for name, specifier in request.constraints.items():
            self.limits.append(Limit(name, specifier, "a constraint"))
        for name, version in request.holds.items():
            self._hold(name, version)
        for requirement in request.requirements:
            if not requirement.marker or marker_holds(requirement.marker, python, LINUX | {"extra": ""}):
                self._require(requirement)
        self.wanted = list(dict.fromkeys((*self.wanted, *self.in_use)))
        self.named = set(map(owner_of, self.wanted))
        self.build = self._wanted_build()

    def check_holds(self) -> None:
        """Raise if a held release is unknown, or is ruled out by the rest of the request."""
        for name, version in self.holds.items():
            for limit in self.limits:
                if limit.package == name and not allows(limit.specifier, version):
                    blockers = [limit] if limit in self.request.limits else []
                    problem = f"{name}=={version} conflicts with {limit}."
                    raise Refusal(problem, "Relax one of the two.", blockers)
            if self.in_use.get(name) == version:
                continue
            row = self.table.release(name, version)
            if row is None:
                if _is_among(self.table, name, version):
                    raise _no_such_release(self.table, name, version)
                continue
            if not row.installs_on(self.python):
                nearest = min(max(minor_of(self.python), row.pythons[0]), row.pythons[1])
                raise Refusal(
                    f"{name} {version} does not install on Python {self.python}.", f"Try 3.{nearest}."
                )
            if name == TORCH and isinstance(build := self.build.of(version), NoFit):
                raise Refusal(f"{build.reason}.", "Hold another torch, or none.")

    def _require(self, requirement: Requirement) -> None:
        name = canonicalize_name(requirement.name)
        if name in self.request.unknown:
            return
        if requirement.url or (name not in self.table and name not in self.in_use):
            unmarked = Requirement(str(requirement))
            unmarked.marker = None
            self.passed_through.setdefault(name, []).append(str(unmarked))
            return
        self.wanted.append(name)
        for extra in sorted(requirement.extras):
            self.wanted.append(with_extra(name, canonicalize_name(extra)))
        bounds = []
        for clause in sorted(requirement.specifier, key=str):
            if clause.operator in ("==", "===") and "*" not in clause.version:
                self._hold(name, clause.version)
            else:
                bounds.append(str(clause))
        if bounds:
            self.limits.append(Limit(name, ",".join(bounds), "as asked"))

    def _hold(self, name: str, version: str) -> None:
        if name not in self.table and name not in self.in_use:
            self.passed_through.setdefault(name, []).append(f"{name}=={version}")
            return
        spelt = self._spelt(name, version)
        if release(self.holds.setdefault(name, spelt)) != release(spelt):
            raise Refusal(f"{name} is asked for at both {self.holds[name]} and {spelt}.", "Keep one.")
        self.wanted.append(name)

    def _spelt(self, name: str, version: str) -> str:
        """A version as the table spells it. Its build is noted."""
        plain, _, label = version.partition("+")
        if label and self.labels.setdefault(name, label) != label and name not in self.in_use:
            raise Refusal(f"{name} is asked for as both +{self.labels[name]} and +{label}.", "Keep one.")
        if label:
            self.labels[name] = label
        row = self.table.release(name, plain)
        return row.version if row else plain

    def _wanted_build(self) -> WantedBuild:
        builds = {self.labels[name] for name in BUILT_WITH_TORCH if name in self.labels}
        spelt_out = bool(builds)
        if self.request.cuda:
            builds.add(self.request.cuda)
        if len(builds) > 1 and self.request.in_use is None:
            raise Refusal(f"torch is asked for as both {' and '.join(sorted(builds))}.", "Keep one build.")
        cuda = self.labels.get(TORCH) or min(builds, default=None)
        return WantedBuild(cuda, self.request.gpu, spelt_out)


def pythons_to_try(table: ReleaseTable, request: Request) -> Iterator[str]:
    """The request's Python, or else those that it allows, the likeliest first."""
    if request.python:
        yield f"3.{minor_of(request.python)}"
        return
    specifiers = {name: f"=={release(version)}" for name, version in (request.in_use or {}).items()}
    for requirement in request.requirements:
        if not requirement.marker:
            specifiers.setdefault(canonicalize_name(requirement.name), _without_build(requirement))
    for name, version in request.holds.items():
        specifiers[name] = f"=={release(version)}"
    usual = USUAL_PYTHON
    if request.in_use is None:
        usual = _python_of_the_time(table, specifiers, request.as_of)
    yield from likely_pythons(table, specifiers, request.python_range, usual)


def likely_pythons(
    table: ReleaseTable, specifiers: Mapping[str, str], allowed: str = "", usual: int = USUAL_PYTHON
) -> list[str]:
    """The Pythons on which the most of these packages install, nearest to the usual one first."""
    unfit = dict.fromkeys(MINORS, 0)
    for name, specifier in specifiers.items():
        rows = table.matching(name, specifier)
        for minor in MINORS:
            if rows and not any(row.installs_on(f"3.{minor}") for row in reversed(rows)):
                unfit[minor] += 1
    minors = [minor for minor in MINORS if allows_python(allowed, f"3.{minor}")] or list(MINORS)
    fewest = min(unfit[minor] for minor in minors)
    likely = [minor for minor in minors if unfit[minor] == fewest]
    likely.sort(key=lambda minor: abs(minor - usual))
    return [f"3.{minor}" for minor in likely]


def _python_of_the_time(table: ReleaseTable, specifiers: Mapping[str, str], as_of: str | None) -> int:
    """The usual minor, or an earlier one where the request keeps a package to a time before it."""
    days = [as_of or date.max.isoformat()]
    for name, specifier in specifiers.items():
        rows = table.matching(name, specifier)
        if rows and rows[-1].date and rows[-1] is not table.releases(name)[-1]:
            days.append(rows[-1].date)
    day = date.fromisoformat(min(days))
    minor = USUAL_PYTHON
    while minor > MINORS[1] and (day - release_day(f"3.{minor}")).days < _DAYS_TO_ADOPT_A_PYTHON:
        minor -= 1
    return minor


def _without_build(requirement: Requirement) -> str:
    return ",".join(str(clause).partition("+")[0] for clause in requirement.specifier)


def _is_among(table: ReleaseTable, name: str, version: str) -> bool:
    """Whether the table would have this release if it existed. It leaves out pre-releases, and old ones."""
    releases, wanted = table.releases(name), release(version)
    if wanted.is_prerelease or not table.is_whole(name):
        return False
    return release(releases[0].version) < wanted < release(releases[-1].version)


def _no_such_release(table: ReleaseTable, name: str, version: str) -> InputError:
    known = [each.version for each in table.releases(name)]
    at = sum(release(each) < release(version) for each in known)
    hint = f"The nearest are {', '.join(known[max(at - 2, 0) : at + 2])}."
    return InputError(f"The table of releases has no {name} {version}.", hint)
