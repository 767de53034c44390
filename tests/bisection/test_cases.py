"""The public bugs that are quickest to bisect, on the real index. `nox -s cases` runs them all."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

RUNNER = Path(__file__).parents[2] / "benchmarks/cases.py"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return os.environ.get("FIXEDIN_CACHE_DIR") or tmp_path_factory.mktemp("cache")


@pytest.mark.network
@pytest.mark.parametrize(
    "name",
    [
        "fsspec-import-on-python38",
        *(pytest.param(name, marks=pytest.mark.long) for name in ("pyyaml-dot-float", "numpy-zipf-hang")),
    ],
)
def test_a_public_bug_gives_its_known_answer(name, cache):
    command = [sys.executable, RUNNER, name, "--", "--backend", "venv", "--cache-dir", cache, "--repeats=1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1 of 1 as expected" in done.stdout
