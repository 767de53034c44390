"""What the site's search knows: each bug's claims, signatures, errors and words."""

from collections.abc import Collection, Iterator
from textwrap import shorten
from typing import Any

from fixedin.api.library import Library
from fixedin.judging.name_errors import WORDINGS
from fixedin.ledger.status import Answer, Claims, Status
from fixedin.listings.version_evidence import PYTHON
from fixedin.model.cells import Verdict
from fixedin.model.packages import ALIASES
from fixedin.model.versions import minor
from fixedin.model.workspace import Impact
from fixedin.reports.bug_view import BugView
from fixedin.reports.compatibility import SmokeView, plain_error
from fixedin.reports.overview import Overview
from fixedin.reports.wording import FAILS, STATUSES, UNINSTALLABLE, simulated_mark
from fixedin.workspace.release_table import ReleaseTable

SHORTEST_ERROR = 24  # a shorter line could be anybody's
MOST_ERRORS = 5
LONGEST_REASON = 200


def _in_words(answer: Answer) -> str:
    word = STATUSES[answer.status].word.capitalize() + simulated_mark(answer.evidence)
    if not answer.inferred:
        return f"{word}: a cell ran with these versions."
    inferred = ", inferred" if answer.status in (Status.AFFECTED, Status.CLEAR) else ""
    return f"{word}{inferred}: {shorten(answer.reason, LONGEST_REASON, placeholder='…')}"


def _packed(claims: Claims) -> dict[str, Any]:
    """A rule is the index of its answer, then the places of each package. Answer 0 is the default."""
    answers: dict[tuple[Status, str], int] = {}

    def index(answer: Answer) -> int:
        return answers.setdefault((answer.status, _in_words(answer)), len(answers))

    index(claims.otherwise)
    rules = [
        [index(rule.answer), *(rule.when.get(name, line.whole) for name, line in claims.lines.items())]
        for rule in claims.rules
    ]
    return {"releases": list(claims.releases.items()), "answers": list(answers), "rules": rules}


def _needs(table: ReleaseTable, package: str, among: Collection[str]) -> dict[str, list[str]]:
    """What each release requires, where that is not what all of them do, which stands under ""."""
    each = {
        release.version: {need.name for need in table.needs(package, release.version) if not need.optional}
        for release in table.releases(package)
        if release.needs is not None
    }
    each = {version: needs.intersection(among) for version, needs in each.items()}
    common = set.intersection(*each.values()) if each else set()
    return {"": sorted(common)} | {version: sorted(own) for version, own in each.items() if own != common}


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
        "axes": bug.axes,
        "gravity": list(Impact).index(bug.impact),
        "causes": view.claims.causes,
        "claims": _packed(view.claims),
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


def search_data(overview: Overview, library: Library) -> dict[str, Any]:
    named = [name for view in overview.bugs for name in view.claims.packages]
    packages = sorted({PYTHON, *named, *(name for smoke in overview.smokes for name in smoke.grid.axes)})
    return {
        "bugs": {view.bug.id: _bug(view) for view in overview.bugs},
        "names": {name: name for name in packages} | {k: v for k, v in ALIASES.items() if v in packages},
        "needs": {name: _needs(overview.releases.table, name, packages) for name in packages},
        "clashes": [clash for smoke in overview.smokes for clash in _clashes(smoke)],
        "histories": {history.head.roots[0]: history.package for history in library if history.head.roots},
        "wordings": [(missing, wording) for missing, _, wording in WORDINGS],
        "coverage": overview.coverage,
    }
