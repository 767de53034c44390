"""fixedin compact"""

import sys

from fixedin.cli.options import Json, emit
from fixedin.ledger.lock_store import LockStore
from fixedin.reports.terminal import say
from fixedin.util.units import format_size
from fixedin.workspace.load import current_root


def command(as_json: Json = False) -> None:
    """Shrink the locks that earlier releases wrote, by storing each locked package once."""
    root = current_root()
    locks = LockStore(root / "results")

    def size() -> int:
        paths = (path for folder in (locks.root, locks.packages) for path in folder.glob("*.json"))
        return sum(path.stat().st_size for path in paths if path.is_file())

    before, left = size(), locks.compact()
    for path, problem in left.items():
        print(f"warning: {path} {problem}, so it stays as it is.", file=sys.stderr)
    if as_json:
        emit({"before": before, "after": size(), "damaged": [p.relative_to(root).as_posix() for p in left]})
    else:
        say(f"The locks took {format_size(before)}, and take {format_size(size())}.")
