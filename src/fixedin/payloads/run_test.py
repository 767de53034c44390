"""Run a pytest test as if it were a script: `python run_test.py FILE::TEST [pytest's arguments]`.

pytest exits with 0 for a skipped test, and prints failures in a form of its own. Here a failure ends in an
ordinary traceback, and the last line that starts with MARK says how far the test got.
"""

import os
import sys
import traceback

MARK = "fixedin-test:"  # read by judging/verdict.py
NOT_RUN = 5
OUTPUT = os.dup(2)  # out of reach of pytest's capturing


def state(words):
    os.write(OUTPUT, "\n{} {}\n".format(MARK, " ".join(words.split())).encode("utf-8", "replace"))


def last_line(report):
    if isinstance(report.longrepr, tuple):
        return str(report.longrepr[-1])
    lines = str(report.longrepr).strip().splitlines() or [""]
    errors = [line[1:] for line in lines if line.startswith("E ")]
    return (errors or lines)[-1]


def make_witness(pytest):
    class Witness:
        def __init__(self):
            self.waiting = set()
            self.passed = 0
            self.raised = []
            self.excuses = []

        def pytest_collectreport(self, report):
            if not report.passed:
                how = "skipped" if report.skipped else "not collected"
                self.excuses.append("{}: {}".format(how, last_line(report)))

        def pytest_collection_finish(self, session):
            self.waiting = {item.nodeid for item in session.items}

        def pytest_runtest_logstart(self):
            state("running")

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, call):
            report = (yield).get_result()
            error = call.excinfo.value if call.excinfo else None
            if report.skipped and hasattr(report, "wasxfail"):
                self.excuses.append("expected to fail (xfail); give pytest --runxfail")
            elif report.skipped:
                self.excuses.append("skipped: {}".format(last_line(report)))
            elif type(error).__name__ == "FixtureLookupError":
                self.excuses.append("not set up: there is no fixture {!r}".format(error.argname))
            elif error is not None:
                self.raised.append(error)
            elif report.failed and not str(report.longrepr).startswith(("[XPASS", "Unexpected success")):
                self.raised.append(AssertionError(last_line(report)))
            elif report.when == "call":
                self.passed += 1
                self.waiting.discard(report.nodeid)

    return Witness()


def main():
    state("not collected: the process ended first")
    import pytest

    witness = make_witness(pytest)
    options = ["-q", "--capture=no", "--tb=short", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    options += ["-p", "no:threadexception"]  # it makes a thread's death a warning, which may be filtered
    code = pytest.main([*options, *sys.argv[1:]], plugins=[witness])
    sys.stdout.flush()
    if witness.raised:
        state("failed")
        try:
            raise witness.raised[0]
        except BaseException:
            traceback.print_exc()
        return 1
    if witness.excuses or witness.waiting or not witness.passed:
        state(witness.excuses[0] if witness.excuses else "not run: pytest ended with code {:d}".format(code))
        return NOT_RUN
    state("passed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
