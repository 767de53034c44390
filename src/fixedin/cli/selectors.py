"""The options that select cells, which `plan`, `run` and `build` share."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from fixedin.planning.selection import Selection
from fixedin.util.errors import InputError, option
from fixedin.util.names import unknown
from fixedin.workspace import values

DEVICES = ("auto", "cpu", "gpu", "both")

ProfileName = Annotated[str | None, typer.Option("--profile", help="A profile of matrix.yaml.")]
Bugs = Annotated[list[str] | None, typer.Option("--bug", help="Only this bug or smoke test. Repeatable.")]
Pins = Annotated[
    list[str] | None, typer.Option("--pin", help="NAME==VERSION: hold a package there. Repeatable.")
]
Cuda = Annotated[str | None, typer.Option("--cuda", help="Pin torch's build: cu118, or cpu.")]
Device = Annotated[
    str, typer.Option("--device", help="auto (a GPU where one fits, else the CPU), cpu, gpu or both.")
]
Shard = Annotated[str | None, typer.Option("--shard", help="I/N: the Ith of N parts, from 1.")]


def selection(
    profile: str | None,
    bugs: Sequence[str] | None,
    pins: Sequence[str] | None,
    cuda: str | None = None,
    device: str = "auto",
    shard: str | None = None,
) -> Selection:
    if device.lower() not in DEVICES:
        raise unknown("device", device, DEVICES)
    return Selection(
        profile=profile,
        bugs=tuple(bugs or ()),
        pins=_pins(pins or ()),
        cuda=cuda and option("--cuda", values.cuda_build, cuda),
        device=device.lower(),
        shard=_shard(shard) if shard else None,
    )


def _pins(texts: Sequence[str]) -> dict[str, tuple[str, ...]]:
    pins: dict[str, tuple[str, ...]] = {}
    for text in texts:
        parts = re.fullmatch(r"\s*([A-Za-z0-9][\w.-]*)\s*==?\s*(\S+)\s*", text)
        try:
            version = Version(parts[2] if parts else "")
        except InvalidVersion:
            raise InputError(f"{text!r} is not a pin.", "Write it like torch==2.1.0.") from None
        assert parts is not None
        if version.local:
            hint = f"Write --pin {parts[1]}=={version.public} --cuda {version.local}."
            raise InputError(f"{text!r} names a build as well as a version.", hint)
        name = canonicalize_name(parts[1])
        pins[name] = (*pins.get(name, ()), str(version))
    return pins


def _shard(text: str) -> tuple[int, int]:
    parts = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise InputError(f"{text!r} is not a shard.", "Write I/N with I from 1 to N, such as 2/4.")
    return int(parts[1]), int(parts[2])
