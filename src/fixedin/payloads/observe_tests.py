"""Count what pytest or unittest runs within a user's command. Python loads this as `sitecustomize`.

Each run of a test runner has a file in the folder that FIXEDIN_TEST_RUNS names. It is written as the run
starts and again as it ends, so a runner that was ended early is known. run_command.py collects the files.
"""

import os
import sys

FOLDER = "FIXEDIN_TEST_RUNS"
HERE = os.path.dirname(__file__)
LONGEST_TRACEBACK = 200000
USAGE_ERROR, INTERNAL_ERROR = 4, 3  # pytest's exit codes


class ObservedRun:
    """One run of a test runner. Runs that its tests start are their own business, and are not reported."""

    def __enter__(self):
        import time

        self.facts = {"state": "unfinished", "passed": 0, "skipped": 0, "failed": []}
        self.folder = os.environ.pop(FOLDER, None)
        self.name = "{}-{}.json".format(time.time_ns(), os.getpid())
        self.process = os.getpid()
        self.write()
        return self

    def __exit__(self, *_):
        self.write()
        if self.folder:
            os.environ[FOLDER] = self.folder

    def write(self):
        import json

        if self.folder and os.getpid() == self.process:
            with open(os.path.join(self.folder, self.name), "w") as file:
                json.dump(self.facts, file)


class PytestPlugin:
    def __init__(self, facts):
        self.facts = facts
        self.was_stopped = False

    def pytest_collectreport(self, report):
        if not report.passed:
            self.pytest_runtest_logreport(report)

    def pytest_runtest_logreport(self, report):
        if report.failed:
            if not self.facts["failed"]:
                crash = getattr(report.longrepr, "reprcrash", None)
                self.facts["message"] = crash.message[:LONGEST_TRACEBACK] if crash else ""
                self.facts["traceback"] = str(report.longrepr)[-LONGEST_TRACEBACK:]
            self.facts["failed"].append(report.nodeid)
        elif report.skipped and not hasattr(report, "wasxfail"):
            self.facts["skipped"] += 1
        elif report.passed and report.when == "call":
            self.facts["passed"] += 1

    def pytest_keyboard_interrupt(self):  # also for pytest.exit()
        self.was_stopped = True


def observe_pytest(config):
    name = "_main" if hasattr(config, "_main") else "main"  # from 9.1, `pytest` does not call `main`
    original = getattr(config, name)

    def main(args=None, plugins=None, **options):
        with ObservedRun() as run:
            plugin = PytestPlugin(run.facts)
            code = original(args=args, plugins=[*(plugins or ()), plugin], **options)
            if code == USAGE_ERROR:
                run.facts["state"] = "refused"
            elif code == INTERNAL_ERROR:
                run.facts["state"] = "crashed"
            elif plugin.was_stopped:
                run.facts["state"] = "stopped"
            else:
                run.facts["state"] = "finished"
            return code

    setattr(config, name, main)


def observe_unittest(unittest):
    start_test = unittest.TestResult.startTest
    run_suite = unittest.TextTestRunner.run
    run_program = unittest.TestProgram.__init__

    def start(result, test):
        # Not `testsRun`, which counts some skipped tests and not others.
        result.__dict__.setdefault("fixedin_started", set()).add(test.id())
        return start_test(result, test)

    def count(result, facts):
        failed = [test.id() for test, _ in result.errors + result.failures]
        others = [test.id() for test, _ in result.skipped + result.expectedFailures]
        passed = result.__dict__.get("fixedin_started", set()).difference(failed, others)
        facts.update(passed=len(passed), skipped=len(result.skipped), failed=failed)
        facts["state"] = "stopped" if result.shouldStop else "finished"

    def suite(runner, test):
        with ObservedRun() as run:
            result = run_suite(runner, test)
            count(result, run.facts)
            return result

    def program(self, *arguments, **options):
        with ObservedRun() as run:
            try:
                run_program(self, *arguments, **options)
            except SystemExit as stop:
                if stop.code == 2 and not hasattr(self, "test"):  # argparse's, before any test is loaded
                    run.facts["state"] = "refused"
                raise
            finally:
                if isinstance(getattr(self, "result", None), unittest.TestResult):
                    count(self.result, run.facts)

    unittest.TestResult.startTest = start
    unittest.TextTestRunner.run = suite
    unittest.TestProgram.__init__ = program


class AfterImport:
    """Finds no module itself, but calls a function on each of some modules once it has been imported."""

    def __init__(self, functions):
        self.functions = functions

    def find_spec(self, name, path=None, target=None):
        if name not in self.functions:
            return None
        import importlib.util

        function = self.functions.pop(name)  # or the search would come back here
        spec = importlib.util.find_spec(name)
        self.functions[name] = function
        if spec is not None:
            execute = spec.loader.exec_module

            def exec_module(module):
                execute(module)
                if module.__name__ == name:
                    function(module)

            spec.loader.exec_module = exec_module
        return spec


if FOLDER in os.environ:
    sys.meta_path.insert(0, AfterImport({"_pytest.config": observe_pytest, "unittest": observe_unittest}))
sys.path.remove(HERE)
sys.path_importer_cache.pop(HERE, None)
_this = sys.modules.pop("sitecustomize")
try:
    import sitecustomize  # noqa: F401 - the environment's own
except ImportError:
    sys.modules["sitecustomize"] = _this
