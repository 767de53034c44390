"""What to install with each torch minor: the set that `recommend` gives."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from fixedin.model.cells import Verdict
from fixedin.model.versions import in_order
from fixedin.model.workspace import Bug, Impact, Workspace
from fixedin.reports.compatibility import SmokeView, minor
from fixedin.reports.grids import consecutive
from fixedin.solver.compatibility import TORCH
from fixedin.solver.knowledge import Knowledge
from fixedin.solver.recommend import NoWorkingSet, Recommendation, recommend
from fixedin.util.text import count, span

_BASIS = {"measured": "these releases ran together", "inferred": "inferred from runs of its parts"}


class InstallSet(Struct, frozen=True, kw_only=True):
    minor: str
    command: list[str]  # its words, quoted for a shell
    python: str
    evidence: str
    bugs: list[Bug]  # those that remain, gravest first

    @property
    def basis(self) -> str:
        return f"For Python {self.python}; {_BASIS[self.evidence]}"

    @property
    def remaining(self) -> str:
        if not self.bugs:
            return "No known bug remains"
        return f"{count(len(self.bugs), 'known bug')} remain{'' if self.bugs[1:] else 's'}"


def _first_set(knowledge: Knowledge, choices: Sequence[Sequence[str]], torch: str) -> Recommendation | None:
    for packages in choices:
        with suppress(NoWorkingSet):
            return recommend(knowledge, packages, hold={TORCH: torch})
    return None


def install_sets(workspace: Workspace, smokes: Sequence[SmokeView], knowledge: Knowledge) -> list[InstallSet]:
    """Newest first, each at the newest release of its minor with which a smoke test passed.

    A set has every package of matrix.yaml, or failing that those whose smoke test passed with that torch.
    """
    passed: dict[str, set[str]] = defaultdict(set)
    for smoke in smokes:
        for entry in smoke.entries:
            if entry.verdict is Verdict.PASS and TORCH in entry.cell.pins:
                passed[entry.cell.pins[TORCH]].add(smoke.package)
    found = []
    for series, torch in {minor(each): each for each in in_order(passed)}.items():
        failed = {smoke.package for smoke in smokes} - passed[torch]
        wanted = ({*workspace.matrix.packages, *passed[torch]} - failed, passed[torch])
        choices = [sorted(name for name in names if name in knowledge.table) for names in wanted]
        if knowledge.table.release(TORCH, torch) and (chosen := _first_set(knowledge, choices, torch)):
            found.append(
                InstallSet(
                    minor=series,
                    command=["pip", "install", *map(shlex.quote, chosen.requirements)],
                    python=chosen.python,
                    evidence=chosen.evidence,
                    bugs=[workspace.bugs[bug] for bug in chosen.bugs],
                )
            )
    return found[::-1]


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
