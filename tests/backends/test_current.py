"""Judging the environment that the user is in."""

import subprocess
import sys

import pytest
from support import gadget
from support.gadget import JAMMED, add_bug, publish, verdicts
from uv import find_uv_bin

from fixedin.util import fs


@pytest.fixture
def user(project, index, tmp_path):
    """A user with a vendor's torch and gadget 1.0, and no network."""
    publish(index, "1.0", JAMMED)
    gadget.publish_torch(index, "2.4.0a0+vendor.7")
    folder = tmp_path / "my env"
    uv = [find_uv_bin(), "-q", "--no-config", "--no-cache"]
    subprocess.run([*uv, "venv", "-p", sys.executable, folder], check=True)
    subprocess.run(
        [*uv, "pip", "install", "-p", folder, "-i", index.url, "gadget", "torch==2.4.0a0+vendor.7"],
        check=True,
    )
    wheels = [
        publish(index, "2.0", top="import helper", requires=["helper", "torch"]),
        publish(index, "3.0", requires=["torch>=9"]),
        index.publish("helper", "1.0"),
    ]
    for wheel in wheels:
        project.write(f"wheels/{wheel.filename}", wheel.data)
    index.stop()
    project.env |= {"FIXEDIN_BACKEND": "current", "FIXEDIN_PYTHON": None, "VIRTUAL_ENV": str(folder)}
    add_bug(project, {"gadget": "0.5", "torch": "1.9.0"})
    return folder


def test_judges_what_is_installed(project, user):
    add_bug(project, {"absent": "1.0"}, id="elsewhere")
    elsewhere, cell = project.json("run")["cells"]
    assert (cell["pins"], cell["verdict"]) == ({"gadget": "1.0", "torch": "2.4.0a0"}, "fail")
    assert (elsewhere["verdict"], "not installed" in elsewhere["reason"]) == ("skipped", True)
    assert gadget.locked(project, gadget="1.0")["torch"] == "2.4.0a0+vendor.7"
    assert b"my env" not in b"".join(gadget.tracked(project).values())
    assert project.json("replay", cell["id"])["cells"][0]["verdict"] == "fail"


def test_wheels_give_an_axis_and_the_environment_stays_as_it_was(project, user):
    before = fs.checksum(user)
    output = project.json("run", "--wheels", "wheels")
    assert verdicts(output) == {"1.0": "fail", "2.0": "pass", "3.0": "skipped"}
    assert "torch>=9" in output["cells"][2]["reason"]
    assert [
        found["fixed"] for found in project.json("show", "jam")["ranges"] if found["package"] == "gadget"
    ] == ["2.0"]
    assert fs.checksum(user) == before


def test_an_edited_installation_is_measured_again(project, user):
    project.json("run")
    next(user.glob("lib/*/site-packages/gadget/__init__.py")).write_text("idle = spin = int\n")
    assert verdicts(project.json("run", code=1)) == {"1.0": "pass"}
