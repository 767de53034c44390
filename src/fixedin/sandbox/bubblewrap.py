"""Confine a job with bubblewrap: its own namespaces, and only the mounts that are listed here."""

import os
from pathlib import Path

from fixedin.sandbox.jobs import NAME_SERVICE, SYSTEM_FOLDERS, SYSTEM_SETTINGS, Job, gpu_devices, is_system

_HOSTS = Path(__file__).with_name("hosts")  # gloo and launchers look up their own host name


class Bubblewrap:
    """The mechanism of choice. A job has a loopback, /tmp and /dev/shm of its own."""

    name = "bubblewrap"

    def __init__(self, program: str) -> None:
        self._program = program

    def why_unfit(self, gpus: int) -> str | None:
        return None

    def command(self, job: Job, descriptor: int) -> list[str]:
        return [self._program, "--args", str(descriptor), "--", *job.command]

    def encode(self, job: Job) -> bytes:
        options = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--chdir", str(job.cwd)]
        options += _system_mounts()
        if job.network:
            options.append("--share-net")
            for file in NAME_SERVICE:
                options += ["--ro-bind-try", file, file]
        else:
            options += ["--hostname", "fixedin", "--ro-bind", str(_HOSTS), "/etc/hosts"]
        if job.gpus:
            for device in gpu_devices():
                options += ["--dev-bind", str(device), str(device)]
        for path in job.readable:
            if not is_system(path):
                options += ["--ro-bind-try", str(path), str(path)]
        for target, source in job.mounts.items():
            options += ["--ro-bind", str(source), str(target)]
        for path in job.writable:
            options += ["--bind", str(path), str(path)]
        options += ["--remount-ro", "/"]
        for name, value in job.env.items():
            options += ["--setenv", name, value]
        if any("\0" in option for option in options):  # it would start an option of its own
            raise ValueError("embedded null byte")
        return b"".join(os.fsencode(option) + b"\0" for option in options)


def _system_mounts() -> list[str]:
    options = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--tmpfs", "/var/tmp"]
    for folder in SYSTEM_FOLDERS:
        if Path(folder).is_symlink():
            options += ["--symlink", str(Path(folder).readlink()), folder]
        else:
            options += ["--ro-bind-try", folder, folder]
    for path in SYSTEM_SETTINGS:
        options += ["--ro-bind-try", path, path]
    return options
