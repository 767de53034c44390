"""Folding other copies of results/ into one. Files are named by content, so this is a union."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from fixedin.ledger.breaks import add_import_record, read_import_records
from fixedin.ledger.entries import Entry, is_live
from fixedin.ledger.folder import Damage, Folder
from fixedin.ledger.formats import Unreadable, read_bytes
from fixedin.ledger.store import Ledger
from fixedin.ledger.swap_store import SwapStore
from fixedin.model.records import Record
from fixedin.model.swaps import Swap
from fixedin.util.errors import InputError
from fixedin.util.fs import clear_abandoned_writes, write_atomically


class Merged(Struct, frozen=True, kw_only=True):
    """What a merge copied, and what it left out."""

    copies: tuple[Path, ...]  # each copy's results/
    added: int
    swaps: int  # added
    present: int  # records that were here already
    cells: frozenset[str]  # the ids of every cell that the other copies hold
    damaged: tuple[Damage, ...]  # in the other copies; left out


class Disagreement(Struct, frozen=True):
    """A cell whose records give more than one verdict."""

    entry: Entry
    records: tuple[Record, ...]  # the newest for each verdict and lock


def _results_in(path: Path) -> Folder:
    """Find the ledger at a path, which may be a workspace or its results/."""
    for root in (path, path / "results"):
        if (root / "records").is_dir():
            return Folder(root)
    if not path.is_dir():
        raise InputError(
            "no such folder.", "Name a copy of results/, or a workspace that holds one.", file=path
        )
    inner = sorted(str(found.parent) for found in path.glob("*/records"))
    if inner:
        raise InputError(
            "this folder holds ledgers, but is not one.", f"Name them: {' '.join(inner)}", file=path
        )
    # A shard that recorded nothing leaves only its tables, and perhaps what the watch found.
    if (path / "matrix.yaml").is_file():
        return Folder(path / "results")
    if all(each.suffix == ".md" or each.name in ("watch", "breaks") for each in path.iterdir()):
        return Folder(path)
    raise InputError(
        "this folder holds no ledger.", "Name a copy of results/, which holds records/.", file=path
    )


def _read_all(folder: Folder) -> Iterable[tuple[Path, Record | Damage | None]]:
    for bug in folder.bugs():
        for name in folder.names(bug):
            path = folder.records / bug / name
            yield path, folder.read(path)


def merge(target: Path, sources: Iterable[Path]) -> Merged:
    """Copy the records and swaps that `target` lacks, each after its lock. Nothing valid is overwritten."""
    here = Folder(target)
    clear_abandoned_writes(target)
    # Read everything first, so that bad input changes nothing.
    folders = list(map(_results_in, sources))
    found = [(folder, *each) for folder in folders for each in _read_all(folder)]
    swaps = [each for folder in folders for each in SwapStore(folder.root).read()]
    imports = [each for folder in folders for each in read_import_records(folder.root)]
    valid = {path for path, record in _read_all(here) if isinstance(record, Record)}
    incoming = [(folder, path, record) for folder, path, record in found if isinstance(record, Record)]
    seen, added = set(), 0
    for folder, path, record in incoming:
        destination = here.records / record.cell.bug / path.name
        if destination not in valid and destination not in seen:
            try:
                here.check_lock(record)
            except Unreadable:
                here.locks.write(record.lock, folder.locks.whole(record.lock))
            # As bytes, so that keys from a later release survive.
            write_atomically(destination, read_bytes(path))
            added += 1
        seen.add(destination)
    for each in set(imports).difference(read_import_records(target)):
        add_import_record(target, each)
    return Merged(
        copies=tuple(folder.root for folder in folders),
        added=added,
        swaps=_copy_swaps(SwapStore(target), swaps),
        present=len(seen) - added,
        cells=frozenset(record.cell.id for _, _, record in incoming),
        damaged=tuple(each for *_, each in (*found, *swaps) if isinstance(each, Damage)),
    )


def _copy_swaps(here: SwapStore, swaps: Iterable[tuple[Path, Swap | Damage]]) -> int:
    valid = {path for path, swap in here.read() if isinstance(swap, Swap)}
    before = len(valid)
    for path, swap in swaps:
        if isinstance(swap, Swap) and (destination := here.root / swap.bug / path.name) not in valid:
            write_atomically(destination, read_bytes(path))
            valid.add(destination)
    return len(valid) - before


def disagreements(ledger: Ledger, cell_ids: frozenset[str]) -> list[Disagreement]:
    """The cells, among these, that today's script gave more than one verdict, on one lock or on several."""
    said: dict[str, dict[tuple[str, str], Record]] = defaultdict(dict)
    for record in ledger.all_records():
        if is_live(record, ledger.standard(record.cell)):
            said[record.cell.id][record.verdict, record.environment] = record
    found = []
    for entry in ledger.entries():
        records = said[entry.cell.id]
        if entry.cell.id in cell_ids and len({verdict for verdict, _ in records}) > 1:
            found.append(Disagreement(entry, tuple(records.values())))
    return found
