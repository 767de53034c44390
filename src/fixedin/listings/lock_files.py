"""Lock files and other listings that are TOML or JSON."""

import json
import re
import tomllib
from collections import defaultdict
from typing import Any

from packaging.markers import Marker
from packaging.utils import is_normalized_name
from packaging.version import Version

from fixedin.listings.version_evidence import (
    PYTHON,
    VersionEvidence,
    VersionOrigin,
    package_name,
    parse_version,
)
from fixedin.util.errors import InputError

_TOML = re.compile(r"^(?:\[\[packages?\]\]|\[project\]|lock-version *=)", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\[\s*\{\s*"|\{\s*")')
_ONE_PYTHON = re.compile(r"(?:==\s*|~=\s*(?=\d+\.\d+\.)|~)?(\d\.\d+)(?:\.(?:\*|\d+))?")
_HINT = "Give the whole file, as its tool wrote it."
_CHECKOUTS = {"git", "editable", "virtual", "directory", "vcs"}


def holds_here(marker: object) -> bool:
    try:
        return Marker(marker).evaluate() if isinstance(marker, str) else True
    except (ValueError, KeyError):  # such as a marker on extras, which only an installer can settle
        return True


def add_releases(seen: VersionEvidence, releases: dict[str, list[tuple[str, bool]]]) -> None:
    """Where a package has a release for each kind of machine, this machine's newest comes first."""
    for name, found in releases.items():
        ordered = [text for text, _ in sorted(found, key=lambda each: (each[1], Version(each[0])))[::-1]]
        seen.add(name, ordered[0], VersionOrigin.LIST)
        public = tuple(dict.fromkeys(text.partition("+")[0] for text in ordered))
        if public[1:]:
            seen.others[name] = public[1:]


def parse_document(text: str, file: str) -> Any:
    """The text as TOML or JSON; None if it is neither."""
    try:
        if _TOML.search(text):
            return tomllib.loads(text)
        return json.loads(text) if _JSON.match(text) else None
    except json.JSONDecodeError as error:
        raise InputError(
            f"This is not valid JSON: {error.msg}.", _HINT, file=file, line=error.lineno
        ) from None
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else None
        raise InputError(f"This cannot be read as a lock: {error}.", _HINT, file=file, line=line) from None


def read_document(document: Any, seen: VersionEvidence, file: str) -> list[str]:
    """Take a lock's packages. Returns the requirements of a file that has those instead."""
    table = _table(document)
    python = (
        table.get("requires-python")
        or _table(table.get("metadata")).get("python-versions")
        or _table(_table(table.get("_meta")).get("requires")).get("python_version")
    )
    if isinstance(python, str) and (one := _ONE_PYTHON.fullmatch(python.strip())):
        seen.add(PYTHON, one[1], VersionOrigin.LIST)
    packages = document if isinstance(document, list) else table.get("package") or table.get("packages")
    if "_meta" in table:  # Pipfile.lock
        sections = _table(table.get("develop")) | _table(table.get("default"))
        packages = [_table(entry) | {"name": name} for name, entry in sections.items()]
    releases: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    for package in map(_table, _list(packages)):
        written = package.get("name")
        if not (isinstance(written, str) and is_normalized_name(name := package_name(written.strip()))):
            raise InputError(f"{str(written)[:100]!r} is not the name of a package.", _HINT, file=file)
        version = str(package.get("version")).strip().removeprefix("==")
        source = _table(package.get("source"))
        if _CHECKOUTS & {*source, *package, str(source.get("type"))} or not parse_version(version):
            seen.unpinned[name] = ""
        else:
            markers = _list(package.get("resolution-markers")) or [
                package.get("marker", package.get("markers"))
            ]
            releases[name].append((version, any(map(holds_here, markers))))
    add_releases(seen, releases)
    return [each for each in _list(_table(table.get("project")).get("dependencies")) if isinstance(each, str)]


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
