"""The failure of an attempt, read from how it ended and from the tracebacks that it printed."""

import re

from msgspec.structs import replace

from fixedin.judging import lines
from fixedin.judging.parser import Printed
from fixedin.judging.signatures import is_specific, library_path, matches, names_any
from fixedin.judging.tracebacks import read_chain, read_failure, read_printed
from fixedin.model.failure import Failure, Raised, Signature
from fixedin.util.processes import Outcome

TEST_LEFT = "the test left the process before it had passed"
_LONGEST_LINE = 300
_TEST_STATE = re.compile(r"^fixedin-test: (.*?)\r?$", re.MULTILINE)  # written by payloads/run_test.py
# A traceback begins where it was caught, so one that begins here was caught by nobody.
_THREAD_START = "threading.py:_bootstrap_inner"
_PROCESS_START = "process.py:_bootstrap"
_BENEATH_A_START = "threading.py:_bootstrap | popen_fork.py:_launch | spawn.py:_main"  # a printed stack


def main_failure(outcome: Outcome) -> Failure | None:
    """What ended the attempt's own process; None if it exited with 0."""
    if outcome.ok:
        return None
    if outcome.timed_out:
        return Failure(timed_out=True)
    if outcome.out_of_memory:
        return Failure(chain=(Raised("MemoryError", "the attempt went past its memory limit"),))
    if outcome.signal:
        # Only faulthandler's dump belongs to a crash; an earlier traceback was survived.
        _, marker, dump = outcome.output.rpartition("Fatal Python error")
        return Failure(signal=outcome.signal, chain=read_chain(marker + dump) if marker else ())
    read = read_failure(outcome.output)  # a launcher exits, but may report the signal of a rank
    if read.chain or read.signal:
        return read
    last_line = outcome.output.strip().rpartition("\n")[2][:_LONGEST_LINE]
    return replace(read, chain=exited(f"exit code {outcome.exit_code}: {last_line}".rstrip(": ")).chain)


def exited(message: str) -> Failure:
    return Failure(chain=(Raised("SystemExit", message),))


def why_untested(outcome: Outcome) -> str | None:
    """Why a pytest test neither passed nor failed: it was skipped, xfailed or never collected."""
    states = _TEST_STATE.findall(outcome.output)
    if not states or states[-1] in ("passed", "failed", "running"):
        return None
    return f"the test was {states[-1]}"


def why_unfinished(outcome: Outcome) -> str | None:
    """Why an exit code of 0 does not show that the script did its work."""
    if not outcome.ok:
        return None
    if _TEST_STATE.findall(outcome.output)[-1:] == ["running"]:
        return TEST_LEFT
    return outcome.cut_short_by and f"{outcome.cut_short_by} ended the process before the script's end"


class Tracebacks:
    """The tracebacks and crash dumps in an attempt's output, whether or not they ended it."""

    def __init__(self, outcome: Outcome) -> None:
        at = len(outcome.output) if outcome.shutdown_at is None else outcome.shutdown_at
        self._running, self._shutdown = _read(outcome.output[:at]), _read(outcome.output[at:])

    @property
    def last(self) -> Failure | None:
        return next((each.failure for each in reversed(self._running + self._shutdown)), None)

    @property
    def deaths(self) -> list[Failure]:
        """The failures that ended a worker. At shutdown only daemon threads are left, and they may die."""
        running = [each.failure for each in self._running if _ended(each, _THREAD_START, _PROCESS_START)]
        return running + [each.failure for each in self._shutdown if _ended(each, _PROCESS_START)]

    def any_with(self, signature: Signature) -> Failure | None:
        found = (each.failure for each in self._running + self._shutdown)
        return next((failure for failure in found if matches(signature, failure)), None)

    def unhandled_with(self, signature: Signature) -> Failure | None:
        """The first failure that meets the signature, unless a library caught it."""
        found = self.deaths
        if signature != Signature():
            found += [each.failure for each in self._running if not (each.aside or _is_in_library(each))]
        if is_specific(signature):
            found += [each.failure for each in self._running + self._shutdown if each.unhandled]
        return next((failure for failure in found if matches(signature, failure)), None)


def _read(text: str) -> list[Printed]:
    printed = sorted(read_printed(lines.blocks(text), pasted=False), key=lambda each: each.position)
    return [
        each
        for each in printed
        if any(raised.frames and (raised.type or each.failure.signal) for raised in each.failure.chain)
    ]


def _ended(printed: Printed, *starts: str) -> bool:
    # Any frame, not the first: workers that die together print over each other.
    frames = printed.failure.chain[-1].frames
    is_whole = names_any(" | ".join(starts), frames) and not names_any(_BENEATH_A_START, frames)
    return is_whole or bool(printed.failure.signal)


def _is_in_library(printed: Printed) -> bool:
    frames = printed.failure.chain[-1].frames
    return not frames or bool(library_path(frames[0].path)) or frames[0].path.startswith("<python>")
