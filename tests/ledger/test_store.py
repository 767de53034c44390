import codecs
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from ledger.samples import BUG, add, cell, lock_for

from fixedin.ledger.store import Ledger
from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically
from fixedin.workspace.load import load_workspace

ID = cell().id
LATER = "2024-03-01T00:00:00Z"


def verdict(sample):
    entry = sample.ledger().entry(ID)
    return entry and entry.verdict


def broken_by(ledger, name):
    return {"failed_check": name, "checks": {name: ledger.workspace.checks[name].digest}}


def test_a_record_reads_back_with_its_lock(sample):
    assert add(sample.ledger(), "fail", log="naïve ✗")
    ledger = sample.ledger()
    (entry,) = ledger.entries()
    assert (entry.cell, entry.verdict, entry.record.log) == (cell(), "fail", "naïve ✗")
    assert ledger.lock(entry.record) == ledger.last_lock(ID) == lock_for(cell())
    (lock,) = sample.files("locks/*").values()
    assert json.loads(lock)["format"] == 2
    assert len(json.loads(lock)["packages"]) == len(sample.files("packages/*")) == 3


def test_the_same_verdict_on_the_same_backend_writes_nothing(sample):
    add(sample.ledger(), "fail")
    before = sample.files()
    assert not add(sample.ledger(), "fail", attempts=3, recorded=LATER)
    assert not add(sample.ledger(), "skipped")
    assert sample.files() == before


def test_each_backend_that_gave_the_verdict_is_recorded_once(sample):
    add(sample.ledger(), "fail")
    assert add(sample.ledger(), "fail", backend="docker", recorded=LATER)
    assert not add(sample.ledger(), "fail", backend="docker")
    cell = sample.ledger().entry(ID).as_json()
    assert (cell["verdict"], cell["backend"], cell["backends"]) == ("fail", "venv", ["docker", "venv"])


def test_a_backend_whose_record_was_set_aside_is_not_listed(sample):
    add(sample.ledger(), "broken", backend="docker")
    add(sample.ledger(), "fail", attempts=3, recorded=LATER)
    assert sample.ledger().entry(ID).backends == ("venv",)


def test_a_run_replaces_its_own_record_once_it_has_more_attempts(sample):
    ledger = sample.ledger()
    add(ledger, "fail")
    assert not add(ledger, "fail", recorded=LATER)
    assert add(ledger, "fail", attempts=3)
    assert len(sample.records()) == 1
    assert ledger.entry(ID).attempts == sample.ledger().entry(ID).attempts == 3


def test_disagreeing_records_are_both_kept_and_read_as_flaky(sample):
    add(sample.ledger(), "pass")
    add(sample.ledger(), "fail", backend="docker", attempts=3)
    entry = sample.ledger().entry(ID)
    assert (entry.verdict, entry.attempts, entry.record.verdict) == ("flaky", 3, "fail")
    assert entry.as_json()["reason"] == "records disagree: fail on docker, pass on venv"
    assert not add(sample.ledger(), "pass")


def test_duplicates_read_as_the_most_tried_and_then_the_earliest(sample):
    ledgers = [sample.ledger() for _ in range(3)]
    for ledger in ledgers:
        ledger.entries("demo")
    add(ledgers[0], "fail", backend="once")
    add(ledgers[1], "fail", backend="late", attempts=3, recorded=LATER)
    add(ledgers[2], "fail", backend="early", attempts=3)
    assert len(sample.records()) == 3
    assert [record.backend for record in sample.ledger().entry(ID).records] == ["early"]


def test_editing_the_script_makes_records_stale_and_keeps_the_lock(sample):
    add(sample.ledger(), "fail")
    sample.bug("demo", BUG.replace("overflows", "has new prose"))
    assert verdict(sample) == "fail"
    sample.write("repros/demo/repro.py", "print()\n")
    ledger = sample.ledger()
    assert ledger.entries() == []
    assert ledger.last_lock(ID) == lock_for(cell())
    with pytest.raises(InputError, match="stale"):
        ledger.find(ID[:5])
    add(ledger, "pass")
    assert verdict(sample) == "pass"
    assert len(ledger.all_records()) == 2


