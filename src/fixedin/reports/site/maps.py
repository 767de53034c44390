"""The data about cells that the site's scripts filter a map by, and show in its panel."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from fixedin.ledger.entries import Entry
from fixedin.ledger.store import Ledger
from fixedin.model.cells import device_name
from fixedin.reports.grids import Grid
from fixedin.reports.wording import SOURCES, VERDICTS, Look
from fixedin.util.text import printable

CELLS_PER_FILE = 100  # logs and locks load only when a cell is opened

_SHOWN = ("backend", "gpu", "lock", "recorded", "workaround")


class CellMap:
    def __init__(
        self, name: str, grid: Grid | None, entries: Sequence[Entry], answer: Callable[[Entry], Look]
    ) -> None:
        """`answer` gives what a cell alone would show on the map."""
        self.name = name
        self.grid = grid
        self._entries = entries
        self._answer = answer
        self._places = {id(entry): at for at, entry in enumerate(entries)}

    def places(self, entries: Sequence[Entry]) -> str:
        """Where some cells are in `data`."""
        return " ".join(str(self._places[id(entry)]) for entry in entries)

    @property
    def data(self) -> dict[str, Any]:
        looks: dict[Look, int] = {}
        cells = [
            {
                "id": entry.cell.id,
                "pins": entry.cell.pins,
                "python": entry.cell.python,
                "device": device_name(entry.cell.device),
                "platform": entry.cell.platform,
                "evidence": entry.cell.evidence,
                "look": looks.setdefault(VERDICTS[entry.verdict], len(looks)),
                "answer": looks.setdefault(self._answer(entry), len(looks)),
                "file": at // CELLS_PER_FILE,
            }
            for at, entry in enumerate(self._entries)
        ]
        yanked = {f"{pin} {each.cell.pins.get(pin)}" for each in self._entries for pin in each.record.yanked}
        return {
            "name": self.name,
            "axes": self.grid.axes if self.grid else [],
            "cells": cells,
            "looks": [(look.mark, look.word, look.tone) for look in looks],
            "yanked": sorted(yanked),
        }

    def details(self, ledger: Ledger) -> Iterator[tuple[str, dict[str, Any]]]:
        """The name and content of each file of logs and locks."""
        for start in range(0, len(self._entries), CELLS_PER_FILE):
            own = self._entries[start : start + CELLS_PER_FILE]
            cells = {
                entry.cell.id: {
                    "reason": printable(entry.reason),
                    "log": printable(entry.record.log),
                    "attempts": entry.attempts,
                    "build": entry.cell.cuda or "cpu",
                    "source": SOURCES.get(entry.cell.resolution, "dated"),
                    **{key: getattr(entry.record, key) for key in _SHOWN},
                }
                for entry in own
            }
            locks = {entry.record.lock: ledger.lock(entry.record) for entry in own}
            yield f"{self.name}.{start // CELLS_PER_FILE}", {"cells": cells, "locks": locks}
