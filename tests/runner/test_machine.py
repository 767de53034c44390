"""A fault of the machine is never a verdict, and a real hang is one however busy the machine is."""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import gadget
from support.evaluation import Bench
from support.nvml import gpu, machine

from fixedin.backends import attempts
from fixedin.model.failure import Signature
from fixedin.util.errors import InfrastructureError

HANG = Signature(timeout=True)
JAMMED = "raise ValueError('jammed')"
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's /proc")


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def open_bench(tmp_path):
    """Its attempts have no sandbox, so that they can leave notes for each other."""
    return Bench(tmp_path, sandbox="off")


def in_turn(folder, *steps):
    """A script that does the next of these each time that it runs."""
    return (
        f"f = open({str(folder / 'runs')!r}, 'a'); n = f.tell(); f.write('x'); f.close()\nexec({steps!r}[n])"
    )


KILLED_WORKER = """
import concurrent.futures, signal
concurrent.futures.ProcessPoolExecutor(1).submit(signal.raise_signal, signal.SIGKILL).result()
"""


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ((KILLED_WORKER, JAMMED, JAMMED), "fail"),
        (("1/0", "", ""), "pass"),
        (("1/0", "1/0"), "other-error"),
        (("1/0", "", "1/0"), "other-error"),
        (("1/0", "", JAMMED), "other-error"),
        (("",), "pass"),
        ((JAMMED,), "fail"),
    ],
)
def test_an_indecisive_attempt_is_repeated(open_bench, tmp_path, steps, verdict):
    assert open_bench.judge(in_turn(tmp_path, *steps)).verdict == verdict
    assert len((tmp_path / "runs").read_text()) == len(steps)


def test_a_control_or_a_workaround_that_stumbles_once_still_counts(open_bench, tmp_path):
    script = in_turn(tmp_path, "1/0", "", "", JAMMED, "1/0", "", "")
    judgement = open_bench.judge(script, control=("--control",), workaround=("--workaround",))
    assert (judgement.verdict, judgement.workaround) == ("fail", True)


@pytest.fixture
def low_address_space():
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (10**11, before[1]))
    yield {"memory": 10**12}
    resource.setrlimit(resource.RLIMIT_AS, before)


@needs_proc
def test_under_a_ulimit_only_what_it_cannot_explain_is_a_verdict(bench, low_address_space):
    too_much = "import mmap; mmap.mmap(-1, 2 * 10**11)"
    for fields in ({}, {"signature": Signature()}, {"control": ("--control",)}):
        with pytest.raises(InfrastructureError, match="`ulimit -v` allows 100,000 MB"):
            bench.judge(too_much, **fields, **low_address_space)
    assert bench.judge(JAMMED, **low_address_space).verdict == "fail"
    assert bench.judge("", **low_address_space).verdict == "pass"


@pytest.fixture
def small_disk(tmp_path, monkeypatch):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder], capture_output=True)
    if mount.returncode:
        pytest.skip("this user may not mount a tmpfs")
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    yield folder
    subprocess.run(["umount", folder], check=True)


def test_a_full_disk_is_a_fault_in_whatever_words(bench, small_disk):
    script = f"""
        import sqlite3
        sqlite3.connect("x.db").execute("create table t as select zeroblob(20000000)")
        {JAMMED}
    """
    with pytest.raises(InfrastructureError, match=r"ran low on space.*database or disk is full"):
        bench.judge(script)
    subprocess.run(["mount", "-o", "remount,size=100m", small_disk], check=True)
    assert bench.judge(script).verdict == "fail"


@needs_proc
def test_a_starved_script_gets_its_time(bench):
    core = max(os.sched_getaffinity(0))
    pin = f"import os, time; os.sched_setaffinity(0, [{core}])\n"
    spin = pin + "end = time.monotonic() + 60\nwhile time.monotonic() < end: pass"
    hogs = [subprocess.Popen([sys.executable, "-c", spin], start_new_session=True) for _ in range(5)]
    try:
        script = pin + "end = time.monotonic() + 1.5\nwhile time.monotonic() < end: pass"
        assert bench.judge(script, signature=HANG, timeout=1).verdict == "pass"
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.parametrize("hang", ["import time; time.sleep(99)", "while True: pass", "while True: print(1)"])
def test_a_real_hang_is_one(bench, hang):
    assert bench.judge(hang, signature=HANG, timeout=0.3).verdict == "fail"


@needs_proc
def test_an_attempt_that_never_gets_its_time_has_no_verdict(bench, monkeypatch):
    monkeypatch.setattr(attempts, "_patience", lambda _: 1.5)
    with pytest.raises(InfrastructureError, match="did not get its 1 s"):
        bench.judge("import signal; signal.raise_signal(signal.SIGSTOP)", signature=HANG, timeout=1)


def test_suspending_fixedin_makes_no_hang(tmp_path):
    started, stopped = tmp_path / "started", tmp_path / "stopped"
    script = f"""
        import os
        open({str(started)!r}, "w").close()
        while not os.path.exists({str(stopped)!r}): pass
        print("x" * 200_000)
    """
    bench = f"Bench(Path({str(tmp_path)!r}), sandbox='off')"
    judge = f"{bench}.judge({script!r}, signature=Signature(timeout=True), timeout=1)"
    code = f"from pathlib import Path; from support.evaluation import *; print({judge}.verdict)"
    tests = Path(__file__).parents[1]
    with subprocess.Popen([sys.executable, "-c", code], cwd=tests, stdout=subprocess.PIPE) as fixedin:
        while not started.exists():
            assert fixedin.poll() is None
            time.sleep(0.01)
        fixedin.send_signal(signal.SIGSTOP)
        stopped.touch()
        time.sleep(1.5)
        fixedin.send_signal(signal.SIGCONT)
        assert fixedin.communicate()[0] == b"pass\n"


def test_triton_without_a_compiler_is_skipped(bench):
    assert bench.judge("raise RuntimeError('Failed to find C compiler.')").verdict == "skipped"


def test_a_gpu_that_dies_after_its_check_leaves_no_record(project, index, tmp_path):
    dead = tmp_path / "dead"
    gadget.publish(index, "1.0", f"open({str(dead)!r}, 'w'); raise RuntimeError('CUDA unknown error')")
    gadget.publish_torch(index, "2.0.0")
    project.write("checks/cuda-kernel.py", f"{gadget.KERNEL_CHECK}assert not os.path.exists({str(dead)!r})")
    gadget.add_bug(project, {"gadget": "1.0", "torch": "2.0.0"}, control=None)

    [cell] = project.json("run", "--device", "gpu", env=machine(gpu("T4")), code=None)["cells"]

    assert (cell["verdict"], "no kernel runs" in cell["reason"]) == ("skipped", True)
    assert gadget.records(project) == []
