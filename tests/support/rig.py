"""A machine with a stub NVIDIA driver, which real engines hand to containers as they would the real one.

Each function returns the environment variables under which fixedin uses that engine.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import docker
import psutil
import pytest

RIG = Path(__file__).parents[1] / "rig"
FIRST, SECOND = (f"GPU-00000000-0000-0000-0000-00000000000{letter}" for letter in "ab")
BASE = "localhost/rig-base:1"
FULL = bool(os.environ.get("FIXEDIN_TEST_RIG"))
full_rig = pytest.mark.skipif(not FULL, reason="takes minutes; `nox -s rig` runs it")

# Stands in for checks/cuda-kernel.py, since the stub computes nothing.
KERNEL_CHECK = """
# /// script
# [tool.fixedin]
# packages = ["torch"]
# gpu = true
# ///
import ctypes, json, torch
assert ctypes.CDLL("libcuda.so.1").cuInit(0) == 0, "no GPU arrived"
assert torch.KERNELS, "no kernel image is available"
print(json.dumps({"kernels": torch.KERNELS}))
"""


def need(*programs, root=False):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"{missing[0]} is not on PATH")
    if root and os.geteuid():
        pytest.skip("starting an engine takes root")


def compile_driver(folder):
    need("gcc")
    for name in ("libcuda.so.1", "libnvidia-ml.so.1"):
        command = ["gcc", "-shared", "-fPIC", f"-Wl,-soname,{name}", "-o", folder / name, RIG / "driver.c"]
        subprocess.run(command, check=True)
    return folder


def on_host(driver):
    return {"LD_LIBRARY_PATH": driver, "CUDA_VISIBLE_DEVICES": None}


def tiny_base(folder):
    """A tar of this machine's shell and C library, which is all that conda-forge's Python needs."""
    programs = ["/bin/sh", "/usr/bin/env", "/usr/bin/getconf"]
    linked = re.findall(r"(/\S+) \(0x", subprocess.check_output(["ldd", *programs], text=True))
    libc = Path(next(path for path in linked if "libc.so" in path)).parent
    others = ["libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1"]
    for path in {*programs, *linked, *(str(libc / name) for name in others)}:
        (folder / "root" / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / "root" / path[1:])
    return Path(shutil.make_archive(folder / "base", "tar", folder / "root"))


def choose_context(folder, url):
    """Make `url` the docker command's current context, as the set-up of rootless Docker does."""
    context = folder / "contexts/meta" / hashlib.sha256(b"rootless").hexdigest()
    context.mkdir(parents=True)
    endpoints = {"docker": {"Host": url, "SkipTLSVerify": False}}
    (context / "meta.json").write_text(
        json.dumps({"Name": "rootless", "Metadata": {}, "Endpoints": endpoints})
    )
    (folder / "config.json").write_text('{"currentContext": "rootless"}')


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@contextmanager
def _engine(start, base):
    """Run a private engine with the base. `start` takes its folder, and returns a command and variables."""
    folder = Path(tempfile.mkdtemp(prefix="fixedin-rig-", dir="/tmp"))  # a socket's path must be short
    url = f"unix://{folder}/docker.sock"
    command, variables = start(folder)
    with (folder / "log").open("w") as log:
        # In a mount namespace of its own, whose mounts end with it.
        process = subprocess.Popen(
            ["unshare", "--mount", *command], env=os.environ | variables, stdout=log, stderr=log
        )
    try:
        while not _answers(url):
            assert process.poll() is None, (folder / "log").read_text()
            time.sleep(0.2)
        if base:
            with closing(docker.DockerClient(url, timeout=600)) as client:
                client.api.import_image_from_file(str(base), *BASE.split(":"))
        yield {"DOCKER_HOST": url, "FIXEDIN_BACKEND": "auto", "FIXEDIN_BASE_IMAGE": BASE}
    finally:
        family = psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
        process.terminate()
        process.wait(120)
        for straggler in psutil.wait_procs(family, timeout=2)[1]:
            straggler.kill()
        shutil.rmtree(folder, ignore_errors=True)


def _answers(url):
    try:
        with closing(docker.DockerClient(url, timeout=5)) as client:
            return client.ping()
    except (docker.errors.DockerException, OSError):
        return False


