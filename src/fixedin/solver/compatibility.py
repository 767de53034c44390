"""Which releases ran with each torch minor, and which failed: from smoke tests and failed checks. Pure."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, lru_cache

from msgspec import Struct
from packaging.version import Version

from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.entries import Entry
from fixedin.model.cells import Kind, Verdict, device_name
from fixedin.model.versions import release
from fixedin.model.workspace import Check

TORCH = "torch"
_FAILED_JOB = (Verdict.FAIL, Verdict.OTHER_ERROR, Verdict.BROKEN)
_ABOUT_PYTHON = re.compile(r"\b[Pp]ython ?3\.\d+(?![\d/])")


class SupportState(StrEnum):
    WORKS = "works"
    FAILS = "fails"
    DOUBTFUL = "doubtful"  # not known to fail, but next to a failure, or a script could not run there
    UNTESTED = "untested"


class Support(Struct, frozen=True):
    """Whether a release of a package works with a release of torch."""

    state: SupportState
    measured: bool = False  # with exactly these two releases
    reason: str = ""


class _Observation(Struct, frozen=True):
    """What one cell showed of one package."""

    version: Version
    torch: Version
    state: SupportState
    entry: Entry


_UNTESTED = Support(SupportState.UNTESTED)
_DOUBTFUL = Support(SupportState.DOUBTFUL)
_ORDER = {state: at for at, state in enumerate(SupportState)}
_Key = tuple[str, tuple[int, ...]]  # a package and a torch minor
_Row = dict[Version, list[_Observation]]  # oldest first


class Compatibility:
    """What ran with each torch minor. A release between two that agree is inferred to do as they did."""

    def __init__(self, entries: Iterable[Entry], scripts: Mapping[str, Check] = {}) -> None:
        """`entries` are of smoke tests, and of bugs that waive no check. A smoke test's word counts first."""
        self._jobs: dict[_Key, list[_Observation]] = defaultdict(list)
        self._imports: dict[_Key, list[_Observation]] = defaultdict(list)
        self._stacks: list[tuple[Check, Entry]] = []
        self.passes: list[Entry] = []  # of every smoke test
        for entry in entries:
            test = scripts.get(entry.cell.bug)
            if entry.cell.kind is not Kind.SMOKE:
                _observe(self._imports, entry, _shown_by(entry, scripts))
                continue
            if entry.verdict is Verdict.PASS:
                self.passes.append(entry)
            if test and test.stack:
                self._stacks.append((test, entry))
            else:
                _observe(self._jobs, entry, _shown_by(entry, scripts))
        self.smoke_tested = {name for name, _ in self._jobs}
        # A stack that fails blames no one package. Nor does one that passes make a row of its own.
        for test, entry in self._stacks:
            for name in test.packages:
                if entry.verdict is Verdict.PASS and name != TORCH:
                    rows = self._jobs if name in self.smoke_tested else self._imports
                    _observe(rows, entry, {name: SupportState.WORKS})
        self.packages = sorted({name for name, _ in (*self._jobs, *self._imports)})
        self.support = cache(self._support)
        self._rows = cache(self._rows_on)

    def _support(self, package: str, version: str, torch: str, python: str | None = None) -> Support:
        """With no Python, a failure on any counts."""
        jobs, imports = self._rows((package, release(torch).release[:2]), python)
        job = _read(jobs, release(version), release(torch), python)
        if job.state in (SupportState.WORKS, SupportState.FAILS):
            return job
        imported = _read(imports, release(version), release(torch), python)
        # That it imports does not show that it does its job.
        if package in self.smoke_tested and imported.state is not SupportState.FAILS:
            return job
        return imported

    def _rows_on(self, key: _Key, python: str | None) -> tuple[_Row, _Row]:
        """What smoke tests and what other cells showed, less the failures that are another Python's own."""
        jobs, imports = self._jobs.get(key, []), self._imports.get(key, [])
        worked_on = defaultdict(set)
        for seen in (*jobs, *imports):
            if seen.state is SupportState.WORKS:
                worked_on[seen.version].add(seen.entry.cell.python)
        rows: tuple[_Row, _Row] = ({}, {})
        for row, observations in zip(rows, (jobs, imports), strict=True):
            for seen in sorted(observations, key=lambda each: each.version):
                if python is None or _counts_on(seen, python, worked_on[seen.version]):
                    row.setdefault(seen.version, []).append(seen)
        return rows

    def passed_stacks(self) -> list[Entry]:
        """The cells in which a whole-stack test passed."""
        return [
            entry for _, entry in self._stacks if entry.verdict is Verdict.PASS and TORCH in entry.cell.pins
        ]

    def failed_stacks(self, python: str) -> dict[tuple[str, ...], list[Entry]]:
        """The cells in which a whole-stack test failed with releases that passed it nowhere, by suspects."""
        failed = defaultdict(list)
        for test, entry in self._stacks:
            if entry.verdict not in (*_FAILED_JOB, Verdict.UNINSTALLABLE):
                continue
            if entry.cell.python != python and _ABOUT_PYTHON.search(entry.reason):
                continue
            # Where the script never ran, any package of the set may be to blame.
            ran = entry.verdict in (Verdict.FAIL, Verdict.OTHER_ERROR)
            suspects = {name: entry.cell.pins[name] for name in (test.packages if ran else entry.cell.pins)}
            passes = (each for each in self.passed_stacks() if each.cell.bug == test.name)
            if not any(has_releases(each.cell.pins, suspects) for each in passes):
                failed[tuple(suspects)].append(entry)
        return failed


