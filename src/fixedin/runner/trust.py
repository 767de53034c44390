"""Whether a trial runs only what the shipped catalogue would: that alone may run with no sandbox."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from fixedin.environments import rules
from fixedin.model.cells import Kind
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Check, Experiment
from fixedin.workspace.experiments import experiment_for, make_experiment
from fixedin.workspace.load import catalogue_root, load_workspace


class _Shipped(NamedTuple):
    fingerprints: set[str]
    checks: set[bytes]
    packages: set[str]
    rules: set[str]


def is_shipped(experiment: Experiment, checks: Iterable[Check], lock: Lock) -> bool:
    """The lock counts too, since an added package runs its code under an unchanged script."""
    shipped = _shipped()
    return (
        experiment.fingerprint in shipped.fingerprints
        and all(check.source in shipped.checks for check in checks)
        and set(map(rules.name_of, lock.requirements)) <= shipped.packages
        and set(lock.rules) <= shipped.rules
    )


@cache
def _shipped() -> _Shipped:
    catalogue = load_workspace(catalogue_root())
    experiments = [make_experiment(files={}, gpus=1)]  # `doctor --gpu` runs a check alone
    requirements = [*catalogue.matrix.packages]
    for bug in catalogue.bugs.values():
        experiments += bug.experiments.values()
        requirements += [*bug.axes, *bug.requirements]
    for name, test in catalogue.smoke_tests.items():
        experiments += filter(None, [experiment_for(catalogue, name, Kind.SMOKE)])
        requirements += [*test.packages, *test.requirements]
    return _Shipped(
        fingerprints={experiment.fingerprint for experiment in experiments},
        checks={check.source for check in catalogue.checks.values()},
        packages=set(map(rules.name_of, requirements)),
        rules={rule.key for rule in catalogue.matrix.rules},
    )
