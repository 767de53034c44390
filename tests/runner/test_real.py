"""Real releases from the real index."""

import os
import shutil
import subprocess
import sys

import pytest
from support.gadget import add_bug, verdicts
from uv import find_uv_bin

from fixedin.workspace.load import catalogue_root

pytestmark = [pytest.mark.xdist_group("real"), pytest.mark.network]


@pytest.fixture
def real(project, shared_cache):
    project.env |= {"FIXEDIN_INDEX_URL": None, "FIXEDIN_PYTHON": None, "FIXEDIN_CACHE_DIR": str(shared_cache)}
    return project


def test_a_real_bug_on_real_torch_across_its_fix(real):
    shutil.copytree(catalogue_root() / "repros", real.root / "repros")
    shutil.copy(catalogue_root() / "matrix.yaml", real.root)
    output = real.json("run", "--profile", "quick", timeout=600)
    assert verdicts(output, "e3nn") == {"0.3.4": "fail", "0.3.5": "pass"}
    assert {cell["pins"]["torch"] for cell in output["cells"]} == {"1.9.0"}


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_installed_outside_the_checkout(real, tmp_path, source):
    def uv(*arguments):
        subprocess.run([find_uv_bin(), "-q", "--system-certs", *arguments], check=True)

    if source == "git" and not (catalogue_root() / ".git").exists():
        pytest.skip("this is not a git checkout")
    if source == "wheel":
        uv("build", catalogue_root(), "-o", tmp_path / "dist")
    wanted = next(tmp_path.glob("dist/*.whl")) if source == "wheel" else f"git+{catalogue_root().as_uri()}"
    uv("venv", "-p", sys.executable, tmp_path / "tool")
    uv("pip", "install", "-p", tmp_path / "tool", wanted)

    def fixedin(*arguments, cwd, code=0):
        command = [tmp_path / "tool/bin/fixedin", *arguments]
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done.stdout

    workspace = tmp_path / "mon équipe"
    fixedin("init", workspace, cwd=tmp_path)
    fixedin("run", "--backend", "venv", "--cache-dir", real.env["FIXEDIN_CACHE_DIR"], cwd=workspace)
    assert "Fixed in **pyyaml 6.0**" in (workspace / "results/README.md").read_text()
    assert "Fixed in   e3nn 0.3.5" in fixedin("show", "e3nn-fx-save-recursion", cwd=tmp_path)
    (catalogue,) = tmp_path.glob("tool/lib/*/site-packages/fixedin/shipped")
    assert [path.name for path in (catalogue / "results").iterdir()] == ["breaks"]  # the rest is packed
    (tmp_path / "pins.txt").write_text("torch==1.12.0\n")
    assert "torch-adam-capturable" in fixedin("audit", "pins.txt", cwd=tmp_path, code=1)


TWO_RANKS = """
import os, sys, torch, torch.distributed as dist
dist.init_process_group("gloo")
total = torch.tensor([dist.get_rank() + 1])
dist.all_reduce(total)
if "--control" not in sys.argv and dist.get_rank() == 1:
    raise ValueError("jammed on %d ranks, which sum to %d" % (dist.get_world_size(), total))
"""
LAUNCHERS = {
    "torchrun": {},
    "accelerate": {"torch": "1.9.1", "accelerate": "0.19.0"},  # it refuses to launch on 1.9.0
    "deepspeed": {"deepspeed": "0.10.3"},
}


@pytest.mark.parametrize(
    "launcher", ["torchrun", "deepspeed", pytest.param("accelerate", marks=pytest.mark.long)]
)
def test_a_launcher_starts_two_gloo_ranks(real, launcher):
    pins = {"torch": "1.9.0"} | LAUNCHERS[launcher]
    keys = {"launcher": launcher, "processes": 2, "python": "3.8", "with_": ["numpy<2", "setuptools<59"]}
    add_bug(real, pins, script=TWO_RANKS, **keys)
    [cell] = real.json("run", timeout=600)["cells"]
    assert (cell["verdict"], "jammed on 2 ranks, which sum to 3" in cell["reason"]) == ("fail", True)


EXTENSION = '''
import os
from torch.utils.cpp_extension import load_inline
os.environ["TORCH_CUDA_ARCH_LIST"] = "7.5"
module = load_inline(
    "doubler",
    cpp_sources="int host_twice(int x); void twice(torch::Tensor x);",
    cuda_sources="""
        __global__ void kernel(float* x) { x[threadIdx.x] *= 2; }
        void twice(torch::Tensor x) { kernel<<<1, x.numel()>>>(x.data_ptr<float>()); }
        int host_twice(int x) { return 2 * x; }
    """,
    functions=["twice", "host_twice"],
)
raise ValueError("jammed, after nvcc's code gave %d" % module.host_twice(21))
'''


@pytest.mark.skipif(not os.environ.get("FIXEDIN_TEST_TOOLCHAIN"), reason="takes 15 GB: nox -s toolchain")
def test_the_toolchain_layer_compiles_a_cuda_extension_inside_the_image(real, docker_client):
    add_bug(
        real, {"torch": "2.13.0"}, script=EXTENSION, control=None, toolchain=True, timeout=1200, python="3.11"
    )
    cache = os.environ.get("FIXEDIN_CACHE_DIR") or real.env["FIXEDIN_CACHE_DIR"]
    [cell] = real.json("run", "--backend", "docker", "--cache-dir", cache, timeout=3600)["cells"]
    assert cell["reason"] == "ValueError: jammed, after nvcc's code gave 42"
