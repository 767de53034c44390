"""Whether an environment has a bug: measured, inferred from the ranges, or untested."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from fixedin.advice.catalogue import KnownBug
from fixedin.ledger.ranges import Range
from fixedin.ledger.store import Entry
from fixedin.listings.version_evidence import PYTHON, Listing, package_name, parse_version
from fixedin.model.cells import Evidence, Verdict

OLDEST, NEWEST = Version("0.dev0"), Version("999!0")


class Status(StrEnum):
    AFFECTED = "affected"
    UNTESTED = "untested"
    CLEAR = "clear"


class Exposure(Struct, frozen=True, kw_only=True):
    status: Status
    inferred: bool = False
    evidence: Evidence | None = None  # None where the bug has no record
    reason: str


class VersionInterval(Struct, frozen=True):
    """The releases that a package may be at, both ends included."""

    low: Version = OLDEST
    high: Version = NEWEST

    @property
    def exact(self) -> bool:
        return self.low == self.high


@lru_cache(maxsize=4096)
def release(text: str) -> Version:
    return parse_version(text.partition("+")[0]) or OLDEST


def span_of(listing: Listing, name: str) -> VersionInterval:
    if name in listing.versions and name not in listing.partial:
        return VersionInterval(release(listing.versions[name]), release(listing.versions[name]))
    specifier = (
        f"=={listing.versions[name]}.*" if name in listing.versions else listing.unpinned.get(name, "")
    )
    low, high = OLDEST, NEWEST
    for part in SpecifierSet(specifier if name not in listing.versions or _final(specifier) else ""):
        version = release(part.version.removesuffix(".*"))
        if part.operator in (">", ">=", "~=", "=="):
            low = max(low, version)
        if part.operator in ("<", "<="):
            high = min(high, version)
        elif part.operator in ("~=", "=="):
            stem = version.release[:-1] if part.operator == "~=" else version.release
            high = min(high, Version(".".join(map(str, (*stem, 10**9)))))
    return VersionInterval(low, high)


def _final(specifier: str) -> bool:
    return specifier.strip("=*").replace(".", "").isdecimal()


def _spans(known: KnownBug, listing: Listing) -> dict[str, VersionInterval]:
    spans = {axis: span_of(listing, axis) for axis in known.bug.axes}
    if minor := listing.python_minor:
        spans[PYTHON] = VersionInterval(release(minor), release(minor))
    return spans


def exposure(known: KnownBug, listing: Listing) -> Exposure:
    """A package that the listing lacks may be at any release."""
    spans = _spans(known, listing)
    same = _same_cells(known, spans, listing.python_minor)
    if measured := _measured(known, same, listing):
        return measured
    # Measured before simulated; within each, a platform that fails outranks one that does not.
    for evidence in Evidence:
        platforms = sorted({each.platform for each in known.ranges if each.evidence is evidence})
        groups = [[r for r in known.ranges if (r.evidence, r.platform) == (evidence, p)] for p in platforms]
        for judge, status in ((_inside, Status.AFFECTED), (_outside, Status.CLEAR)):
            for group in groups:
                # Versions that were tried, and could not even run the script, are not called free of it.
                if not (same and status is Status.CLEAR) and (reason := judge(known.bug.axes, group, spans)):
                    return Exposure(status=status, inferred=True, evidence=evidence, reason=reason)
    reason = _why_untested(known, same, spans, listing)
    return Exposure(status=Status.UNTESTED, evidence=best_evidence(known), reason=reason)


def best_evidence(known: KnownBug) -> Evidence | None:
    return min((entry.cell.evidence for entry in known.with_verdict(Verdict.FAIL)), default=None)


def _same_cells(known: KnownBug, spans: Mapping[str, VersionInterval], python: str | None) -> list[Entry]:
    axes = known.bug.axes
    if not all(spans[axis].exact for axis in axes):
        return []
    same = [e for e in known.entries if all(release(e.cell.pins[axis]) == spans[axis].low for axis in axes)]
    return [entry for entry in same if entry.cell.python == python and entry.verdict.decisive] or same


def _measured(known: KnownBug, same: Sequence[Entry], listing: Listing) -> Exposure | None:
    decisive = [entry for entry in same if entry.verdict.decisive]
    if not decisive:
        return None
    entry = min(decisive, key=lambda each: (each.cell.evidence, each.verdict is Verdict.PASS))
    cell, failed = entry.cell, entry.verdict is Verdict.FAIL
    if listing.python_minor not in (None, cell.python) and any(PYTHON in r.given for r in known.ranges):
        return None  # Python is known to matter, so the ranges must decide
    where = f"Python {cell.python}, {cell.platform}, {cell.device}"
    reason = f"{cell.versions} {'failed' if failed else 'passed'} ({where})"
    if unmet := _unmet_companions(known, listing):
        reason += f", but with {', '.join(unmet)}"
    status = Status.AFFECTED if failed else Status.CLEAR
    return Exposure(status=status, inferred=bool(unmet), evidence=cell.evidence, reason=reason)


def _unmet_companions(known: KnownBug, listing: Listing) -> list[str]:
    unmet = []
    for text in known.bug.requirements:
        requirement = Requirement(text)
        version = listing.versions.get(package_name(requirement.name))
        if version and not requirement.specifier.contains(version, prereleases=True):
            unmet.append(text)
    return unmet


def _given(one: Range, spans: Mapping[str, VersionInterval], *, surely: bool) -> bool:
    """Whether the range's conditions surely hold, or else whether they may. An unknown Python is let by."""
    for name, text in one.given.items():
        span, allowed = spans.get(name), _specifier(text)
        if span is None or not (span.exact or surely):
            continue
        if not all(allowed.contains(end, prereleases=True) for end in (span.low, span.high)):
            return False
    return True