@lru_cache(maxsize=2)
def compatibility_of(catalogue: Catalogue) -> Compatibility:
    entries = list(catalogue.smoke_entries)
    for known in catalogue.bugs:
        if TORCH in known.bug.axes and len(known.bug.axes) > 1 and not known.bug.waive:
            entries += known.entries
    return Compatibility(entries, catalogue.scripts)


def has_releases(versions: Mapping[str, str], wanted: Mapping[str, str]) -> bool:
    return all(name in versions and release(versions[name]) == release(v) for name, v in wanted.items())


def _observe(rows: dict[_Key, list[_Observation]], entry: Entry, shown: Mapping[str, SupportState]) -> None:
    pins = entry.cell.pins
    if TORCH not in pins:
        return
    torch = release(pins[TORCH])
    for name, state in shown.items():
        rows[name, torch.release[:2]].append(_Observation(release(pins[name]), torch, state, entry))


def _shown_by(entry: Entry, checks: Mapping[str, Check]) -> dict[str, SupportState]:
    """What a cell shows of how each of its packages works with its torch."""
    suspects = [name for name in entry.cell.pins if name != TORCH]
    if entry.cell.kind is Kind.SMOKE and entry.verdict in _FAILED_JOB:
        return dict.fromkeys(suspects, SupportState.FAILS if len(suspects) == 1 else SupportState.DOUBTFUL)
    if entry.cell.kind is not Kind.SMOKE and entry.was_spared_imports:
        return {}
    if entry.verdict.decisive:
        return dict.fromkeys(suspects, SupportState.WORKS)
    check = checks.get(entry.record.failed_check or "")
    if entry.verdict is not Verdict.BROKEN or (check and check.gpu):
        return {}
    if check is None:
        # A failed control may only mean that the script is too new for these releases.
        return dict.fromkeys(suspects, SupportState.DOUBTFUL)
    if check.packages:
        suspects = [name for name in suspects if name in check.packages]
    return dict.fromkeys(suspects, SupportState.FAILS if len(suspects) == 1 else SupportState.DOUBTFUL)


def _counts_on(seen: _Observation, python: str, worked_on: set[str]) -> bool:
    """A failure is its Python's own if it says so, or if the same release worked on other Pythons only."""
    own = seen.entry.cell.python
    if seen.state is SupportState.WORKS or own == python:
        return True
    if _ABOUT_PYTHON.search(seen.entry.reason):
        return False
    return python not in worked_on or own in worked_on


def _read(row: _Row, version: Version, torch: Version, python: str | None) -> Support:
    def rank(seen: _Observation) -> tuple[bool, bool, int]:
        """Of the cells at one release: that very torch and Python first, then one that worked."""
        elsewhere = python is not None and seen.entry.cell.python != python
        return seen.torch != torch, elsewhere, _ORDER[seen.state]

    if version in row:
        seen = min(row[version], key=rank)
        return Support(seen.state, seen.torch == torch, _in_words(seen))
    versions = list(row)
    at = bisect_left(versions, version)
    sides = [min(row[each], key=rank) for each in versions[max(at - 1, 0) : at + 1]]
    states = {side.state for side in sides}
    if len(sides) == 2:
        between = f"it lies between {sides[0].version} and {sides[1].version}"
        if states == {SupportState.WORKS}:
            return Support(SupportState.WORKS, reason=f"{between}, which both ran with this torch")
        if states == {SupportState.FAILS}:
            return Support(SupportState.FAILS, reason=f"{between}, which both fail: {_in_words(sides[0])}")
    return _UNTESTED if states <= {SupportState.WORKS} else _DOUBTFUL


def _in_words(seen: _Observation) -> str:
    cell = seen.entry.cell
    where = f"with torch {seen.torch} (Python {cell.python}, {device_name(cell.device)})"
    what = f"the smoke test {cell.bug}" if cell.kind is Kind.SMOKE else f"a cell of {cell.bug}"
    if seen.state is SupportState.WORKS:
        return f"{what} ran {where}"
    return f"{what} failed at {seen.version} {where}: {seen.entry.reason}"
