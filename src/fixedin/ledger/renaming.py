"""File a bug's records and swaps under another id."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from fixedin.ledger.folder import Damage, Folder
from fixedin.ledger.formats import Unreadable, encode_record, read_record, read_swap, record_name, swap_name
from fixedin.ledger.swap_store import SwapStore
from fixedin.model.cells import Cell
from fixedin.model.swaps import EdgeSide
from fixedin.util.fs import write_atomically


class Refiling(Struct, frozen=True, kw_only=True):
    """The files that a bug's new id calls for. A cell's id covers its bug's, so each is written anew."""

    records: dict[Path, tuple[Path, bytes]]  # by old path
    swaps: dict[Path, tuple[Path, bytes]]
    cells: dict[str, str]  # new cell ids, by old
    left: tuple[Damage, ...]  # files that could not be read, and stay where they are

    def carry_out(self) -> None:
        """Write every new file before removing an old one, so that an interrupted rename can be repeated."""
        moves = self.swaps | self.records
        for path, data in moves.values():
            write_atomically(path, data)
        for path in moves:
            path.unlink()
        for folder in {path.parent for path in moves}:
            if not any(folder.iterdir()):
                folder.rmdir()


def plan_refiling(results: Path, old: str, new: str) -> Refiling:
    """Read what is recorded of `old`, even where its folder of records was renamed by hand."""
    folder, swap_root = Folder(results), SwapStore(results).root
    records, swaps, cells, left = {}, {}, {}, []

    def renamed(cell: Cell) -> Cell:
        cells[cell.id] = replace(cell, bug=new).id
        return replace(cell, bug=new)

    def side(each: EdgeSide) -> EdgeSide:
        return replace(each, cell=cells.get(each.cell, each.cell))

    for path in (path for bug in (old, new) for path in sorted((folder.records / bug).glob("[!.]*.json"))):
        try:
            record = read_record(path, old)
        except Unreadable as error:
            left += [Damage(path, str(error))] if path.parent.name == old else []
        else:
            record = replace(record, cell=renamed(record.cell))
            records[path] = folder.records / new / record_name(record), encode_record(record)
    for path in (path for bug in (old, new) for path in sorted((swap_root / bug).glob("[!.]*.json"))):
        try:
            swap = read_swap(path, old)
        except Unreadable as error:
            left += [Damage(path, str(error))] if path.parent.name == old else []
        else:
            swap = replace(swap, bug=new, passing=side(swap.passing), failing=side(swap.failing))
            swaps[path] = swap_root / new / swap_name(swap), encode_record(swap)
    return Refiling(records=records, swaps=swaps, cells=cells, left=tuple(left))
