"""Whole-stack tests, from the plan to what `recommend`, `audit` and the pages then say."""

import pytest
from support import gadget

from fixedin.util.errors import InputError
from fixedin.workspace.check_files import read_checks


def script(keys, code):
    return "\n".join(["# /// script", "# [tool.fixedin]", *(f"# {key}" for key in keys), "# ///", code, ""])


@pytest.fixture
def stack(project, index):
    """widget 2.0 declares nothing against gadget, and does not work with it. No widget takes torch 2.0."""
    for torch in ("2.0.0", "2.1.0"):
        gadget.publish_torch(index, torch)
    gadget.publish(index, "1.0", "pass", requires=["torch"])
    for version, code in {"1.0": "pass", "2.0": "raise TypeError('no such argument')"}.items():
        index.publish("widget", version, {"widget.py": f"def use(): {code}"}, requires=["torch>=2.1"])
    index.publish("aside", "1.0", {"aside.py": ""})
    alone = ['packages = ["torch", "gadget"]', 'smoke = "gadget"']
    project.write("checks/gadget-spin.py", script(alone, "import gadget; gadget.spin()"))
    together = ['packages = ["torch", "gadget", "widget"]', "stack = true"]
    project.write("checks/both.py", script(together, "import widget; widget.use()"))
    project.set_matrix(
        {"torch": ["2.0.0", "2.1.0"], "gadget": ">=1", "widget": ">=1", "aside": {"recommended": False}},
        profiles={"compat": {"smoke": ["gadget-spin"]}, "stacks": {"smoke": ["both"]}},
    )
    project.json("releases")
    project.json("run", "--profile", "compat")
    return project


def test_a_set_that_fails_gives_way_to_one_that_passes(stack):
    asked = ["recommend", "gadget", "widget", "--hold", "torch==2.1.0"]
    before = stack.json(*asked)
    assert ("widget==2.0" in before["requirements"], before["evidence"]) == (True, "inferred")
    (planned,) = stack.json("plan", "--profile", "stacks")["cells"]
    assert planned["pins"] == {"torch": "2.1.0", "gadget": "1.0", "widget": "2.0"}

    cells = stack.json("run", "--profile", "stacks")["cells"]
    assert {cell["pins"]["widget"]: cell["verdict"] for cell in cells} == {"2.0": "fail", "1.0": "pass"}
    after = stack.json(*asked)
    assert ("widget==1.0" in after["requirements"], after["evidence"]) == (True, "measured")
    page = (stack.root / "results/compatibility.md").read_text()
    assert "widget==1.0`<br>[the whole command](install.md#torch-2.1) | 3.11 | ran together on a CPU" in page
    commands = (stack.root / "results/install.md").read_text()
    assert "It passed [both](records/both/" in commands
    assert "pip install torch==2.0.0 gadget==1.0\n" in commands

    stack.write("requirements.txt", "torch==2.1.0\ngadget==1.0\nwidget==2.0\n")
    (found,) = stack.json("audit", "requirements.txt", code=1)["incompatible"]
    assert "both failed" in found["reason"]
    assert "no such argument" in found["reason"]
    stack.write("requirements.txt", "torch==2.1.0\ngadget==1.0\n")
    assert stack.json("audit", "requirements.txt", code=1)["incompatible"] == []

    (again,) = stack.json("run", "--profile", "stacks", "--pin", "torch==2.1.0")["cells"]
    assert (again["pins"]["widget"], again["reused"]) == ("1.0", True)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["stack = true"], "names no packages"),
        (['packages = ["torch"]', "stack = true", 'smoke = "torch"'], "one package or of a stack"),
    ],
)
def test_a_muddled_stack_test_is_refused(tmp_path, keys, said):
    (tmp_path / "muddle.py").write_text(script(keys, "pass"))
    with pytest.raises(InputError, match=said):
        read_checks(tmp_path)
