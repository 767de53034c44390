"""What counts as a pass: real scripts and packages, through the evaluator, in this process."""

import json
import os
import subprocess
import textwrap

import pytest
from support.evaluation import Bench

from fixedin.model.failure import Signature

BUG = "def bug(): raise ValueError('jammed')\ndef other(): raise KeyError('unrelated')\n"
THREAD = "import threading; t = threading.Thread(target={}); t.start(); t.join()"
PROCESS = "import multiprocessing as m; p = m.get_context({!r}).Process(target={}); p.start(); p.join()"
LOGGED = "import logging\ntry: {}()\nexcept Exception: logging.exception('falling back')"
FINALISER = "global kept; kept = type('Handle', (), {{'__del__': lambda self, f={}: f()}})()"
DAEMON = """
import atexit, threading
go = threading.Event()
t = threading.Thread(target=lambda: (go.wait(), other()), daemon=True); t.start()
atexit.register(lambda: (go.set(), t.join()))
"""
FLOOD = "\nfor _ in range(100): print('y' * 100_000)"
CALL = "import gadget\nif __name__ == '__main__': gadget.spin()\n"


def package(spin):
    return f"import os, sys, traceback\n{BUG}def spin():\n{textwrap.indent(spin.strip(), '    ')}\n"


@pytest.fixture
def bench(tmp_path):
    """ATTEMPT_PYTHON=/path/to/python3.7 runs the scripts on another Python."""
    python = os.environ.get("ATTEMPT_PYTHON")
    return Bench(tmp_path, python, python.rpartition("python")[2]) if python else Bench(tmp_path)


@pytest.mark.parametrize(
    ("spin", "verdict", "reason"),
    [
        (THREAD.format("bug"), "fail", "ValueError: jammed"),
        (PROCESS.format("fork", "bug"), "fail", "ValueError: jammed"),
        (PROCESS.format("spawn", "bug"), "fail", "ValueError: jammed"),
        (THREAD.format("bug") + "; other()", "fail", "ValueError: jammed"),
        (THREAD.format("bug") + FLOOD, "fail", "ValueError: jammed"),
        ("try: bug()\nfinally: traceback.print_exc(); os._exit(0)", "fail", "ValueError: jammed"),
        ("import atexit; atexit.register(os._exit, 0); bug()", "fail", "ValueError: jammed"),
        (FINALISER.format("bug"), "fail", "ValueError: jammed"),
        (THREAD.format("other"), "other-error", "a worker died: KeyError"),
        (PROCESS.format("fork", "other"), "other-error", "a worker died: KeyError"),
        (PROCESS.format("fork", "os.abort"), "other-error", "a worker died: SIGABRT"),
        ("sys.exit(0)", "other-error", "gadget.py ended the process before the script's end"),
        ("raise SystemExit", "other-error", "gadget.py ended the process"),
        ("os._exit(0)", "other-error", "gadget.py ended the process"),
        ("import ctypes; ctypes.CDLL(None).exit(0)", "other-error", "a package ended the process"),
        ("sys.excepthook = lambda *_: sys.exit(0); other()", "other-error", "an exit handler ended"),
        (LOGGED.format("bug"), "other-error", "a library logged the bug's exception"),
        (LOGGED.format("other"), "pass", "passed"),
        (FINALISER.format("other"), "pass", "passed"),
        (DAEMON, "pass", "passed"),
        (PROCESS.format("spawn", "print"), "pass", "passed"),
        (THREAD.format("traceback.print_stack") + "; print('KeyError: 1')", "pass", "passed"),
        (f"import atexit; atexit.register(exec, {FLOOD!r})", "pass", "passed"),
    ],
)
def test_what_a_package_does_before_exit_code_0(bench, spin, verdict, reason):
    judgement = bench.judge(CALL, package(spin))
    assert (judgement.verdict, reason in judgement.reason) == (verdict, True), judgement
    assert "\x1e" not in judgement.log


@pytest.mark.parametrize(
    "ending",
    [
        "sys.exit(0)",
        "def main(): raise SystemExit\nmain()",
        "try: exit()\nfinally: print('bye')",
        "os._exit(0)",
        "sys.stderr = io.StringIO(); os.dup2(os.open(os.devnull, os.O_WRONLY), 2); sys.exit()",
        "os.closerange(3, 1000)",
        "os.execv(sys.executable, [sys.executable, '-c', ''])",
        "import unittest\nclass T(unittest.TestCase):\n def test(self): pass\nunittest.main()",
    ],
)
def test_a_script_may_end_itself(bench, ending):
    assert bench.judge(f"import io, os, sys\n{ending}").verdict == "pass"


