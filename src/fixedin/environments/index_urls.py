"""Which index to use, and how to keep its credentials to ourselves."""

import configparser
import os
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import platformdirs

from fixedin.util.errors import InputError

PYTORCH_INDEX = "https://download.pytorch.org/whl"  # above cpu/, cu118/ and so on


def configured_index() -> str | None:
    """The index that uv or pip is set to use, in the order in which they look."""
    return next((url for url in _configured() if url), None)


def _configured() -> Iterator[str | None]:
    yield from map(os.environ.get, ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL"))
    user = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    for path in (os.environ.get("UV_CONFIG_FILE"), "uv.toml", user / "uv/uv.toml", "/etc/uv/uv.toml"):
        yield _from_uv_config(Path(path)) if path else None
    for path in (
        os.environ.get("PIP_CONFIG_FILE"),
        Path(sys.prefix) / "pip.conf",
        user / "pip/pip.conf",
        platformdirs.user_config_path("pip") / "pip.conf",
        Path.home() / ".pip/pip.conf",
        "/etc/pip.conf",
        "/etc/xdg/pip/pip.conf",
    ):
        yield _from_pip_config(Path(path)) if path else None


def _from_uv_config(path: Path) -> str | None:
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError:
        return None
    except ValueError as error:
        raise InputError(str(error), "Fix the file, or pass --index-url.", file=path) from None
    defaults = [index.get("url") for index in settings.get("index", []) if index.get("default")]
    found = [*defaults, settings.get("pip", {}).get("index-url"), settings.get("index-url")]
    return next((str(url) for url in found if url), None)


def _from_pip_config(path: Path) -> str | None:
    settings = configparser.RawConfigParser()
    try:
        settings.read(path, encoding="utf-8-sig")
    except (configparser.Error, ValueError):
        raise InputError(
            "not a pip configuration.", "Fix the file, or pass --index-url.", file=path
        ) from None
    keys = [(section, key) for section in ("install", "global") for key in ("index-url", "index_url")]
    return next((settings.get(*key) for key in keys if settings.has_option(*key)), None)


def split_credentials(url: str) -> tuple[str, tuple[str, str] | None]:
    parts = urlsplit(url)
    if parts.username is None:
        return url, None
    bare = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return bare, (unquote(parts.username), unquote(parts.password or ""))
