"""What to install with each torch minor: a lock that passed the whole-stack tests, where there is one."""

import shlex
from collections.abc import Sequence

from msgspec import Struct

from fixedin.ledger.entries import Entry
from fixedin.ledger.status import Status
from fixedin.model.versions import minor
from fixedin.model.workspace import Bug, Impact, Workspace
from fixedin.reports.grids import consecutive
from fixedin.solver.knowledge import Knowledge
from fixedin.solver.requirements_file import bugs_with
from fixedin.solver.sets import sets_to_show
from fixedin.util.text import count, span

_BASIS = {"measured": "these releases ran together", "inferred": "inferred from runs of its parts"}


class InstallSet(Struct, frozen=True, kw_only=True):
    minor: str
    command: list[str]  # its words, quoted for a shell
    python: str
    evidence: str
    bugs: list[Bug]  # those that remain, gravest first
    passed: list[Entry]  # the whole-stack tests that this very set passed

    @property
    def basis(self) -> str:
        passed = ", ".join(entry.cell.bug for entry in self.passed)
        return f"For Python {self.python}; {_BASIS[self.evidence]}" + (passed and f", and passed {passed}")

    @property
    def remaining(self) -> str:
        if not self.bugs:
            return "No known bug remains"
        return f"{count(len(self.bugs), 'known bug')} remain{'' if self.bugs[1:] else 's'}"


def install_sets(workspace: Workspace, knowledge: Knowledge) -> list[InstallSet]:
    """Newest first."""
    catalogue = knowledge.catalogue
    found = []
    for torch, shown in reversed(sets_to_show(workspace, catalogue).items()):
        solution = shown.solution
        found.append(
            InstallSet(
                minor=minor(torch),
                command=["pip", "install", *map(shlex.quote, solution.requirements)],
                python=solution.python,
                evidence=solution.evidence,
                bugs=bugs_with(Status.AFFECTED, solution, catalogue),
                passed=shown.passed,
            )
        )
    return found


def remaining_bugs(sets: Sequence[InstallSet]) -> list[tuple[Bug, str]]:
    """Each bug that some set has, gravest first, with the torch minors of those sets in words."""
    oldest_first = sets[::-1]
    bugs = {bug.id: bug for each in sets for bug in each.bugs}
    found = []
    for bug in sorted(bugs.values(), key=lambda bug: list(Impact).index(bug.impact)):
        runs = consecutive([at for at, each in enumerate(oldest_first) if bug in each.bugs])
        found.append(
            (bug, ", ".join(span(oldest_first[own[0]].minor, oldest_first[own[-1]].minor) for own in runs))
        )
    return found
