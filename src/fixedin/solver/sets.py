"""The set to install with each torch minor: what the pages show, and whole-stack tests run on. Pure."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from fixedin.model.cells import Verdict
from fixedin.model.versions import in_order, minor
from fixedin.model.workspace import Workspace
from fixedin.solver.candidates import likely_python
from fixedin.solver.compatibility import TORCH
from fixedin.solver.installs import install
from fixedin.solver.knowledge import Knowledge
from fixedin.solver.recommend import NoWorkingSet, Recommendation, recommend


def recommended_sets(
    workspace: Workspace, knowledge: Knowledge, hold: Mapping[str, str] = {}
) -> dict[str, Recommendation]:
    """By torch, oldest first: the one that is held, or the newest of each minor that passed a smoke test."""
    tested: set[str] = set()
    passed: dict[str, set[str]] = defaultdict(set)
    for entry in knowledge.smoke_entries:
        if package := workspace.smoke_tests[entry.cell.bug].smoke:
            tested.add(package)
            if entry.verdict is Verdict.PASS and TORCH in entry.cell.pins:
                passed[entry.cell.pins[TORCH]].add(package)
    wanted = {name for name, package in workspace.matrix.packages.items() if package.recommended}
    found = {}
    for torch in [hold[TORCH]] if TORCH in hold else {minor(t): t for t in in_order(passed)}.values():
        if knowledge.table.release(TORCH, torch):
            failed = tested - passed[torch] if passed[torch] else set()
            held = {**hold, TORCH: torch}
            for names in _choices(knowledge, held, (wanted | passed[torch]) - failed, passed[torch]):
                with suppress(NoWorkingSet):
                    found[torch] = recommend(knowledge, sorted(names), hold=held)
                    break
    return found


def _choices(
    knowledge: Knowledge, hold: Mapping[str, str], wanted: Collection[str], proven: Collection[str]
) -> Iterator[list[str]]:
    """Every package; those that have a release for this torch; those whose smoke test passed with it."""
    table, python = knowledge.table, likely_python(knowledge.table, hold)
    yield (known := [name for name in wanted if name in table])
    yield [name for name in known if install(table, python, hold, [name], {})]
    yield [name for name in proven if name in table]
