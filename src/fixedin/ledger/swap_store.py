"""results/swaps/ on disk: one file for each swap, named by its content."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from fixedin.ledger.folder import Damage
from fixedin.ledger.formats import Unreadable, encode_record, read_swap, swap_name
from fixedin.model.swaps import Swap
from fixedin.util.fs import visible, write_atomically


class SwapStore:
    """It keeps nothing in memory: a bug has few swaps."""

    def __init__(self, results: Path) -> None:
        self.root = results / "swaps"

    def read(self, bug: str | None = None) -> Iterator[tuple[Path, Swap | Damage]]:
        """Every file of one bug, or of all, stale or not."""
        for name in sorted(each.name for each in visible(self.root)) if bug is None else [bug]:
            for path in sorted(Path(each) for each in visible(self.root / name)):
                if path.suffix == ".json":
                    try:
                        yield path, read_swap(path)
                    except Unreadable as error:
                        yield path, Damage(path, str(error))

    def add(self, swap: Swap) -> bool:
        """Write a swap, unless one with as many attempts says the same. Returns whether it wrote."""
        for _, known in self.read(swap.bug):
            if (
                isinstance(known, Swap)
                and _finding(known) == _finding(swap)
                and known.attempts >= swap.attempts
            ):
                return False
        write_atomically(self.root / swap.bug / swap_name(swap), encode_record(swap))
        return True


def _finding(swap: Swap) -> Swap:
    return replace(swap, reason="", attempts=0, backend="", recorded="")
