"""The index that lookups read, and the archive that the package ships."""

import json
import os
import shutil
import time

import pytest
from ledger.samples import BUG, add, add_smoke, cell, fixedin
from support.gadget import story

from fixedin.ledger import index as module
from fixedin.ledger.archive import ARCHIVE_FILE, pack_results, scratch_copy
from fixedin.ledger.claims import bug_claims
from fixedin.ledger.index import INDEX_FILE, MOST_CACHED, build_index, encode_index, load_index
from fixedin.ledger.status import status
from fixedin.ledger.store import Ledger
from fixedin.workspace.load import catalogue_root, load_workspace

FIXED = {"torch": "1.9.0", "demo": "2.0"}


@pytest.fixture
def look(sample, tmp_path, monkeypatch):
    """Gives the status of the fixed release, and whether the index had to be built."""
    built = []
    monkeypatch.setattr(module, "build_index", lambda ledger: built.append(1) or build_index(ledger))
    add(sample.ledger(), "fail", log="RecursionError")

    def look(cache=tmp_path / "cache"):
        time.sleep(0.03)  # or the files would be too new to trust
        built.clear()
        return status(load_index(sample.root, cache).claims("demo"), FIXED).status, bool(built)

    return look


def test_an_index_is_kept_until_anything_that_it_rests_on_changes(sample, look):
    assert [look(), look()] == [("affected", True), ("affected", False)]
    add(sample.ledger(), "pass", cell(FIXED))
    assert [look(), look()] == [("clear", True), ("clear", False)]

    script = sample.root / "repros/demo/repro.py"
    before = script.stat()
    script.write_text("import dema\n")  # the same size, and the same time
    os.utime(script, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert look() == ("untested", True)
    script.write_text("import demo\n")
    assert look() == ("clear", True)

    next(path for path in sample.records() if "-pass-" in path.name).unlink()
    assert look() == ("affected", True)


def test_a_linked_bug_is_watched_too(sample, look, tmp_path):
    shutil.move(sample.root / "repros/demo", tmp_path / "elsewhere")
    (sample.root / "repros/demo").symlink_to(tmp_path / "elsewhere")
    assert [look(), look()] == [("affected", True), ("affected", False)]
    (tmp_path / "elsewhere/bug.yaml").write_text(BUG.replace("RecursionError", "KeyError"))
    assert look() == ("untested", True)


def test_damage_is_warned_of_every_time(sample, look, capsys):
    sample.records()[0].write_text("{")
    for _ in range(2):
        assert look() == ("untested", True) and "left out" in capsys.readouterr().err


def test_a_cache_that_is_damaged_unusable_or_crowded_changes_no_answer(look, tmp_path):
    cache = tmp_path / "cache"
    look()
    (file,) = cache.iterdir()
    file.write_bytes(file.read_bytes()[:-9] + b"\0" * 9)
    for number in range(MOST_CACHED):
        (cache / f"{number}.msgpack").touch()
    assert [look(), look()] == [("affected", True), ("affected", False)]
    assert len(list(cache.iterdir())) == MOST_CACHED
    assert look(file / "below a file") == ("affected", True)


def stored(ledger):
    """Each record's bytes, and its lock: an archive holds locks whole, where a ledger holds them compact."""
    records = {path.name: path.read_bytes() for path in ledger.workspace.results.glob("records/*/*.json")}
    locks = {record.lock: ledger.lock(record) for record in ledger.all_records("demo")}
    assert (len(records), len(locks)) == (3, 2)
    return records, locks


def test_a_packed_catalogue_answers_as_its_files_did(sample, tmp_path, monkeypatch, capsys):
    shutil.copytree(catalogue_root() / "checks", sample.root / "checks")
    ledger = sample.ledger()
    add(ledger, "fail", log="RecursionError: deep")
    add(ledger, "pass", cell(FIXED))
    add_smoke(ledger, "pass", "1.9.0", "1.0")
    files, claims = stored(ledger), bug_claims(ledger, ledger.workspace.bugs["demo"])
    fixedin("show", "demo", "--json")
    shown = capsys.readouterr().out

    packed = tmp_path / "installed"
    shutil.copytree(sample.root, packed, ignore=shutil.ignore_patterns("results"))
    (packed / INDEX_FILE).write_bytes(encode_index(build_index(ledger)))
    (packed / ARCHIVE_FILE).write_bytes(pack_results(ledger))
    monkeypatch.setattr("fixedin.workspace.load.catalogue_root", lambda: packed)
    monkeypatch.chdir(tmp_path)

    assert os.fsencode(tmp_path) not in (packed / INDEX_FILE).read_bytes()
    index = load_index(packed, tmp_path / "cache")
    assert (index.claims("demo"), index.failure_logs("demo")) == (claims, ["RecursionError: deep"])
    assert index.workspace == load_workspace(packed)
    assert (fixedin("show", "demo", "--json"), capsys.readouterr().out) == (0, shown)
    with scratch_copy(index.workspace) as copy:
        assert stored(Ledger(copy)) == files
    assert not copy.root.exists()


def test_a_shipped_cell_is_replayed_from_any_folder_and_not_recorded(
    project, index, tmp_path, monkeypatch, capsys
):
    story(project, index)
    failing = next(each["id"] for each in project.json("run")["cells"] if each["verdict"] == "fail")
    (project.root / ARCHIVE_FILE).write_bytes(pack_results(Ledger(load_workspace(project.root))))
    shutil.rmtree(project.root / "results")
    for home in ("workspace.load", "cli.replay"):
        monkeypatch.setattr(f"fixedin.{home}.catalogue_root", lambda: project.root)
    for name, value in project.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    assert fixedin("replay", failing[:6], "--json") == 0
    printed = capsys.readouterr()
    assert [(each["verdict"], each["reused"]) for each in json.loads(printed.out)["cells"]] == [
        ("fail", False)
    ]
    assert "nothing is recorded" in printed.err and not [*tmp_path.glob("**/results")]
    assert fixedin("replay", "zzz") == 2 and "no recorded cell" in capsys.readouterr().err
