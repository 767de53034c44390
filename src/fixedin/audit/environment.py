"""The environment that a listing stands for: its pins, and what an install would take for the rest. Pure."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from msgspec import Struct

from fixedin.catalogue.known_bug import stated_versions
from fixedin.ledger.status import PYTHON, is_exact
from fixedin.listings.version_evidence import Listing
from fixedin.solver.knowledge import Knowledge
from fixedin.solver.old.candidates import likely_python
from fixedin.solver.old.installs import install
from fixedin.solver.old.solver import Versions
from fixedin.workspace.release_table import ReleaseTable

MOST_ALTERNATIVES = 32


class AuditedEnvironment(Struct, frozen=True, kw_only=True):
    listing: Listing
    versions: Versions  # of every package that is there or would be; a specifier where nothing is known
    given: tuple[str, ...]  # the packages that are not left to an installer
    loose: tuple[str, ...]  # the named packages that are
    assumed: dict[str, str]  # what an install takes today, of the packages that the listing does not pin
    limits: dict[str, str]  # the file's own bounds
    python: str  # the listing's minor, or the likeliest
    forked: dict[str, str] = {}  # what is taken from the file's other alternatives


def environments(listing: Listing, knowledge: Knowledge) -> list[AuditedEnvironment]:
    """One for each alternative that markers, extras or a lock's forks give. This machine's is first."""
    stated = {name: text for name, text in stated_versions(listing).items() if name != PYTHON}
    watched = {name for known in knowledge.bugs for name in known.claims.packages}
    watched |= {name for check in knowledge.checks for name in check.packages}
    forks = [name for name in listing.others if name in watched and name in stated]
    found = []
    for choice in islice(product(*((stated[n], *listing.others[n]) for n in forks)), MOST_ALTERNATIVES):
        forked = {name: text for name, text in zip(forks, choice, strict=True) if text != stated[name]}
        exact = {name: text for name, text in (stated | forked).items() if name in forks and is_exact(text)}
        # Releases that rule each other out belong to different forks.
        if not (forked and knowledge.table.conflicts(exact)):
            found.append(_environment(listing, stated | forked, forked, knowledge.table))
    return found


def _environment(
    listing: Listing, stated: Versions, forked: dict[str, str], table: ReleaseTable
) -> AuditedEnvironment:
    from_index = {n: text for n, text in stated.items() if n in table and n not in listing.checkouts}
    python = listing.python_minor or likely_python(table, from_index, listing.python_range)
    loose = {name: text for name, text in from_index.items() if not is_exact(text) and table.is_whole(name)}
    given = {name: text for name, text in stated.items() if name not in loose}
    bounds = {name: text for name, text in stated.items() if not is_exact(text)}
    taken = None
    if loose or listing.to_install:
        taken = install(table, python, given, list(loose), listing.constraints | bounds)
    if taken is None:
        taken, given, loose = stated, stated, {}
    elif not listing.to_install:
        taken = {name: taken[name] for name in stated}
    # These come with the rest, at releases that are not known.
    unknown = {name: "" for name in _needed(table, taken, python) if name not in taken}
    # Once its release is known, conda's `name=1.0` is a pin that may be moved like any other.
    series = [name for name, text in bounds.items() if _is_series(text)]
    return AuditedEnvironment(
        listing=listing,
        versions=taken | unknown,
        given=tuple(dict.fromkeys((*given, *series, *unknown))),
        loose=tuple(name for name in loose if name not in series),
        assumed={name: version for name, version in taken.items() if name not in given},
        limits=listing.constraints | {name: text for name, text in bounds.items() if name not in series},
        python=python,
        forked=forked,
    )


def _is_series(specifier: str) -> bool:
    return specifier.startswith("==") and specifier.endswith(".*") and "," not in specifier


def _needed(table: ReleaseTable, versions: Mapping[str, str], python: str) -> Iterator[str]:
    """Of a release whose requirements are not known, take what all the others need."""
    for name in (each for each in versions if each in table):
        own = table.release(name, versions[name]) if is_exact(versions[name]) else None
        releases = [own] if own and own.needs is not None else table.releases(name)
        each = [
            {need.name for need in table.needs(name, release.version, python) if not need.optional}
            for release in releases
            if release.needs is not None
        ]
        yield from sorted(other for other in (set.intersection(*each) if each else ()) if other in table)
