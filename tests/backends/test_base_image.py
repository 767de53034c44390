"""A real engine. The root file system is this machine's shell, so that nothing is downloaded."""

import io
import re
import shutil
import subprocess
import sys
import tarfile
import uuid
from contextlib import ExitStack
from pathlib import Path

import docker
import pytest
from support.registry import image_registry

from fixedin.backends import base_image
from fixedin.backends.base_image import BaseFacts, install_instruction
from fixedin.backends.docker_base import DockerBase, shell_output
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.scratch import Scratch
from fixedin.model.lockfile import Lock, Locked
from fixedin.util.errors import InfrastructureError, UnsupportedHost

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

    def __init__(self, client, folder, lifetime):
        self.client, self.folder = client, folder
        self.unique = f"test-{uuid.uuid4().hex}"
        self.made, self.said = [], []
        self.scratch = Scratch(folder / "cache", lifetime)
        self.write(f"FROM debian:12-slim\n{install_instruction((self.unique,))}\n")

    def write(self, dockerfile):
        (self.folder / "images").mkdir(exist_ok=True)
        (self.folder / "images/Dockerfile").write_text(dockerfile)

    def plan(self, named=None):
        if named:
            return base_image.from_name(named, self.folder, MetadataCache(self.folder))
        return base_image.from_dockerfile(self.folder / "images/Dockerfile")

    def make(self, base):
        self.made.append(DockerBase(self.client, base).obtain(self.scratch, self.said.append))
        return self.made[-1]

    def get(self, named=None):
        return self.make(self.plan(named))

    def facts(self, named=None):
        return BaseFacts(
            self.plan(named), lambda script: shell_output(self.client, self.get(named), script, {})
        )

    def with_compilers(self, named=None):
        return self.make(self.facts(named).with_compilers(lambda: self.get(named)))

    def why_not(self, named=None):
        return DockerBase(self.client, self.plan(named)).why_unavailable()

    def load(self, rootfs, repository):
        self.client.api.import_image_from_file(str(rootfs), repository, "1")
        self.made.append(self.client.images.get(f"{repository}:1").id)
        return f"{repository}:1"


@pytest.fixture
def lifetime():
    with ExitStack() as lifetime:
        yield lifetime


@pytest.fixture
def site(docker_client, tmp_path, lifetime):
    site = Site(docker_client, tmp_path, lifetime)
    yield site
    for image in reversed(dict.fromkeys(site.made)):
        docker_client.images.remove(image, force=True)


@pytest.fixture
def no_registry(monkeypatch):
    monkeypatch.setattr(DockerBase, "_why_no_pull", lambda _, name: f"{name} cannot be pulled")


@pytest.fixture
def mmdebstrap(tmp_path, rootfs, monkeypatch, no_registry):
    """Hands over `rootfs`, and logs its arguments in mmdebstrap.log."""
    program = tmp_path / "bin/mmdebstrap"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\necho "$@" >>"$0.log"\nfor target; do :; done\ncp "{rootfs}" "$target"\n')
    program.chmod(0o755)
    monkeypatch.setattr(base_image, "find_bootstrapper", lambda: str(program))
    return program


def test_without_a_registry_the_packages_are_bootstrapped_once(site, mmdebstrap):
    assert site.why_not() is None
    image = site.get()
    assert site.get() == image
    assert site.client.images.get(image).tags == [f"fixedin-base:{site.plan().fingerprint}"]
    assert site.with_compilers() == site.with_compilers() != image
    base, compiler = mmdebstrap.with_suffix(".log").read_text().splitlines()
    assert f"--include={site.unique} bookworm" in base
    assert f"--include={site.unique},g++,libc6-dev,make,ninja-build bookworm" in compiler


