"""The real command line on a real Slurm. Only the GPUs, and the torch that would use them, are fakes."""

import json
import shutil
import signal
import time
from contextlib import suppress

import pytest
from cluster.private_slurm import wait_for
from support import gadget, library, nvml

from fixedin.workspace.load import catalogue_root

ON_SLURM = ("run", "--executor", "slurm")
SCRIPT = """
    import os, sys, time, widget
    if "--control" not in sys.argv:
        time.sleep(float(os.environ["PAUSE"]))
        if widget.__version__ in os.environ["FAILING"].split():
            raise KeyError("lost")
"""


def add_bug(project, index, widgets, torches=(), failing="1.0", pause=0, script=SCRIPT, **keys):
    axes = {"widget": widgets} | ({"torch": torches} if torches else {})
    for name, versions in axes.items():
        for version in versions:
            index.publish(name, version)
    project.set_matrix(axes)
    project.add_bug(
        "lost-key",
        script,
        reported={name: versions[0] for name, versions in axes.items()},
        signature={"exception": "KeyError"},
        env={"PAUSE": str(pause), "FAILING": failing},
        **keys,
    )


def records(project):
    found = []
    for path in project.root.glob("results/records/*/*.json"):
        with suppress(FileNotFoundError):
            found.append(json.loads(path.read_text()))
    return found


def verdicts(cells):
    return {cell["id"]: (cell["verdict"], cell["attempts"], cell["reason"]) for cell in cells}


def ending(process):
    output, errors = process.communicate(timeout=180)
    assert process.returncode == 0, errors
    return json.loads(output)["cells"], errors


def test_a_lost_node_changes_no_verdict(slurm, apptainer_project, index):
    project = apptainer_project
    add_bug(project, index, ["1.0", "1.1", "1.2"], ["1.13.1", "2.0.0"], failing="1.0 1.1", pause=0.5)
    local = project.json("run")["cells"]
    assert sorted(cell["verdict"] for cell in local) == ["fail"] * 4 + ["pass"] * 2
    shutil.rmtree(project.root / "results")
    shutil.rmtree(project.cache / "notes/ran")

    run = project.start(*ON_SLURM, "--partition", "main", "--time", "10m", "--json")
    wait_for(lambda: len({r["cell"]["pins"]["torch"] for r in records(project)}) == 2, "a cell of each task")
    assert sorted(node for _, _, node in slurm.jobs("RUNNING")) == ["n1", "n2"]
    slurm.lose("n2")
    index.stop()  # nothing after the first submission may need it

    cells, said = ending(run)
    assert "submitted job" in said and "tasks 2, trials 6" in said
    assert any(f"lost with {left} of 3 left" in said for left in (1, 2)), said
    assert verdicts(cells) == verdicts(local)
    assert sorted(record["attempts"] for record in records(project)) == [1, 1, 3, 3, 3, 3]
    assert {record["backend"] for record in records(project)} == {"apptainer"}
    assert slurm.jobs() == []

    again = project.run(*ON_SLURM, "--json")
    assert all(cell["reused"] for cell in json.loads(again.stdout)["cells"])
    assert "submitted" not in again.stderr


def test_waiting_tasks_hold_their_environments_and_no_tokens_until_ctrl_c(slurm, project, index):
    add_bug(project, index, ["1.0"], ["1.13.1", "2.0.0", "2.1.0"])
    other = slurm.call("sbatch", "--parsable", "--partition=closed", "--job-name=fixedin", "--wrap=true")
    secrets = {"HF_TOKEN": "hunter2", "FIXEDIN_INDEX_URL": index.url.replace("://", "://me:hunter2@")}
    # A shell's background jobs ignore SIGINT, and hand that down.
    run = project.start(
        *ON_SLURM,
        "--partition=closed",
        env=secrets,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: len(slurm.jobs()) == 4, "three tasks")
    assert len({id.partition("_")[0] for id, *_ in slurm.jobs()} - {other}) == 2  # an array holds two

    project.run("cache", "prune")
    assert len(list(project.cache.glob("store/environments/*.json"))) == 3
    job_files = [p for top in (project.cache / "slurm", slurm.folder / "state") for p in top.rglob("*")]
    contents = [
        path.read_bytes()
        for path in job_files
        if path.name == "environment" or path.suffix in (".pkl", ".sh")
    ]
    assert any(b"SLURM_CONF=" in content for content in contents)
    assert not any(b"hunter2" in content for content in contents)

    run.send_signal(signal.SIGINT)
    assert run.wait(60) == 130
    assert [id for id, *_ in slurm.jobs()] == [other]
    assert list(project.cache.glob("slurm/*")) == []


