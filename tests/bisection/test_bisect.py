"""`fixedin bisect`, on real wheels from a loopback index."""

import signal
import subprocess
import sysconfig
import time

import pytest
from support import packages

BEHAVIOUR = {
    ".": "def work(*_): pass",
    "F": "def work(*_): raise ValueError('bad size 3')",
    "o": "def work(*_): raise KeyError('other')",
    "c": "import os\ndef work(*_): os.abort()",
    "i": "import absent",
}
SCRIPT = "import lib\nlib.work()\n"


def publish(index, row, **options):
    """Release 1.N behaves as the Nth letter; `u` does not resolve."""
    for minor, letter in enumerate(row):
        requires = ["absent"] if letter == "u" else []
        source = f"__version__ = '1.{minor}'\n{BEHAVIOUR.get(letter, letter)}"
        index.publish("lib", f"1.{minor}", {"lib.py": source}, requires, **options)


def bisect(project, *options, script=SCRIPT, code=0):
    project.write("r.py", script)
    return project.json("bisect", "r.py", "--package", "lib", *options, code=code)


def edges(found):
    return [(each["introduced"], each["fixed"], each["unknown"]) for each in found["ranges"]]


def test_a_window_with_gaps_and_no_workspace(project, index):
    publish(index, "..uFFo...")
    index.publish("lib", "1.3", {"lib.py": BEHAVIOUR["F"]}, yanked=True)
    index.publish("lib", "1.9rc1", {"lib.py": BEHAVIOUR["F"]})
    (project.root / "matrix.yaml").unlink()
    found = bisect(project, "--fails-at", "1.4")
    assert edges(found) == [("1.3", "1.6", ["1.2", "1.5"])]
    verdicts = {probe["version"]: (probe["verdict"], probe["attempts"]) for probe in found["probes"]}
    assert verdicts["1.2"][0] == "uninstallable"
    assert verdicts["1.5"][0] == "other-error"
    assert [verdicts[side][1] for side in ("1.1", "1.3", "1.4", "1.6")] == [3, 3, 3, 3]
    for words in ("Introduced in 1.3 (yanked)", "Fixed in 1.6", "ValueError: bad size 3", "lib.work()"):
        assert words in found["report"]
    assert str(project.root.parent) not in found["report"]


def test_different_failures_are_reported_apart(project, index):
    publish(index, "icF.")
    found = bisect(project, "--repeats", 1)
    assert [(each["last_affected"], each["failure"].split(":")[0]) for each in found["ranges"]] == [
        ("1.0", "ModuleNotFoundError"),
        ("1.1", "SIGABRT"),
        ("1.2", "ValueError"),
    ]
    assert bisect(project, "--match", "never said", code=1)["ranges"] == []
    assert "gives pass" in bisect(project, "--fails-at", "1.3", code=1)["problem"]


def test_a_flaky_release_is_stepped_round(project, index, tmp_path):
    flaky = f"""import os
def work():
    with open({str(tmp_path / "runs")!r}, "a") as runs:
        runs.write(".")
        if runs.tell() % 2: raise ValueError("bad size 3")"""
    publish(index, ["F", flaky, "."])
    found = bisect(project, "--match", "bad size")
    assert edges(found) == [(None, "1.2", ["1.1"])]
    assert found["probes"][1]["verdict"] == "flaky"


def test_a_cap_on_a_dependency_is_named_as_the_cause(project, index):
    index.publish("dep", "1.0", {"dep.py": BEHAVIOUR["."]})
    index.publish("dep", "2.0", {"dep.py": BEHAVIOUR["F"]})
    index.publish("lib", "1.0", {"lib.py": "from dep import work"}, ["dep"])
    index.publish("lib", "1.1", {"lib.py": "from dep import work"}, ["dep<2"])
    found = bisect(project, "--match", "bad size")
    [span] = found["ranges"]
    assert (span["fixed"], span["fixed_confirmed"], span["given"]) == ("1.1", False, {"dep": "==2.0"})
    assert "The cause is dep" in found["report"]
    assert "lib 1.1 requires `dep<2`" in found["report"]


def test_a_dependency_that_merely_moved_is_cleared(project, index):
    for version, letter, uploaded in (("1.0", "F", "2023-01-01"), ("1.1", ".", "2023-06-01")):
        index.publish("dep", version, uploaded=uploaded)
        index.publish("lib", version, {"lib.py": BEHAVIOUR[letter]}, ["dep"], uploaded=uploaded)
    found = bisect(project, "--match", "bad size")
    assert (found["ranges"][0]["fixed_confirmed"], found["further_probes"]) == (True, 1)


def test_a_stored_torch_is_probed_in_place_of_the_middle_one(project, index):
    for minor in range(9):
        index.publish("torch", f"1.{minor}", {"lib.py": BEHAVIOUR["F" if minor < 2 else "."]})
    words = ["bisect", project.write("r.py", SCRIPT), "--package", "torch", "--repeats", 1]
    project.json(*words, "--range", "==1.3", code=1)
    tried = [probe["version"] for probe in project.json(*words)["probes"]]
    assert ("1.3" in tried, "1.4" in tried) == (True, False)


