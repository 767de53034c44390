"""Files and folders: write atomically, list, measure, checksum and remove them."""

import hashlib
import os
import secrets
import shutil
import stat
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fixedin.util.file_lock import folder_locked


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, making its folder. Safe against a crash and against other writers."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not mkstemp, whose files only their owner can read.
    temporary = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with folder_locked(path.parent, shared=True):
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
    except BaseException as error:
        temporary.unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename, error.filename2 = str(path), None
        raise


def clear_abandoned_writes(root: Path) -> None:
    """Remove the temporary files that killed writers left below a folder. A live writer's folder is left."""
    for path in list(root.rglob(f".{'[0-9a-f]' * 16}.tmp")):
        with folder_locked(path.parent, shared=False) as is_held, suppress(OSError):
            if is_held:
                path.unlink()


def visible(folder: Path) -> list[os.DirEntry[str]]:
    """What a folder holds, without hidden names. Nothing, where it is no folder."""
    try:
        with os.scandir(folder) as found:
            return [each for each in found if not each.name.startswith(".")]
    except (FileNotFoundError, NotADirectoryError):
        return []


# Stored files all bear this time, so their bytecode stays valid wherever they are copied.
EPOCH = 1_577_836_800


def walk(
    folder: Path | str, prefix: str = "", unopened: Collection[str] = ()
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Everything below a folder, parents first, with its relative path. Links are not followed."""
    try:
        with os.scandir(folder) as scan:
            entries = list(scan)
    except (FileNotFoundError, NotADirectoryError):
        return
    for entry in entries:
        relative = prefix + entry.name
        yield relative, entry
        if entry.is_dir(follow_symlinks=False) and relative not in unopened:
            yield from walk(entry.path, relative + "/", unopened)


class TreeSummary(NamedTuple):
    checksum: str  # changes when a file is written, added, removed, renamed or given another mode
    own_bytes: int
    linked_bytes: int  # in files that have further hard links
    links_frozen: bool


def summarise(folder: Path) -> TreeSummary:
    digest, own, linked, frozen = hashlib.sha256(), 0, {}, True
    for relative, statuses in _statuses(str(folder)):
        facts: list[int] = []
        for status in statuses.values():
            mode = status.st_mode
            if stat.S_ISDIR(mode):
                facts.append(mode)
                own += status.st_blocks
                continue
            facts += (mode, status.st_size, status.st_mtime_ns)
            if status.st_nlink == 1:
                own += status.st_blocks
            else:
                linked[status.st_ino] = status.st_blocks
                frozen = frozen and status.st_mtime == EPOCH
        digest.update(ascii([relative, [*statuses], facts]).encode())
    return TreeSummary(digest.hexdigest()[:16], own * 512, sum(linked.values()) * 512, frozen)


def _statuses(root: str, relative: str = "") -> Iterator[tuple[str, dict[str, os.stat_result]]]:
    """Each folder with what it holds, in a fixed order.

    This runs after every attempt, on tens of thousands of files, so names are looked up in the open folder.
    """
    try:
        opened = os.open(root + relative, os.O_RDONLY | os.O_DIRECTORY)
    except (FileNotFoundError, NotADirectoryError):
        return
    statuses = {}
    try:
        for name in sorted(os.listdir(opened)):  # noqa: PTH208
            try:
                statuses[name] = os.lstat(name, dir_fd=opened)
            except FileNotFoundError:
                continue
    finally:
        os.close(opened)
    yield relative, statuses
    for name, status in statuses.items():
        if stat.S_ISDIR(status.st_mode):
            yield from _statuses(root, f"{relative}/{name}")


def disk_usage(folder: Path) -> int:
    found = summarise(folder)
    return found.own_bytes + found.linked_bytes


def checksum(folder: Path) -> str:
    try:
        return summarise(folder).checksum
    except OSError:
        return "unreadable"


def freeze(folder: Path) -> None:
    """Make every file read-only and give it the fixed time."""
    for _, entry in walk(folder):
        if entry.is_file(follow_symlinks=False):
            Path(entry.path).chmod(0o555 if entry.stat().st_mode & 0o100 else 0o444)
            os.utime(entry.path, (EPOCH, EPOCH))


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        # A script may have left folders that even their owner cannot enter.
        folder.chmod(0o700)
        for _, entry in walk(folder):
            if entry.is_dir(follow_symlinks=False):
                Path(entry.path).chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)
