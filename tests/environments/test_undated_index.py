"""Mirrors that give no upload times, or give them in their own way."""

import json

import pytest
from support.gadget import JAMMED, add_bug, lock_of, locked, publish

from fixedin.workspace.release_table import load_table

HELPERS = {"1.0": "2022-06-01", "1.0.1": "2023-03-01", "1.1": "2023-01-07", "3.0": "2024-05-01"}


@pytest.fixture
def mirror(project, index):
    for version, day in HELPERS.items():
        index.publish("helper", version, uploaded=day)
    publish(index, "1.0", JAMMED, requires=["helper"], uploaded="2023-01-01")
    add_bug(project)
    return index


def test_upload_times_in_html_date_a_lock(project, mirror):
    mirror.html_only = mirror.html_dates = True
    [cell] = project.json("run")["cells"]
    assert (cell["resolution"], locked(project, gadget="1.0")["helper"]) == ("dated", "1.1")


@pytest.mark.parametrize(("requirement", "helper"), [("helper", "1.1"), ("helper<1.1", "1.0")])
def test_the_tables_dates_stand_in_for_the_indexs_and_survive_an_update(project, mirror, requirement, helper):
    publish(mirror, "1.0", JAMMED, requires=[requirement], uploaded="2023-01-01")
    project.json("releases", "helper")
    mirror.html_only = True
    project.json("releases")

    done = project.run("run", "--json")

    assert load_table(project.root).released("helper", "1.1") == "2023-01-07"
    assert json.loads(done.stdout)["cells"][0]["resolution"] == "dated"
    assert locked(project, gadget="1.0")["helper"] == helper
    assert lock_of(project, gadget="1.0")["as_of"] == "2023-01-08T00:00:00Z"
    assert "warning" not in done.stderr


@pytest.mark.parametrize("known", ["nothing", "the pin"])
def test_a_lock_that_cannot_be_dated_says_so_and_bounds_no_range(project, mirror, known):
    if known == "the pin":
        project.json("releases")
    mirror.html_only = True

    first, second = project.run("run", "--json", "--refresh"), project.json("run")

    assert "helper: resolved today" in first.stderr
    assert [(cell["resolution"], cell["reused"]) for cell in second["cells"]] == [("latest", True)]
    assert lock_of(project, gadget="1.0")["undated"] == ["helper"]
    assert project.json("show", "jam")["ranges"] == []


def test_a_lock_of_pins_alone_needs_no_date(project, index):
    publish(index, "1.0", JAMMED)
    index.html_only = True
    add_bug(project)
    assert project.json("run")["cells"][0]["resolution"] == "dated"


def test_wheels_are_read_from_a_server_that_denies_a_range_from_the_end(project, mirror):
    mirror.ranges = True
    project.json("releases")
    assert [need.name for need in load_table(project.root).needs("gadget", "1.0")] == ["helper"]
