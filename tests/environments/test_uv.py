"""Real uv's failures, each put down to the packages or to the machine. These fail if its messages change."""

import shutil
import sys
from contextlib import ExitStack

import pytest

from fixedin.environments.request import LockRequest
from fixedin.model.settings import Settings
from fixedin.runner.session import open_session
from fixedin.util.errors import InfrastructureError, Uninstallable, UnsupportedHost


@pytest.fixture
def install(index, tmp_path):
    def install():
        settings = Settings(
            backend="venv", cache_dir=tmp_path / "cache", index_url=index.url, python=sys.executable
        )
        with open_session(settings) as session, ExitStack() as leases:
            python = "{}.{}".format(*sys.version_info)
            resolved = session.locker.lock(
                LockRequest(pins={"gadget": "1.0"}, python=python, exact_python=True)
            )
            if resolved.problem:
                raise Uninstallable(resolved.problem)
            session.backend.open(leases, resolved.lock)

    return install


def test_versions_that_do_not_resolve_are_uninstallable(index, install):
    index.publish("gadget", "1.0", requires=["nowhere"])
    with pytest.raises(Uninstallable, match=r"^Because .*nowhere"):
        install()


@pytest.mark.parametrize(
    ("on_build", "problem", "words"),
    [
        ("raise KeyError('main.cc is bad')", Uninstallable, "does not build: KeyError"),
        ("import subprocess; subprocess.run(['absent-gcc'])", UnsupportedHost, "compiler"),
        ("raise SystemExit('absent-linux-g++ : commande introuvable')", UnsupportedHost, "absent-linux-g"),
    ],
)
def test_a_failed_build_is_the_packages_fault_only_with_its_compiler(
    index, install, on_build, problem, words
):
    index.publish("gadget", "1.0", sdist=True, on_build=on_build)
    with pytest.raises(problem, match=words):
        install()


def test_a_build_that_fails_on_a_full_disk_has_no_verdict(index, install, monkeypatch):
    monkeypatch.setattr(
        "fixedin.environments.build_failures._LEAST_ROOM", shutil.disk_usage("/").total * 1000
    )
    index.publish("gadget", "1.0", build_fails=True)
    with pytest.raises(InfrastructureError, match="disk was full"):
        install()
