"""Repeat a trial until its verdict is believed. `model.repeats` says when that is."""

from collections.abc import Callable, Sequence

from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.repeats import attempts_due
from fixedin.runner.executor import Executor
from fixedin.runner.trials import Trial


def repeat_trial(
    executor: Executor,
    trial: Trial,
    earlier: Sequence[Judgement],
    wanted: int,
    after_each: Callable[[list[Judgement]], None] = lambda _: None,
) -> list[Judgement]:
    """The earlier judgements and those that were still due; or a skipped one alone, if it cannot run here."""
    runs = list(earlier)
    while due := still_due(runs, wanted):
        for run in executor.repeat(trial.after(runs), due):
            if run.verdict is Verdict.SKIPPED:
                return [run]
            runs.append(run)
            after_each(runs)
            if not still_due(runs, wanted):
                break
    return runs


def still_due(runs: Sequence[Judgement], wanted: int) -> int:
    """A judgement may stand for several attempts."""
    return attempts_due([run.verdict for run in runs for _ in range(run.attempts)], wanted)
