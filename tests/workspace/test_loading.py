import pytest
from msgspec.structs import replace

from fixedin.model.cells import Kind
from fixedin.model.failure import Signature
from fixedin.model.workspace import Origin, Profile
from fixedin.util.errors import InputError
from fixedin.workspace.check_files import locate_block
from fixedin.workspace.experiments import experiment_for
from fixedin.workspace.load import catalogue_root, current_workspace, find_root, load_workspace, visible_bugs

SMOKE = """\
# /// script
# [tool.fixedin]
# smoke = "PyYAML"
# packages = "Py_YAML"
# with = ["NumPy < 2"]
# timeout = 30
# ///
import yaml
"""


def test_every_scalar_is_text(folder, each_parser):
    bug = folder.bug(
        "title: 404\npython: 3.10\nreported: {Torch: 1.10, PyYAML: v1.9.0}\n"
        "args: [010, 1e3, no]\nenv: {A: off, B: null, C: , D: 1.0}\ntoolchain: Yes\nnote:"
    )
    trigger = bug.experiments[Kind.TRIGGER]
    assert (bug.title, bug.python, bug.toolchain, bug.note) == ("404", "3.10", True, "")
    assert bug.reported.pins == {"torch": "1.10", "pyyaml": "1.9.0"}
    assert trigger.args == ("010", "1e3", "no")
    assert trigger.env == {"A": "off", "B": "null", "C": "", "D": "1.0"}
    assert {type(value) for value in trigger.env.values()} == {str}


def test_one_string_stands_for_a_list(folder):
    bug = folder.bug(
        "with: NumPy>=1.20\nwaive: imports\ncontrol: --name 'a b'\n"
        "signature: {frames: 'a\\b.py:f|c.py:<module>'}"
    )
    trigger = bug.experiments[Kind.TRIGGER]
    assert (bug.requirements, bug.waive) == (("numpy>=1.20",), ("imports",))
    assert trigger.control == ("--name", "a b")
    assert trigger.signature.frames == ("a/b.py:f | c.py:<module>",)


def test_a_frame_may_leave_out_its_path(folder):
    """A learned signature does, for a notebook's cell."""
    bug = folder.bug("signature: {exception: \uff2beyError, repeating: ':step'}")
    assert bug.experiments[Kind.TRIGGER].signature == Signature(exception="KeyError", repeating=(":step",))


def test_a_cell_holds_every_axis_in_the_reported_order(folder):
    bug = folder.bug(
        "reported: {torch: 1.9.0, python: 3.8, e3nn: 0.3.3}\n"
        "cells:\n  - {E3NN: 0.3.5}\n  - {e3nn: 0.4.0, python: 3.10, torch: 1.12.0}"
    )
    assert [(list(cell.pins.items()), cell.python, cell.origin.line) for cell in bug.cells] == [
        ([("torch", "1.9.0"), ("e3nn", "0.3.5")], None, 3),
        ([("torch", "1.12.0"), ("e3nn", "0.4.0")], "3.10", 4),
    ]
    assert (bug.python, bug.reported.python) == ("3.8", "3.8")
    assert bug.reported.origin == Origin(bug.folder / "bug.yaml", 1)


def test_anchors_and_merges_work(folder):
    bug = folder.bug("reported: &r {torch: 1.9.0, e3nn: 0.3.3}\ncells: [{e3nn: 0.3.5, <<: *r}]")
    assert bug.cells[0].pins == {"torch": "1.9.0", "e3nn": "0.3.5"}


def test_what_a_stand_in_inherits(folder):
    folder.write("repros/demo/tests/fake.py", "")
    bug = folder.bug(
        "gpus: 2\nlauncher: torchrun\nprocesses: 2\nenv: {A: b}\ntimeout: 9\nmemory: 2GB\nargs: [-a]\n"
        "control: [-c]\nworkaround: {args: [-w], advice: Do less.}\nsignature: {signal: segv}\n"
        "stand_in: {script: ./tests/fake.py::test_it}"
    )
    trigger, stand_in = bug.experiments[Kind.TRIGGER], bug.experiments[Kind.STAND_IN]
    assert (trigger.args, trigger.control, trigger.workaround) == (("-a",), ("-c",), ("-w",))
    assert (trigger.gpus, trigger.launcher, trigger.processes) == (2, "torchrun", 2)
    assert (stand_in.env, stand_in.timeout, stand_in.memory) == ({"A": "b"}, 9, 2 * 10**9)
    assert (stand_in.script, stand_in.signature) == ("tests/fake.py::test_it", Signature(signal="SIGSEGV"))
    assert (stand_in.args, stand_in.control, stand_in.workaround) == ((), None, None)
    assert (stand_in.gpus, stand_in.launcher, stand_in.processes) == (0, None, 1)