@pytest.mark.parametrize("body", ["def test(self): self.skipTest('no GPU')", "def tset(self): pass"])
def test_unittest_passes_only_by_running_its_tests(bench, body):
    script = f"import unittest\nclass T(unittest.TestCase):\n {body}\nunittest.main()"
    assert bench.judge(script).verdict == "other-error"


def test_the_temporary_folder_may_have_any_name(bench, tmp_path, monkeypatch):
    (tmp_path / "a: b").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "a: b"))
    assert bench.judge("raise SystemExit").verdict == "pass"


def test_a_script_that_prints_the_bug_and_goes_on_has_it(bench):
    script = "import gadget, traceback\ntry: gadget.bug()\nexcept ValueError: traceback.print_exc()"
    assert bench.judge(script, BUG).verdict == "fail"


def test_a_pass_keeps_a_traceback_and_nothing_else(bench):
    assert "KeyError: 'unrelated'" in bench.judge(CALL, package(LOGGED.format("other"))).log
    assert bench.judge("print('chatter')").log == ""


@pytest.mark.parametrize(
    ("signature", "spin", "verdict"),
    [
        (Signature(), THREAD.format("other"), "fail"),  # as bisect starts
        (Signature(), "sys.exit(0)", "other-error"),
        (Signature(), LOGGED.format("other"), "pass"),
        (Signature(exception="KeyError"), FINALISER.format("other"), "pass"),
        (Signature(exception="KeyError"), THREAD.format("other"), "fail"),
        (Signature(exception="SystemExit"), "sys.exit(0)", "fail"),
    ],
)
def test_loose_signatures(bench, signature, spin, verdict):
    assert bench.judge(CALL, package(spin), signature=signature).verdict == verdict


@pytest.mark.parametrize("spin", ["sys.exit(0)", THREAD.format("other")])
def test_controls_checks_and_workarounds_need_a_real_pass(bench, spin):
    script = "import gadget, sys\ngadget.spin() if sys.argv[1:] else gadget.bug()"
    control = bench.judge(script, package(spin), control=("--control",))
    assert (control.verdict, control.reason.startswith("the control failed")) == ("broken", True)
    assert bench.judge(script, package(spin), check=CALL).failed_check == "own"
    assert bench.judge(script, package(spin), workaround=("--workaround",)).workaround is False


def test_a_workaround_may_have_a_library_catch_the_bug(bench):
    script = "import gadget, sys\ngadget.spin() if sys.argv[1:] else gadget.bug()"
    assert bench.judge(script, package(LOGGED.format("bug")), workaround=("--workaround",)).workaround


def test_tests_that_nothing_runs_are_refused(bench):
    tests = "import gadget\ndef test_spin(): gadget.bug()"
    refused = bench.judge(tests, BUG)
    assert (refused.verdict, "repro.py::test_spin" in refused.reason) == ("broken", True)
    assert bench.judge("", BUG, check=tests).failed_check == "own"
    assert bench.judge(f"{tests}\ntest_spin()", BUG).verdict == "fail"


LAUNCHER = """
import os, subprocess, sys
ranks = [subprocess.Popen([sys.executable, "-u", sys.argv[-1]], env={**os.environ, "RANK": r}) for r in "01"]
sys.exit(max(rank.wait() for rank in ranks))
"""


@pytest.mark.parametrize(
    ("spin", "verdict"), [("pass", "pass"), ("if os.environ['RANK'] == '1': sys.exit(0)", "other-error")]
)
def test_every_rank_must_finish(bench, spin, verdict):
    bench.install("torch/distributed/run.py", LAUNCHER)
    assert bench.judge(CALL, package(spin), launcher="torchrun", processes=2).verdict == verdict


LOOK = """
import inspect, json, os, sys
def depth(n=0):
    try: return depth(n + 1)
    except RecursionError: return n
print(json.dumps([
    sorted(globals()), sys.argv, os.path.samefile(sys.path[0], "."),
    [p[-16:] for p in sys.path[1:]], depth(), len(inspect.stack()),
    os.environ.get("PYTHONPATH"), "FIXEDIN_SCRIPT" in os.environ, repr(sys.getprofile()), repr(sys.flags),
    getattr(sys.modules.get("sitecustomize"), "OWN", None), os.getsid(0) == os.getpid(),
]))
"""


@pytest.mark.parametrize("env", [{}, {"PYTHONPATH": "/nowhere"}])
def test_a_script_sees_what_plain_python_shows_it(bench, tmp_path, env):
    if env:
        bench.install("sitecustomize.py", "OWN = True")
    (tmp_path / "repro.py").write_text(LOOK)
    same = env | {"LANG": "C.UTF-8", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [bench.folder / "bin/python", "repro.py", "-x"]
    plain = subprocess.run(command, cwd=tmp_path, env=same, capture_output=True, start_new_session=True)
    assert json.loads(bench.run(LOOK, args=("-x",), env=env).output) == json.loads(plain.stdout)
