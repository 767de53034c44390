"""The releases that a constraints file should lead an install to. Pure."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import combinations, product

from fixedin.catalogue.known_bug import KnownBug
from fixedin.ledger.status import PYTHON, Status, is_outside, status
from fixedin.model.versions import release
from fixedin.model.workspace import Impact
from fixedin.workspace.release_table import ReleaseTable

CURRENT_FOR = timedelta(days=180)  # before a package's newest release

Versions = dict[str, str]
Trouble = tuple[str, Status]  # a bug, or an unmet requirement, and what it does to an install


def known_releases(bugs: Sequence[KnownBug], table: ReleaseTable) -> dict[str, list[str]]:
    """Of every package that causes a bug, oldest first and without yanked ones."""
    causes = sorted(
        {name for known in bugs if known.claims.failing for name in known.claims.causes} - {PYTHON}
    )
    found = {}
    for name in causes:
        seen = {release(text): text for known in bugs for text in known.claims.releases.get(name, ())}
        seen |= {release(each.version): each.version for each in table.releases(name)}
        yanked = {release(each.version) for each in table.releases(name) if each.yanked}
        usable = [each for each in seen if each not in yanked and not each.is_prerelease]
        found[name] = [seen[version] for version in sorted(usable or seen)]
    return found


def best_versions(
    bugs: Sequence[KnownBug], releases: Mapping[str, Sequence[str]], table: ReleaseTable
) -> Versions:
    """The newest releases, with packages held back for as long as that leaves fewer or milder bugs.

    One bug is traded for a milder one only among current releases. An older release has bugs that nobody has
    written down, so it is taken only where it brings no known trouble at all.
    """
    return _Descent(bugs, releases, table).best()


class _Descent:
    def __init__(
        self, bugs: Sequence[KnownBug], releases: Mapping[str, Sequence[str]], table: ReleaseTable
    ) -> None:
        self._bugs = [known for known in bugs if known.claims.failing]
        self._impacts = {known.bug.id: known.bug.impact for known in bugs}
        self._releases, self._table = releases, table
        self._newest = {name: own[-1] for name, own in releases.items()}
        self._at_newest = self._troubles(self._newest)

    def best(self) -> Versions:
        chosen = self._newest
        while True:
            options = (chosen | move for move in self._moves(chosen))
            better = min([chosen, *filter(self._is_acceptable, options)], key=self._cost)
            if better is chosen:
                return chosen
            chosen = better

    def _troubles(self, versions: Versions) -> set[Trouble]:
        found = {
            (unmet.package + unmet.need.name, Status.CANNOT_RUN) for unmet in self._table.conflicts(versions)
        }
        for known in self._bugs:
            answer = status(known.claims, versions)
            if not is_outside(known.claims, versions):
                found.add((known.bug.id, Status.AFFECTED))
            if answer.status is Status.CANNOT_RUN or (answer.status is Status.UNTESTED and answer.inferred):
                found.add((known.bug.id, answer.status))
        return found

    def _moves(self, chosen: Versions) -> Iterator[Versions]:
        """One or two of the packages that have a part in what is still wrong, each just outside a range."""
        troubled = {name for name, _ in self._troubles(chosen)}
        movable = {n for k in self._bugs if k.bug.id in troubled for n in k.claims.causes} & chosen.keys()
        together = {pair for known in self._bugs for pair in combinations(known.claims.causes, 2)}
        pairs = [pair for pair in together if PYTHON not in pair and movable.intersection(pair)]
        for names in sorted([*((name,) for name in movable), *pairs]):
            for versions in product(*map(self._stops, names)):
                yield dict(zip(names, versions, strict=True))

    def _stops(self, name: str) -> list[str]:
        """The newest release of each stretch over which no answer changes."""
        ends = {release(self._newest[name])}
        for claims in (known.claims for known in self._bugs if name in known.claims.causes):
            line = claims.lines[name]
            tops = (rule.when.get(name, line.whole)[1] for rule in claims.rules if rule.answer.inferred)
            ends.update(release(line.release_at(top)) for top in tops if top % 2)
        own = self._releases[name]
        return sorted(
            {max((v for v in own if release(v) <= end), key=release, default=own[0]) for end in ends}
        )

    def _is_acceptable(self, versions: Versions) -> bool:
        brought = {kind for _, kind in self._troubles(versions) - self._at_newest}
        return not brought or (brought == {Status.AFFECTED} and all(map(self._is_current, versions.items())))

    def _is_current(self, pin: tuple[str, str]) -> bool:
        found = (self._table.release(pin[0], version) for version in (pin[1], self._newest[pin[0]]))
        days = [date.fromisoformat(each.date) for each in found if each and each.date]
        return len(days) < 2 or days[1] - days[0] <= CURRENT_FOR

    def _cost(self, versions: Versions) -> tuple[int, ...]:
        troubles = self._troubles(versions)
        bugs = Counter(self._impacts[name] for name, kind in troubles if kind is Status.AFFECTED)
        untested = sum(kind is Status.UNTESTED for _, kind in troubles)
        behind = sum(len(own) - own.index(versions[name]) for name, own in self._releases.items())
        return bugs[Impact.WRONG_RESULT], bugs.total(), bugs[Impact.CRASH], untested, behind
