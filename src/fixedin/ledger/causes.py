"""Which packages a bug lives in, and which are only its context. Pure."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from fixedin.ledger.entries import Entry
from fixedin.ledger.status import PYTHON
from fixedin.model.cells import Cell
from fixedin.model.versions import release

# What can tell a pass from a failure at the same pins, likeliest first.
SETTINGS = ("platform", "device", PYTHON, "cuda")


class DataPoint(Struct, frozen=True):
    """A pass or a failure: of a cell, or of its lock with some packages swapped."""

    versions: Mapping[str, str]  # "python" is among them
    fails: bool
    entry: Entry
    swapped: tuple[str, ...] = ()

    @property
    def cell(self) -> Cell:
        return self.entry.cell

    def setting(self, name: str) -> str:
        return self.versions[PYTHON] if name == PYTHON else str(getattr(self.cell, name) or "cpu")


def _disputes(
    outcomes: Iterable[DataPoint],
    names: Sequence[str],
    machine: Callable[[DataPoint], Hashable] = lambda _: (),
) -> Iterator[tuple[DataPoint, DataPoint]]:
    """Each failure and pass of one script that share the releases of these packages."""
    groups: dict[Hashable, tuple[list[DataPoint], list[DataPoint]]] = defaultdict(lambda: ([], []))
    for each in outcomes:
        key = (each.cell.kind, machine(each), *(release(each.versions[name]) for name in names))
        groups[key][each.fails].append(each)
    return ((one, other) for passes, failures in groups.values() for one in failures for other in passes)


def settings_that_matter(outcomes: Sequence[DataPoint], packages: Sequence[str]) -> list[str]:
    """The machine and Python are blamed only where the packages are the same, so that none can be."""
    differences = [
        [name for name in SETTINGS if failure.setting(name) != passed.setting(name)]
        for failure, passed in _disputes(outcomes, packages)
    ]
    found: set[str] = set()
    for names in sorted(differences, key=len):
        if found.isdisjoint(names):
            found.update(names[:1])
    return [name for name in SETTINGS if name in found]


def find_causes(
    outcomes: Sequence[DataPoint], packages: Sequence[str], known: Iterable[str], settings: Sequence[str]
) -> list[str]:
    """The `known` causes and the packages with an edge of their own, or else all of them.

    No set of the causes' releases then both fails and passes, unless nothing tells the two apart.
    """

    def machine(outcome: DataPoint) -> Hashable:
        return tuple(map(outcome.setting, settings))

    def differing(pair: tuple[DataPoint, DataPoint]) -> set[str]:
        return {name for name in packages if len({release(each.versions[name]) for each in pair}) > 1}

    found = set(known)
    for name in packages:
        if any(map(differing, _disputes(outcomes, [each for each in packages if each != name], machine))):
            found.add(name)
    found = found or set(packages)
    found.update(*map(differing, _disputes(outcomes, sorted(found), machine)))
    return [name for name in packages if name in found]