def test_an_edited_dockerfile_is_asked_for_its_glibc_and_its_nvcc(site, rootfs):
    tools = {"getconf": "glibc 2.31", "nvcc": "Cuda compilation tools, release 11.8, V11.8.89"}
    for name, said in tools.items():
        (site.folder / "images" / name).write_text(f"#!/bin/sh\necho {said}\n")
        (site.folder / "images" / name).chmod(0o755)
    parent = site.load(rootfs, site.unique)
    site.write(f"FROM {parent}\nCOPY getconf /usr/bin/\nCOPY nvcc /usr/local/cuda/bin/\n")
    facts = site.facts()

    def torch(version):
        packages = (Locked(name="torch", version=version),)
        return Lock(python="3.9", platform="linux-x86_64", requirements=(), packages=packages)

    assert facts.target.release == (2, 31)
    assert (facts.cuda_home(torch("1.13.1")), facts.cuda_home(torch("2.4.0"))) == ("/usr/local/cuda", None)
    with pytest.raises(UnsupportedHost, match=r"nvcc for CUDA 10\.2.*release 11\.8"):
        facts.cuda_home(torch("1.12.0"))
    assert site.client.containers.list(all=True, filters={"ancestor": site.get()}) == []


def test_mounts_of_a_killed_bootstrap_are_cleared_by_the_next_run(tmp_path):
    precious = tmp_path / "the host's dev"
    precious.mkdir()
    (precious / "null").touch()
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("this user cannot mount")
    program = tmp_path / "mmdebstrap"
    program.write_text(
        f'#!/bin/sh\nmkdir "$TMPDIR/de v" && mount --bind "{precious}" "$TMPDIR/de v"\n'
        'echo "$TMPDIR" >"$0.tree"\nkill -KILL $PPID\nexec sleep 60\n'
    )
    program.chmod(0o755)
    killed = (
        "import contextlib, pathlib, sys\n"
        "from fixedin.backends.bootstrap import Scratch, bootstrap\n"
        "folder, lifetime = pathlib.Path(sys.argv[1]), contextlib.ExitStack()\n"
        "bootstrap(str(folder / 'mmdebstrap'), ['x'], folder, Scratch(folder / 'cache', lifetime))\n"
    )
    assert subprocess.run([sys.executable, "-c", killed, tmp_path]).returncode == -9
    tree = Path(program.with_suffix(".tree").read_text().strip())
    assert (tree / "de v/null").exists()

    with ExitStack() as lifetime:
        Scratch(tmp_path / "cache", lifetime)

    assert (tree.exists(), (precious / "null").exists()) == (False, True)


def test_a_bootstrapped_image_holds_nothing_of_the_host(site, mmdebstrap):
    saved = b"".join(site.client.images.get(site.get()).save())
    assert [name for name, text in (PRIVATE | PUBLIC).items() if text.encode() in saved] == list(PUBLIC)


def test_a_failed_bootstrap_says_why_and_leaves_nothing(site, mmdebstrap):
    mmdebstrap.write_text("#!/bin/sh\necho 'E: Failed to fetch http://me:secret@apt.example/x'\nexit 1\n")
    with pytest.raises(InfrastructureError, match=r"Failed to fetch http://apt\.example/x"):
        site.get()
    assert list(site.scratch.home.glob("fixedin-*")) == []


def test_with_no_registry_and_no_bootstrapper_the_reason_names_both(site, no_registry, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert site.why_not().startswith("debian:12-slim cannot be pulled, and mmdebstrap is not installed")


def test_an_edited_dockerfile_is_built_and_never_replaced_by_a_bootstrap(site, rootfs, mmdebstrap):
    parent = site.load(rootfs, site.unique)
    (site.folder / "images/note").write_text("hello\n")
    site.write(f'FROM {parent}\nCOPY note /note\nCMD ["/bin/sh", "-c", "read line </note; echo $line"]\n')
    assert site.client.containers.run(site.get(), network_mode="none", remove=True) == b"hello\n"
    site.write(f"FROM {parent}\nRUN echo went-$((1+1))-wrong; exit 1\n")
    with pytest.raises(InfrastructureError, match=r"(?s)went-2-wrong.*Dockerfile.*cannot be bootstrapped"):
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
        with pytest.raises(InfrastructureError, match=r"(?s)absent:1 cannot be pulled.*--base-image"):
            site.get(f"{host}/absent:1")


def test_a_named_image_that_cannot_get_compilers(site, rootfs):
    with pytest.raises(UnsupportedHost, match=r"needs g\+\+.*apt-get"):
        site.with_compilers(site.load(rootfs, site.unique))


def test_a_lost_engine_is_a_machine_fault(tmp_path, lifetime):
    site = Site(docker.DockerClient(f"unix://{tmp_path}/gone", version="1.41"), tmp_path, lifetime)
    with pytest.raises(InfrastructureError, match="base image: it does not answer"):
        site.get()
