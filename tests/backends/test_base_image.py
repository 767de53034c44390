"""A real engine. The root file system is this machine's shell, so that nothing is downloaded."""

import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import uuid
from concurrent.futures import ThreadPoolExecutor

import docker
import pytest
from support.registry import image_registry

from fixedin.backends import base_image
from fixedin.backends.base_image import can_get_base, ensure_base, ensure_compiler_base, glibc_of
from fixedin.backends.base_recipe import install_instruction
from fixedin.util.errors import InfrastructureError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux programs to put in an image")

PRIVATE = {
    "etc/hostname": "builder-7",
    "etc/resolv.conf": "search corp.example",
    "etc/apt/apt.conf.d/01proxy": 'Acquire::http::Proxy "http://proxy.example";',
    "etc/apt/sources.list.d/corp.list": "deb https://me:secret@apt.example bookworm main",
    "var/log/bootstrap.log": "builder-7",
}
PUBLIC = {
    "etc/apt/sources.list": "deb http://apt.example bookworm main",
    "usr/share/doc/dash/copyright": "BSD",
}


@pytest.fixture
def rootfs(tmp_path):
    programs = {"/bin/sh": "/bin/sh", "/usr/bin/getconf": shutil.which("getconf")}
    linked = subprocess.check_output(["ldd", *programs.values()], text=True)
    libraries = {path: path for path in re.findall(r"(/\S+) \(0x", linked)}
    with tarfile.open(tmp_path / "rootfs.tar", "w", dereference=True) as archive:
        for inside, outside in (programs | libraries).items():
            archive.add(outside, f".{inside}")
        for name, text in (PRIVATE | PUBLIC).items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return tmp_path / "rootfs.tar"


class Site:
    """An images/ folder, and the images made from it."""

    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.unique = f"test-{uuid.uuid4().hex}"
        self.made, self.said = [], []
        self.write(f"FROM debian:12-slim\n{install_instruction([self.unique])}\n")

    def write(self, dockerfile):
        (self.folder / "images").mkdir(exist_ok=True)
        (self.folder / "images/Dockerfile").write_text(dockerfile)

    def get(self, named=None, ensure=ensure_base):
        self.made.append(
            ensure(self.client, self.folder / "images", named, self.folder / "scratch", self.said.append)
        )
        return self.made[-1]

    def why_not(self, named=None):
        return can_get_base(self.client, self.folder / "images", named)

    def load(self, rootfs, repository):
        self.client.api.import_image_from_file(str(rootfs), repository, "1")
        self.made.append(self.client.images.get(f"{repository}:1").id)
        return f"{repository}:1"


@pytest.fixture
def site(docker_client, tmp_path):
    site = Site(docker_client, tmp_path)
    yield site
    for image in reversed(dict.fromkeys(site.made)):
        docker_client.images.remove(image, force=True)


@pytest.fixture
def no_registry(monkeypatch):
    monkeypatch.setattr(base_image, "_why_unavailable", lambda _, name: f"{name} cannot be pulled")


@pytest.fixture
def mmdebstrap(tmp_path, rootfs, monkeypatch, no_registry):
    """Hands over `rootfs`, and logs its arguments in mmdebstrap.log."""
    program = tmp_path / "bin/mmdebstrap"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\necho "$@" >>"$0.log"\nfor target; do :; done\ncp "{rootfs}" "$target"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    return program


def test_without_a_registry_the_packages_are_bootstrapped_once(site, mmdebstrap):
    assert site.why_not() is None
    with ThreadPoolExecutor(2) as threads:
        (image,) = set(threads.map(site.get, [None, None]))
    assert site.get() == image
    fingerprint = base_image.base_fingerprint(site.folder / "images", None)
    assert site.client.images.get(image).tags == [f"fixedin-base:{fingerprint}"]
    assert "glibc {}.{}".format(*glibc_of(site.client, image)) == os.confstr("CS_GNU_LIBC_VERSION")
    assert site.get(ensure=ensure_compiler_base) == site.get(ensure=ensure_compiler_base) != image
    base, compiler = mmdebstrap.with_suffix(".log").read_text().splitlines()
    assert f"--include={site.unique} bookworm" in base
    assert f"--include={site.unique},g++,libc6-dev,make,ninja-build bookworm" in compiler
    assert site.client.containers.list(all=True, filters={"ancestor": image}) == []


def test_a_bootstrapped_image_holds_nothing_of_the_host(site, mmdebstrap):
    saved = b"".join(site.client.images.get(site.get()).save())
    assert [name for name, text in (PRIVATE | PUBLIC).items() if text.encode() in saved] == list(PUBLIC)


def test_a_failed_bootstrap_says_why_and_leaves_nothing(site, mmdebstrap):
    mmdebstrap.write_text("#!/bin/sh\necho 'E: Failed to fetch http://me:secret@apt.example/x'\nexit 1\n")
    with pytest.raises(InfrastructureError, match=r"Failed to fetch http://apt\.example/x"):
        site.get()
    assert [path.name for path in (site.folder / "scratch").iterdir()] == ["base-image.lock"]


def test_with_no_registry_and_no_bootstrapper_the_reason_names_both(site, no_registry, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert site.why_not() == "debian:12-slim cannot be pulled, and mmdebstrap is not installed"


def test_an_edited_dockerfile_is_built_and_never_replaced_by_a_bootstrap(site, rootfs, mmdebstrap):
    parent = site.load(rootfs, site.unique)
    (site.folder / "images/note").write_text("hello\n")
    site.write(f'FROM {parent}\nCOPY note /note\nCMD ["/bin/sh", "-c", "read line </note; echo $line"]\n')
    assert site.client.containers.run(site.get(), network_mode="none", remove=True) == b"hello\n"
    site.write(f"FROM {parent}\nRUN echo went-$((1+1))-wrong; exit 1\n")
    with pytest.raises(InfrastructureError, match=r"(?s)Dockerfile.*went-2-wrong.*cannot be bootstrapped"):
        site.get()
    assert not mmdebstrap.with_suffix(".log").exists()


def test_a_named_image_is_used_as_it_is_or_pulled(site, rootfs, tmp_path):
    with image_registry(tmp_path) as host:
        name = site.load(rootfs, f"{host}/{site.unique}")
        image = site.get(name)
        assert site.said == []
        site.client.images.push(name)
        site.client.images.remove(name)
        assert site.why_not(name) is None
        assert site.get(name) == image
        assert site.said == [f"Pulling the base image {name}"]

        assert "cannot be pulled" in site.why_not(f"{host}/absent:1")
        with pytest.raises(InfrastructureError, match=r"(?s)absent:1 cannot be pulled.*base_image"):
            site.get(f"{host}/absent:1")


def test_a_named_image_that_cannot_get_compilers(site, rootfs):
    with pytest.raises(InfrastructureError, match=r"(?s)could not be added.*apt-get"):
        site.get(site.load(rootfs, site.unique), ensure_compiler_base)


def test_a_lost_engine_is_a_machine_fault(tmp_path):
    site = Site(docker.DockerClient(f"unix://{tmp_path}/gone", version="1.41"), tmp_path)
    assert "not available" in site.why_not()
    with pytest.raises(InfrastructureError, match="docker info"):
        site.get()
