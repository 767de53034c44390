"""Listings that are TOML or JSON: locks, pyproject.toml, Pipfile, and the JSON of pip and conda."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from packaging.utils import is_normalized_name

from fixedin.listings.version_evidence import PYTHON, package_name, parse_version
from fixedin.util.errors import InputError

_TOML = re.compile(
    r"^(?:\[\[packages?\]\]|\[(?:project|dependency-groups|packages)\]|\[(?:project|tool\.poetry)[.\]]"
    r"|lock-version *=)",
    re.MULTILINE,
)
_JSON = re.compile(r'\s*(?:\[\s*\{\s*"|\{\s*")')
# What pip writes to standard error, which is often saved with its JSON; and comments.
_NOTICE = re.compile(
    r"^(?:\[notice\]|WARNING:|DEPRECATION:|You should consider|Using Python |//).*", re.MULTILINE
)
_HINT = "Give the whole file, as its tool wrote it."
_CHECKOUTS = {"git", "editable", "virtual", "directory", "vcs"}


class Contents(Struct):
    """What a document asks for, as lines of a requirements file."""

    python: object = None  # its requires-python
    required: list[str] = []
    optional: list[str] = []  # of extras and dependency groups
    constraints: list[str] = []
    checkouts: list[str] = []  # names
    conda: list[tuple[str, str, str]] = []  # name, version and build
    lines: list[str] = []  # of a conda environment, to be read like its YAML
    is_project: bool = False  # as opposed to a lock or a listing, which names everything


def read_document(text: str, file: str) -> Contents | None:
    """None if the text is neither TOML nor JSON."""
    document = _parsed(text, file)
    if document is None:
        return None
    table, contents = _table(document), Contents()
    if table.keys() & {"project", "tool", "dependency-groups"} and "lock-version" not in table:
        _read_pyproject(table, contents)
    elif isinstance(table.get("packages"), dict):
        _read_pipfile(table, contents)
    elif "dependencies" in table:
        for each in _list(table["dependencies"]):
            contents.lines += _texts(_table(each).get("pip") or [each])
    else:
        _read_lock(document, contents, file)
    return contents


def _parsed(text: str, file: str) -> Any:
    try:
        if _TOML.search(text):
            return tomllib.loads(text)
        text = _NOTICE.sub("", text)
        return json.loads(text) if _JSON.match(text) else None
    except json.JSONDecodeError as error:
        problem = f"This is not valid JSON: {error.msg}."
        raise InputError(problem, _HINT, file=file, line=error.lineno) from None
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else None
        raise InputError(f"This is not valid TOML: {error}.", _HINT, file=file, line=line) from None


def _read_lock(document: Any, contents: Contents, file: str) -> None:
    table = _table(document)
    pipenv = _table(_table(table.get("_meta")).get("requires")).get("python_version")
    poetry = _table(table.get("metadata")).get("python-versions")
    contents.python = table.get("requires-python") or _poetry_specifier(poetry or (pipenv and f"{pipenv}.*"))
    packages = document if isinstance(document, list) else table.get("package") or table.get("packages")
    if "_meta" in table:  # Pipfile.lock
        sections = _table(table.get("develop")) | _table(table.get("default"))
        packages = [_table(entry) | {"name": name} for name, entry in sections.items()]
    elif reported := table.get("installed") or table.get("install"):  # pip inspect, pip install --report
        packages = [_table(each).get("metadata") for each in _list(reported)]
    for package in map(_table, _list(packages)):
        written, version = package.get("name"), str(package.get("version", "")).strip()
        # conda's own packages may begin with an underscore.
        if not (isinstance(written, str) and is_normalized_name(name := package_name(written.strip(" _")))):
            raise InputError(f"{str(written)[:100]!r} is not the name of a package.", _HINT, file=file)
        if "build_string" in package or written.startswith("_") or name == PYTHON:
            contents.conda.append((name, version, str(package.get("build_string", ""))))
            continue
        source = _table(package.get("source"))
        specifier = f"=={version}" if parse_version(version) else version
        if _CHECKOUTS & {*source, *package, str(source.get("type"))} or not re.match("[<>=~!*]", specifier):
            contents.checkouts.append(name)
            continue
        markers = _list(package.get("resolution-markers")) or [package.get("marker", package.get("markers"))]
        for marker in markers:
            # A lock may hold several releases of a package, with or without saying when each applies.
            contents.optional.append(name + specifier.lstrip("*") + _condition(marker))


def _read_pyproject(table: dict[str, Any], contents: Contents) -> None:
    project, tools = _table(table.get("project")), _table(table.get("tool"))
    uv, poetry = _table(tools.get("uv")), _table(tools.get("poetry"))
    contents.is_project = True
    contents.required += _texts(project.get("dependencies"))
    groups = (
        *_table(project.get("optional-dependencies")).values(),
        *_table(table.get("dependency-groups")).values(),
    )
    own = re.compile(rf"{re.escape(str(project.get('name')))}\s*\[", re.IGNORECASE)
    for group in (*groups, uv.get("dev-dependencies")):
        contents.optional += [each for each in _texts(group) if not own.match(each)]
    contents.constraints += _texts(uv.get("constraint-dependencies"))
    for name, source in _table(uv.get("sources")).items():
        if _table(source).keys() & {"git", "path", "url", "workspace"}:
            contents.checkouts.append(name)
    main = dict(_table(poetry.get("dependencies")))
    python = _poetry_specifier(main.pop("python", None))
    contents.python = project.get("requires-python") or python
    contents.required += _by_name(main, contents.checkouts)
    further = [_table(group).get("dependencies") for group in _table(poetry.get("group")).values()]
    for group in (*further, poetry.get("dev-dependencies")):
        contents.optional += _by_name(_table(group), contents.checkouts)


def _read_pipfile(table: dict[str, Any], contents: Contents) -> None:
    python = _table(table.get("requires")).get("python_version")
    contents.is_project, contents.python = True, python and f"=={python}.*"
    contents.required += _by_name(_table(table.get("packages")), contents.checkouts)
    contents.optional += _by_name(_table(table.get("dev-packages")), contents.checkouts)


def _by_name(section: dict[str, Any], checkouts: list[str]) -> Iterator[str]:
    """The requirements of a table in the form of Poetry and Pipfile."""
    for name, value in section.items():
        for each in value if isinstance(value, list) else [value]:
            keys = each if isinstance(each, dict) else {"version": each}
            if "version" not in keys and keys.keys() & {"git", "path", "url", "file"}:
                checkouts.append(name)
                continue
            # Each item of a list has a condition; `python` gives it in a form that is not a marker.
            marker = keys.get("markers") or (isinstance(value, list) and 'extra == "any"')
            yield name + _poetry_specifier(keys.get("version")) + _condition(marker)


def _poetry_specifier(value: object) -> str:
    """Poetry's `^1.2`, `~1.2`, `1.2.*` and `*`, in standard form."""
    clauses = []
    for clause in re.split(r",|(?<=[\d*])\s+(?=[<>=!])", value if isinstance(value, str) else ""):
        clause = clause.strip()
        if found := re.fullmatch(r"([~^])\s*(\d{1,9}(?:\.\d{1,9})*)\S*", clause):
            parts = [int(part) for part in found[2].split(".")]
            kept = next((at for at, part in enumerate(parts) if part), 99) if found[1] == "^" else 1
            *stem, last = parts[: kept + 1]
            clauses += [f">={found[2]}", f"<{'.'.join(map(str, (*stem, last + 1)))}"]
        elif clause not in ("", "*"):
            clauses.append(f"=={clause}" if clause[0].isdecimal() else clause)
    return ",".join(clauses)


def _condition(marker: object) -> str:
    return f" ; {marker}" if marker and isinstance(marker, str) else ""


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _texts(value: Any) -> list[str]:
    return [each for each in _list(value) if isinstance(each, str)]
