"""From the user's options to sbatch's. Pure."""

import math
import re

from fixedin.model.settings import Slurm
from fixedin.util.errors import InputError, option
from fixedin.util.units import parse_duration, parse_size

_TIME = re.compile(r"(\d+-)?\d+(:\d+){0,2}")
_OPTION = re.compile(r"(?:--)?([a-z][a-z-]+)(?:[= ](.+))?")
# Tasks are found, counted and submitted again by these.
_OURS = ("array", "chdir", "clusters", "error", "export", "job-name", "output", "requeue", "wait", "wrap")
_COUNTED = re.compile(r":\d{1,2}$")  # a longer number names a type, as in gpu:3090
_FOR_OURSELVES = 10**9

Options = dict[str, str | bool]


def stated(slurm: Slurm) -> Options:
    """What every task asks for."""
    named = {
        "partition": slurm.partition,
        "account": slurm.account,
        "time": slurm.time and _time(slurm.time),
        "cpus-per-task": slurm.cpus and str(slurm.cpus),
        "mem": slurm.memory and _memory(slurm.memory),
    }
    options: Options = {name: value for name, value in named.items() if value}
    for text in slurm.options:
        found = _OPTION.fullmatch(text.strip())
        if found is None:
            raise InputError(f"--sbatch {text!r} is not an option of sbatch.", "Write it as qos=short.")
        if found[1] in _OURS:
            raise InputError(f"--sbatch {found[1]} is set by fixedin itself.", "Leave it out.")
        options[found[1]] = found[2] or True
    for name, value in (*options.items(), ("gres", slurm.gres), ("partition", slurm.cpu_partition)):
        if not str(value).isprintable():
            raise InputError(f"The {name} {value!r} holds a line break or control character.", "Remove it.")
    if slurm.gres and not slurm.gpu:
        raise InputError("--gres says how to ask for a GPU, but not which it is.", "Add --gpu MODEL.")
    return options


def for_task(slurm: Slurm, gpus: int, memory: int, jobs: int) -> Options:
    """`memory` is the most that one attempt may use."""
    options = stated(slurm)
    if not any(name.startswith("mem") for name in options):
        options["mem"] = _megabytes(memory * jobs + _FOR_OURSELVES)
    if "cpus-per-gpu" not in options:
        options.setdefault("cpus-per-task", str(jobs))
    if slurm.cpu_partition and not gpus:
        options["partition"] = slurm.cpu_partition
    if gpus and not any(name.startswith("gpus") for name in options):
        gres = slurm.gres or "gpu"
        options.setdefault("gres", gres if _COUNTED.search(gres) else f"{gres}:{gpus}")
    return options


def flags(options: Options) -> list[str]:
    return [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]


def _time(text: str) -> str:
    if _TIME.fullmatch(text.strip()):
        return text.strip()  # as sbatch reads it
    try:
        return str(math.ceil(parse_duration(text) / 60))
    except InputError:
        raise InputError(f"--time {text!r} is not a time limit.", "Write it as 90m, 2h or 2:00:00.") from None


def _memory(text: str) -> str:
    if re.fullmatch(r"\d+[KMGT]?", text.strip(), re.IGNORECASE):
        return text.strip().upper()  # as sbatch reads it
    return _megabytes(option("--mem", parse_size, text))


def _megabytes(size: int) -> str:
    return f"{math.ceil(size / 2**20)}M"
