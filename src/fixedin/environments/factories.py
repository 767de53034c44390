"""Open the cache, indexes and interpreters that the settings name."""

import re
import sys
from functools import cache
from pathlib import Path

from fixedin.environments.cache import Cache, default_root
from fixedin.environments.index import Index
from fixedin.environments.index_urls import configured_index
from fixedin.environments.installed import Installed, active_python
from fixedin.environments.interpreters import Interpreter, inspect
from fixedin.environments.sources import Sources
from fixedin.environments.wheel_folder import WheelFolder
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.util.errors import InputError, option
from fixedin.util.units import parse_size

_VERSION = re.compile(r"(3\.\d+)(\.\d+)?")
_inspect = cache(inspect)


def named_interpreter(settings: Settings) -> Interpreter | None:
    """The interpreter whose path --python gives."""
    python = settings.python
    return None if python is None or _VERSION.fullmatch(python) else _inspect(python)


def forced_python(settings: Settings) -> str | None:
    """The Python minor that --python sets for every cell."""
    if version := _VERSION.fullmatch(settings.python or ""):
        return version[1]
    interpreter = named_interpreter(settings)
    return interpreter.python if interpreter else None


def open_installed(settings: Settings) -> Installed:
    """The environment that `--backend current` judges."""
    if settings.python and not named_interpreter(settings):
        raise InputError(
            "--backend current has its Python already.", "Give --python a path, or leave it out."
        )
    return _installed(settings.python, settings.wheels, open_cache(settings).root)


def open_cache(settings: Settings) -> Cache:
    stated = settings.disk_budget
    budget = None if stated is None else option("--disk-budget", parse_size, stated)
    root = (settings.cache_dir or default_root()).expanduser().resolve()
    if root.exists() and not root.is_dir():
        raise InputError("this is not a folder.", "Give --cache-dir a folder.", file=root)
    return Cache(root, budget, offline=settings.offline)


def open_sources(settings: Settings, cache_root: Path, workspace: Workspace | None) -> Sources:
    laid_over = open_installed(settings).wheels if settings.wheels else None
    main = laid_over or Index(
        settings.index_url or configured_index(),
        cache_root,
        refresh=settings.refresh,
        offline=settings.offline,
    )
    return Sources(main, workspace, cache_root, refresh=settings.refresh)


@cache
def _installed(python: str | None, wheels: Path | None, cache_root: Path) -> Installed:
    return Installed(
        python or active_python() or sys.executable, WheelFolder(wheels, cache_root) if wheels else None
    )
