"""Repeat recorded cells from their locks."""

import random
from collections.abc import Sequence
from itertools import islice

from fixedin.environments import rules
from fixedin.environments.locker import Locker
from fixedin.environments.request import LockRequest
from fixedin.ledger.store import Entry, Ledger
from fixedin.model.cells import Kind, Resolution
from fixedin.model.gpus import Gpu
from fixedin.model.lockfile import Lock
from fixedin.planning.planner import Planned, checks_for, rules_for
from fixedin.workspace.experiments import experiment_for


def drawn(ledger: Ledger, locker: Locker, gpus: Sequence[Gpu], count: int, seed: int) -> list[Planned]:
    """Recorded cells at random, among those that have an environment which this machine can host."""
    entries = sorted(ledger.entries(), key=lambda entry: entry.cell.id)
    random.Random(seed).shuffle(entries)
    cells = (plan_again(entry, ledger, locker, gpus) for entry in entries)
    return list(islice((planned for planned in cells if planned.lock and not planned.skip), count))


def plan_again(entry: Entry, ledger: Ledger, locker: Locker, gpus: Sequence[Gpu]) -> Planned:
    """A recorded cell on its recorded lock; `skip` says why this machine cannot host it."""
    workspace, cell, lock = ledger.workspace, entry.cell, ledger.lock(entry.record)
    experiment = experiment_for(workspace, cell.bug, cell.kind)
    assert experiment is not None  # or the record would be stale
    pins = rules.exact_pins(lock.requirements[: len(cell.pins)])
    bug = workspace.bugs.get(cell.bug)
    request = LockRequest(
        pins=pins,
        requirements=lock.requirements[len(pins) :],
        rules=rules_for(workspace, bug),
        overrides=bug.overrides if bug else (),
        python=lock.python,
        exact_python=True,
    )
    return Planned(
        cell=cell,
        experiment=experiment,
        request=request,
        checks=checks_for(workspace, cell),
        toolchain=cell.kind is not Kind.SMOKE and workspace.bugs[cell.bug].toolchain,
        skip=_obstacle(entry, lock, request, locker, gpus),
        lock=lock if lock.packages else None,  # what did not resolve is resolved again
    )


def _obstacle(
    entry: Entry, lock: Lock, request: LockRequest, locker: Locker, gpus: Sequence[Gpu]
) -> str | None:
    cell, platform = entry.cell, locker.target.platform
    if cell.platform != platform:
        return f"it was recorded on {cell.platform}, and this is {platform}"
    if cell.on_gpu and all(gpu.model != cell.device for gpu in gpus):
        return f"it was recorded on a {cell.device}, and this machine has none"
    if locker.installed:
        same = cell.resolution is Resolution.INSTALLED and locker.installed.reproduces(lock, request)
        return None if same else "the current environment is not the one that it was recorded in"
    if cell.resolution is Resolution.INSTALLED:
        return "it was recorded in an installed environment: replay it there, with --backend current"
    if lock.packages and not locker.can_install(lock):
        return "its lock has wheels that need a newer system than this one"
    return None
