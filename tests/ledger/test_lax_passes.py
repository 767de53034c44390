"""Passes from the time when exit code 0 was enough."""

import json
import shutil
from pathlib import Path

import pytest
from ledger.samples import add, cell, fixedin

from fixedin.model.cells import Verdict

# Written by the first release. Importing toy 1.4 calls sys.exit(0), which it took for a pass.
FIRST_RELEASE = Path(__file__).parents[1] / "data/ledger-lax-pass"
FIXED = cell({"torch": "1.9.0", "demo": "2.0"})


def is_confirmed(sample):
    ledger = sample.ledger()
    return ledger.confirmations("demo").is_confirmed("demo", ledger.entry(FIXED.id), ledger.entry(cell().id))


def test_a_false_pass_of_the_first_release_opens_and_confirms_no_fix(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(FIRST_RELEASE, tmp_path / "old"))
    assert fixedin("show", "toy-bug", "--json") == 0
    printed = capsys.readouterr()
    shown = json.loads(printed.out)
    (false_pass,) = [each for each in shown["cells"] if each["pins"] == {"toy": "1.4"}]
    assert (len(shown["cells"]), false_pass["verdict"]) == (5, "pass")
    assert [each["fixed_confirmed"] for each in shown["ranges"] if each["fixed"] == "1.4"] == [False]
    assert false_pass["id"] in printed.err.partition("fixedin replay")[2]


def test_measuring_a_lax_pass_again_confirms_its_edge(sample):
    add(sample.ledger(), "fail", pass_rule=0)
    add(sample.ledger(), "pass", FIXED, pass_rule=0, attempts=3)
    assert not is_confirmed(sample)
    assert add(sample.ledger(), "pass", FIXED)
    assert is_confirmed(sample)
    assert not add(sample.ledger(), "pass", FIXED)


@pytest.mark.parametrize("verdict", ["broken", "other-error", "fail"])
def test_a_new_measurement_replaces_a_lax_pass_and_is_not_flaky(sample, verdict):
    add(sample.ledger(), "pass", FIXED, pass_rule=0, attempts=3)
    add(sample.ledger(), verdict, FIXED)
    assert sample.ledger().entry(FIXED.id).verdict == verdict


def test_an_old_failure_is_not_replaced(sample):
    add(sample.ledger(), "fail", pass_rule=0)
    add(sample.ledger(), "pass")
    assert sample.ledger().entry(cell().id).verdict is Verdict.FLAKY


def test_a_pass_that_met_a_check_of_the_second_release_needs_no_mark(sample):
    add(sample.ledger(), "fail")
    add(sample.ledger(), "pass", FIXED, pass_rule=0, checks={"torch-numpy": "b1949b4e"})
    assert is_confirmed(sample)
