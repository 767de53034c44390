"""Cells on GPUs. NVML and the kernel check stand in for the hardware; the rest is real."""

import itertools
import json
import sys
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from support import gadget
from support.gadget import JAMMED, add_bug, publish, publish_torch, records
from support.nvml import gpu, machine

from fixedin.gpus.builds import named_gpu
from fixedin.ledger.store import Ledger
from fixedin.model.settings import Settings
from fixedin.planning.selection import Point, Selection
from fixedin.runner.session import open_session
from fixedin.watch.cells import GpuModels, WatchPlanner
from fixedin.workspace.load import load_workspace

PINS = {"gadget": "1.0", "torch": "2.0.0"}


@pytest.fixture
def ready(project, index):
    publish(index, "1.0", JAMMED, requires=["torch"])
    publish_torch(index, "2.0.0")
    project.write("checks/cuda-kernel.py", gadget.KERNEL_CHECK)
    add_bug(project, PINS)
    return project


def outline(output):
    return [(cell["device"], cell["cuda"], cell.get("verdict")) for cell in output["cells"]]


def test_cpu_and_gpu_records_stand_side_by_side(ready):
    assert outline(ready.json("run")) == [("cpu", "cu117", "fail")]
    assert outline(ready.json("run", "--require-gpu", env=machine(gpu("T4")))) == [
        ("Tesla T4", "cu117", "fail")
    ]
    facts = {record["cell"]["device"]: record["gpu"] for record in records(ready)}
    seen = {"model": "Tesla T4", "count": 1, "driver": "580.65.06", "kernels": ["sm_75"]}
    assert facts == {"cpu": None, "Tesla T4": seen}


def test_a_script_that_uses_no_gpu_is_never_said_to_have_run_on_one(ready):
    add_bug(ready, PINS, cpu_only=True)
    assert outline(ready.json("run", "--require-gpu", env=machine(gpu("T4")))) == [("cpu", "cu117", "fail")]
    assert outline(ready.json("run", "--device", "gpu", env=machine(gpu("T4")))) == [
        ("cpu", "cu117", "skipped")
    ]
    assert "still to run" not in (ready.root / "results/README.md").read_text()


@pytest.mark.parametrize(("count", "each"), [(1, 1), (8, 3)])
def test_no_gpu_is_given_to_two_cells_at_once(ready, index, tmp_path, count, each):
    log = tmp_path / "leases"
    spin = f"""
        start = time.time(); time.sleep(0.4)
        held = os.environ["CUDA_VISIBLE_DEVICES"].split(",")
        print([start, time.time(), held], file=open({str(log)!r}, "a"))
        {JAMMED}
    """
    versions = ["1.0", "2.0", "3.0", "4.0"]
    for version in versions:
        publish(index, version, spin)
    add_bug(ready, PINS, versions[1:], gpus=each, control=None)
    gpus = [gpu("T4") for _ in range(count)]

    ready.json("run", "--jobs", "4", env=machine(*gpus))

    leases = [json.loads(line.replace("'", '"')) for line in log.read_text().splitlines()]
    assert [len(held) for *_, held in leases] == [each] * 4
    assert {uuid for *_, held in leases for uuid in held} <= {gpu["uuid"] for gpu in gpus}
    for (start, end, held), (other_start, other_end, other) in itertools.combinations(leases, 2):
        assert end <= other_start or other_end <= start or not set(held) & set(other)


def test_a_rule_names_gpus_by_number_to_a_package_that_cannot_read_a_uuid(ready, index):
    said = "raise ValueError('jammed on {CUDA_VISIBLE_DEVICES} by {CUDA_DEVICE_ORDER}'.format(**os.environ))"
    publish(index, "2.0", said)
    add_bug(ready, PINS | {"gadget": "2.0"})
    ready.set_matrix({}, rules=[{"when": "gadget", "numbered_gpus": True, "why": "It calls int()."}])
    gpus = [gpu("T4") for _ in range(3)]
    [cell] = ready.json("run", env=machine(*gpus) | {"CUDA_VISIBLE_DEVICES": gpus[2]["uuid"]})["cells"]
    assert cell["reason"] == "ValueError: jammed on 2 by PCI_BUS_ID"
    beside_slices = machine(gpu("A100", slices=["1g.10gb"]), gpus[0]) | {
        "CUDA_VISIBLE_DEVICES": gpus[0]["uuid"]
    }
    [cell] = ready.json("run", "--force", env=beside_slices)["cells"]
    assert (cell["verdict"], "by number" in cell["reason"]) == ("skipped", True)


