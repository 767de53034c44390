"""torch's builds in a set: which releases have the one that is wanted, and how to install it. Pure."""

import re

from msgspec import Struct

from fixedin.environments.index_urls import PYTORCH_INDEX
from fixedin.gpus.builds import USUAL_PLATFORM, choose_build, default_cuda
from fixedin.model.gpus import Build, Gpu, NoFit

_CUDA_LIBRARY = re.compile(r"(nvidia|cuda)-(?!ml-py).+")


class WantedBuild(Struct, frozen=True):
    """What a request says of torch's build."""

    cuda: str | None = None
    gpu: Gpu | None = None
    spelt_out: bool = False  # as in torch==2.1.2+cu121, which is kept although it is the ordinary build

    def of(self, torch: str) -> Build | NoFit:
        return choose_build(torch, USUAL_PLATFORM, self.gpu, self.cuda)

    def why_not(self, torch: str) -> str | None:
        """Why a release is not known to have the build. A held one gets the benefit of the doubt."""
        build = self.of(torch)
        if isinstance(build, NoFit):
            return build.reason
        if (self.gpu or self.cuda not in (None, "cpu")) and not build.kernels:
            return f"the builds of torch {torch} are not known"
        return None

    def label(self, torch: str) -> str:
        """What follows the "+" in the version; empty for the ordinary index's wheel."""
        build = self.of(torch)
        if isinstance(build, NoFit):
            return self.cuda or ""
        if build.default and not self.spelt_out:
            return ""
        return build.cuda or "cpu"


ANY_BUILD = WantedBuild()


def is_cuda_library(name: str) -> bool:
    return _CUDA_LIBRARY.fullmatch(name) is not None


def has_other_build(torch: str) -> bool:
    """Whether a version such as 2.1.2+cu118 names another build than the ordinary index's."""
    version, _, label = torch.partition("+")
    return bool(label) and label != default_cuda(version, USUAL_PLATFORM)


def index_option(label: str, package: str, index: str = PYTORCH_INDEX) -> str:
    """The line that lets pip and uv find one package's build.

    With --extra-index-url, uv would take all that PyTorch's index has from there, where most releases lack.
    """
    return f"--find-links {index.rstrip('/')}/{label}/{package}/"
