"""The workflows pass their linters, and their shell steps work against a bare repository."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support import gadget
from support.github import GitHub
from support.nvml import gpu, machine

from fixedin.environments import conda
from fixedin.util.errors import InfrastructureError
from fixedin.workspace.release_table import load_table

ROOT = Path(__file__).parents[2]
WORKFLOWS = sorted((ROOT / ".github/workflows").glob("*.yml"))


def test_zizmor_finds_nothing():
    command = [Path(sys.executable).with_name("zizmor"), "--offline", "--persona=pedantic", *WORKFLOWS]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_actionlint_and_shellcheck_find_nothing(tmp_path):
    path = os.environ["PATH"]
    if not (shutil.which("actionlint") and shutil.which("shellcheck")):
        places = {"runs_at": None, "cache": tmp_path, "downloads": tmp_path / "downloads"}
        try:
            conda.install(["actionlint", "shellcheck"], tmp_path / "tools", **places)
        except InfrastructureError as fault:
            pytest.skip(f"actionlint is not installed, and conda-forge is out of reach: {fault.problem}")
        path = f"{tmp_path / 'tools/bin'}{os.pathsep}{path}"
    for command in (["actionlint", *WORKFLOWS], ["shellcheck", *ROOT.glob(".github/scripts/*.sh")]):
        done = subprocess.run(command, capture_output=True, text=True, env={"PATH": path})
        assert done.returncode == 0, done.stdout + done.stderr


def test_the_workflows_suit_their_runners():
    watch, bugs = (
        yaml.safe_load((ROOT / f".github/workflows/{name}.yml").read_text()) for name in ("watch", "bugs")
    )
    night = watch["jobs"]["watch"]["steps"]
    # With `auto`, an engine that is down would put unread releases on the host.
    assert any(step.get("env", {}).get("FIXEDIN_BACKEND", "").endswith("'docker' }}") for step in night)
    # setup-python has no builds for other systems, and a hosted runner's disk is too small for images.
    for steps in (night, bugs["jobs"]["gpu"]["steps"]):
        assert [
            "github-hosted" in step["if"] for step in steps if "setup-python" in step.get("uses", "")
        ] == [True]
    site, deploy = watch["jobs"]["site"], watch["jobs"]["deploy"]
    assert site["steps"][-1]["with"]["name"] == site["outputs"]["artifact"]
    assert "github.run_attempt" in site["outputs"]["artifact"]  # or a second attempt could not deploy
    assert deploy["steps"][-1]["with"]["artifact_name"] == "${{ needs.site.outputs.artifact }}"
    assert "--backend venv" in bugs["jobs"]["cpu"]["steps"][-1]["run"]


def test_init_adds_workflows_and_overwrites_nothing(project):
    project.write("noxfile.py", "# mine")
    done = project.run("init", "--ci", "github")
    assert (done.returncode, "noxfile.py" in done.stderr) == (2, True)
    assert not (project.root / ".github").exists()
    for source in ("fixedin", "git+https://me:s3cret@host.invalid/fixedin"):
        done = project.run("init", "new", "--ci", "github", "--source", source)
        assert (done.returncode, "s3cret" in done.stderr) == (2, False)
    written = project.json("init", "new", "--ci", "github", "--source", "./vendor/fixedin.whl")["files"]
    assert {"matrix.yaml", "x.py", ".github/workflows/watch.yml"} <= set(written)
    assert 'SOURCE = "./vendor/fixedin.whl"' in (project.root / "new/noxfile.py").read_text()


def test_a_watch_is_sharded_merged_announced_and_committed(project, index, inbox, tmp_path):
    project.set_matrix({"gadget": ">=1", "widget": ">=1"})
    for name in ("gadget", "widget"):
        gadget.publish(index, "1.0", gadget.JAMMED, name=name)
        gadget.publish(index, "2.0", name=name)
        script = gadget.SCRIPT.replace("gadget", name)
        gadget.add_bug(project, {name: "1.0"}, [{name: "2.0"}], id=f"{name}-jam", script=script)
    project.json("releases")
    project.json("run")
    github = GitHub(project, tmp_path)
    gadget.publish(index, "3.0", gadget.JAMMED)
    gadget.publish(index, "3.0", name="widget")

    for shard, failed in (("1", 1), ("2", 0)):
        where = github.check_out(f"runner-{shard}")
        assert github.run(where, "watch", "watch", SHARD=shard, SHARDS="2", **machine(gpu("T4"))) == [
            failed,
            0,
        ]
    assert "gadget-jam is back in gadget 3.0" in (tmp_path / "summary.md").read_text()
    (tmp_path / "out").rename(tmp_path / "shards")  # as the artifacts travel

    # Meanwhile someone pushes a record, and with it tables that differ from the night's.
    publisher = github.check_out("publisher")
    gadget.publish(index, "1.5", name="widget")
    project.json("run", "--bug", "widget-jam", "--pin", "widget==1.5")
    github.push(project.root)
    assert github.run(publisher, "watch", "publish", **inbox.github, **inbox.webhook) == [0, 0, 0]
    assert (len(inbox.issues), len(inbox.messages)) == (1, 1)

    tip = github.check_out("tip")
    verdicts = gadget.verdicts(project.json("show", "widget-jam", cwd=tip), "widget")
    assert verdicts == {"1.0": "fail", "1.5": "pass", "2.0": "pass", "3.0": "pass"}
    assert project.run("report", "--check", cwd=tip).returncode == 0
    assert load_table(tip).releases("widget")[-1].version == "3.0"
    assert github.run(tip, "watch", "site") == [0]
    assert (tip / "site/index.html").is_file()
    quiet = project.json("watch", cwd=tip)
    assert (quiet["cells"], quiet["events"], quiet["pending"]) == ([], [], [])
    head = github.git(github.bare, "rev-parse", "main")
    subprocess.run(["bash", ".github/scripts/commit-results.sh"], cwd=tip, env=github.env, check=True)
    assert github.git(github.bare, "rev-parse", "main") == head


def test_a_pull_request_runs_only_its_bugs(project, index, tmp_path):
    gadget.publish(index, "1.0", gadget.JAMMED)
    for name in ("changed", "untouched", "removed"):
        gadget.add_bug(project, id=name)
    github = GitHub(project, tmp_path)
    project.write("repros/changed/data with spaces.txt", "new")
    shutil.rmtree(project.root / "repros/removed")
    github.commit(project.root)
    assert github.run(project.root, "bugs", "cpu") == [0]
    assert [record["cell"]["bug"] for record in gadget.records(project)] == ["changed"]
