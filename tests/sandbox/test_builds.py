"""Source builds and the build of a user's project: no credential, no file of the user's, no network."""

import pytest
from support import library
from support.gadget import JAMMED, add_bug, locked, publish
from support.sandboxes import MECHANISMS, working

from fixedin.util.git import git

PASSWORD = "dummy-Pa55word"
LOOKS_FOR_CREDENTIALS = """
import os, pathlib
seen = repr(dict(os.environ))
for folder in (os.environ["HOME"], os.environ["TMPDIR"], "."):
    seen += "".join(path.read_text(errors="replace") for path in pathlib.Path(folder).rglob("*netrc"))
assert "dummy-" + "Pa55" not in seen and "NETRC" not in seen, "a credential is here"
"""


@pytest.mark.parametrize("sandbox", [*MECHANISMS, "off"])
def test_no_build_sees_a_credential_not_even_one_for_resolving(project, index, tmp_path, sandbox):
    on_build = LOOKS_FOR_CREDENTIALS
    if sandbox != "off":
        working(sandbox)
        on_build += f"assert not os.access('{tmp_path}/netrc', os.F_OK) or os.system('cat {tmp_path}/netrc')"
    (tmp_path / "netrc").write_text(f"machine other.invalid login me password {PASSWORD}\n")
    index.auth = ("me", PASSWORD)
    source = {"sdist": True, "static_metadata": False, "on_build": on_build}
    index.publish("tool", "1.0", **source)
    index.publish("helper", "1.0", requires=["leaf"], build_requires=["tool"], **source)
    index.publish("leaf", "1.0")
    publish(index, "1.0", JAMMED, requires=["helper"], **source)
    add_bug(project)
    env = {"FIXEDIN_INDEX_URL": index.url_with_credentials, "NETRC": tmp_path / "netrc"}
    env |= {"FIXEDIN_SANDBOX": sandbox, "HTTPS_PROXY": index.url_with_credentials}

    [cell] = project.json("run", env=env)["cells"]

    assert (cell["verdict"], sorted(locked(project, gadget="1.0"))) == ("fail", ["gadget", "helper", "leaf"])


def test_a_failed_build_is_the_packages_fault_unless_the_sandbox_refused_it(project, index):
    working()
    publish(index, "1.0", JAMMED)
    fetches = f"import urllib.request; urllib.request.urlopen('{index.url}secret/')"
    publish(index, "2.0", sdist=True, static_metadata=False, on_build=fetches)
    # As a compiler quotes the source of a package that downloads models.
    publish(
        index, "3.0", build_fails=True, on_build="print('warning: \"Failed to fetch\" | connection reset')"
    )
    publish(index, "4.0", sdist=True, build_requires=["gadget==4.0"])
    add_bug(project, cells=["2.0", "3.0", "4.0"])

    cells = project.json("run", env={"FIXEDIN_SANDBOX": None})["cells"]

    found = {cell["pins"]["gadget"]: (cell["verdict"], cell["reason"]) for cell in cells}
    assert found["2.0"][0] == "skipped" and "--no-sandbox" in found["2.0"][1]
    assert found["3.0"] == (
        "uninstallable",
        "gadget 3.0 does not build: RuntimeError: this package cannot be built",
    )
    assert found["4.0"] == ("uninstallable", "gadget 4.0 does not build: its tools need gadget 4.0 itself")
    assert "/simple/secret/" not in index.requests


@pytest.mark.parametrize("sandbox", MECHANISMS)
def test_a_backend_may_replace_the_folder_for_its_wheel_as_old_setuptools_does(project, index, sandbox):
    working(sandbox)
    replaces = "import os, sys\nfolder = sys._getframe(1).f_locals['wheel_directory']\n"
    publish(index, "1.0", JAMMED, sdist=True, on_build=replaces + "os.rmdir(folder); os.mkdir(folder)")
    add_bug(project)
    [cell] = project.json("run", env={"FIXEDIN_SANDBOX": sandbox})["cells"]
    assert cell["verdict"] == "fail"


