import sys

import pytest
from support import nvml
from support.nvml import gpu

from fixedin.gpus.discovery import GpuSurvey, find_gpus, survey
from fixedin.model.gpus import Gpu


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(*gpus, **options):
        monkeypatch.setenv("FAKE_NVML", nvml.machine(*gpus, **options)["FAKE_NVML"])
        return gpus

    monkeypatch.syspath_prepend(nvml.FOLDER)
    monkeypatch.delitem(sys.modules, "pynvml", raising=False)
    yield plug_in
    sys.modules.pop("pynvml", None)


def visible(text, **environ):
    return survey({"CUDA_VISIBLE_DEVICES": text, **environ})


def uuids(found):
    return [gpu.uuid for gpu in found.gpus]


@pytest.mark.parametrize("error", ["LIBRARY_NOT_FOUND", None])
def test_no_driver_or_no_gpu_is_no_problem(plug_in, error):
    plug_in(error=error)
    assert survey({}) == visible("0") == GpuSurvey([], [])


@pytest.mark.parametrize(
    ("error", "words"), [("DRIVER_NOT_LOADED", "Not Loaded"), ("LIB_RM_VERSION_MISMATCH", "mismatch")]
)
def test_a_broken_driver_is_explained(plug_in, error, words):
    plug_in(gpu(), error=error)
    found = survey({})
    assert found.gpus == []
    assert words in found.problems[0]


def test_one_gpu(plug_in):
    plug_in(gpu("T4", uuid="GPU-1"), driver="535.104.05")
    assert find_gpus({}) == [
        Gpu(uuid="GPU-1", model="Tesla T4", capability=(7, 5), driver="535.104.05", memory=16 << 30, number=0)
    ]


def test_a_gpu_that_does_not_tell_its_memory_is_kept(plug_in):
    plug_in(gpu("GH200", memory=None))
    assert [gpu.memory for gpu in find_gpus({})] == [0]


@pytest.mark.parametrize(
    ("text", "expected", "complains"),
    [
        (None, range(8), False),
        ("3", [3], False),
        ("5,0,2", [5, 0, 2], False),
        (" 1 , 2,", [1, 2], False),
        ("1gpu,2", [1, 2], False),
        ("GPU-a6,GPU-a1-ff", [6, 1], False),
        ("0,2,-1,1", [0, 2], True),
        ("0,8,1", [0], True),
        ("0,,1", [0], False),
        ("GPU-a2,GPU-b,GPU-a3", [2], True),
        ("GPU-a", [], True),
        ("1,2,1", [], True),
        ("", [], True),
        ("-1", [], True),
        ("NoDevFiles", [], True),
    ],
)
def test_eight_gpus(plug_in, text, expected, complains):
    plug_in(*(gpu("H100", uuid=f"GPU-a{number}-ff") for number in range(8)))
    found = visible(text)
    assert uuids(found) == [f"GPU-a{number}-ff" for number in expected]
    assert bool(found.problems) == complains


@pytest.mark.parametrize("when", ["error", "handle_error"])
def test_a_lost_gpu_is_left_out_and_keeps_its_number(plug_in, when):
    first, _, third = plug_in(gpu(), gpu(**{when: "GPU_IS_LOST"}), gpu())
    assert uuids(survey({})) == [first["uuid"], third["uuid"]]
    assert survey({}).problems == ["GPU 1 is left out: GPU is lost."]
    assert uuids(visible("1,2")) == [third["uuid"]]


def test_another_jobs_gpu_has_no_number(plug_in):
    _, ours = plug_in(gpu(handle_error="NO_PERMISSION"), gpu())
    assert uuids(visible("0")) == [ours["uuid"]]


def test_numbers_are_doubted_among_unlike_gpus(plug_in):
    plug_in(gpu("T4"), gpu("A100"))
    assert "CUDA_DEVICE_ORDER" in visible("0").problems[0]
    assert visible("0", CUDA_DEVICE_ORDER="PCI_BUS_ID").problems == []


def test_mig_slices_stand_in_for_their_gpu(plug_in):
    split, whole = plug_in(gpu("A100", slices=["3g.40gb", None, "1g.10gb"]), gpu("A100"))
    big, small = (part["uuid"] for part in split["slices"])
    assert [(gpu.uuid, gpu.model, gpu.capability, gpu.mig) for gpu in find_gpus({})] == [
        (big, "NVIDIA A100-SXM4-80GB MIG 3g.40gb", (8, 0), True),
        (small, "NVIDIA A100-SXM4-80GB MIG 1g.10gb", (8, 0), True),
        (whole["uuid"], "NVIDIA A100-SXM4-80GB", (8, 0), False),
    ]
    assert uuids(visible(small)) == uuids(visible(f"MIG-{split['uuid']}/3/0")) == [small]
    assert uuids(visible("0")) == uuids(visible(split["uuid"])) == [big, small]
    assert uuids(visible("1")) == [whole["uuid"]]


def test_mig_mode_without_slices(plug_in):
    plug_in(gpu("H100", slices=[]))
    assert find_gpus({}) == []
    assert "no slices" in survey({}).problems[0]
