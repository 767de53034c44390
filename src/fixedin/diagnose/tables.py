"""The facts in tables.toml and listed_changes/."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class BaseClass(Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    subclasses: str  # a regular expression for the names that they usually have
    only_subclasses: str = "(?!)"  # and one for the names that nothing else has
    files: str = "(?!)"  # and one for the frames that show such a subclass
    is_dataclass: bool = False


class Registry(Struct, frozen=True, forbid_unknown_fields=True):
    package: str
    wording: str
    since: str  # a model that came before this release gets no advice


class PythonChange(Struct, frozen=True, forbid_unknown_fields=True):
    wording: str
    needs: str  # a specifier
    what: str
    only_with_version: bool = False  # a mistake gives the same words in any Python
    statement: str = ""  # the failing line of source must have this too


class PackageChange(Struct, frozen=True, forbid_unknown_fields=True):
    """A change that broke many projects in the same words, and that no history shows.

    It is advice only if no mistake of the user's fits it too. The comment above it says where the edge was
    seen, unless it has a case in benchmarks/advice_runs/.
    """

    wording: str
    install: tuple[str, ...]  # alternatives, best first; \1 stands for a group of the wording
    what: str
    statement: str = ""  # the failing line of source must have this too
    frame: str = ""  # some frame's `path:function` must have this too
    outside_exception: bool = False  # the words are not, or not only, the exception's
    needs_package: bool = False  # the words fit other causes, unless the frames or versions show the package
    in_subclasses: bool = False  # the change does not touch the package's own classes
    is_hint: bool = False  # a mistake gives the same words


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    common_modules: tuple[str, ...]
    often_copied: tuple[str, ...]
    imitating_packages: tuple[str, ...]
    keyword_only_from: dict[str, str]
    registries: tuple[Registry, ...]
    base_classes: tuple[BaseClass, ...]
    python_changes: tuple[PythonChange, ...]


TABLES = msgspec.toml.decode(files("fixedin.diagnose").joinpath("tables.toml").read_bytes(), type=Tables)


@cache
def listed_changes() -> list[PackageChange]:
    """In the order in which they are tried."""
    found: list[PackageChange] = []
    for topic in sorted(files("fixedin.diagnose").joinpath("listed_changes").iterdir(), key=str):
        found += msgspec.toml.decode(topic.read_bytes(), type=dict[str, list[PackageChange]])["changes"]
    return found
