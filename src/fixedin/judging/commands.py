"""The verdict of a user's command, for which the exit code alone decides."""

import re
from itertools import takewhile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fixedin.judging.endings import main_failure
from fixedin.judging.excerpts import excerpt, rendered
from fixedin.judging.machine import reject_machine_fault
from fixedin.judging.signatures import describe, matches
from fixedin.judging.tracebacks import read_failure
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.failure import Failure, Raised, Signature
from fixedin.util.processes import Outcome
from fixedin.util.text import one_line

_REPORT = re.compile(r"\r?\nfixedin-command: (\{.*\})\s*\Z")  # written by payloads/run_command.py
_TESTS = "Failing tests:"
_MESSAGE = re.compile(r"(?:([\w.]+): )?(.*)", re.DOTALL)


class _Report(Struct, frozen=True):
    unstarted: str = ""  # why the command could not be started
    tests: tuple[str, ...] = ()  # the first of those that failed
    more: int = 0
    message: str = ""  # of the first test
    traceback: str = ""


def judge_command(outcome: Outcome, signature: Signature) -> Judgement:
    """Judge a run of a command. Under pytest, its failure is that of the first test to fail."""
    found = _REPORT.search(outcome.output)
    report = msgspec.json.decode(found[1], type=_Report) if found else _Report()
    outcome = replace(outcome, output=outcome.output[: found.start()]) if found else outcome
    failure = _first_failure(report) if report.tests else main_failure(outcome)
    if failure is None:
        return Judgement(verdict=Verdict.PASS, reason="the command passed")
    if report.unstarted:
        return Judgement(verdict=Verdict.BROKEN, reason=one_line(report.unstarted))
    is_wanted = matches(signature, failure)
    if signature == Signature() or not is_wanted:
        reject_machine_fault(failure)
    if report.tests:
        names = [*map(one_line, report.tests), *([f"and {report.more} more"] if report.more else [])]
        log = "\n".join([_TESTS, *(f"  {name}" for name in names), "", rendered(failure, signature)])
    else:
        log = excerpt(outcome.output, signature)
    reason = one_line(describe(failure)).removeprefix("SystemExit: ")
    verdict = Verdict.FAIL if is_wanted else Verdict.OTHER_ERROR
    return Judgement(verdict=verdict, reason=reason, log=log, failure=failure)


def failing_tests(log: str) -> list[str]:
    """The tests that a command's log names. Of very many, the last line says how many are left out."""
    first, *lines = log.split("\n")
    return [line.strip() for line in takewhile(str.strip, lines)] if first == _TESTS else []


def _first_failure(report: _Report) -> Failure:
    failure = read_failure(f"{'_' * 20} test {'_' * 20}\n{report.traceback}\n")
    if failure.chain and failure.chain[-1].type:
        return failure
    parts = _MESSAGE.fullmatch(report.message)
    assert parts is not None
    return Failure(chain=(Raised(parts[1] or "AssertionError", parts[2]),))
