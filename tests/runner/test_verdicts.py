"""Every verdict, through the command line, on real wheels."""

import pytest
from support import gadget
from support.gadget import JAMMED, add_bug, publish, records, tracked, verdicts


def publish_every_kind(index):
    publish(index, "1.0", JAMMED, yanked=True)
    publish(index, "2.0")
    publish(index, "3.0", "raise KeyError('something else')")
    publish(index, "4.0", JAMMED, idle="raise OSError('the control is broken')")
    publish(index, "5.0", top="import missing_module")
    publish(index, "6.0", requires=["nowhere"])
    publish(index, "7.0", build_fails=True)
    publish(index, "8.0", tag="py3-none-win_amd64")


@pytest.mark.parametrize("fixture", ["project", "docker_project"])
def test_every_verdict(request, fixture, index):
    project = request.getfixturevalue(fixture)
    publish_every_kind(index)
    project.set_matrix({"gadget": ">=1"})
    add_bug(project, workaround={"args": ["--workaround"], "advice": "Do not spin."})

    output = project.json("run")

    assert verdicts(output) == {
        "1.0": "fail",
        "2.0": "pass",
        "3.0": "other-error",
        "4.0": "broken",
        "5.0": "broken",
        "6.0": "uninstallable",
        "7.0": "uninstallable",
        "8.0": "skipped",
    }
    cells = {cell["pins"]["gadget"]: cell for cell in output["cells"]}
    assert (cells["1.0"]["yanked"], cells["1.0"]["workaround"]) == (["gadget"], True)
    assert [cells[version]["attempts"] for version in ("1.0", "2.0", "3.0")] == [3, 3, 1]
    assert "the control failed: OSError" in cells["4.0"]["reason"]
    assert "missing_module" in cells["5.0"]["reason"]
    assert "nowhere" in cells["6.0"]["reason"]
    assert "this package cannot be built" in cells["7.0"]["reason"]
    assert "no wheel" in cells["8.0"]["reason"]
    assert len(records(project)) == 7
    everything = b"".join(tracked(project).values()).decode()
    assert "127.0.0.1" not in everything
    assert str(project.root.parent) not in everything and str(project.cache) not in everything
    [found] = project.json("show", "jam")["ranges"]
    assert (found["introduced"], found["last_affected"], found["fixed"]) == (None, "1.0", "2.0")
    assert project.run("report", "--check").returncode == 0


IN_A_THREAD = f"import threading; threading.Thread(target=exec, args=[{JAMMED!r}]).start()"


def test_exit_code_0_alone_is_no_fix_to_run_or_bisect(project, index):
    publish(index, "1.0", JAMMED)
    publish(index, "2.0", IN_A_THREAD)
    publish(index, "3.0", top="sys.exit(0)")
    add_bug(project, cells=["2.0", "3.0"])

    assert verdicts(project.json("run")) == {"1.0": "fail", "2.0": "fail", "3.0": "broken"}

    project.write("alone.py", "import gadget; gadget.spin()")
    [found] = project.json("bisect", "alone.py", "--package", "gadget", "--fails-at", "2.0", code=None)[
        "ranges"
    ]
    assert (found["first_affected"], found["last_affected"], found["fixed"]) == ("1.0", "2.0", None)


def test_healthy_runs_set_aside_what_a_sick_machine_recorded(project, index, tmp_path):
    sick = tmp_path / "sick"
    publish(index, "1.0", JAMMED, idle=f"assert not os.path.exists({str(sick)!r})")
    add_bug(project)
    project.json("run")
    sick.touch()
    assert verdicts(project.json("run", "--force", code=1)) == {"1.0": "broken"}
    sick.unlink()

    project.json("run", "--force")

    assert verdicts(project.json("show", "jam")) == {"1.0": "fail"}


def test_a_boundary_that_does_not_repeat_is_flaky(project, index, tmp_path):
    publish(index, "1.0", JAMMED)
    mark = tmp_path / "ran-once"
    publish(index, "2.0", f"if os.path.exists({str(mark)!r}): {JAMMED}\nopen({str(mark)!r}, 'w')")
    add_bug(project, cells=["2.0"])

    assert verdicts(project.json("run")) == {"1.0": "fail", "2.0": "flaky"}
    shown = project.json("show", "jam")
    assert verdicts(shown)["2.0"] == "flaky"
    assert shown["ranges"][0]["fixed"] is None


