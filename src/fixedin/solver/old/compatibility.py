"""Combinations that are known to run, or not to: from smoke tests, failed checks and matrix.yaml's rules."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, partial
from operator import attrgetter

from msgspec import Struct
from packaging.version import Version

from fixedin.api.library import Library
from fixedin.api.predictions import ImportCheck, import_checks
from fixedin.environments import rules
from fixedin.ledger.entries import Entry
from fixedin.ledger.status import is_exact
from fixedin.model.cells import Kind, Verdict, device_name
from fixedin.model.versions import release
from fixedin.model.workspace import Check, Rule
from fixedin.workspace.release_table import allows

TORCH = "torch"
_FAILED_JOB = (Verdict.FAIL, Verdict.OTHER_ERROR, Verdict.BROKEN)


class Incompatibility(Struct, frozen=True):
    """Releases that do not work together."""

    packages: dict[str, str]
    reason: str
    evidence: str  # "measured", "inferred", "declared" by a package, "rule" of matrix.yaml, or "read" in code


class IncompatibilityCheck(Struct, frozen=True):
    """`find` is called only where all of `packages` are at exact versions, and may look at no others."""

    packages: tuple[str, ...]
    find: Callable[[Mapping[str, str]], Incompatibility | None]

    def __call__(self, versions: Mapping[str, str]) -> Incompatibility | None:
        applies = all(is_exact(versions.get(name, "")) for name in self.packages)
        return self.find(versions) if applies else None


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


class _Point(Struct, frozen=True):
    version: Version
    torch: Version
    state: SupportState
    entry: Entry


_UNTESTED = Support(SupportState.UNTESTED)
_DOUBTFUL = Support(SupportState.DOUBTFUL)
_ORDER = {state: at for at, state in enumerate(SupportState)}
_version = attrgetter("version")
_Rows = dict[tuple[str, tuple[int, ...]], list[_Point]]  # by package and torch minor; oldest first


class Compatibility:
    """What ran with each torch minor. A release between two that agree is inferred to do as they did."""

    def __init__(self, entries: Iterable[Entry], checks: Mapping[str, Check] = {}) -> None:
        """`entries` are of smoke tests, and of bugs that waive no check. A smoke test's word counts first.

        `checks` holds the smoke tests too.
        """
        self._jobs: _Rows = defaultdict(list)
        self._checks: _Rows = defaultdict(list)
        self._stacks: list[tuple[Check, Entry]] = []
        for entry in entries:
            is_smoke = entry.cell.kind is Kind.SMOKE
            if is_smoke and (test := checks.get(entry.cell.bug)) and test.stack:
                self._stacks.append((test, entry))
            else:
                _add(self._jobs if is_smoke else self._checks, entry, _told_by(entry, checks))
        self.smoke_tested = {name for name, _ in self._jobs}
        # A stack that fails blames no one package. Nor does one that passes make a row of its own.
        for test, entry in self._stacks:
            for name in set(test.packages) - {TORCH} if entry.verdict is Verdict.PASS else ():
                rows = self._jobs if name in self.smoke_tested else self._checks
                _add(rows, entry, [(name, SupportState.WORKS)])
        for row in (*self._jobs.values(), *self._checks.values()):
            row.sort(key=_version)
        self.packages = sorted({name for name, _ in (*self._jobs, *self._checks)})
        self.support = cache(self._support)

    def _support(self, package: str, version: str, torch: str) -> Support:
        key, wanted = (package, release(torch).release[:2]), (release(version), release(torch))
        job, checked = (_read(rows.get(key, []), *wanted) for rows in (self._jobs, self._checks))
        if job.state in (SupportState.WORKS, SupportState.FAILS):
            return job
        # That it imports does not show that it does its job.
        return job if package in self.smoke_tested and checked.state is not SupportState.FAILS else checked

    def checks(self) -> list[IncompatibilityCheck]:
        pairs = (IncompatibilityCheck((TORCH, name), partial(self._find, name)) for name in self.packages)
        return [*pairs, *_stack_checks(self._stacks)]

    def passed_stack_tests(self, versions: Mapping[str, str]) -> list[Entry]:
        """A pass of each whole-stack test that has one in a cell with all of these releases."""
        passes = (entry for _, entry in self._stacks if entry.verdict is Verdict.PASS)
        return list({e.cell.bug: e for e in passes if has_releases(e.cell.pins, versions)}.values())

    def _find(self, name: str, versions: Mapping[str, str]) -> Incompatibility | None:
        support = self.support(name, versions[name], versions[TORCH])
        if support.state is not SupportState.FAILS:
            return None
        evidence = "measured" if support.measured else "inferred"
        return Incompatibility({TORCH: versions[TORCH], name: versions[name]}, support.reason, evidence)


def has_releases(versions: Mapping[str, str], wanted: Mapping[str, str]) -> bool:
    return all(name in versions and release(versions[name]) == release(v) for name, v in wanted.items())


def _add(rows: _Rows, entry: Entry, told: Iterable[tuple[str, SupportState]]) -> None:
    pins = entry.cell.pins
    for name, state in told if TORCH in pins else ():
        torch = release(pins[TORCH])
        rows[name, torch.release[:2]].append(_Point(release(pins[name]), torch, state, entry))


def _stack_checks(stacks: Sequence[tuple[Check, Entry]]) -> Iterator[IncompatibilityCheck]:
    """The releases with which a whole-stack test failed, and passed in no other cell."""
    failed: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for test, entry in stacks:
        if entry.verdict in (*_FAILED_JOB, Verdict.UNINSTALLABLE):
            # Where the script never ran, any package of the set may be to blame.
            ran = entry.verdict in (Verdict.FAIL, Verdict.OTHER_ERROR)
            pins = {name: entry.cell.pins[name] for name in (test.packages if ran else entry.cell.pins)}
            passes = (e for other, e in stacks if other is test and e.verdict is Verdict.PASS)
            if not any(has_releases(each.cell.pins, pins) for each in passes):
                failed[tuple(pins)].append(entry)

    def find(names: tuple[str, ...], versions: Mapping[str, str]) -> Incompatibility | None:
        asked = {name: versions[name] for name in names}
        for entry in failed[names]:
            if has_releases(entry.cell.pins, asked):
                where = f"Python {entry.cell.python}, {device_name(entry.cell.device)}"
                reason = f"the smoke test {entry.cell.bug} failed with these ({where}): {entry.reason}"
                return Incompatibility(asked, reason, "measured")
        return None

    return (IncompatibilityCheck(names, partial(find, names)) for names in failed)


def _told_by(entry: Entry, checks: Mapping[str, Check]) -> list[tuple[str, SupportState]]:
    """What a cell shows of how each of its packages works with its torch."""
    others = [name for name in entry.cell.pins if name != TORCH]
    if entry.cell.kind is Kind.SMOKE and entry.verdict in _FAILED_JOB:
        return [(name, SupportState.FAILS if len(others) == 1 else SupportState.DOUBTFUL) for name in others]
    if entry.verdict.decisive:
        return [(name, SupportState.WORKS) for name in others]
    check = checks.get(entry.record.failed_check or "")
    if entry.verdict is not Verdict.BROKEN or (check and check.gpu):
        return []
    # A failed control may only mean that the script is too new for these releases.
    suspects = [name for name in others if not check or name in check.packages or not check.packages]
    state = SupportState.FAILS if check and len(suspects) == 1 else SupportState.DOUBTFUL
    return [(name, state) for name in suspects]


def _read(row: list[_Point], version: Version, torch: Version) -> Support:
    def telling(at: int) -> _Point:
        """Of those at one release: one with that very torch, and then one that worked on some machine."""
        start, end = (find(row, row[at].version, key=_version) for find in (bisect_left, bisect_right))
        return min(row[start:end], key=lambda point: (point.torch != torch, _ORDER[point.state]))

    at = bisect_left(row, version, key=_version)
    if at < len(row) and row[at].version == version:
        point = telling(at)
        return Support(point.state, point.torch == torch, _in_words(point))
    sides = [telling(side) for side in (at - 1, at) if 0 <= side < len(row)]
    states = [side.state for side in sides]
    if len(sides) < 2 or states[0] is not states[1] or states[0] is SupportState.DOUBTFUL:
        return _UNTESTED if set(states) <= {SupportState.WORKS} else _DOUBTFUL
    between = f"it lies between {sides[0].version} and {sides[1].version}"
    if states[0] is SupportState.WORKS:
        return Support(SupportState.WORKS, reason=f"{between}, which both ran with this torch")
    return Support(SupportState.FAILS, reason=f"{between}, which both fail: {_in_words(sides[0])}")


def _in_words(point: _Point) -> str:
    cell = point.entry.cell
    where = f"with torch {point.torch} (Python {cell.python}, {device_name(cell.device)})"
    what = f"the smoke test {cell.bug}" if cell.kind is Kind.SMOKE else f"a cell of {cell.bug}"
    if point.state is SupportState.WORKS:
        return f"{what} ran {where}"
    return f"{what} failed at {point.version} {where}: {point.entry.reason}"


def name_checks(library: Library) -> Iterator[IncompatibilityCheck]:
    """A package that imports, with no guard, a name that another's release lacks."""

    def find(check: ImportCheck, versions: Mapping[str, str]) -> Incompatibility | None:
        failure = check.find(versions)
        return Incompatibility(failure.packages, failure.reason, "read") if failure else None

    return (IncompatibilityCheck(check.packages, partial(find, check)) for check in import_checks(library))


def rule_checks(known: Iterable[Rule]) -> Iterator[IncompatibilityCheck]:
    """For each bound that a rule adds, the check that it is kept."""
    for rule in known:
        for added in rule.add:
            if rules.parse(added).specifier:
                names = dict.fromkeys(map(rules.name_of, (*rule.when, added)))
                yield IncompatibilityCheck(tuple(names), partial(_broken_rule, rule, added, tuple(names)))


def _broken_rule(
    rule: Rule, added: str, names: tuple[str, ...], versions: Mapping[str, str]
) -> Incompatibility | None:
    def met(requirement: str) -> bool:
        return allows(_specifier(requirement), versions[rules.name_of(requirement)])

    if met(added) or not all(map(met, rule.when)):
        return None
    reason = f"{' with '.join(rule.when)} needs {added}. {rule.why}"
    return Incompatibility({name: versions[name] for name in names}, reason, "rule")


@cache
def _specifier(requirement: str) -> str:
    return str(rules.parse(requirement).specifier)
