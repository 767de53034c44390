"""From a workspace and a selection to cells, using release lists only."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace
from packaging.version import Version

from fixedin.environments import pythons, rules
from fixedin.environments.releases import ReleaseLists, newest_of_each_minor
from fixedin.environments.request import LockRequest, Resolved, no_such_package, python_choices, spelling
from fixedin.environments.targets import Target
from fixedin.gpus.builds import cuda_of
from fixedin.model.cells import CPU, Cell, Kind, Resolution, Verdict
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Bug, Check, Experiment, Origin, Rule, Workspace
from fixedin.planning.placement import Hardware, Placement, placements
from fixedin.planning.selection import Point, Selection, Sets, installed_points, points, profile_of, shard
from fixedin.util.errors import UnsupportedHost
from fixedin.workspace.experiments import experiment_for

_ANY_PYTHON = "3.11"  # names a cell that is skipped before a Python can be chosen


class Planned(Struct, frozen=True, kw_only=True):
    """A cell, with all that is needed to lock and run it."""

    cell: Cell  # its Python and build are provisional until there is a lock
    experiment: Experiment
    request: LockRequest
    checks: tuple[Check, ...] = ()
    toolchain: bool = False  # whatever the rules say
    skip: str | None = None
    reported: bool = False  # where the bug is known to fail
    claimed: Verdict | None = None  # what was inferred, where this cell is a spot check
    point: Point | None = None
    lock: Lock | None = None  # given, so not to be looked up or resolved

    @property
    def is_searched(self) -> bool:
        """One package's smoke cells are searched, since their cross product would take weeks."""
        return self.cell.kind is Kind.SMOKE and not (self.point and self.point.stack)

    def needs_toolchain(self, lock: Lock) -> bool:
        wanted = ("always", "gpu") if self.cell.on_gpu else ("always",)
        holding = rules.holding(self.request.rules, lock.versions)
        return self.toolchain or any(rule.toolchain in wanted for rule in holding)

    def needs_numbered_gpus(self, lock: Lock) -> bool:
        return any(rule.numbered_gpus for rule in rules.holding(self.request.rules, lock.versions))

    def settled(self, lock: Lock) -> Cell:
        """The cell, with what only the lock can say."""
        cuda = self.cell.cuda
        if cuda is None and lock.packages and self.cell.resolution is not Resolution.INSTALLED:
            cuda = cuda_of(lock.versions, lock.platform)
        resolution = self.cell.resolution
        if lock.undated and resolution is Resolution.DATED:
            resolution = Resolution.LATEST
        return replace(self.cell, python=lock.python, cuda=cuda, resolution=resolution)


class Installation(Protocol):
    """What planning knows of the environment that `--backend current` judges."""

    python: str

    def available(self, name: str) -> list[str]:
        """The versions that a cell can pin here, oldest first."""

    def resolve(self, request: LockRequest) -> Resolved:
        """Raises UnsupportedHost where the request cannot be met."""


