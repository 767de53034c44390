"""The interface to where trials run: this machine (`local`), or a cluster (`slurm`)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct

from fixedin.environments.request import Resolved
from fixedin.judging.verdict import Judgement
from fixedin.model.gpus import Gpu
from fixedin.planning.planner import Planned
from fixedin.runner.trials import Trial

Item = TypeVar("Item")
Output = TypeVar("Output")


class LockedCell(Struct, frozen=True):
    """A planned cell with its lock."""

    planned: Planned
    resolved: Resolved
    due: bool  # whether it will need an environment


class Measurement(Struct, frozen=True):
    """A trial's judgement, and the device that it was given."""

    judgement: Judgement
    device: str


class Postponed(Exception):
    """The deadline came while the trial was waiting for its turn."""


class Executor(Protocol):
    """Runs trials. Each call blocks, and raises InfrastructureError where the machine is to blame."""

    @property
    def gpus(self) -> Sequence[Gpu]:
        """The GPUs to plan for. A cluster corrects this very list when it sees what its nodes have."""

    @property
    def jobs(self) -> int:
        """How many threads may work at once on this machine."""

    @property
    def queued(self) -> bool:
        """Whether a trial waits in a queue, so that it is not known when it runs."""

    @property
    def saw_working_gpu(self) -> bool:
        """Whether any GPU has passed the kernel check."""

    def measure(self, trial: Trial, *, deadline: float | None = None, any_gpu: bool = False) -> Measurement:
        """Run the checks, control, trigger and workaround.

        A queue raises Postponed after `deadline` (time.monotonic), and with `any_gpu` may give another model.
        """

    def repeat(self, trial: Trial, count: int) -> Iterator[Judgement]:
        """Run it up to `count` times, without the workaround. The caller may stop reading early."""

    def check(self, trial: Trial) -> Judgement:
        """Run only its checks."""

    def is_fit(self, trial: Trial) -> bool:
        """Whether the lock installs and passes its checks. Costs nothing where they passed before."""

    def shell(self, trial: Trial, when_ready: Callable[[], None]) -> int:
        """Open a shell in its environment, and return the exit code. Raises UnsupportedHost."""

    def map(self, function: Callable[[Item], Output], items: Iterable[Item]) -> list[Output]:
        """Call a function that runs trials on each item, as it comes, so that they run side by side."""

    def in_batches(
        self,
        cells: Sequence[Planned],
        lock: Callable[[Sequence[Planned]], Iterable[LockedCell]],
        work: Callable[[Iterable[LockedCell]], None],
    ) -> None:
        """Divide the cells into the batches that suit this executor; lock each, and work through it."""