@lru_cache(maxsize=1024)
def _specifier(text: str) -> SpecifierSet:
    return SpecifierSet(text)


def _covers(one: Range, span: VersionInterval) -> bool:
    return release(one.first_affected) <= span.low and span.high <= release(one.last_affected)


def failing_words(one: Range) -> str:
    ends = dict.fromkeys((one.first_affected, one.last_affected))
    return f"{one.package} {' to '.join(ends)}"


def _inside(axes: Sequence[str], ranges: Sequence[Range], spans: Mapping[str, VersionInterval]) -> str | None:
    holding = {r.package: r for r in ranges if _covers(r, spans[r.package]) and _given(r, spans, surely=True)}
    if holding.keys() != set(axes):
        return None
    only_on = sorted({place for r in holding.values() for places in r.only_on.values() for place in places})
    where = f" (seen only on {', '.join(only_on)})" if only_on else ""
    return f"within the failing {' and '.join(map(failing_words, holding.values()))}{where}"


def _relevant(ranges: Sequence[Range], axis: str, spans: Mapping[str, VersionInterval]) -> list[Range]:
    on_axis = [each for each in ranges if each.package == axis]
    return [each for each in on_axis if _given(each, spans, surely=False)] or on_axis


def _outside(
    axes: Sequence[str], ranges: Sequence[Range], spans: Mapping[str, VersionInterval]
) -> str | None:
    """One package beyond a confirmed edge is enough. With unconfirmed edges, all must be beyond."""
    unconfirmed = []
    for axis in axes:
        edges = [_beyond(each, spans[axis]) for each in _relevant(ranges, axis, spans)]
        passed = [edge for edge in edges if edge]
        if edges and len(passed) == len(edges):
            if all(confirmed for _, confirmed in passed):
                return passed[-1][0]
            unconfirmed.append(passed[-1][0])
    return "; ".join(unconfirmed) if len(unconfirmed) == len(axes) else None


def _beyond(one: Range, span: VersionInterval) -> tuple[str, bool] | None:
    if one.fixed and span.low >= release(one.fixed):
        return f"fixed in {one.package} {one.fixed}", one.fixed_confirmed
    if one.last_good and span.high <= release(one.last_good):
        return f"first seen in {one.package} {one.first_affected}", one.introduced_confirmed
    return None


def _why_untested(
    known: KnownBug, same: Sequence[Entry], spans: Mapping[str, VersionInterval], listing: Listing
) -> str:
    if same and not same[0].verdict.decisive:
        return f"{same[0].cell.versions} was tried and is {same[0].verdict}: {same[0].reason}"
    if not known.ranges:
        reported = ", ".join(f"{name} {version}" for name, version in known.bug.reported.pins.items())
        return f"no failure is recorded yet; it was reported with {reported}"
    vague = [axis for axis in known.bug.axes if not spans[axis].exact]
    reasons = [f"no exact version is given for {', '.join(vague)}"] if vague else []
    for axis in known.bug.axes:
        on_axis = [each for each in known.ranges if each.package == axis]
        if axis not in vague and not any(_covers(each, spans[axis]) for each in on_axis):
            failing = ", ".join(dict.fromkeys(map(failing_words, on_axis)))
            reasons.append(
                f"{axis} {listing.versions.get(axis, spans[axis].low)} is outside the failing {failing}"
            )
    return "; ".join(reasons) or "these versions were not measured together"


def ways_out(known: KnownBug, listing: Listing) -> tuple[dict[str, str], dict[str, str]]:
    """The nearest later and earlier release of each package that passed when it alone was changed."""
    spans = _spans(known, listing)
    later, earlier = {}, {}
    for axis in known.bug.axes:
        ranges, span = _relevant(known.ranges, axis, spans), spans[axis]
        # The fix for an older range is no way out of the one that holds this version.
        ranges = [each for each in ranges if not _beyond(each, span)] or ranges
        if fixes := [each.fixed for each in ranges if each.fixed and each.fixed_confirmed]:
            later[axis] = max(fixes, key=release)
        if goods := [each.last_good for each in ranges if each.last_good and each.introduced_confirmed]:
            earlier[axis] = min(goods, key=release)
    return later, earlier
