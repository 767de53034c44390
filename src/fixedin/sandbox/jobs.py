"""A job for the sandbox, and what of the machine every job may read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from msgspec import Struct

SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/sys", "/nix/store", "/gnu/store")
# By name, since /etc also holds pip.conf and uv.toml with their passwords, and root may read all of it.
_SETTINGS = (
    *("alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "passwd", "group", "nsswitch.conf"),
    *("localtime", "os-release", "debian_version", "mime.types", "protocols", "services", "fonts"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "pki/ca-trust", "pki/tls/certs", "pki/tls/cert.pem"),
    *("ca-certificates", "crypto-policies"),
)
SYSTEM_SETTINGS = tuple(f"/etc/{name}" for name in _SETTINGS)
NAME_SERVICE = ("/etc/hosts", "/etc/resolv.conf")


class Job(Struct, frozen=True, kw_only=True):
    """A command, and what it may reach besides the system's own files."""

    command: tuple[str, ...]
    env: Mapping[str, str] = {}
    cwd: Path
    readable: tuple[Path, ...] = ()
    mounts: Mapping[Path, Path] = {}  # read-only, by where they are to be; only if `Sandbox.can_mount`
    writable: tuple[Path, ...] = ()
    network: bool = False
    gpus: int = 0
    watches_processes: bool = False  # it needs /proc for its children too, as a supervisor and psutil do
    shipped: bool = False  # the catalogue's own code, which also runs where there is no sandbox


class Mechanism(Protocol):
    """A way to confine a job.

    Its program reads the job from an open file. So no secret is on a command line, and none of the job's
    variables, such as LD_PRELOAD, acts before the job is confined.
    """

    @property
    def name(self) -> str: ...

    def why_unfit(self, gpus: int) -> str | None:
        """Why it cannot safely confine a job with so many GPUs."""

    def encode(self, job: Job) -> bytes:
        """The content of that file."""

    def command(self, job: Job, descriptor: int) -> list[str]: ...


def is_system(path: Path) -> bool:
    """Whether the path is among those that every job has."""
    if path.is_relative_to("/dev/shm"):  # where a user may well keep the cache
        return False
    return any(map(path.is_relative_to, (*SYSTEM_FOLDERS, *SYSTEM_SETTINGS, "/proc", "/dev")))


def gpu_devices() -> list[Path]:
    """The driver's device files. All of them, so that GPUs have the same numbers inside as outside."""
    return [*Path("/dev").glob("nvidia*"), *Path("/dev").glob("dxg")]
