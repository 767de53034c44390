"""What the shared contract does not cover: bases, the choice of backend, GPUs, and having no root."""

import io
import os
import shutil
import subprocess
import tarfile
from contextlib import ExitStack

import pytest
from msgspec.structs import replace
from support.index import Index
from support.registry import image_registry
from support.rig import script

from fixedin.backends import apptainer_base, apptainer_containers, choice
from fixedin.backends.apptainer_containers import ApptainerEnvironment
from fixedin.backends.base_image import from_dockerfile
from fixedin.backends.protocol import Attempt
from fixedin.environments.request import LockRequest
from fixedin.model.gpus import Gpu
from fixedin.model.settings import Settings
from fixedin.runner.session import open_session
from fixedin.util.errors import InfrastructureError, InputError

needs_apptainer = pytest.mark.skipif(not shutil.which("apptainer"), reason="apptainer is not on PATH")


def shell(script, **more):
    return Attempt(files={}, arguments=("-c", script), timeout=60, memory=10**9, **more)


@pytest.fixture(scope="module")
def tiny_root(tmp_path_factory):
    """This machine's sh and env with their libraries: a root file system that is made at once."""
    root = tmp_path_factory.mktemp("tiny") / "a root, é:1"
    programs = ["/bin/sh", "/usr/bin/env", "/usr/bin/getconf"]
    libraries = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=True).stdout.split()
    for path in {*programs, *(word for word in libraries if word.startswith("/") and word[-1] != ":")}:
        (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, root / path[1:])
    (root / "etc").mkdir()
    (root / "etc/origin").write_text("tiny\n")
    return root


def settings_for(tmp_path, base, **more):
    return Settings(
        **{"backend": "apptainer", "cache_dir": tmp_path / "c,a:che", "base_image": str(base)} | more
    )


def bare(session):
    """Attempts in the base alone."""
    assert session.backend.target.release >= (2, 17)  # which is asked of the base, so it is made by now
    root = session.cache.path(apptainer_base.entry_name(session.backend.base_image)) / "root"
    return ApptainerEnvironment(apptainer_containers.require(), session.builder.scratch, root, [], {})


def packed(root, kind, folder):
    if kind == "tar":
        return shutil.make_archive(folder / "base", "gztar", root)
    if kind == "sif":
        plain = shutil.copytree(root, folder / "plain")
        subprocess.run(["apptainer", "--silent", "build", folder / "base.sif", plain], check=True)
        return folder / "base.sif"
    return root


@needs_apptainer
@pytest.mark.parametrize("kind", ["sandbox", "tar", "sif"])
def test_a_named_file_is_the_base_and_counts_against_the_budget(tiny_root, tmp_path, kind):
    with open_session(settings_for(tmp_path, packed(tiny_root, kind, tmp_path))) as session:
        assert bare(session).run(shell("read x </etc/origin; echo $x"), "/bin/sh").output == "tiny\n"
        assert session.cache.prune(lambda name: name.startswith("bases/")) > 10**5


@needs_apptainer
def test_a_named_image_is_pulled(tiny_root, tmp_path, docker_client):
    with image_registry(tmp_path) as host:
        name = f"{host}/tiny"
        docker_client.api.import_image_from_file(packed(tiny_root, "tar", tmp_path), name, "1")
        try:
            docker_client.api.push(name, "1")
        finally:
            docker_client.api.remove_image(f"{name}:1")
        with open_session(settings_for(tmp_path, f"{name}:1")) as session:
            assert bare(session).run(shell("read x </etc/origin; echo $x"), "/bin/sh").output == "tiny\n"
    assert choice.why_not_apptainer(settings_for(tmp_path, f"{name}:1"), None) is None  # it is kept
    assert "does not answer" in choice.why_not_apptainer(settings_for(tmp_path, f"{name}:2"), None)


@needs_apptainer
def test_compilers_are_added_to_a_copy_of_a_named_base_through_its_apt(tiny_root, tmp_path, monkeypatch):
    # In a user namespace, as an ordinary user builds: root in a container lacks capabilities that it wants.
    script(tmp_path / "bin/apptainer", f'exec unshare --map-root-user {shutil.which("apptainer")} "$@"')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    root = shutil.copytree(tiny_root, tmp_path / "with-apt")
    for name in ("apt-get", "rm"):
        (root / "usr/bin" / name).write_text(f'#!/bin/sh\necho "$@" >>/etc/{name}.log\n')
        (root / "usr/bin" / name).chmod(0o755)
    with (
        open_session(settings_for(tmp_path, root, cache_dir=tmp_path / "cache")) as session,
        ExitStack() as leases,
    ):
        backend = session.backend
        plain = backend._root(leases, backend.base_image)
        extended = backend._root(leases, backend._facts.with_compilers(lambda: str(plain)))
        assert "g++ libc6-dev make" in (extended / "etc/apt-get.log").read_text()
        assert not (plain / "etc/apt-get.log").exists()


