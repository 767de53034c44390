"""The ranges as a pip constraints file."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from packaging.specifiers import SpecifierSet

from fixedin.advice.catalogue import KnownBug, ledger_date
from fixedin.ledger.ranges import Range
from fixedin.listings.version_evidence import PYTHON
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.versions import release
from fixedin.util.text import one_line

MOST_EXCLUSIONS = 100

_PREAMBLE = """\
# Use it as: pip install -c constraints.txt ...
#
# This format cannot say "only together with that package", "only on a GPU" or "either this or that".
# So each bug is shut out through one package, which may rule out combinations that work; the notes say
# where. It cannot tell measured from inferred or untested either. `fixedin audit` can do all of these."""


class Constraint(Struct, frozen=True, kw_only=True):
    bug: str
    title: str
    requirements: tuple[str, ...]  # empty where the format can say nothing
    notes: tuple[str, ...]


def constraints(bugs: Sequence[KnownBug]) -> list[Constraint]:
    allowed: dict[str, SpecifierSet] = {}
    found = []
    for known in bugs:
        requirements: list[str] = []
        notes: list[str] = []
        chosen = _chosen_ranges(known)
        for one in chosen:
            specifier, marker = _specifier(one), _marker(one)
            notes += _notes(one, specifier)
            together = allowed.get(one.package, SpecifierSet()) & specifier
            if marker or any(together.filter(_passing(bugs, one.package), prereleases=True)):
                requirements.append(f"{one.package}{specifier}{marker}")
                allowed |= {} if marker else {one.package: together}
            else:
                notes.append(f"Left out, since no passing release meets it and the lines above: {specifier}")
        others = [each for each in _bounded(known) if chosen and each.package != chosen[0].package]
        notes += [f"Another way out: {each.package}{_specifier(each)}" for each in others]
        if not chosen:
            notes.append("No line: no change of one package is recorded to escape it.")
        found.append(
            Constraint(
                bug=known.bug.id,
                title=known.bug.title,
                requirements=tuple(dict.fromkeys(requirements)),
                notes=tuple(dict.fromkeys(notes)),
            )
        )
    return found


def constraints_file(bugs: Sequence[KnownBug]) -> str:
    date = ledger_date(bugs)
    lines = [
        f"# Known bugs, from fixedin's ledger{f' of {date}' if date else ', which is empty'}.",
        _PREAMBLE,
    ]
    for each in constraints(bugs):
        # A backslash at the end of a line would swallow the next.
        comments = [one_line(text).rstrip("\\ ") for text in (f"{each.bug}: {each.title}", *each.notes)]
        lines += ["", *(f"# {comment}" for comment in comments), *each.requirements]
    return "\n".join(lines) + "\n"


def _passing(bugs: Sequence[KnownBug], package: str) -> set[str]:
    cells = (entry.cell for known in bugs for entry in known.with_verdict(Verdict.PASS))
    return {cell.pins[package] for cell in cells if package in cell.pins}


def _bounded(known: KnownBug) -> list[Range]:
    """The ranges of packages that are known to matter: changing one alone changed the verdict."""
    return [each for each in known.ranges if each.fixed_confirmed or each.introduced_confirmed]


def _chosen_ranges(known: KnownBug) -> list[Range]:
    """Those of one package: the one whose range rests least on others, has a fix, and names the bug."""

    def drawbacks(one: Range) -> tuple[bool, ...]:
        return bool(one.given.keys() - {PYTHON}), not one.fixed, one.package not in known.bug.id

    best = min(_bounded(known), key=drawbacks, default=None)
    return [each for each in _bounded(known) if best and each.package == best.package]


def _specifier(one: Range) -> str:
    if not one.fixed:
        return f"<{one.first_affected}"
    if not one.last_good and one.first_affected != one.last_affected:
        return f">={one.fixed}"
    return ",".join(f"!={each}" for each in _window(one))


def _window(one: Range) -> list[str]:
    """There is no "below this or above that", so each release or series in between is named."""
    first, last = ((*release(each).release, 0, 0)[:3] for each in (one.first_affected, one.last_affected))
    failing = [(*release(each).release, 0, 0)[:3] for each in one.failing]
    names = []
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
    edges = [each for each in (one.last_good, one.fixed) if each]
    names = [name for name in names if not any(SpecifierSet(f"=={name}").filter(edges, prereleases=True))]
    rest = SpecifierSet(",".join(f"!={name}" for name in names)).filter(one.failing, prereleases=True)
    return [*names, *rest]


def _marker(one: Range) -> str:
    parts = sorted(SpecifierSet(one.given.get(PYTHON, "")), key=str)
    tests = [f'python_version {part.operator} "{part.version.removesuffix(".*")}"' for part in parts]
    return f" ; {' and '.join(tests)}" if tests else ""


def _notes(one: Range, specifier: str) -> Iterator[str]:
    simulated = " (simulated)" if one.evidence is Evidence.SIMULATED else ""
    yield f"Fails in {one.package} {one.first_affected} to {one.last_affected}{simulated}."
    conditions = [f"{name}{text}" for name, text in one.given.items() if name != PYTHON]
    conditions += [" or ".join(places) for places in one.only_on.values()]
    if conditions:
        yield f"Known only with {' and '.join(conditions)}, but the line below holds always."
    if specifier.startswith(">="):
        yield "No earlier release passed, so all of those are shut out too."
    elif specifier.startswith("<"):
        yield "No later release passed, so all of those are shut out too."
    elif release(one.first_affected).release[:2] != release(one.last_affected).release[:2]:
        yield "A window can only be listed, so untested releases at the end of a series may get through."
