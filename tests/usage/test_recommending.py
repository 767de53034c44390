"""`recommend --project`, on the real table of releases and the real API histories."""

import json
import os
from datetime import datetime

import pytest
from packaging.specifiers import SpecifierSet

from fixedin.cli import main
from fixedin.environments.rules import exact_pins
from fixedin.util.git import git

HELD = ("--python", "3.10", "--hold", "torch==2.4.1")
LIBRARY = {f"lib/part{number}.py": "import torch" for number in range(6)} | {"lib/__init__.py": ""}


def exit_code(*options):
    with pytest.raises(SystemExit) as ended:
        main(["recommend", "--project", ".", *options])
    return ended.value.code


@pytest.fixture
def recommend(frozen, scan, capsys):
    def recommend(files, *options, code=0):
        scan(files)
        assert exit_code("--offline", "--json", *options) == code
        answer = json.loads(capsys.readouterr().out)
        return answer | {"pins": exact_pins(answer["requirements"])}

    return recommend


def blockers(answer):
    return [(each["package"], each["name"], each["needs"], each["places"]) for each in answer["blockers"]]


def test_with_no_dependency_file_the_imports_are_added_at_releases_that_have_their_names(recommend):
    code = "import yaml, mystery\nfrom transformers import LlamaModel, top_k_top_p_filtering"
    answer = recommend(code, *HELD)
    assert answer["pins"]["transformers"] in SpecifierSet(">=4.28,<4.39")
    assert "pyyaml" in answer["pins"]
    assert answer["pins"]["huggingface-hub"] in SpecifierSet("<0.22")  # of their time, though no name says so
    assert not any("mystery" in line for line in answer["requirements"])
    assert any(line.startswith("train.py:1 imports mystery") for line in answer["warnings"])


def test_a_name_that_the_held_release_lacks_blocks_with_its_place(recommend):
    files = LIBRARY | {
        "lib/__init__.py": "from . import old",
        "lib/old.py": "x = 1\nfrom torch._six import inf",
    }
    answer = recommend(files, *HELD, code=1)
    assert blockers(answer) == [("torch", "torch._six.inf", "<2.0.0", [{"file": "lib/old.py", "line": 2}])]
    assert recommend(files, "--python", "3.10")["pins"]["torch"] in SpecifierSet("<2")


def test_a_stray_module_or_a_test_blocks_nothing_and_adds_nothing_heavy(recommend):
    stray = {
        "lib/old.py": "import jax\nfrom torch._six import inf",
        "tests/test_a.py": "import torch._six, timm",
    }
    answer = recommend(LIBRARY | stray, *HELD)
    assert "lib/old.py:2 uses torch._six.inf, which needs torch<2.0.0" in answer["warnings"]
    assert not any(line.startswith(("jax", "timm")) for line in answer["requirements"])


def test_names_that_no_one_release_has_are_both_named(recommend):
    answer = recommend("from transformers import top_k_top_p_filtering, Gemma2Model", *HELD, code=1)
    names = {each["name"] for each in answer["blockers"]}
    assert names == {"transformers.top_k_top_p_filtering", "transformers.Gemma2Model"}


def test_a_name_that_python_removed_chooses_the_python_or_blocks_it(recommend):
    code = "import torch\nfrom collections import Mapping"
    assert recommend(code)["python"] in SpecifierSet("<3.10")
    assert blockers(recommend(code, *HELD, code=1))[0][:3] == ("python", "collections.Mapping", "<3.10")


def test_the_projects_own_pins_are_kept_or_refused_unless_they_are_relaxed(recommend):
    files = {"train.py": "import torch, tqdm", "requirements.txt": "torch==1.13.1\ntqdm==4.64.1"}
    assert recommend(files)["pins"].items() >= {("torch", "1.13.1"), ("tqdm", "4.64.1")}
    assert "1.13.1" in recommend(files, *HELD, code=1)["problem"]
    relaxed = recommend(files, *HELD, "--relax")
    assert relaxed["pins"].items() >= {("torch", "2.4.1"), ("tqdm", "4.64.1")}
    assert "The project's torch==1.13.1 cannot be kept." in relaxed["warnings"]


def test_the_last_commit_or_else_the_files_date_a_project(recommend, scan, tmp_path):
    scan("import pandas")
    assert recommend({}, *HELD)["pins"]["pandas"] in SpecifierSet(">=2.2")
    os.utime(tmp_path / "train.py", (0, datetime(2023, 2, 1).timestamp()))
    assert recommend({}, *HELD)["pins"]["pandas"] == "1.5.3"
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", "train.py")
    git(
        tmp_path,
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.com",
        "commit",
        "-mx",
        "--date=2022-08-01T12:00",
    )
    assert recommend({}, *HELD)["pins"]["pandas"] == "1.4.3"


def test_a_folder_with_no_code_is_refused(frozen, capsys):
    assert exit_code() == 2
    assert "no Python file" in capsys.readouterr().err


def test_a_release_that_the_projects_time_chose_says_so(recommend, scan, tmp_path):
    scan("import torch, datasets")
    os.utime(tmp_path / "train.py", (0, datetime(2023, 4, 15).timestamp()))
    assert recommend({}, *HELD)["reasons"]["datasets"] == "of the time of the project"
