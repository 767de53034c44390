"""A package index, with its release lists cached on disk."""

import contextlib
import threading
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec

from fixedin.environments.cache import not_prepared
from fixedin.environments.index_urls import split_credentials
from fixedin.environments.releases import File, Project
from fixedin.model.lockfile import Locked
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.fs import write_atomically
from fixedin.util.progress import Advance

if TYPE_CHECKING:
    from fixedin.environments.index_client import IndexClient


class Index:
    """One package index."""

    def __init__(
        self,
        url: str | None,
        cache_root: Path,
        *,
        refresh: bool = False,
        offline: bool = False,
        is_bucket: bool = False,
    ) -> None:
        """With no URL, it is the public index. A bucket, as PyTorch's index is, denies what it lacks."""
        if url is not None and not _is_http(url):
            raise InputError("The index's URL is not a valid http(s) URL.", "Fix --index-url.")
        self.url = url  # may hold credentials
        self._folder = cache_root / "releases" / digest(url and split_credentials(url)[0].rstrip("/"))
        self._refresh = refresh
        self.offline = offline
        self._is_bucket = is_bucket
        self._known: dict[str, Project | None] = {}
        self._asked: set[str] = set()
        self._mutexes: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._client: IndexClient | None = None

    @property
    def client(self) -> "IndexClient":
        if self.offline:
            raise not_prepared("lock for these requirements")
        if self._client is None:
            from fixedin.environments.index_client import IndexClient

            self._client = IndexClient(self.url)
        return self._client

    def project(self, name: str, *, fresh: bool = False) -> Project | None:
        """Return a package's releases; None if there is no such package. It asks at most once a run."""
        with self._mutexes[name]:
            if name not in self._asked:
                stale = (fresh or self._refresh) and not self.offline
                cached = None if stale else self._known.get(name) or self._read(name)
                self._known[name] = cached or self._ask(name)
            return self._known[name]

    def with_release(self, name: str, version: str) -> Project | None:
        """The project, asked for again if the cached list lacks that version."""
        project = self.project(name)
        return project if project and project.spelling(version) else self.project(name, fresh=True)

    def file_of(self, package: Locked) -> File | None:
        for fresh in (False, True):
            project = self.project(package.name, fresh=fresh)
            for file in project.files(package.version) if project else ():
                if file.filename == package.filename:
                    return file
        return None

    def download(self, package: Locked, folder: Path, advance: Advance) -> Path:
        file = self.file_of(package)
        if file is None:
            raise InfrastructureError(
                f"The index no longer has {package.filename}, which a lock names.",
                "Use an index that has it, or resolve again with --relock.",
            )
        path = folder / Path(package.filename).name
        try:
            self.client.download(file.url, path, package.sha256, advance)
        except InfrastructureError:
            # URLs can expire; the cached one must not fail every run from now on.
            (self._folder / f"{package.name}.json").unlink(missing_ok=True)
            raise
        return path

    def remember(self, project: Project) -> None:
        write_atomically(self._folder / f"{project.name}.json", msgspec.json.encode(project))

    def _read(self, name: str) -> Project | None:
        with contextlib.suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((self._folder / f"{name}.json").read_bytes(), type=Project)
        return None

    def _ask(self, name: str) -> Project | None:
        if self.offline:
            raise not_prepared(f"list of {name}'s releases")
        project = self.client.project(name, is_bucket=self._is_bucket)
        self._asked.add(name)
        if project:
            self.remember(project)
        return project


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
