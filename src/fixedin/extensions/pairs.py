"""Which torch, numpy and CUDA a release of a compiled package was built for. Pure."""

import re
from importlib.resources import files

import msgspec
from msgspec import Struct

from fixedin.model.versions import minor
from fixedin.workspace.release_table import ReleaseTable

# The mangled name of anything in one of torch's C++ namespaces.
TORCH_SYMBOL = re.compile(r"_Z(?:T[VIS])?NK?R?(?:2at|3c10|4c10d|5torch|6caffe2)")
# A build such as 2.1.2+pt21cu118 or 2.8.3+cu12torch2.8cxx11abiTRUE names its torch.
_TORCH_IN_BUILD = re.compile(r"(?:pt|torch)([12])\.?(\d\d?)")


class _Facts(Struct, frozen=True, forbid_unknown_fields=True):
    torch: dict[str, dict[str, str]]
    numpy2: dict[str, str]
    numpy_api: dict[str, str]
    cuda: dict[str, dict[str, str]]
    cudnn: dict[str, dict[str, str]]


FACTS = msgspec.toml.decode(files("fixedin.extensions").joinpath("pairs.toml").read_bytes(), type=_Facts)


def torch_for(table: ReleaseTable, package: str, version: str) -> str | None:
    """The torch that a release was built for, such as "2.4.1" or "2.4". None if that is not known."""
    public, _, build = version.partition("+")
    named = _TORCH_IN_BUILD.search(build)
    if named:
        return f"{named[1]}.{named[2]}"
    listed = FACTS.torch.get(package, {}).get(minor(public))
    if listed:
        return listed
    for need in table.needs(package, public):
        if need.name == "torch" and re.fullmatch(r"==[\d.]+", need.specifier):
            return need.specifier.removeprefix("==")
    return None


def release_for(table: ReleaseTable, package: str, torch: str) -> str | None:
    """A requirement for the newest release that was built for this torch, or else for its minor."""
    exact = same_minor = None
    for release in table.releases(package):
        built_for = torch_for(table, package, release.version)
        if release.yanked or built_for is None:
            continue
        if built_for == torch:
            exact = f"{package}=={release.version}"
        if minor(built_for) == minor(torch):
            same_minor = f"{package}=={release.version}"
    for series, built_for in FACTS.torch.get(package, {}).items():
        if built_for == minor(torch) and package not in table:
            same_minor = f"{package}=={series}.*"
    return exact or same_minor


def torch_requirement(built_for: str) -> str:
    """A requirement for the torch that `torch_for` gave."""
    if built_for == minor(built_for):
        return f"torch=={built_for}.*"
    return f"torch=={built_for}"
