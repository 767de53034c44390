"""The versions that a text names, and which to believe where it names several."""

import re
from enum import IntEnum

from msgspec import Struct
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from fixedin.model.packages import ALIASES, FAMILIAR
from fixedin.model.pythons import PYTHON as PYTHON

MOST_PACKAGES = 20_000


class Listing(Struct, frozen=True, kw_only=True):
    """An environment, as far as a text shows it. Names are normalised, and are those of the index."""

    python: str | None = None  # "3.9.18" or "3.9"
    versions: dict[str, str] = {}  # with no +local part
    builds: dict[str, str] = {}  # the +local parts: {"torch": "cu117"}
    cuda: str | None = None  # torch's build, from its version or from conda: "cu117" or "cpu"
    partial: frozenset[str] = frozenset()  # in `versions`, but "2.0" may stand for any 2.0.x
    unpinned: dict[str, str] = {}  # named with no release: a specifier, or "" for a checkout or any release
    extras: dict[str, tuple[str, ...]] = {}  # those asked for: {"transformers": ("torch",)}
    others: dict[str, tuple[str, ...]] = {}  # further releases or specifiers, for other machines or extras
    checkouts: frozenset[str] = frozenset()  # in `unpinned`, and not from an index: their release is unknown
    constraints: dict[str, str] = {}  # further specifiers, which hold if the package is installed at all
    python_range: str = ""  # a specifier, where the text allows several Pythons
    to_install: bool = False  # it asks an installer for packages, which bring those that they need
    unread: tuple[str, ...] = ()  # lines that name a known package and could not be read, with their places

    @property
    def python_minor(self) -> str | None:
        return ".".join(self.python.split(".")[:2]) if self.python else None

    @property
    def full_versions(self) -> dict[str, str]:
        """With their builds: "2.0.0+cu117"."""
        return self.versions | {name: f"{self.versions[name]}+{build}" for name, build in self.builds.items()}


class VersionOrigin(IntEnum):
    """Where a version was seen, from the least to the most telling."""

    PROSE = 0
    PATH = 1
    CONDA = 2  # pip may have installed over it
    LIST = 3
    REPORT = 4  # printed by the running package


class _Sighting(Struct, frozen=True):
    text: str
    version: Version
    source: VersionOrigin
    partial: bool


def package_name(name: str) -> str:
    normal = canonicalize_name(name)
    return ALIASES.get(normal, normal)


def parse_version(text: str) -> Version | None:
    try:
        return Version(text) if len(text) < 100 else None
    except InvalidVersion:
        return None


class VersionEvidence:
    """Among equals the first wins, since a thread opens with the person who has the problem."""

    def __init__(self) -> None:
        self._best: dict[str, _Sighting] = {}
        self.cuda: str | None = None
        self.is_full = False  # a log's table of numbers can fill it; the stack's own packages still get in

    def add(self, name: str, text: str, source: VersionOrigin, *, partial: bool = False) -> None:
        name, text = package_name(name), text.lower().removeprefix("v")
        old = self._best.get(name)
        if old and old.text == text and old.source >= source:
            return
        if old is None and len(self._best) >= MOST_PACKAGES and name not in FAMILIAR:
            self.is_full = True
            return
        version = parse_version(text)
        if version is None:
            return
        if name == PYTHON and not re.match(r"[23]\.\d", text):
            return
        new = _Sighting(text, version, source, partial and len(version.release) < 3)
        if old is None:
            self._best[name] = new
        elif _refines(new, old) or _refines(old, new):
            exact = new if _refines(new, old) else old
            self._best[name] = _Sighting(exact.text, exact.version, max(source, old.source), exact.partial)
        elif source > old.source:
            self._best[name] = new

    def listing(self) -> Listing:
        seen = dict(sorted(self._best.items()))
        python = seen.pop(PYTHON, None)
        builds = {name: each.version.local for name, each in seen.items() if each.version.local}
        tagged = re.match(r"cu\d+|cpu", builds.get("torch", ""))
        return Listing(
            python=".".join(map(str, python.version.release[:3])) if python else None,
            versions={name: each.text.partition("+")[0] for name, each in seen.items()},
            builds=builds,
            cuda=tagged[0] if tagged else self.cuda,
            partial=frozenset(name for name, each in seen.items() if each.partial),
        )


def _refines(new: _Sighting, old: _Sighting) -> bool:
    """Whether `new` says the same as `old`, and more."""
    if old.partial:
        return new.version.release[: len(old.version.release)] == old.version.release
    return bool(new.version.local) and Version(new.version.public) == old.version
