"""The options that say how this machine is used, as opposed to what is measured."""

from pathlib import Path

from msgspec import Struct


class Slurm(Struct, frozen=True, kw_only=True):
    """What each task asks of the cluster. None leaves it to the cluster's default."""

    partition: str | None = None
    cpu_partition: str | None = None  # for tasks that use no GPU
    account: str | None = None
    time: str | None = None
    gpu: str | None = None  # the model to plan for
    gres: str | None = None
    cpus: int | None = None
    memory: str | None = None
    options: tuple[str, ...] = ()  # for sbatch, as NAME=VALUE


class Settings(Struct, frozen=True, kw_only=True):
    backend: str = "auto"
    cache_dir: Path | None = None
    index_url: str | None = None
    jobs: int | None = None
    disk_budget: str | None = None
    refresh: bool = False
    offline: bool = False  # use only what `prepare` left in the cache
    python: str | None = None  # a version, or the path of an interpreter; for every cell
    wheels: Path | None = None  # laid over the current environment
    registry: str | None = None  # a repository to pull images from, and push them to
    base_image: str | None = None  # in place of the one in matrix.yaml
    sandbox: str | None = None  # "auto", a mechanism or "off"; by default, what FIXEDIN_SANDBOX says
    network: bool = False  # for the user's command or script
    slurm: Slurm | None = None  # where cells run, if not on this machine
