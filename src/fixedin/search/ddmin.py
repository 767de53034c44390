"""Find the fewest changes, among many, that turn a pass into a failure. Pure."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations

from msgspec import Struct

from fixedin.model.cells import Verdict
from fixedin.model.repeats import REPEATS, attempts_wanted

Changes = frozenset[str]
Unit = tuple[str, ...]  # changes that are expected to work only together
# The verdict with just these changes made, after this many runs in all.
Test = Callable[[Changes, int], Verdict]

_MOST_PAIRED = 8
_MOST_CAUSES = 4


class Cause(Struct, frozen=True, kw_only=True):
    """Changes that fail together, and do not with any one of them left out."""

    culprits: tuple[str, ...]
    carried: tuple[str, ...] = ()  # without these the culprits do not run, so nothing is known against them
    separable: bool = True  # each culprit was seen to matter: the rest passes without it

    @property
    def changes(self) -> Changes:
        return frozenset((*self.culprits, *self.carried))


def find_causes(units: Sequence[Unit], test: Test, repeats: int = REPEATS) -> list[Cause]:
    """Causes that are each enough, smallest first; none unless no change passes and all of them fail.

    A unit should come after those that it needs: then most mixtures that are tried can run.
    """
    asked = _Asked(test)
    while True:
        causes = _causes(units, asked)
        # Whatever an answer rests on is repeated. If that changes a verdict, the search goes round it.
        grounds = [cause.changes - {name} for cause in causes for name in ("", *cause.culprits)]
        if not asked.confirm([frozenset(), *grounds] if causes else [], repeats):
            return sorted(causes, key=lambda cause: len(cause.culprits))


class _Asked:
    def __init__(self, test: Test) -> None:
        self._test = test
        self._verdicts: dict[Changes, Verdict] = {}
        self._runs: dict[Changes, int] = {}

    def __call__(self, units: Iterable[Unit]) -> Verdict:
        changes = frozenset(chain(*units))
        if changes not in self._verdicts:
            self._verdicts[changes] = self._test(changes, 1)
        return self._verdicts[changes]

    def confirm(self, grounds: Iterable[Changes], repeats: int) -> bool:
        """Whether any verdict changed."""
        before = dict(self._verdicts)
        for changes in grounds:
            times = attempts_wanted(before.get(changes), repeats, flaky=Verdict.FLAKY in before.values())
            if self._runs.get(changes, 1) < times:
                self._verdicts[changes], self._runs[changes] = self._test(changes, times), times
        return before != self._verdicts


def _causes(units: Sequence[Unit], asked: _Asked) -> list[Cause]:
    causes: list[Cause] = []
    if asked([]) is not Verdict.PASS:
        return causes
    while len(causes) < _MOST_CAUSES and asked(units) is Verdict.FAIL:
        members: list[Unit] = [(name,) for name in chain(*_smallest(units, asked))]
        causes.append(_classified(_smallest(members, asked), asked))
        left = (tuple(name for name in unit if name not in causes[-1].changes) for unit in units)
        units = [unit for unit in left if unit]
    return causes


def _smallest(units: Sequence[Unit], asked: _Asked) -> list[Unit]:
    """`units` fails, and so does what is returned."""
    found: list[Unit] = []
    rest = list(units)
    while asked(found) is not Verdict.FAIL:
        rest, needed = _last_straw(found, rest, asked)
        found += needed
    while spare := next((unit for unit in found if asked(set(found) - {unit}) is Verdict.FAIL), None):
        found.remove(spare)
    return [unit for unit in units if unit in found]


def _last_straw(found: list[Unit], suspects: list[Unit], asked: _Asked) -> tuple[list[Unit], list[Unit]]:
    """Those that can be added to `found` with no failure, and the fewest that then bring it on."""
    # Where what was found cannot run yet, the search is for what it needs.
    harmless = (Verdict.PASS, asked(found))
    cleared: list[Unit] = []
    while len(suspects) > 1:
        for part in _parts(suspects):
            verdict = asked([*found, *cleared, *part])
            if verdict is Verdict.FAIL:
                suspects = part
                break
            if verdict in harmless:
                cleared += part
                suspects = [unit for unit in suspects if unit not in part]
                break
        else:
            break
    return cleared, suspects


def _parts(suspects: list[Unit]) -> Iterator[list[Unit]]:
    """Halves; then, for when those cannot run, ever smaller parts, and at last pairs."""
    size = len(suspects)
    while size > 1:
        size = (size + 1) // 2
        yield from (suspects[at : at + size] for at in range(0, len(suspects), size))
    if 2 < len(suspects) <= _MOST_PAIRED:
        yield from map(list, combinations(suspects, 2))


def _classified(members: list[Unit], asked: _Asked) -> Cause:
    names = tuple(chain(*members))
    culprits = tuple(name for name in names if asked(set(members) - {(name,)}) is Verdict.PASS)
    if not culprits:
        return Cause(culprits=names, separable=False)
    return Cause(culprits=culprits, carried=tuple(name for name in names if name not in culprits))
