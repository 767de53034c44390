"""Requests to an index. Whatever goes wrong here is a fault of the machine, never a verdict."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import pypi_simple
import requests
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from fixedin import __version__
from fixedin.environments.index_urls import split_credentials
from fixedin.environments.releases import File, Project
from fixedin.util import interrupts
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.progress import Advance

Result = TypeVar("Result")

_LONGEST_PAUSE = 60
_S3_DENIAL = "<Code>AccessDenied</Code>"
_PASSING_TROUBLE = {408, 425, 429, 500, 502, 503, 504}
_NO_SUCH_RANGE = {400, 404, 405, 416, 501}


class _WrongHash(Exception):
    pass


def patience() -> int:
    """Seconds of silence after which a request is given up."""
    return _number("FIXEDIN_HTTP_TIMEOUT", 120) or 120


def retries() -> int:
    return _number("FIXEDIN_HTTP_RETRIES", 4)


def _number(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip() or str(default)
    if not text.isdecimal():
        raise InputError(f"{variable} is {text!r}.", f"Give a whole number, such as {default}.")
    return int(text)


class IndexClient:
    """Makes an index's HTTP requests, and retries those that may yet work."""

    def __init__(self, url: str | None) -> None:
        self.url = url or pypi_simple.PYPI_SIMPLE_ENDPOINT
        self._endpoint, self._credentials = split_credentials(self.url)
        self._host = urlsplit(self._endpoint).netloc
        self._sessions: dict[tuple[str, str], requests.Session] = {}  # by scheme and host

    def project(self, name: str, *, is_bucket: bool = False) -> Project | None:
        def ask() -> Project | None:
            url = f"{self._endpoint.rstrip('/')}/{canonicalize_name(name)}/"
            headers = {"Accept": pypi_simple.ACCEPT_ANY}
            response = self._session(url).get(url, headers=headers, timeout=patience())
            if response.status_code == 404:
                return None
            # S3's own answer for a missing key. A proxy's refusal reads otherwise.
            if is_bucket and not response.ok and _S3_DENIAL in response.text:
                return None
            response.raise_for_status()
            return _project(name, response)

        return self._retrying(ask, f"list the releases of {name}")

    def size_of(self, url: str) -> int:
        """Ask for a file's size; 0 if the server does not say."""

        def ask() -> int:
            response = self._session(url).head(url, timeout=patience(), allow_redirects=True)
            return int(response.headers.get("Content-Length", 0)) if response.ok else 0

        return self._retrying(ask, "ask for a wheel's size")

    def download(self, url: str, path: Path, sha256: str, advance: Advance) -> str:
        """Save a file and return its hash, which must equal `sha256` unless that is empty."""

        def fetch() -> str:
            hasher, received = hashlib.sha256(), 0
            try:
                with (
                    self._session(url).get(url, stream=True, timeout=patience()) as response,
                    path.open("wb") as file,
                ):
                    response.raise_for_status()
                    for chunk in response.iter_content(2**20):
                        interrupts.checkpoint()
                        hasher.update(chunk)
                        received += file.write(chunk)
                        advance(len(chunk))
                if sha256 and hasher.hexdigest() != sha256:
                    raise _WrongHash(f"its hash is {hasher.hexdigest()}, and the lock says {sha256}")
            except BaseException:
                advance(-received)
                raise
            return hasher.hexdigest()

        return self._retrying(fetch, f"download {path.name}")

    def read_range(self, url: str, span: str) -> tuple[int, bytes, int]:
        """Part of a file, as a `ReadRange` gives it. A server that knows no ranges sends the whole."""
        session = self._session(url)

        def fetch() -> tuple[int, bytes, int]:
            interrupts.checkpoint()
            headers = {"Range": f"bytes={span}", "Accept-Encoding": "identity"}
            response = session.get(url, headers=headers, timeout=patience())
            if response.status_code in _NO_SUCH_RANGE and span.startswith("-"):
                # Nexus knows no range from the end, but answers one from the start.
                start = max(0, self.size_of(url) + int(span))
                headers["Range"] = f"bytes={start}-"
                response = session.get(url, headers=headers, timeout=patience())
            if response.status_code in _NO_SUCH_RANGE:
                response = session.get(url, timeout=patience())
            response.raise_for_status()
            part = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("Content-Range", ""))
            data = response.content
            return (int(part[1]), data, int(part[2])) if part else (0, data, len(data))

        return self._retrying(fetch, f"read {urlsplit(url).path.rpartition('/')[2]}")

    def _session(self, url: str) -> requests.Session:
        """One for each host, since a new connection costs more than most files do."""
        origin = urlsplit(url)[:2]
        if origin not in self._sessions:
            session = requests.Session()
            session.headers.update({"User-Agent": f"fixedin/{__version__}"})
            if self._credentials and origin == urlsplit(self._endpoint)[:2]:
                session.auth = self._credentials
            session.verify = os.environ.get("SSL_CERT_FILE") or True
            self._sessions[origin] = session
        return self._sessions[origin]

    def _retrying(self, request: Callable[[], Result], goal: str) -> Result:
        for pause in (*(0.5 * 2**tried for tried in range(retries())), None):
            try:
                return request()
            except requests.HTTPError as error:
                assert error.response is not None
                trouble = f"it answered {error.response.status_code} {error.response.reason}"
                if error.response.status_code not in _PASSING_TROUBLE:
                    break
                asked = error.response.headers.get("Retry-After", "")
                if pause and asked.isdigit():
                    pause = max(pause, min(int(asked), _LONGEST_PAUSE))
            except requests.RequestException as error:
                trouble = _in_words(error)
            except _WrongHash as error:
                trouble = str(error)
            except (ValueError, pypi_simple.UnsupportedRepoVersionError):
                trouble = "its answer is not a package index's"
            if pause:
                interrupts.sleep(pause)
        raise InfrastructureError(
            f"Could not {goal} from the index at {self._host}: {trouble}.",
            "Check the network, --index-url and its credentials, then run again.",
        )


def _in_words(error: requests.RequestException) -> str:
    # The exception's own text can hold a signed URL.
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate is not trusted (see SSL_CERT_FILE)"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the transfer was cut short"
    if isinstance(error, requests.Timeout) or "timed out" in str(error):
        return "it timed out"
    return "the connection failed"


def _html_upload_times(response: requests.Response) -> dict[str, datetime]:
    """By file name. Some mirrors give them in HTML, where uv reads them and pypi-simple does not."""
    times = {}
    if b"data-upload-time" in response.content:
        for link in pypi_simple.RepositoryPage.from_html(response.content).links:
            with suppress(ValueError):
                moment = datetime.fromisoformat(link.get_str_attrib("data-upload-time") or "")
                times[link.text] = moment.replace(tzinfo=moment.tzinfo or UTC)
    return times


def _project(name: str, response: requests.Response) -> Project:
    page = pypi_simple.ProjectPage.from_response(response, name)
    upload_times = _html_upload_times(response)
    releases: defaultdict[Version, list[File]] = defaultdict(list)
    for package in page.packages:
        if package.package_type not in ("wheel", "sdist") or package.version is None:
            continue
        try:
            version = Version(package.version)
        except InvalidVersion:
            continue
        releases[version].append(
            File(
                package.filename,
                split_credentials(package.url)[0],
                package.digests.get("sha256", ""),
                package.size or 0,
                package.upload_time or upload_times.get(package.filename),
                package.requires_python or "",
                package.is_yanked,
            )
        )
    return Project(name, {str(version): tuple(releases[version]) for version in sorted(releases)})
