"""Keeping a folder of generated files current, without harming anything else in it."""

from collections.abc import Iterable
from pathlib import Path

from fixedin.ledger.formats import Unreadable, read_bytes
from fixedin.util.fs import write_atomically

NOTICE = "Written by `fixedin report` from the records. Edits here are lost."


def _content(path: Path) -> bytes | None:
    try:
        return read_bytes(path)
    except Unreadable:
        return None


def is_generated(path: Path) -> bool:
    return NOTICE.encode() in (_content(path) or b"")[:200]


def differs(path: Path, text: str) -> bool:
    return _content(path) != text.encode()


def write_if_changed(path: Path, text: str) -> bool:
    """Someone's own file of the same name is first kept as NAME.orig."""
    if not differs(path, text):
        return False
    if path.is_file() and not is_generated(path):
        kept = path.with_name(path.name + ".orig")
        while kept.exists():
            kept = kept.with_name(kept.name + ".orig")
        write_atomically(kept, path.read_bytes())
    write_atomically(path, text.encode())
    return True


def left_over(found: Iterable[Path], wanted: Iterable[Path]) -> list[Path]:
    """The generated files that nothing calls for any longer."""
    return sorted(filter(is_generated, set(found) - set(wanted)))
