"""The user's project: its active environment, and the bugs that it ignores."""

import platform
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from fixedin.listings.version_evidence import PYTHON, Listing, VersionEvidence, VersionOrigin
from fixedin.model.aliases import current_id
from fixedin.util.errors import InputError
from fixedin.util.names import suggestion
from fixedin.util.text import read_text
from fixedin.workspace.pyproject import read_tool_table

_SITE_PACKAGES = ("lib/python3*/site-packages", "lib64/python3*/site-packages", "Lib/site-packages")


class InstalledEnvironment(Struct, frozen=True):
    prefix: Path
    site_packages: tuple[str, ...]
    listing: Listing


def active_environment(environ: Mapping[str, str]) -> InstalledEnvironment:
    """The activated environment, wherever fixedin itself is installed. Nothing in it is run."""
    variable = next((name for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if environ.get(name)), None)
    if variable is None or Path(environ[variable]).resolve() == Path(sys.prefix).resolve():
        return _installed(Path(sys.prefix), sys.path, platform.python_version())
    prefix = Path(environ[variable])
    folders = sorted({found.resolve() for pattern in _SITE_PACKAGES for found in prefix.glob(pattern)})
    if not folders:
        hint = "Activate an environment, or name a requirements or lock file."
        raise InputError(f"{variable} is {prefix}, which has no site-packages.", hint)
    settings = prefix / "pyvenv.cfg"
    words = (read_text(settings) if settings.is_file() else "") + f"\nversion = {folders[0].parent.name}"
    python = re.search(r"^version(?:_info)? *= *(?:python)?(\d+(?:\.\d+){1,2})", words, re.MULTILINE)
    return _installed(prefix, list(map(str, folders)), python[1] if python else "")


def _installed(prefix: Path, folders: list[str], python: str) -> InstalledEnvironment:
    # Imported here, since an audit of a file would pay for them.
    from importlib import metadata

    from packaging.metadata import parse_email

    seen = VersionEvidence()
    seen.add(PYTHON, python, VersionOrigin.REPORT)
    for package in metadata.distributions(path=folders):
        # An interrupted install leaves a folder with no metadata.
        with suppress(UnicodeDecodeError):
            text = package.read_text("METADATA") or package.read_text("PKG-INFO") or ""
            fields = parse_email(text.partition("\n\n")[0])[0]
            if "name" in fields and "version" in fields:
                seen.add(fields["name"], fields["version"], VersionOrigin.LIST)
    return InstalledEnvironment(prefix, tuple(folders), seen.listing())


def ignored_bugs(flags: Iterable[str], starts: Iterable[Path], ids: Mapping[str, str]) -> set[str]:
    """The ids given as flags, and under [tool.fixedin] in the nearest pyproject.toml that has that table."""
    ignored = {current_id(name, ids) for flag in flags for name in flag.split(",")}
    for start in map(Path.resolve, starts):
        for folder in (start, *start.parents):
            if table := read_tool_table(folder / "pyproject.toml"):
                for name, origin in table.ignore.items():
                    if name not in ids:
                        raise origin.error(f"Unknown bug {name!r}.", suggestion(name, ids.values()))
                    ignored.add(ids[name])
                return ignored
            if (folder / ".git").exists():
                break
    return ignored
