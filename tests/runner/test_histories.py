"""The real scheduler, search, swap test and ranges, on made-up histories whose truth is known."""

import os
import time
from collections import Counter
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from support.histories import PLATFORM, History, session_on

from fixedin.bisect.probes import ReleaseProber, with_prober
from fixedin.bisect.releases import Subject, bisect
from fixedin.bisect.results import BisectOptions
from fixedin.environments.request import LockRequest
from fixedin.ledger.claims import bug_claims
from fixedin.ledger.fixes import FixFinder
from fixedin.ledger.status import Status, status
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Cell, Evidence, Kind
from fixedin.planning.planner import Planned
from fixedin.reports.bug_view import BugView
from fixedin.reports.range_keys import ranges_by_package
from fixedin.reports.releases import KnownReleases
from fixedin.runner.cell_runner import Reuse
from fixedin.runner.culprits import name_culprits
from fixedin.runner.edges import confirm_run
from fixedin.runner.prober import bare_trial
from fixedin.workspace.load import load_workspace

SEEDS = range(int(os.environ.get("HISTORIES", "150")))  # set it higher for a longer hunt


@pytest.fixture
def workspace(project, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    project.add_bug("jam", "import toy", reported={"toy": "1"}, signature={"exception": "ValueError"})
    return load_workspace(project.root)


def experiment_of(workspace):
    return workspace.bugs["jam"].experiments[Kind.TRIGGER]


def cells_of(history, workspace):
    return [
        Planned(
            cell=Cell(bug="jam", python=history.pythons[toy], platform=PLATFORM, pins={"toy": toy}),
            experiment=experiment_of(workspace),
            request=LockRequest(pins={"toy": toy}),
        )
        for toy in history.releases
    ]


def run_all(history, workspace):
    """As `run` does, again and again until the machine lets it finish."""
    session, ledger, cells = session_on(history, workspace), Ledger(workspace), cells_of(history, workspace)
    while True:
        run = session.scheduler(ledger).measure(cells)
        confirm_run(session, ledger, run, Reuse())
        if not run.faults:
            return ledger


def bisect_all(history, workspace):
    session = session_on(history)
    while True:
        prober = session.prober(bare_trial(experiment_of(workspace)))
        measure = with_prober(prober, "toy", lambda toy: history.resolve(LockRequest(pins={"toy": toy})).lock)
        subject = Subject(
            line=ReleaseProber(prober, "toy", measure),
            project=SimpleNamespace(name="toy", is_yanked=lambda _: False, files=lambda _: ()),
            releases=history.releases,
            python=None,
            exact_python=False,
            trial_at=lambda _, prober=prober: (prober.trial, Evidence.MEASURED),
        )
        result = bisect(session, BisectOptions(package="toy"), subject)
        if not result.fault:
            return [finding.as_json("toy") for finding in result.findings]


def bug_ranges(ledger, bug):
    view = BugView(bug, ledger, KnownReleases(ledger.release_table, ()))
    found = ranges_by_package(view, FixFinder([view], ledger.release_table))
    return [each for each in found if each.package == "toy"]


def tally(history, ranges):
    """Each edge by its kind. A flaky bug whose attempts all happened to agree cannot be told from a fix."""
    for each in ranges:
        for good, bad, confirmed in (
            (each["last_good"], each["first_affected"], each["introduced_confirmed"]),
            (each["fixed"], each["last_affected"], each["fixed_confirmed"]),
        ):
            if confirmed and history.rate < 1 and not history.showed_flakiness:
                yield "confirmed" if history.is_true_edge(good, bad) else "unseen luck"
            elif confirmed:
                assert history.is_true_edge(good, bad), (good, bad, vars(history))
                yield "confirmed"
            elif good:
                yield "unconfirmed"


def check(edges):
    assert min(edges["confirmed"], edges["unconfirmed"]) > len(SEEDS) / 10
    assert edges["unseen luck"] <= edges["confirmed"] // 64, edges


def test_run_confirms_no_false_edge(workspace, tmp_path):
    edges = Counter()
    for seed in SEEDS:
        history, bug = History(seed), workspace.bugs["jam"]
        ledger = run_all(history, replace(workspace, root=tmp_path / str(seed)))
        edges.update(tally(history, [each.as_json() for each in bug_ranges(ledger, bug)]))
        edges["unconfirmed"] += len(ledger.confirmations(bug.id).refuted)  # no range ends at these
        if history.rate == 1 or history.showed_flakiness:
            claims = bug_claims(ledger, bug)
            for toy in history.releases:
                dep, python = history.around(toy)
                answer = status(claims, {"toy": toy, "dep": dep, "python": python})
                has_bug = history.runs(toy, dep) and history.has_bug(toy, dep, python)
                assert not (has_bug and answer.status is Status.CLEAR), (seed, toy, answer)
    check(edges)


def test_bisect_confirms_no_false_edge(workspace):
    edges = Counter()
    for seed in SEEDS:
        history = History(seed)
        edges.update(tally(history, bisect_all(history, workspace)))
    check(edges)


def test_blame_names_the_package_of_a_bug_that_it_sees_to_be_flaky(workspace):
    named = Counter()
    for seed in range(100):
        history = History(seed)
        history.rule, history.rate, history.fault_rate = "dep", 0.3, 0
        history.defective["dep"], history.broken, history.needs_its_dep = {"2"}, set(), set()
        pins = (dict.fromkeys(["bystander", "dep", "toy"], version) for version in "12")
        good, bad = (
            history.resolve(LockRequest(pins=p, python="3.11", no_dependencies=True)).lock for p in pins
        )
        prober = session_on(history).prober(bare_trial(experiment_of(workspace)))
        culprits = name_culprits(prober, good, bad).culprits
        assert culprits == ("dep",) or not history.showed_flakiness, seed
        named[culprits] += 1
    assert named["dep",] > 50  # in most others, the bad side passed three times


def steady(rule, python="3.11"):
    """Release 1 of toy and of dep is defective, and release 2 of each is not. toy 1 is on `python`."""
    history = History(0)
    history.releases, history.rule, history.rate, history.fault_rate = ["1", "2"], rule, 1, 0
    history.of_its_day = {name: {"1": "1", "2": "2"} for name in ("dep", "bystander")}
    history.pythons, history.defective = {"1": python, "2": "3.11"}, {"toy": {"1"}, "dep": {"1"}}
    history.broken = history.needs_its_dep = set()
    return history


@pytest.mark.parametrize(
    ("rule", "python", "needs_its_dep", "outcome", "causes"),
    [
        ("toy", "3.10", "", "confirmed", set()),
        ("toy", "3.11", "2", "confirmed", set()),
        ("both", "3.11", "", "confirmed", set()),
        ("dep", "3.10", "", "refuted", {"dep"}),
        ("dep", "3.11", "2", "refuted", {"dep"}),
        ("either", "3.11", "", "refuted", {"dep", "toy"}),
        ("python", "3.10", "", "refuted", {"python"}),
    ],
)
def test_what_a_swap_records(workspace, rule, python, needs_its_dep, outcome, causes):
    history = steady(rule, python)
    history.needs_its_dep = set(needs_its_dep)
    [swap] = run_all(history, workspace).swaps("jam")
    assert (swap.outcome, {each.package for each in swap.culprits}) == (outcome, causes)


def test_an_edge_that_the_deadline_left_is_taken_up_once(workspace):
    history = steady("toy")
    session, ledger = session_on(history, workspace), Ledger(workspace)
    run = session.scheduler(ledger).measure(cells_of(history, workspace))
    assert confirm_run(session, ledger, run, Reuse(), deadline=time.monotonic() - 1) == []
    assert not bug_ranges(ledger, workspace.bugs["jam"])[0].fixed_confirmed
    assert [len(confirm_run(session, ledger, run, Reuse(missing=True))) for _ in range(2)] == [1, 0]
    assert bug_ranges(ledger, workspace.bugs["jam"])[0].fixed_confirmed
