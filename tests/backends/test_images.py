"""Images, on a real engine."""

import io
import secrets
import tarfile
from contextlib import ExitStack

import pytest
from support import gadget
from support.gadget import JAMMED, add_bug, publish, verdicts
from support.registry import image_registry

from fixedin.environments.engine import EngineFacts
from fixedin.environments.request import LockRequest
from fixedin.model.settings import Settings
from fixedin.runner.session import open_session
from fixedin.util.errors import InfrastructureError

SETUP = b"""from setuptools import Extension, setup
setup(name="gadget", version="1.0", ext_modules=[Extension("gadget", ["gadget.c"])])
"""
EXTENSION = b"""#include <Python.h>
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "gadget", BUILT_IN, -1, NULL};
PyMODINIT_FUNC PyInit_gadget(void) { return PyModule_Create(&definition); }
"""


@pytest.fixture(scope="module")
def registry_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("registry")


@pytest.fixture(scope="module")
def host(registry_folder):
    """One registry, so that the base layers are compressed and pushed once."""
    with image_registry(registry_folder) as host:
        yield host


def unique_story(project, index):
    gadget.publish_torch(index, "2.0.0", padding=secrets.randbelow(10**5) + 1)
    publish(index, "1.0", JAMMED)
    publish(index, "2.0")
    add_bug(project, {"gadget": "1.0", "torch": "2.0.0"}, ["2.0"])


def test_images_share_their_torch_carry_labels_and_work_with_a_plain_run(
    docker_project, docker_client, index
):
    unique_story(docker_project, index)
    built = docker_project.json("build")["images"]
    old, new = (docker_client.images.get(each["image"]) for each in built)

    assert old.attrs["RootFS"]["Layers"][:-1] == new.attrs["RootFS"]["Layers"][:-1]
    assert (new.labels["fixedin.package.gadget"], new.labels["fixedin.package.torch"]) == ("2.0", "2.0.0")
    command = ["python", "-c", "import gadget, torch; print(torch.__version__)"]
    assert docker_client.containers.run(new.id, command, network_mode="none", remove=True) == b"2.0.0\n"
    assert docker_project.json("build")["images"] == built
    assert gadget.records(docker_project) == []


@pytest.mark.xdist_group("registry")
def test_pushed_images_are_pulled_instead_of_built(docker_project, docker_client, index, host, tmp_path):
    unique_story(docker_project, index)
    registry = ["--registry", f"{host}/team/fixedin"]
    built = docker_project.json("build", "--push", *registry)["images"]
    torch_layer = docker_client.images.get(built[0]["image"]).attrs["Parent"]
    for image in (*(each["image"] for each in built), torch_layer):
        docker_client.images.remove(image, noprune=True)
    downloads = len(index.downloads)
    second = {"FIXEDIN_CACHE_DIR": tmp_path / "second machine"}

    done = docker_project.run("run", *registry, env=second)

    docker_project.run("cache", "prune", env=second)
    assert (done.returncode, "pulling" in done.stderr, "building" in done.stderr) == (0, True, False), (
        done.stderr
    )
    assert len(index.downloads) == downloads
    assert verdicts(docker_project.json("show", "jam")) == {"1.0": "fail", "2.0": "pass"}


@pytest.mark.xdist_group("registry")
def test_pushing_private_packages_takes_an_explicit_option(docker_project, index, host, registry_folder):
    wheel = publish(index, "1.0", JAMMED)
    docker_project.write(f"wheels/{wheel.filename}", wheel.data)
    docker_project.set_matrix({}, sources={"gadget": {"wheels": "wheels"}})
    add_bug(docker_project)
    refused = docker_project.run("build", "--push", "--registry", f"{host}/private")
    assert not [*registry_folder.rglob("private")]
    [pushed] = docker_project.json("build", "--push-private", "--registry", f"{host}/private")["images"]
    assert [*registry_folder.rglob("private")]
    assert (refused.returncode, "--push-private" in refused.stderr) == (2, True)
    assert pushed["pushed"].startswith(f"{host}/private:")


def test_a_source_package_that_compiles_is_built_inside_the_image(docker_project):
    """With the real setuptools, so on the real index."""
    where = b"import sys\nopen('built.h', 'w').write('#define BUILT_IN \"%s\"\\n' % sys.prefix)\n"
    files = {
        "setup.py": where + SETUP,
        "gadget.c": b'#include "built.h"\n' + EXTENSION,
        "PKG-INFO": b"Metadata-Version: 2.2\nName: gadget\nVersion: 1.0\n",
    }
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"gadget-1.0/{name}")
            member.size, member.mtime = len(content), 1700000000
            archive.addfile(member, io.BytesIO(content))
    docker_project.write("sources/gadget-1.0.tar.gz", buffer.getvalue())
    docker_project.set_matrix({}, sources={"gadget": {"wheels": "sources"}})
    add_bug(
        docker_project, script="import gadget\nraise ValueError('jammed in ' + gadget.__doc__)", control=None
    )

    [cell] = docker_project.json("run", env={"FIXEDIN_INDEX_URL": None})["cells"]

    assert cell["reason"] == "ValueError: jammed in <env>"


def test_an_engine_whose_own_disk_is_full_is_a_fault(docker_client, shared_cache, index, monkeypatch):
    gadget.publish_torch(index, "2.0.0", padding=secrets.randbelow(10**5) + 1)
    settings = Settings(backend="docker", cache_dir=shared_cache, index_url=index.url)
    with open_session(settings) as session, ExitStack() as leases:
        lock = session.locker.lock(
            LockRequest(pins={"torch": "2.0.0"}, python="3.11", exact_python=True)
        ).lock
        monkeypatch.setattr(EngineFacts, "free_bytes", lambda _: 0)
        monkeypatch.setattr(session.cache, "prune", lambda _: 0)  # other tests' images stay
        with pytest.raises(InfrastructureError, match="engine's disk"):
            session.backend.open(leases, lock)
