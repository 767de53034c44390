"""Confine a job with Landlock and seccomp, which need no user namespaces."""

import os
import pickle
import sys
from pathlib import Path

from fixedin.sandbox.jobs import NAME_SERVICE, SYSTEM_FOLDERS, SYSTEM_SETTINGS, Job, gpu_devices

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")
# Only our own packages are on its path, wherever this process found them.
_START = "import sys; sys.path[:] = sys.argv[2:]; from fixedin.sandbox.confine import main; main()"
# Without these, gloo and NCCL listen on the address of the host's name.
_ON_LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo"}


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
        devices = [*_DEVICES]
        if job.gpus:
            devices += [*map(str, gpu_devices()), "/proc"]  # cuInit fails unless it can name its threads
        return pickle.dumps(
            {
                "command": job.command,
                "env": dict(job.env) if job.network else _ON_LOOPBACK | dict(job.env),
                "readable": [*SYSTEM_FOLDERS, *SYSTEM_SETTINGS, *NAME_SERVICE, "/proc", *job.readable],
                "writable": job.writable,
                "devices": devices,
                "network": job.network,
            }
        )
