"""A GPU or a driver that torch's build does not serve: the releases and builds that do."""

import re

from msgspec.structs import replace

from fixedin.catalogue.catalogue import Catalogue
from fixedin.diagnose.advice import Advice, AdviceSource, Basis
from fixedin.diagnose.log_parser import Paste
from fixedin.environments.index_urls import PYTORCH_INDEX
from fixedin.gpus.builds import TABLE, USUAL_PLATFORM, choose_build, named_gpu
from fixedin.model.gpus import Build, Gpu
from fixedin.model.versions import minor, release
from fixedin.workspace.release_table import ReleaseTable

# torch's own warnings, which name the capability.
_REFUSED = re.compile(
    r"with CUDA capability sm_(\d+)(\d) is not compatible"
    r"|which is of (?:cuda|compute) capability (?:\(CC\) )?(\d+)\.(\d)"
)
_NO_KERNEL = re.compile(r"no kernel image is available|invalid value for --gpu-architecture")
_OLD_DRIVER = re.compile(r"NVIDIA driver on your system is too old \(found version (\d+)\d{3}\)")
_INSUFFICIENT_DRIVER = re.compile(r"CUDA driver version is insufficient for CUDA runtime")
_DRIVER = re.compile(r"(?i)driver version: (\d{3}\.[\d.]+)")
_CAPABILITY = re.compile(r"(?i)compute capability[ :=(]{1,4}(\d\d?)[.,] ?(\d)\b")
# A GeForce generation has one capability, whatever the model.
_GEFORCE = re.compile(r"(?i)\b[GR]TX[ -]?(10|16|20|30|40|50)[5-9]0")
_GEFORCE_CAPABILITIES = {"10": (6, 1), "16": (7, 5), "20": (7, 5), "30": (8, 6), "40": (8, 9), "50": (12, 0)}
_HOSTS_EVERY_BUILD = "T4"


def from_gpus(text: str, paste: Paste, catalogue: Catalogue) -> list[Advice]:
    refused, no_kernel = _REFUSED.search(text), _NO_KERNEL.search(text)
    old_driver = _OLD_DRIVER.search(text) or _INSUFFICIENT_DRIVER.search(text)
    if not (refused or no_kernel or old_driver):
        return []
    gpu, driver = _gpu_in(paste.text), _driver_in(paste.text)
    if old_driver and driver:
        gpu = replace(gpu or named_gpu(_HOSTS_EVERY_BUILD), driver=driver)
        why = "torch was built for a newer CUDA than this driver runs; a newer driver is the other way out"
    elif gpu and not old_driver:
        gpu = replace(gpu, driver=driver)
        why = "this build of torch has no kernels for sm_{}{}".format(*gpu.capability)
    else:
        lacking = "driver" if old_driver else "GPU"
        return [_hint(f"the build does not fit this {lacking}; add the output of `nvidia-smi` to the text")]
    torch = paste.listing.versions.get("torch")
    is_torchs_word = _REFUSED.search(paste.text) or _OLD_DRIVER.search(text)
    if torch and not is_torchs_word and _fits(torch, paste.listing.cuda, gpu):
        return [_hint(f"torch {torch} fits this GPU, so an extension was built for another: rebuild it")]
    return [_builds_for(gpu, why, paste, catalogue.releases)]


def _hint(why: str) -> Advice:
    return Advice(source=AdviceSource.GPU, package="torch", why=why, evidence=Basis.LISTED, is_hint=True)


def _gpu_in(text: str) -> Gpu | None:
    stated = _REFUSED.search(text) or _CAPABILITY.search(text)
    if stated:
        major, minor_ = (int(number) for number in stated.groups() if number)
        return Gpu(uuid="", model="this GPU", capability=(major, minor_))
    geforce = _GEFORCE.search(text)
    if geforce:
        return Gpu(uuid="", model=geforce[0], capability=_GEFORCE_CAPABILITIES[geforce[1]])
    named = re.search(rf"\b({'|'.join(TABLE.gpus)})\b", text)
    return named_gpu(named[1]) if named else None


def _driver_in(text: str) -> str | None:
    """torch gives only the newest CUDA that the driver runs, so take the oldest driver that does."""
    cuda = _OLD_DRIVER.search(text)
    if cuda:
        return TABLE.drivers.get(cuda[1])
    stated = _DRIVER.search(text)
    return stated[1] if stated else None


def _fits(torch: str, cuda: str | None, gpu: Gpu) -> bool:
    """Whether that build runs on the GPU; with none given, the ordinary one."""
    build = choose_build(torch, USUAL_PLATFORM, gpu, cuda)
    return isinstance(build, Build) and (build.default or cuda is not None)


def _builds_for(gpu: Gpu, why: str, paste: Paste, table: ReleaseTable) -> Advice:
    fitting: dict[str, Build] = {}
    minors = [each for row in TABLE.releases[USUAL_PLATFORM] for each in row.minors]
    for series in minors:
        build = choose_build(series, USUAL_PLATFORM, gpu, None)
        if isinstance(build, Build):
            fitting[series] = build
    if not fitting:
        return _hint(f"{why}, and no build from {minors[0]} on is known to fit")
    ordinary = [series for series, build in fitting.items() if build.default]
    others = [series for series in fitting if series not in ordinary]
    choices: dict[str, Build] = {}
    torch = paste.listing.versions.get("torch", "")
    if minor(torch) in fitting and "torch" not in paste.listing.partial and not release(torch).is_prerelease:
        choices[f"torch=={torch}+{fitting[minor(torch)].cuda}"] = fitting[minor(torch)]
    for series in reversed(fitting):
        if ordinary and series == ordinary[-1]:
            choices[_from_to(ordinary[0], series, minors)] = fitting[ordinary[0]]
        elif others and series == others[-1]:
            choices.setdefault(f"torch=={_last_patch(series, table)}+{fitting[series].cuda}", fitting[series])
    return Advice(
        source=AdviceSource.GPU,
        package="torch",
        install=tuple(choices),
        why=why,
        evidence=Basis.LISTED,
        notes=_where_to_get(choices, on_windows="\\site-packages\\" in paste.text),
    )


def _from_to(first: str, last: str, minors: list[str]) -> str:
    if last == minors[-1]:
        return f"torch>={first}"
    return f"torch>={first},<{minors[minors.index(last) + 1]}"


def _last_patch(series: str, table: ReleaseTable) -> str:
    patches = [each.version for each in table.releases("torch") if minor(each.version) == series]
    return patches[-1] if patches else f"{series}.0"


def _where_to_get(choices: dict[str, Build], *, on_windows: bool) -> tuple[str, ...]:
    notes = []
    for requirement, build in choices.items():
        if "+" in requirement or on_windows:  # there the ordinary wheel has no CUDA
            notes.append(f"{requirement} needs `--index-url {PYTORCH_INDEX}/{build.cuda}`.")
    return tuple(notes)