def test_a_workaround_may_be_advice_alone(folder):
    bug = folder.bug("workaround: {advice: Upgrade.}")
    assert (bug.advice, bug.experiments[Kind.TRIGGER].workaround) == ("Upgrade.", None)


def test_the_matrix(folder):
    folder.write("checks/load.py", SMOKE)
    folder.write(
        "matrix.yaml",
        "packages:\n  Torch: {versions: '>= 1.9', sample: minor}\n  e3nn: {versions: [1.10, v0.3.4]}\n"
        "  six: {versions: 1.10}\n  attrs:\n"
        "rules:\n  - {when: Torch<2.3, add: [numpy<2], toolchain: gpu, why: Old.}\n"
        "profiles:\n  every:\n  compat: {smoke: load}\n"
        "  both: {smoke: load, bugs: demo, cells: sweep, pins: {Torch: 1.10}, cuda: CU118}\n",
    )
    matrix = folder.load().matrix
    assert {name: (p.specifier, p.listed, p.origin.line) for name, p in matrix.packages.items()} == {
        "torch": (">=1.9", (), 2),
        "e3nn": ("", ("1.10", "0.3.4"), 3),
        "six": ("", ("1.10",), 4),
        "attrs": ("", (), 5),
    }
    [rule] = matrix.rules
    assert (rule.key, rule.toolchain, rule.origin.line) == ("torch<2.3 => numpy<2", "gpu", 7)
    assert matrix.profiles == {
        "every": Profile(),
        "compat": Profile(bugs=(), smoke=("load",)),
        "both": Profile(
            bugs=("demo",), smoke=("load",), cells="sweep", pins={"torch": ("1.10",)}, cuda="cu118"
        ),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_saved_on_windows_read_like_clean_ones(folder, encoding):
    folder.write("checks/load.py", SMOKE)
    folder.write_bug("cause: |\n  Déjà vu,\n  twice.")
    clean = folder.load()
    for path in folder.root.rglob("*.*"):
        path.write_bytes(path.read_bytes().decode().replace("\n", "\r\n").encode(encoding))
    assert folder.load() == clean


def test_a_smoke_test_is_an_experiment(folder):
    folder.write("checks/load.py", SMOKE)
    workspace = folder.load()
    test = workspace.smoke_tests["load"]
    assert (test.smoke, test.packages, test.requirements) == ("pyyaml", ("py-yaml",), ("numpy<2",))
    experiment = experiment_for(workspace, "load", Kind.SMOKE)
    assert (experiment.files, experiment.script) == ({"load.py": SMOKE.encode()}, "load.py")
    assert (experiment.signature, experiment.timeout) == (Signature(), 30)
    assert "load" not in workspace.checks
    assert experiment_for(workspace, "demo", Kind.TRIGGER).script == "repro.py"
    assert experiment_for(workspace, "demo", Kind.STAND_IN) is None
    assert experiment_for(workspace, "demo", Kind.SMOKE) is None
    assert experiment_for(workspace, "gone", Kind.TRIGGER) is None


def test_a_smoke_test_cannot_share_a_bugs_name(folder):
    folder.write("checks/demo.py", SMOKE)
    assert "also the name of a smoke test" in folder.error()


def test_own_checks_replace_shipped_ones_by_name(folder):
    shipped = folder.load().checks
    folder.write("checks/imports.py", "pass\n")
    folder.write("checks/_helper.py", "pass\n")
    assert folder.load().checks == shipped | {"imports": replace(shipped["imports"], source=b"pass\n")}


def test_a_block_is_read_whole():
    source = '\ufeff# /// script\r\n# dependencies = [\r\n#   "six",\r\n# ]\r\n#\r\n# /// \r\n'
    assert locate_block(source.encode(), "a.py")[0] == {"dependencies": ["six"]}
    assert locate_block(b"print(1)\n", "a.py")[0] == {}


def test_the_workspace_is_the_nearest_above(folder, monkeypatch):
    assert find_root(folder.root / "repros" / "demo") == folder.root
    monkeypatch.chdir(folder.root / "repros")
    assert current_workspace().root == folder.root
    monkeypatch.chdir(folder.root.parent)
    with pytest.raises(InputError, match="fixedin init"):
        current_workspace()


def test_a_workspaces_bug_wins_over_the_catalogues(folder, monkeypatch):
    shipped = load_workspace(catalogue_root()).bugs
    name = next(iter(shipped))
    (folder.root / "repros" / "demo").rename(folder.root / "repros" / name)
    monkeypatch.chdir(folder.root.parent)
    assert {key: bug for key, (bug, _) in visible_bugs().items()} == shipped
    monkeypatch.chdir(folder.root)
    bug, workspace = visible_bugs()[name]
    assert (bug.title, workspace.root) == ("It breaks", folder.root)
    assert visible_bugs().keys() == shipped.keys()
