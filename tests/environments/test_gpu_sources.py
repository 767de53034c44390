"""PyTorch's index, conda-forge's compilers and the engine, where they differ from what is usual."""

import asyncio
import json
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import rattler
from support.rig import choose_context
from support.server import Reply, Server

from fixedin.environments import conda, engine, engine_url, toolchains
from fixedin.environments.index import Index
from fixedin.environments.request import LockRequest
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.settings import Settings
from fixedin.runner.session import open_session
from fixedin.util.errors import InfrastructureError


class Denying(Server):
    body = b"<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"

    def answer(self, path, headers):
        return Reply(403, self.body)


def test_a_build_that_pytorchs_bucket_lacks_is_missing_and_a_proxys_refusal_is_a_fault(tmp_path):
    with Denying() as server:
        assert Index(f"{server.address}/cu999/", tmp_path, is_bucket=True).project("torch") is None
        with pytest.raises(InfrastructureError, match="403"):
            Index(f"{server.address}/simple/", tmp_path).project("torch")
        server.body = b"Blocked by policy"
        with pytest.raises(InfrastructureError, match="403"):
            Index(f"{server.address}/cu118/", tmp_path, is_bucket=True).project("torch")


@pytest.mark.parametrize("for_image", [True, False])
def test_the_toolchain_follows_neither_a_new_glibc_nor_an_old_driver(tmp_path, monkeypatch, for_image):
    def package(name, version, *depends, constrains=()):
        facts = {"name": name, "version": version, "build": "0", "build_number": 0}
        return f"{name}-{version}-0.conda", facts | {"depends": depends, "constrains": constrains}

    offered = [
        package("gxx", "12.4", "sysroot_linux-64"),
        package("sysroot_linux-64", "2.28", "__glibc >=2.28"),
        package("sysroot_linux-64", "2.34", "__glibc >=2.34"),
        package("cuda-version", "13.0", constrains=["__cuda >=13"]),
        *(package(name, "1") for name in ("ninja", "cuda-nvcc", "cuda-cudart-dev")),
    ]
    (tmp_path / "noarch").mkdir()
    (tmp_path / "noarch/repodata.json").write_text(json.dumps({"packages.conda": dict(offered)}))
    monkeypatch.setattr(rattler.VirtualPackage, "detect", with_old_driver)
    torch = Locked(name="torch", version="2.11.0")
    specs = toolchains.specs(Lock(python="3.11", platform="linux-x86_64", requirements=(), packages=(torch,)))
    system = conda._virtual_packages(for_image=for_image)

    solving = rattler.solve([tmp_path.as_uri()], list(specs), platforms=["noarch"], virtual_packages=system)
    solved = {record.name.normalized: str(record.version) for record in asyncio.run(solving)}

    assert (solved["sysroot_linux-64"], solved["cuda-version"]) == ("2.28", "13.0")


def with_old_driver(overrides, detect=rattler.VirtualPackage.detect):
    overrides.cuda = overrides.cuda or rattler.Override.string("12.8")
    return detect(overrides)


def test_the_engine_is_the_chosen_one_or_else_the_first_that_answers(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("e")
    monkeypatch.setattr(engine_url, "SYSTEM_SOCKETS", (f"{folder}/system.sock",))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(folder))
    monkeypatch.setenv("DOCKER_CONFIG", str(folder))
    monkeypatch.delenv("DOCKER_HOST", raising=False)
    monkeypatch.delenv("DOCKER_CONTEXT", raising=False)
    (folder / "podman").mkdir()
    assert engine_url.why_unreachable(engine_url.engine_url()) == "no Docker engine answers"
    with ExitStack() as sockets:
        for name in ("podman/podman.sock", "docker.sock", "system.sock"):
            listener = sockets.enter_context(socket.socket(socket.AF_UNIX))
            listener.bind(f"{folder}/{name}")
            listener.listen()
            assert engine_url.engine_url() == f"unix://{folder}/{name}"

    choose_context(folder, f"unix://{folder}/mine.sock")
    assert engine_url.engine_url() == f"unix://{folder}/mine.sock"
    monkeypatch.setenv("DOCKER_HOST", f"unix://{folder}/named.sock")
    assert engine_url.engine_url() == f"unix://{folder}/named.sock"


def test_containerds_store_is_counted_with_its_packed_copy():
    def size(status):
        info = {"OSType": "linux", "Architecture": "x86_64", "DriverStatus": status}
        api = SimpleNamespace(history=lambda tag: [{"Size": 1000}, {"Size": 50}])
        client = SimpleNamespace(info=lambda: info, version=dict, api=api)
        return engine.layer_bytes(client, engine.describe(client), "fixedin:torch")

    assert size([["Backing Filesystem", "extfs"]]) == 1000
    assert size([["driver-type", "io.containerd.snapshotter.v1"]]) == 1500


def test_torchvision_of_a_build_comes_from_that_builds_index(index, tmp_path, monkeypatch):
    monkeypatch.setenv("FIXEDIN_TORCH_INDEX", index.torch_url)
    index.publish("torchvision", "0.15.1+cu118", build="cu118", uploaded=None)
    settings = Settings(backend="venv", cache_dir=tmp_path, index_url=index.url, python=sys.executable)
    python = "{}.{}".format(*sys.version_info)
    request = LockRequest(pins={}, requirements=("torchvision==0.15.1+cu118",), python=python)
    with open_session(settings) as session:
        assert session.locker.lock(request).lock.versions == {"torchvision": "0.15.1+cu118"}
