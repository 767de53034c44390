"""The executor's options, which need no Slurm."""

import pytest

from fixedin.model.settings import Slurm
from fixedin.runner.slurm import allocation
from fixedin.util.errors import InputError


@pytest.mark.parametrize(
    ("slurm", "gpus", "expected"),
    [
        (Slurm(), 0, "--mem=2862M --cpus-per-task=2"),
        (Slurm(gpu="T4"), 2, "--mem=2862M --cpus-per-task=2 --gres=gpu:2"),
        (
            Slurm(gpu="T4", gres="gpu:t4", cpus=8, memory="16g"),
            1,
            "--cpus-per-task=8 --mem=16G --gres=gpu:t4:1",
        ),
        (
            Slurm(gpu="T4", gres="gpu:t4:4", memory="16GiB"),
            1,
            "--mem=16384M --cpus-per-task=2 --gres=gpu:t4:4",
        ),
        (Slurm(gpu="T4", gres="gpu:t4", memory="0"), 0, "--mem=0 --cpus-per-task=2"),
        (Slurm(gpu="T4", gres="gpu:3090", memory="0"), 2, "--mem=0 --cpus-per-task=2 --gres=gpu:3090:2"),
        (Slurm(partition="a", cpu_partition="b", memory="0"), 0, "--partition=b --mem=0 --cpus-per-task=2"),
        (
            Slurm(partition="a", cpu_partition="b", memory="0"),
            1,
            "--partition=a --mem=0 --cpus-per-task=2 --gres=gpu:1",
        ),
        (
            Slurm(time="2h", account="my lab", options=("--mem-per-cpu 4G", "exclusive", "gpus=1")),
            1,
            "--account=my lab --time=120 --mem-per-cpu=4G --exclusive --gpus=1 --cpus-per-task=2",
        ),
    ],
)
def test_what_a_task_asks_for(slurm, gpus, expected):
    assert " ".join(allocation.flags(allocation.for_task(slurm, gpus, 10**9, 2))) == expected


@pytest.mark.parametrize(
    ("slurm", "said"),
    [
        (Slurm(time="soon"), "2:00:00"),
        (Slurm(memory="lots"), "--mem"),
        (Slurm(gres="gpu:t4"), "--gpu MODEL"),
        (Slurm(partition="main\nreboot"), "line break"),
        (Slurm(options=("job-name=mine",)), "set by fixedin"),
        (Slurm(options=("-p",)), "qos=short"),
    ],
)
def test_bad_options_are_named(slurm, said):
    with pytest.raises(InputError, match=said):
        allocation.stated(slurm)


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["--executor", "slrum"], 2, "slurm"),
        (["--partition", "main"], 2, "Add --executor slurm."),
        (["--executor", "slurm", "--backend", "current"], 2, "Use apptainer or venv"),
        (["--executor", "slurm"], 3, "needs sbatch, which is not on PATH"),
    ],
)
def test_a_run_that_cannot_start_says_why(project, tmp_path, arguments, code, said):
    done = project.run("run", *arguments, env={"PATH": tmp_path})
    assert done.returncode == code
    assert said in done.stderr


def test_a_profiles_variables_do_not_stop_a_local_run(project):
    assert project.json("run", env={"FIXEDIN_PARTITION": "gpu"})["cells"] == []


def test_without_submitit_the_extra_is_named(project, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['submitit'] = None\n")
    done = project.run("run", "--executor", "slurm", env={"PYTHONPATH": tmp_path})
    assert done.returncode == 3
    assert "pip install submitit" in done.stderr
