import shutil
import subprocess

import pytest

from fixedin.extensions.mismatches import find_mismatches
from fixedin.workspace.release_table import EVERY_PYTHON, Need, Release, ReleaseTable, pack


def built_for(**torches):
    rows = [
        (Release(version[1:].replace("_", "."), "", EVERY_PYTHON, None), [Need("torch", torch)])
        for version, torch in torches.items()
    ]
    return pack(rows)


TABLE = ReleaseTable(
    {
        "torchvision": built_for(v0_16_2="==2.1.2", v0_19_0="==2.4.0", v0_19_1="==2.4.1", v0_29_1=">=2.14.0"),
        "torchtext": built_for(v0_18_0=">=2.3.0"),
    }
)


@pytest.mark.parametrize(
    ("versions", "install"),
    [
        ({"torch": "2.4.0", "torchvision": "0.16.2"}, ("torchvision==0.19.0", "torch==2.1.2")),
        ({"torch": "2.8.0", "torchtext": "0.18.0"}, ("torch==2.3.*",)),
        ({"torch": "2.8.0", "torchcodec": "0.9.1"}, ("torchcodec==0.7.*", "torch==2.9.*")),
        ({"torch": "2.4.1", "torch-scatter": "2.1.2+pt21cu121"}, ("torch==2.1.*",)),
        ({"torch": "2.8.0", "flash-attn": "2.7.4+cu12torch2.6cxx11abifalse"}, ("torch==2.6.*",)),
        ({"torch": "2.4.1+cu121", "torchvision": "0.19.1+cu118"}, ()),
        ({"torch": "2.4.1+cpu", "torchvision": "0.19.1+cu118"}, ()),
        ({"numpy": "2.0.0", "pandas": "2.1.4"}, ("numpy<2", "pandas>=2.2.2")),
    ],
)
def test_versions_show_a_mismatch(versions, install):
    (found,) = find_mismatches(versions, TABLE)
    assert (found.package, found.install) == (list(versions)[1], install)


@pytest.mark.parametrize(
    "versions",
    [
        {"torch": "2.4.0", "torchvision": "0.19.1"},
        {"torch": "2.16.0", "torchvision": "0.29.1"},
        {"torch": "2.4.1+cu124", "torchvision": "0.19.1+cu121"},
        {"torch": "2.4.1+cu124", "torchvision": "0.19.1+cpu"},
        {"torch": "2.8.0", "flash-attn": "2.7.4"},
        {"numpy": "1.26.4", "pandas": "2.1.4"},
        {"torchvision": "0.16.2"},
    ],
)
def test_versions_that_fit_or_say_nothing_are_left_alone(versions):
    assert find_mismatches(versions, TABLE) == []


def compile_library(path, source, *links):
    path.parent.mkdir(parents=True, exist_ok=True)
    command = ["g++", "-shared", "-fPIC", "-o", path, f"-Wl,-soname,{path.name}", "-x", "c++", "-"]
    subprocess.run([*command, "-x", "none", *links], input=source, text=True, check=True)


def record(site, name, *paths):
    info = site / f"{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\nRequires-Dist: torch\n")
    (info / "RECORD").write_text("".join(f"{path},,\n" for path in paths))


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_an_installed_library_that_needs_another_torch_is_found(tmp_path):
    site, calls = tmp_path / "site", "namespace c10 { void check(%s); } void run() { c10::check(0); }"
    old, cuda = tmp_path / "old" / "libc10.so", tmp_path / "old" / "libc10_cuda.so"
    compile_library(old, "namespace c10 { void check(int) {} void check(long) {} }")
    compile_library(cuda, "namespace c10 { void check(short) {} }")
    compile_library(site / "torch/lib/libc10.so", "namespace c10 { void check(long) {} }")
    compile_library(site / "stale.so", calls % "int", old)
    compile_library(site / "fresh.so", calls % "long", old)
    compile_library(site / "gpu.so", calls % "short", cuda)
    (site / "script.so").write_text("INPUT(-lm)")
    record(site, "stale", "stale.so")
    record(site, "fresh", "fresh.so", "gpu.so", "script.so", "deleted.so")
    record(site, "gpu_only", "gpu.so")
    found = {each.package: each for each in find_mismatches({}, TABLE, [str(site)])}
    assert sorted(found) == ["gpu-only", "stale"]
    assert "stale.so needs _ZN3c105checkEi" in found["stale"].why
    assert "libc10_cuda.so" in found["gpu-only"].why
