"""The verdict that an attempt's outcome gives."""

import re

from msgspec import Struct
from msgspec.structs import replace

from fixedin.judging.endings import TEST_LEFT, Tracebacks, exited, main_failure, why_unfinished, why_untested
from fixedin.judging.excerpts import excerpt, rendered, tail
from fixedin.judging.machine import reject_machine_fault
from fixedin.judging.patterns import HEADER
from fixedin.judging.signatures import describe, is_specific, matches
from fixedin.model.cells import Verdict
from fixedin.model.failure import Failure, Signature
from fixedin.model.records import GpuFacts
from fixedin.util.processes import Outcome

_NO_GPU = re.compile(
    r"Found no NVIDIA driver|No CUDA GPUs are available|Torch not compiled with CUDA enabled"
    r"|\b0 active drivers"  # triton's
)
_LONGEST_REASON = 300


class Judgement(Struct, frozen=True, kw_only=True):
    """A verdict with its evidence."""

    verdict: Verdict
    reason: str
    log: str = ""
    failure: Failure | None = None  # of whichever attempt decided the verdict
    checks: dict[str, str] = {}
    failed_check: str | None = None
    workaround: bool | None = None
    gpu: GpuFacts | None = None
    attempts: int = 1
    isolation: str | None = None  # as in the record


def judge_trigger(outcome: Outcome, signature: Signature) -> Judgement:
    """Judge a run of the trigger. Raises where the machine is plainly to blame, unless that is the bug."""
    judgement = _judge(outcome, signature)
    if judgement.verdict is Verdict.PASS and is_specific(signature):
        logged = Tracebacks(outcome).any_with(signature)
        if logged:
            reason = f"the script went on, but a library logged the bug's exception: {describe(logged)}"
            return _judged(Verdict.OTHER_ERROR, reason, rendered(logged, signature), logged)
    return judgement


def judge_workaround(outcome: Outcome, signature: Signature) -> Judgement:
    """Judge a run of the workaround, which may well work by having a library catch the bug's exception."""
    return _judge(outcome, signature)


def judge_precondition(outcome: Outcome, what: str) -> Judgement:
    """Judge a run of a check or the control: `pass` or `broken`."""
    judgement = _judge(outcome, Signature())
    if judgement.verdict is Verdict.PASS:
        return judgement
    failure = judgement.failure if judgement.verdict is Verdict.FAIL else None
    reason = f"{what} failed: {_with_first_cause(failure) if failure else judgement.reason}"
    return replace(judgement, verdict=Verdict.BROKEN, reason=_one_line(reason))


def _judge(outcome: Outcome, signature: Signature) -> Judgement:
    main, unfinished = main_failure(outcome), why_unfinished(outcome)
    if main and (signature == Signature() or not matches(signature, main)):
        reject_machine_fault(main)
    if excuse := why_untested(outcome):
        return _judged(Verdict.BROKEN, excuse, excerpt(outcome.output), None)
    if main and matches(signature, main):
        return _judged(Verdict.FAIL, describe(main), excerpt(outcome.output, signature), main)
    printed = Tracebacks(outcome)
    # What a library printed just before it ended the process was not recovered from.
    bug = printed.unhandled_with(signature) or (printed.any_with(signature) if unfinished else None)
    if bug:
        if signature == Signature():
            reject_machine_fault(bug)
        return _judged(Verdict.FAIL, describe(bug), rendered(bug, signature), bug)
    if main:
        return _judged(Verdict.OTHER_ERROR, _with_first_cause(main), excerpt(outcome.output, signature), main)
    if unfinished == TEST_LEFT:
        return _judged(Verdict.BROKEN, unfinished, excerpt(outcome.output), None)
    if unfinished:
        is_bug = signature != Signature() and matches(signature, exited(unfinished))
        verdict = Verdict.FAIL if is_bug else Verdict.OTHER_ERROR
        return _judged(verdict, unfinished, excerpt(outcome.output), exited(unfinished))
    for death in printed.deaths:
        reject_machine_fault(death)
        return _judged(
            Verdict.OTHER_ERROR, f"a worker died: {_with_first_cause(death)}", rendered(death), death
        )
    log = tail(outcome.output) if printed.last else ""
    if printed.last and HEADER not in log:
        log = rendered(printed.last)
    return _judged(Verdict.PASS, "the trigger passed", log, None)


def _judged(verdict: Verdict, reason: str, log: str, failure: Failure | None) -> Judgement:
    return Judgement(verdict=verdict, reason=_one_line(reason), log=log, failure=failure)


def _with_first_cause(failure: Failure) -> str:
    """Describe a failure with its first cause, since lazy importers wrap the error that tells."""
    last, named = describe(failure), tuple(raised for raised in failure.chain if raised.type)
    if failure.signal or len(named) < 2:
        return last
    first = describe(Failure(chain=named[:1]))
    return last if first == last else f"{last} (after {first})"


def unless_it_needs_a_gpu(judgement: Judgement) -> Judgement:
    """Skip a CPU smoke test that wants a GPU: releases that insist on one may work together well."""
    if symptom := _lack_of_a_gpu(judgement):
        return Judgement(verdict=Verdict.SKIPPED, reason=f"these releases need a GPU ({symptom})")
    return judgement


def saying_if_it_needs_a_gpu(judgement: Judgement) -> Judgement:
    """Mark a bug's CPU cell that wants a GPU. It is still recorded, or each run would fetch its torch."""
    if judgement.verdict in (Verdict.BROKEN, Verdict.OTHER_ERROR) and _lack_of_a_gpu(judgement):
        return replace(judgement, reason=_one_line(f"needs a GPU: {judgement.reason}"))
    return judgement


def _lack_of_a_gpu(judgement: Judgement) -> str | None:
    chain = judgement.failure.chain if judgement.failure else ()
    symptom = _NO_GPU.search(" ".join(raised.message for raised in chain))
    return symptom[0] if symptom else None


def agreed(judgements: list[Judgement]) -> Judgement:
    """The first of repeated judgements, or `flaky` if they differ."""
    attempts = sum(judgement.attempts for judgement in judgements)
    if len({judgement.verdict for judgement in judgements}) == 1:
        return replace(judgements[0], attempts=attempts)
    telling = next(judgement for judgement in judgements if judgement.verdict is not Verdict.PASS)
    reason = "attempts disagreed: " + ", ".join(judgement.verdict for judgement in judgements)
    return replace(telling, verdict=Verdict.FLAKY, reason=reason, attempts=attempts, failed_check=None)


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_REASON]
