"""What can be said of a failure that has no answer: its kind, and what to try next."""

import re
import sys
from collections.abc import Collection

from msgspec import Struct

from fixedin.diagnose.log_parser import INSTALLER, Paste, module_of
from fixedin.judging.name_errors import BY_MODULE, Missing, NameFailure
from fixedin.judging.signatures import learn
from fixedin.model.packages import FAMILIAR, distribution_of, is_known_module
from fixedin.util.text import one_line

Command = tuple[str, ...]


class FailureKind(Struct, frozen=True):
    """A kind of failure."""

    name: str
    words: str
    wording: str = ""  # a regular expression that shows it
    remedy: str = ""  # where a search of the releases would be the wrong thing to try


OUT_OF_MEMORY = FailureKind(
    "out-of-memory",
    "the machine or the GPU ran out of memory",
    r"(?i)out ?of ?memory|\bMemoryError|SIGKILL|bad_alloc|can't allocate memory|not enough memory",
    "a smaller batch, model or sequence length, or free the memory that other processes hold",
)
BINARY_MISMATCH = FailureKind(
    "binary-mismatch",
    "a compiled extension does not fit the torch, numpy or CUDA beside it",
    r"undefined symbol|DLL load failed|cannot open shared object|binary incompatibility"
    r"|compiled using NumPy|_ARRAY_API|multiarray failed to import|Numpy is not available"
    r"|infer dtype of numpy|operator \w+::\w+ does not exist|Couldn't load custom C\+\+ ops"
    r"|compiled with different CUDA|No operator found for|\[WinError 12[67]\]",
)
VERSION_CHECK = FailureKind(
    "version-check",
    "a library checked the version of another, and refused it",
    r"is required for a normal functioning|requires? .{0,40}(>=|version|at least)|[Pp]lease (upgrade|update)",
)
GPU = FailureKind(
    "gpu",
    "the GPU, its driver or a CUDA library reported an error",
    r"CUDA error|CUBLAS_|CUDNN_|cuDNN error|NCCL|HIP error|no kernel image|NVIDIA driver|nvrtc",
    # Not `bisect`, which gives a script no GPU.
    "CUDA_LAUNCH_BLOCKING=1 to see the line that fails; to run other releases on your GPU, "
    "`fixedin test --axis 'torch>=2' --sample minor --search -- python repro.py`",
)
SAVED_FILE = FailureKind(
    "saved-file",
    "a saved file does not fit the code that loads it, perhaps because another release wrote it",
    r"loading state_dict|UnpicklingError|Weights only load failed|did not match any variant",
)
BUILD_ERROR = FailureKind(
    "build-error",
    "the installer could not find or build a package",
    rf"^{INSTALLER}",
    "the first error above this one; `--only-binary :all:` lists the releases that need no build",
)
MISSING_NAME = FailureKind(
    "missing-name", "a module, name or attribute is missing", r"^(ImportError|ModuleNotFoundError)"
)
SIGNATURE = FailureKind(
    "signature", "a call does not fit the function's parameters", r"\(\) (got|missing|takes) "
)
NOT_INSTALLED = FailureKind(
    "not-installed",
    "a package is not installed",
    remedy="install it for this interpreter, with `python -m pip install`",
)
CRASH = FailureKind(
    "crash", "the process crashed or hung, with no Python exception", r"^(\w+::\w|SIG[A-Z]+$)"
)
RUNTIME_ERROR = FailureKind("runtime-error", "an error at run time")
NONE = FailureKind(
    "none",
    "no failure was found in the text",
    remedy="give the whole traceback; for a wrong result, bisect a script that asserts the right one",
)
# The first whose wording fits is taken.
_BY_WORDING = (
    OUT_OF_MEMORY,
    BINARY_MISMATCH,
    BUILD_ERROR,
    VERSION_CHECK,
    GPU,
    SAVED_FILE,
    MISSING_NAME,
    SIGNATURE,
    CRASH,
)


class NextSteps(Struct, frozen=True, kw_only=True):
    kind: FailureKind
    packages: tuple[str, ...]  # innermost first
    searches: tuple[Command, ...]  # bisect and blame; none where no release could be to blame
    read: Command | None  # reads the history of the package that failed, if there is none here


def next_steps(paste: Paste, histories: Collection[str]) -> NextSteps:
    """`histories` are the packages that have one."""
    kind, packages = kind_of(paste), paste.packages
    error = paste.name_errors[0] if paste.name_errors else None
    if error and error.missing in BY_MODULE and error.owner:
        named = distribution_of(error.owner)
        if named in FAMILIAR or named in paste.listing.versions:
            packages = list(dict.fromkeys([named, *packages]))
    if kind.remedy:
        return NextSteps(kind=kind, packages=tuple(packages), searches=(), read=None)
    return NextSteps(
        kind=kind,
        packages=tuple(packages),
        searches=_searches(paste, packages),
        read=_read_command(paste, error, histories),
    )


def kind_of(paste: Paste) -> FailureKind:
    failure = paste.failure
    if paste.name_errors:
        error = paste.name_errors[0]
        if error.missing is Missing.MODULE and not error.owner:
            return NOT_INSTALLED
        return SIGNATURE if error.function else MISSING_NAME
    said = [f"{raised.type}: {raised.message[:2000]}" for raised in failure.chain]
    said.append(failure.signal or "")
    for kind in _BY_WORDING:
        if any(re.search(kind.wording, text) for text in said):
            return kind
    if failure.timed_out:
        return CRASH
    return RUNTIME_ERROR if any(raised.type for raised in failure.chain) else NONE


def _searches(paste: Paste, packages: list[str]) -> tuple[Command, Command]:
    listing = paste.listing
    stated = [name for name in listing.versions if name in FAMILIAR]
    package = "PACKAGE"
    if packages or len(stated) == 1:
        package = (packages or stated)[0]
    shared = []
    if listing.python_minor:
        shared += ["--python", listing.python_minor]
    signature = learn(paste.failure)
    pattern = signature.message or signature.signal or re.escape(signature.exception or "")
    if pattern:
        shared += ["--match", one_line(pattern).replace("'", ".")]  # a quote would need escaping in a shell
    exact = {name: version for name, version in listing.versions.items() if name not in listing.partial}
    bisect = ["fixedin", "bisect", "repro.py", "--package", package]
    if package in exact:
        bisect += ["--fails-at", exact[package]]
    for other in packages[1:4]:
        bisect += ["--with", f"{other}=={exact[other]}" if other in exact else other]
    blame = ["fixedin", "blame", "repro.py", "--good", "good.txt", "--bad", "bad.txt"]
    return (*bisect, *shared), (*blame, *shared)


def _read_command(paste: Paste, error: NameFailure | None, histories: Collection[str]) -> Command | None:
    """For the module that lacks a name, or else for the innermost installed package."""
    modules = [module_of(frame) for raised in paste.failure.chain[:1] for frame in raised.frames]
    name = next(filter(None, reversed(modules)), "").partition(".")[0]
    if error and error.missing in BY_MODULE:
        package = distribution_of(error.owner)
        is_installed = "-packages" in error.line or package in {*FAMILIAR, *paste.listing.versions}
        is_installed |= bool(error.owner) and is_known_module(error.owner)
        if is_installed and not error.is_shadowed:
            name = f"{error.owner}.{error.word}"
    root = name.partition(".")[0]
    if not root.isidentifier() or root in sys.stdlib_module_names or distribution_of(name) in histories:
        return None
    return ("fixedin", "api", name, "--package", distribution_of(name))
