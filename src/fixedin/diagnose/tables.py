"""The facts in tables.toml."""

from importlib.resources import files

import msgspec
from msgspec import Struct


class BaseClass(Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    subclasses: str  # a regular expression for the names that they usually have
    only_subclasses: str = "(?!)"  # and one for the names that nothing else has


class PythonChange(Struct, frozen=True, forbid_unknown_fields=True):
    wording: str
    needs: str  # a specifier
    what: str
    only_with_version: bool = False  # a mistake gives the same words in any Python


class PackageChange(Struct, frozen=True, forbid_unknown_fields=True):
    wording: str
    package: str
    needs: str  # a specifier
    what: str


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    common_modules: tuple[str, ...]
    keyword_only_from: dict[str, str]
    base_classes: tuple[BaseClass, ...]
    python_changes: tuple[PythonChange, ...]
    package_changes: tuple[PackageChange, ...]


TABLES = msgspec.toml.decode(files("fixedin.diagnose").joinpath("tables.toml").read_bytes(), type=Tables)