@needs_apptainer
def test_what_is_no_base_is_refused(tmp_path):
    with tarfile.open(tmp_path / "notes.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo("notes.txt"), io.BytesIO())
    with tarfile.open(tmp_path / "climbs.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo("../outside"), io.BytesIO())
    (tmp_path / "page.sif").write_text("<html>Sign in</html>")
    (tmp_path / "empty.sif").touch()
    for name in ("notes.tar", "climbs.tar", "page.sif", "empty.sif", "missing.sif"):
        with pytest.raises(InputError, match=name), open_session(settings_for(tmp_path, tmp_path / name)):
            pass
    assert list(tmp_path.rglob("outside")) == list(tmp_path.glob("*/store/bases/*")) == []


def test_a_dockerfile_that_needs_docker_is_not_half_followed(tmp_path):
    (tmp_path / "Dockerfile").write_text("FROM debian:12-slim\nRUN pip install extra\n")
    with pytest.raises(InfrastructureError, match="takes Docker"):
        apptainer_base.require_supported(from_dockerfile(tmp_path / "Dockerfile"))


@needs_apptainer
def test_a_container_that_does_not_start_is_no_verdict(tiny_root, tmp_path):
    with open_session(settings_for(tmp_path, tiny_root)) as session:
        environment = bare(session)
        assert environment.run(shell("echo FATAL: mine; exit 255"), "/bin/sh").exit_code == 255
        session.cache.prune(lambda _: True)
        with pytest.raises(InfrastructureError, match="did not start"):
            environment.run(shell(":"), "/bin/sh")


@needs_apptainer
def test_the_callers_mounts_stay_out_and_gpus_are_named(tiny_root, tmp_path, monkeypatch):
    monkeypatch.setenv("APPTAINER_BIND", f"{tmp_path}:/mine")
    attempt = shell("test -e /mine || echo $CUDA_VISIBLE_DEVICES $LD_LIBRARY_PATH")
    gpu = Gpu(uuid="GPU-1234", model="Tesla T4", capability=(7, 5))
    with open_session(settings_for(tmp_path, tiny_root)) as session:
        assert bare(session).run(attempt, "/bin/sh").output == "\n"
        on_one_gpu = bare(session).run(replace(attempt, gpus=(gpu,)), "/bin/sh")
        assert on_one_gpu.output == "GPU-1234 /.singularity.d/libs\n"


@needs_apptainer
def test_auto_takes_apptainer_only_where_it_works(tiny_root, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    auto = settings_for(tmp_path, tiny_root, backend="auto")
    assert choice.choose(auto, None)[0] == choice.likely(auto) == "apptainer"

    auto = replace(auto, base_image=None)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert choice.choose(auto, None) == ("venv", "no Docker engine answers; apptainer is not on PATH")
    (tmp_path / "apptainer").write_text("#!/bin/sh\necho 'FATAL: no user namespaces'; exit 255\n")
    (tmp_path / "apptainer").chmod(0o755)
    name, why = choice.choose(auto, None)
    assert (name, why.endswith("FATAL: no user namespaces")) == ("venv", True)


@needs_apptainer
@pytest.mark.long
def test_a_source_package_is_compiled_inside_the_container(shared_cache):
    on_build = (
        "import os, subprocess, sys, zipfile, glob\n"
        "open('where.c', 'w').write('int answer(void) { return 42; }')\n"
        "subprocess.check_call(['g++', '-x', 'c', '-shared', '-fPIC', 'where.c', '-o', 'answer.so'])\n"
        "with zipfile.ZipFile(glob.glob('*.whl')[0], 'a') as wheel:\n"
        "    wheel.write('answer.so', 'native/answer.so')\n"
        "    wheel.writestr('native/built_by', sys.prefix)\n"
    )
    code = "import ctypes, native; at = native.__path__[0]; "
    code += "print(ctypes.CDLL(at + '/answer.so').answer(), open(at + '/built_by').read())"
    with Index() as index, ExitStack() as leases:
        index.publish(
            "native", "1.0", sdist=True, on_build=on_build, tag=f"py3-none-linux_{os.uname().machine}"
        )
        session = leases.enter_context(
            open_session(Settings(backend="apptainer", cache_dir=shared_cache, index_url=index.url))
        )
        lock = session.locker.lock(LockRequest(pins={"native": "1.0"}, python="3.11", exact_python=True)).lock
        assert session.backend.open(leases, lock).run(shell(code)).output == "42 <env>\n"
