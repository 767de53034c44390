"""The mechanisms that read an error's words: guards, compiled extensions, GPUs, wheels and Python."""

from pathlib import Path

import pytest
import yaml

from fixedin.diagnose.diagnosis import diagnose
from fixedin.diagnose.text import diagnosis_lines

SITE = "/env/lib/python3.10/site-packages"


def through(path):
    return f'Traceback (most recent call last):\n  File "{SITE}/{path}", line 3, in <module>\n    load()\n'


def undefined(path, symbol="_ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcEE"):
    return f"ImportError: {SITE}/{path}: undefined symbol: {symbol}"


SM_120 = "UserWarning:\nNVIDIA B with CUDA capability sm_120 is not compatible with the current PyTorch"
NO_KERNEL = "RuntimeError: CUDA error: no kernel image is available for execution on the device"
NMS = "RuntimeError: operator torchvision::nms does not exist"
OUT_OF_MEMORY = through("torch/nn/linear.py") + "torch.OutOfMemoryError: CUDA out of memory."
OLD_DEEPSPEED = "deepspeed==0.9.5\npydantic==2.0.2\n" + through("deepspeed/config.py")

GUARDS = {
    "tokenizers>=0.19,<0.20 is required for a normal functioning, but found tokenizers==0.21.0.": (
        "tokenizers>=0.19,<0.20"
    ),
    "Using `Trainer` with `PyTorch` requires `accelerate>=0.21.0`: Please run pip": "accelerate>=0.21.0",
    "Numba needs NumPy 1.24 or less": "numpy<1.25",
    "Downgrade the protobuf package to 3.20.x or lower.": "protobuf<3.21",
    "we now require users to upgrade torch to at least v2.6 in order to use it": "torch>=2.6",
    "A NumPy version >=1.16.5 and <1.23.0 is required for this SciPy": "numpy>=1.16.5,<1.23.0",
    "Pandas requires version '2.7.3' or newer of 'numexpr' (version '2.7.1' installed).": "numexpr>=2.7.3",
    "Found an incompatible version of peft. Found version 0.1.0, but only versions above 0.4.0 are": (
        "peft>0.4.0"
    ),
    "MMCV==2.2.0 is used but incompatible. Please install mmcv>=2.0.0rc4, <2.2.0.": "mmcv>=2.0.0rc4,<2.2.0",
    "Please install mmcv>=(1, 3, 13, 0, 0, 0), <(1, 7, 0, 0, 0, 0).": "mmcv-full>=1.3.13,<1.7.0",
    "Please install mmcv>=[1, 1, 4], <=[1, 2, 0].": "mmcv-full>=1.1.4,<=1.2.0",
    "you need flash_attn package version to be greater or equal than 2.1.0.": "flash-attn>=2.1.0",
    "transformers version should be >= 4.31.0, got 4.30.2": "transformers>=4.31.0",
    "Please install odd_name>=1.2 to go on": "odd-name>=1.2",
}


@pytest.mark.parametrize(("message", "install"), GUARDS.items(), ids=range(len(GUARDS)))
def test_a_guard_becomes_an_install_line(ask, message, install):
    (advice,) = ask(f"ImportError: {message}").advice
    assert (advice.source, advice.install, advice.evidence) == ("guard", (install,), "stated")


