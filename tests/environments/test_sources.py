"""Private packages."""

import pytest
from support import gadget
from support.gadget import JAMMED, add_bug, locked, publish, verdicts
from support.index import Index

from fixedin.util.git import git

LISTED = {"default": {"cells": "listed"}}
BACKEND = """
import os, zipfile
def build_wheel(folder, config_settings=None, metadata_directory=None):
    name = "gadget-1.0-py3-none-any.whl"
    info = "gadget-1.0.dist-info/"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.write("gadget.py")
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: gadget\\nVersion: 1.0\\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(info + "RECORD", "gadget.py,,\\n")
    return name
"""
PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
name = "gadget"
version = "1.0"
"""


def write_tree(project, spin):
    project.write("own tree/pyproject.toml", PYPROJECT)
    project.write("own tree/backend.py", BACKEND)
    return project.write("own tree/gadget.py", f"def idle(): pass\ndef spin(): {spin}\n").parent


def test_a_named_index_serves_pins_and_dependencies_and_shuts_out_namesakes(project, index):
    publish(index, "1.0")
    index.publish("inner", "9.0")
    index.publish("public", "1.0")
    with Index(auth=("robot", "s3cret token")) as private:
        publish(private, "1.0", JAMMED, requires=["inner", "public"])
        private.publish("inner", "1.0", uploaded="2025-01-01")
        private.publish("public", "5.0")
        project.set_matrix(
            {}, sources={"gadget": {"index": "corp"}, "inner": {"index": "corp"}}, profiles=LISTED
        )
        add_bug(project)
        missing = project.run("run")
        output = project.json("run", env={"FIXEDIN_INDEX_CORP_URL": private.url_with_credentials})

    assert (missing.returncode, "FIXEDIN_INDEX_CORP_URL" in missing.stderr) == (2, True)
    assert verdicts(output) == {"1.0": "fail"}
    assert locked(project, gadget="1.0") == {"gadget": "1.0", "inner": "1.0", "public": "1.0"}
    assert not any("/gadget" in path or "/inner" in path for path in index.requests)
    assert b"s3cret" not in b"".join(gadget.tracked(project).values())


def test_a_wheel_folder(project):
    with Index() as scratch:
        files = [publish(scratch, "1.0", JAMMED, requires=["inner"]), publish(scratch, "2.0")]
        for file in (*files, scratch.publish("inner", "1.0")):
            project.write(f"my wheels/{file.filename}", file.data)
    project.set_matrix(
        {"gadget": ">=1"}, sources={name: {"wheels": "my wheels"} for name in ("gadget", "inner")}
    )
    add_bug(project)
    assert verdicts(project.json("run")) == {"1.0": "fail", "2.0": "pass"}
    assert str(project.root).encode() not in b"".join(gadget.tracked(project).values())


def test_a_path_is_measured_again_when_it_is_edited(project):
    write_tree(project, JAMMED)
    project.set_matrix({}, sources={"gadget": {"path": "own tree"}}, profiles=LISTED)
    add_bug(project)
    assert verdicts(project.json("run")) == {"1.0": "fail"}
    assert project.json("run")["cells"][0]["reused"]

    write_tree(project, "pass")
    [cell] = project.json("run", code=1)["cells"]
    assert (cell["verdict"], cell["contradicts"]) == ("pass", None)


def commit_all(folder, message):
    git(folder, "init", "-q")
    git(folder, "add", ".")
    git(folder, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", message)
    return git(folder, "rev-parse", "HEAD")


def test_a_git_commit_is_that_commit(project):
    commit = commit_all(write_tree(project, JAMMED), "Jam")
    commit_all(write_tree(project, "pass"), "Fix")
    project.set_matrix({}, sources={"gadget": {"git": "own tree", "commit": commit}}, profiles=LISTED)
    add_bug(project)
    assert verdicts(project.json("run")) == {"1.0": "fail"}


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ({"wheels": "absent"}, "There is no folder"),
        ({"git": ".", "commit": "main"}, "full hash"),
        ({"path": ".", "index": "corp"}, "exactly one"),
        ({"path": "repros"}, "no pyproject.toml"),
    ],
)
def test_a_bad_source_names_its_line(project, source, said):
    project.set_matrix({}, sources={"gadget": source})
    add_bug(project)
    done = project.run("run")
    assert (done.returncode, said in done.stderr, "matrix.yaml:" in done.stderr) == (2, True, True), (
        done.stderr
    )


@pytest.mark.parametrize("kind", ["git", "path"])
def test_a_git_hook_does_not_lead_git_into_the_users_repository(project, tmp_path, kind):
    tree, own = write_tree(project, JAMMED), tmp_path / "own"
    own.mkdir()
    (own / "notes.txt").write_text("mine")
    commit = commit_all(tree, "Jam")
    commit_all(own, "Mine")
    before = {path: path.read_bytes() for path in own.rglob("*") if path.is_file()}
    source = {"git": "own tree", "commit": commit} if kind == "git" else {"path": "own tree"}
    project.set_matrix({}, sources={"gadget": source}, profiles=LISTED)
    add_bug(project)

    hook = {
        "GIT_DIR": own / ".git",
        "GIT_INDEX_FILE": own / ".git/index",
        "GIT_OBJECT_DIRECTORY": own / ".git/objects",
    }
    assert [cell["pins"] for cell in project.json("plan", env=hook)["cells"]] == [{"gadget": "1.0"}]
    assert {path: path.read_bytes() for path in own.rglob("*") if path.is_file()} == before
