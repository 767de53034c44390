"""`--require-gpu`: a dead GPU must never give a green run."""

from collections.abc import Sequence

from fixedin.gpus.builds import missing_nvcc
from fixedin.gpus.discovery import survey
from fixedin.model.cells import Verdict
from fixedin.model.gpus import Gpu
from fixedin.runner.executor import Executor
from fixedin.runner.scheduler import Run
from fixedin.util.errors import InfrastructureError

_HINT = "`fixedin doctor` says what this machine can host."


def require_gpu(gpus: Sequence[Gpu]) -> None:
    if not gpus:
        why = "; ".join(survey().problems) or "NVML lists none"
        raise InfrastructureError(f"--require-gpu was given, but there is no GPU: {why.rstrip('.')}.", _HINT)


def require_kernel(executor: Executor, run: Run) -> None:
    """Where every GPU cell was reused, launch a kernel in the environment of one of them."""
    on_gpu = [result for result in run.results.values() if result.cell.on_gpu]
    # A selection whose scripts use no GPU, or lack only an old nvcc, says nothing against the GPU.
    if all(each.planned.skip and each.planned.skip == missing_nvcc(each.cell.cuda) for each in on_gpu):
        return
    if not executor.saw_working_gpu:
        reused = [r for r in on_gpu if r.reused and r.lock and r.judgement.gpu and r.judgement.gpu.kernels]
        for result in reused[-1:]:
            executor.check(result.trial)
    if not executor.saw_working_gpu:
        reasons = [result.judgement.reason for result in on_gpu if result.verdict is Verdict.SKIPPED]
        why = f": {reasons[-1]}" if reasons else ""
        raise InfrastructureError(f"--require-gpu was given, but no GPU passed the kernel check{why}.", _HINT)