def test_a_stale_verdict_is_recorded_only_once(sample):
    assert add(sample.ledger(), "fail", script="old")
    assert not add(sample.ledger(), "fail", script="old", recorded=LATER)


def test_relocking_there_and_back_within_a_second(sample):
    for helper, said in [("1.0", "fail"), ("2.0", "pass")] * 2 + [("1.0", "fail")]:
        assert add(sample.ledger(), said, helper=helper)
        assert verdict(sample) == said
        assert sample.ledger().last_lock(ID) == lock_for(cell(), helper)


@pytest.mark.parametrize("change", ["edited", "removed", "waived"])
def test_a_record_broken_by_a_check_goes_stale_with_it(sample, change):
    sample.write("checks/sane.py", "assert False\n")
    ledger = sample.ledger()
    add(ledger, "broken", **broken_by(ledger, "sane"))
    assert verdict(sample) == "broken"
    if change == "edited":
        sample.write("checks/sane.py", "assert True\n")
    elif change == "removed":
        (sample.root / "checks/sane.py").unlink()
    else:
        sample.bug("demo", BUG + "waive: [sane]\n")
    assert verdict(sample) is None


def test_a_new_check_outranks_only_the_records_that_never_ran_it(sample):
    add(sample.ledger(), "pass")
    sample.write("checks/sane.py", "assert False\n")
    ledger = sample.ledger()
    facts = broken_by(ledger, "sane")
    add(ledger, "broken", **facts)
    assert verdict(sample) == "broken"
    assert not add(ledger, "pass")
    assert add(ledger, "pass", checks=facts["checks"])
    assert verdict(sample) == "flaky"


def test_finding_a_cell_by_the_start_of_its_id(sample):
    ledger = sample.ledger()
    cells = [cell({"demo": f"1.{minor}"}) for minor in range(17)]
    for each in cells:
        add(ledger, "pass", each)
    assert [entry.cell for entry in sample.ledger().entries("demo")] == cells
    assert ledger.find(f" {cells[3].id[:8].upper()}").cell == cells[3]
    firsts = [each.id[0] for each in cells]
    with pytest.raises(InputError, match="Give more"):
        ledger.find(max(firsts, key=firsts.count))
    for wrong in ("", "zz"):
        with pytest.raises(InputError, match="no recorded cell"):
            ledger.find(wrong)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: json.dumps({"from_a_later_release": [1]} | json.loads(data)).encode(),
    ],
    ids=["bom-crlf", "utf-16", "unknown-key"],
)
def test_files_as_others_save_them_read_the_same(sample, rewrite):
    add(sample.ledger(), "fail", log="é\n")
    before = sample.ledger().entries()
    for name, data in sample.files().items():
        (sample.results / name).write_bytes(rewrite(data))
    rewritten = sample.files()
    assert sample.ledger().entries() == before
    assert not add(sample.ledger(), "fail")
    assert sample.files() == rewritten


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:90]),
    "empty": lambda path: path.write_bytes(b""),
    "binary": lambda path: path.write_bytes(b'{"format": 1, "python": "\xff"}'),
    "another version": lambda path: path.write_bytes(path.read_bytes().replace(b"1.9.0", b"1.9.1")),
}


