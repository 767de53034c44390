"""Audits as SARIF 2.1.0, from which a code host puts the findings on the lines of a pull request."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fixedin import __version__
from fixedin.audit.code import MissingName
from fixedin.audit.findings import Finding
from fixedin.audit.gate import label
from fixedin.audit.inputs import AuditSubject
from fixedin.audit.report import Audit
from fixedin.ledger.fixes import in_words
from fixedin.listings.input_files import LARGEST_LISTING, STANDARD_INPUT
from fixedin.model.places import Place
from fixedin.solver.objections import Incompatibility
from fixedin.util.text import one_line, read_text

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MOST_PLACES = 20  # that get a result for one bug; a bug of every `import torch` would bury the others

Json = dict[str, Any]

_OWN_RULES = {
    "incompatible": "These releases are known not to run together",
    "missing-name": "The release in use lacks a name that the code needs",
    "upgrade-breaks": "The upgrade removes a name that the code needs",
}


def sarif_log(audits: Sequence[Audit], failing: Sequence[Sequence[str]]) -> Json:
    """What fails the check is an error, and the rest a warning. `failing` has a list for each audit."""
    rules: dict[str, Json] = {}
    results: list[Json] = []
    for audit, failed in zip(audits, failing, strict=True):
        locator = _Locator(audit.subject)
        for found in audit.incompatible:
            rule = "missing-name" if isinstance(found, MissingName) else "incompatible"
            rules[rule] = {"id": rule, "shortDescription": {"text": _OWN_RULES[rule]}}
            results += _of_incompatibility(rule, found, label(found) in failed, locator)
        for found in audit.upgrade.breaks if audit.upgrade else ():
            rule = "upgrade-breaks"
            rules[rule] = {"id": rule, "shortDescription": {"text": _OWN_RULES[rule]}}
            results += _of_incompatibility(rule, found, False, locator)
        for finding in audit.findings:
            if finding.counts:
                rules[finding.bug.id] = _rule(finding)
                results += _of_finding(finding, finding.bug.id in failed, locator)
    driver = {"name": "fixedin", "version": __version__, "rules": list(rules.values())}
    return {
        "$schema": _SCHEMA,
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }


class _Locator:
    """Gives locations, relative to the top of the repository or else to the project's folder."""

    def __init__(self, subject: AuditSubject) -> None:
        self._folder = subject.folder.resolve()
        tops = (folder for folder in (self._folder, *self._folder.parents) if (folder / ".git").exists())
        self._top = next(tops, self._folder)
        self._texts = {}
        for file in subject.files:
            if file != STANDARD_INPUT and file.is_file():
                self._texts[file.resolve()] = read_text(file, LARGEST_LISTING)

    def in_code(self, places: Iterable[Place]) -> list[Json]:
        return [self._location(self._folder / place.file, place.line) for place in places]

    def of_requirement(self, packages: Iterable[str]) -> list[Json]:
        """The first line of a dependency file that asks for one of these, or else the top of the file."""
        for name in packages:
            spelt = "[-_.]".join(map(re.escape, name.split("-")))
            # A lock names a package under its dependents too; its own entry starts with `name =`.
            for start in (r'^name = "', r"""^[^#\n]*?(?<![\w.-])"""):
                for file, text in self._texts.items():
                    if found := re.search(rf"{start}{spelt}(?![\w.-])", text, re.MULTILINE | re.IGNORECASE):
                        return [self._location(file, text.count("\n", 0, found.end()) + 1)]
        return [self._location(file, 1) for file in list(self._texts)[:1]]

    def _location(self, file: Path, line: int) -> Json:
        uri = quote(os.fsencode(os.path.relpath(file, self._top)))
        return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}


def _rule(finding: Finding) -> Json:
    bug = finding.bug
    rule: Json = {"id": bug.id, "shortDescription": {"text": bug.title}, "properties": {"tags": [bug.impact]}}
    if bug.cause:
        rule["fullDescription"] = {"text": one_line(bug.cause)}
    if bug.advice:
        rule["help"] = {"text": one_line(bug.advice)}
    if bug.links:
        rule["helpUri"] = bug.links[0]
    return rule


def _of_finding(finding: Finding, fails: bool, locator: _Locator) -> Iterator[Json]:
    bug, fixes, versions = finding.bug, finding.fixes(), finding.environment.versions
    here = " with ".join(f"{name} {versions[name]}".strip() for name in bug.axes)
    message = f"{bug.title}. It affects {here}."
    if fixes:
        message += f" Fixed in {in_words(fixes)}."
    if bug.advice:
        message += f" Workaround: {bug.advice}"
    locations = locator.in_code(finding.reach.places[:_MOST_PLACES] if finding.reach else ())
    return _results(bug.id, message, fails, locations or locator.of_requirement(bug.causes or bug.axes))


def _of_incompatibility(rule: str, found: Incompatibility, fails: bool, locator: _Locator) -> Iterator[Json]:
    if not isinstance(found, MissingName):
        locations = locator.of_requirement(reversed(found.packages))
        return _results(rule, f"{label(found)}: {found.reason}", fails, locations)
    message = f"{found.reason}."
    if found.moved_to:
        message += f" It is now {' or '.join(found.moved_to)}."
    return _results(rule, message, fails, locator.in_code(found.places))


def _results(rule: str, message: str, fails: bool, locations: Sequence[Mapping[str, Any]]) -> Iterator[Json]:
    """One for each location, since a code host shows only a result's first."""
    # In a message, brackets would start a link.
    text = re.sub(r"[\[\]]", r"\\\g<0>", one_line(message))
    result = {"ruleId": rule, "level": "error" if fails else "warning", "message": {"text": text}}
    if not locations:
        yield result
    for location in locations:
        yield result | {"locations": [location]}
