"""What the site knows of releases: their requirements, and which are known not to run together.

Each fact is worked out here and shipped as specifiers, so the browser only compares versions.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from fixedin.api.library import ApiHistories
from fixedin.api.predictions import ImportCheck, import_checks
from fixedin.catalogue.catalogue import Catalogue
from fixedin.environments import rules
from fixedin.ledger.breaks import KnownBreaks
from fixedin.model.pythons import MINORS, PYTHON
from fixedin.reports.compatibility import plain_error
from fixedin.solver.compatibility import TORCH, Compatibility, SupportState, compatibility_of
from fixedin.workspace.release_table import ReleaseTable

PYTHONS = [f"3.{minor}" for minor in MINORS]


class FailingCombination(Struct, frozen=True, omit_defaults=True):
    """Releases that do not run together."""

    when: dict[str, str]  # by package, a specifier
    reason: str
    unless: dict[str, str] = {}  # a specifier that mends it
    pythons: tuple[str, ...] = ()  # empty where it holds on every Python


def release_data(table: ReleaseTable, watched: Collection[str]) -> dict[str, Any]:
    """The table's rows for the watched packages, and for those through which one brings another."""
    kept = _leading_to(table, watched)
    found = {}
    for name in sorted(kept):
        package = table.packages[name]
        places = [at for at, need in enumerate(package.needs) if need.name in kept and not need.optional]
        renumbered = {old: new for new, old in enumerate(places)}
        rows = []
        for release in package.releases:
            needs = [renumbered[at] for at in release.needs or () if at in renumbered]
            rows.append([release.version, release.pythons, needs, int(release.yanked)])
        needs_of_any = [package.needs[at] for at in places]
        found[name] = {"needs": [(n.name, n.specifier, n.pythons) for n in needs_of_any], "releases": rows}
    return found


def _leading_to(table: ReleaseTable, watched: Collection[str]) -> set[str]:
    needed = {}
    pending = [name for name in watched if name in table]
    while pending:
        name = pending.pop()
        needed[name] = {need.name for need in table.packages[name].needs if not need.optional}
        pending += [other for other in needed[name] if other in table and other not in needed]
    kept = needed.keys() & set(watched)
    while more := {name for name in needed.keys() - kept if needed[name] & kept}:
        kept |= more
    return kept


def conflicts(
    catalogue: Catalogue, table: ReleaseTable, histories: ApiHistories, watched: Collection[str]
) -> list[FailingCombination]:
    """What `audit` calls known not to run, but for declared requirements, which `release_data` has."""
    compatibility = compatibility_of(catalogue)
    found = list(_broken_rules(catalogue))
    for name in compatibility.packages:
        found += _failing_with_torch(compatibility, table, name)
    found += _failed_stacks(compatibility)
    for pair in catalogue.breaks.pairs:
        found += _measured_breaks(catalogue.breaks, table, pair)
    for check in import_checks(histories, watched):
        found += _failed_imports(check, table)
    return found


def _broken_rules(catalogue: Catalogue) -> Iterator[FailingCombination]:
    for rule in catalogue.rules:
        when = {rules.name_of(each): str(rules.parse(each).specifier) for each in rule.when}
        for added in rule.add:
            if bound := str(rules.parse(added).specifier):
                reason = f"{' with '.join(rule.when)} needs {added}. {rule.why}"
                yield FailingCombination(when, reason, unless={rules.name_of(added): bound})


def _failing_with_torch(
    compatibility: Compatibility, table: ReleaseTable, name: str
) -> Iterator[FailingCombination]:
    releases = _versions(table, name)

    def failing_pythons(torch: str) -> dict[str, tuple[str, ...]]:
        found = {}
        for version in releases:
            if compatibility.support(name, version, torch).state is SupportState.FAILS:
                states = {each: compatibility.support(name, version, torch, each).state for each in PYTHONS}
                found[version] = tuple(each for each in PYTHONS if states[each] is SupportState.FAILS)
        return found

    for torches, own, pythons in _blocks(_versions(table, TORCH), releases, failing_pythons):
        reason = plain_error(compatibility.support(name, own[0], torches[-1], pythons[0]).reason)
        when = {TORCH: _specifier(torches), name: _specifier(own)}
        yield FailingCombination(when, reason, pythons=() if list(pythons) == PYTHONS else pythons)


def _failed_stacks(compatibility: Compatibility) -> Iterator[FailingCombination]:
    pythons: dict[str, list[str]] = {}
    found = {}
    for python in PYTHONS:
        for names, entries in compatibility.failed_stacks(python).items():
            for entry in entries:
                when = {name: f"=={entry.cell.pins[name]}" for name in names}
                found[entry.cell.id] = (
                    when,
                    f"the smoke test {entry.cell.bug} failed: {plain_error(entry.reason)}",
                )
                pythons.setdefault(entry.cell.id, []).append(python)
    for cell, (when, reason) in found.items():
        yield FailingCombination(when, reason, pythons=tuple(pythons[cell]))


def _measured_breaks(
    breaks: KnownBreaks, table: ReleaseTable, pair: tuple[str, str]
) -> Iterator[FailingCombination]:
    package, dependent = pair
    releases = _versions(table, package)

    def reasons(version: str) -> dict[str, str]:
        found = {}
        for each in releases:
            if broken := breaks.find(pair, {dependent: version, package: each}):
                found[each] = broken.reason
        return found

    for dependents, own, reason in _blocks(_versions(table, dependent), releases, reasons):
        yield FailingCombination({dependent: _specifier(dependents), package: _specifier(own)}, reason)


def _failed_imports(check: ImportCheck, table: ReleaseTable) -> Iterator[FailingCombination]:
    importer, owner = check.packages
    releases = PYTHONS if owner == PYTHON else _versions(table, owner)

    def failing(version: str) -> dict[str, bool]:
        return dict.fromkeys(check.lacking(version, releases), True)

    for importing, owning, _ in _blocks(_versions(table, importer), releases, failing):
        # The pair of the block that lies nearest to one that works lacks the least.
        nearest = owning[0] if owning[-1] == releases[-1] else owning[-1]
        failure = check.find({importer: importing[0], owner: nearest})
        assert failure is not None
        when = {importer: _specifier(importing), owner: _specifier(owning)}
        yield FailingCombination(
            when, f"{importer} needs names that this {owner} lacks, such as {failure.names[0]}"
        )


def _blocks(
    rows: Sequence[str], columns: Sequence[str], values_in: Callable[[str], Mapping[str, Any]]
) -> Iterator[tuple[list[str], list[str], Any]]:
    """Runs of rows and of columns in which every pair has one value. `values_in` gives those of a row."""
    runs = {}
    for row in rows:
        values = values_in(row)
        runs[row] = [(list(run), value) for value, run in groupby(columns, values.get) if value]
    for same, run in groupby(rows, runs.__getitem__):
        own = list(run)
        for own_columns, value in same:
            yield own, own_columns, value


def _versions(table: ReleaseTable, name: str) -> list[str]:
    return [release.version for release in table.releases(name)]


def _specifier(versions: Sequence[str]) -> str:
    return f">={versions[0]},<={versions[-1]}"
