"""What runs on a compute node: judge each trial in its prepared environment, and leave the response."""

import os
import signal
import sys
import threading
import time
from contextlib import ExitStack, suppress

from msgspec.structs import replace

from fixedin.backends.apptainer import ApptainerBackend
from fixedin.backends.protocol import Backend
from fixedin.backends.venv import VenvBackend
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.cache import Cache, NotPrepared, allow_many_leases
from fixedin.environments.factories import named_interpreter, open_sources
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.gpus.discovery import survey
from fixedin.runner.local import local_executor
from fixedin.runner.slurm.messages import HEARTBEAT, TaskSpec, TrialRequest, TrialResponse, write_response
from fixedin.util import interrupts
from fixedin.util.errors import FixedinError, InfrastructureError
from fixedin.util.masking import hide
from fixedin.util.progress import Progress

_ABANDONED_AFTER = 1800  # seconds with no heartbeat; generous, since clocks differ
_SIGNAL_SPREAD = 0.3  # seconds in which Slurm's signal reaches every process of a job


def work(spec: TaskSpec) -> None:
    allow_many_leases()
    hide(*spec.secrets)
    try:
        with ExitStack() as lifetime:
            node = _Node(lifetime, spec)
            interrupts.in_parallel(node.serve, spec.requests, spec.settings.jobs or 1)
    except KeyboardInterrupt:
        sys.exit("Stopped by Slurm: cancelled, pre-empted or out of time.")
    except InfrastructureError as fault:
        sys.exit(str(fault))


class _Signals:
    """Counts Slurm's signals as they arrive, since Python's handlers wait for the main thread."""

    def __init__(self) -> None:
        self._pipe, writing = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self._seen = b""
        self._mutex = threading.Lock()
        signal.set_wakeup_fd(writing)
        signal.signal(signal.SIGTERM, lambda *_: interrupts.interrupted.set())
        signal.signal(signal.SIGCONT, lambda *_: None)

    def count(self) -> int:
        """Raises KeyboardInterrupt once the job has been told to end."""
        with self._mutex, suppress(BlockingIOError):
            self._seen += os.read(self._pipe, 4096)
        if signal.SIGTERM in self._seen:
            raise KeyboardInterrupt
        return len(self._seen)


class _Node:
    """Serves one task's requests on this node."""

    def __init__(self, lifetime: ExitStack, spec: TaskSpec) -> None:
        self._spec = spec
        settings, cache = spec.settings, Cache(spec.cache_dir, read_only=True)
        sources = open_sources(settings, cache.root, None)
        builder = EnvironmentBuilder(
            lifetime, settings, cache, sources, Progress(), named_interpreter(settings)
        )
        backend: Backend = VenvBackend(builder, on_cluster=True)
        if spec.base:
            backend = ApptainerBackend(builder, spec.base)
        self._gpus = survey()
        self._executor = local_executor(backend, self._gpus.gpus, cache, MetadataCache(cache.root), settings)
        self._signals = _Signals()

    def serve(self, name: str) -> None:
        folder = self._spec.folder
        if time.time() - (folder / HEARTBEAT).stat().st_mtime > _ABANDONED_AFTER:
            raise InfrastructureError("The run that submitted this task is gone.")
        while True:
            before = self._signals.count()
            response = self._judged(self._spec.requests[name])
            # The script gets Slurm's SIGTERM too, and what it then does says nothing about the bug.
            interrupts.sleep(_SIGNAL_SPREAD)
            if self._signals.count() == before:  # else it was suspended, while its time limit ran on
                break
        write_response(folder / name, response)

    def _judged(self, request: TrialRequest) -> TrialResponse:
        if request.expires is not None and time.time() > request.expires:
            return TrialResponse()
        trial, gpu = request.trial, None
        try:
            if trial.gpus_needed:
                gpus = self._gpus.gpus
                if not gpus:
                    why = "; ".join(self._gpus.problems) or "NVML lists none"
                    raise InfrastructureError(
                        f"A task asked for a GPU, and has none: {why}.", "Check --gres."
                    )
                gpu = next((gpu for gpu in gpus if gpu.model == trial.device), None)
                if gpu is None and request.any_gpu:
                    gpu = gpus[0]
                    trial = replace(trial, device=gpu.model)
            if request.purpose == "check":
                judgement = self._executor.check(trial)
            elif request.purpose == "repeat":
                [judgement] = self._executor.repeat(trial, 1)
            else:
                judgement = self._executor.measure(trial).judgement
        except NotPrepared:
            raise  # ends the task, and the login node prepares the rest again
        except FixedinError as fault:  # such as a signature that is too slow; it must not end the task
            return TrialResponse(fault=(fault.problem, fault.hint))
        except OSError as error:
            return TrialResponse(fault=(str(error), ""))
        return TrialResponse(judgement=judgement, gpu=gpu, saw_working_gpu=self._executor.saw_working_gpu)
