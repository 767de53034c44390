"""Tables, site data, `audit` and `diagnose` give one answer for each combination of the shipped ledger."""

import json
import re
from collections import Counter
from itertools import product

import msgspec
import pytest
from packaging.version import Version

from fixedin.api.library import Library
from fixedin.audit.report import audit
from fixedin.catalogue.catalogue import Catalogue
from fixedin.diagnose.diagnosis import bugs_shown
from fixedin.judging.tracebacks import read_failure
from fixedin.ledger.store import Ledger
from fixedin.listings.version_evidence import Listing
from fixedin.model.versions import in_order, release
from fixedin.reports.markdown.bug_page import bug_page
from fixedin.reports.overview import Overview
from fixedin.reports.site.search import search_data
from fixedin.solver.knowledge import Knowledge
from fixedin.workspace.load import catalogue_root, load_workspace

MARKS = {"✗": "affected", "✓": "clear", "⊘": "cannot-run", "·": "untested"}
RECORDED = {"fail": "affected", "pass": "clear", "broken": "cannot-run", "uninstallable": "cannot-run"}


class Surfaces:
    """Each is read as its users get it: from a page, from JSON, or from the command's function."""

    def __init__(self):
        ledger = Ledger(load_workspace(catalogue_root()))
        self.overview, self.catalogue = Overview(ledger), Catalogue.of_ledger(ledger)
        self.pages = {view.bug.id: "\n".join(bug_page(view, self.overview)) for view in self.overview.bugs}
        self.site = json.loads(msgspec.json.encode(search_data(self.overview, Library([]))))["bugs"]

    def squares(self, bug):
        """Of the page's map: the span of each package, the answer, and whether a star admits exceptions."""
        section = self.pages[bug].partition("## Versions")[2].partition("\n## ")[0]
        for line in (line for line in section.splitlines() if line.startswith("| ") and "---" not in line):
            first, *rest = (text.strip() for text in line.strip("| ").split(" | "))
            if not first.startswith("**"):
                down, columns = first, [column.replace("<br>", " ") for column in rest]
                continue
            for column, square in zip(columns, rest, strict=True):
                spans = {down: first} | ({} if column == "Status" else dict([column.split(" ", 1)]))
                ends = {name: [*map(Version, re.findall(r"\d[\w.]*", text))] for name, text in spans.items()}
                yield ends, MARKS[square.lstrip("([")[0]], "\\*" in square

    def on_site(self, bug, versions):
        """As the site's script reads its data: the first rule that holds."""
        claims = self.site[bug]["claims"]
        places = []
        for name, releases in claims["releases"]:
            known, at = [*map(release, releases)], release(versions.get(name, "0"))
            place = 2 * sum(each < at for each in known) + (at in known)
            places.append((place, place) if name in versions else (0, 2 * len(known)))
        for answer, *when in claims["rules"]:
            if all(low <= own[0] and own[1] <= high for own, (low, high) in zip(places, when, strict=True)):
                return claims["answers"][answer][0]
        return claims["answers"][0][0]


@pytest.fixture(scope="module")
def surfaces():
    return Surfaces()


def settings(entry, causes):
    return entry.cell.pins | ({"python": entry.cell.python} if "python" in causes else {})


def asker(surfaces, known):
    """Gives what audit and diagnose say of one bug, as their JSON."""
    alone = Catalogue([catalogue_root()])
    alone.layers, alone.bugs, alone.smoke_entries = surfaces.catalogue.layers, [known], []
    knowledge = Knowledge(alone)
    log = min(known.failure_logs, key=len)

    def ask(versions):
        listing = Listing(
            versions={name: version for name, version in versions.items() if name != "python"},
            python=versions.get("python"),
            unpinned={name: "" for name in known.bug.axes if name not in versions},
        )
        report = audit(
            knowledge, msgspec.structs.replace(listing, checkouts=frozenset(listing.unpinned))
        ).as_json()
        (finding,) = report["findings"] + report["clear"]
        matches = bugs_shown(alone, log, versions)
        return finding, matches[0].as_json() if matches else None

    return ask


def test_every_surface_agrees_and_no_fix_is_contradicted(surfaces, monkeypatch):
    for name in ("for_bug", "for_all"):  # the search for a change is slow, and gives no status
        monkeypatch.setattr(f"fixedin.audit.remediation.Remedies.{name}", lambda *_: None)
    seen = Counter()
    for known in (known for known in surfaces.catalogue.bugs if known.failure_logs):
        bug, causes, ask = known.bug.id, known.claims.causes, asker(surfaces, known)
        squares = list(surfaces.squares(bug))
        recorded = {}
        for entry in sorted(
            known.entries, key=lambda e: (not e.verdict.decisive, e.cell.evidence, e.verdict)
        ):
            recorded.setdefault(frozenset(settings(entry, causes).items()), entry.verdict)
        measured = [in_order(settings(entry, causes)[name] for entry in known.entries) for name in causes]
        grid = [frozenset(zip(causes, each, strict=True)) for each in product(*measured)]
        for pins in dict.fromkeys([*recorded, *grid]):
            versions, where = dict(pins), (bug, sorted(pins))
            finding, match = ask(versions)
            answer = finding["status"]
            seen[answer] += 1
            assert surfaces.on_site(bug, versions) == answer, where
            if match:
                assert match["status"] == answer, where
            else:  # a bare crash is only a hint
                assert answer != "affected" or read_failure(known.failure_logs[0]).signal, where
            if pins in recorded:
                assert (answer, finding["inferred"]) == (RECORDED.get(recorded[pins], "untested"), False), (
                    where
                )

            ((drawn, starred),) = [
                (look, star)
                for ends, look, star in squares
                if all(span[0] <= release(versions[name]) <= span[-1] for name, span in ends.items())
            ]
            # A map leaves out the context, in which a combination may turn out not to run.
            excepted = starred or versions.keys() != set(causes)
            assert drawn == answer or (excepted and answer in ("cannot-run", "untested")), where

            for name, fix in finding["fixed_in"].items() if answer == "affected" else ():
                moved = {cause: (versions | {name: fix})[cause] for cause in causes}.items()
                assert not any(moved <= cell and said == "fail" for cell, said in recorded.items()), where
    assert seen.keys() == set(MARKS.values()) and seen.total() > 1000
