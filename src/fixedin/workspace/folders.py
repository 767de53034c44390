"""Which files of a bug's folder belong to its experiments."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from fixedin.util.errors import InputError
from fixedin.util.text import decode, read_bytes, unreadable
from fixedin.util.units import format_size

BUG_FILE = "bug.yaml"
MAX_FOLDER_BYTES = 20_000_000
MAX_FOLDER_ENTRIES = 1000
MAX_FOLDER_DEPTH = 20

_LEFT_OUT = re.compile(
    r"""\..* | README.* | (?i: readme (\.(md|rst|txt))? | thumbs\.db | desktop\.ini )
    | __pycache__ | __MACOSX | .*~ | \#.*\# | .*\.(sw[op]|bak|orig|rej|pyc) | .*:Zone\.Identifier""",
    re.VERBOSE,
)


def entries(folder: Path) -> list[Path]:
    """List a folder by name, without prose, caches and what editors leave behind."""
    try:
        return sorted(path for path in folder.iterdir() if not _LEFT_OUT.fullmatch(path.name))
    except OSError as error:
        raise unreadable(folder, error) from None


def python_source(data: bytes) -> bytes:
    """A script as Python can run it, and the same whichever editor saved it."""
    if b"\0" in data or data.startswith("\ufeff".encode()):
        return decode(data).encode()
    return data.replace(b"\r\n", b"\n")


def require_ordinary(path: Path) -> None:
    """Refuse anything but an ordinary file: reading a pipe would wait for ever."""
    if not path.is_file():
        raise InputError("This is a broken link, or not an ordinary file.", "Remove it.", file=path)


def read_folder(folder: Path) -> dict[str, bytes]:
    files = {}
    total = 0
    for count, path in enumerate(_walk(folder, (Path(os.path.realpath(folder)),)), 1):
        is_file = path.is_file()
        total += path.stat().st_size if is_file else 0
        if total > MAX_FOLDER_BYTES or count > MAX_FOLDER_ENTRIES:
            limits = f"{format_size(MAX_FOLDER_BYTES)} and {MAX_FOLDER_ENTRIES:,} files"
            hint = "Have the script make its data, and keep environments and checkpoints elsewhere."
            raise InputError(f"With this, the bug's folder passes its limit of {limits}.", hint, file=path)
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        if is_file and name != BUG_FILE:
            data = read_bytes(path)
            files[name] = python_source(data) if path.suffix == ".py" else data
    return files


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Yield everything below a folder. `above` holds the real paths from the bug's folder down to it."""
    for path in entries(folder):
        real = Path(os.path.realpath(path)) if path.is_symlink() else above[-1] / path.name
        if not real.is_relative_to(above[0]):
            raise InputError("This link leaves the bug's folder.", "Put a copy in its place.", file=path)
        if real in above or len(above) > MAX_FOLDER_DEPTH:
            problem = f"This is a loop of links, or more than {MAX_FOLDER_DEPTH} folders deep."
            raise InputError(problem, "Remove it.", file=path)
        if re.search("[\ud800-\udfff]", path.name):
            raise InputError(f"The name {path.name!a} is not UTF-8.", "Rename the file.", file=folder)
        is_folder = path.is_dir()
        if not is_folder:
            require_ordinary(path)
        yield path
        if is_folder:
            yield from _walk(path, (*above, real))