@pytest.mark.parametrize("folder", ["records", "locks"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named_left_out_and_replaced_by_measuring(sample, capsys, folder, damage):
    add(sample.ledger(), "fail")
    (path,) = (sample.results / folder).rglob("*.json")
    DAMAGE[damage](path)
    ledger = sample.ledger()
    assert ledger.entries() == []
    assert [each.path for each in ledger.damaged] == sample.records()
    assert capsys.readouterr().err.count(path.name) == 1
    add(ledger, "fail", recorded=LATER)
    assert ledger.damaged == sample.ledger().damaged == []
    assert verdict(sample) == "fail"
    assert len(sample.records()) == 1


def test_a_lost_lock_comes_back_with_the_record_that_needed_it(sample):
    add(sample.ledger(), "fail")
    before = sample.files()
    shutil.rmtree(sample.results / "locks")
    assert verdict(sample) is None
    assert not add(sample.ledger(), "fail", recorded=LATER)
    assert sample.files() == before


def test_an_edited_verdict_is_not_believed(sample):
    add(sample.ledger(), "fail")
    (path,) = sample.records()
    path.write_text(path.read_text().replace('"fail"', '"pass"'))
    assert verdict(sample) is None


@pytest.mark.parametrize(("folder", "number"), [("records", 2), ("locks", 3)])
def test_a_newer_format_is_refused_every_time(sample, folder, number):
    add(sample.ledger(), "fail")
    (path,) = (sample.results / folder).rglob("*.json")
    path.write_text(f'{{"format": {number}, "all": "different"}}')
    ledger = sample.ledger()
    for _ in range(2):
        with pytest.raises(InputError, match=rf"(?s){path.name}.*format {number}.*Upgrade"):
            ledger.entries()


def test_one_bug_is_read_without_the_others(sample, capsys):
    sample.write("results/records/other/junk.json", "junk")
    add(sample.ledger(), "fail")
    assert len(sample.ledger().entries("demo")) == 1
    assert capsys.readouterr().err == ""


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing(tmp_path, monkeypatch):
    write_atomically(tmp_path / "new/file", b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*new.file"):
        write_atomically(tmp_path / "new/file", b"new")
    assert [path.read_bytes() for path in (tmp_path / "new").iterdir()] == [b"old"]


WRITER = """
import itertools, pathlib
from ledger.samples import Ledger, add, cell, load_workspace
ledger = Ledger(load_workspace(pathlib.Path.cwd()))
for minor in itertools.count():
    add(ledger, "pass", cell({"demo": f"1.{minor}"}))
    print(minor, flush=True)
"""


def test_two_processes_killed_while_writing_lose_no_finished_cell(sample):
    environ = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-c", WRITER]
    writers = [subprocess.Popen(command, env=environ, stdout=subprocess.PIPE) for _ in range(2)]
    try:
        for _ in range(30):
            assert all(writer.stdout.readline() for writer in writers)
    finally:
        for writer in writers:
            writer.kill()
            writer.communicate()
    sample.write("results/records/demo/.half.tmp", "{")
    ledger = sample.ledger()
    assert ledger.damaged == []
    assert {entry.cell.pins["demo"] for entry in ledger.entries()} >= {f"1.{minor}" for minor in range(30)}


def test_threads_share_a_ledger(sample):
    ledger = sample.ledger()
    with ThreadPoolExecutor(8) as pool:
        wrote = list(pool.map(lambda at: add(ledger, "pass", cell({"demo": f"1.{at % 10}"})), range(40)))
    assert sum(wrote) == len(sample.records()) == 10


def test_format_1_is_read_for_ever():
    ledger = Ledger(load_workspace(Path(__file__).parents[1] / "data" / "ledger-format-1"))
    assert ledger.damaged == []
    assert {entry.cell.id: entry.verdict for entry in ledger.entries()} == {
        "9fe87c2d86c4": "fail",
        "769ed75f07eb": "fail",
        "5bc38181e7a9": "flaky",
        "744cf4b9f577": "pass",
        "08917ef6fe1f": "uninstallable",
    }
    assert len(ledger.all_records()) == 7
    on_gpu = next(entry.record for entry in ledger.entries() if entry.cell.on_gpu)
    assert on_gpu.gpu.kernels == ("sm_70", "sm_75")
    assert ledger.lock(on_gpu).versions == {"demo": "1.0", "helper": "1.0", "torch": "1.9.0"}
