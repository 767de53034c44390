"""Which cells there are, and what bad input gets."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import gadget
from support.gadget import add_bug, publish

from fixedin.planning.selection import Point, shard
from fixedin.search.companions import move_companions
from fixedin.workspace.load import catalogue_root


@pytest.fixture
def two_axes(project, index):
    for version in ("1.9", "1.9.1", "1.10", "1.10.1", "2.0rc1"):
        publish(index, version)
    for version in ("1.0", "2.0"):
        index.publish("helper", version)
    profiles = {name: {"cells": name} for name in ("listed", "sweep", "all")}
    project.set_matrix(
        {"Gadget": {"versions": ">=1.9", "sample": "minor"}, "helper": ">=1"}, profiles=profiles
    )
    add_bug(project, {"gadget": "v1.9.0", "helper": "1.0"}, [{"gadget": "1.9.1", "helper": "2.0"}])
    return project


def planned(project, *arguments):
    return {" ".join(cell["pins"].values()) for cell in project.json("plan", *arguments)["cells"]}


def test_listed_sweep_and_all(two_axes, index):
    listed = {"1.9 1.0", "1.9.1 2.0"}
    assert planned(two_axes, "--profile", "listed") == listed
    assert planned(two_axes, "--profile", "sweep") == listed | {"1.9.1 1.0", "1.10.1 1.0", "1.9 2.0"}
    assert planned(two_axes, "--profile", "all") == {
        f"{a} {b}" for a in ("1.9", "1.9.1", "1.10.1") for b in ("1.0", "2.0")
    }
    assert planned(two_axes, "--profile", "listed", "--pin", "GADGET==1.10") == {"1.10 1.0", "1.10 2.0"}
    assert index.downloads == []


def test_a_profile_can_sample_in_place_of_the_packages(two_axes):
    profiles = {sample: {"cells": "sweep", "sample": sample} for sample in ("all", "minor")}
    two_axes.set_matrix({"gadget": ">=1.10", "helper": "==1.0"}, profiles=profiles)
    assert planned(two_axes, "--profile", "all") - planned(two_axes, "--profile", "minor") == {"1.10 1.0"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--profile", "swep"], "Did you mean 'sweep'"),
        (["--bug", "../jam"], "is a path"),
        (["--pin", "gadget"], "is not a pin"),
        (["--pin", "gadget==7"], "has no release 7"),
        (["--pin", "other==1"], "No cell is left"),
        (["--pin", "torch==2.0.0+cu118"], "--cuda cu118"),
        (["--shard", "3/2"], "is not a shard"),
        (["--backend", "dokcer"], "Did you mean 'docker'"),
        (["--disk-budget", "lots"], "--disk-budget"),
        (["--python", "no-such-python"], "is not a Python interpreter"),
        (["--index-url", "nonsense"], "--index-url"),
    ],
)
def test_bad_arguments(two_axes, arguments, said):
    done = two_axes.run("run", *arguments)
    assert (done.returncode, said in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr


@pytest.mark.parametrize(
    ("matrix", "keys", "said"),
    [
        ("packages:\n  gadget: {versions: '>=9'}", {}, "matrix.yaml:2: No release of gadget matches"),
        ("packages:\n  gadget: {versions: [1.0, 1.5]}", {}, "matrix.yaml:2: gadget has no release 1.5"),
        ("packages:\n  trch: {versions: '>=1'}", {}, "matrix.yaml:2: The index has no package 'trch'"),
        ("rules:\n  - {when: gadget>9, add: [gadget], why: Old.}", {}, "matrix.yaml:2: No release of gadget"),
        ("version: 1", {"reported": {"gadgit": "1.0"}}, "bug.yaml:2: The index has no package 'gadgit'"),
        ("version: 1", {"reported": "3.0"}, "bug.yaml:2: gadget has no release 3.0"),
        ("version: 1", {"with_": ["helpr"]}, "The index has no package 'helpr'"),
    ],
)
def test_what_only_the_index_can_refute_names_its_line(project, index, matrix, keys, said):
    publish(index, "1.0")
    add_bug(project, **keys)
    project.write("matrix.yaml", matrix)
    done = project.run("plan")
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr


def test_a_plan_past_the_stated_size_is_refused(project, index):
    names = ["a", "b", "c", "d", "e", "f"]
    for name in names:
        for number in range(7):
            index.publish(name, f"{number}.0")
    project.set_matrix(dict.fromkeys(names, ">=0"))
    add_bug(project, dict.fromkeys(names, "1.0"))
    done = project.run("plan")
    assert (done.returncode, "more than 100,000 cells" in done.stderr) == (2, True)


BUILDS = {
    "T4": {"1.9.0": "cu102", "1.12.0": "cu102", "1.13.1": "cu117", "2.0.0": "cu117", "2.13.0": "cu130"},
    "V100": {"1.9.0": "cu102", "1.12.0": "cu102", "1.13.1": "cu117", "2.0.0": "cu117", "2.13.0": "cu126"},
    "A100": {"1.9.0": "cu111", "1.12.0": "cu113", "1.13.1": "cu117", "2.0.0": "cu117", "2.13.0": "cu130"},
    "H100": {"1.9.0": None, "1.12.0": None, "1.13.1": None, "2.0.0": "cu118", "2.13.0": "cu130"},
    "B200": {"1.9.0": None, "1.12.0": None, "1.13.1": None, "2.0.0": None, "2.13.0": "cu130"},
}


@pytest.mark.parametrize("gpu", BUILDS)
def test_plan_gives_the_build_or_the_reason_for_each_gpu(project, index, gpu):
    for version in BUILDS[gpu]:
        gadget.publish_torch(index, version)
    project.set_matrix({"torch": ">=1.9"}, torch_index=index.torch_url)
    add_bug(project, {"torch": "1.9.0"}, gpus=1)

    cells = project.json("plan", "--gpu", gpu)["cells"]

    assert {cell["pins"]["torch"]: None if cell["skip"] else cell["cuda"] for cell in cells} == BUILDS[gpu]
    assert all("it runs on" in cell["skip"] for cell in cells if cell["skip"])


@pytest.mark.network
def test_the_catalogue_plans_its_default_profile_on_the_real_index(project):
    env = {"FIXEDIN_INDEX_URL": None, "FIXEDIN_PYTHON": None}
    cells = project.json("plan", env=env, cwd=catalogue_root())["cells"]
    recorded = {path.name[:12] for path in catalogue_root().glob("results/records/*/*.json")}
    assert len({cell["pins"]["torch"] for cell in cells}) == 7
    if cells[0]["platform"] == "linux-x86_64":
        assert {cell["id"] for cell in cells if not cell["skip"]} <= recorded


POINTS = st.lists(
    st.tuples(st.sampled_from("abc"), st.sampled_from([None, "1.9.0", "2.0.0", "2.1.0"]), st.integers(0, 9)),
    unique=True,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(POINTS, st.integers(1, 5))
def test_shards_are_a_partition_that_keeps_each_torch_whole(described, count):
    points = [
        Point(subject=bug, pins={"x": str(x)} | ({"torch": torch} if torch else {}))
        for bug, torch, x in described
    ]
    shards = [shard(points, index, count) for index in range(1, count + 1)]

    assert sorted(map(repr, sum(shards, []))) == sorted(map(repr, points))  # noqa: RUF017
    torches = [{point.pins["torch"] for point in part if "torch" in point.pins} for part in shards]
    assert sum(map(len, torches)) == len(set().union(*torches))
    largest = max(
        [sum(p.pins.get("torch") == torch for p in points) for torch in set().union(*torches)] + [1]
    )
    assert max(map(len, shards)) - min(map(len, shards)) <= largest
    assert sorted(map(repr, shard(points[::-1], 1, count))) == sorted(map(repr, shards[0]))


def test_companions_move_no_further_than_they_must_and_torch_last():
    versions = [str(number) for number in range(20)]
    axes, today = {"torch": versions, "a": versions, "b": versions}, {"torch": "19", "a": "19", "b": "19"}
    start, tried = {"x": "9", "torch": "2", "a": "2", "b": "2"}, []

    def fits(pins):
        tried.append(pins)
        return int(pins["a"]) >= 7

    assert move_companions(start, axes, today, fits) == start | {"a": "7"}
    assert {pins["torch"] for pins in tried} == {"2"}
    assert move_companions(start, axes, today, lambda pins: int(pins["torch"]) >= 5) == start | {"torch": "5"}
    assert move_companions(start, axes, today, lambda _: False) is None


@pytest.mark.parametrize(
    ("resolves_from", "fits_from", "likely", "downloads"),
    [
        (5, 5, "2", {"5"}),
        (0, 4, "4", {"3", "4"}),
        (3, 4, "4", {"3", "4"}),
        (0, 12, "12", {"11", "12"}),
        (0, 13, "12", {"12", "13"}),
    ],
)
def test_finding_a_companion_downloads_no_distant_torch(resolves_from, fits_from, likely, downloads):
    axes, start, installed = {"torch": [str(number) for number in range(20)]}, {"x": "9", "torch": "2"}, set()

    def resolves(pins):
        return int(pins["torch"]) >= resolves_from

    def fits(pins):
        installed.add(pins["torch"])
        return int(pins["torch"]) >= fits_from

    moved = move_companions(start, axes, {"torch": "19"}, fits, resolves=resolves, likely={"torch": likely})
    assert moved == start | {"torch": str(fits_from)}
    assert installed <= downloads


def test_a_wrong_guess_at_torch_changes_no_answer():
    axes, start = {"torch": [str(number) for number in range(20)]}, {"x": "9", "torch": "2"}
    for likely in (*axes["torch"], "99"):
        moved = move_companions(
            start, axes, {"torch": "19"}, lambda p: int(p["torch"]) >= 7, likely={"torch": likely}
        )
        assert moved == start | {"torch": "7"}


def test_the_companions_of_the_release_before_are_confirmed_in_two_probes():
    versions = [str(number) for number in range(20)]
    axes, today = {"torch": versions, "a": versions}, {"torch": "19", "a": "19"}
    start, tried = {"x": "9", "torch": "2", "a": "2"}, []

    def fits(pins):
        tried.append((pins["torch"], pins["a"]))
        return int(pins["torch"]) >= 7

    moved = move_companions(start, axes, today, fits, likely={"x": "8", "torch": "7", "a": "2"})
    assert moved == start | {"torch": "7"}
    assert tried == [("7", "2"), ("6", "2")]


@pytest.mark.parametrize(("torch", "a"), [("2", "9"), ("7", "2"), ("7", "9")])
def test_no_guess_at_the_companions_changes_an_answer(torch, a):
    versions = [str(number) for number in range(12)]
    axes, today = {"torch": versions, "a": versions}, {"torch": "11", "a": "11"}
    start = {"x": "9", "torch": "2", "a": "2"}

    def fits(pins):
        return int(pins["torch"]) >= int(torch) and int(pins["a"]) >= int(a)

    for guess in itertools.product(versions, repeat=2):
        moved = move_companions(start, axes, today, fits, likely=dict(zip(axes, guess, strict=True)))
        assert moved == start | {"torch": torch, "a": a}