def test_the_jobs_of_a_killed_run_are_cancelled_by_the_next(slurm, project, index):
    add_bug(project, index, ["1.0"])
    run = project.start(*ON_SLURM, "--partition", "closed")
    wait_for(slurm.jobs, "a task")
    run.kill()
    run.wait()
    assert [cell["verdict"] for cell in project.json(*ON_SLURM)["cells"]] == ["fail"]
    assert slurm.jobs() == []


def test_what_a_script_does_when_pre_empted_is_no_verdict(slurm, project, index, tmp_path):
    script = f"""
        import os, signal, sys, time
        if not os.path.exists({str(tmp_path / "started")!r}):
            signal.signal(signal.SIGTERM, lambda *_: sys.exit("shutting down"))
            open({str(tmp_path / "started")!r}, "w").close()
            time.sleep(100)
        raise KeyError("lost")
    """
    add_bug(project, index, ["1.0"], script=script)
    run = project.start(*ON_SLURM, "--json")
    wait_for((tmp_path / "started").exists, "the script")
    slurm.call("scancel", slurm.jobs()[0][0])
    cells, said = ending(run)
    assert [cell["verdict"] for cell in cells] == ["fail"] == [r["verdict"] for r in records(project)]
    assert "submitting those again" in said


def test_time_spent_suspended_is_no_timeout(slurm, project, index, tmp_path):
    script = f"""
        import time
        open({str(tmp_path / "started")!r}, "w").close()
        for _ in range(40):
            time.sleep(0.1)
        raise KeyError("lost")
    """
    add_bug(project, index, ["1.0"], script=script, timeout=10)
    run = project.start(*ON_SLURM, "--json")
    wait_for((tmp_path / "started").exists, "the script")
    [(job, _, _)] = slurm.jobs()
    slurm.call("scontrol", "suspend", job)
    time.sleep(11)
    slurm.call("scontrol", "resume", job)
    assert [cell["verdict"] for cell in ending(run)[0]] == ["fail"]


def test_a_pass_where_the_bug_was_reported_is_run_ten_times(slurm, project, index, tmp_path):
    fixed = tmp_path / "fixed"
    add_bug(project, index, ["1.0"], script=f"import os\nos.path.exists({str(fixed)!r}) or {{}}['lost']")
    project.json("run")
    fixed.touch()
    [cell] = project.json(*ON_SLURM, "--force", code=1)["cells"]
    assert (cell["verdict"], cell["attempts"], cell["contradicts"]) == ("pass", 10, "fail")


def test_a_plan_larger_than_the_disk_goes_in_waves(slurm, project, index):
    versions = ["1.0", "1.1", "1.2"]
    add_bug(project, index, versions, failing=" ".join(versions))
    for version in versions:
        files = {"widget/__init__.py": f"__version__ = {version!r}", "widget/bulk": version * 3_400_000}
        index.publish("widget", version, files)
    cells, said = ending(project.start(*ON_SLURM, "--disk-budget", "46MB", "--json"))
    assert [cell["verdict"] for cell in cells] == ["fail"] * 3
    assert said.count("submitted job") == 2

    project.run("cache", "prune")
    found = project.json(*ON_SLURM, "--disk-budget", "5MB", "--force", code=3)
    assert len(found["unjudged"]) == 3 and "too small" in found["faults"][0]


def test_a_sweep_moves_its_companions_as_it_does_locally(slurm, project, index):
    add_bug(project, index, ["1.0", "1.1"], ["2.0.0", "2.1.0"], failing="1.0 1.1")
    picky = "import torch\nassert torch.__version__ == '2.1.0'\n__version__ = '1.1'\n"
    index.publish("widget", "1.1", {"widget/__init__.py": picky})
    project.set_matrix({"widget": ">=1", "torch": ">=2"}, profiles={"default": {"cells": "sweep"}})
    cells = project.json(*ON_SLURM)["cells"]
    assert {(c["pins"]["widget"], c["pins"]["torch"]): c["verdict"] for c in cells} == {
        ("1.0", "2.0.0"): "fail",
        ("1.0", "2.1.0"): "fail",
        ("1.1", "2.0.0"): "broken",
        ("1.1", "2.1.0"): "fail",
    }


def test_the_bugs_of_a_stack_share_one_job(slurm, project, index):
    add_bug(project, index, ["1.0"])
    project.add_bug("fine", "import widget", reported={"widget": "1.0"}, signature={"exception": "KeyError"})
    stack = project.write("requirements.txt", "widget==1.0\n")
    options = ("--stack", stack, "--partition", "closed", "--cpu-partition", "main", "--json")
    cells, said = ending(project.start(*ON_SLURM, *options))
    assert {cell["bug"]: cell["verdict"] for cell in cells} == {"fine": "pass", "lost-key": "fail"}
    assert said.count("submitted job") == 1 and "tasks 2, trials 2" in said


