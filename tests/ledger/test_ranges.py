"""The key `ranges` of `show --json`, and the cells at the boundary of a range."""

import json

import pytest
from ledger.samples import BUG, T4, add, cell, entry, fixedin

from fixedin.ledger.ranges import boundary_cells
from fixedin.model.cells import Kind, Resolution


@pytest.fixture
def ranges(sample, capsys):
    """Records rows such as "1.9.0 0.3 fail", of torch, demo and a verdict, and gives all the ranges."""

    def ranges(text, attempts=3, gpu=None, **fields):
        ledger = sample.ledger()
        for torch, demo, verdict in map(str.split, text.split(";")):
            add(ledger, verdict, cell({"torch": torch, "demo": demo}, **fields), attempts=attempts, gpu=gpu)
        capsys.readouterr()
        assert fixedin("show", "demo", "--json") == 0
        return json.loads(capsys.readouterr().out)["ranges"]

    return ranges


def line(verdicts):
    return ";".join(f"2.0.0 1.{at} {verdict}" for at, verdict in enumerate(verdicts.split(), 8))


def edges(found):
    keys = ("package", "introduced", "last_affected", "fixed", "given")
    return [tuple(each[key] for key in keys) for each in found]


def of_demo(found):
    return [each for each in found if each["package"] == "demo"]


def test_two_causes_give_two_ways_out(ranges):
    found = ranges(
        "1.8.1 0.3 pass; 1.9.0 0.3 fail; 1.9.0 0.4 fail; 1.9.0 0.5 pass; 1.11.0 0.5 pass; 1.10.0 0.3 fail;"
        "1.11.0 0.3 fail; 1.12.0 0.3 pass; 1.12.0 0.4 pass; 1.8.1 0.4 pass; 2.13.0 0.3 broken"
    )
    assert edges(found) == [
        ("torch", "1.9.0", "1.11.0", "1.12.0", {"demo": ">=0.3,<=0.4"}),
        ("demo", None, "0.4", "0.5", {"torch": ">=1.9.0,<=1.11.0"}),
    ]
    confirmed = [(each["introduced_confirmed"], each["fixed_confirmed"]) for each in found]
    assert confirmed == [(True, True), (False, True)]
    assert found[0]["failing"] == ["1.9.0", "1.10.0", "1.11.0"]


def test_one_range_spans_several_releases_of_the_context(ranges):
    found = ranges("1.13.1 0.4 pass; 1.13.1 0.5 fail; 2.0.0 0.10 fail; 2.13.0 0.19 fail; 2.13.0 0.20 pass")
    assert edges(found) == [
        ("demo", "0.5", "0.19", "0.20", {}),
        ("torch", None, "2.13.0", None, {"demo": ">=0.5,<=0.19"}),
    ]


def test_a_bug_that_comes_back_has_two_ranges_and_only_their_edges_are_unknown(ranges):
    found = of_demo(ranges(line("broken pass broken fail broken fail other-error pass fail uninstallable")))
    assert edges(found) == [("demo", "1.11", "1.13", "1.15", {}), ("demo", "1.16", "1.16", None, {})]
    assert [each["unknown"] for each in found] == [["1.10", "1.14"], ["1.17"]]


def test_an_edge_across_other_pins_is_unconfirmed(sample, ranges):
    sample.bug("demo", BUG + "causes: [demo]\n")
    [found] = of_demo(ranges("1.9.0 1 fail; 2.0.0 2 pass"))
    assert (found["fixed"], found["fixed_confirmed"]) == ("2", False)


def test_a_pass_that_another_package_explains_is_no_fix(ranges):
    found = ranges("1.9.0 1 fail; 2.0.0 2 pass; 2.1.0 1 pass")
    assert [each["fixed"] for each in of_demo(found)] == [None]


def test_evidence_and_platforms_stay_apart(sample, ranges):
    sample.bug("demo", stand_in=True)
    ranges(line("fail fail pass"), kind=Kind.STAND_IN)
    ranges(line("fail"), platform="macos-arm64")
    found = of_demo(ranges(line("broken fail")))
    assert [(each["evidence"], each["platform"], each["fixed"]) for each in found] == [
        ("measured", "linux-x86_64", None),
        ("measured", "macos-arm64", None),
        ("simulated", "linux-x86_64", "1.10"),
    ]


def test_python_is_given_where_no_package_differs(ranges):
    ranges(line("fail"), python="3.8")
    ranges(line("fail"), python="3.9")
    [found] = of_demo(ranges(line("pass"), python="3.11"))
    assert found["given"]["python"] == ">=3.8,<3.10"


def test_a_bug_that_only_a_gpu_shows(ranges):
    ranges(line("pass pass"))
    [found] = of_demo(ranges(line("fail pass"), device=T4.model, gpu=T4))
    assert (found["fixed"], found["given"], found["only_on"]) == ("1.9", {}, {"device": ["Tesla T4"]})


@pytest.mark.parametrize("resolution", Resolution)
def test_only_dated_and_installed_cells_count(ranges, resolution):
    found = of_demo(ranges(line("fail pass"), resolution=resolution))
    cells = [
        entry(verdict, {"a": at}, resolution=resolution) for at, verdict in [("1", "fail"), ("2", "pass")]
    ]
    assert (len(found), len(boundary_cells(cells))) == (
        (1, 2) if resolution in ("dated", "installed") else (0, 0)
    )


def test_boundaries_skip_cells_without_an_answer_and_need_equal_pins():
    verdicts = ["fail", "fail", "broken", "pass", "pass"]
    cells = [entry(verdict, {"a": str(at)}) for at, verdict in enumerate(verdicts)]
    assert boundary_cells(cells) == {cells[1].cell.id, cells[3].cell.id}
    assert boundary_cells([entry("fail", {"a": "1", "b": "1"}), entry("pass", {"a": "2", "b": "2"})]) == set()
