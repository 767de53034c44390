"""A cell: one script at one set of versions, on one kind of device."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from fixedin.util.digests import digest

CPU = "cpu"


class Verdict(StrEnum):
    FAIL = "fail"
    PASS = "pass"
    OTHER_ERROR = "other-error"
    BROKEN = "broken"
    UNINSTALLABLE = "uninstallable"
    SKIPPED = "skipped"
    FLAKY = "flaky"

    @property
    def decisive(self) -> bool:
        """Whether this says anything about the bug."""
        return self in (Verdict.FAIL, Verdict.PASS)


class Evidence(StrEnum):
    MEASURED = "measured"
    SIMULATED = "simulated"


class Kind(StrEnum):
    TRIGGER = "trigger"
    STAND_IN = "stand-in"
    SMOKE = "smoke"


class Resolution(StrEnum):
    """Where the unpinned packages come from."""

    DATED = "dated"  # the index, as it stood soon after the pins were released
    INSTALLED = "installed"  # the environment that the user is in
    LATEST = "latest"  # the index today; bounds no range
    STACK = "stack"  # a user's lock file; bounds no range


class Cell(Struct, frozen=True, kw_only=True):
    """Every field is part of the cell's id. Backend, driver and lock are not."""

    bug: str  # or the name of a smoke test
    kind: Kind = Kind.TRIGGER
    python: str  # "3.10"
    platform: str  # "linux-x86_64", "macos-arm64"
    pins: dict[str, str]  # normalised name: version as the index spells it, with no +local part
    cuda: str | None = None  # the installed torch build, "cu117", even on a CPU
    device: str = CPU  # or a GPU model
    resolution: Resolution = Resolution.DATED

    @property
    def id(self) -> str:
        # A list, not the struct: ids are a promise, and must survive new fields.
        parts = [self.bug, self.kind, self.python, self.platform, self.pins, self.cuda, self.device]
        return digest([*parts, self.resolution], 12)

    @property
    def evidence(self) -> Evidence:
        return Evidence.SIMULATED if self.kind is Kind.STAND_IN else Evidence.MEASURED

    @property
    def on_gpu(self) -> bool:
        return self.device != CPU

    @property
    def versions(self) -> str:
        return ", ".join(f"{name} {version}" for name, version in self.pins.items())

    def as_json(self) -> dict[str, Any]:
        """The keys of a CELL that do not depend on a run."""
        return {
            "id": self.id,
            "bug": self.bug,
            "kind": self.kind,
            "python": self.python,
            "pins": self.pins,
            "cuda": self.cuda,
            "device": self.device,
            "platform": self.platform,
            "resolution": self.resolution,
            "evidence": self.evidence,
        }


def device_name(device: str) -> str:
    return "CPU" if device == CPU else device
