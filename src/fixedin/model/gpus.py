"""GPUs and torch builds, as frozen values."""

from msgspec import Struct


class Gpu(Struct, frozen=True, kw_only=True):
    """A whole GPU or a MIG slice."""

    uuid: str  # empty for a GPU that is only imagined, as by `plan --gpu`
    model: str  # as NVML names it
    capability: tuple[int, int]
    driver: str | None = None  # None: assume that it is new enough
    memory: int = 0
    mig: bool = False
    number: int | None = None  # CUDA's, in PCI order; None where that is not certain
    alias: str | None = None  # what one attempt calls it in place of its UUID

    @property
    def visible_as(self) -> str:
        return self.alias or self.uuid


class Build(Struct, frozen=True, kw_only=True):
    """One way that a torch release was compiled."""

    cuda: str | None  # "cu117"; None for a CPU build
    default: bool  # the ordinary index's wheel, as opposed to one on PyTorch's own index
    kernels: tuple[int, ...] = ()  # 80 for sm_80; empty where unknown


class NoFit(Struct, frozen=True):
    """Why no build of a release runs on a GPU, and which GPUs would do."""

    reason: str
