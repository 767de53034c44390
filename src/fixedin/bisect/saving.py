"""Turn a bisected script into a bug of the workspace."""

from collections.abc import Collection
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from fixedin.bisect.results import Bisection, FailingRange
from fixedin.environments import rules
from fixedin.model.cells import Verdict
from fixedin.model.workspace import DEFAULT_TIMEOUT, Check, Experiment, Workspace
from fixedin.planning.planner import Planned
from fixedin.planning.selection import Point, Selection
from fixedin.runner.cell_runner import Reuse
from fixedin.runner.edges import confirm_run
from fixedin.runner.executor import Executor
from fixedin.runner.matrix import recording
from fixedin.runner.session import Session
from fixedin.runner.trials import Trial
from fixedin.util.masking import is_secret, masked
from fixedin.util.text import one_line
from fixedin.workspace.bug_writer import bug_yaml, write_bug
from fixedin.workspace.folders import BUG_FILE
from fixedin.workspace.load import load_workspace

_SCRIPT = "repro.py"


def save(session: Session, workspace: Workspace, name: str, result: Bisection) -> None:
    """Write the bug, then measure its cells as `run` would: the ledger takes nothing on trust."""
    if len({finding.span.kind for finding in result.findings}) > 1:
        result.problem = (
            "Nothing was saved, since a bug has one failure. Choose it with --match or --fails-at."
        )
        return
    files, script = _files(result.experiment)
    keys = _keys(
        result, script, _checks_that_are_the_bug(session.executor, workspace.checks.values(), result)
    )
    result.saved = write_bug(workspace, name, files | {BUG_FILE: bug_yaml(keys)})
    for variable, value in result.experiment.env.items():
        if is_secret(variable, value):
            advice = f"If it is none, add it under `env` in repros/{name}/{BUG_FILE}."
            session.progress.say(f"warning: {variable} is not saved, as it may be a secret. {advice}")
    _measure(session, load_workspace(workspace.root), name, result)


def _files(experiment: Experiment) -> tuple[dict[str, bytes], str]:
    files, script = dict(experiment.files), experiment.script
    if experiment.is_test or "/" in script or len([file for file in files if file.endswith(".py")]) > 1:
        return files, script  # other files may know it by its name
    files[_SCRIPT] = files.pop(script)
    return files, _SCRIPT


def _sides(findings: list[FailingRange]) -> list[str]:
    """The releases that bound each range, a failing one first."""
    spans = [finding.span for finding in findings]
    sides = (v for span in spans for v in (span.failing[0], span.last_good, span.failing[-1], span.fixed))
    return list(dict.fromkeys(filter(None, sides)))


def _keys(result: Bisection, script: str, waived: list[str]) -> dict[str, Any]:
    experiment, first = result.experiment, result.findings[0]
    reported, *others = _sides(result.findings)
    # Unless it is pinned, a rule might hide what else is to blame. torch gets a GPU only as an axis.
    blamed = {moved.package for f in result.findings for edge in f.boundaries for moved in edge.causes}
    blamed |= rules.exact_pins(result.requirements).keys() & {"torch"}
    everywhere = set.intersection(*(set(result.locks[v].versions) for v in (reported, *others)))
    axes = [result.package, *sorted(blamed & everywhere - {result.package})]

    def cell(version: str) -> dict[str, str]:
        lock = result.locks[version]
        return {"python": lock.python} | {axis: lock.versions[axis] for axis in axes}

    start = cell(reported)
    keys = {
        "title": one_line(first.example.reason),
        "python": start["python"],
        "reported": {axis: start[axis] for axis in axes},
        "cells": [
            dict(pin for pin in cell(version).items() if pin not in start.items()) for version in others
        ],
        "with": [each for each in result.requirements if not rules.exact_pins([each]).keys() & set(axes)],
        "signature": to_builtins(first.signature),
        "script": script if script != _SCRIPT else None,
        "args": [masked(word) for word in experiment.args],
        "env": {name: value for name, value in experiment.env.items() if not is_secret(name, value)},
        "timeout": experiment.timeout if experiment.timeout != DEFAULT_TIMEOUT else None,
        "waive": waived,
    }
    return {key: value for key, value in keys.items() if value}


def _checks_that_are_the_bug(executor: Executor, checks: Collection[Check], result: Bisection) -> list[str]:
    """The checks that fail where the script does, and so would make those cells `broken`."""
    waived: list[str] = []
    for version in _sides(result.findings):
        if result.judgements[version].verdict is Verdict.FAIL:
            lock = result.locks[version]
            trial = Trial(experiment=result.experiment, lock=lock, pins=rules.exact_pins(lock.requirements))
            due = (check for check in checks if check.name not in waived)
            waived += [c.name for c in due if executor.check(replace(trial, checks=(c,))).failed_check]
    return waived


def _measure(session: Session, workspace: Workspace, name: str, result: Bisection) -> None:
    bug = workspace.bugs[name]
    planner = session.planner(Selection(device="cpu"), workspace=workspace)
    cells: list[Planned] = planner.cells_at(
        Point(subject=name, pins=cell.pins, python=cell.python) for cell in (bug.reported, *bug.cells)
    )
    with recording(session.cache, workspace) as ledger:
        run = session.scheduler(ledger).measure(cells)
        confirm_run(session, ledger, run, Reuse())
    result.fault = "\n".join(run.faults)
    for measured in run.results.values():
        found = result.judgements.get(measured.cell.pins[result.package])
        if found and found.verdict is not measured.verdict:
            result.problem = (
                f"Under the workspace's rules and checks, the saved bug is {measured.verdict} at "
                f"{measured.cell.versions} ({measured.judgement.reason}). Fix repros/{name}/{BUG_FILE}."
            )
