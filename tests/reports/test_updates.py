"""A run rewrites only the pages that it changed."""

import pytest
from ledger.samples import BUG, add, cell, fixedin
from reports.workspaces import add_history, at

from fixedin.cli.pages import pages_kept_current
from fixedin.environments.cache import Cache
from fixedin.reports import tables


@pytest.fixture
def run(sample, tmp_path, monkeypatch):
    """Stands for a run that does something, and gives the bugs whose pages were then rendered."""
    add_history(sample)
    sample.bug(
        "apart", BUG.replace('torch: 1.9.0, demo: "1.0"', 'other: "1"').replace('demo: "2.0"', 'other: "2"')
    )
    add(sample.ledger(), "fail", cell({"other": "1"}, bug="apart"))
    assert fixedin("report") == 0
    rendered, bug_page = [], tables.bug_page

    def watched(view, overview):
        rendered.append(view.bug.id)
        return bug_page(view, overview)

    monkeypatch.setattr(tables, "bug_page", watched)

    def run(action=lambda: None):
        rendered.clear()
        with pages_kept_current(Cache(tmp_path / "cache"), sample.ledger().workspace):
            action()
        own = sorted(rendered)
        assert fixedin("report", "--check") == 0
        return own

    return run


def test_a_run_that_records_nothing_renders_nothing(run):
    assert run() == run() == []


def test_a_record_renders_its_bug_and_those_whose_fix_may_introduce_it(sample, run):
    assert run(lambda: add(sample.ledger(), "pass", cell({"other": "2"}, bug="apart"))) == ["apart"]
    assert "The loss is wrong" in (sample.results / "demo.md").read_text()
    assert run(lambda: add(sample.ledger(), "fail", at("2.0.0", "1.5", bug="quiet"))) == ["demo", "quiet"]
    assert run() == []


def test_the_next_run_catches_up_with_a_killed_one_and_with_edits(sample, run):
    run()
    add(sample.ledger(), "pass", cell({"other": "2"}, bug="apart"))
    assert run() == ["apart"]
    sample.bug("demo", BUG.replace("overflows", "runs over"))
    assert run() == ["demo", "quiet"]
    (sample.results / "README.md").unlink()
    assert run() == ["apart", "demo", "quiet"]


def test_a_run_that_fails_still_shows_what_it_recorded(sample, run):
    def interrupted():
        add(sample.ledger(), "pass", cell({"other": "2"}, bug="apart"))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(interrupted)
    assert "**other 2**" in (sample.results / "apart.md").read_text()
