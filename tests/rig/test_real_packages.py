"""Real torch and Triton, in the real base image, over the stub driver. They fetch about 5 GB."""

import os
import textwrap
from contextlib import ExitStack, closing
from pathlib import Path

import docker
import pytest
from msgspec.structs import replace
from support import rig

from fixedin.backends import choice
from fixedin.backends.docker_base import DockerBase
from fixedin.backends.protocol import Attempt
from fixedin.environments.request import LockRequest
from fixedin.environments.scratch import Scratch
from fixedin.gpus.builds import named_gpu, reads_uuids
from fixedin.model.settings import Settings
from fixedin.runner.session import open_session
from fixedin.workspace.load import catalogue_root

pytestmark = [rig.full_rig, pytest.mark.network, pytest.mark.xdist_group("rig")]

GPU = replace(named_gpu("T4"), uuid=rig.SECOND)


@pytest.fixture(scope="module")
def real_base(docker_client, tmp_path_factory):
    """Our base, as `docker save` writes it, so that it is bootstrapped once at most."""
    folder = tmp_path_factory.mktemp("real-base")
    base = DockerBase(docker_client, choice.base_of(Settings(), None))
    with ExitStack() as lifetime:
        base.obtain(Scratch(folder, lifetime), print)
    base.save(folder / "base.tar")
    return folder / "base.tar"


@pytest.fixture
def run_on_gpu(engines, real_base, shared_cache, monkeypatch):
    cache = Path(os.environ.get("FIXEDIN_CACHE_DIR") or shared_cache)  # a developer's may have torch already

    def run(backend, pins, code, gpu=GPU):
        variables = engines(backend)
        for name in {"PATH", "DOCKER_HOST"} & variables.keys():
            monkeypatch.setenv(name, variables[name])
        if backend == "docker":
            with closing(docker.from_env(timeout=600)) as client:
                DockerBase(client, choice.base_of(Settings(), None)).load(real_base)
        named = str(real_base) if backend == "apptainer" else None
        settings = Settings(
            backend=backend,
            cache_dir=cache,
            base_image=named,
            disk_budget=os.environ.get("FIXEDIN_DISK_BUDGET"),
        )
        with open_session(settings) as session, ExitStack() as leases:
            lock = session.locker.lock(LockRequest(pins=pins, python="3.11", exact_python=True)).lock
            files = {"script.py": textwrap.dedent(code).encode()}
            attempt = Attempt(
                files=files, arguments=("script.py",), timeout=600, memory=8 * 10**9, gpus=(gpu,)
            )
            return session.backend.open(leases, lock).run(attempt).output.strip().splitlines()[-1]

    return run


@pytest.mark.parametrize("torch", ["1.13.1", "2.0.0"])
def test_torch_counts_the_one_gpu_by_the_name_that_it_is_given(run_on_gpu, torch):
    gpu = GPU if reads_uuids(torch) else replace(GPU, alias="1")
    code = "import torch; print(torch.cuda.device_count())"
    assert run_on_gpu("apptainer", {"torch": torch}, code, gpu) == "1"


def test_the_kernel_check_fails_where_torch_counts_no_gpu(run_on_gpu):
    check = (catalogue_root() / "checks/cuda-kernel.py").read_text()
    code = f"import torch\ntorch.cuda.is_available = lambda: True\n{check}"  # as a real driver would say
    assert run_on_gpu("apptainer", {"torch": "1.13.1"}, code).endswith("counts 0 GPUs, and was given 1")


@pytest.mark.parametrize("backend", ["docker", "apptainer"])
def test_triton_compiles_its_driver_module(run_on_gpu, backend):
    code = """
        from triton.backends.nvidia.driver import CudaUtils
        try:
            CudaUtils()
        except ImportError as error:  # it was compiled and linked, and the stub lacks most of CUDA
            assert "undefined symbol: cu" in str(error)
        print("compiled")
    """
    assert run_on_gpu(backend, {"triton": "3.7.1"}, code) == "compiled"


def test_a_bare_ldconfig_lists_the_driver_as_triton_2_1_expects(run_on_gpu):
    code = (
        "import subprocess; print('libcuda.so.1' in subprocess.check_output(['ldconfig', '-p'], text=True))"
    )
    assert run_on_gpu("docker", {"triton": "3.7.1"}, code) == "True"
