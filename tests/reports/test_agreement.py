"""Every output names the same range and fix, for each bug of the shipped ledger."""

import re
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from packaging.version import Version

from fixedin.audit.as_json import audit_json
from fixedin.audit.inputs import AuditSubject
from fixedin.audit.report import audit
from fixedin.diagnose.diagnosis import bugs_shown
from fixedin.ledger.status import status
from fixedin.ledger.store import Ledger
from fixedin.listings.version_evidence import Listing
from fixedin.model.versions import release
from fixedin.reports.markdown.bug_page import bug_page
from fixedin.reports.markdown.index_page import bug_row
from fixedin.reports.overview import Overview
from fixedin.reports.range_keys import ranges_by_package
from fixedin.reports.site.build import bug_html
from fixedin.reports.terminal import print_findings
from fixedin.workspace.load import load_workspace

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
MARKS = {"✗": "affected", "✓": "clear", "⊘": "cannot-run", "·": "untested"}


@pytest.fixture(scope="module")
def overview():
    return Overview(Ledger(load_workspace(ROOT)))


def plain(markdown):
    return markdown.replace("**", "").replace("\\", "")


def shown(view, overview, capsys):
    """The ranges and the fixes that `show` prints."""
    print_findings(view.findings, view.claims, overview.finder)
    facts = dict(
        re.findall(r"^(Affected|Fixed in) +(.*(?:\n {11}.*)*)", capsys.readouterr().out, re.MULTILINE)
    )
    ranges, fixes = (re.split(r"\n +", facts[label]) for label in ("Affected", "Fixed in"))
    return ranges, [fix.removeprefix("or ") for fix in fixes if not fix.startswith(("- ", "No"))]


def releases_in(fix):
    """Of "a 1 together with b 2 for c 3 (unconfirmed)", {"a": "1", "b": "2"}."""
    return dict(map(str.split, re.split(r" for | \(", fix)[0].split(" together with ")))


def asked_at_a_failure(view, overview):
    """What `audit` and `diagnose` say of the newest cell that failed."""
    entry, versions = [each for each in view.cells if each[0].verdict == "fail"][-1]
    pins = {name: versions[name] for name in view.claims.packages if name != "python"}
    subject = AuditSubject(listing=Listing(versions=pins, python=entry.cell.python))
    [finding] = [
        f for f in audit_json(audit(overview.catalogue, subject))["findings"] if f["bug"] == view.bug.id
    ]
    matches = bugs_shown(overview.catalogue, entry.record.log, pins | {"python": entry.cell.python})
    return pins, finding, next((match.as_json() for match in matches if match.bug.id == view.bug.id), None)


def test_all_outputs_name_the_same_range_and_fix(overview, capsys, monkeypatch):
    # The search for a change is slow, and the checks of a whole set name no fix.
    monkeypatch.setattr("fixedin.audit.changes.ChangeFinder.combined_fix", lambda *_: None)
    monkeypatch.setattr("fixedin.audit.report._Auditor.incompatible", lambda *_: [])
    readme = {row[0]: row[1:] for row in re.findall(r"\(results/(\S+)\.md\) \| (.*?) \| (.*?) \|", README)}
    checked = Counter()
    for view in overview.bugs:
        bug = view.bug.id
        if not view.claims.ranges:
            continue
        ranges, fixes = shown(view, overview, capsys)
        moves = [releases_in(fix) for fix in fixes]

        page = dict(
            re.findall(r"^- (Affected|Fixed in): (.*)", plain("\n".join(bug_page(view, overview))), re.M)
        )
        on_page = [fix.partition(" <br>⚠")[0] for fix in page["Fixed in"].split("<br>or ")]
        assert (page["Affected"].split("<br>"), on_page if fixes else []) == (ranges, fixes), bug
        _, in_row, fixes_in_row = map(plain, bug_row(view, overview.fixes[bug]))
        assert in_row.split("<br>") == ranges and all(fix in fixes_in_row for fix in fixes), bug

        answer = re.sub(r"<[^>]*>", "", bug_html(view, overview).partition('class="card answer"')[2])
        assert all(words in answer.partition("Cause")[0] for words in (*ranges, *fixes)), bug

        changes = [
            (notes, each) for notes in overview.changes for each in notes.changes if each.bug is view.bug
        ]
        fixing = {(notes.package, notes.release) for notes, each in changes if each.look.word == "fixes"}
        assert fixing == {pin for move in moves for pin in move.items()}, bug
        assert all(any(words in each.detail for words in ranges) for _, each in changes), bug

        for each in ranges_by_package(view, overview.finder):
            assert each.fixed is None or (each.package, each.fixed) in fixing, bug

        pins, finding, match = asked_at_a_failure(view, overview)
        for answer in filter(None, (finding, match)):
            assert (answer["status"], list(answer["ranges"])) == ("affected", ranges), bug
            assert answer["fixed_in"] == finding["fixed_in"], bug
            for fix in answer["fixes"]:
                assert any(fix["versions"].items() <= move.items() for move in moves), bug
                assert status(view.claims, pins | fix["versions"]).status != "affected", bug
        assert bool(finding["fixes"]) == bool(fixes), bug
        assert not any(overview.releases.is_yanked(*pin) for pin in fixing), bug

        if bug in readme:
            words = ", or ".join(fixes).replace(" (unconfirmed)", "") or "no fix found"
            assert readme[bug] == ("; ".join(ranges), words), f"README.md has an old row for {bug}"
        checked.update(bugs=1, fixed=bool(fixes), diagnosed=bool(match), readme=bug in readme)
    assert checked["bugs"] > checked["fixed"] > 80 and checked["diagnosed"] > 90
    assert checked["readme"] == len(readme) > 0


def squares(page):
    """Of a page's map: the span of each package, the answer, and whether a star admits exceptions."""
    section = page.partition("## Versions")[2].partition("\n## ")[0]
    for line in (line for line in section.splitlines() if line.startswith("| ") and "---" not in line):
        first, *rest = (text.strip() for text in line.strip("| ").split(" | "))
        if not first.startswith("**"):
            down, columns = first, [column.replace("<br>", " ") for column in rest]
            continue
        for column, square in zip(columns, rest, strict=True):
            spans = {down: first} | ({} if column == "Status" else dict([column.split(" ", 1)]))
            ends = {name: re.findall(r"\d[\w.]*", text) for name, text in spans.items()}
            yield ends, MARKS[square.lstrip("([")[0]], "\\*" in square


def test_each_map_is_red_only_within_a_range_and_at_every_failure(overview):
    seen = Counter()
    for view in overview.bugs:
        drawn = list(squares("\n".join(bug_page(view, overview))))
        for ends, look, _ in drawn:
            for corner in product(*ends.values()):
                versions = dict(zip(ends, map(Version, corner), strict=True))
                within = any(is_within(each, versions) for each in view.claims.ranges)
                assert within or look != "affected", (view.bug.id, corner)
                assert not within or look != "clear", (view.bug.id, corner)
                seen[look] += 1
        for entry, versions in view.cells:
            for ends, look, _ in drawn if entry.verdict == "fail" else ():
                if all(
                    release(own[0]) <= release(versions[name]) <= release(own[-1])
                    for name, own in ends.items()
                ):
                    assert look == "affected", (view.bug.id, entry.cell.id)
    assert seen.keys() == set(MARKS.values())


def is_within(affected, versions):
    spans = [each for each in affected.spans if each.package in versions]
    return all(
        Version(each.first) <= versions[each.package] <= Version(each.last or "9999") for each in spans
    )
