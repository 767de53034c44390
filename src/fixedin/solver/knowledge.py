"""All that advice rests on, gathered once: bugs' claims, what ran together, rules and releases."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, partial

from fixedin.catalogue.catalogue import Catalogue
from fixedin.catalogue.known_bug import KnownBug
from fixedin.environments import rules
from fixedin.ledger.status import PYTHON, Answer, Claims, Status, is_exact, status
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Verdict
from fixedin.model.workspace import Impact
from fixedin.solver import compatibility
from fixedin.solver.old.candidates import MAIN_PRICE, OTHER_PRICE, TORCH_PRICE, Price
from fixedin.solver.old.compatibility import (
    TORCH,
    Compatibility,
    Incompatibility,
    IncompatibilityCheck,
    SupportState,
    name_checks,
    rule_checks,
)
from fixedin.solver.old.solver import FORBIDDEN, Concern
from fixedin.workspace.release_table import ReleaseTable

# In the units of `Price`. A failed import is the least grave to suffer, but nobody would move into one.
WEIGHTS = {Impact.WRONG_RESULT: 100.0, Impact.CRASH: 40.0, Impact.IMPORT_ERROR: 200.0}
_CANNOT_RUN = 150.0
_LESS_KNOWN = 2.0
# For a pair with torch that was not seen to work. A new set should above all work; one in use is known to.
_UNPROVEN_CHOICE = {SupportState.WORKS: 1.5, SupportState.UNTESTED: 120.0}
_UNPROVEN_MOVE = {SupportState.WORKS: 0.0, SupportState.UNTESTED: 1.0, SupportState.DOUBTFUL: FORBIDDEN}
_UNLIKELY = 400.0


class Knowledge:
    def __init__(self, catalogue: Catalogue, further_checks: Iterable[IncompatibilityCheck] = ()) -> None:
        self.catalogue, self.workspaces, self.bugs = catalogue, catalogue.workspaces, catalogue.bugs
        self.rules, self.scripts, self.main_packages = (
            catalogue.rules,
            catalogue.scripts,
            catalogue.main_packages,
        )
        self.answers = catalogue.answers
        self.smoke_entries, self._further_checks = catalogue.smoke_entries, further_checks

    @classmethod
    def of_ledger(cls, ledger: Ledger, claims: Mapping[str, Claims] = {}) -> "Knowledge":
        return cls(Catalogue.of_ledger(ledger, claims))

    @property
    def table(self) -> ReleaseTable:
        return self.catalogue.releases

    @cached_property
    def compatibility(self) -> compatibility.Compatibility:
        return compatibility.compatibility_of(self.catalogue)

    @cached_property
    def _compatibility(self) -> Compatibility:
        paired = (k for k in self.bugs if TORCH in k.bug.axes and k.bug.axes[1:] and not k.bug.waive)
        entries = [*self.catalogue.smoke_entries, *(entry for known in paired for entry in known.entries)]
        return Compatibility(entries, self.scripts)

    @cached_property
    def checks(self) -> list[IncompatibilityCheck]:
        imports = name_checks(self.catalogue.histories)
        return [*self._compatibility.checks(), *rule_checks(self.rules), *imports, *self._further_checks]

    def price(self, name: str) -> Price:
        return TORCH_PRICE if name == TORCH else MAIN_PRICE if name in self.main_packages else OTHER_PRICE

    def declared_checks(self, versions: Mapping[str, str], python: str) -> list[IncompatibilityCheck]:
        """One for each requirement of or on a bug's package that these versions break."""

        def find(names: tuple[str, str], versions: Mapping[str, str]) -> Incompatibility | None:
            pair = {name: versions[name] for name in names}
            unmet = self.table.conflicts(pair, python)
            return Incompatibility(pair, str(unmet[0]), "declared") if unmet else None

        watched = {axis for known in self.bugs for axis in known.bug.axes}
        exact = {name: version for name, version in versions.items() if is_exact(version)}
        pairs = dict.fromkeys((u.need.name, u.package) for u in self.table.conflicts(exact, python))
        return [IncompatibilityCheck(pair, partial(find, pair)) for pair in pairs if watched & set(pair)]

    def incompatibilities(
        self, versions: Mapping[str, str], python: str | None = None
    ) -> list[Incompatibility]:
        """With a Python, broken requirements are among them."""
        checks = [*self.checks, *(self.declared_checks(versions, python) if python else ())]
        return list(filter(None, (check(versions) for check in checks)))

    def additions(self, versions: Mapping[str, str]) -> list[str]:
        """The requirements that the rules add to these versions."""
        exact = {name: version for name, version in versions.items() if is_exact(version)}
        return rules.additions(rules.holding(self.rules, exact), ())

    def concerns(
        self, python: str | None, in_use: Mapping[str, str] | None = None, ignored: Collection[str] = ()
    ) -> list[Concern]:
        """Bugs, incompatibilities and untried pairs: for a new set, or for a change of one in use."""
        before = None if in_use is None else self.answers(in_use, python)
        found = [
            Concern(
                known.bug.id,
                [name for name in known.claims.packages if name != PYTHON],
                partial(_bug_weight, known, python, before),
                needed=known.bug.axes,
                movable=[name for name in known.claims.causes if name != PYTHON],
                exits=partial(_passing_cells, known),
                may_forbid=False,
            )
            for known in self.bugs
            if known.bug.id not in ignored
        ]
        found += map(forbidding, self.checks)
        for name in sorted(self.main_packages.intersection(self._compatibility.packages)):
            weights = _UNPROVEN_CHOICE if in_use is None else _UNPROVEN_MOVE
            if in_use and self._unproven(name, weights, in_use) == FORBIDDEN:
                weights = dict.fromkeys(SupportState, 0.0)  # its user knows better than our doubts
            weigh = partial(self._unproven, name, weights)
            found.append(Concern("", (TORCH, name), weigh, movable=[name]))
        return found

    def _unproven(
        self, name: str, weights: Mapping[SupportState, float], versions: Mapping[str, str]
    ) -> float:
        if not (is_exact(versions.get(name, "")) and is_exact(versions.get(TORCH, ""))):
            return 0.0
        support = self._compatibility.support(name, versions[name], versions[TORCH])
        proven = support.measured and support.state is SupportState.WORKS
        return 0.0 if proven else weights.get(support.state, _UNLIKELY)


def forbidding(check: IncompatibilityCheck) -> Concern:
    return Concern("", check.packages, lambda versions: FORBIDDEN if check(versions) else 0.0)


def _bug_weight(
    known: KnownBug, python: str | None, before: Mapping[str, Answer] | None, versions: Mapping[str, str]
) -> float:
    """Only an all-clear lightens a bug: to leave it for versions that are untested gains nothing."""
    given = {name: versions[name] for name in known.claims.packages if name in versions}
    now = status(known.claims, given | {PYTHON: python} if python else given).status
    if now is Status.CLEAR:
        return 0.0
    was = Status.AFFECTED if before is None else getattr(before.get(known.bug.id), "status", Status.CLEAR)
    weight = WEIGHTS[known.bug.impact] if Status.AFFECTED in (was, now) else 0.0
    if now in (was, Status.AFFECTED):
        return weight
    # With one package, a script that cannot run only says that the release lacks the feature.
    return weight + (_CANNOT_RUN if now is Status.CANNOT_RUN and known.bug.axes[1:] else _LESS_KNOWN)


def _passing_cells(known: KnownBug) -> list[dict[str, str]]:
    return [entry.cell.pins for entry in known.entries if entry.verdict is Verdict.PASS]
