"""Nothing that was measured is lost or dropped in silence, and an accident does not last."""

import json
import shutil
from pathlib import Path

import pytest
from ledger.samples import BUG, add, cell, fixedin

from fixedin.model.cells import Verdict
from fixedin.model.swaps import EdgeSide, Swap, SwapOutcome
from fixedin.util.fs import clear_abandoned_writes, write_atomically
from fixedin.watch.events import Event, EventKind
from fixedin.watch.journal import SENT, Done, EventRaised, Journal

FIXED = cell({"torch": "1.9.0", "demo": "2.0"})


@pytest.mark.parametrize(
    ("history", "verdict"),
    [
        ([("broken", 1), ("fail", 3)], "fail"),
        ([("other-error", 3), ("pass", 3)], "pass"),
        ([("uninstallable", 1), ("pass", 3)], "pass"),
        ([("broken", 1), ("pass", 1)], "flaky"),
        ([("broken", 1), ("pass", 1), ("pass", 3)], "pass"),
        ([("pass", 3), ("broken", 3)], "flaky"),  # it may be broken from now on
        ([("pass", 3), ("broken", 3), ("pass", 3)], "pass"),
        ([("broken", 3), ("pass", 3), ("broken", 3)], "flaky"),
        ([("fail", 3), ("pass", 3)], "flaky"),
        ([("other-error, fail, fail", 3), ("fail", 3)], "fail"),
        ([("fail, other-error, pass", 3), ("pass", 3)], "flaky"),
    ],
)
def test_later_runs_that_agree_set_an_accident_aside(sample, history, verdict):
    for said, attempts in history:
        flaky = {"reason": f"attempts disagreed: {said}"} if "," in said else {}
        add(sample.ledger(), "flaky" if flaky else said, attempts=attempts, **flaky)
    assert sample.ledger().entry(cell().id).verdict == verdict
    if verdict != "flaky":
        assert not add(sample.ledger(), verdict, attempts=3)


