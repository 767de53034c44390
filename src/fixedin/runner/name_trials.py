"""Try an edge of the API history in real environments."""

from importlib.resources import files

from msgspec.structs import replace

from fixedin.diagnose.name_diagnosis import Explanation
from fixedin.environments.factories import forced_python
from fixedin.environments.request import Request
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.runner.prober import bare_trial
from fixedin.runner.session import Session
from fixedin.workspace.experiments import make_experiment

_TIMEOUT = 300  # a first import compiles every module


def confirm(session: Session, found: Explanation) -> Explanation:
    """The explanation as measured; or still as read, with what the environments showed instead."""
    name, package, python = found.name, found.change.package, forced_python(session.settings)
    experiment = make_experiment(
        files={"repro.py": files("fixedin").joinpath("payloads/look_up.py").read_bytes()},
        args=(name.access.name, name.path, name.parameter, "required" * found.required),
        signature=Signature(exception="NameAbsent"),
        timeout=_TIMEOUT,
    )
    prober = session.prober(bare_trial(experiment))
    having = found.working if found.works_with_name else found.failing
    expected = {
        version: Verdict.PASS if version == having else Verdict.FAIL
        for version in (found.working, found.failing)
    }
    surprises: dict[str, Judgement] = {}
    # Many names are placeholders, or are not there at all, until torch is installed.
    for requirements in ((), ("torch",)):
        surprises, had_torch = {}, False
        for version, verdict in expected.items():
            pins = {package: version}
            lock = prober.lock(
                Request(pins=pins, requirements=requirements, python=python, exact_python=bool(python))
            )
            judgement = prober.judge(lock, 1, f"{package} {version}")
            had_torch |= isinstance(lock, Judgement) or "torch" in lock.versions
            if judgement.verdict is not verdict:
                surprises[version] = judgement
        if not surprises:
            return replace(found, change=replace(found.change, evidence="measured"))
        if had_torch or not found.may_need_torch:
            break
    said = {Verdict.PASS: "has it", Verdict.FAIL: "lacks it"}
    shown = [
        f"{package} {v} {said.get(j.verdict) or f'gave no answer ({j.reason})'}" for v, j in surprises.items()
    ]
    return replace(found, trial=f"not confirmed: in a real environment, {' and '.join(shown)}")
