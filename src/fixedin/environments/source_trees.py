"""A git commit or a folder as a source archive, with the same hash on every machine."""

import io
import os
import subprocess
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from packaging.version import InvalidVersion, Version

from fixedin.environments.index_urls import without_urls
from fixedin.model.workspace import Source
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError
from fixedin.util.fs import write_atomically

_LEFT_OUT = ("__pycache__", "build", "dist", "venv", "node_modules")


def archive_folder(name: str, source: Source, cache_root: Path) -> Path:
    """A folder that holds the one archive."""
    if source.git:
        folder = cache_root / "sources" / digest([name, source.commit, source.version])
        if any(folder.glob("*.zip")):
            return folder
        files = _commit_files(source)
    else:
        files = _folder_files(source)
        folder = cache_root / "sources" / digest([name, files, source.version])
    version = source.version or _static_version(name, source, files)
    stem = f"{name.replace('-', '_')}-{version}"
    # Without .git, tools such as setuptools-scm read the version from here.
    files.setdefault("PKG-INFO", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode())
    if not (folder / f"{stem}.zip").exists():
        write_atomically(folder / f"{stem}.zip", _zipped(stem, files))
    return folder


def _zipped(stem: str, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:  # uncompressed, since compressors differ
        for name in sorted(files):
            member = zipfile.ZipInfo(f"{stem}/{name}", (2020, 1, 1, 0, 0, 0))
            member.external_attr = (0o100755 if files[name].startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, files[name])
    return buffer.getvalue()


def _folder_files(source: Source) -> dict[str, bytes]:
    root = source.path
    assert root is not None
    if not any((root / name).is_file() for name in ("pyproject.toml", "setup.py")):
        raise source.origin.error(
            f"{root} holds no pyproject.toml or setup.py.", "Name the package's top folder."
        )
    listed = _git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"], root)
    if listed.returncode == 0 and listed.stdout:
        paths = [Path(os.fsdecode(name)) for name in listed.stdout.split(b"\0") if name]
    else:
        found = (path.relative_to(root) for path in root.rglob("*"))
        paths = [
            p for p in found if p.parts[0] not in _LEFT_OUT and not any(s.startswith(".") for s in p.parts)
        ]
    kept = (p for p in paths if not any(s == "__pycache__" or s.endswith(".egg-info") for s in p.parts))
    return {path.as_posix(): (root / path).read_bytes() for path in kept if (root / path).is_file()}


def _commit_files(source: Source) -> dict[str, bytes]:
    assert source.git and source.commit
    with tempfile.TemporaryDirectory() as folder:
        _git(["init", "--quiet", "--bare"], Path(folder))
        if _git(["fetch", "--quiet", "--depth=1", "--", source.git, source.commit], Path(folder)).returncode:
            # Not every server hands out a commit by its hash.
            fetched = _git(["fetch", "--quiet", "--", source.git, "+refs/*:refs/all/*"], Path(folder))
            if fetched.returncode:
                said = without_urls(fetched.stderr.decode(errors="replace").strip())
                raise InfrastructureError(
                    f"Could not fetch a git source: {said}", "Check its URL and your access."
                )
        archived = _git(["archive", "--format=tar", source.commit], Path(folder))
    if archived.returncode:
        raise source.origin.error(
            f"The repository has no commit {source.commit}.", "Check it with `git log`."
        )
    with tarfile.open(fileobj=io.BytesIO(archived.stdout)) as archive:
        opened = [(member.name, archive.extractfile(member)) for member in archive if member.isfile()]
        return {name: file.read() for name, file in opened if file}


def _git(arguments: list[str], cwd: Path) -> subprocess.CompletedProcess[bytes]:
    env = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    try:
        return subprocess.run(
            ["git", *arguments], cwd=cwd, env=env, capture_output=True, timeout=1800, check=False
        )
    except (FileNotFoundError, subprocess.TimeoutExpired):
        return subprocess.CompletedProcess(arguments, 1, b"", b"git is not installed, or did not finish")


def _static_version(name: str, source: Source, files: Mapping[str, bytes]) -> str:
    with suppress(KeyError, ValueError, TypeError, InvalidVersion):
        return str(Version(tomllib.loads(files["pyproject.toml"].decode("utf-8-sig"))["project"]["version"]))
    raise source.origin.error(
        f"The pyproject.toml of {name} states no version.", "Add `version` to this source."
    )
