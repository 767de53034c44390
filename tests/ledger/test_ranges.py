import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ledger.samples import entry, lock_for
from packaging.specifiers import SpecifierSet

from fixedin.ledger import ranges as module
from fixedin.ledger.confirmation import Confirmations
from fixedin.ledger.ranges import boundary_cells
from fixedin.model.cells import Kind, Resolution


def ranges(axes, entries):
    return module.ranges(axes, entries, Confirmations(entries, [], lambda record: lock_for(record.cell)))


def table(axes, text):
    """Rows such as "3.8 1.9.0 0.3.3 fail": Python, a version for each axis, and the verdict."""
    rows = [row.split() for row in text.replace("\n", ";").split(";") if row.strip()]
    return [entry(row[-1], dict(zip(axes, row[1:-1], strict=True)), python=row[0]) for row in rows]


def line(verdicts, **fields):
    return [entry(verdict, {"a": f"1.{at}"}, **fields) for at, verdict in enumerate(verdicts.split(), 8)]


def edges(found):
    return [(each.package, each.introduced, each.last_affected, each.fixed, each.given) for each in found]


E3NN = table(
    ["torch", "e3nn"],
    """3.8 1.8.1 0.3.3 pass; 3.8 1.9.0 0.3.3 fail; 3.8 1.9.0 0.3.4 fail; 3.8 1.9.0 0.3.5 pass
    3.8 1.11.0 0.3.5 pass; 3.8 1.10.0 0.3.3 fail; 3.8 1.11.0 0.3.3 fail; 3.8 1.12.0 0.3.3 pass
    3.8 1.12.1 0.3.3 pass; 3.8 1.13.1 0.3.3 pass; 3.11 2.13.0 0.3.3 broken; 3.11 2.13.0 0.3.5 broken
    3.11 2.13.0 0.6.0 pass""",
)


def test_e3nn_has_two_ways_out():
    found = ranges(["torch", "e3nn"], E3NN)
    assert edges(found) == [
        ("torch", "1.9.0", "1.11.0", "1.12.0", {"e3nn": ">=0.3.3,<=0.3.4"}),
        ("e3nn", None, "0.3.4", "0.3.5", {"torch": ">=1.9.0,<=1.11.0"}),
    ]
    assert [(each.introduced_confirmed, each.fixed_confirmed) for each in found] == [
        (True, True),
        (False, True),
    ]
    assert found[0].as_json()["failing"] == ["1.9.0", "1.10.0", "1.11.0"]


def test_deepspeed_is_one_range_across_three_torches():
    cells = table(
        ["torch", "deepspeed"],
        """3.8 1.13.1 0.6.4 pass; 3.8 1.13.1 0.6.5 fail; 3.8 1.13.1 0.16.2 fail; 3.9 2.0.0 0.10.3 fail
        3.11 2.13.0 0.19.5 fail; 3.11 2.13.0 0.19.6 pass; 3.11 2.13.0 0.20.3 pass""",
    )
    assert edges(ranges(["deepspeed", "torch"], cells)) == [
        ("deepspeed", "0.6.5", "0.19.5", "0.19.6", {}),
        ("torch", None, "2.13.0", None, {"deepspeed": ">=0.6.5,<=0.19.5"}),
    ]


def test_transformers_is_blamed_and_not_its_companions():
    axes = ["transformers", "torch", "deepspeed"]
    cells = table(
        axes,
        """3.8 4.34.1 1.13.1 0.16.2 pass; 3.8 4.35.0 1.13.1 0.16.2 fail; 3.8 4.46.3 1.13.1 0.16.2 fail
        3.11 5.27.1 2.13.0 0.17.6 fail; 3.11 5.27.1 2.13.0 0.20.3 fail""",
    )
    since = {"transformers": ">=4.35.0,<=5.27.1"}
    assert edges(ranges(axes, cells)) == [
        ("transformers", "4.35.0", "5.27.1", None, {}),
        ("torch", None, "2.13.0", None, since),
        ("deepspeed", None, "0.20.3", None, since),
    ]


