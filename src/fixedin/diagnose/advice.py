"""The one kind of answer that every part of `diagnose` gives."""

import enum
from typing import Any

from msgspec import Struct


class AdviceSource(enum.StrEnum):
    """What found a piece of advice, from the surest to the least sure."""

    BUG = "bug"
    GPU = "gpu"
    EXTENSION = "extension"
    GUARD = "guard"
    NAME = "name"
    SUBCLASS = "subclass"
    PYTHON = "python"
    WHEEL = "wheel"
    REQUIREMENT = "requirement"
    MESSAGE = "message"


class Basis(enum.StrEnum):
    """What a piece of advice rests on."""

    MEASURED = "measured"  # runs in real environments
    SIMULATED = "simulated"  # runs with a CPU stand-in
    READ = "read"  # the files of the releases
    STATED = "stated"  # the error's own words
    LISTED = "listed"  # a table of builds or releases
    INFERRED = "inferred"  # a change that fits the error, and may not be its cause


class Advice(Struct, frozen=True, kw_only=True):
    source: AdviceSource
    package: str  # the one to move; "python" for the interpreter
    install: tuple[str, ...] = ()  # alternatives, best first; none where no release is the way out
    why: str
    evidence: Basis
    together: dict[str, tuple[str, ...]] = {}  # for an alternative, what must be installed with it
    notes: tuple[str, ...] = ()
    is_hint: bool = False  # worth a look, but too doubtful to act on

    def as_json(self) -> dict[str, Any]:
        return {
            "package": self.package,
            "install": self.install,
            "why": self.why,
            "evidence": self.evidence,
            "source": self.source,
            "together": self.together,
            "notes": self.notes,
        }
