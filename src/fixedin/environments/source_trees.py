"""A git commit or a folder as a source archive, with the same hash on every machine."""

import io
import os
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from packaging.version import InvalidVersion, Version

from fixedin.model.workspace import Source
from fixedin.util.digests import digest
from fixedin.util.documents import parse_toml
from fixedin.util.errors import InfrastructureError
from fixedin.util.fs import write_atomically
from fixedin.util.git import GitError, git, git_bytes
from fixedin.util.project_files import git_files, project_files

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


def borrowed_objects(repository: Path) -> tuple[Path, ...]:
    """The object folders of other repositories that one of our `--shared` clones reads."""
    folders = [repository / "objects"]
    for folder in folders:  # grows, since the original may borrow too
        with suppress(FileNotFoundError):
            for line in (folder / "info/alternates").read_bytes().splitlines():
                other = (folder / os.fsdecode(line)).resolve()
                if other not in folders and (other / "pack").is_dir():
                    folders.append(other)
    return tuple(folders[1:])


def _folder_files(source: Source) -> dict[str, bytes]:
    root = source.path
    assert root is not None
    if not any((root / name).is_file() for name in ("pyproject.toml", "setup.py")):
        raise source.origin.error(
            f"{root} holds no pyproject.toml or setup.py.", "Name the package's top folder."
        )
    is_checkout = bool(git_files(root))
    files = {}
    for path in project_files(root):
        relative = path.relative_to(root.resolve())
        is_hidden = any(part.startswith(".") for part in relative.parts)
        if is_checkout or not (is_hidden or relative.parts[0] in _LEFT_OUT):
            files[relative.as_posix()] = path.read_bytes()
    return files


def _commit_files(source: Source) -> dict[str, bytes]:
    assert source.git and source.commit
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        git(folder, "init", "--quiet", "--bare")
        try:
            git(folder, "fetch", "--quiet", "--depth=1", "--", source.git, source.commit)
        except GitError:  # not every server hands out a commit by its hash
            _fetch_everything(folder, source.git)
        try:
            archived = git_bytes(folder, "archive", "--format=tar", source.commit)
        except GitError:
            raise source.origin.error(
                f"The repository has no commit {source.commit}.", "Check it with `git log`."
            ) from None
    with tarfile.open(fileobj=io.BytesIO(archived)) as archive:
        opened = [(member.name, archive.extractfile(member)) for member in archive if member.isfile()]
        return {name: file.read() for name, file in opened if file}


def _fetch_everything(folder: Path, url: str) -> None:
    try:
        git(folder, "fetch", "--quiet", "--", url, "+refs/*:refs/all/*")
    except GitError as error:
        problem = f"Could not fetch a git source: {error.problem}"
        raise InfrastructureError(problem, "Check its URL and your access.") from None


def _static_version(name: str, source: Source, files: Mapping[str, bytes]) -> str:
    with suppress(KeyError, ValueError, TypeError, InvalidVersion):
        pyproject = parse_toml(files["pyproject.toml"].decode("utf-8-sig"), f"{name}'s pyproject.toml")
        return str(Version(pyproject["project"]["version"]))
    raise source.origin.error(
        f"The pyproject.toml of {name} states no version.", "Add `version` to this source."
    )