def _dockerd(folder):
    (folder / "daemon.json").write_text("{}")
    places = {"config-file": "daemon.json", "data-root": "data", "exec-root": "exec", "pidfile": "pid"}
    options = [f"--{option}={folder / name}" for option, name in places.items()]
    no_network = ["--bridge=none", "--iptables=false", "--ip-forward=false", "--ip-masq=false"]
    return ["dockerd", f"--host=unix://{folder}/docker.sock", *options, *no_network]


def docker_engine(driver, base):
    """Docker, which offers the `nvidia` device driver where it finds the toolkit's hook."""
    need("dockerd", root=True)

    def start(folder):
        hook = f'exec "{sys.executable}" -I -S "{RIG / "hook.py"}" "{driver}"'
        script(folder / "bin/nvidia-container-runtime-hook", hook)
        return _dockerd(folder), {"PATH": f"{folder}/bin:{os.environ['PATH']}"}

    return _engine(start, base)


def rootless_docker_engine(base):
    """Docker as nobody, with a range of ids that only its own mount namespace knows of. It has no GPUs."""
    need("dockerd", "rootlesskit", "newuidmap", root=True)

    def start(folder):
        (folder / "ids").write_text("nobody:200000:65536\n")
        dockerd = _dockerd(folder)
        shutil.chown(folder, "nobody")
        ids = f'mount --bind {folder}/ids /etc/subuid && mount --bind {folder}/ids /etc/subgid && exec "$@"'
        as_nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
        kit = ["rootlesskit", f"--state-dir={folder}/kit", "--copy-up=/run"]
        own_run = ["sh", "-c", 'rm -rf /run/docker /run/containerd; exec "$@"', "sh"]
        variables = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PATH": os.defpath + ":/usr/sbin"}
        return ["sh", "-c", ids, "sh", *as_nobody, *kit, *own_run, *dockerd], variables

    return _engine(start, base)


def podman_engine(driver, base):
    """Podman's Docker API, with a CDI specification such as `nvidia-ctk cdi generate` writes."""
    need("podman", "catatonit", root=True)

    def mount(source, target):
        return {"hostPath": str(source), "containerPath": target, "options": ["ro", "bind"]}

    def start(folder):
        devices = [
            {
                "name": uuid,
                "containerEdits": {"deviceNodes": [{"path": f"/dev/{uuid}", "hostPath": "/dev/null"}]},
            }
            for uuid in (FIRST, SECOND)
        ]
        libraries = [mount(path, f"/usr/lib/{path.name}") for path in driver.glob("lib*")]
        specification = {"cdiVersion": "0.6.0", "kind": "nvidia.com/gpu", "devices": devices}
        (folder / "cdi").mkdir()
        (folder / "cdi/nvidia.json").write_text(
            json.dumps(specification | {"containerEdits": {"mounts": libraries}})
        )
        places = {"root": "data", "runroot": "run", "tmpdir": "tmp", "cdi-spec-dir": "cdi"}
        options = [f"--{option}={folder / name}" for option, name in places.items()]
        options += ["--cgroup-manager=cgroupfs", "--events-backend=file", "--storage-driver=overlay"]
        (folder / ".config/containers").mkdir(parents=True)
        (folder / ".config/containers/policy.json").write_text(
            '{"default": [{"type": "insecureAcceptAnything"}]}'
        )
        service = ["system", "service", "--time=0", f"unix://{folder}/docker.sock"]
        return ["podman", *options, *service], {"HOME": str(folder)}

    return _engine(start, base)


def apptainer(driver, base, folder):
    """Apptainer, whose --nv binds the libraries that `ldconfig -p` lists."""
    need("apptainer")
    ldconfig = shutil.which("ldconfig", path=f"{os.environ['PATH']}:/sbin")
    subprocess.run([ldconfig, "-X", "-C", folder / "ld.so.cache", driver], check=True)
    script(folder / "bin/ldconfig", f'exec {ldconfig} -C "{folder}/ld.so.cache" "$@"')
    path = f"{folder}/bin:{os.environ['PATH']}"
    return {"FIXEDIN_BACKEND": "apptainer", "FIXEDIN_BASE_IMAGE": base, "PATH": path}
