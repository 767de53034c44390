"""A release's core metadata: what it requires, from its wheel or source archive."""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from typing import IO

from packaging.metadata import RawMetadata, parse_email

from fixedin.environments.remote_files import ReadRange, RemoteFile

_IN_A_SOURCE = re.compile(r"[^/]+/(?:(PKG-INFO)|(?:src/)?[^/]+\.egg-info/requires\.txt)")


def parse(data: bytes) -> RawMetadata:
    """The fields of a METADATA or PKG-INFO file."""
    return parse_email(data)[0]


def of_wheel(file: IO[bytes] | io.RawIOBase) -> RawMetadata | None:
    """None for a file that is not a whole wheel."""
    try:
        with zipfile.ZipFile(file) as wheel:
            names = [name for name in wheel.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)]
            return parse(wheel.read(names[0])) if names else None
    except zipfile.BadZipFile:
        return None


def of_remote(filename: str, read: ReadRange) -> RawMetadata | None:
    """None where only building the package would tell."""
    if filename.endswith(".whl"):
        return of_wheel(RemoteFile(read))
    return _of_source(read("0-")[1]) if filename.endswith(".tar.gz") else None


def _of_source(data: bytes) -> RawMetadata | None:
    texts = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                found = _IN_A_SOURCE.fullmatch(member.name)
                if found and (file := archive.extractfile(member)):
                    texts[found[1] or "requires"] = file.read()
    except (tarfile.TarError, EOFError):
        return None
    metadata = parse(texts.get("PKG-INFO", b""))
    if "requires_dist" not in metadata and "requires" in texts:
        metadata["requires_dist"] = list(_egg_requirements(texts["requires"].decode(errors="replace")))
    return metadata if "requires_dist" in metadata else None


def _egg_requirements(text: str) -> Iterator[str]:
    """Older setuptools lists requirements only in requires.txt, under `[extra:marker]` headings."""
    marker = ""
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            extra, _, condition = line.strip("[]").partition(":")
            marker = " and ".join(
                filter(None, (condition and f"({condition})", extra and f'extra == "{extra}"'))
            )
        else:
            yield f"{line}; {marker}" if marker else line
