"""The set to install with each torch minor: what the pages show, and whole-stack tests run on. Pure."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from packaging.requirements import Requirement

from fixedin.catalogue.catalogue import Catalogue
from fixedin.model.cells import Verdict
from fixedin.model.versions import in_order, minor
from fixedin.model.workspace import Workspace
from fixedin.solver.compatibility import TORCH
from fixedin.solver.request import Request
from fixedin.solver.solution import Refusal, Solution
from fixedin.solver.solver import solve


def recommended_sets(
    workspace: Workspace, catalogue: Catalogue, hold: Mapping[str, str] = {}
) -> dict[str, Solution]:
    """By torch, oldest first: the one that is held, or the newest of each minor that passed a smoke test."""
    tested: set[str] = set()
    passed: dict[str, set[str]] = defaultdict(set)
    for entry in catalogue.smoke_entries:
        package = workspace.smoke_tests[entry.cell.bug].smoke
        if package:
            tested.add(package)
            if entry.verdict is Verdict.PASS and TORCH in entry.cell.pins:
                passed[entry.cell.pins[TORCH]].add(package)
    packages = workspace.matrix.packages
    wanted = {name for name, package in packages.items() if package.recommended}
    left_out = packages.keys() - wanted
    torches = list({minor(torch): torch for torch in in_order(passed)}.values())
    found = {}
    for torch in [hold[TORCH]] if TORCH in hold else torches:
        if not catalogue.releases.release(TORCH, torch):
            continue
        proven = passed[torch] - left_out
        failed = tested - proven if proven else set()
        solution = _largest_set(catalogue, {**hold, TORCH: torch}, (wanted | proven) - failed, proven)
        if solution:
            found[torch] = solution
    return found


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
