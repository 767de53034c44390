import pytest
from msgspec.structs import replace

from fixedin.gpus import builds
from fixedin.gpus.builds import choose_build, cuda_of, default_cuda, gpus_that_fit, named_gpu
from fixedin.model.gpus import Build, NoFit
from fixedin.util.errors import InputError

X86 = "linux-x86_64"
ARM = "linux-aarch64"
MAC = "macos-arm64"

# Minors, the ordinary wheel's build, and the kernels that were read from it.
ORDINARY = [
    ("1.9 1.10 1.11 1.12", "cu102", (37, 50, 60, 70)),
    ("1.13 2.0", "cu117", (37, 50, 60, 70, 75, 80, 86)),
    ("2.1 2.2 2.3 2.4", "cu121", (50, 60, 70, 75, 80, 86, 90)),
    ("2.5 2.6", "cu124", (50, 60, 70, 75, 80, 86, 90)),
    ("2.7", "cu126", (50, 60, 70, 75, 80, 86, 90)),
    ("2.8 2.9 2.10", "cu128", (70, 75, 80, 86, 90, 100, 120)),
    ("2.11 2.12 2.13 2.14", "cu130", (75, 80, 86, 90, 100, 120)),
    ("2.15 2.16", "cu132", (75, 80, 86, 90, 100, 120)),
]

# A star marks a build from PyTorch's index, and a dash no fit.
CHOICES = """
torch   V100    T4     A100    H100    B200
1.9.0   cu102   cu102  cu111*  -       -
1.10.2  cu102   cu102  cu111*  -       -
1.11.0  cu102   cu102  cu113*  -       -
1.12.1  cu102   cu102  cu113*  -       -
1.13.1  cu117   cu117  cu117   -       -
2.0.0   cu117   cu117  cu117   cu118*  -
2.1.2   cu121   cu121  cu121   cu121   -
2.6.0   cu124   cu124  cu124   cu124   -
2.7.1   cu126   cu126  cu126   cu126   cu128*
2.8.0   cu128   cu128  cu128   cu128   cu128
2.10.0  cu128   cu128  cu128   cu128   cu128
2.11.0  cu126*  cu130  cu130   cu130   cu130
2.14.1  cu126*  cu130  cu130   cu130   cu130
2.16.0  -       cu132  cu132   cu132   cu132
"""
(_, *GPUS), *ROWS = (line.split() for line in CHOICES.strip().splitlines())


def choice(version, gpu, pinned=None, driver=None, platform=X86):
    return choose_build(version, platform, replace(named_gpu(gpu), driver=driver), pinned)


def short(build):
    return "-" if isinstance(build, NoFit) else f"{build.cuda}{'' if build.default else '*'}"


@pytest.mark.parametrize(("minors", "cuda", "kernels"), ORDINARY)
def test_without_a_gpu_the_ordinary_wheel_is_used(minors, cuda, kernels):
    for minor in minors.split():
        assert choose_build(f"{minor}.0", X86, None, None) == Build(cuda=cuda, default=True, kernels=kernels)
        assert default_cuda(f"{minor}.1", X86) == cuda


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_each_gpu_gets_a_build_that_runs_on_it(row):
    version, *expected = row
    assert [short(choice(version, gpu)) for gpu in GPUS] == expected
    assert gpus_that_fit(version) == [gpu for gpu, build in zip(GPUS, expected, strict=True) if build != "-"]


@pytest.mark.parametrize(
    ("version", "others"),
    {
        "1.9.1": "cu111",
        "1.12.0": "cu113 cu116",
        "1.13.0": "cu116",
        "2.3.1": "cu118",
        "2.4.0": "cu118 cu124",
        "2.5.1": "cu118 cu121",
        "2.6.0": "cu118 cu126",
        "2.7.0": "cu118 cu128",
        "2.8.0": "cu126 cu129",
        "2.9.1": "cu126 cu130",
        "2.11.0": "cu126 cu128",
        "2.12.0": "cu126 cu132",
        "2.13.0": "cu126 cu129 cu132",
    }.items(),
)
def test_builds_on_pytorchs_index_can_be_pinned(version, others):
    for cuda in others.split():
        assert short(choice(version, "T4", cuda)) == f"{cuda}*"


def test_no_fit_names_the_cause_and_the_gpus_that_would_do():
    assert choice("1.12.0", "H100").reason == (
        "no known build of torch 1.12.0 has kernels for NVIDIA H100 80GB HBM3 (sm_90); "
        "it runs on V100, T4, A100"
    )


@pytest.mark.parametrize(
    ("version", "driver", "expected"),
    [
        ("2.13.0", "580.65.06", "cu130"),
        ("2.13.0", "575.57.08", "cu126*"),
        ("2.1.0", "525.60.13", "cu121"),
        ("2.1.0", "525.60.11", "cu118*"),
        ("1.13.1", "450.80.02", "cu117"),
        ("1.13.1", "450.51.06", "-"),
        ("1.9.0", "440.33.01", "cu102"),
        ("1.9.0", "418.87", "-"),
    ],
)
def test_the_driver_must_be_new_enough(version, driver, expected):
    assert short(choice(version, "T4", driver=driver)) == expected


