"""Slurm itself: submit through submitit, and follow with squeue, since many clusters have no sacct."""

import importlib.util
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from fixedin.runner.slurm import allocation
from fixedin.runner.slurm.allocation import Options
from fixedin.runner.slurm.messages import TaskSpec
from fixedin.util.errors import InfrastructureError, InputError

_USUAL_ARRAY_LIMIT = 1001
# sbatch stores its whole environment with the job, tokens and all, so it is shown only these.
_PASSED_ON = re.compile(
    r"PATH|HOME|USER|LOGNAME|LANG|LC_ALL|LD_LIBRARY_PATH|PYTHONPATH|CUDA_HOME|SLURM_CONF(_SERVER)?"
)
_SITE_DEFAULTS = ("account", "partition", "qos", "reservation")
_REFUSED = re.compile(r"(?i)invalid|unrecognized option|ambiguous|requires an argument|doesn't allow")


class TaskStatus(Struct, frozen=True):
    """What squeue says of a task."""

    pending: bool
    reason: str


def require_slurm() -> None:
    if importlib.util.find_spec("submitit") is None:
        raise InfrastructureError(
            "--executor slurm needs submitit.", "Install it beside fixedin: pip install submitit."
        )
    for program in ("sbatch", "squeue", "scancel", "srun"):
        if shutil.which(program) is None:
            raise InfrastructureError(
                f"--executor slurm needs {program}, which is not on PATH.", "Use a login node."
            )


class Queue:
    """One run's jobs. They share a name that no other job has."""

    def __init__(self, run: str) -> None:
        self.name = f"fixedin-{run}"
        self._ours = [f"--name={self.name}", f"--user={os.getuid()}"]

    @cached_property
    def array_limit(self) -> int:
        try:
            config = _call("scontrol", "show", "config")
        except InfrastructureError:
            return _USUAL_ARRAY_LIMIT
        limits = re.findall(r"(?:MaxArraySize|max_array_tasks)\s*=\s*(\d+)", config)
        return max(1, min(map(int, limits), default=_USUAL_ARRAY_LIMIT))

    def validate(self, options: Options) -> None:
        """Catch a wrong partition or account before hours go into preparing."""
        try:
            _call("sbatch", "--test-only", *allocation.flags(options), "--wrap=true", env=_variables(options))
        except InfrastructureError as fault:
            if _REFUSED.search(fault.problem):
                raise InputError(
                    fault.problem, "Check --partition, --account, --time and --sbatch."
                ) from None

    def submit(self, specs: Sequence[TaskSpec], options: Options, folder: Path) -> list[str]:
        """One array, of at most `array_limit` tasks. Returns their ids."""
        import submitit
        from submitit.core.utils import FailedJobError, FailedSubmissionError

        from fixedin.runner.slurm.task import work

        executor = submitit.SlurmExecutor(folder)
        executor.update_parameters(
            job_name=self.name,
            time=None,
            wckey=None,
            array_parallelism=len(specs),
            stderr_to_stdout=True,
            use_srun=False,
            # Slurm would run a whole task again; we submit only what it left undone.
            additional_parameters={"no-requeue": True, "chdir": str(folder), **options},
        )
        try:
            with _environment(_variables(options)):
                return [job.job_id for job in executor.map_array(work, specs)]
        except (FailedJobError, FailedSubmissionError) as error:
            raise InfrastructureError(
                f"Slurm refused the tasks ({' '.join(allocation.flags(options))}): {_gist(str(error))}",
                "If that partition takes only jobs with a GPU, name another with --cpu-partition."
                if "MinGRES" in str(error)
                else "Check --partition, --gres, --mem and --cpus, and your limits on queued jobs.",
            ) from None

    def statuses(self) -> dict[str, TaskStatus]:
        """Of the tasks that can still do work. One on a lost node may stay COMPLETING for ever."""
        listing = _call("squeue", "--noheader", "--all", "--array", "--format=%i|%T|%r", *self._ours)
        rows = [line.strip().split("|", 2) for line in listing.splitlines() if line.count("|") >= 2]
        return {
            id: TaskStatus(state == "PENDING", reason) for id, state, reason in rows if state != "COMPLETING"
        }

    def cancel(self) -> None:
        """By name, which also finds a job whose sbatch was interrupted before it said the id."""
        _call("scancel", *self._ours)


def last_words(folder: Path, task: str) -> str:
    try:
        lines = (folder / f"{task}_0_log.out").read_text(errors="replace").splitlines()
    except FileNotFoundError:
        return "It left no log. The cache must be on a file system that the compute nodes share."
    return "\n".join([line for line in lines if line.strip() and not line.startswith("submitit ")][-6:])


def _variables(options: Options) -> dict[str, str]:
    defaults = {f"SBATCH_{name.upper()}" for name in _SITE_DEFAULTS if name not in options}
    return {
        name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name) or name in defaults
    }


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """submitit has no way to give sbatch an environment but its own."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name not in variables}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _call(*command: str, env: dict[str, str] | None = None) -> str:
    """Without SQUEUE_STATES and its like, which would hide tasks; and out of reach of a second Ctrl-C."""
    try:
        done = subprocess.run(
            command,
            env=env or _variables({}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=120,
            start_new_session=True,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InfrastructureError(f"{command[0]} failed: {error}") from None
    if done.returncode:
        raise InfrastructureError(_gist(done.stderr) or f"{command[0]} failed.")
    return done.stdout


def _gist(output: str) -> str:
    return " ".join(output.split())[:500]