class Planner:
    """Turns the bugs and smoke tests that a selection covers into cells for one machine."""

    def __init__(
        self,
        workspace: Workspace,
        selection: Selection,
        *,
        releases: ReleaseLists,
        target: Target,
        hardware: Hardware,
        python: str | None = None,
        installed: Installation | None = None,
        sets: Sets = lambda _: [],
    ) -> None:
        """`python` is forced on every cell."""
        self.workspace = workspace
        self._selection = selection
        self._releases = releases
        self._target = target
        self._hardware = hardware
        self._python = python
        self._installed = installed
        self._sets = sets
        profile = profile_of(workspace, selection)
        self._cuda, self._sample = selection.cuda or profile.cuda, profile.sample
        self._axes: dict[str, list[str]] = {}

    def plan(self) -> list[Planned]:
        installed = self._installed
        if installed:
            found = installed_points(self.workspace, self._selection, installed.available)
        else:
            self._validate()
            chosen = points(self.workspace, self._selection, self.axis, self._sets)
            found = list(map(self._spelt, chosen))
        if self._selection.shard:
            found = shard(found, *self._selection.shard)
        return self.cells_at(found)

    def cells_at(self, found: Iterable[Point]) -> list[Planned]:
        unique: dict[str, Planned] = {}
        for point in found:
            for planned in self._cells_at(point):
                unique.setdefault(planned.cell.id, planned)
        return sorted(unique.values(), key=running_order)

    def axis(self, name: str, listed: Sequence[str] = ()) -> list[str]:
        """The versions that matrix.yaml declares, with those listed; oldest first."""
        if name not in self._axes:
            self._axes[name] = self._declared(name)
        return sorted({Version(v): v for v in (*listed, *self._axes[name])}.values(), key=Version)

    def every_release(self, name: str, listed: Sequence[str] = ()) -> list[str]:
        """As `axis`, with the releases that sampling leaves out."""
        declared = self._declared(name, sampled=False)
        return sorted({Version(v): v for v in (*listed, *declared)}.values(), key=Version)

    def _declared(self, name: str, *, sampled: bool = True) -> list[str]:
        package, sources = self.workspace.matrix.packages.get(name), self._releases
        if package is None:
            return []
        if package.listed:
            versions = [spelling(sources, name, version, package.origin) for version in package.listed]
        else:
            versions = self._matching(name, package.specifier, package.origin)
        by_minor = sampled and (self._sample or package.sample) == "minor"
        return newest_of_each_minor(versions) if by_minor else versions

    def _matching(self, name: str, specifier: str, origin: Origin, *, prereleases: bool = False) -> list[str]:
        for fresh in (False, True):
            project = self._releases.project(name, fresh=fresh)
            if project is None:
                raise no_such_package(name, origin)
            if versions := [v for v in project.versions(specifier, prereleases=prereleases) if "+" not in v]:
                return versions
        known = list(project.releases) if project else []
        hint = f"Its releases run from {known[0]} to {known[-1]}." if known else "It has no releases at all."
        raise origin.error(f"No release of {name} matches {specifier!r}.", hint)

    def _validate(self) -> None:
        """Refuse what only the index can refute, whether or not this run would have used it."""
        for name in self.workspace.matrix.packages:
            self.axis(name)
        for bug in self.workspace.bugs.values():
            for requirement in bug.requirements:
                self._must_exist(requirement, bug.requirements_origin)
        for rule in self.workspace.matrix.rules:
            for requirement in (*rule.when, *rule.add):
                self._must_exist(requirement, rule.origin)

    def _must_exist(self, requirement: str, origin: Origin) -> None:
        if rules.parse(requirement).marker is None:
            specifier = str(rules.parse(requirement).specifier)
            self._matching(rules.name_of(requirement), specifier, origin, prereleases=True)

    def _spelt(self, point: Point) -> Point:
        sources = self._releases
        return replace(point, pins={n: spelling(sources, n, v, point.origin) for n, v in point.pins.items()})

    def _cells_at(self, point: Point) -> list[Planned]:
        workspace = self.workspace
        if point.smoke:
            experiment = experiment_for(workspace, point.subject, Kind.SMOKE)
            assert experiment is not None
            experiments, pinned, cpu_only = {Kind.SMOKE: experiment}, self._cuda, False
        else:
            bug = workspace.bugs[point.subject]
            experiments, pinned, cpu_only = bug.experiments, bug.cuda or self._cuda, bug.cpu_only
        toolchain = any(
            rule.toolchain != "never" for rule in rules.holding(workspace.matrix.rules, point.pins)
        )
        toolchain = toolchain or (not point.smoke and workspace.bugs[point.subject].toolchain)
        torch = point.pins.get("torch")
        found = placements(experiments, torch, pinned, self._hardware, toolchain=toolchain, cpu_only=cpu_only)
        return [self._planned(point, placement, experiments[placement.kind]) for placement in found]

    def _python_of_torch(self, point: Point) -> str | None:
        """A row of smoke tests keeps to one Python, so that its torch is downloaded once."""
        if self._installed or "torch" not in point.pins:
            return None
        project = self._releases.project("torch")
        return pythons.default_python([project.files(point.pins["torch"])]) if project else None

    def _planned(self, point: Point, placement: Placement, experiment: Experiment) -> Planned:
        workspace, installed, build = self.workspace, self._installed, placement.build
        bug = None if point.smoke else workspace.bugs[point.subject]
        local = (
            {} if build.default or placement.skip else {"torch": f"{point.pins['torch']}+{build.cuda or CPU}"}
        )
        exact = self._python or point.python
        request = LockRequest(
            pins=point.pins | local,
            requirements=requirements_of(bug or workspace.smoke_tests[point.subject], experiment),
            rules=rules_for(workspace, bug),
            overrides=bug.overrides if bug else (),
            python=exact or (bug.python if bug else self._python_of_torch(point)),
            exact_python=exact is not None,
            origin=point.origin if point.origin.file or not bug else bug.reported.origin,
        )
        skip = placement.skip
        try:
            if installed:
                python = installed.resolve(request).lock.python
            else:
                # The ordinary release will do: planning asks nothing of PyTorch's index.
                python = python_choices(self._releases, replace(request, pins=point.pins), self._target)[0]
        except UnsupportedHost as problem:
            python, skip = (
                installed.python if installed else request.python or _ANY_PYTHON,
                skip or str(problem),
            )
        cell = Cell(
            bug=point.subject,
            kind=placement.kind,
            python=python,
            platform=self._hardware.platform,
            pins=point.pins,
            cuda=build.cuda,
            device=placement.device,
            resolution=Resolution.INSTALLED if installed else Resolution.DATED,
        )
        return Planned(
            cell=cell,
            experiment=experiment,
            request=request,
            checks=checks_for(workspace, cell),
            toolchain=bool(bug and bug.toolchain),
            skip=skip,
            reported=bug is not None and not installed and _same(point.pins, bug.reported.pins),
            point=point,
        )


