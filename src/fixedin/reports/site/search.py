"""What the site's search knows: each bug's claims, signatures, errors and words."""

from collections.abc import Iterator
from typing import Any

from fixedin.listings.version_evidence import ALIASES, PYTHON
from fixedin.model.cells import Verdict
from fixedin.model.workspace import Impact
from fixedin.reports.bug_view import BugView
from fixedin.reports.compatibility import SmokeView, minor, plain_error
from fixedin.reports.overview import Overview
from fixedin.reports.wording import FAILS, STATUSES, UNINSTALLABLE

SHORTEST_ERROR = 24  # a shorter line could be anybody's
MOST_ERRORS = 5


def _brought_by(package: str, view: BugView) -> list[str]:
    """The bug's other packages that every measured release of this one requires."""
    table = view.releases.table
    each = [
        {need.name for need in table.needs(package, versions[package]) if not need.optional}
        for _, versions in view.cells
    ]
    return [name for name in view.bug.axes if each and all(name in needs for needs in each)]


def _bug(view: BugView) -> dict[str, Any]:
    bug = view.bug
    failing = (entry for entry in view.findings.entries if entry.verdict is Verdict.FAIL)
    errors = list(dict.fromkeys(plain_error(entry.reason) for entry in failing))[:MOST_ERRORS]
    signatures = list(dict.fromkeys(experiment.signature for experiment in bug.experiments.values()))
    named = [each.exception or each.signal or "" for each in signatures]
    # Where frames tell bugs apart, their error's line does not.
    telling = not any(each.frames or each.repeating for each in signatures)
    return {
        "package": view.package,
        "packages": [name for name in view.claims.packages if name != PYTHON],
        "brings": {name: _brought_by(name, view) for name in bug.axes},
        "gravity": list(Impact).index(bug.impact),
        "claims": view.claims,
        "signatures": signatures,
        "errors": [error for error in errors if telling and len(error) >= SHORTEST_ERROR],
        "words": " ".join([bug.cause, bug.advice, *bug.links, *bug.axes, *named, *errors]),
    }


def _clashes(smoke: SmokeView) -> Iterator[dict[str, Any]]:
    """The squares of a map in which the package does not work. They hold for the whole torch minor."""
    grid = smoke.grid
    for run, squares in zip(grid.rows, grid.squares, strict=True) if grid.axes[1:] else ():
        for torches, square in zip(grid.columns, squares, strict=True):
            if square.look in (FAILS, UNINSTALLABLE):
                yield {
                    "package": smoke.package,
                    "releases": run.releases,
                    "minors": [*map(minor, torches.releases)],
                    "word": square.look.word,
                    "square": square.name,
                }


def search_data(overview: Overview) -> dict[str, Any]:
    named = [name for view in overview.bugs for name in view.claims.packages]
    packages = sorted({PYTHON, *named, *(name for smoke in overview.smokes for name in smoke.grid.axes)})
    return {
        "bugs": {view.bug.id: _bug(view) for view in overview.bugs},
        "names": {name: name for name in packages} | {k: v for k, v in ALIASES.items() if v in packages},
        "clashes": [clash for smoke in overview.smokes for clash in _clashes(smoke)],
        "statuses": {status: look.word.capitalize() for status, look in STATUSES.items()},
        "coverage": overview.coverage,
    }
