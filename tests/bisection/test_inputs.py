"""Scripts, dates and tags as people have them."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from fixedin.bisect.commits import tag_of
from fixedin.bisect.script import read_repro
from fixedin.bisect.snapshots import read_snapshot
from fixedin.util.errors import InputError

BLOCK = '# /// script\n# requires-python = ">=3.10"\n# dependencies = ["NumPy<2", "six"]\n# ///\nprint("é")\n'


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_block_is_read_however_it_was_saved_and_yields_to_with(encoding):
    repro = read_repro(
        write("r.py", BLOCK.replace("\n", "\r\n").encode(encoding)), requirements=["numpy==2.0"]
    )
    assert (repro.requirements, repro.requires_python) == (("six", "numpy==2.0"), ">=3.10")
    assert repro.experiment.files == {"r.py": BLOCK.encode()}


def test_included_files_keep_their_places():
    write("bug/data/rows.csv", "1")
    write("shared.py", "")
    script = write("bug/r.py", "")
    assert read_repro(script, include=[Path("data")]).experiment.files.keys() == {"r.py", "data/rows.csv"}
    assert read_repro(script, include=[Path("bug")]).experiment.files.keys() == {"r.py", "data/rows.csv"}
    assert read_repro(script, include=[Path("shared.py")]).experiment.script == "bug/r.py"


def test_a_module_left_behind_is_pointed_out():
    write("helper.py", "")
    assert "--include helper.py" in read_repro(write("r.py", "import helper")).warnings[0]
    assert not read_repro("r.py", include=[Path("helper.py")]).warnings


def test_a_test_brings_pytest_and_its_conftest():
    write("conftest.py", "")
    repro = read_repro(write("test_a.py", "def test_a(): pass") + "::test_a")
    assert (repro.requirements, set(repro.experiment.files)) == (("pytest",), {"conftest.py", "test_a.py"})


@pytest.mark.parametrize(
    ("source", "test"),
    [
        ("def test_a(): assert False", "test_a"),
        ("import unittest\nclass A(unittest.TestCase):\n  def test_a(self): pass", "A::test_a"),
        (
            "import pytest\ndef test_a(): pass\nif __name__ == '__main__':\n  pytest.main([__file__])",
            "test_a",
        ),
    ],
)
def test_a_file_of_tests_is_refused_with_the_hint(source, test):
    with pytest.raises(InputError, match=f"t.py::{test}"):
        read_repro(write("t.py", source))


@pytest.mark.parametrize(
    "ending", ["test_a()", "unittest.main()", "sys.exit(pytest.main([__file__]))", "assert f() == 1"]
)
def test_a_script_that_runs_its_tests_is_taken(ending):
    assert read_repro(write("t.py", f"def test_a(): pass\n{ending}")).experiment.script == "t.py"


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        ("", {"match": "("}, "--match: .* not a regular expression"),
        ("", {"requirements": ["numpy=1"]}, "--with: .* not a requirement"),
        ("", {"variables": ["A B=1"]}, "--env"),
        ("", {"timeout": 0}, "--timeout"),
        ("", {"include": [Path("absent.csv")]}, "absent.csv: There is no such file"),
        ("# /// script\n# dependencies = 6\n# ///", {}, "r.py:2: `dependencies` cannot be 6"),
        ("# /// script\n# requires-python = 3.10\n# ///", {}, "r.py:2: `requires-python` cannot be"),
    ],
)
def test_bad_input_names_its_cause(source, options, complaint):
    with pytest.raises(InputError, match=complaint):
        read_repro(write("r.py", source), **options)


def test_a_day_is_its_last_second():
    assert read_snapshot("2024-06-01") == datetime(2024, 6, 1, 23, 59, 59, tzinfo=UTC)
    with pytest.raises(InputError, match="not a date"):
        read_snapshot("2024-13-01")


@pytest.mark.parametrize(
    "tag",
    ["v1.2.0", "1.2", "V1.2", "release/1.2.0", "rel_1_2_0", "e3_nn-1.2.0", "e3-nn/v1.2", "e3-nn==1.2.0"],
)
def test_a_release_is_found_under_any_usual_tag(tag):
    others = ["other-1.2.0", "v1.2.0rc1", "v1.2.1", "v11.2.0", "e3-nn-core-1.2.0", "nightly"]
    assert tag_of([*others, tag], "e3-nn", "1.2.0") == tag
    assert tag_of(others, "e3-nn", "1.2.0") is None
