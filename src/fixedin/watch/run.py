"""One watch, from start to finish."""

from collections.abc import Sequence

from fixedin.model.workspace import Workspace
from fixedin.planning.planner import torch_build
from fixedin.planning.selection import Selection
from fixedin.runner import gpu_gate
from fixedin.runner.matrix import recording
from fixedin.runner.session import Session
from fixedin.watch import host_changes, latest, new_releases
from fixedin.watch.detector import RegressionDetector
from fixedin.watch.journal import Journal
from fixedin.watch.new_releases import Due
from fixedin.watch.state import Scope, WatchProgress, WatchRun


def run_watch(
    session: Session,
    workspace: Workspace,
    selection: Selection,
    scope: Scope,
    journal: Journal,
    findings: WatchProgress,
) -> None:
    if scope.require_gpu:
        gpu_gate.require_gpu(session.gpus)
    starts_empty = not (session.cache.root / "notes").exists()
    with recording(session.cache, workspace) as ledger:
        watch = WatchRun(session, ledger, selection, journal, scope, findings)
        answers = RegressionDetector(watch)
        try:
            with watch.faults_noted():
                _catch_up(watch, answers)
                if not scope.packages:
                    host_changes.recheck(watch)
        finally:
            answers.forget_unmeasured()
        probes = []
        for bug in scope.bugs if scope.latest and not scope.packages and not watch.run.faults else ():
            # An unanswered release would be taken for a dependency's doing.
            if not answers.is_waiting(bug.id) and not watch.out_of_time:
                with watch.faults_noted():
                    probes += latest.probe(watch, bug)
        # The cache remembers a probe that changed nothing; a machine that keeps no cache needs results/ to.
        if starts_empty or len(ledger.all_records()) > len(watch.earlier_records):
            for probe in probes:
                journal.add(probe)
        journal.tidy()
    if scope.require_gpu and any(result.cell.on_gpu for result in findings.run.results.values()):
        gpu_gate.require_kernel(session.executor, findings.run)


def _catch_up(watch: WatchRun, answers: RegressionDetector) -> None:
    bugs = watch.scope.bugs
    # A bug's own cells are known history: they raise nothing, and new releases start from them.
    listed = [
        planned for bug in bugs for planned, entry in new_releases.listed_cells(watch, bug) if entry is None
    ]
    watch.measure(sorted(listed, key=torch_build))
    due = [each for bug in bugs for each in new_releases.new_releases(watch, bug)]
    for each in due:
        if not each.planned.skip:
            answers.ask(each.question)
    for wave in _waves(due, watch.scope.deadline is not None):
        # Narrowing an earlier wave may have run some of these.
        watch.measure([each.planned for each in wave if each.planned.cell.id not in watch.run.results])
        for question in (each.question for each in wave if not each.planned.skip):
            if (device := watch.lent(question.lane.device)) != question.lane.device:
                answers.move(question, device)
        answers.settle()


def _waves(due: Sequence[Due], hurried: bool) -> list[list[Due]]:
    """With time enough, each torch is visited once. Otherwise the newest releases of fixed bugs go first."""
    if not hurried:
        return [sorted(due, key=lambda each: torch_build(each.planned))]
    newest = [each for each in due if each.behind == 0]
    older = [each for each in due if each.behind > 0]
    return [
        sorted(newest, key=lambda each: (not each.may_regress, torch_build(each.planned))),
        sorted(older, key=lambda each: (torch_build(each.planned), each.behind)),
    ]