def test_a_project_is_tested_in_one_job_and_a_failure_is_repeated_in_another(slurm, project, index):
    gadget.publish(index, "1.0", gadget.JAMMED)
    gadget.publish(index, "2.0")
    library.write(project)
    done = project.run(
        "test", "--json", "--executor", "slurm", "--project", ".", "--axis", "gadget", *library.WORK
    )
    assert (done.returncode, done.stderr.count("submitted job")) == (1, 2), done.stderr
    assert json.loads(done.stdout)["bounds"] == {"gadget": ">=2.0"}


def test_watch_finds_a_fix_and_keeps_to_its_time_budget(slurm, project, index):
    add_bug(project, index, ["1.0"])
    project.set_matrix({"widget": ">=1"})
    watch = ("watch", "--executor", "slurm", "--no-latest")
    project.json(*watch)
    index.publish("widget", "1.1", uploaded="2023-02-01")
    late = project.json(*watch, "--partition", "closed", "--time-budget", "6s")
    assert (late["events"], slurm.jobs()) == ([], [])
    events = project.json(*watch)["events"]
    assert [(event["kind"], event["version"]) for event in events] == [("fixed", "1.1")]


def on_nodes(folder, **variables):
    """PYTHONPATH under which only tasks have these variables."""
    code = f"import os\nif 'SLURM_JOB_ID' in os.environ:\n    os.environ.update({variables!r})\n"
    (folder / "site").mkdir()
    (folder / "site/sitecustomize.py").write_text(code)
    return {"PYTHONPATH": f"{folder / 'site'}:{nvml.FOLDER}", "FAKE_NVML": nvml.machine()["FAKE_NVML"]}


def test_the_record_names_the_gpu_that_the_node_had(slurm, project, index, tmp_path):
    gpu = nvml.gpu("A100") | {"name": "NVIDIA A100 80GB PCIe"}
    env = on_nodes(tmp_path, FAKE_NVML=nvml.machine(gpu)["FAKE_NVML"])
    script = f"import os\nassert os.environ['CUDA_VISIBLE_DEVICES'] == {gpu['uuid']!r}\n" + SCRIPT.replace(
        "\n    ", "\n"
    )
    add_bug(project, index, ["1.0", "1.1"], ["2.0.0"], script=script)
    header = (catalogue_root() / "checks/cuda-kernel.py").read_text().partition('"""')[0]
    project.write("checks/cuda-kernel.py", header + """print('{"kernels": ["sm_80"]}')\n""")

    cells = project.json(*ON_SLURM, "--gpu", "A100", "--require-gpu", env=env)["cells"]
    assert [(c["device"], c["verdict"], c["attempts"]) for c in cells] == [
        (gpu["name"], verdict, 3) for verdict in ("fail", "pass")
    ]
    assert {(r["cell"]["device"], r["gpu"]["model"]) for r in records(project)} == {(gpu["name"],) * 2}
    again = project.json(*ON_SLURM, "--gpu", "A100", "--require-gpu", env=env)["cells"]
    assert [cell["reused"] for cell in again] == [True, True]


def test_a_node_without_the_gpu_gives_no_verdict(slurm, project, index):
    add_bug(project, index, ["1.0"], ["2.0.0"])
    found = project.json(*ON_SLURM, "--gpu", "T4", code=3)
    assert "asked for a GPU, and has none" in found["faults"][0]
    assert (found["cells"], len(found["unjudged"]), records(project)) == ([], 1, [])


def test_tasks_that_keep_dying_are_given_up_with_their_last_words(slurm, project, index, tmp_path):
    add_bug(project, index, ["1.0"])
    (tmp_path / "sitecustomize.py").write_text(
        "import os\nif 'SLURM_JOB_ID' in os.environ:\n    os.write(2, b'no such module')\n    os._exit(1)\n"
    )
    found = project.json(*ON_SLURM, env={"PYTHONPATH": tmp_path}, code=3)
    assert "3 Slurm tasks in a row" in found["faults"][0] and "no such module" in found["faults"][0]
    assert records(project) == []


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--partition=mian", "partition"),
        ("--cpu-partition=mian", "partition"),
        ("--sbatch=colour=red", "colour"),
    ],
)
def test_what_slurm_refuses_is_said_before_any_download(slurm, project, index, option, said):
    add_bug(project, index, ["1.0"])
    done = project.run(*ON_SLURM, option)
    assert (done.returncode, index.requests) == (2, [])
    assert said in done.stderr.splitlines()[-2]
