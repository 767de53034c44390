"""The claims as a pip constraints file, whose lines are chosen together. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from fixedin.catalogue.catalogue import Catalogue
from fixedin.catalogue.known_bug import KnownBug
from fixedin.ledger.status import PYTHON, Bounds, Claims, Status, overlap, status
from fixedin.model.versions import in_order, release
from fixedin.model.workspace import Impact
from fixedin.solver.candidates import Versions
from fixedin.solver.problem import likely_pythons
from fixedin.solver.request import Request
from fixedin.solver.solver import Solver
from fixedin.util.text import one_line
from fixedin.workspace.release_table import ReleaseTable

MOST_EXCLUSIONS = 100

_PREAMBLE = """\
# Use it as: pip install -c constraints.txt ...
#
# This format cannot say "only together with that package", "only on a GPU" or "either this or that".
# So each bug is shut out through one package, which may rule out combinations that work; the notes say
# where. It cannot tell measured from inferred or untested either. `fixedin audit` can do all of these."""


class Constraint(Struct, frozen=True, kw_only=True):
    """The lines for one bug."""

    bug: str
    title: str
    impact: Impact
    requirements: tuple[str, ...]  # empty where the format can say nothing
    notes: tuple[str, ...]
    remains: str = ""  # why an install made with the file may still have the bug


class ConstraintSet(Struct, frozen=True, kw_only=True):
    constraints: tuple[Constraint, ...]
    caps: tuple[str, ...]  # hold a package back where no one bug's line does
    versions: Versions  # what the lines lead an install of them all to


def choose_constraints(catalogue: Catalogue, bugs: Sequence[KnownBug]) -> ConstraintSet:
    """Shut out every failing region that the best releases lie outside of."""
    releases = _known_releases(bugs, catalogue.releases)
    target, held_back = _best_releases(catalogue, bugs, releases)
    allowed = dict(releases)
    found = []
    # A bug with two causes comes last, since the line of another may already shut it out.
    for known in sorted(bugs, key=lambda known: len(known.claims.causes)):
        found.append(_lines_for(known, target, releases, allowed))
    found.sort(key=lambda each: each.bug)
    caps = [f"{name}<={target[name]}" for name in held_back if allowed[name][-1] != target[name]]
    return ConstraintSet(constraints=tuple(found), caps=tuple(caps), versions=target)


def _known_releases(bugs: Sequence[KnownBug], table: ReleaseTable) -> dict[str, list[str]]:
    """Of every package that causes a bug, oldest first and without yanked ones."""
    seen: dict[str, dict[Version, str]] = defaultdict(dict)
    for known in bugs:
        for name in known.claims.causes:
            if known.claims.failing and name != PYTHON:
                seen[name].update((release(text), text) for text in known.claims.releases[name])
    found = {}
    for name in sorted(seen):
        rows = table.releases(name)
        spelt = seen[name] | {release(row.version): row.version for row in rows}
        yanked = {release(row.version) for row in rows if row.yanked}
        usable = [each for each in spelt if each not in yanked and not each.is_prerelease]
        found[name] = [spelt[version] for version in sorted(usable or spelt)]
    return found


def _best_releases(
    catalogue: Catalogue, bugs: Sequence[KnownBug], releases: Mapping[str, Sequence[str]]
) -> tuple[Versions, list[str]]:
    """The solver's change of what an install takes today, and the packages that it moves."""
    newest = {name: own[-1] for name, own in releases.items()}
    pins = {name: f"=={version}" for name, version in newest.items()}
    python = likely_pythons(catalogue.releases, pins)[0]
    names = dict.fromkeys(name for known in bugs for name in known.bug.axes)
    install = Solver(catalogue, Request(requirements=list(map(Requirement, names))), python).today
    today = newest | {name: install[name] for name in names if name in install}
    left_out = set(catalogue.ids.values()) - {known.bug.id for known in bugs}
    request = Request(in_use=today, installed=True, ignore=left_out, avoid_suspects=True)
    versions = Solver(catalogue, request, python).solve().versions
    target = {name: versions[name] for name in releases}
    return target, [name for name in target if target[name] != today[name]]


def constraints_file(chosen: ConstraintSet, date: str | None) -> str:
    lines = [
        f"# Known bugs, from fixedin's ledger{f' of {date}' if date else ', which is empty'}.",
        _PREAMBLE,
    ]
    for each in chosen.constraints:
        # A backslash at the end of a line would swallow the next.
        comments = [one_line(text).rstrip("\\ ") for text in (f"{each.bug}: {each.title}", *each.notes)]
        lines += ["", *(f"# {comment}" for comment in comments), *each.requirements]
    if chosen.caps:
        lines += ["", "# Newer releases have graver bugs, or are untested beside the others.", *chosen.caps]
    return "\n".join(lines) + "\n"


