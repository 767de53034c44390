"""The user's project: its active environment, and the bugs that it ignores."""

import platform
import re
import sys
import tomllib
from collections.abc import Collection, Iterable, Mapping
from importlib import metadata
from pathlib import Path

from fixedin.listings.version_evidence import PYTHON, Listing, VersionEvidence, VersionOrigin
from fixedin.util.errors import InputError
from fixedin.util.names import known_id, suggestion
from fixedin.util.text import read_text

_SITE_PACKAGES = ("lib/python3*/site-packages", "lib64/python3*/site-packages", "Lib/site-packages")


def active_environment(environ: Mapping[str, str]) -> tuple[Path, Listing]:
    """The activated environment, wherever fixedin itself is installed. Nothing in it is run."""
    variable = next((name for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if environ.get(name)), None)
    if variable is None or Path(environ[variable]).resolve() == Path(sys.prefix).resolve():
        return Path(sys.prefix), _installed(sys.path, platform.python_version())
    prefix = Path(environ[variable])
    folders = sorted({found.resolve() for pattern in _SITE_PACKAGES for found in prefix.glob(pattern)})
    if not folders:
        hint = "Activate an environment, or name a requirements or lock file."
        raise InputError(f"{variable} is {prefix}, which has no site-packages.", hint)
    settings = prefix / "pyvenv.cfg"
    words = (read_text(settings) if settings.is_file() else "") + f"\nversion = {folders[0].parent.name}"
    python = re.search(r"^version(?:_info)? *= *(?:python)?(\d+(?:\.\d+){1,2})", words, re.MULTILINE)
    return prefix, _installed(map(str, folders), python[1] if python else "")


def _installed(folders: Iterable[str], python: str) -> Listing:
    seen = VersionEvidence()
    seen.add(PYTHON, python, VersionOrigin.REPORT)
    for package in metadata.distributions(path=list(folders)):
        try:
            # An interrupted install leaves a folder with no metadata.
            headers = package.read_text("METADATA") or package.read_text("PKG-INFO") or ""
        except UnicodeDecodeError:
            continue
        name, version = (re.search(rf"^{key}: *(\S+)", headers, re.MULTILINE) for key in ("Name", "Version"))
        if name and version:
            seen.add(name[1], version[1], VersionOrigin.LIST)
    return seen.listing()


def ignored_bugs(flags: Iterable[str], starts: Iterable[Path], known: Collection[str]) -> set[str]:
    """The ids given as flags, and under [tool.fixedin] in the nearest pyproject.toml that has that table."""
    ignored = {known_id("bug", name.strip(), known) for flag in flags for name in flag.split(",")}
    for start in map(Path.resolve, starts):
        for folder in (start, *start.parents):
            file = folder / "pyproject.toml"
            if file.is_file() and (names := _configured(file, known)) is not None:
                return ignored | set(names)
            if (folder / ".git").exists():
                break
    return ignored


def _configured(file: Path, known: Collection[str]) -> list[str] | None:
    text = read_text(file)
    if "fixedin" not in text:
        return None

    def line_of(words: str) -> int:
        return text.count("\n", 0, max(text.find(words, text.find("tool.fixedin") + 1), 0)) + 1

    try:
        tools = tomllib.loads(text).get("tool")
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"This is not valid TOML: {error}.", "Fix it there.", file=file) from None
    table = tools.get("fixedin") if isinstance(tools, dict) else None
    if table is None:
        return None
    for key in table.keys() - {"ignore"} if isinstance(table, dict) else ():
        problem = f"Unknown key {key!r} in [tool.fixedin]."
        raise InputError(problem, suggestion(key, ["ignore"]), file=file, line=line_of(key))
    names = table.get("ignore", []) if isinstance(table, dict) else None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        hint = 'Write ignore = ["some-bug"] under [tool.fixedin].'
        raise InputError("`ignore` must be a list of bug ids.", hint, file=file, line=line_of("ignore"))
    for name in names:
        if name not in known:
            raise InputError(f"Unknown bug {name!r}.", suggestion(name, known), file=file, line=line_of(name))
    return names
