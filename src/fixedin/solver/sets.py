"""The set to install with each torch minor: what the pages show, and whole-stack tests run on."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace
from packaging.requirements import Requirement

from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.entries import Entry
from fixedin.ledger.store import Ledger
from fixedin.model.versions import in_order, minor, release
from fixedin.model.workspace import Workspace
from fixedin.solver.builds import is_cuda_library
from fixedin.solver.compatibility import TORCH, compatibility_of
from fixedin.solver.request import Request
from fixedin.solver.solution import Refusal, Solution
from fixedin.solver.solver import solve
from fixedin.util.errors import InputError


class TorchSet(Struct, frozen=True):
    solution: Solution
    passed: list[Entry]  # the whole-stack tests that this very set passed


def recommended_sets(
    workspace: Workspace, catalogue: Catalogue, hold: Mapping[str, str] = {}
) -> dict[str, Solution]:
    """By torch, oldest first: the one that is held, or the newest of each minor that passed a smoke test."""
    found = {}
    for torch in [hold[TORCH]] if TORCH in hold else _tested_torches(catalogue):
        solution = _recommended_set(workspace, catalogue, {**hold, TORCH: torch})
        if solution:
            found[torch] = solution
    return found


def sets_to_show(workspace: Workspace, catalogue: Catalogue) -> dict[str, TorchSet]:
    """By torch, oldest first: the lock of the latest whole-stack pass, or else the recommended set."""
    found, ledger = {}, Ledger(workspace)
    for torch in _tested_torches(catalogue):
        measured = _measured_set(ledger, catalogue, torch)
        if measured:
            found[torch] = measured
        elif solution := _recommended_set(workspace, catalogue, {TORCH: torch}):
            found[torch] = TorchSet(solution, [])
    return found


def _smoke_passes(catalogue: Catalogue) -> dict[str, set[str]]:
    """By torch, the packages that passed their own smoke test with it."""
    passed = defaultdict(set)
    for entry in compatibility_of(catalogue).passes:
        package = catalogue.scripts[entry.cell.bug].smoke
        if package and TORCH in entry.cell.pins:
            passed[entry.cell.pins[TORCH]].add(package)
    return passed


def _tested_torches(catalogue: Catalogue) -> list[str]:
    """The newest of each minor that passed a whole-stack test, or else any smoke test."""
    stacked = [entry.cell.pins[TORCH] for entry in compatibility_of(catalogue).passed_stacks()]
    by_minor = {}
    for torch in (*in_order(_smoke_passes(catalogue)), *in_order(stacked)):
        by_minor[minor(torch)] = torch
    return in_order(by_minor.values())


def _measured_set(ledger: Ledger, catalogue: Catalogue, torch: str) -> TorchSet | None:
    """None where no stack passed on this torch, or something that is known by now objects to its lock."""
    passes = [
        entry for entry in compatibility_of(catalogue).passed_stacks() if entry.cell.pins[TORCH] == torch
    ]
    if not passes:
        return None
    latest = max(passes, key=lambda entry: entry.record.recorded)
    pins, locked = latest.cell.pins, ledger.lock(latest.record).versions
    constraints = {}
    for name, version in locked.items():
        if name in catalogue.releases and not is_cuda_library(name):
            constraints[name] = f"=={release(version)}"
    try:
        solution = solve(catalogue, Request(holds=pins, constraints=constraints, python=latest.cell.python))
    except (Refusal, InputError):
        return None
    if not locked.keys() >= solution.main_pins.keys():
        return None
    same = {entry.cell.bug: entry for entry in passes if entry.cell.pins == pins}
    return TorchSet(replace(solution, measured=True), list(same.values()))


def _recommended_set(workspace: Workspace, catalogue: Catalogue, holds: Mapping[str, str]) -> Solution | None:
    """Of the packages that matrix.yaml recommends, less those whose smoke test never passed on this torch."""
    if not catalogue.releases.release(TORCH, holds[TORCH]):
        return None
    packages = workspace.matrix.packages
    wanted = {name for name, package in packages.items() if package.recommended}
    proven = _smoke_passes(catalogue)[holds[TORCH]] - (packages.keys() - wanted)
    if proven:
        wanted = (wanted - compatibility_of(catalogue).smoke_tested) | proven
    return _largest_set(catalogue, holds, wanted, proven)


def _largest_set(
    catalogue: Catalogue, holds: Mapping[str, str], wanted: Collection[str], proven: Collection[str]
) -> Solution | None:
    """Of every package; else of those that have a release for this torch; else of those proven with it."""

    def set_of(names: Collection[str]) -> Solution | None:
        requirements = [Requirement(name) for name in sorted(names) if name in catalogue.releases]
        try:
            return solve(catalogue, Request(requirements=requirements, holds=holds))
        except Refusal:
            return None

    return set_of(wanted) or set_of([name for name in wanted if set_of([name])]) or set_of(proven)
