"""The scheduler on each executor, in this process. A list of batches stands in for Slurm's queue."""

import sys
import time
from contextlib import ExitStack

import pytest
from msgspec.structs import replace
from support import gadget

from fixedin.ledger.store import Ledger
from fixedin.model.settings import Settings, Slurm
from fixedin.planning.selection import Selection
from fixedin.runner.session import open_session
from fixedin.runner.slurm.batching import Batcher
from fixedin.runner.slurm.executor import SlurmExecutor
from fixedin.runner.slurm.messages import TrialResponse
from fixedin.util.errors import InputError
from fixedin.workspace.load import load_workspace


@pytest.fixture
def start(project, index, monkeypatch):
    """Opens a session on the project as it then is."""
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("FIXEDIN_SANDBOX", "off")  # a script counts its runs in a file of the test's
    settings = Settings(backend="venv", cache_dir=project.cache, index_url=index.url, python=sys.executable)
    with ExitStack() as lifetime:
        yield lambda: lifetime.enter_context(open_session(settings, load_workspace(project.root)))


def queued(session, batches, respond=None):
    """The session on a Slurm executor whose requests are served here. Each batch is noted."""

    def judged(request):
        if request.purpose == "check":
            return TrialResponse(judgement=session.executor.check(request.trial))
        return TrialResponse(judgement=session.executor.measure(request.trial).judgement)

    def serve(requests):
        batches.append([(request.purpose, request.trial.pins["gadget"]) for request, _ in requests])
        for request, deliver in requests:
            deliver((respond or judged)(request))

    executor = SlurmExecutor(serve, Slurm(), session.backend.identity, session.metadata, session.progress)
    return replace(session, executor=executor)


def measure(session, deadline=None):
    planner = session.planner(Selection())
    return session.scheduler(Ledger(session.workspace)).measure(planner.plan(), planner, deadline)


def outcomes(run):
    return {r.cell.pins["gadget"]: (r.verdict, r.judgement.attempts) for r in run.results.values()}


def test_a_queue_is_waited_in_once_to_measure_and_once_to_confirm(project, index, start):
    for version, spin in (("1.0", gadget.JAMMED), ("1.5", gadget.JAMMED), ("2.0", gadget.FINE)):
        gadget.publish(index, version, spin)
    gadget.add_bug(project, cells=["1.5", "2.0"])
    session, batches = start(), []
    expected = {"1.0": ("fail", 1), "1.5": ("fail", 3), "2.0": ("pass", 3)}

    assert outcomes(measure(queued(session, batches))) == expected
    assert batches[0] == [("measure", "1.0"), ("measure", "1.5"), ("measure", "2.0")]
    assert [sorted(batch) for batch in batches[1:]] == [[("repeat", "1.5")] * 2 + [("repeat", "2.0")] * 2]

    again = measure(session)
    assert outcomes(again) == expected
    assert all(result.reused for result in again.results.values())


def test_a_recorded_cell_is_confirmed_by_the_attempts_that_it_lacks(project, index, start, tmp_path):
    gadget.publish(index, "1.0", f"open({str(tmp_path / 'ran')!r}, 'a').write('.')\n{gadget.JAMMED}")
    gadget.add_bug(project)
    session = start()
    cells, ledger = session.planner(Selection()).plan(), Ledger(session.workspace)
    scheduler = session.scheduler(ledger)
    assert outcomes(scheduler.measure(cells)) == {"1.0": ("fail", 1)}
    for _ in range(2):
        assert outcomes(scheduler.confirm(cells)) == {"1.0": ("fail", 3)}
        assert (tmp_path / "ran").read_text() == "..."
    assert [record["attempts"] for record in gadget.records(project)] == [3]


def test_faults_and_the_deadline_leave_cells_without_a_record(project, index, start):
    gadget.story(project, index)
    session = start()
    assert len(measure(session, deadline=time.monotonic()).postponed) == 2

    def respond(request):
        return TrialResponse(fault=("the node died", "") if request.trial.pins["gadget"] == "1.0" else None)

    run = measure(queued(session, [], respond))
    assert (run.results, run.faults, run.exit_code) == ({}, ["the node died"], 3)
    assert [cell.pins["gadget"] for cell in (*run.unjudged, *run.postponed)] == ["1.0", "2.0"]
    assert gadget.records(project) == []


def doubling(batches):
    def serve(requests):
        batches.append([request for request, _ in requests])
        for request, deliver in reversed(requests):
            deliver(2 * request)

    return serve


def test_callers_ask_in_rounds_and_in_their_order():
    batches = []
    batcher = Batcher(doubling(batches), threads=10)

    def grow(number):
        while number < 8:
            [number] = batcher.ask([number])
        return number

    assert batcher.map(grow, [1, 9, 3, 5]) == [8, 9, 12, 10]
    assert batches == [[1, 3, 5], [2, 6], [4]]
    assert batcher.ask([7, 7]) == [14, 14]


def test_more_callers_than_threads_fill_batch_after_batch():
    batches = []
    batcher = Batcher(doubling(batches), threads=100)
    doubled = batcher.map(lambda number: batcher.map(batcher.ask, [[number]])[0][0], range(250))
    assert doubled == list(range(0, 500, 2))
    assert list(map(len, batches)) == [100, 100, 50]


def test_an_error_in_one_caller_ends_the_others_and_submits_nothing():
    batches = []
    batcher = Batcher(doubling(batches), threads=10)

    def ask(number):
        if number == 2:
            raise InputError("a lock is damaged")
        return batcher.ask([number])

    with pytest.raises(InputError, match="damaged"):
        batcher.map(ask, range(5))
    assert batches == []
    assert batcher.ask([1]) == [2]


def test_what_was_answered_is_kept_when_serving_fails():
    def serve(requests):
        requests[0][1]("first")
        raise OSError("gone")

    batcher, kept = Batcher(serve, threads=10), []
    with pytest.raises(OSError, match="gone"):
        batcher.map(lambda number: kept.extend(batcher.ask([number])), range(3))
    assert kept == ["first"]
