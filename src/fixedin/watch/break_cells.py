"""Put a predicted break to the test: run its import beside both releases of the dependency."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, partial

from msgspec.structs import replace
from packaging.specifiers import SpecifierSet

from fixedin.api.archives import file_to_read
from fixedin.api.library import ApiHistories
from fixedin.api.predictions import needs_of
from fixedin.catalogue.needs import need_of
from fixedin.environments import core_metadata
from fixedin.environments.request import LockRequest
from fixedin.environments.sources import Sources
from fixedin.judging.verdict import Judgement
from fixedin.model.breaks import ImportOutcome, ImportRecord, Prediction
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock, differ_only_in
from fixedin.model.repeats import REPEATS
from fixedin.model.workspace import Rule
from fixedin.runner.prober import Prober, bare_trial
from fixedin.runner.session import Session
from fixedin.solver.table_builder import requirements_in
from fixedin.watch.break_predictions import Declared
from fixedin.workspace.experiments import make_experiment
from fixedin.workspace.release_table import Need

_TIMEOUT = 300.0


def declared_on_index(sources: Sources) -> Declared:
    """What releases require, read from their metadata on the index."""

    @cache
    def needs(dependent: str, version: str) -> list[Need]:
        project, index = sources.project(dependent), sources.index_of(dependent)
        spelt = project.spelling(version) if project else None
        file = file_to_read(project.files(spelt), source_archives=True) if project and spelt else None
        if file is None:
            return []
        metadata = core_metadata.of_remote(file.filename, partial(index.client.read_range, file.url))
        return list(filter(None, map(need_of, requirements_in(metadata))))

    def declared(dependent: str, version: str, package: str) -> SpecifierSet | None:
        rows = [need for need in needs(dependent, version) if need.name == package]
        if not rows:
            return None
        # Rows for other Pythons may contradict each other, so those of the newest count.
        newest = max(need.pythons[1] for need in rows)
        return SpecifierSet(",".join(need.specifier for need in rows if need.pythons[1] == newest))

    return declared


def run_import(
    session: Session, histories: ApiHistories, rules: Sequence[Rule], prediction: Prediction
) -> ImportRecord | None:
    """What cells give for a prediction. None where this machine cannot host them."""
    script = make_experiment(files={"repro.py": f"{prediction.statement}\n".encode()}, timeout=_TIMEOUT)
    prober = session.prober(bare_trial(script))
    request = LockRequest(
        pins=prediction.pins, requirements=_also_needed(histories, prediction), rules=tuple(rules)
    )
    lock = prober.lock(request)
    found = prober.judge(lock, 1, _label(prediction, prediction.version))
    outcome = ImportOutcome.WORKS if found.verdict is Verdict.PASS else ImportOutcome.UNCLEAR
    if found.verdict is Verdict.FAIL and isinstance(lock, Lock):
        outcome, found = _with_control(prober, prediction, request, lock)
    if found.verdict is Verdict.SKIPPED:
        return None
    versions = lock.versions if isinstance(lock, Lock) else {}
    return ImportRecord(
        prediction=prediction,
        outcome=outcome,
        reason="the import passed" if outcome is ImportOutcome.WORKS else found.reason,
        python=lock.python if isinstance(lock, Lock) else "",
        platform=session.backend.target.platform,
        installed=tuple(f"{name}=={version}" for name, version in versions.items()),
        backend=session.backend.name,
        recorded=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        log="" if outcome is ImportOutcome.WORKS else found.log,
    )


def _with_control(
    prober: Prober, prediction: Prediction, request: LockRequest, lock: Lock
) -> tuple[ImportOutcome, Judgement]:
    """The statement failed on `lock`. It is a break if it passes once the dependency is its good release."""
    package, good = prediction.package, prediction.good
    control_lock = prober.lock(
        replace(
            request,
            pins=request.pins | {package: good},
            python=lock.python,
            exact_python=True,
            preferred={name: version for name, version in lock.versions.items() if name != package},
        )
    )
    control = prober.judge(control_lock, 1, _label(prediction, good))
    if control.verdict is not Verdict.PASS or not isinstance(control_lock, Lock):
        reason = f"it gives {control.verdict} with {package} {good} too: {control.reason}"
        return ImportOutcome.UNCLEAR, replace(control, reason=reason)
    found = prober.judge(lock, REPEATS, _label(prediction, prediction.version))
    is_its_doing = differ_only_in(package, lock, control_lock) or _mentions(found, prediction.name)
    if found.verdict is Verdict.FAIL and is_its_doing:
        return ImportOutcome.BREAKS, found
    return ImportOutcome.UNCLEAR, found


def _mentions(found: Judgement, name: str) -> bool:
    """Whether the failure names what is missing: the name itself, its keyword, or a module that holds it."""
    messages = " ".join(raised.message for raised in found.failure.chain) if found.failure else ""
    parts = name.rstrip(")").replace("(", ".").split(".")
    modules = [".".join(parts[:end]) for end in range(1, len(parts) + 1)]
    return f"'{parts[-1]}'" in messages or any(f"No module named '{each}'" in messages for each in modules)


def _also_needed(histories: ApiHistories, prediction: Prediction) -> tuple[str, ...]:
    """What the statement needs besides, declared or not. Without torch, transformers gives only dummies."""
    history = histories.of_package(prediction.dependent)
    packages = set()
    for need in needs_of(history, prediction.dependent_version) if history else ():
        owner = histories.of_module(need.root)
        module, _, name = need.entry.rpartition(".")
        is_run = not module or f"from {module} import {name}" in prediction.statement
        if owner and is_run and (not need.optional or (module and owner.package == "torch")):
            packages.add(owner.package)
    return tuple(sorted(packages - prediction.pins.keys()))


def _label(prediction: Prediction, version: str) -> str:
    dependent = f"{prediction.dependent} {prediction.dependent_version}"
    return f"`{prediction.statement}` with {dependent}, {prediction.package} {version}"
