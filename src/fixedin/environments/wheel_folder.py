"""A folder of wheels and source archives, read as an index."""

import hashlib
import shutil
from collections import defaultdict
from pathlib import Path

from packaging.metadata import RawMetadata
from packaging.utils import parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from fixedin.environments import core_metadata
from fixedin.environments.index import Index
from fixedin.environments.releases import File, Project
from fixedin.model.lockfile import Locked
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.progress import Advance


class WheelFolder(Index):
    """An index whose files lie in a folder."""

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

    def metadata(self, file: File) -> RawMetadata:
        path = self.folder / file.filename
        with path.open("rb") as wheel:
            if (found := core_metadata.of_wheel(wheel)) is None:
                raise InputError("this is not a whole wheel.", "Download it again.", file=path)
        return found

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
                python = self.metadata(file).get("requires_python", "") if file.is_wheel else ""
                releases[version].append(
                    File(file.filename, file.url, sha256_of(path), path.stat().st_size, None, python)
                )
        return Project(name, {str(v): tuple(releases[v]) for v in sorted(releases)}) if releases else None


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