def test_deepspeed_is_never_told_of_one_gpu_twice(ready):
    add_bug(ready, PINS, gpus=1, launcher="deepspeed", processes=2)
    [cell] = ready.json("run", env=machine(gpu("T4")))["cells"]
    assert (cell["verdict"], "a GPU for each of its 2 processes" in cell["reason"]) == ("skipped", True)


def test_a_mig_slice_hosts_one_gpu_cells_only(ready):
    add_bug(ready, PINS, id="pair", gpus=2)
    output = ready.json("run", env=machine(gpu("A100", slices=["1g.10gb", "1g.10gb"])))
    cells = {cell["bug"]: cell for cell in output["cells"]}
    assert ("MIG 1g.10gb" in cells["jam"]["device"], cells["jam"]["verdict"]) == (True, "fail")
    assert (cells["pair"]["verdict"], "needs 2 GPUs" in cells["pair"]["reason"]) == ("skipped", True)


def test_a_build_comes_from_pytorchs_index_where_the_ordinary_one_does_not_fit(ready, index):
    wheel = publish_torch(index, "2.0.0+cu118", ["sm_90"], padding=5 * 10**6, build="cu118", uploaded=None)
    env = machine(gpu("H100"))

    [cell] = ready.json("run", env=env | {"FIXEDIN_TORCH_INDEX": index.torch_url})["cells"]

    assert (cell["cuda"], cell["verdict"], cell["pins"]["torch"]) == ("cu118", "fail", "2.0.0")
    assert gadget.locked(ready, torch="2.0.0")["torch"] == "2.0.0+cu118"
    assert gadget.lock_of(ready, torch="2.0.0")["as_of"] is not None
    assert records(ready)[0]["gpu"]["kernels"] == ["sm_90"]
    # That index lists no sizes; and uv must not keep a copy, which no eviction could free.
    packages = {package["name"]: package for package in gadget.lock_of(ready, torch="2.0.0")["packages"]}
    assert packages["torch"]["size"] == len(wheel.data)
    assert list((ready.cache / "uv").rglob("weights.txt")) == []


def test_a_profile_can_pin_the_cpu_build(ready, index):
    publish_torch(index, "2.0.0+cpu", [], build="cpu")
    ready.set_matrix(
        {}, torch_index=index.torch_url, profiles={"default": {"cells": "listed", "cuda": "cpu"}}
    )
    del ready.env["FIXEDIN_TORCH_INDEX"]
    assert outline(ready.json("run", env=machine(gpu("T4")))) == [("cpu", None, "fail")]
    assert gadget.locked(ready, torch="2.0.0")["torch"] == "2.0.0+cpu"


def test_where_no_build_fits_nothing_is_downloaded(ready, index):
    publish_torch(index, "1.12.0")
    add_bug(ready, PINS | {"torch": "1.12.0"}, gpus=1)
    [cell] = ready.json("run", env=machine(gpu("H100")))["cells"]
    assert (cell["verdict"], "T4" in cell["reason"], index.downloads) == ("skipped", True, [])


def test_require_gpu_fails_with_no_gpu_and_with_a_dead_one(ready, index):
    assert "there is no GPU" in ready.json("run", "--require-gpu", code=3)["faults"][0]
    publish_torch(index, "2.0.0", kernels=[])
    output = ready.json("run", "--require-gpu", "--refresh", code=3, env=machine(gpu("T4")))
    assert outline(output) == [("Tesla T4", "cu117", "skipped")]
    assert "no kernel image" in output["faults"][0]
    assert records(ready) == []


def test_require_gpu_launches_a_kernel_even_when_every_cell_is_reused(ready, tmp_path):
    dead = tmp_path / "dead"
    ready.write("checks/cuda-kernel.py", gadget.KERNEL_CHECK + f"assert not os.path.exists({str(dead)!r})\n")
    env = machine(gpu("T4"))
    ready.json("run", env=env)
    assert ready.json("run", "--require-gpu", env=env)["cells"][0]["reused"]
    dead.touch()
    assert ready.run("run", "--require-gpu", env=env).returncode == 3


def test_one_dead_gpu_is_set_aside_and_the_other_takes_its_cells(ready):
    dead, sound = gpu("T4"), gpu("T4")
    ready.write(
        "checks/cuda-kernel.py",
        gadget.KERNEL_CHECK + f"assert os.environ['CUDA_VISIBLE_DEVICES'] != {dead['uuid']!r}\n",
    )
    assert outline(ready.json("run", "--require-gpu", env=machine(dead, sound))) == [
        ("Tesla T4", "cu117", "fail")
    ]


