from contextlib import ExitStack

import pytest
from support import rig


@pytest.fixture(scope="package")
def driver(tmp_path_factory):
    return rig.compile_driver(tmp_path_factory.mktemp("driver"))


@pytest.fixture(scope="package")
def base(tmp_path_factory):
    return rig.tiny_base(tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="package")
def engines(driver, base, shared_cache, tmp_path_factory):
    """Starts an engine when it is first asked for, and returns its environment variables."""
    started = {}
    with ExitStack() as lifetime:
        launch = {
            "docker": lambda: lifetime.enter_context(rig.docker_engine(driver, base)),
            "podman": lambda: lifetime.enter_context(rig.podman_engine(driver, base)),
            "rootless": lambda: lifetime.enter_context(rig.rootless_docker_engine(base)),
            "apptainer": lambda: rig.apptainer(driver, base, tmp_path_factory.mktemp("nv")),
            "venv": dict,
        }

        def variables(name):
            if name not in started:
                started[name] = launch[name]()
            own = {} if name == "venv" else {"FIXEDIN_PYTHON": "3.11", "FIXEDIN_CACHE_DIR": shared_cache}
            return rig.on_host(driver) | own | started[name]

        yield variables
