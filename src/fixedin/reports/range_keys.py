"""A bug's ranges as `show --json` gives them: one for each package, platform and kind of evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from fixedin.ledger.fixes import FixFinder
from fixedin.ledger.ranges import Range
from fixedin.ledger.status import PYTHON, AffectedRange, contains, status
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.versions import in_order, release
from fixedin.reports.bug_view import BugView

Versions = Mapping[str, str]


def ranges_by_package(view: BugView, finder: FixFinder) -> list[Range]:
    """The causes come first. A package of the context has no edges: only the releases that it failed in."""
    claims = view.claims
    packages = [name for name in dict.fromkeys([*claims.causes, *view.bug.axes]) if name != PYTHON]
    found = []
    for affected in claims.ranges:
        failures: dict[tuple[Evidence, str], list[Versions]] = defaultdict(list)
        for entry, versions in view.cells:
            is_inside = contains(claims.bounds(affected.specifiers), claims.bounds(versions))
            if entry.verdict is Verdict.FAIL and is_inside:
                failures[entry.cell.evidence, entry.cell.platform].append(versions)
        for (evidence, platform), cells in failures.items():
            for name in packages:
                if all(name in versions for versions in cells):
                    found.append(_range(view, finder, affected, name, cells, evidence, platform))
    distinct = [each for at, each in enumerate(found) if each not in found[:at]]
    return sorted(distinct, key=lambda each: (packages.index(each.package), each.evidence, each.platform))


def _range(
    view: BugView,
    finder: FixFinder,
    affected: AffectedRange,
    package: str,
    cells: Sequence[Versions],
    evidence: Evidence,
    platform: str,
) -> Range:
    failing = in_order(versions[package] for versions in cells)
    fixes = []
    for versions in cells:
        if versions[package] == failing[-1]:
            causes = {name: versions[name] for name in view.claims.causes if name in versions}
            fixes += [fix for fix in finder.fixes(view.bug.id, causes) if list(fix.versions) == [package]]
    # What a stand-in showed does not end a range of real failures.
    fix = next((fix for fix in fixes if evidence is Evidence.SIMULATED or not fix.simulated), None)
    fixed = fix.versions[package] if fix else None
    last_good = finder.last_good(view.bug.id, affected.specifiers).get(package)
    if last_good and evidence is Evidence.MEASURED:
        before = status(view.claims, affected.specifiers | {package: last_good})
        last_good = None if before.evidence is Evidence.SIMULATED else last_good
    confirmed = [(edge.package, edge.passing, edge.failing) for edge in affected.confirmed]
    return Range(
        package=package,
        introduced=failing[0] if last_good else None,
        first_affected=failing[0],
        last_affected=failing[-1],
        failing=tuple(failing),
        last_good=last_good,
        fixed=fixed,
        introduced_confirmed=(package, last_good, failing[0]) in confirmed,
        fixed_confirmed=bool(fix and fix.confirmed),
        unknown=_undecided(view, package, (last_good, failing[0]), (failing[-1], fixed)),
        given=_given(view, package, cells),
        only_on=affected.only_on,
        evidence=evidence,
        platform=platform,
    )


def _undecided(view: BugView, package: str, *gaps: tuple[str | None, str | None]) -> tuple[str, ...]:
    """The releases within these gaps that were tried and never gave a verdict."""
    tried = {versions[package] for _, versions in view.cells if package in versions}
    decided = {versions.get(package) for entry, versions in view.cells if entry.verdict.decisive}
    found = []
    for version in in_order(tried - decided):
        for low, high in gaps:
            is_after = not low or release(low) < release(version)
            if is_after and (not high or release(version) < release(high)):
                found.append(version)
    return tuple(found)


def _given(view: BugView, package: str, cells: Sequence[Versions]) -> dict[str, str]:
    """For each other cause, a specifier that spans the failing cells."""
    given = {}
    for name in view.claims.causes:
        seen = in_order(versions[name] for versions in cells if name in versions)
        if name == package or not seen:
            continue
        low, high = seen[0], seen[-1]
        if name == PYTHON:
            major, minor = release(high).release[:2]
            given[name] = f"=={low}.*" if low == high else f">={low},<{major}.{minor + 1}"
        else:
            given[name] = f"=={low}" if low == high else f">={low},<={high}"
    return given
