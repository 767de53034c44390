import json

import pytest
from jsonschema import Draft202012Validator
from ledger.samples import Sample, add, cell, entry, lock_for
from msgspec.structs import replace

from fixedin.ledger.confirmation import edges_of
from fixedin.ledger.merging import merge
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Locked, differ_only_in
from fixedin.model.repeats import PASSES_IF_FLAKY
from fixedin.model.swaps import Culprit, EdgeSide, Swap, SwapOutcome
from fixedin.workspace.schemas import schemas

OLD, NEW, OTHER = (cell({"torch": "1.9.0", "demo": version}) for version in ("1.0", "2.0", "0.9"))
HELPER = Culprit(package="helper", good="2.0", bad="1.0")


def edge(sample, helper="2.0", attempts=3):
    ledger = sample.ledger()
    add(ledger, "fail", OLD)
    add(ledger, "pass", NEW, helper=helper, attempts=attempts)
    return ledger


def swap_in(ledger, outcome, **fields):
    passing, failing = (ledger.entry(each.id).record for each in (NEW, OLD))
    usual = {"reason": "made up", "backend": "venv", "recorded": "2024-02-01T12:00:00Z"}
    sides = {"passing": EdgeSide.of(passing, "demo"), "failing": EdgeSide.of(failing, "demo")}
    outcome = SwapOutcome(outcome)
    return Swap(bug="demo", script=failing.script, package="demo", outcome=outcome, **sides, **usual | fields)


def confirmed(sample):
    ledger = sample.ledger()
    return ledger.confirmations("demo").is_confirmed("demo", ledger.entry(NEW.id), ledger.entry(OLD.id))


def test_locks_that_differ_in_the_package_alone_need_no_swap(sample):
    edge(sample, helper="1.0")
    assert confirmed(sample)


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ([], False),
        (["confirmed"], True),
        (["inconclusive"], False),
        (["inconclusive", "confirmed"], True),
        (["refuted", "confirmed"], False),
    ],
)
def test_other_locks_are_confirmed_by_a_swap_that_none_refutes(sample, outcomes, expected):
    ledger = edge(sample)
    for outcome in outcomes:
        assert ledger.add_swap(swap_in(ledger, outcome))
    assert confirmed(sample) is expected


def test_a_swap_is_written_once_and_validates(sample):
    ledger = edge(sample)
    swap = swap_in(ledger, "refuted", causes=((HELPER,),))
    assert ledger.add_swap(swap)
    assert not ledger.add_swap(replace(swap, backend="docker", recorded="2025-01-01T00:00:00Z"))
    (written,) = sample.files("swaps/demo/*").values()
    Draft202012Validator(json.loads(schemas()["swap.schema.json"])).validate(json.loads(written))
    assert [each.culprits for each in sample.ledger().confirmations("demo").refuted] == [(HELPER,)]


def test_a_swap_goes_stale_with_its_script_or_either_lock(sample):
    ledger = edge(sample)
    ledger.add_swap(swap_in(ledger, "confirmed"))
    add(ledger, "pass", NEW, helper="3.0")
    assert not confirmed(sample)
    sample.write("repros/demo/repro.py", "import demo, os\n")
    assert edge(sample).swaps("demo") == []
    assert not confirmed(sample)


def test_a_flaky_bug_needs_many_passes_of_the_cell_and_of_the_swap(sample):
    ledger = edge(sample)
    ledger.add_swap(swap_in(ledger, "confirmed", verdict=Verdict.PASS, attempts=3))
    assert confirmed(sample)
    add(ledger, "flaky", OTHER)
    assert not ledger.confirmations("demo").is_believed(ledger.entry(NEW.id))
    ledger = sample.ledger()  # a later run
    add(ledger, "pass", NEW, helper="2.0", attempts=PASSES_IF_FLAKY)
    assert ledger.confirmations("demo").is_believed(ledger.entry(NEW.id))
    assert not confirmed(sample)
    ledger.add_swap(swap_in(ledger, "confirmed", verdict=Verdict.PASS, attempts=PASSES_IF_FLAKY))
    assert confirmed(sample)


def test_merge_brings_swaps_and_names_a_damaged_one(sample, tmp_path, capsys):
    other = Sample(tmp_path / "other")
    ledger = edge(other)
    ledger.add_swap(swap_in(ledger, "confirmed"))
    other.write("results/swaps/demo/demo-refuted-0.json", "<<<<<<<")
    merged = merge(sample.results, [other.root])
    assert (merged.swaps, merge(sample.results, [other.root]).swaps) == (1, 0)
    assert [damage.path.name for damage in merged.damaged] == ["demo-refuted-0.json"]
    assert confirmed(sample)
    assert confirmed(other)
    assert "demo-refuted-0.json is damaged" in capsys.readouterr().err
    assert len(other.ledger().damaged) == 1


@pytest.mark.parametrize(
    ("requirement", "alone"),
    [("helper==2.0", True), ("Helper (==2.0) ; os_name == 'posix'", True), ("helper==2.*", False)]
    + [(line, False) for line in ("helper>=2", "helper ; os_name == 'posix'")],
)
def test_torch_moves_with_its_exact_pins(requirement, alone):
    old, new = lock_for(cell({"torch": "1.9.0"})), lock_for(cell({"torch": "2.0.0"}), "2.0")
    helper, torch = new.packages
    cuda = Locked(name="nvidia-cublas-cu11", version="11")
    new = replace(new, packages=(helper, cuda, replace(torch, requires=(requirement,))))
    assert differ_only_in("torch", old, new) is alone
    assert not differ_only_in("torch", old, replace(old, python="3.11"))


def edges_in(grid):
    """`grid` maps "torch demo" to a verdict. Each edge is its package, passing cell and failing cell."""
    entries = [
        entry(verdict, dict(zip(("torch", "demo"), at.split(), strict=True))) for at, verdict in grid.items()
    ]
    return {
        (package, *(" ".join(side.cell.pins.values()) for side in sides))
        for package, *sides in edges_of(entries)
    }


def test_an_edge_reaches_across_releases_with_no_verdict():
    assert edges_in({"1 1": "fail", "1 2": "broken", "1 3": "pass", "1 4": "pass"}) == {
        ("demo", "1 3", "1 1")
    }


def test_two_pins_that_moved_together_are_each_an_edge():
    assert edges_in({"1 1": "fail", "2 2": "pass"}) == {("torch", "2 2", "1 1"), ("demo", "2 2", "1 1")}


def test_an_edge_that_spans_a_narrower_one_is_left_out():
    grid = {"1 2": "fail", "1 3": "pass", "2 1": "fail", "2 4": "pass", "3 4": "pass"}
    assert edges_in(grid) == {("demo", "1 3", "1 2")}
