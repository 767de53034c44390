import json
import subprocess

import pytest
from packaging.requirements import Requirement
from support.index import Index
from uv import find_uv_bin

from fixedin.cli import main
from fixedin.workspace.release_table import TABLE_FILE, Need, Release, ReleaseTable, encode_table, pack


def exported(bench, *options):
    """The file, and what was said beside it."""
    code, said = bench.run("export", "constraints", "-o", "out.txt", *options)
    assert code == 0, said
    return (bench.root / "out.txt").read_text(), said


def allowed(text, name, versions):
    lines = [Requirement(line) for line in text.splitlines() if line and not line.startswith("#")]
    return [
        v for v in versions.split() if all(line.specifier.contains(v) for line in lines if line.name == name)
    ]


def write_table(bench, **packages):
    """Each release is (version, date), and then its requirements."""
    packed = {
        name: pack((Release(version, day, (0, 99), ()), needs) for version, day, *needs in releases)
        for name, releases in packages.items()
    }
    bench.write(TABLE_FILE, encode_table(ReleaseTable(packed)))


def test_each_range_is_shut_out_and_the_rest_is_said_aloud(two_ways_out):
    bench = two_ways_out
    bench.bug("single", "core", {"1.12.0": "fail", "1.12.1": "pass"})
    bench.bug("window", "w", {"1.0.2": "fail", "1.0.1": "pass", "1.2.1": "fail", "1.2.2": "pass"})
    bench.bug("unfixed", "u", {"2.0": "fail", "1.0": "pass"})
    bench.bug("clash", "u", {"1.0": "fail", "0.9": "fail", "2.0": "pass"})
    bench.bug("unbounded", "n", {"1.0": "fail"})
    text, said = exported(bench)
    assert allowed(text, "core", "1.9.0 1.12.0 1.12.0+cu113 1.12.1") == ["1.9.0", "1.12.1"]
    assert allowed(text, "shapes", "0.3.3 0.3.4 0.3.5") == ["0.3.5"]
    assert allowed(text, "w", "1.0.1 1.0.2 1.1.7 1.2.0 1.2.1 1.2.2") == ["1.0.1", "1.2.2"]
    assert allowed(text, "u", "1.0 2.0") == ["2.0"]
    for words in ("cannot say", "Known only with core", "No line", "Another way out: core"):
        assert words in text
    assert [line.split()[1] for line in said.splitlines()] == ["unbounded", "unfixed"]
    assert allowed(exported(bench, "--bug", "unfixed")[0], "u", "1.0 2.0 3.0") == ["1.0"]


@pytest.mark.parametrize(("silent", "loud"), [("a-silent", "b-loud"), ("b-silent", "a-loud")])
def test_of_two_bugs_the_milder_stays_whatever_their_names(bench, silent, loud):
    bench.bug(silent, "lib", {"2.0": "fail", "1.0": "pass"}, {"exception": "AssertionError"})
    bench.bug(loud, "lib", {"1.0": "fail", "2.0": "pass"})
    text, said = exported(bench)
    assert allowed(text, "lib", "1.0 2.0") == ["1.0"] and f"{loud} (crash) is not shut out" in said

    write_table(bench, lib=[("1.0", "2021-01-01"), ("2.0", "2024-01-01")])
    text, said = exported(bench)
    assert allowed(text, "lib", "1.0 2.0") == ["2.0"] and f"{silent} (wrong-result) is not shut out" in said


def test_no_cap_goes_against_what_another_package_requires(bench):
    bench.bug("new", "lib", {"2.0": "fail", "1.0": "pass"})
    bench.bug("old", "app", {"1.0": "fail", "2.0": "pass"})
    write_table(bench, app=[("1.0", ""), ("2.0", "", Need("lib", ">=2"))])
    text, said = exported(bench)
    assert (allowed(text, "lib", "1.0 2.0"), allowed(text, "app", "1.0 2.0")) == (["1.0", "2.0"], ["2.0"])
    assert "new (crash) is not shut out" in said


def test_an_unmeasured_corner_is_kept_out_of_reach(bench):
    cross = {"1.2 1.1": "fail", "1.1 1.1": "pass", "1.3 1.1": "fail", "1.2 1.2": "pass", "1.2 1.3": "pass"}
    bench.bug("two", "aa bb", cross)
    text, _ = exported(bench)
    assert allowed(text, "aa", "1.1 1.2 1.3") == ["1.1", "1.2"]
    assert allowed(text, "bb", "1.1 1.2 1.3") == ["1.2", "1.3"]


def test_a_window_shuts_out_the_releases_that_only_the_table_knows(bench):
    bench.bug("window", "data", {"3.3.0": "fail", "3.2.0": "pass", "4.1.1": "fail", "4.1.2": "pass"})
    every = "3.2.0 3.3.0 3.4.0 3.5.1 3.6.0 4.0.0 4.1.0 4.1.1 4.1.2"
    write_table(bench, data=[(version, "") for version in every.split()])
    assert allowed(exported(bench)[0], "data", every) == ["3.2.0", "4.1.2"]


def test_a_change_that_upstream_meant_is_shut_out_only_by_name(bench):
    bench.bug("format", "lib", {"1.0": "fail", "2.0": "pass"})
    bench.write(
        "repros/format/bug.yaml", (bench.root / "repros/format/bug.yaml").read_text() + "intended: true\n"
    )
    assert allowed(exported(bench)[0], "lib", "1.0 2.0") == ["1.0", "2.0"]
    assert allowed(exported(bench, "--bug", "format")[0], "lib", "1.0 2.0") == ["2.0"]


def test_the_releases_that_it_aims_at_accept_each_other(frozen, capsys):
    with pytest.raises(SystemExit):
        main(["export", "constraints", "--json"])
    versions = json.loads(capsys.readouterr().out)["versions"]
    assert {"torch", "torchvision", "transformers", "huggingface-hub"} <= versions.keys()
    assert frozen.releases.conflicts(versions) == []


def test_uv_installs_an_affected_release_without_the_file_and_a_clear_one_with_it(bench):
    bench.bug("regression", "lib", {"2.0": "fail", "1.0": "pass"}, {"exception": "AssertionError"})
    bench.write("wanted.in", "lib\n")
    exported(bench)
    with Index() as index:
        for version in ("1.0", "2.0", "2.1"):
            index.publish("lib", version)

        def bugs_of_install(*options):
            command = [find_uv_bin(), "pip", "compile", "--no-config", "--no-cache", "--index-url", index.url]
            lock = subprocess.run(
                [*command, "wanted.in", *options], check=True, capture_output=True, text=True
            )
            findings = bench.ask("audit", lock.stdout)["findings"]
            return [each["bug"] for each in findings if each["status"] == "affected"]

        assert bugs_of_install() == ["regression"]
        assert bugs_of_install("-c", "out.txt") == []
