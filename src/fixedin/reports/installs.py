"""What to install with each torch minor: a lock that passed the whole-stack tests, where there is one."""

import shlex
from collections.abc import Sequence

from msgspec import Struct

from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.entries import Entry
from fixedin.ledger.status import Status
from fixedin.model.cells import device_name
from fixedin.model.versions import minor
from fixedin.model.workspace import Bug, Impact, Workspace
from fixedin.reports.grids import consecutive
from fixedin.solver.requirements_file import bugs_with
from fixedin.solver.sets import sets_to_show
from fixedin.util.text import count, span


class InstallSet(Struct, frozen=True, kw_only=True):
    minor: str
    command: list[str]  # its words, quoted for a shell
    main_pins: list[str]  # those of the packages that the set is for
    python: str
    evidence: str
    bugs: list[Bug]  # those that remain, gravest first
    passed: list[Entry]  # the whole-stack tests that this very set passed

    @property
    def ground(self) -> str:
        """Where the set ran, if it did."""
        devices = sorted({device_name(entry.cell.device) for entry in self.passed})
        if devices:
            return f"ran together on a {' and a '.join(devices)}"
        return "ran together in a cell" if self.evidence == "measured" else "inferred from runs of its parts"

    @property
    def basis(self) -> str:
        words = f"For Python {self.python}; {self.ground}"
        if self.passed:
            words += f", and passed {', '.join(entry.cell.bug for entry in self.passed)}"
        return words

    @property
    def remaining(self) -> str:
        if not self.bugs:
            return "No known bug remains"
        return f"{count(len(self.bugs), 'known bug')} remain{'' if self.bugs[1:] else 's'}"


def install_sets(workspace: Workspace, catalogue: Catalogue) -> list[InstallSet]:
    """Newest first."""
    found = []
    for torch, shown in reversed(sets_to_show(workspace, catalogue).items()):
        solution = shown.solution
        found.append(
            InstallSet(
                minor=minor(torch),
                command=["pip", "install", *map(shlex.quote, solution.requirements)],
                main_pins=[f"{name}=={version}" for name, version in solution.main_pins.items()],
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