def test_contradicting_the_ledger_takes_three_attempts_and_keeps_both_records(project, index, tmp_path):
    switch = tmp_path / "switch"
    publish(index, "1.0", JAMMED)
    publish(index, "2.0", f"if os.path.exists({str(switch)!r}): {JAMMED}")
    add_bug(project, cells=["2.0"])
    project.json("run")
    switch.touch()

    [_, cell] = project.json("run", "--force", code=1)["cells"]

    assert (cell["verdict"], cell["contradicts"], cell["attempts"]) == ("fail", "pass", 3)
    assert verdicts(project.json("show", "jam"))["2.0"] == "flaky"
    assert len(records(project)) == 3


def test_a_bug_that_does_not_fail_where_reported_needs_attention(project, index):
    publish(index, "1.0")
    add_bug(project)
    done = project.run("run")
    assert done.returncode == 1
    assert "is pass where the bug was reported" in done.stderr


@pytest.mark.parametrize(
    ("spin", "signature", "verdict"),
    [
        ("import ctypes; ctypes.string_at(0)", {"signal": "SIGSEGV"}, "fail"),
        ("time.sleep(60)", {"timeout": True}, "fail"),
        ("time.sleep(60)", {"exception": "ValueError"}, "other-error"),
        ("sys.exit(3)", {"exception": "ValueError"}, "other-error"),
        ("hoard = b'x' * 600_000_000; time.sleep(9)", {"exception": "MemoryError"}, "fail"),
    ],
)
def test_crashes_hangs_and_hoarding(project, index, spin, signature, verdict):
    publish(index, "1.0", spin)
    add_bug(project, signature=signature, timeout=20 if "hoard" in spin else 3, memory="200MB", control=None)
    assert verdicts(project.json("run", code=None)) == {"1.0": verdict}


def test_a_waived_check_lets_the_import_be_the_bug(project, index):
    publish(index, "1.0", top=JAMMED)
    add_bug(project, control=None, waive=["imports"])
    assert verdicts(project.json("run")) == {"1.0": "fail"}


def test_a_reason_names_the_error_that_a_lazy_import_wraps(project, index):
    wrapped = "raise ImportError('Could not import Wheel') from AttributeError('no spokes')"
    publish(index, "1.0", JAMMED)
    publish(index, "2.0", wrapped)
    publish(index, "3.0", idle=wrapped)
    add_bug(project, cells=["2.0", "3.0"])
    reasons = {cell["pins"]["gadget"]: cell["reason"] for cell in project.json("run")["cells"]}
    assert reasons["2.0"] == "ImportError: Could not import Wheel (after AttributeError: no spokes)"
    assert reasons["3.0"] == f"the control failed: {reasons['2.0']}"


def test_an_error_for_want_of_a_gpu_says_so_unless_it_is_the_bug(project, index):
    no_driver = "raise RuntimeError('0 active drivers ([]). There should only be one.')"
    publish(index, "1.0", "raise ValueError('No CUDA GPUs are available')")
    publish(index, "2.0", no_driver)
    publish(index, "3.0", top=no_driver)
    publish(index, "4.0", "raise RuntimeError('10 active drivers')")
    add_bug(project, cells=["2.0", "3.0", "4.0"], signature={"exception": "ValueError"})

    for cells in (project.json("run")["cells"], project.json("show", "jam")["cells"]):
        said = {c["pins"]["gadget"]: (c["verdict"], c["reason"].startswith("needs a GPU: ")) for c in cells}
        assert said == {
            "1.0": ("fail", False),
            "2.0": ("other-error", True),
            "3.0": ("broken", True),
            "4.0": ("other-error", False),
        }


def test_without_a_gpu_the_trigger_is_skipped_and_the_stand_in_is_simulated(project, index):
    publish(index, "1.0", JAMMED)
    gadget.publish_torch(index, "2.0.0")
    add_bug(project, {"gadget": "1.0", "torch": "2.0.0"}, gpus=1, stand_in={"script": "stand_in.py"})
    project.write("repros/jam/stand_in.py", gadget.SCRIPT)

    cells = {cell["kind"]: cell for cell in project.json("run")["cells"]}

    assert (cells["trigger"]["verdict"], cells["trigger"]["evidence"]) == ("skipped", "measured")
    assert "needs a GPU" in cells["trigger"]["reason"]
    assert (cells["stand-in"]["verdict"], cells["stand-in"]["evidence"]) == ("fail", "simulated")
    assert "not run on a GPU" in (project.root / "results/README.md").read_text()
