"""Reading the Python files of one release from an index, without installing it."""

import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from fixedin.environments.releases import File
from fixedin.environments.remote_files import ReadRange, RemoteFile

Listing = dict[str, str]  # path -> the key of its content; "" for a file that is there but is not read
Sources = dict[str, bytes]  # key -> content

_MODULE = re.compile(r"(?:[^\W\d]\w*/)*\w+(?:\.pyi?|(?:\.[\w-]+)?\.(?:so|pyd))")
_STRAY_ROOTS = {"benchmarks", "build", "docs", "examples", "scripts", "setup", "test", "tests", "tools"}
_WORTH_SKIPPING = 2**19  # a shorter gap between two wanted files costs less than another request


def file_to_read(files: Iterable[File]) -> File | None:
    """A pure wheel, else one for Linux on x86-64, else any wheel, else the source archive."""

    def rank(file: File) -> tuple[bool, ...]:
        name = file.filename
        return (name.endswith("-any.whl"), file.is_wheel, "linux" in name, "x86_64" in name, "-cp3" in name)

    readable = [file for file in files if file.filename.endswith((".whl", ".tar.gz", ".zip"))]
    return max(readable, key=lambda file: (rank(file), file.filename), default=None)


def read_archive(filename: str, read: ReadRange, is_known: Callable[[str], bool]) -> tuple[Listing, Sources]:
    """The archive's modules, and the content of those that are not known yet."""
    if filename.endswith(".tar.gz"):
        return _read_tar(read("0-")[1], is_known)
    remote = RemoteFile(read)
    with zipfile.ZipFile(remote) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.header_offset)
        paths = _installed_paths([member.filename for member in members], filename.endswith(".whl"))
        ends = [*(member.header_offset for member in members[1:]), archive.start_dir]
        listing: Listing = {}
        wanted: dict[str, zipfile.ZipInfo] = {}
        spans: list[tuple[int, int]] = []
        for member, end in zip(members, ends, strict=False):
            if path := paths.get(member.filename):
                key = listing[path] = _key(member.CRC, member.file_size) if _is_read(path) else ""
                if key and key not in wanted and not is_known(key):
                    wanted[key] = member
                    joins = spans and member.header_offset - spans[-1][1] < _WORTH_SKIPPING
                    spans.append((spans.pop()[0] if joins else member.header_offset, end))
        for start, end in spans:
            remote.load(start, end)
        return listing, {key: archive.read(member) for key, member in wanted.items()}


def _read_tar(data: bytes, is_known: Callable[[str], bool]) -> tuple[Listing, Sources]:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        contents = {
            member.name: file.read()
            for member in archive
            if member.isfile()
            and member.name.endswith((".py", ".pyi"))
            and (file := archive.extractfile(member))
        }
    listing: Listing = {}
    sources: Sources = {}
    for name, path in _installed_paths(list(contents), is_wheel=False).items():
        key = listing[path] = _key(zlib.crc32(contents[name]), len(contents[name])) if _is_read(path) else ""
        if key and not is_known(key):
            sources[key] = contents[name]
    return listing, sources


def _key(crc: int, size: int) -> str:
    return f"{crc:08x}{size:x}"


def _is_read(path: str) -> bool:
    return path.endswith((".py", ".pyi")) and "/tests/" not in path


def _installed_paths(names: list[str], is_wheel: bool) -> dict[str, str]:
    """Where each module of the archive would lie in site-packages."""
    if is_wheel:
        paths = {name: re.sub(r"^[^/]+\.data/(?:pure|plat)lib/", "", name) for name in names}
    else:
        paths = {name: re.sub(r"^[^/]+/(?:src/)?", "", name) for name in names}
        packages = {path.split("/")[0] for path in paths.values() if re.fullmatch(r"\w+/__init__\.py", path)}
        paths = {name: path for name, path in paths.items() if path.split("/")[0] in packages or not packages}
    return {
        name: path
        for name, path in paths.items()
        if _MODULE.fullmatch(path) and PurePosixPath(path.split("/")[0]).stem not in _STRAY_ROOTS
    }
