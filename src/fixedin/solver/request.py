"""What the solver is asked."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from packaging.requirements import Requirement

from fixedin.model.gpus import Gpu
from fixedin.model.places import Place


class Limit(Struct, frozen=True):
    """A bound on a package's releases, with its reason. It does not ask for the package."""

    package: str
    specifier: str
    reason: str  # "your code imports transformers.LlamaModel"
    name: str = ""  # the name in the package that calls for it
    places: tuple[Place, ...] = ()

    def __str__(self) -> str:
        where = f", at {self.places[0]}" if self.places else ""
        return f"{self.package}{self.specifier} ({self.reason}{where})"


class Request(Struct, frozen=True, kw_only=True):
    """A new environment, or with `in_use` a change of one. Versions may name builds."""

    requirements: Sequence[Requirement] = ()  # with their bounds, extras and markers
    holds: Mapping[str, str] = {}  # releases that must be there
    constraints: Mapping[str, str] = {}  # specifiers that bound a package without asking for it
    limits: Sequence[Limit] = ()
    in_use: Mapping[str, str] | None = None  # releases that may move, at a cost
    installed: bool = False  # `in_use` lists an environment, so no installer adds what it leaves out
    unknown: Mapping[str, str] = {}  # present at a release that is not known and cannot move; by specifier
    python: str | None = None  # None: the solver chooses
    python_range: str = ""  # a specifier for that choice
    cuda: str | None = None  # torch's build: "cu118" or "cpu"
    gpu: Gpu | None = None
    ignore: Collection[str] = ()  # ids of bugs that move nothing
    avoid_suspects: bool = False  # a change also leaves releases that are untested beside a failing range
    as_of: str | None = None  # "2024-03-01": nothing newer, unless nothing else fits
