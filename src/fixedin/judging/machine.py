"""Tell a failure that the machine may have caused from one that is the packages' own."""

import re

from fixedin.judging.signatures import is_specific
from fixedin.model.failure import Failure, Signature
from fixedin.util.errors import InfrastructureError, UnsupportedHost

_FROM_OUTSIDE = {"SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGXCPU"}
# The system's own words for faults that no look at the machine shows, such as a quota.
_SYSTEM_ERROR = re.compile(
    r"No space left on device|Disk quota exceeded|busy or unavailable|uncorrectable ECC error"
)
_NO_GPU_MEMORY = re.compile(
    r"CUDA out of memory|CUDA (?:error|failure)\W+(?:\d+ ')?out of memory|CUDA_ERROR_OUT_OF_MEMORY"
    r"|_ALLOC_FAILED|CUBLAS_STATUS_NOT_INITIALIZED|CUDNN_STATUS_NOT_INITIALIZED|\[CUDA\]: out of memory",
    re.IGNORECASE,
)
_NO_COMPILER = "Failed to find C compiler"  # triton's
_RAISED_BY_SHORTAGES = (None, "MemoryError", "OSError", "RuntimeError", "ImportError", "SystemExit")


def reject_machine_fault(failure: Failure) -> None:
    """Raise if a failure that is not the bug is plainly the machine's."""
    if failure.signal in _FROM_OUTSIDE:
        raise InfrastructureError(
            f"An attempt was killed from outside, by {failure.signal}.",
            "The machine may be short of memory: try fewer --jobs.",
        )
    messages = " ".join(raised.message for raised in failure.chain)
    if trouble := _SYSTEM_ERROR.search(messages):
        raise InfrastructureError(f"An attempt failed through the machine: {trouble[0]}.")
    if _NO_COMPILER in messages:
        raise UnsupportedHost("triton needs a C compiler, and there is none here")


def lacks_gpu_memory(message: str) -> bool:
    """Whether these are the words of CUDA or one of its libraries for a card that is full."""
    return bool(_NO_GPU_MEMORY.search(message))


def shortage_could_meet(signature: Signature) -> bool:
    """Whether a lack of memory or space could cause a failure with this signature."""
    return not is_specific(signature) and signature.exception in _RAISED_BY_SHORTAGES


def shortage_fault(shortages: tuple[str, ...], reason: str) -> InfrastructureError:
    return InfrastructureError(
        f"An attempt failed while {' and '.join(shortages)}, so it has no verdict: {reason}",
        "Free some space or memory, or raise the limit, and run again.",
    )
