"""From what an attempt did to what that says of a bug. Pure."""

import re

from msgspec import Struct
from msgspec.structs import replace

from fixedin.judging.excerpts import excerpt
from fixedin.judging.signatures import describe, matches
from fixedin.judging.tracebacks import read_chain, read_failure
from fixedin.model.cells import Verdict
from fixedin.model.failure import Failure, Raised, Signature
from fixedin.model.records import GpuFacts
from fixedin.util.errors import InfrastructureError
from fixedin.util.processes import Outcome

_FROM_OUTSIDE = {"SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"}
_MACHINE_TROUBLE = re.compile(
    r"No space left on device|Disk quota exceeded|busy or unavailable|uncorrectable ECC error"
)
_NO_GPU = re.compile(
    r"Found no NVIDIA driver|No CUDA GPUs are available|Torch not compiled with CUDA enabled"
    r"|\b0 active drivers"  # triton's
)
_LONGEST_REASON = 300
_TEST_STATE = re.compile(r"^fixedin-test: (.*?)\r?$", re.MULTILINE)  # written by payloads/run_test.py


class Judgement(Struct, frozen=True, kw_only=True):
    verdict: Verdict
    reason: str
    log: str = ""
    failure: Failure | None = None  # of whichever attempt decided the verdict
    checks: dict[str, str] = {}
    failed_check: str | None = None
    workaround: bool | None = None
    gpu: GpuFacts | None = None
    attempts: int = 1


def failure_of(outcome: Outcome, expected: Signature) -> Failure | None:
    """None if it passed. Raises where the machine is to blame, unless that is the very bug."""
    if outcome.ok:
        excuse = _why_untested(outcome)
        return Failure(chain=(Raised("SystemExit", excuse),)) if excuse else None
    if outcome.timed_out:
        return Failure(timed_out=True)
    if outcome.out_of_memory:
        return Failure(chain=(Raised("MemoryError", "the attempt went past its memory limit"),))
    if outcome.signal:
        failure = Failure(signal=outcome.signal, chain=_crash_frames(outcome))
    else:
        last_line = outcome.output.strip().rpartition("\n")[2][:_LONGEST_REASON]
        plain_exit = Raised("SystemExit", f"exit code {outcome.exit_code}: {last_line}".rstrip(": "))
        read = read_failure(outcome.output)  # a launcher exits, but may report the signal of a rank
        failure = replace(read, chain=read.chain or (() if read.signal else (plain_exit,)))
    if expected == Signature() or not matches(expected, failure):
        if failure.signal in _FROM_OUTSIDE:
            raise InfrastructureError(
                f"An attempt was killed from outside, by {failure.signal}.",
                "The machine may be short of memory: try fewer --jobs.",
            )
        if trouble := _MACHINE_TROUBLE.search(" ".join(raised.message for raised in failure.chain)):
            raise InfrastructureError(f"An attempt failed through the machine: {trouble[0]}.")
    return failure


def _crash_frames(outcome: Outcome) -> tuple[Raised, ...]:
    # Only faulthandler's dump belongs to a crash; an earlier traceback was survived.
    _, marker, dump = outcome.output.rpartition("Fatal Python error")
    return read_chain(marker + dump) if marker else ()


def _why_untested(outcome: Outcome) -> str | None:
    """For a pytest test that neither passed nor failed: it was skipped, xfailed or never collected."""
    states = _TEST_STATE.findall(outcome.output)
    if not states or states[-1] in ("passed", "failed"):
        return None
    if states[-1] == "running":  # so a crash or a hang is the test's own
        return "the test left the process before it had passed" if outcome.ok else None
    return _one_line(f"the test was {states[-1]}")


def judge_trigger(outcome: Outcome, signature: Signature) -> Judgement:
    failure = failure_of(outcome, signature)
    if excuse := _why_untested(outcome):
        return Judgement(verdict=Verdict.BROKEN, reason=excuse, log=excerpt(outcome.output))
    if failure is None:
        return Judgement(verdict=Verdict.PASS, reason="the trigger passed")
    verdict = Verdict.FAIL if matches(signature, failure) else Verdict.OTHER_ERROR
    return Judgement(
        verdict=verdict,
        reason=_one_line(describe(failure) if verdict is Verdict.FAIL else _with_first_cause(failure)),
        log=excerpt(outcome.output, signature),
        failure=failure,
    )


def judge_precondition(outcome: Outcome, what: str) -> Judgement | None:
    """None if the check or control passed."""
    failure = failure_of(outcome, Signature())
    if failure is None:
        return None
    reason = _one_line(f"{what} failed: {_why_untested(outcome) or _with_first_cause(failure)}")
    return Judgement(verdict=Verdict.BROKEN, reason=reason, log=excerpt(outcome.output), failure=failure)


def _with_first_cause(failure: Failure) -> str:
    """Lazy importers, such as transformers', wrap the error that says what is wrong."""
    last, named = describe(failure), tuple(raised for raised in failure.chain if raised.type)
    if failure.signal or len(named) < 2:
        return last
    first = describe(Failure(chain=named[:1]))
    return last if first == last else f"{last} (after {first})"


def unless_it_needs_a_gpu(judgement: Judgement) -> Judgement:
    """For a smoke test on the CPU: releases that insist on a GPU may work together perfectly well."""
    if symptom := _lack_of_a_gpu(judgement):
        return Judgement(verdict=Verdict.SKIPPED, reason=f"these releases need a GPU ({symptom})")
    return judgement


def saying_if_it_needs_a_gpu(judgement: Judgement) -> Judgement:
    """For a bug's cell on the CPU. It is still recorded, or each night would fetch its torch again."""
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
