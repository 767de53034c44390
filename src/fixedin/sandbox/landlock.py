"""Confine a job with Landlock and seccomp, which need no user namespaces."""

import ctypes
import os
import pickle
import re
import sys
from pathlib import Path

from fixedin.sandbox.jobs import NAME_SERVICE, SYSTEM_FOLDERS, SYSTEM_SETTINGS, Job, gpu_devices

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")
# Only our own packages are on its path, wherever this process found them.
_START = "import sys; sys.path[:] = sys.argv[2:]; from fixedin.sandbox.confine import main; main()"
# Without these, gloo and NCCL listen on the address of the host's name.
_ON_LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo"}
_ARGUMENTS_AT = 45  # among the fields of /proc/PID/stat that follow the name
_SECRET = re.compile(rb"(?s)(?:://(?=[^/]*@)|^(?:--env=)?\w+=(?!=))(.+)")  # a URL with a user, or NAME=VALUE


class Landlock:
    """The mechanism for hosts that forbid user namespaces. `confine.py` does the work."""

    name = "landlock"

    def why_unfit(self, gpus: int) -> str | None:
        if gpus > 1:
            return "NCCL needs datagram sockets, which Landlock cannot confine"
        if gpus and os.access("/proc/sys/kernel/core_pattern", os.W_OK):
            return "CUDA writes below /proc, where root could also change the kernel's settings"
        return None

    def command(self, job: Job, descriptor: int) -> list[str]:
        path = [folder for folder in sys.path if Path(folder).is_absolute()]
        return [sys.executable, "-I", "-S", "-c", _START, str(descriptor), *path]

    def encode(self, job: Job) -> bytes:
        _blank_own_arguments()
        devices = [*_DEVICES]
        if job.gpus:
            devices += [*map(str, gpu_devices()), "/proc"]  # cuInit fails unless it can name its threads
        return pickle.dumps(
            {
                "command": job.command,
                "env": dict(job.env) if job.network else _ON_LOOPBACK | dict(job.env),
                "readable": [*SYSTEM_FOLDERS, *SYSTEM_SETTINGS, *NAME_SERVICE, *_proc(job), *job.readable],
                "writable": job.writable,
                "devices": devices,
                "network": job.network,
            }
        )


def _proc(job: Job) -> list[Path]:
    """Landlock cannot tell a job's processes from others, whose command lines may hold a password."""
    if job.watches_processes:
        return [Path("/proc")]
    # `confine` opens the link /proc/self once it has become the job.
    return [path for path in Path("/proc").iterdir() if not path.name.isdigit()]


def _blank_own_arguments() -> None:
    """Wipe the arguments that can hold a secret from this process's command line, which a job can read."""
    start = int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[_ARGUMENTS_AT])
    for argument in Path("/proc/self/cmdline").read_bytes().split(b"\0"):
        if secret := _SECRET.search(argument):
            ctypes.memset(start + secret.start(1), ord("*"), len(secret[1]))
        start += len(argument) + 1
