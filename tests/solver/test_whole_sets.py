"""What `recommend` prints for made-up packages, installed by real pip and uv, and imported."""

import json
import subprocess
import sys

import pytest
from support import gadget
from uv import find_uv_bin

from fixedin.environments.index_urls import PYTORCH_INDEX


@pytest.fixture
def published(bench, index, monkeypatch):
    """`app` 1.0 needs a name that today's `store` has dropped, two requirements deep, and sets no cap."""
    monkeypatch.setenv("FIXEDIN_INDEX_URL", index.url)
    monkeypatch.setenv("FIXEDIN_HTTP_RETRIES", "0")
    index.publish(
        "app", "1.0", {"app.py": "import table"}, ["table", "plot; extra == 'viz'"], uploaded="2023-03-01"
    )
    index.publish("app", "2.0", {"app.py": ""}, ["table>=2"], uploaded="2025-03-01")
    index.publish("table", "1.0", {"table.py": "from store import old"}, ["store"], uploaded="2023-01-01")
    index.publish("table", "2.0", {"table.py": "from store import new"}, ["store"], uploaded="2025-01-01")
    index.publish("store", "1.0", {"store.py": "old = 1"}, uploaded="2022-06-01")
    index.publish("store", "2.0", {"store.py": "new = 1"}, uploaded="2024-06-01")
    index.publish("plot", "1.0", uploaded="2022-01-01")
    return bench


def recommended(bench, *arguments):
    code, printed = bench.run("recommend", *arguments, "--json")
    assert code == 0, printed
    return json.JSONDecoder().raw_decode(printed)[0]


def install(installer, index, file, target):
    pip = [sys.executable, "-m", "pip", "--isolated", "install", "--no-cache-dir", "--no-compile"]
    uv = [find_uv_bin(), "pip", "install", "--no-config", "--no-cache", "--python", sys.executable]
    command = [*(pip if installer == "pip" else uv), "--index-url", index.url, "--target", target, "-r", file]
    subprocess.run(command, check=True, capture_output=True)
    return {folder.name.removesuffix(".dist-info") for folder in target.glob("*.dist-info")}


@pytest.fixture(params=["uv", "pip"])
def installer(request):
    if request.param == "pip":
        pytest.importorskip("pip", reason="this environment has no pip")
    return request.param


def test_the_printed_file_alone_gives_an_environment_that_imports(published, index, installer, tmp_path):
    def imports(text, name):
        install(installer, index, published.write(f"{name}.txt", text), tmp_path / name)
        return subprocess.run([sys.executable, "-c", "import app"], cwd=tmp_path / name).returncode == 0

    assert published.run("releases", "app")[0] == 0
    assert not imports("app==1.0\ntable==1.0", "plain")
    assert imports(published.run("recommend", "app<2", "--offline")[1], "recommended")


def test_packages_that_no_table_has_are_read_from_the_index_with_their_extras(published):
    answer = recommended(published, "app[viz]==1.0")
    assert answer["requirements"] == ["app[viz]==1.0", "plot==1.0", "store==1.0", "table==1.0"]
    assert answer["reasons"]["store"] == "as of 2023-03-01, for table 1.0"
    assert (answer["open"], answer["warnings"]) == ([], [])
    assert "app[vis] is misspelt" in recommended(published, "app[vis]==1.0")["warnings"][0]
    assert recommended(published, "app")["requirements"] == ["app==2.0", "store==2.0", "table==2.0"]


def test_a_compiled_package_takes_a_later_wheel_over_the_source_of_its_time(published, index):
    index.publish("scorer", "1.0", requires=["masks"], uploaded="2022-02-01")
    index.publish("masks", "1.0", sdist=True, uploaded="2022-01-01")
    index.publish("masks", "2.0", tag="py3-none-manylinux2014_x86_64", uploaded="2023-08-01")
    assert "masks==2.0" in recommended(published, "scorer")["requirements"]
    assert "masks==1.0" in recommended(published, "scorer", "masks==1.0")["requirements"]


def test_with_no_index_they_are_passed_through_and_marked(published, index):
    answer = recommended(published, "app[viz]<2", "--offline")
    assert (answer["requirements"], answer["open"]) == (["app[viz]<2"], ["app"])
    assert index.requests == []
    assert "app[viz]<2  # not checked" in published.run("recommend", "app[viz]<2", "--offline")[1]

    index.auth = ("someone", "else")
    answer = recommended(published, "app")
    assert answer["requirements"] == ["app"] and "it answered 401" in answer["warnings"][0]


def test_a_misspelt_name_is_an_error_and_a_private_one_is_passed_through(published, index):
    index.publish("accelerate", "1.0")
    published.run("releases", "accelerate")
    code, said = published.run("recommend", "acelerate")
    assert code == 2 and "Did you mean 'accelerate'?" in said
    answer = recommended(published, "accelerate", "inhouse>=3")
    assert answer["requirements"] == ["accelerate==1.0", "inhouse>=3"]
    assert "The index has no inhouse" in answer["warnings"][0]


def test_a_file_gives_its_bounds_extras_and_constraints(published):
    published.write("caps.txt", "store<2\nunused<1\n")
    file = published.write("wanted.txt", "-c caps.txt\napp[viz]<2  # ours\nplot; python_version < '3.0'\n")
    assert recommended(published, "-r", file, "--python", "3.11")["requirements"] == [
        "app[viz]==1.0",
        "plot==1.0",
        "store==1.0",
        "table==1.0",
    ]
    code, said = published.run("recommend", "-r", file, "store>=2")
    assert code == 1 and "store<2" in said and "store>=2" in said


def test_a_build_is_installed_from_its_own_index_and_the_rest_from_the_usual_one(
    published, index, installer, tmp_path
):
    gadget.publish_torch(index, "2.1.2")
    index.publish("torch", "2.1.2+cu118", requires=["store"], build="cu118")
    index.publish("store", "0.5", build="cu118")  # PyTorch's index has a few old releases of other packages
    published.run("releases", "torch", "store")
    text = published.run("recommend", "torch", "store==2.0", "--cuda", "cu118", "--python", "3.11")[1]
    file = published.write("set.txt", text.replace(PYTORCH_INDEX, index.torch_url))
    assert install(installer, index, file, tmp_path / "site") == {"torch-2.1.2+cu118", "store-2.0"}
