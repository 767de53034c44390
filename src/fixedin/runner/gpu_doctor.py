"""`doctor --gpu`: go from the driver to a kernel in the smallest CUDA cell, and name the layer that fails."""

import re
from collections.abc import Iterator
from contextlib import ExitStack

from msgspec.structs import replace

from fixedin.backends import choice
from fixedin.backends.docker import DockerBackend
from fixedin.backends.docker_containers import GpuNotPassed, toolkit_hint
from fixedin.backends.protocol import Attempt, Backend
from fixedin.environments.factories import forced_python
from fixedin.environments.package_store import PAYLOADS
from fixedin.environments.releases import newest_of_each_minor
from fixedin.environments.request import LockRequest
from fixedin.gpus.builds import NEWEST_KNOWN, USUAL_PLATFORM, choose_build, download_bytes
from fixedin.gpus.discovery import survey
from fixedin.model.cells import Verdict
from fixedin.model.gpus import Build, Gpu, NoFit
from fixedin.model.lockfile import Lock
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.runner.checks import KERNEL_CHECK
from fixedin.runner.doctor import Diagnostic
from fixedin.runner.session import Session, open_session
from fixedin.runner.trials import Trial
from fixedin.util.errors import InfrastructureError, Uninstallable, UnsupportedHost
from fixedin.workspace.experiments import make_experiment
from fixedin.workspace.load import catalogue_root, load_workspace

_PROBE_PYTHON = "3.11"
_FIX_DRIVER = "Install NVIDIA's driver, 580 or newer, and reboot. `nvidia-smi` must list the GPU."
_OTHER_GPU = "`fixedin plan --gpu NAME` shows what another GPU would host."
# By the kernel check's reason: the layer to blame, and its fix.
_KERNEL_FAULTS = (
    ("no kernel image|not compatible with the current PyTorch", "architecture", _OTHER_GPU),
    ("driver.*(too old|insufficient)", "driver", _FIX_DRIVER),
    ("C compiler", "build", "Install gcc on the host, or in the base image."),
    ("out of memory|busy or unavailable", "kernel", "Another program holds the GPU: see `nvidia-smi`."),
    ("", "kernel", "See `nvidia-smi -q` and the system's log for a fault of the GPU."),
)


class _LayerFailed(InfrastructureError):
    def __init__(self, layer: str, problem: str, hint: str) -> None:
        super().__init__(problem, hint)
        self.layer = layer


def examine_gpus(settings: Settings, workspace: Workspace | None) -> Iterator[Diagnostic]:
    """Yield a finding for each layer, the cheapest first, up to one that stops the rest."""
    try:
        yield from _layers(settings, workspace)
    except _LayerFailed as failure:
        yield Diagnostic(failure.layer, False, failure.problem, failure.hint)


def _layers(settings: Settings, workspace: Workspace | None) -> Iterator[Diagnostic]:
    found = survey()
    if not found.gpus:
        raise _LayerFailed("driver", "; ".join(found.problems) or "NVML finds no GPU", _FIX_DRIVER)
    models = {gpu.model: gpu for gpu in reversed(found.gpus)}
    yield Diagnostic("driver", True, f"{found.gpus[0].driver}, with {', '.join(models)}")
    for gpu in models.values():
        newest = choose_build(f"{NEWEST_KNOWN}.0", USUAL_PLATFORM, gpu, None)
        if isinstance(newest, NoFit):  # not fatal, but a watch would never see a new torch on this GPU
            too_old = "needs driver" in newest.reason
            layer, hint = ("driver", _FIX_DRIVER) if too_old else ("architecture", _OTHER_GPU)
            yield Diagnostic(layer, False, f"the newest torch will not run here: {newest.reason}", hint)
    with ExitStack() as lifetime:
        session = _open(lifetime, settings, workspace)
        backend = session.backend
        name = backend.engine.name if isinstance(backend, DockerBackend) else backend.name
        yield Diagnostic("engine", True, name)
        for gpu in models.values():
            yield _toolkit(session, gpu)
            request = _smallest_cell(session, gpu)
            torch = f"torch {request.pins['torch']}" if request.pins else "the installed torch"
            yield Diagnostic("architecture", True, f"{torch} is the smallest build for {gpu.model}")
            lock = _build(session, request)
            yield Diagnostic("build", True, f"{torch} is installed, on Python {lock.python}")
            yield _kernel(session, lock, gpu)


def _open(lifetime: ExitStack, settings: Settings, workspace: Workspace | None) -> Session:
    try:
        name, why = choice.choose(settings, workspace)
        if name == "venv" and choice.validated(settings) == "auto":
            hint = "Install Docker and join its group, or pass --backend venv to do without containers."
            raise InfrastructureError(why, hint)
        return lifetime.enter_context(open_session(replace(settings, backend=name), workspace))
    except InfrastructureError as fault:
        raise _LayerFailed("engine", fault.problem, fault.hint) from None


