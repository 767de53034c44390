"""The disk budget, and the cache commands."""

import secrets
import time
from contextlib import ExitStack

import pytest
from support import gadget
from support.gadget import JAMMED, add_bug, publish, verdicts

from fixedin.environments.cache import Cache, CacheEntry, OverBudget, checksummed
from fixedin.util import fs

TORCHES = ["2.0.0", "2.1.0", "2.2.0", "2.3.0"]


def put(cache, leases, name, size, needs=()):
    def make(folder, reserve):
        reserve(size)
        return CacheEntry(size=size, checksum=checksummed(folder).checksum, needs=needs)

    cache.obtain(leases, name, make)


def test_the_least_recently_used_goes_first_and_never_one_in_use(tmp_path):
    cache = Cache(tmp_path, 300)
    with ExitStack() as in_use:
        put(cache, in_use, "packages/held", 100)
        for name in ("old", "recent", "old", "new"):
            with ExitStack() as leases:
                put(cache, leases, f"packages/{name}", 100)
        assert set(cache.entries()) == {"packages/held", "packages/old", "packages/new"}
        with ExitStack() as leases, pytest.raises(OverBudget, match="too small"):
            put(cache, leases, "packages/huge", 250)
        assert "packages/held" in cache.entries()


def test_an_entry_goes_with_those_that_link_to_it_or_not_at_all(tmp_path):
    cache = Cache(tmp_path, 1000)
    with ExitStack() as leases:
        put(cache, leases, "packages/a", 100)
    with ExitStack() as leases:
        put(cache, leases, "environments/e", 1, needs=("packages/a",))
        assert cache.prune(lambda name: name == "packages/a") == 0
    assert cache.prune(lambda name: name == "packages/a") == 101


def test_a_matrix_passes_through_a_small_budget(project, index):
    publish(index, "1.0", JAMMED)
    for version in TORCHES:
        gadget.publish_torch(index, version, padding=40 * 10**6)
    add_bug(project, {"gadget": "1.0", "torch": TORCHES[0]}, [{"torch": version} for version in TORCHES[1:]])
    stranger = project.cache / "not ours.txt"
    project.cache.mkdir()
    stranger.write_text("mine")

    process, peak = project.start("run", "--json", "--disk-budget", "130MB"), 0
    while process.poll() is None:
        peak = max(peak, fs.disk_usage(project.cache))
        time.sleep(0.01)

    assert process.returncode == 0, process.stderr.read()
    assert 40 * 10**6 < peak <= 130 * 10**6
    assert len(gadget.records(project)) == 4
    assert len([name for name in index.downloads if name.startswith("torch")]) == 4
    refused = project.run("run", "--force", "--disk-budget", "20MB")
    assert (refused.returncode, "--disk-budget" in refused.stderr) == (3, True)
    assert project.json("cache", "prune")["used"] == 0
    assert stranger.read_text() == "mine"


def test_pruning_environments_keeps_downloads(project, index):
    gadget.story(project, index)
    assert project.json("plan")["estimate"]["download"] > 0
    project.json("run")
    assert project.json("plan")["estimate"]["download"] == 0
    assert project.json("cache", "info")["kinds"]["environments"]["entries"] == 2

    project.json("cache", "prune", "--environments")

    assert "environments" not in project.json("cache", "info")["kinds"]
    assert verdicts(project.json("run", "--force")) == {"1.0": "fail", "2.0": "pass"}
    assert len(index.downloads) == 2


def test_a_cache_removes_its_own_images_and_no_others(docker_project, docker_client, index, tmp_path):
    publish(index, "1.0", JAMMED, top=f"# {secrets.token_hex()}")
    publish(index, "2.0", top=f"# {secrets.token_hex()}")
    add_bug(docker_project)
    [others] = docker_project.json("build")["images"]
    add_bug(docker_project, cells=["2.0"])
    second = {"FIXEDIN_CACHE_DIR": tmp_path / "second"}
    _, own = docker_project.json("build", env=second)["images"]

    docker_project.json("cache", "prune", env=second)

    tags = {tag for image in docker_client.api.images() for tag in image["RepoTags"] or ()}
    assert (others["image"] in tags, own["image"] in tags) == (True, False)


def test_loose_files_are_weighed_again_before_a_large_entry_but_not_for_every_one(tmp_path, monkeypatch):
    now = [0.0]

    def slow_weigh(folder, weigh=fs.disk_usage):
        now[0] += 1
        return weigh(folder)

    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(fs, "disk_usage", slow_weigh)
    cache = Cache(tmp_path, 10**10)
    assert cache.loose_bytes() == 0
    (tmp_path / "uv").mkdir()
    (tmp_path / "uv/wheel").write_bytes(secrets.token_bytes(10**5))
    with ExitStack() as leases:
        put(cache, leases, "packages/soon", 10**9)
        assert cache.loose_bytes() == 0
        now[0] += 600
        put(cache, leases, "packages/later", 10**9)
        assert cache.loose_bytes() >= 10**5