def _lines_for(
    known: KnownBug, target: Versions, releases: Mapping[str, Sequence[str]], allowed: dict[str, list[str]]
) -> Constraint:
    """Takes the releases that its lines shut out from `allowed`."""
    claims, requirements = known.claims, []
    notes = [f"Fails in {each}." for each in claims.ranges]
    at_target = claims.bounds(target)
    for region in claims.failing:
        ways = {
            name: _specifier(claims, region, name, target[name], releases[name])
            for name in region
            if name != PYTHON and not overlap({name: region[name]}, at_target)
        }
        if not ways:
            continue
        left = {n: list(SpecifierSet(text).filter(allowed[n], prereleases=True)) for n, text in ways.items()}
        drawbacks = {n: (left[n] != allowed[n], ways[n][0] == "<", n not in known.bug.id) for n in ways}
        name = min(ways, key=drawbacks.__getitem__)
        allowed[name] = left[name]
        requirements.append(f"{name}{ways[name]}{_marker(claims, region)}")
        notes += _notes(name, ways, region)
    remains = _why_it_remains(claims, target)
    if remains:
        notes.append(f"{'Left out in part' if requirements else 'No line'}: {remains}.")
    return Constraint(
        bug=known.bug.id,
        title=known.bug.title,
        impact=known.bug.impact,
        requirements=tuple(dict.fromkeys(requirements)),
        notes=tuple(dict.fromkeys(notes)),
        remains=remains,
    )


def _why_it_remains(claims: Claims, target: Versions) -> str:
    answer, bounds = status(claims, target), claims.bounds(target)
    if not any(overlap(region, bounds) for region in claims.failing):
        return answer.reason if answer.status is Status.UNTESTED and PYTHON not in claims.causes else ""
    here = " with ".join(f"{name} {target[name]}" for name in claims.causes if name in target)
    if claims.clear:
        return f"{here} has it, and the releases that escape it have other bugs or do not run"
    return f"{here} has it, and no release is known to escape it"


def _specifier(claims: Claims, region: Bounds, name: str, wanted: str, releases: Sequence[str]) -> str:
    """Shuts out the region's releases of one package, and allows `wanted`."""
    line, (low, high) = claims.lines[name], region[name]
    if high == line.top:
        return f"<{line.release_at(low)}"
    beside = {**region, name: line.whole}
    clear = [each.get(name, line.whole) for each in claims.clear if overlap(each, beside)]
    fixed = min((line.release_at(start) for start, _ in clear if start > high), key=release, default=None)
    if fixed and low < high and all(end > low for _, end in clear) and release(fixed) <= release(wanted):
        return f">={fixed}"
    failing, spared = [], [wanted]
    for version in in_order({*line.releases, *releases}):
        if low <= line.places(version)[0] <= high:
            failing.append(version)
        else:
            spared.append(version)
    return ",".join(f"!={each}" for each in _window(failing, spared))


def _window(releases: Sequence[str], spared: Sequence[str]) -> list[str]:
    """There is no "below this or above that", so each release or series in between is named."""
    failing = [(*release(each).release, 0, 0)[:3] for each in releases]
    first, last, names = failing[0], failing[-1], []
    for major in range(first[0], min(last[0], first[0] + MOST_EXCLUSIONS) + 1):
        minors = [each[1] for each in failing if each[0] == major]
        if first[0] < major < last[0]:
            names.append(f"{major}.*")
            continue
        for minor in range(first[1] if major == first[0] else 0, min(max(minors), MOST_EXCLUSIONS * 10) + 1):
            low = first[2] if (major, minor) == first[:2] else 0
            if low == 0 and (major, minor) != last[:2]:
                names.append(f"{major}.{minor}.*")
                continue
            high = max(each[2] for each in failing if each[:2] == (major, minor))
            names += [
                f"{major}.{minor}.{patch}" for patch in range(low, min(high, low + MOST_EXCLUSIONS) + 1)
            ]
    # Odd spellings, such as 1.2.3.1 or 1.2.post1, may slip through or be caught wrongly.
    names = [name for name in names if not any(SpecifierSet(f"=={name}").filter(spared, prereleases=True))]
    rest = SpecifierSet(",".join(f"!={name}" for name in names)).filter(releases, prereleases=True)
    return [*names, *rest]


def _marker(claims: Claims, region: Bounds) -> str:
    if PYTHON not in region:
        return ""
    line, (low, high) = claims.lines[PYTHON], region[PYTHON]
    if low == high:
        return f' ; python_version == "{line.release_at(low)}"'
    last = "" if high == line.top else f' and python_version <= "{line.release_at(high)}"'
    return f' ; python_version >= "{line.release_at(low)}"{last}'


def _notes(name: str, ways: Mapping[str, str], region: Bounds) -> Iterator[str]:
    if others := [each for each in region if each not in (name, PYTHON)]:
        yield f"Known only with {' and '.join(others)} in that range, but the line below holds always."
    if ways[name].startswith(">="):
        yield "No earlier release passed, so all of those are shut out too."
    elif ways[name].startswith("<"):
        yield "No later release passed, so all of those are shut out too."
    elif "*" in ways[name]:
        yield "A window can only be listed, so untested releases at the end of a series may get through."
    yield from (f"Another way out: {other}{text}" for other, text in ways.items() if other != name)