def _toolkit(session: Session, gpu: Gpu) -> Diagnostic:
    """Look for the driver from an environment with no packages, before gigabytes are downloaded."""
    backend, installed = session.backend, session.locker.installed
    python = installed.python if installed else forced_python(session.settings) or _PROBE_PYTHON
    lock = Lock(python=python, platform=backend.target.platform, requirements=())
    script = {"count.py": (PAYLOADS / "count_gpus.py").read_bytes()}
    attempt = Attempt(files=script, arguments=("count.py",), timeout=120, memory=2 * 10**9, gpus=(gpu,))
    try:
        with ExitStack() as leases:
            outcome = backend.open(leases, lock).run(attempt)
    except GpuNotPassed as fault:
        raise _LayerFailed("toolkit", fault.problem, fault.hint) from None
    except (InfrastructureError, UnsupportedHost) as fault:
        raise _LayerFailed("engine", *_problem_and_hint(fault)) from None
    said = outcome.output.strip().rpartition("\n")[2] or "CUDA does not answer"
    if not outcome.ok:
        layer, hint = _missing_driver(backend)
        raise _LayerFailed(layer, f"inside a cell, {said}", hint)
    return Diagnostic("toolkit", True, f"inside a cell, {said}")


def _missing_driver(backend: Backend) -> tuple[str, str]:
    """Return the layer that keeps a working driver from a cell, and its fix."""
    if isinstance(backend, DockerBackend):
        return "toolkit", toolkit_hint(backend.engine)
    if backend.name == "apptainer":
        return (
            "toolkit",
            "Apptainer's --nv takes the driver's libraries from `ldconfig -p`: see that it lists them.",
        )
    return "driver", "Install the driver's compute libraries, and load its module nvidia_uvm."


def _smallest_cell(session: Session, gpu: Gpu) -> LockRequest:
    if session.locker.installed:
        return LockRequest(pins={})
    try:
        project = session.sources.project("torch")
    except InfrastructureError as fault:
        raise _LayerFailed("build", fault.problem, fault.hint) from None
    versions = newest_of_each_minor(v for v in (project.versions(">=1.9") if project else ()) if "+" not in v)
    if not versions:
        raise _LayerFailed("build", "the index has no torch", "Check --index-url.")
    builds = {v: choose_build(v, session.backend.target.platform, gpu, None) for v in versions}
    fitting = [(version, build) for version, build in builds.items() if isinstance(build, Build)]
    if not fitting:
        reasons = [build.reason for build in builds.values() if isinstance(build, NoFit)]
        if too_old := [reason for reason in reasons if "needs driver" in reason]:
            raise _LayerFailed("driver", too_old[0], _FIX_DRIVER)
        raise _LayerFailed("architecture", reasons[-1], _OTHER_GPU)
    # A build that the table knows to fit comes first, and then one on the ordinary index.
    version, build = min(
        fitting, key=lambda fit: (not fit[1].kernels, not fit[1].default, download_bytes(*fit))
    )
    python = forced_python(session.settings)
    pin = version if build.default else f"{version}+{build.cuda}"
    return LockRequest(pins={"torch": pin}, python=python, exact_python=python is not None)


def _build(session: Session, request: LockRequest) -> Lock:
    try:
        resolved = session.locker.lock(request)
        if resolved.problem:
            raise Uninstallable(resolved.problem)
        with ExitStack() as leases:
            session.backend.open(leases, resolved.lock)
    except (InfrastructureError, Uninstallable, UnsupportedHost) as fault:
        raise _LayerFailed("build", *_problem_and_hint(fault)) from None
    return resolved.lock


def _kernel(session: Session, lock: Lock, gpu: Gpu) -> Diagnostic:
    check = (session.workspace or load_workspace(catalogue_root())).checks[KERNEL_CHECK]
    trial = Trial(experiment=make_experiment(files={}, gpus=1), lock=lock, checks=(check,), device=gpu.model)
    try:
        judgement = session.executor.check(trial)
    except InfrastructureError as fault:
        raise _LayerFailed("kernel", fault.problem, fault.hint) from None
    if judgement.verdict is not Verdict.PASS:
        layer, hint = next(rest for pattern, *rest in _KERNEL_FAULTS if re.search(pattern, judgement.reason))
        raise _LayerFailed(layer, judgement.reason, hint)
    return Diagnostic("kernel", True, f"the kernel check passes on {gpu.model}")


def _problem_and_hint(fault: Exception) -> tuple[str, str]:
    if isinstance(fault, InfrastructureError):
        return fault.problem, fault.hint
    return str(fault), "Check --index-url, --python and the base image."