ANSWERED = [
    ("torch==2.4.1\n" + NMS, "torchvision", ("torchvision==0.19.1",)),
    ("torchvision==0.16.2\n" + NMS, "torchvision", ("torch==2.1.2",)),
    ("torch==2.4.1\ntorchvision==0.16.2\n" + NMS, "torchvision", ("torchvision==0.19.1", "torch==2.1.2")),
    ("torch==2.4.1\ntorchvision==0.19.1\n" + NMS, "torchvision", ()),
    ("torch==2.1.2\n" + undefined("torchaudio/lib/libtorchaudio.so"), "torchaudio", ("torchaudio==2.1.2",)),
    ("torch==2.6.0\n" + undefined("flash_attn_2_cuda.cpython-310-x86_64-linux-gnu.so"), "flash-attn", ()),
    (undefined("odd_ops-1.0-py3.10.egg/odd_ops/_C.so"), "odd-ops", ()),
    (
        "xFormers was built for:\n    PyTorch 2.1.2+cu121 with CUDA 1201 (you have 2.4.1+cu121)",
        "xformers",
        ("xformers==0.0.28.post1", "torch==2.1.2"),
    ),
    (through("mmcv/ops.py") + "ImportError: libcudart.so.11.0: cannot open shared object file", "mmcv", ()),
    (
        through("pandas/io.py")
        + "ValueError: numpy.dtype size changed, may indicate binary incompatibility."
        + " Expected 96 from C header, got 88 from PyObject",
        "numpy",
        ("numpy<2", "pandas>=2.2.2"),
    ),
    (
        "RuntimeError: module compiled against API version 0x10 but this version of numpy is 0xe",
        "numpy",
        ("numpy>=1.23,<2",),
    ),
    (
        "numpy==2.2.6\nscipy==1.10.1\nValueError: numpy.dtype size changed",
        "numpy",
        ("numpy<2", "scipy>=1.13.0"),
    ),
    (undefined("torch/lib/libtorch_cpu.so", "iJIT_NotifyEvent"), "mkl", ("mkl<2024.1",)),
    (SM_120, "torch", ("torch>=2.8", "torch==2.7.1+cu128")),
    ("torch==2.7.0\n" + SM_120 + "\n\n" + NO_KERNEL, "torch", ("torch==2.7.0+cu128", "torch>=2.8")),
    ("An RTX 3060, torch==1.12.1\n" + NO_KERNEL, "torch", ("torch==1.12.1+cu113", "torch>=1.13")),
    (
        "RuntimeError: The NVIDIA driver on your system is too old (found version 11040).",
        "torch",
        ("torch==2.7.1+cu118", "torch>=1.9,<2.1"),
    ),
    (
        "ERROR: Could not find a version that satisfies the requirement torch==1.7.1 (from versions: 1.11.0)",
        "torch",
        ("torch>=1.11.0", "python<3.10"),
    ),
    (
        "Python 3.12.1\nDownloading tokenizers-0.13.3.tar.gz\nERROR: Failed building wheel for tokenizers",
        "tokenizers",
        ("tokenizers>=0.14.0", "python<3.12"),
    ),
    (
        OLD_DEEPSPEED + "AttributeError: 'Odd' object has no attribute 'required'",
        "pydantic",
        ("pydantic<2.0.0",),
    ),
    ("ImportError: cannot import name 'Mapping' from 'collections'", "python", ("python<3.10",)),
    ("RuntimeError: Dynamo is not supported on Python 3.12+", "python", ("python<3.12", "torch>=2.4.0")),
    (
        "ERROR: Ignored the following versions that require a different python version:"
        " 1.26.4 Requires-Python >=3.9; 2.1.0 Requires-Python >=3.10\n"
        "ERROR: No matching distribution found for numpy==1.26.4",
        "python",
        ("python>=3.9",),
    ),
    (
        "ERROR: Cannot install numpy==2.0.0 and scipy==1.10.1 because of conflicting dependencies.\n"
        "    The user requested numpy==2.0.0\n    scipy 1.10.1 depends on numpy<1.27.0 and >=1.19.5",
        "numpy",
        ("numpy>=1.19.5,<1.27.0",),
    ),
    (
        "Installed odd-1.0\nerror: speechbrain 0.5.16 is installed but speechbrain>=1.0.0 is required by odd",
        "speechbrain",
        ("speechbrain>=1.0.0",),
    ),
    (
        'File "main.py", line 27, in <module>\n    assert timm.__version__ == "0.3.2"\nAssertionError',
        "timm",
        ("timm==0.3.2",),
    ),
    (
        "Disabling PyTorch because PyTorch >= 2.4 is required but found 2.2.2\n"
        "NameError: name 'nn' is not defined",
        "torch",
        ("torch>=2.4",),
    ),
    ("ModuleNotFoundError: No module named 'audioop'", "python", ("python<3.13", "audioop-lts")),
    ("TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'", "python", ("python>=3.10",)),
]


@pytest.mark.parametrize(("text", "package", "install"), ANSWERED, ids=range(len(ANSWERED)))
def test_an_error_of_a_known_kind_gets_its_releases(ask, text, package, install):
    best = ask(text).advice[0]
    assert (best.package, best.install[:2]) == (package, install)
    assert best.install or best.notes


def test_a_build_from_another_index_says_where_it_is(ask):
    assert "/whl/cu128" in "\n".join(diagnosis_lines(ask(SM_120)))


UNANSWERED = [
    "RuntimeError: torch.compile requires CUDA >= 11.4",
    "ValueError: the rate must be lr>=0.0",
    "ValueError: it requires a GPU, and does not support torch<2.0",
    "Collecting peft\nRequirement already satisfied: torch>=1.13.0 in /env (from peft) (2.1.2)",
    "It trains badly.\nYou could install transformers==4.30.2 and see.",
    "accelerate==0.30.0\nImportError: Using `Trainer` requires `accelerate>=0.21.0`",
    "UserWarning: SciPy requires numpy<1.23, but found 1.26\n" + OUT_OF_MEMORY,
    SM_120 + "\n" + OUT_OF_MEMORY,
    OLD_DEEPSPEED + "ValueError: the batch is empty",
    "ValueError: Your setup doesn't support bf16. You need torch>=1.10, using Ampere GPU",
    "ModuleNotFoundError: No module named 'parser'",
    "AttributeError: module 'torch._C' has no attribute '_cuda_setDevice'",
    "AttributeError: 'Dataset' object has no attribute 'to_list'",
    "AttributeError: 'CharTokenizer' object has no attribute 'pad_token'",
    NO_KERNEL,
    "A T4 with torch==2.4.1\n" + NO_KERNEL,
    undefined("torch/lib/libtorch_cuda.so", "ncclCommRegister"),
    "numpy==1.19.5\nImportError: numpy.core.multiarray failed to import",
    undefined("cv2/cv2.so", "g_date_copy"),
    "RuntimeError: operator mine::fused does not exist",
    "ImportError: libcuda.so.1: cannot open shared object file: No such file or directory",
    "ImportError: DLL load failed while importing cv2: The specified module could not be found.",
    "Python 3.10.4\nERROR: No matching distribution found for torch==2.1.2",
    "ERROR: No matching distribution found for torhc",
    "ERROR: Cannot install numpy==2.0.0 because these package versions have conflicting dependencies.",
    "ImportError: DLL load failed while importing torch_scatter: The specified module could not be found.",
    "Python 3.10.4\nModuleNotFoundError: No module named 'distutils'",
    "ValueError: mutable default <class 'list'> for field sizes is not allowed: use default_factory",
    "TypeError: 'type' object is not subscriptable",
]


