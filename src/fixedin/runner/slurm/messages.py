"""What passes between the login node and a task, through the shared cache. It holds no index's password."""

import pickle
from pathlib import Path
from typing import Literal

from msgspec import Struct

from fixedin.backends.base_image import BaseImage
from fixedin.judging.verdict import Judgement
from fixedin.model.gpus import Gpu
from fixedin.model.settings import Settings
from fixedin.runner.trials import Trial
from fixedin.util.fs import write_atomically

Purpose = Literal["measure", "repeat", "check"]
HEARTBEAT = "heartbeat"  # the file that the login node touches while it waits


class TrialRequest(Struct, frozen=True, kw_only=True):
    """A trial for a compute node to run."""

    trial: Trial
    purpose: Purpose
    any_gpu: bool = False  # the trial's model is only what the user said that the nodes have
    expires: float | None = None  # time.time(); it is not started later


class TrialResponse(Struct, frozen=True, kw_only=True):
    """What came of a request. With neither a judgement nor a fault, it expired."""

    judgement: Judgement | None = None
    fault: tuple[str, str] | None = None  # the problem and its hint
    gpu: Gpu | None = None
    saw_working_gpu: bool = False


class TaskSpec(Struct, frozen=True, kw_only=True):
    """One task's work."""

    folder: Path  # for its responses
    requests: dict[str, TrialRequest]  # by the name of the response's file
    cache_dir: Path
    base: BaseImage | None  # Apptainer's; None for venv
    settings: Settings  # only those that a node needs
    secrets: tuple[str, ...]  # to mask; the trials hold them already, as variables


def write_response(path: Path, response: TrialResponse) -> None:
    write_atomically(path, pickle.dumps(response))


def read_response(path: Path) -> TrialResponse:
    response: TrialResponse = pickle.loads(path.read_bytes())
    return response
