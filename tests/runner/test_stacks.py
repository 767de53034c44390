"""`run --stack`."""

import pytest
from support import gadget
from support.gadget import JAMMED, add_bug, publish

NEWER = "import helper\nif helper.__version__ >= '3': raise ValueError('jammed')"


@pytest.fixture
def stack(project, index):
    for version in ("1.0", "2.0", "3.0", "4.0"):
        index.publish("helper", version)
        index.publish("bystander", version)
    index.publish("windows-only", "1.0", tag="py3-none-win_amd64")
    publish(index, "1.0", JAMMED, requires=["helper"])
    publish(index, "2.0", requires=["helper>=3"])
    add_bug(project)
    add_bug(project, {"helper": "3.0"}, id="newer", script=NEWER, control=None)
    add_bug(project, {"absent": "1.0"}, id="elsewhere")
    lines = ["Gadget==1.0", "helper==1.0", "bystander==2.0", "windows_only==1.0", "my-own-project==0.1"]
    return project.write("requirements.txt", "\r\n".join(lines))


def test_runs_the_applicable_bugs_on_exactly_that_lock(project, index, stack):
    output = project.json("run", "--stack", stack)
    assert {cell["bug"]: cell["verdict"] for cell in output["cells"]} == {"jam": "fail", "newer": "pass"}
    assert sorted(name.rsplit("-", 3)[0] for name in index.downloads) == [
        "bystander-2.0",
        "gadget-1.0",
        "helper-1.0",
    ]
    assert set(output["left_out"]) == {"windows-only", "my-own-project"}
    assert gadget.records(project) == []
    assert all(cell["reused"] for cell in project.json("run", "--stack", stack)["cells"])


def test_an_upgrade_moves_only_what_must_move_and_says_what_changed(project, stack):
    upgrade = project.json("run", "--stack", stack, "--pin", "gadget==2.0")["upgrade"]
    assert {move["package"]: move["after"] for move in upgrade["moved"]} == {"gadget": "2.0", "helper": "4.0"}
    assert {each["bug"]: each["change"] for each in upgrade["changes"]} == {
        "jam": "fixed",
        "newer": "newly-fails",
    }
    assert "Newly fails: newer" in project.run("run", "--stack", stack, "--pin", "gadget==2.0").stdout


def test_an_upgrade_that_does_not_resolve_is_untested(project, stack):
    upgrade = project.json("run", "--stack", stack, "--pin", "gadget==2.0", "--pin", "helper==1.0")["upgrade"]
    assert "helper>=3" in upgrade["problem"]
    assert {each["change"] for each in upgrade["changes"]} == {"untested"}


def test_a_forced_environment_is_taken_as_it_is(project, stack):
    stack.write_text("gadget==2.0\nhelper==1.0\n")
    assert {cell["verdict"] for cell in project.json("run", "--stack", stack)["cells"]} == {"pass"}


def test_a_listing_means_the_same_to_a_stack_and_to_blame(project, index, stack):
    publish(index, "1.0.1", requires=["helper"])
    stack.write_text(
        "dependencies:\n  - gadget=1.0\n  - bystander\n  - pip:\n    - git+https://example.org/helper\n"
    )
    output = project.json("run", "--stack", stack, "--bug", "jam")
    assert [(cell["pins"], cell["verdict"]) for cell in output["cells"]] == [({"gadget": "1.0.1"}, "pass")]
    assert output["left_out"] == {"helper": "helper does not come from an index"}
    assert any(name.startswith("bystander") for name in index.downloads)
    bad = project.write("bad.txt", "gadget==1.0\nbystander\n")
    script = project.write(
        "script.py", "from importlib.metadata import version\nassert version('gadget') != '1.0'\n"
    )
    (culprit,) = project.json("blame", script, "--good", stack, "--bad", bad)["culprits"]
    assert (culprit["package"], culprit["good"], culprit["bad"]) == ("gadget", "1.0.1", "1.0")