@pytest.mark.parametrize("folder", ["records", "locks"])
def test_a_file_that_this_user_cannot_read_costs_no_record(sample, monkeypatch, capsys, folder):
    add(sample.ledger(), "fail")
    before = sample.files()
    [closed] = (sample.results / folder).rglob("*.json")
    read_bytes = Path.read_bytes

    def as_another_user(path):  # root, which may run these tests, can read a file of any mode
        if path == closed:
            raise PermissionError(13, "Permission denied")
        return read_bytes(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", as_another_user)
        add(sample.ledger(), "pass", helper="2.0")
    assert "cannot be read (Permission denied)" in capsys.readouterr().err
    assert sample.files().items() > before.items()


def test_a_corrupt_record_is_set_aside_with_its_bytes(sample):
    add(sample.ledger(), "fail")
    [path] = sample.records()
    path.write_text("<<<<<<< HEAD")
    add(sample.ledger(), "pass")
    assert path.with_suffix(".damaged").read_text() == "<<<<<<< HEAD"
    assert sample.ledger().damaged == []


def test_stale_cells_are_named_with_the_reason(sample):
    add(sample.ledger(), "fail")
    add(sample.ledger(), "broken", FIXED, failed_check="gone", checks={"gone": "1"})
    [stale] = sample.ledger().stale("demo")
    assert (stale.record.cell, stale.reason) == (FIXED, "the check gone, which it failed, is gone or waived")
    sample.write("repros/demo/repro.py", "import demo  # a comment\n")
    assert [each.reason for each in sample.ledger().stale()] == [
        "its script, signature or settings have changed"
    ] * 2


MATRIX = """\
packages: {torch: {versions: '>=1'}, demo: {versions: '>=1'}}  # demo\r
profiles: {demo: {bugs: [demo]}, other: {bugs: "demo"}}\r
"""


@pytest.fixture
def measured(sample):
    sample.write("matrix.yaml", MATRIX)
    ledger = sample.ledger()
    add(ledger, "fail", attempts=3)
    add(ledger, "pass", FIXED, helper="2.0", attempts=3)
    failing, passing = (entry.record for entry in ledger.entries())
    sides = {"failing": EdgeSide.of(failing, "demo"), "passing": EdgeSide.of(passing, "demo")}
    usual = {"reason": "", "backend": "venv", "recorded": failing.recorded, "attempts": 3}
    ledger.add_swap(
        Swap(
            bug="demo", script=failing.script, package="demo", outcome=SwapOutcome.CONFIRMED, **sides, **usual
        )
    )
    release = {"package": "demo", "version": "2.0", "cell": FIXED, "verdict": Verdict.PASS}
    event = Event(kind=EventKind.FIXED, bug="demo", reason="", to_send=True, **release)
    for note in (EventRaised(event), Done(event.id, SENT)):
        Journal(sample.results).add(note)
    assert fixedin("report") == 0
    return sample


@pytest.mark.parametrize("by_hand", [[], ["repros"], ["repros", "results/records"]])
def test_a_renamed_bug_keeps_all_that_was_known(measured, capsys, by_hand):
    for folder in by_hand:
        (measured.root / folder / "demo").rename(measured.root / folder / "overflow")

    assert fixedin("rename", "repros/demo/", "overflow") == 0

    assert "with 2 records" in capsys.readouterr().out
    assert fixedin("show", "overflow", "--json") == 0
    shown = capsys.readouterr()
    [found] = [each for each in json.loads(shown.out)["ranges"] if each["package"] == "demo"]
    assert (found["fixed"], found["fixed_confirmed"], shown.err) == ("2.0", True, "")
    assert not [name for name in measured.files() if "/demo/" in name or name == "demo.md"]
    journal = Journal(measured.results)
    assert ([event.bug for event in journal.events()], journal.pending()) == (["overflow"], [])
    expected = MATRIX.replace("[demo]", "[overflow]").replace('"demo"', '"overflow"')
    assert (measured.root / "matrix.yaml").read_bytes() == expected.encode()
    assert fixedin("report", "--check") == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_profiles_are_renamed_however_the_matrix_was_saved(sample, encoding):
    (sample.root / "matrix.yaml").write_bytes(f"# café\n{MATRIX}---\n".encode(encoding))
    assert fixedin("rename", "demo", "my bug") == 0
    assert [each.bugs for each in sample.ledger().workspace.matrix.profiles.values()] == [("my bug",)] * 2


def test_orphaned_records_are_named_with_the_command_that_adopts_them(sample, capsys):
    add(sample.ledger(), "fail")
    (sample.root / "repros/demo").rename(sample.root / "repros/overflow")
    for command in (["report"], ["report", "--check"], ["show", "overflow"]):
        assert fixedin(*command) == 0
        assert (
            "its 1 record. If it was renamed, run `fixedin rename demo overflow`" in capsys.readouterr().err
        )
    shutil.rmtree(sample.root / "repros/overflow")
    fixedin("report", "--json")
    assert json.loads(capsys.readouterr().out)["orphans"] == ["demo"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("demo", "second", "such a bug already"),
        ("demo", "demo", "called 'demo' already"),
        ("demo", "../up", "is a path"),
        ("demo", "accelerate-step", "smoke test"),
        ("absent", "new", "neither"),
        ("absent", "demo", "no bug or record called 'absent'"),
    ],
)
def test_a_rename_that_is_refused_changes_nothing(measured, capsys, old, new, problem):
    measured.bug("second", BUG)
    before = measured.files()
    assert fixedin("rename", old, new) == 2
    assert problem in capsys.readouterr().err
    assert (measured.files(), list(measured.ledger().workspace.bugs)) == (before, ["demo", "second"])


@pytest.mark.parametrize("command", [["show", "demo"], ["audit", "requirements.txt"]])
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_an_answer_says_that_its_evidence_is_stale(sample, capsys, command, form):
    add(sample.ledger(), "fail")
    sample.write("repros/demo/repro.py", "import demo  # a comment\n")
    sample.write("requirements.txt", "torch==1.9.0\ndemo==1.0\n")
    fixedin(*command, *form)
    assert "script, signature or settings have changed" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("command", ["merge", "report"])
def test_the_next_command_clears_what_a_killed_writer_left(sample, command):
    add(sample.ledger(), "fail")
    left = sample.results / "records/demo/.0123456789abcdef.tmp"
    left.write_text('{"form')
    (sample.results / ".mine.tmp").write_text("not ours")
    assert fixedin(command, *[sample.results] * (command == "merge")) == 0
    assert [path.name for path in sample.results.rglob("*.tmp")] == [".mine.tmp"]


def test_a_file_that_is_still_being_written_is_not_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: clear_abandoned_writes(tmp_path))
    write_atomically(tmp_path / "record.json", b"whole")
    assert (tmp_path / "record.json").read_bytes() == b"whole"


def test_a_huge_record_is_left_out_unread(sample, capsys):
    add(sample.ledger(), "fail")
    with sample.records()[0].open("r+b") as file:
        file.truncate(500 * 10**6)
    assert sample.ledger().entries() == []
    assert "larger than the limit of 50" in capsys.readouterr().err