@pytest.mark.parametrize("text", UNANSWERED, ids=range(len(UNANSWERED)))
def test_a_look_alike_gets_a_miss_of_three_lines(ask, text):
    diagnosis = ask(text)
    assert diagnosis.advice == ()
    assert len(list(diagnosis_lines(diagnosis))) == 3


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("terminate called after throwing an instance of 'c10::Error'\n  what():  bad index", "crash"),
        ("terminate called after throwing an instance of 'std::bad_alloc'\nAborted", "out-of-memory"),
        ("zsh: segmentation fault  python train.py", "crash"),
        ("[1]    4242 segmentation fault (core dumped)  python train.py", "crash"),
        ("step 5\nKilled", "out-of-memory"),
        ("error: subprocess-exited-with-error\nERROR: Failed building wheel for odd", "build-error"),
    ],
)
def test_a_failure_with_no_traceback_is_still_one(ask, text, kind):
    diagnosis = ask(text)
    assert diagnosis.as_json()["kind"] == kind
    assert "no exception found" not in next(diagnosis_lines(diagnosis))


def test_someone_who_ran_out_of_memory_is_not_told_to_bisect(ask):
    diagnosis = ask(OUT_OF_MEMORY)
    assert diagnosis.as_json()["commands"] == []
    assert "bisect" not in "".join(diagnosis_lines(diagnosis))


def test_a_package_with_no_history_gets_the_command_that_reads_it(ask):
    diagnosis = ask(through("odd_name/core.py") + "ValueError: the sampler is spent")
    command = "fixedin api odd_name --package odd-name"
    assert command in diagnosis.as_json()["commands"]
    assert command in list(diagnosis_lines(diagnosis))[-1]


@pytest.mark.parametrize(("script", "advised"), [("demo/app.py", True), ("demo/gradio.py", False)])
def test_a_script_that_is_named_after_its_package_is_no_version_problem(ask, script, advised):
    frames = f'Traceback (most recent call last):\n  File "{script}", line 3, in <module>\n    gr.Blocks()\n'
    found = ask(frames + "AttributeError: module 'gradio' has no attribute 'Blocks'")
    assert bool(found.advice) is advised


ARUCO = "AttributeError: module 'cv2.aruco' has no attribute 'Dictionary_get'"
CONTOURS = (
    'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n'
    "    _, found, _ = cv2.findContours(mask, 1, 2)\n"
    "ValueError: not enough values to unpack (expected 3, got 2)"
)


@pytest.mark.parametrize(
    ("installed", "error", "line"),
    [
        ([], CONTOURS, ["opencv-python<4"]),
        (["opencv-python-headless"], CONTOURS, ["opencv-python-headless<4"]),
        (
            ["opencv-python", "opencv-contrib-python"],
            CONTOURS,
            ["opencv-python<4", "opencv-contrib-python<4"],
        ),
        (["opencv-contrib-python-headless"], ARUCO, ["opencv-contrib-python-headless<4.7"]),
        (["opencv-python"], ARUCO, ["opencv-contrib-python<4.7"]),  # before 4.7, only contrib has aruco
    ],
)
def test_advice_names_the_builds_that_are_installed(ask, installed, error, line):
    (advice,) = ask("".join(f"{name}==4.9.0.80\n" for name in installed) + error).advice
    (install,) = advice.install
    assert [install, *advice.together.get(install, ())] == line


GPU_MISTAKES = yaml.safe_load((Path(__file__).parents[1] / "data/gpu-mistakes.yaml").read_text("utf-8"))


@pytest.mark.parametrize("name", GPU_MISTAKES)
def test_a_mistake_on_a_real_gpu_gets_no_advice(shipped, name):
    versions = "torch==2.11.0+cu130\nGPU 0: NVIDIA H200\n"
    for text in (GPU_MISTAKES[name], versions + GPU_MISTAKES[name]):
        assert diagnose(shipped, [text]).advice == ()


def test_a_cuda_error_is_not_sent_to_a_search_that_has_no_gpu(ask):
    diagnosis = ask(GPU_MISTAKES["bad-index"])
    assert diagnosis.as_json()["commands"] == []
    assert "fixedin test --axis" in diagnosis.next_steps.kind.remedy
