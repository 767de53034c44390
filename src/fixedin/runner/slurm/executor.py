"""The executor whose trials run on compute nodes."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from fixedin.backends.protocol import Backend
from fixedin.environments.cache import Cache
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.scratch import Scratch
from fixedin.gpus.builds import named_gpu
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.gpus import Gpu
from fixedin.model.settings import Settings, Slurm
from fixedin.planning.planner import Planned
from fixedin.runner.checks import CheckNotes
from fixedin.runner.executor import Item, LockedCell, Measurement, Output, Postponed
from fixedin.runner.slurm import allocation, queue
from fixedin.runner.slurm.batching import Batcher, Serve, most_threads
from fixedin.runner.slurm.cluster import Cluster
from fixedin.runner.slurm.messages import TrialRequest, TrialResponse
from fixedin.runner.trials import Trial
from fixedin.util.errors import InfrastructureError, UnsupportedHost
from fixedin.util.progress import Progress

_SEEN_GPUS = "cluster-gpus"


class SlurmExecutor:
    """Turns each trial into a request, and has the requests of all cells served together."""

    queued = True
    jobs = 1  # --jobs counts within each task

    def __init__(
        self,
        serve: Serve[TrialRequest, TrialResponse],
        slurm: Slurm,
        backend: str,
        metadata: MetadataCache,
        progress: Progress,
        *,
        refresh: bool = False,
    ) -> None:
        """`backend` is its identity. With `refresh`, the GPU that the nodes had last time is forgotten."""
        self.saw_working_gpu = False
        self._batcher = Batcher(serve, most_threads())
        self._backend = backend
        self._metadata = metadata
        self._progress = progress
        self._named = named_gpu(slurm.gpu) if slurm.gpu else None
        self._place = [slurm.gpu, slurm.partition, slurm.gres, slurm.options]
        # One name covers several models, so the one that these nodes had last time is the better guess.
        seen = None if refresh else metadata.get(Gpu, _SEEN_GPUS, self._place)
        self.gpus = [seen or self._named] if self._named else []

    def measure(self, trial: Trial, *, deadline: float | None = None, any_gpu: bool = False) -> Measurement:
        expires = None if deadline is None else time.time() + deadline - time.monotonic()
        request = TrialRequest(trial=trial, purpose="measure", any_gpu=any_gpu, expires=expires)
        [response] = self._batcher.ask([request])
        return Measurement(self._read(response), response.gpu.model if response.gpu else trial.device)

    def repeat(self, trial: Trial, count: int) -> Iterator[Judgement]:
        """All are submitted at once, and held to the trial's GPU, since they are to agree."""
        return map(self._read, self._batcher.ask([TrialRequest(trial=trial, purpose="repeat")] * count))

    def check(self, trial: Trial) -> Judgement:
        [response] = self._batcher.ask([TrialRequest(trial=trial, purpose="check", any_gpu=True)])
        return self._read(response)

    def is_fit(self, trial: Trial) -> bool:
        notes = CheckNotes(self._metadata, self._backend)
        return notes.passed_before(trial) or self.check(trial).verdict is Verdict.PASS

    def shell(self, trial: Trial, when_ready: Callable[[], None]) -> int:
        raise UnsupportedHost("a batch job has no terminal")

    def map(self, function: Callable[[Item], Output], items: Iterable[Item]) -> list[Output]:
        return self._batcher.map(function, list(items))

    def in_batches(
        self,
        cells: Sequence[Planned],
        lock: Callable[[Sequence[Planned]], Iterable[LockedCell]],
        work: Callable[[Iterable[LockedCell]], None],
    ) -> None:
        """All make one batch. The cluster divides it as the disk budget demands."""
        work(list(lock(cells)))

    def _read(self, response: TrialResponse) -> Judgement:
        if response.fault:
            raise InfrastructureError(*response.fault)
        if response.judgement is None:
            raise Postponed
        self.saw_working_gpu |= response.saw_working_gpu
        if response.gpu:
            self._learn(replace(response.gpu, uuid=""))
        return response.judgement

    def _learn(self, gpu: Gpu) -> None:
        if self._named is None or self.gpus == [gpu]:
            return
        if gpu.model != self.gpus[0].model:
            self._progress.say(f"planned for {self.gpus[0].model}; the node has {gpu.model}")
        self.gpus[:] = [gpu]
        if gpu.capability == self._named.capability:
            self._metadata.put(gpu, _SEEN_GPUS, self._place)


def check_options(slurm: Slurm) -> None:
    """Refuse bad options, and a machine with no Slurm."""
    allocation.stated(slurm)
    queue.require_slurm()


def open_executor(
    settings: Settings,
    backend: Backend,
    cache: Cache,
    scratch: Scratch,
    metadata: MetadataCache,
    progress: Progress,
) -> SlurmExecutor:
    """Ask Slurm whether it would take such jobs, and cancel those that killed runs left."""
    assert settings.slurm is not None
    cluster = Cluster(settings, backend, cache, scratch, progress)
    cluster.connect()
    return SlurmExecutor(
        cluster.serve, settings.slurm, backend.identity, metadata, progress, refresh=settings.refresh
    )
