"""What the records of one bug support, as the rules that `ledger.status` evaluates."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import product

from msgspec import Struct
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from fixedin.ledger import regions
from fixedin.ledger.causes import Outcome, find_causes, settings_that_matter
from fixedin.ledger.confirmation import Confirmations
from fixedin.ledger.entries import Entry, newest
from fixedin.ledger.ranges import counted, has_axes, is_edge_confirmed
from fixedin.ledger.regions import Box, Point
from fixedin.ledger.status import PYTHON, Answer, Claim, Claims, Places, ReleaseLine, Status, overlap
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Evidence, Resolution, Verdict, device_name
from fixedin.model.lockfile import Lock
from fixedin.model.records import Record
from fixedin.model.swaps import Swap, SwapOutcome
from fixedin.model.versions import in_order, release
from fixedin.model.workspace import Bug
from fixedin.util.text import one_line

ABSENT = "0.dev0"  # a blamed package that a lock lacks is older than any release of it
UNFIT = (Verdict.BROKEN, Verdict.UNINSTALLABLE)
_ELSEWHERE = {Resolution.LATEST: "with the newest dependencies", Resolution.STACK: "in a stack file"}


class BugRecords(Struct, frozen=True, kw_only=True):
    """Everything that the claims about one bug rest on."""

    bug: Bug
    entries: Sequence[Entry]
    confirmations: Confirmations
    lock_of: Callable[[Record], Lock]
    stale: Sequence[Record] = ()  # the newest of each cell that has no live record
    smoke: Sequence[Entry] = ()


def bug_claims(ledger: Ledger, bug: Bug) -> Claims:
    """The claims that a ledger supports today."""
    entries = ledger.entries(bug.id)
    live = {entry.cell.id for entry in entries}
    stale = defaultdict(list)
    for record in ledger.all_records(bug.id):
        if record.cell.id not in live:
            stale[record.cell.id].append(record)
    tests = [name for name, test in ledger.workspace.smoke_tests.items() if test.smoke in bug.axes]
    records = BugRecords(
        bug=bug,
        entries=entries,
        confirmations=ledger.confirmations(bug.id),
        lock_of=ledger.lock,
        stale=[newest(each) for each in stale.values()],
        smoke=[entry for name in tests for entry in ledger.entries(name)],
    )
    return claims_from(records)


def claims_from(records: BugRecords) -> Claims:
    """Pure, but for reading locks."""
    return _Inference(records).claims()


class _Doubt(Struct, frozen=True):
    """A sign of the bug that proves nothing. No all-clear reaches across it."""

    versions: Mapping[str, str]
    reason: str


class _Inference:
    def __init__(self, records: BugRecords) -> None:
        self.records, self.bug, self.confirmations = records, records.bug, records.confirmations
        self.entries = counted(self.bug.axes, records.entries)
        self.swaps = self.confirmations.standing
        self.blamed = sorted({each.package for swap in self.swaps for each in swap.culprits})
        self.smoke = [e for e in counted((), records.smoke) if e.cell.pins.keys() <= set(self.bug.axes)]
        named = [name for name in dict.fromkeys([*self.bug.axes, *self.blamed]) if name != PYTHON]
        self.outcomes = list(self._outcomes())
        settings = settings_that_matter(self.outcomes, named)
        self.machine = [name for name in settings if name != PYTHON]
        python = [PYTHON] if PYTHON in (*settings, *self.blamed) else []
        known = (set(self.bug.causes) | set(self.blamed)) - {PYTHON}
        self.causes = [*find_causes(self.outcomes, named, known, settings), *python]
        self.packages = [*named, *python]
        self.doubts = list(self._doubts())
        self.lines = {name: ReleaseLine(self._releases(name)) for name in self.packages}
        self.whole = tuple(self.lines[name].whole for name in self.causes)

    def claims(self) -> Claims:
        failing = [claim for evidence in Evidence for claim in self._failing(evidence)]
        clear = [claim for evidence in Evidence for claim in self._clear(evidence)]
        doubted = [Claim(self._at(d.versions, self.causes), _untested(d.reason)) for d in self.doubts]
        rules = [
            *self._measured(failing, clear),
            *self._undecided(),
            *self._ruled_out(),
            *failing,
            *doubted,
            *(Claim(self._at(e.cell.pins), _tried(e, e.cell.bug)) for e in self._smoke_failures(UNFIT)),
            *clear,
            *(Claim(self._at(self._versions(each)), _untested(_stale(each))) for each in self._stale),
        ]
        reachable: dict[object, Claim] = {}
        for rule in rules:
            reachable.setdefault((*rule.when.items(), rule.answer.status, rule.answer.inferred), rule)
        return Claims(
            packages=tuple(self.packages),
            causes=tuple(self.causes),
            releases={name: tuple(line.releases) for name, line in self.lines.items()},
            rules=tuple(reachable.values()),
            otherwise=_untested(self._summary(failing)),
            unfit=tuple(self._at(entry.cell.pins) for entry in self._smoke_failures([Verdict.FAIL])),
            requirements=tuple(text for text in self.bug.requirements if Requirement(text).specifier),
        )

    # What was seen

    def _versions(self, record: Record) -> dict[str, str]:
        locked = self.records.lock_of(record).versions if self.blamed else {}
        beside = {name: locked.get(name, ABSENT).partition("+")[0] for name in self.blamed}
        return beside | record.cell.pins | {PYTHON: record.cell.python}

    def _outcomes(self) -> Iterator[Outcome]:
        seen = {
            entry.cell.id: Outcome(self._versions(entry.record), entry.verdict is Verdict.FAIL, entry)
            for entry in self.entries
            if entry.verdict.decisive and self.confirmations.is_believed(entry)
        }
        yield from seen.values()
        for swap in self.swaps:
            if swap.passing.cell in seen and swap.failing.cell in seen:
                yield from _swapped(swap, seen[swap.passing.cell], seen[swap.failing.cell])

    @cached_property
    def _stale(self) -> list[Record]:
        again = {frozenset(each.cell.pins.items()) for each in self.outcomes}
        own = (each for each in self.records.stale if has_axes(self.bug.axes, each.cell))
        return [each for each in own if frozenset(each.cell.pins.items()) not in again]

    def _doubts(self) -> Iterator[_Doubt]:
        for entry in self.records.entries:
            cell = entry.cell
            if has_axes(self.bug.axes, cell):
                if entry.verdict is Verdict.FLAKY:
                    yield _Doubt(self._versions(entry.record), _tried(entry).reason)
                elif entry.verdict is Verdict.FAIL and cell.resolution in _ELSEWHERE:
                    reason = f"{cell.versions} failed {_ELSEWHERE[cell.resolution]} (cell {cell.id})"
                    yield _Doubt(self._versions(entry.record), reason)
        for record in self._stale:
            if record.verdict in (Verdict.FAIL, Verdict.FLAKY):
                yield _Doubt(self._versions(record), _stale(record))

    def _smoke_failures(self, verdicts: Sequence[Verdict]) -> list[Entry]:
        working = [entry.cell.pins for entry in self.smoke if entry.verdict is Verdict.PASS]
        return [e for e in self.smoke if e.verdict in verdicts and e.cell.pins not in working]

    def _releases(self, name: str) -> list[str]:
        records = [*(entry.record for entry in self.entries), *self._stale]
        seen = [*map(self._versions, records), *(each.versions for each in self.outcomes)]
        seen += [*(each.versions for each in self.doubts), *(entry.cell.pins for entry in self.smoke)]
        # 1.9 and 1.9.0 are one release.
        spelt = {release(text): text for text in in_order(each[name] for each in seen if name in each)}
        return [spelt[version] for version in sorted(spelt)]

    def _at(self, versions: Mapping[str, str], names: Iterable[str] = ()) -> dict[str, Places]:
        return {n: self.lines[n].places(versions[n]) for n in names or self.packages if n in versions}

    def _point(self, versions: Mapping[str, str]) -> Point:
        return tuple(self.lines[name].places(versions[name])[0] for name in self.causes)

    def _points(self, outcomes: Iterable[Outcome], *, fails: bool) -> list[Point]:
        return [self._point(each.versions) for each in outcomes if each.fails is fails]

    def _populations(self, evidence: Evidence) -> dict[tuple[str, ...], list[Outcome]]:
        """The outcomes on each kind of machine that shows the bug. A pass on any other is no fix."""
        own = [each for each in self.outcomes if each.cell.evidence is evidence]
        platforms = {each.cell.platform for each in own if each.fails}
        found = defaultdict(list)
        for each in own:
            if each.cell.platform in platforms:
                found[tuple(map(each.setting, self.machine))].append(each)
        return {key: found[key] for key in sorted(found) if any(each.fails for each in found[key])}

    # Single cells

    def _measured(self, failing: Sequence[Claim], clear: Sequence[Claim]) -> Iterator[Claim]:
        cells = (each for each in self.outcomes if not each.swapped)
        doubted = [self._at(each.versions) for each in self.doubts]
        showing = {claim.answer.evidence for claim in failing}
        for each in sorted(cells, key=lambda each: (each.cell.evidence, not each.fails)):
            cell, when = each.cell, self._at(each.versions)
            if not each.fails:
                # A real failure outranks a stand-in's pass, and so does one on another machine.
                real = (c for c in failing if c.answer.evidence is Evidence.MEASURED)
                stands = any(c.answer.status is Status.CLEAR and overlap(c.when, when) for c in clear)
                outranked = any(overlap(claim.when, when) for claim in real)
                if when in doubted or outranked or (cell.evidence in showing and not stands):
                    continue
            where = f"Python {cell.python}, {cell.platform}, {cell.device}"
            answer = Answer(
                status=Status.AFFECTED if each.fails else Status.CLEAR,
                inferred=False,
                evidence=cell.evidence,
                reason=f"{cell.versions} {'failed' if each.fails else 'passed'} ({where})",
            )
            yield Claim(when, answer)

    def _undecided(self) -> Iterator[Claim]:
        undecided = [
            e for e in self.entries if not (e.verdict.decisive and self.confirmations.is_believed(e))
        ]
        for entry in sorted(undecided, key=lambda entry: entry.verdict in UNFIT):
            # What could not be installed has no lock to name the release of a blamed package.
            unlocked = entry.cell.pins | {PYTHON: entry.cell.python}
            versions = unlocked if entry.verdict is Verdict.UNINSTALLABLE else self._versions(entry.record)
            yield Claim(self._at(versions), _tried(entry))

    def _ruled_out(self) -> Iterator[Claim]:
        """What each measured release asks of the bug's other packages."""
        declared: dict[tuple[str, str], Sequence[str]] = {}
        for entry in self.entries if len(self.bug.axes) > 1 else ():
            if not declared.keys() >= entry.cell.pins.items():
                for package in self.records.lock_of(entry.record).packages:
                    if package.name in self.bug.axes:
                        declared[package.name, entry.cell.pins[package.name]] = package.requires
        for (name, version), lines in declared.items():
            for other, specifier in _asked_of(lines, set(self.bug.axes) - {name}):
                low, high = self.lines[other].places(specifier)
                reason = f"{name} {version} requires {other}{specifier}"
                for refused in ((0, low - 1), (high + 1, self.lines[other].top)):
                    if refused[0] <= refused[1]:
                        when = self._at({name: version}) | {other: refused}
                        yield Claim(when, Answer(status=Status.CANNOT_RUN, reason=reason))

    # Regions

    def _failing(self, evidence: Evidence) -> Iterator[Claim]:
        others = self._points((e for e in self.outcomes if e.cell.evidence is not evidence), fails=False)
        for machine, own in self._populations(evidence).items():
            failures, passes = self._points(own, fails=True), self._points(own, fails=False)
            where = f" (seen on {', '.join(map(device_name, machine))})" if machine else ""
            for box in regions.failing_regions(set(failures), passes, self.whole, others):
                when = dict(zip(self.causes, box, strict=True))
                reason = f"within the failing {self._describe(when)}{where}"
                yield Claim(when, Answer(status=Status.AFFECTED, evidence=evidence, reason=reason))

    def _clear(self, evidence: Evidence) -> list[Claim]:
        populations = list(self._populations(evidence).values())
        if not populations:
            return []
        boxes = reduce(_in_both, map(self._clear_boxes, populations))
        edges = [edge for own in populations for edge in self._edges(own)]
        found = [self._beyond(box, edges, evidence) for box in boxes]
        # Those that a refuted edge leaves untested come first, then those with a confirmed edge.
        return sorted(found, key=lambda c: (c.answer.status is Status.CLEAR, not c.answer.confirmed))

    def _clear_boxes(self, own: Sequence[Outcome]) -> list[Box]:
        failures, passes = self._points(own, fails=True), self._points(own, fails=False)
        obstacles = {*failures, *(self._point(each.versions) for each in self.doubts)}
        boxes = regions.clear_regions(passes, obstacles, self.whole)
        if len(self.bug.causes) > 1 and set(self.bug.causes) == set(self.causes):
            boxes += regions.clear_by_one_cause(passes, failures, obstacles, self.whole)
        return regions.largest(boxes)

    def _edges(self, own: Sequence[Outcome]) -> Iterator["_Edge"]:
        at: dict[tuple[Point, bool], list[Outcome]] = defaultdict(list)
        for each in own:
            at[self._point(each.versions), each.fails].append(each)
        failures, passes = self._points(own, fails=True), self._points(own, fails=False)
        for axis, name in enumerate(self.causes):
            for good, bad in regions.neighbours(passes, failures, axis):
                passing, failing = at[good, False], at[bad, True]
                cells = ([each.entry for each in side if not each.swapped] for side in (passing, failing))
                swapped = any(each.swapped == (name,) for each in (*passing, *failing))
                confirmed = swapped or (
                    name in self.bug.axes and is_edge_confirmed(self.confirmations, name, *cells)
                )
                yield _Edge(axis, good, bad, confirmed)

    def _beyond(self, box: Box, edges: Sequence["_Edge"], evidence: Evidence) -> Claim:
        when = {n: side for n, side, whole in zip(self.causes, box, self.whole, strict=True) if side != whole}
        for swap, entry in product(self.swaps, self.entries):
            unexplained = swap.outcome is SwapOutcome.REFUTED and not swap.causes
            if unexplained and swap.passing.cell == entry.cell.id:  # noqa: SIM102
                if regions.holds(box, self._point(self._versions(entry.record))):
                    reason = f"{entry.cell.versions} passed, but not because of {swap.package}: {swap.reason}"
                    return Claim(when, _untested(reason))
        inside = [edge for edge in edges if regions.holds(box, edge.good)]
        # The edge to name is one that bounds the box, and a fix before a start.
        edge = max(
            inside, key=lambda e: (e.good[e.axis] in box[e.axis], e.good > e.bad, e.confirmed), default=None
        )
        if edge is None:
            nearest = (f"{n} {self.lines[n].release_at(low or high)}" for n, (low, high) in when.items())
            words = f"beyond a pass with {' and '.join(nearest)}"
        else:
            name, fixed = self.causes[edge.axis], edge.good > edge.bad
            version = self.lines[name].release_at((edge.good if fixed else edge.bad)[edge.axis])
            words = f"{'fixed' if fixed else 'first seen'} in {name} {version}"
        confirmed = bool(edge and edge.confirmed)
        reason = words if confirmed else f"{words} (unconfirmed)"
        return Claim(when, Answer(status=Status.CLEAR, evidence=evidence, reason=reason, confirmed=confirmed))

    def _describe(self, when: Mapping[str, Places]) -> str:
        return " with ".join(self.lines[name].describe(name, places) for name, places in when.items())

    def _summary(self, failing: Sequence[Claim]) -> str:
        if failing:
            return f"it fails in {'; '.join(dict.fromkeys(self._describe(claim.when) for claim in failing))}"
        if self._stale:
            return f"its records are stale; measure it again with `fixedin run --bug {self.bug.id}`"
        reported = ", ".join(f"{name} {version}" for name, version in self.bug.reported.pins.items())
        return f"no failure is recorded yet; it was reported with {reported}"


