"""Releases arrive on a loopback index, and the real command watches them."""

import shutil

from support.index import Index
from support.nvml import machine


def test_releases_one_at_a_time(story, index, tmp_path):
    story.begin()
    nights = [
        ("1.2", "fine", "unchanged", 0),
        ("1.3", "bad", "regressed", 1),
        ("1.4", "bad", "unchanged", 0),
        ("1.5", "fine", "fixed", 0),
        ("1.6", "unimportable", "broke", 1),
    ]
    for version, code, kind, exit_code in nights:
        story.publish(version, code)
        assert story.watch(code=exit_code) == [(kind, "lib", version)]
        assert story.ran == [version]
    attempts = {cell["pins"]["lib"]: cell["attempts"] for cell in story.project.json("show", "deep")["cells"]}
    assert [attempts[version] for version in ("1.3", "1.5", "1.6")] == [3, 3, 3]

    # Nothing new, on a machine that has never seen this workspace.
    before, downloads = story.files(), len(index.downloads)
    assert story.watch("--cache-dir", tmp_path / "empty") == []
    assert (story.ran, story.files(), index.downloads[downloads:]) == ([], before, [])


def test_a_change_is_narrowed_to_a_release_outside_the_sample(story):
    story.begin(sample="minor")
    for patch in range(8):
        story.publish(f"1.2.{patch}", "bad" if patch >= 3 else "fine")
    events = story.watch("--fail-on", "broke")
    assert [event for event in events if event[0] != "unchanged"] == [("regressed", "lib", "1.2.3")]
    assert story.last["events"][0]["previous"] == "1.2.2"
    assert len(story.ran) == 4


def test_faults_and_lack_of_time_leave_the_alarm_for_a_later_watch(story, index):
    story.begin()
    story.publish("1.2", "bad")
    before = story.files()
    index.fail(403)
    assert story.watch(code=3) == []
    index.heal()
    index.fail(403, only=".whl")
    assert story.watch(code=3) == []
    index.heal()
    assert story.watch("--time-budget", "0") == []
    assert [cell["pins"] for cell in story.last["postponed"]] == [{"lib": "1.2"}]
    assert story.watch("--require-gpu", code=3, env=machine()) == []
    assert story.files() == before

    # The new release is recorded, but the one before it cannot be fetched to confirm the change.
    shutil.rmtree(story.project.cache)
    index.fail(403, only="lib-1.1-py3-none-any.whl")
    assert story.watch(code=3) == []
    assert story.ran == ["1.2"]
    index.heal()
    assert story.watch(code=1) == [("regressed", "lib", "1.2")]


def test_pre_releases_are_opt_in_and_marked(story):
    story.begin()
    story.publish("2.0rc1", "bad")
    assert story.watch() == []
    assert story.watch("--pre", code=1) == [("regressed", "lib", "2.0rc1")]
    assert story.last["events"][0]["prerelease"] and story.last["cells"][0]["prerelease"]
    story.publish("2.0", "bad")
    assert story.watch(code=1) == [("regressed", "lib", "2.0")]


def test_a_flaky_release_is_no_regression(story, tmp_path):
    story.begin()
    runs = tmp_path / "runs"
    once = f"import os\ndef work():\n if not os.path.exists({str(runs)!r}):\n  os.mkdir({str(runs)!r})\n"
    story.publish("1.2", once + "  raise RecursionError")
    assert story.watch(code=1) == [("broke", "lib", "1.2")]
    assert story.last["events"][0]["verdict"] == "flaky"


def test_a_dependency_that_nobody_listed(story, index, tmp_path):
    story.publish("1.0", "fine", name="dep")
    story.publish("1.0", "", name="bystander")
    story.begin()
    needs = ["dep", "bystander"]
    story.publish("1.2", "from dep import work", needs)
    story.watch()

    before = story.files()
    story.publish("2.0", "", name="bystander", uploaded="2023-06-01")
    assert story.watch() == []
    assert [cell["resolution"] for cell in story.last["cells"]] == ["latest"]
    assert story.watch() == story.ran == []
    assert story.files() == before
    # A machine that keeps no cache leaves a note for the next.
    story.watch("--cache-dir", tmp_path / "first")
    assert story.watch("--cache-dir", tmp_path / "second") == story.ran == []

    story.publish("2.0", "bad", name="dep", uploaded="2023-07-01")
    assert story.watch(code=1) == [("regressed", "dep", "2.0")]
    # This release is locked with the bad dependency, and is not to blame.
    story.publish("1.3", "from dep import work", needs, uploaded="2023-08-01")
    assert story.watch() == []
    assert story.ran == ["1.3"]
    story.publish("2.1", "fine", name="dep", uploaded="2023-09-01")
    assert story.watch() == [("fixed", "dep", "2.1")]
    story.publish("3.0", "unimportable", name="dep", uploaded="2023-10-01")
    story.publish("3.0", "", name="bystander", uploaded="2023-10-01")
    assert story.watch(code=1) == [("broke", "dep", "3.0")]


def test_a_release_that_outgrows_its_companion_takes_a_newer_one(story, project):
    for version in ("1.0", "2.0"):
        story.publish(version, "", name="base")
    story.publish("1.0", "bad")
    story.publish("1.1", "fine")
    project.set_matrix({"lib": ">=1", "base": ">=1"})
    keys = {"reported": {"lib": "1.0", "base": "1.0"}, "cells": [{"lib": "1.1"}]}
    project.add_bug("deep", "import lib; lib.work()", signature={"exception": "RecursionError"}, **keys)
    assert story.watch() == [("unchanged", "base", "2.0")]
    story.publish("3.0", "", name="base")
    story.publish("1.2", "bad", ["base>=3"])
    assert story.watch("--package", "lib", code=1) == [("regressed", "lib", "1.2")]
    verdicts = {cell["pins"]["base"]: cell["verdict"] for cell in story.last["cells"]}
    assert verdicts == {"2.0": "uninstallable", "3.0": "fail"}


def test_a_private_package_is_watched_at_its_own_source_alone(story, project, index):
    with Index() as private:
        story.index = private
        story.publish("1.0", "bad")
        story.publish("1.1", "fine")
        project.set_matrix({"lib": ">=1"}, sources={"lib": {"index": "corp"}}, indexes={"corp": private.url})
        keys = {"reported": {"lib": "1.0"}, "cells": [{"lib": "1.1"}]}
        project.add_bug("deep", "import lib; lib.work()", signature={"exception": "RecursionError"}, **keys)
        assert story.watch() == []
        story.publish("1.2", "bad")
        assert story.watch("--pre", "--time-budget", "1h", code=1) == [("regressed", "lib", "1.2")]
    assert not [path for path in index.requests if "/lib" in path]