def requirements_of(subject: Bug | Check, experiment: Experiment) -> tuple[str, ...]:
    lacks_pytest = experiment.is_test and "pytest" not in map(rules.name_of, subject.requirements)
    return (*subject.requirements, "pytest") if lacks_pytest else subject.requirements


def rules_for(workspace: Workspace, bug: Bug | None) -> tuple[Rule, ...]:
    """The workspace's rules. Every workspace has the check torch-numpy, so it has what that check needs."""
    own = workspace.matrix.rules
    if bug and ("torch-numpy" in bug.waive or "numpy" in map(rules.name_of, bug.requirements)):
        return own
    if any(rule.key == "torch<2.3 => numpy<2" for rule in own):
        return own
    return (*own, Rule(when=("torch<2.3", "numpy>=2"), add=("numpy<2",), why="Built against numpy 1."))


def checks_for(workspace: Workspace, cell: Cell) -> tuple[Check, ...]:
    waived = () if cell.kind is Kind.SMOKE else workspace.bugs[cell.bug].waive
    return tuple(check for check in workspace.checks.values() if check.name not in waived)


def torch_build(planned: Planned) -> tuple[str, str]:
    """Cells that agree on this share gigabytes, so they run together."""
    torch = planned.request.pins.get("torch")
    return (torch, planned.cell.python) if torch else ("", "")


def _same(pins: dict[str, str], others: dict[str, str]) -> bool:
    return pins.keys() == others.keys() and all(Version(pins[name]) == Version(others[name]) for name in pins)


def running_order(planned: Planned) -> tuple[object, ...]:
    torch, python = torch_build(planned)
    cell = planned.cell
    return (
        Version(torch or "0"),
        python,
        cell.bug,
        cell.kind,
        [*map(Version, cell.pins.values())],
        cell.device,
    )
