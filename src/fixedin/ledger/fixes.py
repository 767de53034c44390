"""The releases that fix a bug, with what each needs and introduces. Every output prints these. Pure."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, Protocol

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from fixedin.ledger.exits import Exits, Versions
from fixedin.ledger.status import (
    PYTHON,
    AffectedRange,
    Claims,
    ReleaseSpan,
    Status,
    is_exact,
    overlap,
    status,
)
from fixedin.model.cells import Evidence
from fixedin.model.pythons import minor_of
from fixedin.model.versions import in_order, minor, release
from fixedin.model.workspace import Bug, Impact
from fixedin.util.text import span
from fixedin.workspace.release_table import ReleaseTable

NO_FIX = "no fix found"


class Fix(Struct, frozen=True, kw_only=True):
    """One way out of a bug."""

    versions: dict[str, str]  # of several packages, where they must move together
    given: tuple[ReleaseSpan, ...] = ()  # another cause's releases, where it is the fix beside only some
    confirmed: bool  # swapping the package alone flipped the verdict
    simulated: bool
    skipped: dict[str, str] = {}  # by package, a nearer release that has the fix too, but is yanked
    needs: tuple[str, ...] = ()  # what keeps it from running beside the other versions, in words
    introduces: tuple[str, ...] = ()  # ids of other bugs, gravest first
    returns_in: dict[str, str] = {}  # by package, a later release that has this bug again

    def __str__(self) -> str:
        return f"{self.releases} {self.qualifier}".rstrip()

    @property
    def releases(self) -> str:
        return " together with ".join(f"{name} {version}" for name, version in self.versions.items())

    @property
    def qualifier(self) -> str:
        words = []
        if self.given:
            words.append("for " + " or ".join(map(str, self.given)))
        if not self.confirmed:
            words.append("(unconfirmed)")
        if self.simulated:
            words.append("(simulated)")
        return " ".join(words)

    @property
    def notes(self) -> list[str]:
        """The caveats that name no other bug."""
        found = [f"{name} {each} has the fix too, but is yanked." for name, each in self.skipped.items()]
        found += [f"The bug is back in {name} {each}." for name, each in self.returns_in.items()]
        return found + [f"{need}." for need in self.needs]

    @property
    def caveats(self) -> list[str]:
        """What to know before making this move, in sentences."""
        if not self.introduces:
            return self.notes
        return [*self.notes, f"{self.releases} introduces {', '.join(self.introduces)}."]

    def as_json(self) -> dict[str, Any]:
        given = [each.package + each.specifier for each in self.given]
        return dict(to_builtins(self), given=given)


def in_words(fixes: Sequence[Fix]) -> str:
    """Such as "e3nn 0.3.5, or torch 1.12.0"."""
    return ", or ".join(map(str, fixes)) or NO_FIX


def fixed_in(fixes: Iterable[Fix]) -> dict[str, str]:
    """By package, the first fix that is enough alone."""
    found: dict[str, str] = {}
    for fix in fixes:
        if len(fix.versions) == 1:
            [(name, version)] = fix.versions.items()
            found.setdefault(name, version)
    return found


class ClaimedBug(Protocol):
    @property
    def bug(self) -> Bug: ...
    @property
    def claims(self) -> Claims: ...


class _Start(Struct, frozen=True):
    """The release of a package in which a bug was seen to begin."""

    release: str
    known: ClaimedBug
    range: AffectedRange


class FixFinder:
    """Finds the fixes of a catalogue's bugs. `versions` are as `status` takes them."""

    def __init__(self, bugs: Iterable[ClaimedBug], table: ReleaseTable) -> None:
        self._bugs = {known.bug.id: known for known in bugs}
        self._table = table

    def fixes(self, bug: str, versions: Versions | None = None) -> list[Fix]:
        """The nearest later releases that end the bug. They are alternatives.

        To someone who gives no version of a cause, or is clear of the bug, these are the fixes of all ranges.
        """
        exits = self._exits(bug)
        if versions and _has_place(exits.claims, versions):
            return [self._fix(bug, exits, versions, move, installed=True) for move in exits.upwards(versions)]
        found = [fix for each in exits.claims.ranges for fix in self._of_range(bug, each)]
        return _without_repeats(found)

    def final_fixes(self, bug: str) -> dict[str, str]:
        """By package, the first release past the newest range that is enough alone."""
        moves = self._exits(bug).upwards({})
        return {name: move[name] for move in moves for name in move if len(move) == 1}

    def last_good(self, bug: str, versions: Versions | None = None) -> dict[str, str]:
        """By package, the nearest earlier release that is free of the bug. They are alternatives."""
        exits = self._exits(bug)
        if versions and _has_place(exits.claims, versions):
            return exits.downwards(versions)
        return exits.downwards({})

    def _of_range(self, bug: str, affected: AffectedRange) -> list[Fix]:
        """The fixes for the environments within one range. Each says if it serves only some of them."""
        exits = self._exits(bug)
        found: list[Fix] = []
        for own in affected.spans:
            if own.package != PYTHON and own.last:
                found += self._of_span(bug, exits, affected, own)
        if not found:
            newest = {each.package: each.last or each.specifier for each in affected.spans}
            found = [self._fix(bug, exits, newest, move) for move in exits.upwards(newest)]
        return found

    def _exits(self, bug: str) -> Exits:
        return Exits(self._bugs[bug].claims, self._table)

    def _of_span(self, bug: str, exits: Exits, affected: AffectedRange, own: ReleaseSpan) -> Iterator[Fix]:
        """The fixes that move one package, from the range's last release of it.

        They are sought beside each release of the next cause, with any further cause over its whole span.
        """
        start = affected.specifiers | {own.package: own.last or own.first}
        other = next((each for each in affected.spans if each is not own), None)
        if other is None:
            if version := exits.nearest(own.package, start, upwards=True):
                yield self._fix(bug, exits, start, {own.package: version})
            return
        releases = exits.releases_within(other)
        fix_beside = {}
        for each in releases:
            fix_beside[each] = exits.nearest(own.package, start | {other.package: each}, upwards=True)
        runs: dict[str, list[ReleaseSpan]] = defaultdict(list)
        for version, run in groupby(releases, fix_beside.__getitem__):
            served = list(run)
            last = other.last if served[-1] == releases[-1] else served[-1]
            if version:
                runs[version].append(ReleaseSpan(other.package, served[0], last))
        for version in in_order(runs):
            given = tuple(runs[version])
            hull = ReleaseSpan(other.package, given[0].first, given[-1].last)
            fix = self._fix(bug, exits, start | {other.package: hull.specifier}, {own.package: version})
            serves_all = all(each == version for each in fix_beside.values())
            yield fix if serves_all else replace(fix, given=given)

    def _fix(
        self, bug: str, exits: Exits, before: Versions, move: dict[str, str], *, installed: bool = False
    ) -> Fix:
        """Describe a move, from someone's `installed` versions or else from those in which the bug shows."""
        answer = status(exits.claims, {**before, **move})
        sufferers = [before] if installed else exits.failing_cells(before, move)
        return Fix(
            versions=move,
            confirmed=all(exits.is_confirmed(name, before, version) for name, version in move.items()),
            simulated=answer.evidence is Evidence.SIMULATED,
            skipped=exits.yanked_before(before, move),
            needs=tuple(self._needs(exits, move, sufferers)),
            introduces=self._introduced(bug, before, move, installed),
            returns_in=exits.returns(before, move),
        )

    def _needs(self, exits: Exits, move: Versions, environments: Sequence[Versions]) -> list[str]:
        """What stands in the way of a move, in any of these environments."""
        unmet: list[str] = []
        stopped: dict[tuple[str, str], list[str]] = defaultdict(list)
        for versions in environments:
            moved = {**versions, **move}
            if refusals := self._refusals(move, moved):
                unmet += refusals
            else:
                cannot_run = status(exits.claims, moved).status is Status.CANNOT_RUN
                how = "cannot run" if cannot_run else "fails a smoke test"
                for name in exits.unfit_beside(move, moved):
                    stopped[how, name].append(moved[name])
        releases = " with ".join(f"{name} {version}" for name, version in move.items())
        for (how, name), failing in stopped.items():
            ordered = in_order(failing)
            unmet.append(f"{releases} {how} with {name} {span(ordered[0], ordered[-1])}")
        return list(dict.fromkeys(unmet))

    def _refusals(self, move: Versions, moved: Versions) -> list[str]:
        """The declared requirements, of or on the packages that move, that these versions break."""
        exact = {name: version for name, version in moved.items() if is_exact(version)}
        python = minor(exact.pop(PYTHON, ""))
        python_is_known = python.startswith("3.") and python[2:].isdecimal()
        found = []
        for name, version in move.items():
            known = self._table.release(name, version)
            if known and python_is_known and minor_of(python) < known.pythons[0]:
                found.append(f"{name} {version} needs Python 3.{known.pythons[0]} or later")
        for unmet in self._table.conflicts(exact, python if python_is_known else None):
            if unmet.package in move or unmet.need.name in move:
                found.append(str(unmet))
        return found

    def _introduced(self, bug: str, before: Versions, move: Versions, installed: bool) -> tuple[str, ...]:
        """The other bugs that begin on the way to a fix, and are still in it."""
        after = {**before, **move}
        found: dict[str, Impact] = {}
        for name, version in move.items():
            for start in self._starts_between(name, before.get(name, ""), version):
                other, claims = start.known.bug, start.known.claims
                if other.id == bug or (installed and not before.keys() >= set(claims.causes) - {PYTHON}):
                    continue
                if overlap(claims.bounds(start.range.specifiers), claims.bounds(after)):
                    found[other.id] = other.impact
        return tuple(sorted(found, key=lambda name: (list(Impact).index(found[name]), name)))

    def _starts_between(self, package: str, after: str, until: str) -> Sequence[_Start]:
        starts = self._starts.get(package, [])
        if not is_exact(after):
            after = self._newest_before(package, until)
        low = bisect_right(starts, release(after), key=lambda start: release(start.release))
        high = bisect_right(starts, release(until), key=lambda start: release(start.release))
        return starts[low:high]

    def _newest_before(self, package: str, version: str) -> str:
        usable = [each.version for each in self._table.releases(package) if not each.yanked]
        older = [each for each in usable if release(each) < release(version)]
        return older[-1] if older else ""

    @cached_property
    def _starts(self) -> Mapping[str, list[_Start]]:
        """By package, oldest first."""
        found = defaultdict(list)
        for known in self._bugs.values():
            for affected in known.claims.ranges:
                for each in affected.spans:
                    if not each.open_start:
                        found[each.package].append(_Start(each.first, known, affected))
        for starts in found.values():
            starts.sort(key=lambda start: release(start.release))
        return found