def test_an_old_driver_is_told_the_smallest_upgrade():
    assert "cu126 needs driver 525.60.13" in choice("2.13.0", "T4", driver="470.57.02").reason


def test_a_pin_is_checked_and_never_replaced():
    assert short(choice("1.9.0", "T4", "cu102")) == "cu102"
    assert choice("1.9.0", "A100", "cu102").reason.endswith("it runs on V100, T4")
    assert "needs driver 580" in choice("2.13.0", "T4", "cu130", driver="550.54").reason
    assert "only cu102, cu111, cpu" in choose_build("1.9.0", X86, None, "cu118").reason
    assert gpus_that_fit("2.0.0", "cu117") == ["V100", "T4", "A100"]


def test_the_cpu_build():
    assert choose_build("2.1.0", X86, None, "cpu") == Build(cuda=None, default=False)
    assert choose_build("2.1.0", MAC, None, "cpu") == Build(cuda=None, default=True)
    assert "cannot use a GPU" in choice("2.1.0", "T4", "cpu").reason
    assert gpus_that_fit("2.1.0", "cpu") == []


def test_a_release_beyond_the_table_is_left_to_the_kernel_check():
    assert builds.NEWEST_KNOWN == "2.16"
    assert choice("2.99.0", "V100") == Build(cuda=None, default=True)
    assert choice("2.99.0", "V100", "cu140") == Build(cuda="cu140", default=False)
    assert choose_build("2.99.0", X86, None, "cpu") == Build(cuda=None, default=False)


def test_other_platforms():
    assert [default_cuda(version, ARM) for version in ("2.10.0", "2.11.0")] == [None, "cu130"]
    assert default_cuda("2.13.0", MAC) is None
    assert "no known CUDA build" in choice("2.1.0", "GH200", platform=ARM).reason
    assert short(choice("2.7.0", "GH200", "cu128", platform=ARM)) == "cu128*"
    assert isinstance(choose_build("2.1.0", MAC, None, "cu118"), NoFit)


@pytest.mark.parametrize(
    ("version", "pinned", "low", "high"),
    [
        ("1.12.0", None, 0.7, 0.9),
        ("1.13.1", None, 1.7, 1.9),
        ("2.13.0", None, 2.3, 4.1),
        ("2.99.0", None, 2.3, 4.1),
        ("1.9.0", "cu111", 1.5, 2.3),
        ("2.13.0", "cpu", 0.1, 0.3),
    ],
)
def test_download_estimates(version, pinned, low, high):
    assert low <= builds.download_bytes(version, choose_build(version, X86, None, pinned)) / 1e9 <= high


@pytest.mark.parametrize(
    ("versions", "expected"),
    [
        ({"numpy": "2.0.0", "cuda-toolkit": "13.0.2"}, None),
        ({"torch": "2.0.0+cu118"}, "cu118"),
        ({"torch": "1.13.1+cu117.with.pypi.cudnn"}, "cu117"),
        ({"torch": "2.1.0+cpu", "nvidia-cuda-runtime-cu12": "12.1.105"}, None),
        ({"torch": "2.1.0+rocm5.6"}, None),
        ({"torch": "1.12.0"}, "cu102"),
        ({"torch": "1.12.0", "nvidia-cuda-runtime-cu11": "11.8.89"}, "cu102"),
        (
            {"torch": "2.1.0", "nvidia-cuda-runtime-cu11": "11.8.89", "nvidia-cuda-runtime-cu12": "12.1.105"},
            "cu121",
        ),
        ({"torch": "2.99.0", "cuda-toolkit": "14.1.0"}, "cu141"),
        ({"torch": "2.99.0"}, None),
    ],
)
def test_the_build_is_read_from_a_lock(versions, expected):
    assert cuda_of(versions) == expected


def test_a_lock_for_a_platform_without_cuda_has_no_build():
    assert cuda_of({"torch": "2.1.0"}, MAC) is None
    assert cuda_of({"torch": "2.1.0", "nvidia-cuda-runtime-cu12": "12.4.127"}, ARM) is None


@pytest.mark.parametrize("name", ["T4", "t4", " Tesla T4 ", "nvidia-t4"])
def test_a_gpu_is_named_as_people_type_it(name):
    gpu = named_gpu(name)
    assert (gpu.model, gpu.capability, gpu.uuid) == ("Tesla T4", (7, 5), "")


@pytest.mark.parametrize(("name", "meant"), [("H1000", "H100"), ("A100-40GB", "A100"), ("4090", "RTX4090")])
def test_an_unknown_gpu_gets_a_suggestion(name, meant):
    with pytest.raises(InputError, match=f"Did you mean {meant}"):
        named_gpu(name)


def test_ada_hosts_no_torch_whose_run_time_compiler_rejects_it():
    fits = [choose_build(version, "linux-x86_64", named_gpu("L4"), None) for version in ("1.12.1", "1.13.0")]
    assert ("at run time for NVIDIA L4" in fits[0].reason, fits[1].cuda) == (True, "cu117")
