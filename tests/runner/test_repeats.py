import pytest

from fixedin.model.cells import Verdict
from fixedin.model.repeats import attempts_due

PASS, FAIL, FLAKY = Verdict.PASS, Verdict.FAIL, Verdict.FLAKY


@pytest.mark.parametrize(
    ("verdicts", "wanted", "due"),
    [
        ([], 1, 1),
        ([FAIL], 3, 2),
        ([FAIL] * 3, 3, 0),
        ([FAIL] * 3, 10, 7),
        ([FAIL] * 10, 3, 0),
        ([FAIL, PASS], 3, 0),
        ([FLAKY], 3, 0),
    ],
)
def test_attempts_stop_when_enough_agree_or_any_disagree(verdicts, wanted, due):
    assert attempts_due(verdicts, wanted) == due
