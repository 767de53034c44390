"""Run the applicable bugs and smoke tests on a user's own lock, and on an upgrade of it."""

from datetime import UTC, datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from fixedin.environments import rules
from fixedin.environments.factories import (
    forced_python,
)
from fixedin.environments.releases import best_file
from fixedin.environments.request import Request, Resolved, python_choices, spelling
from fixedin.gpus.builds import default_cuda
from fixedin.ledger.store import Ledger
from fixedin.listings.version_evidence import Listing
from fixedin.model.cells import Resolution
from fixedin.model.lockfile import Lock, torch_layer
from fixedin.model.workspace import Origin, Workspace
from fixedin.planning.planner import Planned
from fixedin.planning.selection import Point, Selection, smoke_axes, subjects
from fixedin.runner.cell_runner import Reuse
from fixedin.runner.scheduler import Run
from fixedin.runner.session import Session
from fixedin.util.errors import InputError


class Stack(Struct, frozen=True):
    request: Request
    resolved: Resolved
    left_out: dict[str, str] = {}  # name: why


def given_stack(session: Session, listing: Listing, origin: Origin) -> Stack:
    """The listing's own versions. Only what they need and it does not name is resolved."""
    pins, left_out = {}, {}
    for name, version in listing.versions.items():
        project = session.sources.with_release(name, version)
        spelt = project.spelling(version) if project else None
        if (
            project
            and spelt
            and any(not f.is_wheel or session.backend.target.hosts(f.filename) for f in project.files(spelt))
        ):
            pins[name] = spelt
        else:
            left_out[name] = f"the index has no {version} for this platform"
    if not pins:
        raise origin.error(
            "It pins no release that the index has.", "Give a lock file, or `pip freeze`'s output."
        )
    open_ended = [name + specifier for name, specifier in listing.unpinned.items() if specifier]
    left_out |= {name: "it is not pinned" for name, specifier in listing.unpinned.items() if not specifier}
    python = forced_python(session.settings) or listing.python_minor
    request = Request(
        pins=pins, requirements=tuple(open_ended), python=python, exact_python=bool(python), origin=origin
    )
    python = python_choices(session.sources, request, session.backend.target)[0]
    for name, version in list(pins.items()):
        project = session.sources.project(name)
        if (
            project
            and name != "torch"
            and not best_file(project.files(version), python, session.backend.target)
        ):
            left_out[name] = f"{pins.pop(name)} has no file for Python {python}"
    request = replace(
        request, pins=_with_build(session, pins, listing.cuda), python=python, exact_python=True
    )
    resolved = session.locker.lock(request)
    if resolved.problem:  # pip installs such sets too, one package at a time
        session.progress.say(f"Taking the lock as it is, although it does not resolve: {resolved.problem}")
        request = replace(request, no_dependencies=True)
        resolved = session.locker.lock(request)
    return Stack(request, resolved, left_out)


def upgraded(session: Session, stack: Stack, selection: Selection, cuda: str | None) -> Stack:
    """The stack with these pins, and whatever else must move with them."""
    if several := [name for name, versions in selection.pins.items() if len(versions) > 1]:
        raise InputError(f"An upgrade has one version of {several[0]}.", "Give one --pin for it.")
    lock = stack.resolved.lock
    pins = {
        name: spelling(session.sources, name, versions[0], Origin())
        for name, versions in selection.pins.items()
    }
    if "torch" in pins:
        pins = _with_build(session, pins, selection.cuda or (cuda if cuda == "cpu" else None))
    elif "+" in lock.versions.get("torch", ""):
        pins["torch"] = lock.versions["torch"]
    # torch brings its own CUDA libraries; the old ones must be free to go.
    brought = {package.name for package in torch_layer(lock)} - {"torch"}
    brought |= {name for name in lock.versions if name.startswith("nvidia-nvjitlink")}
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    request = replace(
        stack.request,
        pins=pins,
        requirements=tuple(name for name in stack.request.pins if name not in pins and name not in brought),
        preferred={name: version for name, version in lock.versions.items() if name not in pins},
        no_dependencies=False,
        as_of=today + timedelta(days=1),
    )
    return Stack(request, session.locker.lock(request))


def run_stack(
    session: Session, workspace: Workspace, selection: Selection, stack: Stack, *, force: bool
) -> Run:
    lock = stack.resolved.lock
    versions = {name: version.partition("+")[0] for name, version in lock.versions.items()}
    names = (
        subjects(workspace, selection)
        if selection.bugs or selection.profile
        else [*workspace.bugs, *workspace.smoke_tests]
    )
    points = []
    for name in names:
        axes = workspace.bugs[name].axes if name in workspace.bugs else smoke_axes(workspace, name)
        if versions.keys() >= set(axes):
            pins = {axis: versions[axis] for axis in axes}
            points.append(Point(subject=name, pins=pins, smoke=name not in workspace.bugs))
    build = lock.versions.get("torch", "").partition("+")[2]
    cuda = build or (default_cuda(versions["torch"], lock.platform) if "torch" in versions else None)
    planner = session.planner(replace(selection, cuda=cuda), python=lock.python)
    cells = [_on_stack(planned, lock) for planned in planner.cells_at(points)]
    # A user's lock bounds no range and may be private, so its records stay in the cache.
    aside = replace(workspace, root=session.cache.root / "notes" / "stacks" / lock.digest)
    return session.scheduler(Ledger(aside), Reuse(force=force)).measure(cells)


def _on_stack(planned: Planned, lock: Lock) -> Planned:
    """A script's own further requirements are added, and nothing of the lock moves for them."""
    missing = tuple(r for r in planned.request.requirements if rules.name_of(r) not in lock.versions)
    request = Request(pins=lock.versions, requirements=missing, python=lock.python, exact_python=True)
    cell = replace(planned.cell, resolution=Resolution.STACK)
    request = replace(request, rules=tuple(replace(rule, add=()) for rule in planned.request.rules))
    return replace(
        planned, cell=cell, request=request, lock=None if missing else lock, reported=False, point=None
    )


def _with_build(session: Session, pins: dict[str, str], cuda: str | None) -> dict[str, str]:
    if (
        "torch" not in pins
        or cuda is None
        or cuda == (default_cuda(pins["torch"], session.backend.target.platform) or "cpu")
    ):
        return pins
    return pins | {"torch": f"{pins['torch']}+{cuda}"}