def test_an_interrupted_search_resumes(project, index, tmp_path):
    publish(index, "FF..")
    log, gate = tmp_path / "log", tmp_path / "gate"
    script = f"""
        import lib, os, time
        print(lib.__version__, file=open({str(log)!r}, "a"), flush=True)
        while lib.__version__ == "1.1" and not os.path.exists({str(gate)!r}): time.sleep(0.1)
        lib.work()"""
    project.write("r.py", script)
    process = project.start("bisect", "r.py", "--package", "lib", "--match", "bad size", "--jobs", 1)
    while process.poll() is None and not (log.exists() and "1.1" in log.read_text()):
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    gate.touch()
    assert edges(bisect(project, "--match", "bad size", script=script)) == [(None, "1.2", [])]
    assert log.read_text().split().count("1.0") == 1


def test_a_fault_of_the_machine_is_no_verdict(project, index):
    publish(index, ["F", "import os\ndef work(): os.kill(os.getpid(), 9)", "."])
    found = bisect(project, "--match", "bad size", code=3)
    assert (found["ranges"], [probe["version"] for probe in found["probes"]]) == ([], ["1.0", "1.2"])


def test_a_saved_script_becomes_a_bug_that_can_be_bisected(project, index):
    publish(index, "..ii..")
    index.publish("dep", "1.0")
    project.write("helper.py", "def read(name): return open(name).read()")
    project.write("rows.csv", "1,2")
    script = """\
        # /// script
        # dependencies = ["dep", "lib==1.2"]
        # ///
        import dep, helper, os, sys
        assert (helper.read(sys.argv[1]), os.environ["MODE"]) == ("1,2", "a b")
        import lib"""
    options = ["--include", "helper.py", "--include", "rows.csv", "--arg", "rows.csv", "--env", "MODE=a b"]
    found = bisect(project, *options, "--range", "<1.5", "--save", "absent-import", script=script)
    assert edges(found) == [("1.2", "1.4", [])]
    assert edges(project.json("show", "absent-import")) == [("1.2", "1.4", [])]

    assert edges(project.json("bisect", "--bug", "absent-import")) == [("1.2", "1.4", [])]
    cells = project.json("show", "absent-import")["cells"]
    assert {"1.0", "1.5"} <= {cell["pins"]["lib"] for cell in cells}


def test_a_pytest_test_in_a_bug_or_on_its_own(project, index):
    publish(index, "Fi.")
    index.publish("pytest", "9.0", {"ours.pth": sysconfig.get_path("purelib")})
    test = "import pytest\ndef test_work():\n    pytest.importorskip('lib').work()\n"
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    keys = {"reported": {"lib": "1.0"}, "signature": {"exception": "ValueError"}, "env": env}
    folder = project.add_bug("sized", test, **keys)
    with (folder / "bug.yaml").open("a") as file:
        file.write("script: repro.py::test_work\n")
    bare = [f"{folder}/repro.py::test_work", "--package", "lib", "--env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"]
    for words in (bare, ["--bug", "sized"]):
        found = project.json("bisect", *words, "--repeats", 1)
        assert [probe["verdict"] for probe in found["probes"]] == ["fail", "broken", "pass"]


def make_history(folder):
    """The fix is on a merged branch, just after a commit that does not build. Returns the fix."""

    def git(*words):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.invalid", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", *identity, *words], cwd=folder, text=True).strip()

    def commit(subject, letter, on_build=""):
        metadata = packages.core_metadata("lib", "1.1.dev0")
        files = {"lib.py": f"# {subject}\n{BEHAVIOUR[letter]}"}
        name, wheel = packages.make_wheel("lib", "1.1.dev0", files, metadata)
        (folder / name).write_bytes(wheel)
        (folder / "pyproject.toml").write_text(packages.PYPROJECT.format(requires=""))
        (folder / "backend.py").write_text(packages.BACKEND.format(on_build=on_build, wheel=name))
        git("add", ".")
        git("commit", "-qm", subject)
        return git("rev-parse", "HEAD")

    git("init", "-qb", "main")
    commit("Start", "F")
    git("checkout", "-qb", "stable")
    commit("Release from a branch", "F")
    git("tag", "v1.0")
    git("checkout", "-qb", "topic", "main")
    commit("Break the build", "F", "raise RuntimeError('no')")
    commit("Prepare", "F")
    fix = commit("Fix the size", ".")
    git("checkout", "-q", "main")
    git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    commit("Release", ".")
    git("tag", "-am", "1.1", "v1.1")
    return fix


def test_on_to_the_commit(project, index, tmp_path):
    publish(index, "F.")
    (repository := tmp_path / "clone").mkdir()
    fix = make_history(repository)
    found = bisect(project, "--match", "bad size", "--repo", repository, "--repeats", 1)
    assert found["ranges"][0]["boundaries"][0]["commit"]["commit"] == fix
    assert f"{fix}: `Fix the size`" in found["report"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--package", "lib", "--range", ">5"], "Its releases run from 1.0 to 1.1"),
        (["--package", "lib", "--repo", "nowhere"], "no such repository"),
        (["--package", "lib", "--with", "lob==1"], "no package 'lob'"),
        (["--package", "lib", "--with", "lib", "six"], "'six' belongs to no option"),
        ([], "No package is named"),
    ],
)
def test_bad_input_is_refused_before_any_probe(project, index, options, complaint):
    publish(index, "F.")
    done = project.run("bisect", project.write("r.py", SCRIPT), *options)
    assert (done.returncode, index.downloads) == (2, [])
    assert complaint in done.stderr
