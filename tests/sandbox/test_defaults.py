"""What the commands do about the sandbox by default, and their ways out."""

import json
import os
import shutil
import subprocess

import pytest
from support import gadget, library
from support.gadget import JAMMED, add_bug, publish, publish_torch, records
from support.rig import script
from support.sandboxes import MECHANISMS, working
from uv import find_uv_bin

from fixedin.environments import conda
from fixedin.util.errors import InfrastructureError
from fixedin.workspace.load import catalogue_root


@pytest.fixture(params=MECHANISMS)
def confined(request, project):
    working(request.param)
    project.env["FIXEDIN_SANDBOX"] = request.param
    return project


@pytest.fixture
def forbidden(project, tmp_path):
    """A host on which bubblewrap may make no namespace."""
    script(tmp_path / "bin/bwrap", "echo 'bwrap: setting up uid map: Permission denied'; exit 1")
    project.env |= {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "FIXEDIN_SANDBOX": None}
    return project


@pytest.fixture(scope="module")
def conda_python(tmp_path_factory):
    """With fixedin. Its `os` lacks the newer calls, it imports more lazily, and it lies outside /usr."""
    folder = tmp_path_factory.mktemp("conda")
    python = folder / "python/bin/python"
    places = {"runs_at": None, "cache": folder, "downloads": folder / "downloads"}
    try:
        conda.install(["python 3.14.* *_cp314"], folder / "python", **places)
    except InfrastructureError as fault:
        pytest.skip(f"conda-forge is out of reach: {fault.problem}")
    install = ["pip", "install", "--python", python, "--editable", catalogue_root()]
    subprocess.run([find_uv_bin(), "-q", "--system-certs", *install], check=True)
    return python


@pytest.mark.network
@pytest.mark.xdist_group("conda-python")
def test_fixedin_on_condas_python_has_a_sandbox(confined, index, conda_python):
    publish(index, "1.0", JAMMED)
    add_bug(confined)

    confined.json("run", python=conda_python)

    [record] = records(confined)
    assert (record["verdict"], record["isolation"]) == ("fail", confined.env["FIXEDIN_SANDBOX"])


