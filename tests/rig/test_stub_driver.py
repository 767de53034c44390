"""Everything short of the silicon: real engines hand a stub driver to cells. No kernel runs here."""

import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support import gadget, rig
from support.gadget import add_bug, publish, publish_torch, records
from support.sandboxes import MECHANISMS, working

pytestmark = pytest.mark.xdist_group("rig")

SAYS_WHAT_ARRIVED = """
import ctypes, glob
try:
    driver = ctypes.CDLL("libcuda.so.1")
except OSError:
    raise ValueError("jammed with no driver") from None
driver.stubVisibleUuid.restype = ctypes.c_char_p
seen = [uuid.decode()[-1] for at in range(2) if (uuid := driver.stubVisibleUuid(at))]
devices = sorted(path[-1] for path in glob.glob("/dev/GPU-*"))
raise ValueError(f"jammed: CUDA shows {seen}, of the devices {devices}")
"""


def only_in_full(name):
    return pytest.param(name, marks=rig.full_rig)


@pytest.fixture
def ready(project, index):
    publish(index, "1.0", SAYS_WHAT_ARRIVED)
    for version in ("1.13.1", "2.0.0"):
        publish_torch(index, version)
    project.write("checks/cuda-kernel.py", rig.KERNEL_CHECK)
    add_bug(project, {"gadget": "1.0", "torch": "2.0.0"}, control=None)
    return project


def reasons(output):
    return {(cell["pins"]["torch"], cell["device"]): cell["reason"] for cell in output["cells"]}


@pytest.mark.parametrize("engine", ["venv", "docker", only_in_full("apptainer"), only_in_full("podman")])
def test_the_leased_gpu_and_no_other_reaches_a_cell(ready, engines, engine):
    """torch 1.13 is told of it by number, which in Docker counts from the container's own first GPU."""
    add_bug(ready, {"gadget": "1.0", "torch": "2.0.0"}, [{"torch": "1.13.1"}], control=None)
    env = engines(engine) | {"CUDA_VISIBLE_DEVICES": rig.SECOND}

    output = ready.json("run", "--device", "both", "--require-gpu", env=env)

    is_engine = engine in ("docker", "podman")
    given = f"ValueError: jammed: CUDA shows ['b'], of the devices {['b'] if is_engine else []}"
    for torch in ("1.13.1", "2.0.0"):
        assert reasons(output)[torch, "Tesla T4"] == given
        assert reasons(output)[torch, "cpu"] == "ValueError: jammed with no driver"
    assert {record["backend"] for record in records(ready)} == {"docker" if is_engine else engine}


@rig.full_rig
@pytest.mark.parametrize("engine", ["docker", "podman"])
def test_two_gpus_reach_a_cell_that_asks_for_two(ready, engines, engine):
    # NCCL has no SYS_NICE in a cell, and a base image's demands on the driver do not bind the wheels.
    script = """import os
assert (os.environ["NCCL_CUMEM_HOST_ENABLE"], os.environ["NVIDIA_DISABLE_REQUIRE"]) == ("0", "1")
"""
    add_bug(ready, {"gadget": "1.0", "torch": "2.0.0"}, script=script + gadget.SCRIPT, control=None, gpus=2)
    [reason] = reasons(ready.json("run", env=engines(engine))).values()
    assert reason.endswith("shows ['a', 'b'], of the devices ['a', 'b']")


@rig.full_rig
def test_rootless_docker_is_found_by_its_context_and_runs_cells(ready, engines, tmp_path):
    env = engines("rootless")
    rig.choose_context(tmp_path, env["DOCKER_HOST"])
    env |= {"DOCKER_HOST": None, "DOCKER_CONTEXT": None, "DOCKER_CONFIG": tmp_path}
    [cell] = ready.json("run", "--device", "cpu", env=env)["cells"]
    assert (cell["backend"], cell["reason"]) == ("docker", "ValueError: jammed with no driver")
    *_, engine, toolkit = ready.json("doctor", "--gpu", env=env, code=3)["findings"]
    assert (engine["detail"], toolkit["subject"]) == ("rootless Docker", "toolkit")
    assert "no-cgroups" in toolkit["mend"]


@pytest.mark.parametrize("engine", ["docker", only_in_full("apptainer"), only_in_full("podman")])
def test_doctor_goes_from_the_driver_to_the_kernel_check(ready, engines, engine):
    findings = ready.json("doctor", "--gpu", env=engines(engine))["findings"]
    layers = ["driver", "engine", "toolkit", "architecture", "build", "kernel"]
    assert [(finding["subject"], finding["ok"]) for finding in findings] == [(each, True) for each in layers]
    assert (findings[1]["detail"].lower(), "torch 1.13.1" in findings[3]["detail"]) == (engine, True)
    assert not (ready.root / "results").exists()


