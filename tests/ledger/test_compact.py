import json
import shutil
from pathlib import Path

import pytest
from ledger.samples import Sample, add, cell, fixedin, lock_for

from fixedin.ledger.archive import pack_results
from fixedin.ledger.lock_store import LockStore
from fixedin.ledger.merging import merge
from fixedin.model.cells import Verdict

FIXED = cell({"torch": "1.9.0", "demo": "2.0"})
FORMAT_1 = Path(__file__).parents[1] / "data/ledger-format-1"


@pytest.fixture
def filled(sample):
    add(sample.ledger(), "fail")
    add(sample.ledger(), "pass", FIXED)
    as_format_1(sample)
    return sample


def as_format_1(sample):
    """Store the locks as the first release did."""
    locks = LockStore(sample.results)
    for path in locks.root.iterdir():
        path.write_bytes(locks.whole(path.stem))
    shutil.rmtree(locks.packages)


def verdicts(sample):
    return [entry.verdict for entry in sample.ledger().entries()]


def shared(sample):
    return sorted(Path(name).stem.rpartition("-")[0] for name in sample.files("packages/*"))


def test_compacting_keeps_every_record_lock_and_page(filled, capsys):
    assert fixedin("report") == 0
    records, packed = filled.files("records/*/*"), pack_results(filled.ledger())
    assert fixedin("compact") == 0
    assert shared(filled) == ["demo-1.0", "demo-2.0", "helper-1.0", "torch-1.9.0"]
    assert {json.loads(lock)["format"] for lock in filled.files("locks/*").values()} == {2}
    ledger = filled.ledger()
    assert [ledger.lock(each.record) for each in ledger.entries()] == [lock_for(cell()), lock_for(FIXED)]
    assert (filled.files("records/*/*"), pack_results(ledger)) == (records, packed)
    assert fixedin("report", "--check") == 0
    once = filled.files()
    capsys.readouterr()
    assert fixedin("compact", "--json") == 0
    said = json.loads(capsys.readouterr().out)
    assert (filled.files(), said["before"], said["damaged"]) == (once, said["after"], [])


def test_the_locks_of_a_released_ledger_come_back_byte_for_byte(tmp_path):
    (source,) = FORMAT_1.rglob("locks")
    locks = LockStore(tmp_path)
    shutil.copytree(source, locks.root)
    assert locks.compact() == {}
    before = {path.stem: path.read_bytes() for path in source.iterdir()}
    assert before
    assert {name: LockStore(tmp_path).whole(name) for name in before} == before


def test_a_new_lock_has_the_same_bytes_in_every_ledger_so_branches_never_conflict(filled, tmp_path):
    compacted = Sample(tmp_path / "compacted")
    shutil.copytree(filled.results, compacted.results)
    LockStore(compacted.results).compact()
    written = []
    for branch in (filled, compacted):
        before = branch.files("locks/*")
        add(branch.ledger(), "pass", cell({"torch": "1.9.0", "demo": "3.0"}))
        written.append({name: data for name, data in branch.files("locks/*").items() if name not in before})
    assert len(written[0]) == 1
    assert written[0] == written[1]
    assert filled.files("packages/*").items() <= compacted.files("packages/*").items()
    assert verdicts(filled) == [Verdict.FAIL, Verdict.PASS, Verdict.PASS]


def test_a_merge_compacts_locks_and_keeps_unknown_keys(filled, tmp_path):
    for path in filled.results.glob("locks/*"):
        text = path.read_text().replace(' "python"', ' "later": [1],\n "python"')
        path.write_text(text.replace('{"name"', '{"also":2,"name"'))
    first, second = Sample(tmp_path / "first"), Sample(tmp_path / "second")
    assert merge(first.results, [filled.results]).added == 2
    assert len(shared(first)) == 4
    assert merge(second.results, [first.results]).added == 2
    as_format_1(second)
    assert second.files() == filled.files()


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (Path.unlink, "which is missing"),
        (lambda path: path.write_text('{"name": "de'), "which is damaged"),
        (lambda path: path.write_text(path.read_text().replace("000", "111")), "holds other packages"),
    ],
)
def test_a_lost_package_costs_its_cells_until_one_is_measured_again(filled, capsys, damage, said):
    assert fixedin("compact") == 0
    whole = filled.files()
    damage(next(filled.results.glob("packages/demo-2.0-*")))
    assert verdicts(filled) == [Verdict.FAIL]
    assert said in capsys.readouterr().err
    add(filled.ledger(), "pass", FIXED)
    assert filled.files() == whole


def test_a_checkout_with_other_line_ends_reads_the_same(filled):
    assert fixedin("compact") == 0
    for path in [*filled.results.glob("locks/*"), *filled.results.glob("packages/*")]:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert verdicts(filled) == [Verdict.FAIL, Verdict.PASS]


def test_a_lock_cannot_name_a_file_outside_the_ledger(filled, capsys):
    assert fixedin("compact") == 0
    for path in filled.results.glob("locks/*"):
        path.write_text(path.read_text().replace('"helper-', '"../packages/helper-'))
    assert verdicts(filled) == []
    assert "names no package" in capsys.readouterr().err


def test_a_damaged_lock_is_named_and_left_alone(filled, capsys):
    path = next(filled.results.glob("locks/*"))
    path.write_text('{"format": 1, "pyt')
    assert fixedin("compact") == 0
    assert path.name in capsys.readouterr().err
    assert path.read_text() == '{"format": 1, "pyt'
    assert len(verdicts(filled)) == 1
