"""Where each package comes from."""

import html
import os
import re
import threading
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from packaging.utils import parse_wheel_filename

from fixedin.environments.dating import with_known_dates
from fixedin.environments.index import Index
from fixedin.environments.index_urls import PYTORCH_INDEX, split_credentials
from fixedin.environments.pythons import newest_upload
from fixedin.environments.releases import Project
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.packages import BUILT_WITH_TORCH
from fixedin.model.workspace import Matrix, Workspace
from fixedin.util.progress import Advance
from fixedin.workspace.load import catalogue_root
from fixedin.workspace.release_table import ReleaseTable, load_table


class Sources:
    """Sends each question about a package to its own index, so that no private name reaches the main one."""

    def __init__(self, main: Index, workspace: Workspace | None, cache_root: Path, *, refresh: bool) -> None:
        matrix = workspace.matrix if workspace else Matrix()
        self._main = main
        self._roots = [workspace.root] if workspace else []
        self.url = main.url  # of the main index; may hold credentials
        self.private = matrix.sources
        self._named = matrix.indexes
        self._torch_index = os.environ.get("FIXEDIN_TORCH_INDEX") or matrix.torch_index
        self._cache_root = cache_root
        self._refresh = refresh
        self._opened: dict[str, Index] = {}
        self._offered: dict[str, Index] = {}  # by hash
        self._mutex = threading.Lock()

    @property
    def endpoint(self) -> str:
        """The URL at which uv reads the main index, which is the public one where none was named."""
        return self._main.client.url

    def project(self, name: str, *, fresh: bool = False) -> Project | None:
        """A package's releases, from its own source. None where there is no such package."""
        return self._dated(self.index_of(name).project(name, fresh=fresh))

    def with_release(self, name: str, version: str) -> Project | None:
        """The same, asked for again if the cached list lacks that version, which may name a torch build."""
        project = self.index_of(name, version).with_release(name, version)
        return self._dated(project) if self.is_public(name, version) else project

    def _dated(self, project: Project | None) -> Project | None:
        """With the dates of releases.json, where the index gives none."""
        if project is None or project.name in self.private or project.is_dated:
            return project
        return with_known_dates(project, self._known_dates)

    @cached_property
    def _known_dates(self) -> ReleaseTable:
        return load_table(catalogue_root(), *self._roots)

    def released(self, name: str, version: str) -> datetime | None:
        project = self.project(name)
        return newest_upload(project.files(version)[:1]) if project else None

    def is_public(self, name: str, version: str = "") -> bool:
        """Whether it comes from the main index, unlike a private package or another build of torch."""
        return self.index_of(name, version) is self._main

    def index_of(self, name: str, version: str = "") -> Index:
        build = version.partition("+")[2] if name in BUILT_WITH_TORCH else ""
        if name not in self.private and not build:
            return self._main
        key = name if name in self.private else f"torch+{build}"
        with self._mutex:
            if key not in self._opened:
                self._opened[key] = self._open(name) if name in self.private else self._torch_build(build)
            return self._opened[key]

    def offer(self, wheel: Path) -> Locked:
        """Let locks name a local wheel, for as long as the file stays there."""
        from fixedin.environments.wheel_folder import WheelFolder, sha256_of

        name, version, *_ = parse_wheel_filename(wheel.name)
        sha256 = sha256_of(wheel)
        self._offered[sha256] = WheelFolder(wheel.parent, self._cache_root)
        return Locked(
            name=name, version=str(version), filename=wheel.name, sha256=sha256, size=wheel.stat().st_size
        )

    def download(self, package: Locked, folder: Path, advance: Advance) -> Path:
        index = self._offered.get(package.sha256) or self.index_of(package.name, package.version)
        return index.download(package, folder, advance)

    def private_in(self, lock: Lock) -> list[Locked]:
        return [package for package in lock.packages if package.name in self.private]

    def still_offer(self, lock: Lock) -> bool:
        """Whether the private packages are the files that their sources have now: a folder can be edited."""
        for package in self.private_in(lock):
            file = self.index_of(package.name).file_of(package)
            if file is None or file.sha256 not in ("", package.sha256):
                return False
        return True

    def write_index(self, folder: Path) -> None:
        """A local index of the private packages alone. Asked first, it keeps public namesakes out."""
        for name in self.private:
            project = self.project(name)
            if project is None:
                raise self.private[name].origin.error(
                    f"This source has no package {name}.", "Check its spelling."
                )
            links = []
            for file in (file for files in project.releases.values() for file in files):
                href = html.escape(file.hashed_url)
                python = (
                    f' data-requires-python="{html.escape(file.requires_python)}"'
                    if file.requires_python
                    else ""
                )
                links.append(
                    f'<a href="{href}"{python}{" data-yanked" * file.yanked}>{html.escape(file.filename)}</a>'
                )
            (folder / name).mkdir(parents=True)
            (folder / name / "index.html").write_text("\n".join(links), encoding="utf-8")

    def netrc(self) -> str:
        """The credentials of every other index, followed by the user's own netrc."""
        lines = []
        for index in list(self._opened.values()):
            url, credentials = split_credentials(index.url or "")
            if credentials:
                user, password = (_quoted(part) for part in credentials)
                lines.append(f"machine {urlsplit(url).hostname} login {user} password {password}")
        with suppress(OSError):
            lines.append(Path(os.environ.get("NETRC") or Path.home() / ".netrc").read_text(errors="replace"))
        return "\n".join(lines) + "\n"

    def _open(self, name: str) -> Index:
        from fixedin.environments.source_trees import archive_folder
        from fixedin.environments.wheel_folder import WheelFolder

        source = self.private[name]
        if source.index is None:
            if source.wheels and not source.wheels.is_dir():
                raise source.origin.error(
                    f"There is no folder {source.wheels}.", "Paths start at matrix.yaml."
                )
            return WheelFolder(
                source.wheels or archive_folder(name, source, self._cache_root), self._cache_root
            )
        variable = "FIXEDIN_INDEX_" + re.sub(r"\W", "_", source.index).upper() + "_URL"
        url = os.environ.get(variable) or self._named.get(source.index)
        if not url:
            hint = f"Set {variable}, or give its URL under `indexes`."
            raise source.origin.error(f"The index {source.index!r} has no URL.", hint)
        return Index(url, self._cache_root, refresh=self._refresh, offline=self._main.offline)

    def _torch_build(self, build: str) -> Index:
        url = self._torch_index or PYTORCH_INDEX
        return Index(
            f"{url.rstrip('/')}/{build}/",
            self._cache_root,
            refresh=self._refresh,
            offline=self._main.offline,
            is_bucket=True,
        )


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