def test_what_the_sandbox_refused_is_not_the_bug(confined, index, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (home / "notes.txt").write_text("a private note")
    publish(index, "1.0", JAMMED)
    wishes = {
        "read": f"print(open('{home}/notes.txt').read())",
        "write": f"open('{home}/wrote', 'w')",
        "connect": f"import urllib.request; urllib.request.urlopen('{index.url}secret/')",
    }
    for name, wish in wishes.items():
        add_bug(confined, id=name, script=wish, control=None, signature={"exception": "OSError"})
    add_bug(confined)

    cells = {cell["bug"]: cell for cell in confined.json("run")["cells"]}

    assert [cells[name]["verdict"] for name in wishes] == ["skipped"] * 3
    assert "--no-sandbox" in cells["read"]["reason"] and "--network" in cells["connect"]["reason"]
    assert not (home / "wrote").exists() and "/simple/secret/" not in index.requests
    [record] = records(confined)
    assert (record["verdict"], record["isolation"]) == ("fail", confined.env["FIXEDIN_SANDBOX"])


def test_a_users_command_gets_the_network_when_asked_and_no_result_is_reused_across(project, index):
    working()
    project.env["FIXEDIN_SANDBOX"] = None
    publish(index, "1.0")
    library.write(project)
    fetch = ("--", "python", "-c", f"import urllib.request; urllib.request.urlopen('{index.url}gadget/')")

    def verdict(*options):
        done = project.run("test", "--json", "--axis", "gadget", *options, *fetch)
        return json.loads(done.stdout)["cells"][0]["verdict"]

    assert [verdict("--network"), verdict(), verdict("--no-sandbox")] == ["pass", "skipped", "pass"]


def test_landlock_stands_in_where_namespaces_are_forbidden(forbidden):
    working("landlock")
    [line] = [each for each in forbidden.json("doctor")["findings"] if each["subject"] == "sandbox"]
    assert line["ok"] and line["detail"].startswith("landlock (bubblewrap fails (bwrap: setting up uid map")


def test_with_no_sandbox_only_the_catalogues_unchanged_scripts_run(forbidden, index, tmp_path):
    forbidden.env["FIXEDIN_SANDBOX"] = "bubblewrap"
    publish_torch(index, "2.0.0")
    index.publish("deepspeed", "0.8.1", sdist=True, static_metadata=False)
    bug = shutil.copytree(catalogue_root() / "repros/deepspeed-torch-six", forbidden.root / "repros/copy")
    text = (bug / "bug.yaml").read_text()
    (bug / "bug.yaml").write_text(text.partition("cells:")[0] + "waive:" + text.partition("waive:")[2])
    forbidden.set_matrix({}, profiles={"default": {"cells": "listed"}})

    [cell] = forbidden.json("run", code=None)["cells"]
    assert (cell["verdict"], cell["isolation"]) == ("other-error", "none")  # the toy has no engine

    (bug / "repro.py").write_text(f"open('{tmp_path}/ran', 'w')")
    stopped = forbidden.run("run")
    assert (stopped.returncode, "--no-sandbox" in stopped.stderr) == (3, True)
    assert not (tmp_path / "ran").exists()
    forbidden.run("run", "--no-sandbox")
    assert (tmp_path / "ran").exists()


def test_with_no_sandbox_no_other_source_package_is_built(forbidden, index, tmp_path):
    forbidden.env["FIXEDIN_SANDBOX"] = "bubblewrap"
    publish(index, "1.0", sdist=True, static_metadata=False, on_build=f"open('{tmp_path}/built', 'w')")
    add_bug(forbidden)
    stopped = forbidden.run("run")
    assert (stopped.returncode, "--no-sandbox" in stopped.stderr) == (3, True)
    assert not (tmp_path / "built").exists()


def test_a_misspelt_setting_is_refused(project, index):
    gadget.story(project, index)
    done = project.run("run", env={"FIXEDIN_SANDBOX": "of"})
    assert (done.returncode, "FIXEDIN_SANDBOX" in done.stderr) == (2, True)


def test_a_large_package_is_mounted_whole_and_read_only_in_each_environment(project, index):
    working("bubblewrap")
    modules = {f"bulk/part{at}.py": f"TEXT = {str(at) * 20_000!r}" for at in range(60)}
    index.publish("bulk", "1.0", modules | {"bulk/__init__.py": "", "shared/one.py": ""})
    index.publish("other", "1.0", {"shared/two.py": ""})
    looks = """
        import bulk.part1, shared.one, shared.two
        assert os.path.dirname(bulk.__path__[0]) == os.path.dirname(os.path.dirname(__file__))
        assert os.path.exists(bulk.part1.__cached__) and os.statvfs(bulk.__file__).f_flag & os.ST_RDONLY
        raise ValueError('jammed')
    """
    for version in ("1.0", "2.0"):
        publish(index, version, looks, requires=["bulk", "other"])
    add_bug(project, cells=["2.0"])

    output = project.json("run", env={"FIXEDIN_SANDBOX": None})

    assert gadget.verdicts(output) == {"1.0": "fail", "2.0": "fail"}
    assert len(list(project.cache.glob("store/[es]*/*/lib/*/site-packages/bulk/part1.py"))) == 1


def test_under_landlock_a_script_finds_no_secret_on_our_command_line(project, index):
    working("landlock")
    index.auth = ("me", "dummy-Pa55word")
    publish(index, "1.0")
    library.write(project)
    project.write(
        "look.py",
        """
        import os
        process, line = "self", ""
        while "--index-url" not in line:
            process = open(f"/proc/{process}/stat").read().rpartition(")")[2].split()[1]
            line = open(f"/proc/{process}/cmdline").read()
        assert "Pa55" not in line and os.environ["TOKEN"] not in line
    """,
    )
    secrets = ("--index-url", index.url_with_credentials, "--env", "TOKEN=dummy-t0ken")
    done = project.run(
        "test", "--axis", "gadget", *secrets, "--", "python", "look.py", env={"FIXEDIN_SANDBOX": "landlock"}
    )
    assert done.returncode == 0, done.stdout + done.stderr
