"""The data that the site's scripts draw a heat map from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import msgspec

from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import Range, bounds_ranges
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Verdict, device_name
from fixedin.reports import compatibility
from fixedin.reports.findings import BugReport
from fixedin.reports.formatting import MARKS, MEANINGS, SOURCES
from fixedin.reports.grids import meets, versions_by_package
from fixedin.util.text import printable

CELLS_PER_FILE = 100  # logs and locks load only when a cell is opened

_SHOWN = ("backend", "gpu", "lock", "recorded", "workaround")

Look = tuple[str, str, str, str]  # mark, label, meaning and CSS class


def _bug_look(entry: Entry) -> Look:
    verdict = entry.verdict
    return (MARKS[verdict], verdict, MEANINGS.get(verdict, ""), verdict)


def _smoke_look(entry: Entry) -> Look:
    state = compatibility.state(entry)
    tone = {"imports": Verdict.BROKEN, "fails": Verdict.FAIL}.get(state, entry.verdict)
    return (compatibility.mark(entry), state, compatibility.STATES.get(state, ""), tone)


def _boxes(ranges: Iterable[Range], versions: dict[str, list[str]]) -> Iterator[dict[str, Any]]:
    """Ranges and their conditions as positions in `versions`, so that no script has to compare versions."""
    position = {name: {version: at for at, version in enumerate(own)} for name, own in versions.items()}

    @cache
    def bounds(name: str, specifier: str) -> tuple[int, int]:
        inside = [at for at, version in enumerate(versions[name]) if meets(version, specifier)]
        return (inside[0], inside[-1]) if inside else (0, -1)

    for found in ranges:
        if "python" not in found.given and "cuda" not in found.only_on:
            own = position[found.package]
            yield {
                "package": found.package,
                "bounds": {name: bounds(name, specifier) for name, specifier in found.given.items()}
                | {found.package: (own[found.first_affected], own[found.last_affected])},
                "evidence": found.evidence,
                "platform": found.platform,
                "devices": list(map(device_name, found.only_on.get("device", ()))),
            }


def _map(name: str, entries: Sequence[Entry], look: Callable[[Entry], Look], **more: Any) -> dict[str, Any]:
    looks: dict[Look, int] = {}
    cells = [
        {
            "id": entry.cell.id,
            "pins": entry.cell.pins,
            "python": entry.cell.python,
            "build": entry.cell.cuda or "cpu",
            "device": device_name(entry.cell.device),
            "platform": entry.cell.platform,
            "evidence": entry.cell.evidence,
            "source": SOURCES.get(entry.cell.resolution, "dated"),
            "drawn": bounds_ranges(entry),
            "look": looks.setdefault(look(entry), len(looks)),
            "file": at // CELLS_PER_FILE,
        }
        for at, entry in enumerate(entries)
    ]
    yanked = sorted({f"{pin} {each.cell.pins.get(pin)}" for each in entries for pin in each.record.yanked})
    return {"name": name, "cells": cells, "looks": list(looks), "yanked": yanked, **more}


def bug_map(findings: BugReport) -> dict[str, Any]:
    versions = versions_by_package(findings.entries)
    matter = {found.package for found in findings.leading}
    axes = sorted(versions, key=lambda name: (name not in matter, -len(versions[name])))
    boxes = list(_boxes(findings.ranges, versions))
    return _map(findings.bug.id, findings.entries, _bug_look, versions=versions, axes=axes, boxes=boxes)


def smoke_map(smoke: compatibility.Smoke) -> dict[str, Any]:
    versions = versions_by_package(smoke.entries)
    axes = sorted(versions, key=lambda name: (name != smoke.package, name != compatibility.TORCH))
    return _map(smoke.name, smoke.entries, _smoke_look, versions=versions, axes=axes, boxes=[])


def detail_files(entries: Sequence[Entry], ledger: Ledger) -> Iterator[str]:
    """Scripts, not JSON: a page opened from a file may load a script, but may not fetch."""
    for start in range(0, len(entries), CELLS_PER_FILE):
        own = entries[start : start + CELLS_PER_FILE]
        locks = {entry.record.lock: entry.record for entry in own}
        details = {
            "cells": {
                entry.cell.id: {
                    "reason": printable(entry.reason),
                    "log": printable(entry.record.log),
                    "attempts": entry.attempts,
                    **{key: getattr(entry.record, key) for key in _SHOWN},
                }
                for entry in own
            },
            "locks": {name: ledger.lock(record) for name, record in locks.items()},
        }
        yield f"receiveDetails({msgspec.json.encode(details).decode()});\n"
