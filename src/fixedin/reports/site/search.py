"""What the site's search and comparison know: each bug's claims, fixes and errors, and the releases."""

import re
from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import Any

from fixedin.api.library import ApiHistories
from fixedin.judging.name_errors import WORDINGS
from fixedin.judging.patterns import CRASHES
from fixedin.ledger.fixes import Fix
from fixedin.ledger.status import PYTHON, Answer, Claims, Status
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.model.packages import ALIASES, SAME_CODE
from fixedin.model.workspace import Impact
from fixedin.reports.bug_view import BugView
from fixedin.reports.compatibility import plain_error
from fixedin.reports.installs import InstallSet
from fixedin.reports.overview import Overview
from fixedin.reports.site.releases import PYTHONS, conflicts, release_data
from fixedin.reports.wording import IMPACTS, STATUSES, simulated_mark
from fixedin.solver.problem import USUAL_PYTHON

SHORTEST_ERROR = 24  # a shorter line could be anybody's
MOST_ERRORS = 5
LONGEST_REASON = 200


def search_data(overview: Overview, histories: ApiHistories) -> dict[str, Any]:
    packages = {PYTHON}
    for view in overview.bugs:
        packages.update(view.claims.packages)
    for smoke in overview.smokes:
        packages.update(smoke.grid.axes)
    table = overview.releases.table
    names = {name: name for name in sorted(packages)}
    names |= {other: name for other, name in (ALIASES | SAME_CODE).items() if name in packages}
    return {
        "bugs": {view.bug.id: _bug(view, overview.fixes[view.bug.id]) for view in overview.bugs},
        "names": names,
        "copies": SAME_CODE,
        "releases": release_data(table, packages),
        "newest": table.newest_date,
        "pythons": sorted(PYTHONS, key=lambda python: abs(int(python[2:]) - USUAL_PYTHON)),
        "conflicts": conflicts(overview.catalogue, table, histories, packages),
        "sets": {chosen.minor: _set(chosen) for chosen in overview.sets},
        "histories": {history.head.roots[0]: history.package for history in histories if history.head.roots},
        "wordings": [(missing, wording) for missing, _, wording in WORDINGS],
        "coverage": overview.coverage,
    }


def _bug(view: BugView, fixes: list[Fix]) -> dict[str, Any]:
    bug = view.bug
    failing = [entry for entry in view.findings.entries if entry.verdict is Verdict.FAIL]
    errors = list(dict.fromkeys(plain_error(entry.reason) for entry in failing))[:MOST_ERRORS]
    signatures = list(dict.fromkeys(experiment.signature for experiment in bug.experiments.values()))
    named = [each.exception or each.signal or "" for each in signatures]
    # Where frames tell bugs apart, their error's line does not.
    is_telling = not any(each.frames or each.repeating for each in signatures)
    lines = [error for error in errors if is_telling and len(error) >= SHORTEST_ERROR]
    return {
        "title": bug.title,
        "impact": "intended change" if bug.intended else IMPACTS[bug.impact],
        "gravity": len(Impact) if bug.intended else list(Impact).index(bug.impact),
        "package": view.package,
        "packages": [name for name in view.claims.packages if name != PYTHON],
        "axes": bug.axes,
        "causes": view.claims.causes,
        "claims": _packed(view.claims),
        "ranges": [str(each) for each in view.claims.ranges],
        "fixes": [_fix(fix) for fix in fixes],
        "signatures": signatures,
        "crashes": [words for words, signal in CRASHES.items() if _fits_signal(signatures, signal)],
        "errors": lines + _warnings(view),
        "words": " ".join([bug.cause, bug.advice, *bug.links, *bug.axes, *named, *errors]),
    }


def _fits_signal(signatures: Sequence[Signature], signal: str) -> bool:
    return any(each.signal == signal or (each.match and re.search(each.match, signal)) for each in signatures)


def _warnings(view: BugView) -> list[str]:
    """The sentences about a cause's version that most failing runs printed before their traceback."""
    causes = "|".join(map(re.escape, view.claims.causes))
    sentence = re.compile(rf"^(?=[a-z]).*\b(?:{causes})[ <>=]+0.*", re.MULTILINE | re.IGNORECASE)
    failures = [entry for entry in view.findings.entries if entry.verdict is Verdict.FAIL]
    printed: Counter[str] = Counter()
    for entry in failures:
        before = re.sub(r"\d+", "0", entry.record.log.partition("Traceback (")[0])
        printed.update(dict.fromkeys(sentence.findall(before), 1))
    common = [line for line, times in printed.items() if times > len(failures) / 2]
    return [line for line in common if len(line) >= SHORTEST_ERROR][:MOST_ERRORS]


def _fix(fix: Fix) -> dict[str, Any]:
    given = [(each.package, each.specifier) for each in fix.given]
    return {"versions": fix.versions, "given": given, "confirmed": fix.confirmed, "simulated": fix.simulated}


def _set(chosen: InstallSet) -> dict[str, Any]:
    return {
        "pins": " ".join(chosen.main_pins),
        "command": " ".join(chosen.command),
        "basis": f"{chosen.basis}. {chosen.remaining}.",
        "ground": chosen.ground,
    }


def _packed(claims: Claims) -> dict[str, Any]:
    """A rule is the index of its answer, then the places of each package. Answer 0 is the default."""
    answers = {(claims.otherwise.status, _in_words(claims.otherwise)): 0}
    rules = []
    for rule in claims.rules:
        index = answers.setdefault((rule.answer.status, _in_words(rule.answer)), len(answers))
        rules.append([index, *(rule.when.get(name, line.whole) for name, line in claims.lines.items())])
    return {"releases": list(claims.releases.items()), "answers": list(answers), "rules": rules}


def _in_words(answer: Answer) -> str:
    word = STATUSES[answer.status].word.capitalize() + simulated_mark(answer.evidence)
    if not answer.inferred:
        return f"{word}: a cell ran with these versions."
    inferred = ", inferred" if answer.status in (Status.AFFECTED, Status.CLEAR) else ""
    return f"{word}{inferred}: {shorten(answer.reason, LONGEST_REASON, placeholder='…')}"
