import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml
from uv import find_uv_bin


def found(answer):
    return [(each["bug"], each["status"], each["inferred"], each["fix"]) for each in answer["findings"]]


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("core==1.11.0\nshapes==0.3.3", ("affected", False, {"shapes": "0.3.5"})),
        ("Core==1.9+cu111\nshapes==0.3.4", ("affected", False, {"shapes": "0.3.5"})),
        ("core==1.10.2\nshapes==0.3.3", ("affected", True, {"shapes": "0.3.5"})),
        ("core==1.10.*\nshapes==0.3.3", ("affected", True, {"shapes": "0.3.5"})),
        ("core==1.12.0\nshapes==0.3.3", None),
        ("core==1.13.1\nshapes==0.3.3", None),
        ("core>=1.12\nshapes==0.3.3", None),
        ("core==1.9.0\nshapes==0.6.0", None),
        ("core==1.9.0", None),
        ("core==1.11.5\nshapes==0.3.3", ("untested", True, {})),
        ("core==1.9.0\nshapes==0.2.0", ("untested", True, {})),
        ("core==2.5.0\nshapes==0.3.3", ("cannot-run", False, {})),
        ("core\nshapes==0.3.3", ("untested", True, {})),
    ],
)
def test_a_range_that_depends_on_two_packages(two_ways_out, text, finding):
    answer = two_ways_out.ask("audit", text)
    assert found(answer) == ([("shapes-save", *finding)] if finding else [])
    assert answer["code"] == (1 if finding and finding[0] == "affected" else 0)
    assert (answer["considered"], answer["ledger_date"]) == (1, "2024-02-01")


def test_an_edge_whose_sides_differ_in_two_packages_clears_neither_alone(prober):
    prober.bug("both", "a b", {"1.0 1.0": "fail", "2.0 2.0": "pass"})
    assert found(prober.ask("audit", "a==2.0\nb==1.0")) == [("both", "untested", True, {})]
    assert found(prober.ask("audit", "a==1.0\nb==1.0"))[0][3] == {"a": "2.0", "b": "2.0"}


def test_a_bug_that_came_back(prober):
    prober.bug("again", "a", {"1.0": "fail", "2.0": "pass", "3.0": "pass", "4.0": "fail"})
    statuses = [
        [each[1] for each in found(prober.ask("audit", f"a=={v}"))] for v in ("2.5", "3.5", "4.0", "5.0")
    ]
    assert statuses == [[], ["untested"], ["affected"], ["affected"]]


def test_a_bug_that_needs_one_python(prober):
    prober.bug("old", "a", {"1.0": "fail", "2.0": "pass"}, python="3.8")
    prober.bug("old", "a", {"1.0": "pass"}, python="3.11")
    assert prober.ask("audit", "python=3.8.1=h0\na==1.0")["code"] == 1
    assert prober.ask("audit", "python=3.11.1=h0\na==1.0")["code"] == 0
    assert 'a!=1.0.0 ; python_version == "3.8"' in prober.run("export", "constraints")[1]


def test_the_fix_walks_into_no_other_bug_and_escapes_them_all(prober):
    prober.bug("first", "a", {"1.0": "fail", "1.1": "pass"})
    prober.bug("second", "a", {"1.1": "fail", "1.0": "pass", "1.2": "pass"})
    prober.bug("third", "b", {"1.0": "fail", "3.0": "pass"}, simulated=True)
    answer = prober.ask("audit", "a==1.0\nb==1.0")
    assert [each["fix"] for each in answer["findings"]] == [{"a": "1.2", "b": "3.0"}] * 2
    assert [each["evidence"] for each in answer["findings"]] == ["measured", "simulated"]
    assert found(prober.ask("audit", "a==1.2\nb==3.0")) == []


def test_the_fix_meets_stored_requirements_and_names_the_rest(prober):
    prober.requires["a", "2.0"] = {
        "requires": ("b>=2", "c>=9; os_name == 'none'"),
        "requires_python": ">=3.9",
    }
    prober.bug("needy", "a b", {"1.0 1.0": "fail", "1.0 2.0": "fail", "2.0 2.0": "pass"})
    escape = prober.ask("audit", "a==1.0\nb==1.0\nc==1.0")["escape"]
    assert (escape["change"], escape["unverified"]) == ({"a": "2.0", "b": "2.0"}, ["c"])
    assert escape["needs_python"] == ">=3.9"
    assert prober.ask("audit", "a==1.0\nb==1.0")["escape"]["verified"]
    assert prober.ask("audit", "python=3.8.1=h0\na==1.0\nb==1.0")["escape"] is None
    assert "No recorded release that fits" in prober.run("audit", "input.txt")[1]
    assert found(prober.ask("audit", "a==1.0")) == [
        ("needy", "affected", True, {"a": "2.0"})
    ]  # b comes with it


def test_a_yanked_release_is_never_offered(prober):
    prober.requires["a", "1.1"] = {"yanked": True}
    prober.bug("one", "a", {"1.0": "fail", "1.1": "pass", "1.2": "pass"})
    assert found(prober.ask("audit", "a==1.0"))[0][3] == {"a": "1.2"}


def test_a_project_can_ignore_a_bug(two_ways_out):
    prober, pins = two_ways_out, "core==1.9.0\nshapes==0.3.3"
    assert prober.ask("audit", pins, "--ignore", "shapes-save")["code"] == 0
    prober.write("pyproject.toml", '[tool.fixedin]\nignore = ["shapes-save"]\n')
    answer = prober.ask("audit", pins)
    assert (answer["code"], answer["findings"], answer["ignored"]) == (0, [], ["shapes-save"])
    prober.write("pyproject.toml", '[tool.fixedin]\nignore = ["shape-save"]\n')
    code, printed = prober.run("audit", "input.txt")
    assert code == 2 and "pyproject.toml:2" in printed and "'shapes-save'?" in printed


def test_the_active_environment_is_the_activated_one(two_ways_out, monkeypatch):
    prober = two_ways_out
    subprocess.run([find_uv_bin(), "venv", "--quiet", "--offline", "--no-project", "env"], check=True)
    (folder,) = prober.root.glob("env/lib/*/site-packages")
    for name, version in (("core", "1.9.0+cpu"), ("shapes", "0.3.3")):
        prober.write(folder / f"{name}-{version}.dist-info/METADATA", f"Name: {name}\nVersion: {version}\n")
    monkeypatch.setenv("VIRTUAL_ENV", str(prober.root / "env"))
    code, printed = prober.run("audit", "--json")
    assert (code, json.loads(printed)["versions"]) == (1, {"core": "1.9.0+cpu", "shapes": "0.3.3"})


def test_the_hook_audits_each_file_that_it_is_given(two_ways_out):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    files = {"requirements-dev.txt": "core==1.12.0", "app/requirements.txt": "core==1.9.0\nshapes==0.3.3"}
    assert all(re.search(hook["files"], name) for name in [*files, "uv.lock", "pylock.gpu.toml"])
    assert not re.search(hook["files"], "notes.txt")
    paths = [two_ways_out.write(*file) for file in files.items()]
    code, printed = two_ways_out.run(*hook["entry"].split()[1:], *paths)
    assert code == 1 and "Affected (measured)" in printed and "Smallest change: shapes==0.3.5" in printed
