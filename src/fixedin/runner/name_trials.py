"""Look a name up in real environments, on both sides of an edge of the API history."""

from collections.abc import Mapping
from importlib.resources import files

from fixedin.api.lookup import Name
from fixedin.environments.factories import forced_python
from fixedin.environments.request import LockRequest
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.runner.prober import bare_trial
from fixedin.runner.session import Session
from fixedin.workspace.experiments import make_experiment

_TIMEOUT = 300  # a first import compiles every module
_SHOWN = {Verdict.PASS: "has it", Verdict.FAIL: "lacks it"}


def try_name(
    session: Session,
    package: str,
    name: Name,
    expected: Mapping[str, bool],
    *,
    required: bool,
    may_need_torch: bool,
) -> list[str]:
    """What the environments showed against `expected`, which says for each release whether it has the name.

    With `required`, the question is whether the parameter must be given.
    """
    python = forced_python(session.settings)
    experiment = make_experiment(
        files={"repro.py": files("fixedin").joinpath("payloads/look_up.py").read_bytes()},
        args=(name.access.name, name.path, name.parameter, "required" * required),
        signature=Signature(exception="NameAbsent"),
        timeout=_TIMEOUT,
    )
    prober = session.prober(bare_trial(experiment))
    surprises: list[str] = []
    # Many names are placeholders, or are not there at all, until torch is installed.
    for requirements in ((), ("torch",)):
        surprises, had_torch = [], False
        for version, has_name in expected.items():
            pins = {package: version}
            lock = prober.lock(
                LockRequest(pins=pins, requirements=requirements, python=python, exact_python=bool(python))
            )
            judgement = prober.judge(lock, 1, f"{package} {version}")
            had_torch |= isinstance(lock, Judgement) or "torch" in lock.versions
            if judgement.verdict is not (Verdict.PASS if has_name else Verdict.FAIL):
                shown = _SHOWN.get(judgement.verdict, f"gave no answer ({judgement.reason})")
                surprises.append(f"{package} {version} {shown}")
        if not surprises or had_torch or not may_need_torch:
            break
    return surprises
