"""Real pytest, through the runner and on to a verdict."""

import sys

import pytest

from fixedin.environments.package_store import PAYLOADS
from fixedin.judging.verdict import judge_trigger
from fixedin.model.failure import Signature
from fixedin.util import processes

TESTS = """
import os, unittest, pytest

def test_passes(): pass
def test_raises(): raise KeyError("the bug")
def test_asserts(): assert 1 + 1 == 3
def test_does_not_raise():
    with pytest.raises(KeyError): pass
def test_crashes(): os.abort()
def test_skips(): pytest.skip("the bug")
def test_leaves(): os._exit(0)
def test_lacks_fixture(absent): pass

@pytest.mark.xfail
def test_xfails(): raise KeyError("the bug")

@pytest.mark.parametrize("n", [1, pytest.param(2, marks=pytest.mark.skip)])
def test_partly_skipped(n): pass

class Old(unittest.TestCase):
    def test_equal(self): self.assertEqual(1, 2)
"""


def judge(folder, source, test):
    (folder / "test_it.py").write_text(source)
    command = [sys.executable, "-X", "faulthandler", PAYLOADS / "run_test.py", f"test_it.py::{test}"]
    outcome = processes.run(command, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}, cwd=folder, timeout=60)
    return judge_trigger(outcome, Signature())  # under which any failure would be the bug


@pytest.mark.parametrize(
    ("test", "verdict", "reason"),
    [
        ("test_passes", "pass", "passed"),
        ("test_raises", "fail", "KeyError: 'the bug'"),
        ("test_asserts", "fail", "AssertionError: assert (1 + 1) == 3"),
        ("test_does_not_raise", "fail", "Failed: DID NOT RAISE"),
        ("test_crashes", "fail", "SIGABRT"),
        ("Old::test_equal", "fail", "AssertionError: 1 != 2"),
        ("test_skips", "broken", "skipped"),
        ("test_partly_skipped", "broken", "skipped"),
        ("test_xfails", "broken", "--runxfail"),
        ("test_leaves", "broken", "left the process"),
        ("test_lacks_fixture", "broken", "no fixture 'absent'"),
        ("test_misspelt", "broken", "not run"),
    ],
)
def test_only_a_test_that_ran_passes_or_fails(tmp_path, test, verdict, reason):
    judgement = judge(tmp_path, TESTS, test)
    assert judgement.verdict == verdict
    assert reason in judgement.reason


@pytest.mark.parametrize("top", ["import absent", "pytest.importorskip('absent')", "os.abort()"])
def test_a_file_that_is_not_collected_is_never_the_bug(tmp_path, top):
    assert judge(tmp_path, f"{TESTS}\n{top}\n", "test_raises").verdict == "broken"