class _Edge(Struct, frozen=True):
    axis: int
    good: Point
    bad: Point
    confirmed: bool


def _in_both(boxes: list[Box], others: list[Box]) -> list[Box]:
    return regions.largest(filter(None, (regions.common(*pair) for pair in product(boxes, others))))


def _swapped(swap: Swap, passing: Outcome, failing: Outcome) -> Iterator[Outcome]:
    """The mixed locks that a swap is known to have run."""

    def mixed(base: Outcome, donor: Outcome, names: tuple[str, ...]) -> Outcome:
        versions = {**base.versions, **{name: donor.versions[name] for name in names}}
        return Outcome(versions, donor.fails, base.entry, names)

    if swap.outcome is SwapOutcome.CONFIRMED:
        base, donor = (passing, failing) if swap.verdict is Verdict.FAIL else (failing, passing)
        yield mixed(base, donor, (swap.package,))
    for cause in swap.causes:
        yield mixed(passing, failing, tuple(culprit.package for culprit in cause))


def _asked_of(lines: Iterable[str], names: set[str]) -> Iterator[tuple[str, str]]:
    for line in lines:
        if not any(name[:2] == line[:2].lower() for name in names):
            continue  # parsing is slow, and most lines are about other packages
        with suppress(InvalidRequirement):  # old releases hold lines that today's grammar refuses
            wanted = Requirement(line)
            if (name := canonicalize_name(wanted.name)) in names and wanted.specifier and not wanted.marker:
                yield name, str(wanted.specifier)


def _untested(reason: str) -> Answer:
    return Answer(status=Status.UNTESTED, reason=one_line(reason))


def _stale(record: Record) -> str:
    return f"the record of {record.cell.versions} ({record.verdict}) is stale: its script or a check changed"


def _tried(entry: Entry, smoke_test: str = "") -> Answer:
    """The answer for a cell that ran and settled nothing."""
    cell = entry.cell
    if entry.verdict is Verdict.PASS:
        reason = f"{cell.versions} passed, but too few times to rule out a bug that is flaky"
    else:
        where = f"in {smoke_test}, " if smoke_test else ""
        reason = (
            f"{cell.versions} was tried ({where}Python {cell.python}) and is {entry.verdict}: {entry.reason}"
        )
    return Answer(
        status=Status.CANNOT_RUN if entry.verdict in UNFIT else Status.UNTESTED,
        inferred=bool(smoke_test),
        evidence=cell.evidence,
        reason=one_line(reason),
    )
