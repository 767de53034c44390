"""A folder of wheels and source archives, read as an index."""

import hashlib
import shutil
import zipfile
from collections import defaultdict
from email.message import Message
from email.parser import HeaderParser
from pathlib import Path

from packaging.utils import parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from fixedin.environments.index import Index
from fixedin.environments.releases import File, Project
from fixedin.model.lockfile import Locked
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.progress import Advance


class WheelFolder(Index):
    def __init__(self, folder: Path, cache_root: Path) -> None:
        if not folder.is_dir():
            raise InputError(
                "there is no such folder of wheels.", "Fill one with `pip wheel -w`.", file=folder
            )
        super().__init__(None, cache_root, refresh=True)
        self.folder = folder.resolve()

    def download(self, package: Locked, folder: Path, advance: Advance) -> Path:
        source = self.folder / Path(package.filename).name
        if not source.is_file() or sha256_of(source) != package.sha256:
            raise InfrastructureError(
                f"{source} is missing, or is not the file that the lock names.",
                "Put that file back, or resolve again with --relock.",
            )
        return Path(shutil.copy(source, folder))

    def metadata(self, file: File) -> Message:
        path = self.folder / file.filename
        try:
            with zipfile.ZipFile(path) as wheel:
                name = next(
                    n for n in wheel.namelist() if n.endswith(".dist-info/METADATA") and n.count("/") == 1
                )
                return HeaderParser().parsestr(wheel.read(name).decode(errors="replace"))
        except (zipfile.BadZipFile, StopIteration):
            raise InputError("this is not a whole wheel.", "Download it again.", file=path) from None

    def _ask(self, name: str) -> Project | None:
        self._asked.add(name)
        releases: defaultdict[Version, list[File]] = defaultdict(list)
        for path in sorted(self.folder.iterdir()):
            try:
                parse = parse_wheel_filename if path.suffix == ".whl" else parse_sdist_filename
                owner, version = parse(path.name)[:2]
            except ValueError:
                continue
            if owner == name:
                file = File(path.name, path.as_uri())
                python = self.metadata(file).get("Requires-Python", "") if file.is_wheel else ""
                releases[version].append(
                    File(file.filename, file.url, sha256_of(path), path.stat().st_size, None, python)
                )
        return Project(name, {str(v): tuple(releases[v]) for v in sorted(releases)}) if releases else None


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
