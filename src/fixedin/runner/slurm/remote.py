"""A judge whose trials run on compute nodes.

Waiting in the queue for each trial in turn would take days. So, within a Step, a question with no answer yet
raises Deferred; the questions of all steps are submitted together, and each step is then run again from its
start, with the answers that it has.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends.protocol import Backend
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.gpus.builds import named_gpu
from fixedin.gpus.pool import Pool
from fixedin.judging.verdict import Judgement
from fixedin.model.gpus import Gpu
from fixedin.model.repeats import REPEATS
from fixedin.model.settings import Settings
from fixedin.runner.evaluator import Evaluator, Trial
from fixedin.runner.session import gpu_locks
from fixedin.runner.slurm.cluster import Cluster, PendingRequest
from fixedin.runner.slurm.messages import Purpose, TrialRequest, TrialResponse
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError


class Deferred(Exception):
    def __init__(self, questions: list[TrialRequest]) -> None:
        self.questions = questions


class OtherGpu(Exception):
    """The node had another GPU than was planned for, so the answer belongs to another cell."""

    def __init__(self, model: str) -> None:
        self.model = model


class Expired(Exception):
    """The deadline came before the trial's turn."""


class Step(Struct, eq=False):
    """It must ask the same questions each time, and change nothing before its last."""

    act: Callable[[], None]
    group: object
    expires: float | None = None
    answers: dict[str, list[TrialResponse]] = {}
    moved: bool = False  # once is enough: on mixed nodes it could go on for ever

    def file(self, question: TrialRequest, answer: TrialResponse) -> None:
        self.answers.setdefault(_key(question.trial, question.purpose), []).append(answer)


class RemoteEvaluator(Evaluator):
    def __init__(self, settings: Settings, builder: EnvironmentBuilder, backend: Backend) -> None:
        assert settings.slurm is not None
        super().__init__(backend, Pool([], gpu_locks()), builder.notes)
        self.cluster = Cluster(settings, builder, backend)
        self._builder = builder
        slurm = settings.slurm
        self._named = named_gpu(slurm.gpu) if slurm.gpu else None
        self._place = [slurm.gpu, slurm.partition, slurm.gres, slurm.options]
        # One name covers several models, so the one that these nodes had last time is the better guess.
        seen = None if settings.refresh else builder.notes.get(Gpu, "cluster-cards", self._place)
        self.gpus = [seen or self._named] if self._named else []
        self._step: Step | None = None
        self._used: Counter[str] = Counter()

    @contextmanager
    def within(self, step: Step) -> Iterator[None]:
        self._step, self._used = step, Counter()
        try:
            yield
        finally:
            self._step = None

    def judge(self, trial: Trial, *, workaround: bool = True) -> Judgement:
        return self._ask(trial, "measure" if workaround else "repeat")

    def check(self, trial: Trial) -> Judgement:
        return self._ask(trial, "check")

    def _ask(self, trial: Trial, purpose: Purpose) -> Judgement:
        step, key = self._step, _key(trial, purpose)
        # Runs that are to agree must be on one model.
        question = TrialRequest(trial=trial, purpose=purpose, any_gpu=purpose == "check")
        if step is None:
            answers: list[TrialResponse] = []
            self.cluster.answer([PendingRequest(question, None, answers.append)])
            return self._read(answers[0])
        if purpose == "measure":
            question = replace(question, any_gpu=not step.moved, expires=step.expires)
        answers = step.answers.get(key, [])
        if self._used[key] >= len(answers):
            raise Deferred([question] * (REPEATS - 1 if purpose == "repeat" else 1))
        answer = answers[self._used[key]]
        self._used[key] += 1
        judgement = self._read(answer)
        if purpose == "measure" and answer.gpu and answer.gpu.model != trial.device:
            step.answers.setdefault(_key(replace(trial, device=answer.gpu.model), purpose), [answer])
            step.moved = True
            raise OtherGpu(answer.gpu.model)
        return judgement

    def _read(self, answer: TrialResponse) -> Judgement:
        if answer.fault:
            raise InfrastructureError(*answer.fault)
        if answer.judgement is None:
            raise Expired
        self.saw_working_gpu |= answer.saw_working_gpu
        if answer.gpu:
            self._learn(replace(answer.gpu, uuid=""))
        return answer.judgement

    def _learn(self, gpu: Gpu) -> None:
        if self._named is None or self.gpus == [gpu]:
            return
        if gpu.model != self.gpus[0].model:
            self._builder.progress.say(f"planned for {self.gpus[0].model}; the node has {gpu.model}")
        self.gpus[:] = [gpu]
        if gpu.capability == self._named.capability:
            self._builder.notes.put(gpu, "cluster-cards", self._place)


def _key(trial: Trial, purpose: Purpose) -> str:
    return digest([purpose, trial.experiment.fingerprint, trial.lock.digest, trial.pins, trial.device])
