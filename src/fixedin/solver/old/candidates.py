"""The releases that a package may move to, and what each move costs. Pure."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache

from msgspec import Struct

from fixedin.ledger.status import is_exact
from fixedin.model.versions import release
from fixedin.workspace.release_table import Need, ReleaseTable, allows, parsed_specifier

USUAL_PYTHON = 11  # the minor that is assumed, or the nearest to it that fits


class Price(Struct, frozen=True):
    """What it costs to move a package: at all, and for each minor release passed upwards or downwards."""

    move: float
    up: float
    down: float
    month_back: float = 0  # in place of `down`, where that comes to more


TORCH_PRICE = Price(10, 1, 8)
MAIN_PRICE = Price(3, 0.3, 3, 4)  # a package that the workspace is about
OTHER_PRICE = Price(2, 0.1, 1)
UNNAMED_PRICE = Price(0.5, 0.02, 0.05)  # one that the user left to the installer
_DOWNGRADE = 2


class Candidates:
    def __init__(
        self,
        table: ReleaseTable,
        python: str,
        start: Mapping[str, str],
        *,
        limits: Mapping[str, str] = {},
        held: Collection[str] = (),
        prices: Mapping[str, Price] = {},
        floors: bool = True,
    ) -> None:
        """`limits` are specifiers. With `floors`, the floors that extras set count as requirements."""
        self.start, self.held = dict(start), frozenset(held)
        self.dependants = table.dependants
        self._table, self._python, self._limits, self._prices = table, python, limits, prices
        self.needs = table.bounds(python, floors)
        self._costs = cache(self._priced)

    def can_add(self, name: str) -> bool:
        return self._table.is_whole(name)

    def may_move(self, moves: Mapping[str, str]) -> bool:
        return all(self.start.get(n) == v or v in self._costs(n) for n, v in moves.items())

    def cost(self, name: str, version: str) -> float:
        return self._costs(name).get(version, 0.0)

    def of(self, name: str, fits: Callable[[str], bool], asked: Iterable[Need] = ()) -> Iterator[str]:
        """The releases that fit, cheapest first, and only one of each minor."""
        if name not in self._table:
            # Such as torch's CUDA libraries: a requirement's own bound is the only release known to exist.
            clauses = (clause for need in asked for clause in parsed_specifier(need.specifier))
            bounds = {c.version.removesuffix(".*") for c in clauses if c.operator in ("==", ">=", "~=")}
            allowed = (v for v in bounds if name not in self.held and allows(self._limits.get(name, ""), v))
            yield from filter(fits, sorted(allowed, key=release))
            return
        seen = set()
        for version in self._costs(name):
            series = _series(version) if self._table.is_whole(name) else version
            if series not in seen and fits(version):
                seen.add(series)
                yield version

    def _priced(self, name: str) -> dict[str, float]:
        """Cheapest first."""
        start = self.start.get(name, "")
        if name in self.held:
            return {}
        versions = self._table.installable(name, self._python, self._limits.get(name, ""))
        if name not in self.start:
            return {version: 0.001 * at for at, version in enumerate(reversed(versions))}
        price = self._prices.get(name, OTHER_PRICE)
        if not is_exact(start):
            return {version: price.move + _DOWNGRADE + 0.001 * at for at, version in enumerate(versions)}
        here = bisect_left(versions, release(start), key=release)
        minors = {each: at for at, each in enumerate(sorted({*map(_series, versions), _series(start)}))}
        costs = {}
        for at, version in enumerate(versions):
            way = minors[_series(version)] - minors[_series(start)]
            # Whoever changes minor may as well take its last patch.
            patch = 0.0001 * (abs(at - here) if way == 0 else len(versions) - at)
            down = _DOWNGRADE * (price is not UNNAMED_PRICE) - price.down * way
            if way < 0 and price.month_back:
                down = max(down, price.month_back * self._table.days_apart(name, start, name, version) / 30)
            costs[version] = price.move + patch + (down if at < here else price.up * way)
            if at == here and release(version) == release(start):
                costs[version] = 0.0
        return dict(sorted(costs.items(), key=lambda pair: pair[1]))


@cache
def _series(version: str) -> tuple[int, ...]:
    return (*release(version).release, 0)[:2]


def likely_python(table: ReleaseTable, specifiers: Mapping[str, str], allowed: str = "") -> str:
    """The Python nearest to the usual one on which the most of these packages can be installed."""
    spans = []
    for name, text in specifiers.items():
        if is_exact(text):
            spans.append([each.pythons for each in filter(None, [table.release(name, text)])])
        else:
            spans.append([each.pythons for each in table.releases(name) if allows(text, each.version)])

    def rank(minor: int) -> tuple[bool, int, int]:
        unfit = sum(not any(low <= minor <= high for low, high in each) for each in spans)
        return not allows(allowed, f"3.{minor}.99"), unfit, abs(minor - USUAL_PYTHON)

    return f"3.{min(range(7, 20), key=rank)}"
