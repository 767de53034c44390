"""The watch's comparisons and its journal, in this process, on made-up records."""

import shutil
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from ledger.samples import Sample, add, cell

from fixedin.runner.scheduler import Run
from fixedin.watch.announcer import Announcer
from fixedin.watch.detector import RegressionDetector
from fixedin.watch.events import PendingComparison, Series
from fixedin.watch.history import WatchHistory
from fixedin.watch.journal import Journal, Note
from fixedin.watch.options import Scope

RELEASES = [f"1.{minor}" for minor in range(17)]
T4 = "Tesla T4"


def at(version, device="cpu"):
    return cell({"torch": "1.9.0", "demo": version}, device=device)


class Machine:
    """Stands in for the planner and the runner: a cell gives the verdict that `truth` names."""

    def __init__(self, ledger, truth, cells_in_time):
        self.ledger, self.truth, self.cells_in_time = ledger, truth, cells_in_time
        self.run, self.measured, self.faults_noted = Run(), [], nullcontext

    @property
    def out_of_time(self):
        return len(self.measured) >= self.cells_in_time

    def releases(self, package):
        return RELEASES

    def plan_in(self, series, point, python):
        return at(point.pins["demo"], series.device)

    def plan_again(self, entry):
        return entry.cell

    def measure(self, cells):
        for each in cells:
            self.measured.append(each.pins["demo"])
            add(self.ledger, self.truth(RELEASES.index(each.pins["demo"])), each)
        return SimpleNamespace(results=cells)

    def confirm(self, planned):
        return True

    def run_again(self, planned):
        return SimpleNamespace(contradicts=None)


@pytest.fixture
def watch(tmp_path):
    sample = Sample(tmp_path)

    def watch(truth, new=(), cells_in_time=99):
        ledger, journal = sample.ledger(), Journal(sample.results)
        history, machine = WatchHistory(ledger, "linux-x86_64"), Machine(ledger, truth, cells_in_time)
        announcer = Announcer(journal, history, None, [], to_send=False)
        host = SimpleNamespace(note_rerun=lambda *_: None)
        scope = Scope(bugs=tuple(ledger.workspace.bugs.values()))
        detector = RegressionDetector(scope, journal, history, machine, machine, announcer, host)
        for each in new:
            detector.add(PendingComparison(Series.of(each), "demo", each.pins["demo"]))
        machine.measure(new)
        detector.settle()
        return [(event.kind, event.version) for event in journal.events()], machine

    watch.record = lambda verdict, where: add(sample.ledger(), verdict, where)
    return watch


@pytest.mark.parametrize("first_bad", range(1, 17))
def test_a_regression_is_narrowed_to_its_release_in_four_probes(watch, first_bad):
    watch.record("pass", at("1.0"))
    events, machine = watch(lambda minor: "fail" if minor >= first_bad else "pass", [at("1.16")])
    assert (events, len(machine.measured)) == ([("regressed", f"1.{first_bad}")], 5)


def test_narrowing_stops_at_the_deadline_and_the_next_watch_finishes_it(watch):
    def truth(minor):
        return "fail" if minor >= 11 else "pass"

    watch.record("pass", at("1.0"))
    events, first = watch(truth, [at("1.16")], cells_in_time=2)
    assert (events, first.measured, bool(first.run.postponed)) == ([], ["1.16", "1.8"], True)
    events, second = watch(truth)
    assert (events, len(second.measured)) == ([("regressed", "1.11")], 3)


@pytest.mark.parametrize(
    ("on_cpu", "raised"),
    [
        (("pass", "broken"), []),
        (("pass", "pass"), [("broke", "1.1")]),
        (("broken", "broken"), [("broke", "1.1")]),
    ],
)
def test_a_gpu_raises_only_what_the_cpu_did_not_show(watch, on_cpu, raised):
    for version, verdict in zip(RELEASES, on_cpu, strict=False):
        watch.record(verdict, at(version))
    watch.record("pass", at("1.0", T4))
    assert watch(lambda _: "broken", [at("1.1", T4)])[0] == raised


def test_two_devices_that_see_a_change_in_one_watch_raise_it_once(watch):
    for device in ("cpu", T4):
        watch.record("pass", at("1.0", device))
    assert watch(lambda _: "fail", [at("1.1"), at("1.1", T4)])[0] == [("regressed", "1.1")]


def test_a_journal_of_format_1_opens_whole_and_is_written_the_same(tmp_path):
    stored = Path(__file__).parents[1] / "data/journal-format-1"
    journal, copy = Journal(shutil.copytree(stored, tmp_path / "old")), Journal(tmp_path / "new")
    assert [comparison.version for comparison in journal.comparisons()] == ["3.0"]
    assert [event.headline for event in journal.pending()] == ["demo is back in demo 2.0"]
    for note in journal.notes(Note):
        copy.add(note)
    old, new = ({p.name: p.read_bytes() for p in root.glob("watch/*")} for root in (stored, tmp_path / "new"))
    assert (len(old), new) == (7, old)
