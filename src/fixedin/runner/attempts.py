"""Run a trial's attempts in its environment, and give no verdict that the machine or its isolation caused."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from fixedin.backends.protocol import Attempt, Environment
from fixedin.gpus.discovery import share_in_use
from fixedin.judging.machine import lacks_gpu_memory, shortage_could_meet, shortage_fault
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.model.gpus import Gpu
from fixedin.util.errors import InfrastructureError, UnsupportedHost
from fixedin.util.processes import Outcome

INDECISIVE = (Verdict.BROKEN, Verdict.OTHER_ERROR)
_IDLE = 0.1  # of a card's memory; the driver and a desktop take some

Judge = Callable[[Outcome], Judgement]


class Attempts:
    """Runs and judges attempts in one environment, on the GPUs that were leased for them."""

    def __init__(self, environment: Environment, gpus: tuple[Gpu, ...], *, shipped: bool) -> None:
        self.environment = environment
        self.gpus = gpus
        self.shipped = shipped

    def run(self, attempt: Attempt) -> Outcome:
        return self.environment.run(replace(attempt, shipped=self.shipped))

    def settle(
        self, make: Callable[[], Attempt], judge: Judge, signature: Signature
    ) -> tuple[Judgement, Outcome]:
        """Judge an attempt. An indecisive one stands unless two more agree on a decisive verdict.

        Raises UnsupportedHost where the isolation refused what the attempt needed.
        """
        excused: list[Outcome] = []
        attempt = partial(self._unhindered, make, judge, signature, excused)
        first = attempt()
        if first[0].verdict not in INDECISIVE:
            return first
        second = attempt()
        if second[0].verdict in INDECISIVE or attempt()[0].verdict is second[0].verdict:
            return second
        return first

    def _unhindered(
        self, make: Callable[[], Attempt], judge: Judge, signature: Signature, excused: list[Outcome]
    ) -> tuple[Judgement, Outcome]:
        """A failure that a shortage of the machine could explain is passed over once, and is then a fault."""
        while True:
            attempt = make()
            outcome = self.run(attempt)
            judgement = judge(outcome)
            if judgement.verdict is Verdict.PASS:
                return judgement, outcome
            self._reject_hindrance(attempt, judgement, signature)
            is_suspect = judgement.verdict is Verdict.FAIL and shortage_could_meet(signature)
            if not outcome.shortages or not (is_suspect or judgement.verdict in INDECISIVE):
                return judgement, outcome
            if excused:
                raise shortage_fault(outcome.shortages, judgement.reason)
            excused.append(outcome)

    def _reject_hindrance(self, attempt: Attempt, judgement: Judgement, signature: Signature) -> None:
        chain = judgement.failure.chain if judgement.failure else ()
        message = "\n".join([judgement.reason, *(raised.message for raised in chain)])
        if refusal := self.environment.refusal(attempt, message):
            raise UnsupportedHost(refusal)
        if self.gpus and lacks_gpu_memory(message):
            used = share_in_use(self.gpus)
            is_the_bug = judgement.verdict is Verdict.FAIL and not shortage_could_meet(signature)
            if (used is None and not is_the_bug) or (used or 0) > _IDLE:
                raise InfrastructureError(
                    f"An attempt ran out of memory on a GPU that others may be using: {judgement.reason}",
                    "Free the card, or name another in CUDA_VISIBLE_DEVICES.",
                )
