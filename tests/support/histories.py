"""Made-up package histories, and a session whose trials are answered from one instead of being run."""

import random
from collections import defaultdict
from contextlib import nullcontext
from types import SimpleNamespace

from fixedin.environments.request import Resolved
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.failure import Failure, Raised
from fixedin.model.lockfile import Lock, Locked
from fixedin.runner.executor import Measurement
from fixedin.runner.session import Session
from fixedin.util.errors import InfrastructureError

PLATFORM = "linux-x86_64"
# Whether the bug is there, given whether the release of toy and that of dep are defective.
RULES = {
    "toy": lambda toy, dep: toy,
    "dep": lambda toy, dep: dep,
    "both": lambda toy, dep: toy and dep,
    "either": lambda toy, dep: toy or dep,
    "python": None,
}


class History:
    """Releases 1, 2, ... of toy. Each resolves the dep, bystander and Python of its day."""

    def __init__(self, seed):
        chance = self.chance = random.Random(seed)
        self.releases = [str(number) for number in range(1, chance.randint(4, 8))]
        self.rule = chance.choice([*RULES, "toy", "dep"])
        self.rate = chance.choice([1, 1, 1, 0.8, 0.5, 0.3])  # how often the bug fires where it is
        self.fault_rate = chance.choice([0, 0, 0.05])
        self.of_its_day = {name: self._rising() for name in ("dep", "bystander")}
        newer_python = chance.choice([*self.releases, "9", "9"])
        self.pythons = {toy: "3.11" if toy >= newer_python else "3.10" for toy in self.releases}
        self.defective = {name: self._window() for name in ("toy", "dep")}
        self.broken = {toy for toy in self.releases if chance.random() < 0.1}
        self.needs_its_dep = {toy for toy in self.releases if chance.random() < 0.3}
        self.seen = defaultdict(set)  # the verdicts that each environment gave

    def _rising(self):
        versions = sorted(self.chance.choices(self.releases, k=len(self.releases)))
        return dict(zip(self.releases, versions, strict=True))

    def _window(self):
        first, last = sorted(self.chance.choices(self.releases, k=2))
        return {release for release in self.releases if first <= release <= last}

    def runs(self, toy, dep):
        too_old = toy in self.needs_its_dep and dep < self.of_its_day["dep"][toy]
        return toy not in self.broken and not too_old

    def has_bug(self, toy, dep, python):
        if self.rule == "python":
            return python == "3.10"
        return RULES[self.rule](toy in self.defective["toy"], dep in self.defective["dep"])

    def around(self, toy):
        return self.of_its_day["dep"][toy], self.pythons[toy]

    def is_true_edge(self, good, bad):
        """Whether toy itself makes the difference, wherever both releases run beside either's companions."""
        if self.has_bug(good, *self.around(good)) or not self.has_bug(bad, *self.around(bad)):
            return False
        sides = (self.around(bad), self.around(good))
        dep, python = next(side for side in sides if self.runs(good, side[0]) and self.runs(bad, side[0]))
        return self.has_bug(bad, dep, python) and not self.has_bug(good, dep, python)

    @property
    def showed_flakiness(self):
        return any(len(verdicts) > 1 for verdicts in self.seen.values())

    def resolve(self, request, again=False):
        versions, python = dict(request.pins), request.python
        if not request.no_dependencies:
            versions |= {name: days[versions["toy"]] for name, days in self.of_its_day.items()}
            python = self.pythons[versions["toy"]]
        packages = tuple(Locked(name=name, version=version) for name, version in sorted(versions.items()))
        return Resolved(
            Lock(python=python, platform=PLATFORM, requirements=request.all_requirements, packages=packages)
        )

    def attempt(self, trial):
        if self.chance.random() < self.fault_rate:
            raise InfrastructureError("the machine failed")
        toy, dep = trial.lock.versions["toy"], trial.lock.versions["dep"]
        if not self.runs(toy, dep):
            return Judgement(verdict=Verdict.BROKEN, reason="it does not import")
        fires = self.has_bug(toy, dep, trial.lock.python) and self.chance.random() < self.rate
        self.seen[trial.lock.digest].add(fires)
        if fires:
            failure = Failure(chain=(Raised("ValueError", "jammed"),))
            return Judgement(verdict=Verdict.FAIL, reason="ValueError: jammed", failure=failure)
        return Judgement(verdict=Verdict.PASS, reason="the trigger passed")


def session_on(history, workspace=None):
    """The real runners and probers, with the history in place of the index and the machine."""
    notes = {}
    executor = SimpleNamespace(
        gpus=(),
        jobs=1,
        queued=False,
        measure=lambda trial, **_: Measurement(history.attempt(trial), trial.device),
        repeat=lambda trial, count: (history.attempt(trial) for _ in range(count)),
        is_fit=lambda trial: True,
        map=lambda function, items: list(map(function, items)),
        in_batches=lambda cells, lock, work: work(lock(cells)),
    )
    locker = SimpleNamespace(
        lock=history.resolve,
        remembered=history.resolve,
        installed=None,
        answers=lambda lock, request: True,
        can_install=lambda lock: True,
        target=SimpleNamespace(platform=PLATFORM),
    )
    metadata = SimpleNamespace(
        get=lambda kind, *key: notes.get(repr(key)), put=lambda value, *key: notes.update({repr(key): value})
    )
    return Session(
        settings=None,
        workspace=workspace,
        progress=SimpleNamespace(say=lambda _: None, activity=lambda *_, **__: nullcontext(lambda _: None)),
        cache=SimpleNamespace(trim=lambda: None),
        metadata=metadata,
        sources=None,
        builder=SimpleNamespace(annotate=lambda lock: lock),
        backend=SimpleNamespace(name="venv", identity="made up", base=None, target=locker.target),
        locker=locker,
        executor=executor,
    )
