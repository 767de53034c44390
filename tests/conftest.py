import functools
import os
import signal

import pytest
from support.frozen import frozen, frozen_root  # noqa: F401 - fixtures
from support.index import Index
from support.project import Project

from fixedin.environments.cache import Cache
from fixedin.environments.index_client import IndexClient
from fixedin.environments.index_urls import configured_index
from fixedin.util.errors import InfrastructureError

# A test that uses one of these starts fixedin, a server, an engine or a browser, which takes seconds.
SLOW_FIXTURES = {"project", "docker_client", "shared_cache", "browser"}


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests that are marked long")


def pytest_configure():
    # A shell ignores SIGINT for its background jobs, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames) or item.get_closest_marker("network"):
            item.add_marker("slow")


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.getoption("--long"):
        pytest.skip("takes minutes; `nox -s long` runs it")
    if item.get_closest_marker("network") and (problem := public_index_problem()):
        pytest.skip(f"the package index is out of reach: {problem}")


@functools.cache
def public_index_problem():
    try:
        IndexClient(configured_index()).project("pip")
    except InfrastructureError as error:
        return error.problem
    return None


@pytest.fixture
def index():
    with Index() as index:
        yield index


@pytest.fixture
def project(tmp_path, index):
    project = Project(tmp_path, index.url)
    yield project
    project.close()


@pytest.fixture(scope="session")
def docker_client():
    import docker

    try:
        client = docker.from_env(timeout=600)
        client.ping()
    except (docker.errors.DockerException, OSError) as error:
        pytest.skip(f"no Docker engine answers; `source .ci/engine.sh` starts one ({error})")
    yield client
    client.close()


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One cache for all workers, so that interpreters and base layers are made once."""
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared-cache"


@pytest.fixture
def docker_project(project, docker_client, shared_cache):
    project.cache = shared_cache
    project.env |= {
        "FIXEDIN_BACKEND": "docker",
        "FIXEDIN_PYTHON": "3.11",
        "FIXEDIN_CACHE_DIR": str(shared_cache),
    }
    return project


def pytest_sessionfinish(session):
    """Remove the images that the tests built; a cache knows which are its own."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        root = session.config._tmp_path_factory.getbasetemp() / "shared-cache"
        if root.exists():
            Cache(root).prune(lambda _: True)