def test_an_engine_with_no_toolkit_gives_a_message_no_verdict_and_no_container(
    ready, docker_project, docker_client
):
    if "nvidia" in docker_client.info()["Runtimes"]:
        pytest.skip("this engine has the NVIDIA toolkit")
    t4 = gpu("T4")
    done = docker_project.run("run", env=machine(t4))
    assert (done.returncode, "NVIDIA Container Toolkit" in done.stderr, records(ready)) == (3, True, [])
    assert not any(
        t4["uuid"] in str(each.attrs) for each in docker_client.containers.list(all=True, ignore_removed=True)
    )


def test_doctor_says_what_a_gpu_can_host(project, index):
    publish_torch(index, "2.0.0")
    findings = project.json("doctor", env=machine(gpu("A100"), driver="535.104.05"))["findings"]
    hosted, elsewhere, too_new = [finding for finding in findings if finding["subject"] == "GPU"]
    assert "hosts torch 1.9, 1.10" in hosted["detail"]
    assert "torch 1.9, 1.10, 1.11, 1.12" in elsewhere["detail"]
    assert ("580" in too_new["detail"], too_new["mend"]) == (True, "Upgrade the driver.")


def test_doctor_warns_of_a_driver_that_the_newest_torch_has_outgrown(project):
    env = machine(gpu("T4"), driver="570.133") | {"FIXEDIN_BACKEND": "auto"}
    _, outgrown, _ = project.json("doctor", "--gpu", env=env, code=3)["findings"]
    assert (outgrown["subject"], outgrown["ok"], "needs driver 580" in outgrown["detail"]) == (
        "driver",
        False,
        True,
    )


def test_a_cell_that_needs_an_old_nvcc_falls_back_to_the_cpu(ready):
    rules = [{"when": "gadget", "toolchain": "gpu", "why": "It runs nvcc."}]
    ready.set_matrix({}, rules=rules, profiles={"default": {"cells": "listed"}})
    cells = ready.json("plan", "--gpu", "T4", env={"CUDA_HOME": None})["cells"]
    skips = {cell["device"]: cell["skip"] for cell in cells}
    assert (skips["cpu"], "nvcc for CUDA 11.7" in skips["Tesla T4"]) == (None, True)
    cells = ready.json("run", "--require-gpu", env=machine(gpu("T4")) | {"CUDA_HOME": None})
    assert outline(cells) == [("cpu", "cu117", "fail"), ("Tesla T4", "cu117", "skipped")]
    in_image = ["--backend", "docker", "--python", "3.11", "--base-image", "cuda-devel:11.7"]
    [cell] = ready.json("plan", "--gpu", "T4", *in_image)["cells"]
    assert cell["skip"] is None


def test_the_watch_plans_with_the_base_image_as_run_does(ready, index, monkeypatch):
    monkeypatch.delenv("CUDA_HOME", raising=False)
    ready.set_matrix({}, rules=[{"when": "gadget", "toolchain": "gpu", "why": "It runs nvcc."}])
    workspace = load_workspace(ready.root)
    settings = Settings(backend="venv", cache_dir=ready.cache, index_url=index.url, python=sys.executable)
    (bug,) = workspace.bugs

    def devices(base_image):
        named = replace(settings, base_image=base_image)
        on_docker = replace(session, settings=named, backend=SimpleNamespace(name="docker"))
        gpus = GpuModels([named_gpu("T4")], None, session.metadata)
        planner = WatchPlanner(
            lambda given: on_docker.planner(Selection(), gpus=given), gpus, session.locker, Ledger(workspace)
        )
        return [planned.cell.device for planned in planner.plan(Point(subject=bug, pins=PINS))]

    with open_session(settings, workspace) as session:
        assert (devices(None), devices("cuda:11.7-devel")) == (["cpu"], ["Tesla T4"])


@pytest.mark.parametrize(("used", "code", "recorded"), [(15 << 30, 3, []), (0, 1, ["broken"])])
def test_running_out_of_memory_on_a_card_that_others_fill_is_no_verdict(ready, index, used, code, recorded):
    full = "raise RuntimeError('CUDA out of memory. Tried to allocate 20.00 MiB')"
    publish(index, "1.0", JAMMED, idle=full, requires=["torch"])
    done = ready.run("run", "--device", "gpu", env=machine(gpu("T4", used=used)))
    assert (done.returncode, [record["verdict"] for record in records(ready)]) == (code, recorded)