def test_a_bug_that_comes_back_has_two_ranges_and_only_their_edges_are_unknown():
    verdicts = "broken pass broken fail flaky fail other-error pass fail uninstallable"
    assert edges(ranges(["a"], line(verdicts))) == [("a", None, "1.16", None, {})]  # a pass may be luck
    found = ranges(["a"], line(verdicts, attempts=30))
    assert edges(found) == [("a", "1.11", "1.13", "1.15", {}), ("a", "1.16", "1.16", None, {})]
    assert [each.unknown for each in found] == [("1.10", "1.14"), ("1.17",)]


def test_an_edge_across_other_pins_is_unconfirmed():
    (found,) = ranges(["a"], table("ab", "3.8 1 1 fail; 3.8 2 2 pass"))
    assert (found.fixed, found.fixed_confirmed) == ("2", False)


def test_a_pass_that_a_companion_explains_is_no_fix():
    cells = table("ab", "3.8 1 1 fail; 3.8 2 2 pass; 3.8 1 3 pass")
    assert edges(ranges(["a"], cells)) == [("a", None, "1", None, {"b": "==1"})]


def test_evidence_and_platforms_stay_apart():
    cells = line("fail pass", kind=Kind.STAND_IN) + line("pass fail") + line("fail", platform="macos-arm64")
    assert [(each.evidence, each.platform, each.fixed) for each in ranges(["a"], cells)] == [
        ("measured", "linux-x86_64", None),
        ("measured", "macos-arm64", None),
        ("simulated", "linux-x86_64", "1.9"),
    ]


@pytest.mark.parametrize("resolution", Resolution)
def test_only_dated_and_installed_cells_count(resolution):
    cells = line("fail pass", resolution=resolution)
    counts = resolution in ("dated", "installed")
    assert (len(ranges(["a"], cells)), len(boundary_cells(cells))) == ((1, 2) if counts else (0, 0))


def test_python_is_blamed_only_where_no_package_differs():
    (by_package,) = ranges(["a"], table("ab", "3.8 1 1 fail; 3.11 1 2 pass"))
    (by_python,) = ranges(["a"], table("ab", "3.8 1 1 fail; 3.9 1 1 fail; 3.11 1 1 pass"))
    assert (by_package.given, by_python.given) == ({"b": "==1"}, {"python": ">=3.8,<3.10"})


def test_a_bug_that_only_a_gpu_shows():
    (found,) = ranges(["a"], line("pass pass") + line("fail pass", device="Tesla T4"))
    assert (found.fixed, found.given, found.only_on) == ("1.9", {}, {"device": ("Tesla T4",)})


def test_boundaries_skip_cells_without_an_answer_and_need_equal_pins():
    cells = line("fail fail broken pass pass")
    assert boundary_cells(cells) == {cells[1].cell.id, cells[3].cell.id}
    assert boundary_cells(table("ab", "3.8 1 1 fail; 3.8 2 2 pass")) == set()


VERSIONS = st.sampled_from(["1.2", "1.9", "1.10", "2.0"])
LEDGERS = st.dictionaries(
    st.tuples(st.sampled_from(["3.9", "3.10"]), VERSIONS, VERSIONS, VERSIONS),
    st.sampled_from(["fail", "pass", "broken"]),
    max_size=25,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(LEDGERS, st.randoms(use_true_random=False))
def test_ranges_hold_every_failure_and_no_pass_in_any_order(said, random):
    cells = table("abc", ";".join(" ".join((*where, verdict)) for where, verdict in said.items()))
    found = ranges("abc", cells)
    for each in cells:
        versions = each.cell.pins | {"python": each.cell.python}
        within = {
            one.package
            for one in found
            if one.covers(versions[one.package])
            and all(versions[name] in SpecifierSet(specifier) for name, specifier in one.given.items())
        }
        if each.verdict.decisive:
            assert within == (set("abc") if each.verdict == "fail" else set())
    random.shuffle(cells)
    assert ranges("abc", cells) == found