def _has_place(claims: Claims, versions: Versions) -> bool:
    """Whether these versions say where someone stands in a bug that they may have."""
    names_a_cause = any(versions.get(name) for name in claims.causes)
    return names_a_cause and status(claims, versions).status is not Status.CLEAR


def _without_repeats(fixes: Sequence[Fix]) -> list[Fix]:
    """Each move once. Two moves that are each the fix only beside the other become one joint fix."""
    found: dict[tuple[tuple[str, str], ...], Fix] = {}
    for fix in fixes:
        partner = next((other for other in fixes if _completes(fix, other) and _completes(other, fix)), None)
        if partner:
            fix = _joined(fix, partner)
        found.setdefault(tuple(sorted(fix.versions.items())), fix)
    return list(found.values())


def _completes(fix: Fix, other: Fix) -> bool:
    return any(other.versions == {each.package: each.first} for each in fix.given)


def _joined(one: Fix, other: Fix) -> Fix:
    return Fix(
        versions=one.versions | other.versions,
        confirmed=one.confirmed and other.confirmed,
        simulated=one.simulated or other.simulated,
        skipped=one.skipped | other.skipped,
        needs=tuple(dict.fromkeys((*one.needs, *other.needs))),
        introduces=tuple(dict.fromkeys((*one.introduces, *other.introduces))),
        returns_in=one.returns_in | other.returns_in,
    )
