"""What can be said of a failure that has no answer: its kind, and the commands that would find one."""

import re

from msgspec import Struct

from fixedin.diagnose.drafts import packages_in
from fixedin.judging.name_errors import BY_MODULE, Missing, NameFailure
from fixedin.judging.signatures import learn
from fixedin.listings.version_evidence import Listing, package_name
from fixedin.model.failure import Failure
from fixedin.model.packages import FAMILIAR
from fixedin.util.text import one_line

# Each kind in words, and the wordings that show it. The first that fits is taken.
KINDS = {
    "out-of-memory": (
        "the machine or the GPU ran out of memory",
        r"(?i)out ?of ?memory|\bMemoryError|SIGKILL",
    ),
    "binary-mismatch": (
        "a compiled extension does not fit the torch, numpy or CUDA beside it",
        r"undefined symbol|DLL load failed|cannot open shared object|binary incompatibility"
        r"|compiled using NumPy|_ARRAY_API|multiarray failed to import|Numpy is not available"
        r"|infer dtype of numpy|operator \w+::\w+ does not exist|Couldn't load custom C\+\+ ops"
        r"|compiled with different CUDA",
    ),
    "version-check": (
        "a library checked the version of another, and refused it",
        r"is required for a normal functioning|requires? .{0,40}(>=|version|at least)"
        r"|[Pp]lease (upgrade|update)",
    ),
    "gpu": (
        "the GPU, its driver or a CUDA library reported an error",
        r"CUDA error|CUBLAS_|CUDNN_|cuDNN error|NCCL|HIP error|no kernel image|NVIDIA driver",
    ),
    "saved-file": (
        "a saved file does not fit the code that loads it, perhaps because another release wrote it",
        r"loading state_dict|UnpicklingError|Weights only load failed|did not match any variant",
    ),
    "missing-name": ("a module, name or attribute is missing", r"^(ImportError|ModuleNotFoundError)"),
    "signature": ("a call does not fit the function's parameters", r"\(\) (got|missing|takes) "),
    "not-installed": ("a package is not installed", None),
    "crash": ("the process crashed or hung, with no Python exception", None),
    "runtime-error": ("an error at run time", None),
    "none": (
        "no failure was found in the text; for a wrong result, write a script that asserts the right one",
        None,
    ),
}


class NextSteps(Struct, frozen=True, kw_only=True):
    kind: str
    packages: tuple[str, ...]  # innermost first
    bisect: tuple[str, ...]
    blame: tuple[str, ...]

    @property
    def commands(self) -> list[tuple[str, ...]]:
        """None, where no release could be to blame."""
        return [] if self.kind == "not-installed" else [self.bisect, self.blame]


def next_steps(failure: Failure, listing: Listing, error: NameFailure | None) -> NextSteps:
    packages = packages_in(failure)
    named = package_name(error.owner.partition(".")[0]) if error else ""
    if error and error.missing in BY_MODULE:
        packages = [*dict.fromkeys([*[named] * (named in FAMILIAR or named in listing.versions), *packages])]
    stated = [name for name in listing.versions if name in FAMILIAR]
    package = next(iter(packages or (stated if len(stated) == 1 else ())), "PACKAGE")
    shared = ["--python", listing.python_minor] if listing.python_minor else []
    signature = learn(failure)
    if pattern := signature.message or signature.signal or re.escape(signature.exception or ""):
        shared += ["--match", one_line(pattern).replace("'", ".")]  # a quote would need escaping in a shell
    exact = {name: version for name, version in listing.versions.items() if name not in listing.partial}
    bisect = ["fixedin", "bisect", "repro.py", "--package", package]
    bisect += ["--fails-at", exact[package]] if package in exact else []
    for other in packages[1:4]:
        bisect += ["--with", f"{other}=={exact[other]}" if other in exact else other]
    return NextSteps(
        kind=_kind(failure, error),
        packages=tuple(packages),
        bisect=(*bisect, *shared),
        blame=("fixedin", "blame", "repro.py", "--good", "good.txt", "--bad", "bad.txt", *shared),
    )


def _kind(failure: Failure, error: NameFailure | None) -> str:
    if error:
        absent = error.missing is Missing.MODULE and not error.owner
        return "not-installed" if absent else "signature" if error.function else "missing-name"
    said = [f"{raised.type}: {raised.message[:2000]}" for raised in failure.chain] + [failure.signal or ""]
    for kind, (_, wording) in KINDS.items():
        if wording and any(re.search(wording, text) for text in said):
            return kind
    return "crash" if failure.signal or failure.timed_out else "runtime-error" if failure.chain else "none"
