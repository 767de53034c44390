"""A new set as `recommend` prints it: a requirements file with its reasons in comments, or JSON. Pure."""

from typing import Any

from fixedin.catalogue.catalogue import Catalogue
from fixedin.environments import rules
from fixedin.ledger.status import Status
from fixedin.model.workspace import Bug, Impact
from fixedin.solver.solution import Dated, Kept, Refusal, Requested, Solution
from fixedin.util.text import count, one_line

_MOST_BUGS = 12


def bugs_with(status: Status, solution: Solution, catalogue: Catalogue) -> list[Bug]:
    """Gravest first. A change that upstream meant is no bug."""
    bugs = []
    for name, answer in solution.answers.items():
        bug = catalogue.bug(name).bug
        if answer.status is status and not bug.intended:
            bugs.append(bug)
    return sorted(bugs, key=lambda bug: list(Impact).index(bug.impact))


def solution_json(solution: Solution, catalogue: Catalogue) -> dict[str, Any]:
    return {
        "requirements": solution.requirements,
        "options": solution.options,
        "python": solution.python,
        "cuda": solution.cuda,
        "evidence": solution.evidence,
        "verified": False,
        "bugs": [bug.id for bug in bugs_with(Status.AFFECTED, solution, catalogue)],
        "untested": [bug.id for bug in bugs_with(Status.UNTESTED, solution, catalogue)],
        "reasons": {name: str(choice.reason) for name, choice in solution.choices.items()},
        "open": solution.open,
        "notes": solution.notes,
        "warnings": solution.warnings,
        "blockers": [],
    }


def refusal_json(refusal: Refusal) -> dict[str, Any]:
    blockers = []
    for limit in refusal.blockers:
        places = [{"file": place.file, "line": place.line} for place in limit.places]
        blockers.append(
            {"package": limit.package, "name": limit.name, "needs": limit.specifier, "places": places}
        )
    return {
        "requirements": [],
        "evidence": None,
        "verified": False,
        "bugs": [],
        "problem": refusal.problem,
        "blockers": blockers,
    }


def requirements_lines(solution: Solution, catalogue: Catalogue) -> list[str]:
    """What was asked for comes first, then its dependencies, then the bugs that remain."""
    together = "ran together" if solution.measured else "were not all run together"
    evidence = f"Evidence: {solution.evidence}; these releases {together}."
    build = f", with torch's {solution.cuda} build" if solution.cuda else ""
    lines = [
        f"# For Python {solution.python} on Linux{build}. {evidence}",
        *(f"# {one_line(note)}" for note in solution.notes),
        *(f"# Warning: {one_line(warning)}" for warning in solution.warnings),
        *solution.options,
    ]
    width = min(max(map(len, solution.requirements), default=0), 32)
    dependencies = []
    for text in solution.requirements:
        name = rules.name_of(text)
        choice = solution.choices.get(name)
        if choice is None:
            lines.append(f"{text:<{width}}  # not checked: left to the installer")
        elif not isinstance(choice.reason, Requested | Dated | Kept):
            lines.append(f"{text:<{width}}  # {one_line(str(choice.reason))}")
        elif name in solution.leading:
            lines.append(text)
        else:
            dependencies.append(text)
    if dependencies:
        lines += ["", "# Their dependencies, each of the time of what needs it.", *dependencies]
    return [*lines, "", *_bug_lines(solution, catalogue)]


def _bug_lines(solution: Solution, catalogue: Catalogue) -> list[str]:
    bugs = bugs_with(Status.AFFECTED, solution, catalogue)
    lines = ["# Known bugs that remain:" if bugs else "# No known bug is shown to affect this set."]
    for bug in bugs[:_MOST_BUGS]:
        lines.append(f"#   {bug.id} ({bug.impact}): {one_line(bug.title)}")
    if bugs[_MOST_BUGS:]:
        lines.append(f"#   Also: {', '.join(bug.id for bug in bugs[_MOST_BUGS:])}")
    untested = bugs_with(Status.UNTESTED, solution, catalogue)
    if untested:
        lines.append(f"# Untested here: {count(len(untested), 'bug')}, which --json lists.")
    return lines