@rig.full_rig
def test_apptainer_names_the_gpu_to_nvidia_container_cli_where_a_site_uses_that(ready, engines, tmp_path):
    env = engines("apptainer") | {"CUDA_VISIBLE_DEVICES": rig.SECOND}
    (tmp_path / "site.conf").write_text("use nvidia-container-cli = yes\n")
    apptainer = f'exec {shutil.which("apptainer")} --config {tmp_path}/site.conf "$@"'
    rig.script(tmp_path / "bin/apptainer", apptainer)
    rig.script(tmp_path / "bin/nvidia-container-cli", f'echo "$@" >>{tmp_path}/asked')
    ready.run("doctor", "--gpu", env=env | {"PATH": f"{tmp_path}/bin:{env['PATH']}"})
    assert f"--device={rig.SECOND}" in (tmp_path / "asked").read_text().split()


def test_doctor_names_the_layer_that_fails(ready, index, engines, driver, tmp_path):
    def failing(**changes):
        *_, last = ready.json("doctor", "--gpu", "--refresh", env=engines("venv") | changes, code=3)[
            "findings"
        ]
        return last["subject"]

    (tmp_path / "half").mkdir()
    shutil.copy(driver / "libnvidia-ml.so.1", tmp_path / "half")
    assert failing(LD_LIBRARY_PATH=tmp_path / "half") == "driver"
    assert failing(FIXEDIN_BACKEND="auto") == "engine"  # which the host's own Python rules out
    publish_torch(index, "1.13.1", kernels=[])
    assert failing() == "architecture"
    publish_torch(index, "1.12.0", requires=["absent"])
    assert failing() == "build"


@pytest.mark.parametrize("engine", ["venv", only_in_full("docker"), only_in_full("apptainer")])
def test_a_node_with_no_network_runs_what_was_prepared(ready, index, engines, driver, engine, tmp_path):
    rig.need("unshare", "ip", root=True)
    publish(index, "2.0")
    add_bug(ready, {"gadget": "1.0", "torch": "2.0.0"}, ["2.0"], control=None)
    here, there = tmp_path / "here", tmp_path / ("here" if engine == "venv" else "there")
    connected = engines(engine) | {"FIXEDIN_CACHE_DIR": here, "LD_LIBRARY_PATH": None}
    prepared = ready.json("prepare", "--gpu", "T4", "--driver", "580.65", env=connected)["cells"]
    assert [cell["reason"] for cell in prepared] == [None, None]
    subprocess.run(["cp", "-a", here, tmp_path / "disk"], check=True)
    shutil.rmtree(here)
    (tmp_path / "disk").rename(there)
    node = shutil.copytree(ready.root, tmp_path / "node")
    rig.script(
        tmp_path / "python",
        f'exec unshare --net sh -c \'ip link set lo up; exec "$@"\' sh {sys.executable} "$@"',
    )

    with ExitStack() as lifetime:
        env = engines(engine) | {"FIXEDIN_CACHE_DIR": there}
        if engine == "docker":  # another engine, with not even the base
            env |= lifetime.enter_context(rig.docker_engine(driver, None))
        offline = {"env": env, "cwd": node, "python": tmp_path / "python"}
        ran = ready.json("run", "--offline", "--require-gpu", **offline)
        unprepared = ready.run("run", "--offline", "--pin", "torch==1.13.1", **offline)

    assert gadget.verdicts(ran) == {"1.0": "fail", "2.0": "pass"}
    assert (unprepared.returncode, "fixedin prepare" in unprepared.stderr) == (3, True)
    ready.json("merge", node / "results")
    assert [(record["cell"]["device"], record["backend"]) for record in records(ready)] == [
        ("Tesla T4", engine)
    ] * 2


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_a_sandbox_gives_a_cell_its_gpu_or_counts_as_none(ready, engines, mechanism):
    unfit = working(mechanism).choose(gpus=1).mechanism is None  # Landlock, for root
    env = engines("venv") | {"CUDA_VISIBLE_DEVICES": rig.SECOND, "FIXEDIN_SANDBOX": mechanism}

    done = ready.run("run", "--device", "gpu", "--require-gpu", env=env)

    if unfit:
        assert (done.returncode, "--no-sandbox" in done.stderr, records(ready)) == (3, True, [])
    else:
        [record] = records(ready)
        assert (record["isolation"], record["cell"]["device"]) == (mechanism, "Tesla T4")
        assert record["reason"] == "ValueError: jammed: CUDA shows ['b'], of the devices []"