@pytest.mark.parametrize("sandbox", MECHANISMS)
@pytest.mark.parametrize("folder", ["sys.prefix", "os.path.dirname(os.__file__)"])
def test_a_build_that_may_not_write_beside_its_tools_gets_no_verdict(project, index, sandbox, folder):
    working(sandbox)
    publish(index, "1.0", JAMMED, sdist=True, on_build=f"import os, sys; open({folder} + '/note', 'w')")
    add_bug(project)
    [cell] = project.json("run", env={"FIXEDIN_SANDBOX": sandbox})["cells"]
    assert cell["verdict"] == "skipped" and "--no-sandbox" in cell["reason"]


def test_a_source_package_is_read_and_built_once_along_a_row(project, index, tmp_path):
    counts = f"open('{tmp_path}/builds', 'a').write('x')"
    index.publish("helper", "1.0", sdist=True, static_metadata=False, on_build=counts)
    for version in ("1.0", "2.0", "3.0"):
        publish(index, version, JAMMED, requires=["helper"])
    add_bug(project, cells=["2.0", "3.0"])
    project.json("run", env={"FIXEDIN_SANDBOX": "off"})
    assert (tmp_path / "builds").read_text() == "xx"  # for the metadata, and for the wheel


@pytest.mark.parametrize(
    ("name", "setup", "was_asked"),
    [("lit", "setup()", False), ("lit", "setup(setup_requires=['tool'])", True), ("other", "setup()", True)],
)
def test_only_a_package_of_the_catalogue_is_built_unasked(project, index, name, setup, was_asked):
    backend = "import sys; sys.path.append('.')\nfrom backend import *\n"
    backend += "def get_requires_for_build_wheel(settings): return ['tool']\n"
    index.publish("setuptools", "70.0", {"setuptools/build_meta.py": backend})
    index.publish("wheel", "1.0")
    index.publish("tool", "1.0")
    pyproject = "[build-system]\nbuild-backend = 'setuptools.build_meta'\n"
    index.publish(name, "1.0", sdist=True, sources={"pyproject.toml": pyproject, "setup.py": setup})
    publish(index, "1.0", JAMMED, requires=[name])
    add_bug(project)
    [cell] = project.json("run")["cells"]
    assert (cell["verdict"], "/simple/tool/" in index.requests) == ("fail", was_asked)


def test_build_tools_are_dated_on_an_index_with_no_upload_times(project, index):
    index.publish("tool", "1.0", uploaded="2022-01-01")
    index.publish("tool", "2.0", uploaded="2024-01-01")
    on_build = "import tool; assert tool.__version__ == '1.0'"
    publish(index, "1.0", JAMMED, sdist=True, build_requires=["tool"], on_build=on_build)
    add_bug(project)
    project.json("releases", "tool")
    index.html_only = True
    assert project.json("run", "--refresh")["cells"][0]["verdict"] == "fail"


def test_a_projects_build_reads_its_tags_and_nothing_else_of_the_checkout(project, index):
    working()
    publish(index, "1.0")
    on_build = f"""
import os, subprocess
assert subprocess.check_output(["git", "describe", "--tags"]) == b"v0.1\\n"
assert os.system("cat {project.root}/.git/config")
"""
    library.write(project, on_build=on_build)
    git(project.root, "init", "--quiet")
    git(project.root, "add", ".")
    git(project.root, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Start")
    git(project.root, "tag", "v0.1")
    done = project.run(
        "test", "--project", ".", "--axis", "gadget", *library.WORK, env={"FIXEDIN_SANDBOX": None}
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("asks", "code", "said"),
    [
        ("return ['tool']", 0, "gadget>=1.0"),
        ("raise RuntimeError('no compiler')", 2, "no compiler"),
        ("return [3]", 2, "names no list of requirements"),
    ],
)
def test_a_backend_gets_the_tools_that_it_asks_for_in_a_process_of_its_own(project, index, asks, code, said):
    publish(index, "1.0")
    index.publish("tool", "1.0")
    library.write(project, on_build="import os, tool; assert 'ASKED' not in os.environ")
    hook = f"def get_requires_for_build_wheel(settings):\n    os.environ['ASKED'] = '1'\n    {asks}\n"
    project.write("backend.py", library.BACKEND + hook)
    done = project.run("test", "--project", ".", "--axis", "gadget", *library.WORK)
    assert done.returncode == code, done.stderr
    assert said in done.stdout + done.stderr
