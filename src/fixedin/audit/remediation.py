"""Changes that escape an environment's bugs, each with its reasons. Pure, but for a resolver passed in."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from fixedin.audit.environment import AuditedEnvironment
from fixedin.environments import rules
from fixedin.ledger.status import Status, is_exact
from fixedin.model.cells import Evidence
from fixedin.model.pythons import minor_of
from fixedin.model.versions import release
from fixedin.solver.knowledge import Knowledge, forbidding
from fixedin.solver.old.candidates import UNNAMED_PRICE, Candidates
from fixedin.solver.old.compatibility import TORCH, Incompatibility
from fixedin.solver.old.installs import pinned_enough
from fixedin.solver.old.solver import Solver, Versions
from fixedin.workspace.release_table import allows

# Each build of these works with one torch minor, whatever its metadata says.
COMPILED_FOR_TORCH = (
    *("torchvision", "torchaudio", "torchtext", "torchcodec", "xformers", "flash-attn", "apex", "vllm"),
    *("torch-scatter", "torch-sparse", "torch-cluster", "torch-spline-conv", "pyg-lib", "dgl", "natten"),
    *("mamba-ssm", "causal-conv1d", "mmcv", "mmcv-full", "detectron2", "pytorch3d", "auto-gptq"),
    "transformer-engine",
)
_CUDA_LIBRARY = re.compile(r"nvidia-.+-(cu\d+)")
_MOST_RETRIES = 4
_MOST_DOWNGRADES = 2  # for one bug; to take more of a stack back is worse than its workaround


class Remediation(Struct, frozen=True, kw_only=True):
    change: dict[str, str]  # applied whole
    reasons: dict[str, str]  # for each package of the change
    pins: dict[str, str]  # further requirements that matrix.yaml's rules call for, each with its reason
    removes: tuple[str, ...]  # pins to take out: the CUDA libraries of the old torch
    lifts: tuple[str, ...]  # the file's own bounds that must go
    escapes: tuple[str, ...]
    inferred: tuple[str, ...]  # of those, the bugs that were not run at exactly the new versions
    simulated: tuple[str, ...]  # of those, the bugs for which only a stand-in was run
    enters: tuple[str, ...]  # bugs that the new versions have, and the old ones were not known to
    untested: tuple[str, ...]  # other bugs that the old versions were clear of, and the new ones may not be
    incompatible: tuple[Incompatibility, ...]  # what still does not run afterwards
    warnings: tuple[str, ...]
    needs_python: str  # what the new releases ask for, where the listing names no Python
    checked: tuple[str, ...]  # packages known to accept the change
    unverified: tuple[str, ...]  # packages whose requirements are not in the table
    resolved: bool = False  # uv resolved the whole file with it


# Takes an environment, a change, further requirements and the held packages. Gives every version, or why not.
Resolve = Callable[[AuditedEnvironment, Mapping[str, str], Sequence[str], Collection[str]], Versions | str]


class Remedies:
    def __init__(
        self,
        knowledge: Knowledge,
        environment: AuditedEnvironment,
        *,
        held: Collection[str] = (),
        ignored: Collection[str] = (),
        resolve: Resolve | None = None,
    ) -> None:
        self._knowledge, self._environment, self._resolve = knowledge, environment, resolve
        self._start, self._table = environment.versions, knowledge.table
        self._held, self._ignored = {*held, *environment.listing.checkouts}, ignored
        self._python = environment.listing.python
        self._before = knowledge.answers(self._start, self._python)
        self._concerns = knowledge.concerns(self._python, self._start, ignored)
        self._concerns += map(forbidding, knowledge.declared_checks(self._start, environment.python))
        self._described: dict[frozenset[tuple[str, str]], Remediation | None] = {}
        self._solver = cache(self._make_solver)
        self.rejected: list[str] = []  # what the resolver said of the changes that it refused

    def for_all(self) -> Remediation | None:
        """One change that escapes whatever is worth the moves, within the file's own bounds."""
        return self._first_offered(lambda solver: solver.improve(self._start), bounded=True)

    def for_bug(self, bug: str) -> Remediation | None:
        """The least change that escapes it: within the file's own bounds, or else beyond them."""
        target = next(concern for concern in self._concerns if concern.name == bug)
        has_bounds = self._environment.limits.keys() & self._start.keys()
        for bounded in (True, False) if has_bounds else (True,):
            found = self._first_offered(lambda solver: solver.escape(target), bounded=bounded)
            if found and bug in found.escapes and self._downgrades(found) <= _MOST_DOWNGRADES:
                return found
        return None

    def for_pins(self, pins: Mapping[str, str]) -> Remediation:
        """These moves, and those that the packages' own requirements force."""
        solver = Solver(self._candidates({}, self._held, floors=False))
        goal = solver.moved(self._start, pins) or self._start | dict(pins)
        found = self._describe(goal, dict.fromkeys(pins, "") | self._moved(goal))
        return replace(found, reasons=found.reasons | dict.fromkeys(pins, "as asked"))

    def obstacles(self, fixes: Mapping[str, str]) -> Iterator[str]:
        """The plain reasons for which these releases are not offered."""
        python = self._environment.python
        for name, version in fixes.items():
            row = self._table.release(name, version)
            if name in self._held:
                yield f"{name} is {'a checkout' if name in self._environment.listing.checkouts else 'held'}"
            elif row and row.pythons[0] > minor_of(python):
                yield f"{name} {version} needs Python 3.{row.pythons[0]} or later, not {python}"

    def _first_offered(
        self, solve: Callable[[Solver], Versions | None], *, bounded: bool
    ) -> Remediation | None:
        """Where the resolver refuses a change, the package that led it is held and another is sought."""
        held = frozenset(self._held)
        for _ in range(_MOST_RETRIES if self._resolve else 1):
            goal = solve(self._solver(bounded, held))
            if goal is None or goal == self._start:
                return None
            if found := self._offer(goal):
                return found
            held |= set(list(self._describe(goal, self._moved(goal)).change)[:1])
        return None

    def _candidates(
        self, limits: Mapping[str, str], held: Collection[str], floors: bool = True
    ) -> Candidates:
        named = {*self._environment.given, *self._environment.loose, *self._knowledge.main_packages}
        prices = {n: self._knowledge.price(n) if n in named else UNNAMED_PRICE for n in self._start}
        python = self._environment.python
        return Candidates(
            self._table, python, self._start, limits=limits, held=held, prices=prices, floors=floors
        )

    def _make_solver(self, bounded: bool, held: frozenset[str]) -> Solver:
        return Solver(self._candidates(self._environment.limits if bounded else {}, held), self._concerns)

    def _moved(self, goal: Versions) -> Versions:
        """Those of the packages that the file names, each with the version that it leaves."""
        named = (*self._environment.given, *self._environment.loose)
        return {n: self._start[n] for n in named if goal.get(n, self._start[n]) != self._start[n]}

    def _downgrades(self, found: Remediation) -> int:
        before = {name: self._start.get(name, "") for name in found.change}
        return sum(is_exact(old) and release(found.change[n]) < release(old) for n, old in before.items())

    def _offer(self, goal: Versions) -> Remediation | None:
        key = frozenset(goal.items())
        if key not in self._described:
            self._described[key] = self._confirmed(goal)
        return self._described[key]

    def _confirmed(self, goal: Versions) -> Remediation | None:
        environment, changed = self._environment, self._moved(goal)
        if environment.listing.to_install or environment.loose:
            pinned = dict.fromkeys((*environment.given, *changed))
            further, taken = pinned_enough(
                self._table,
                environment.python,
                goal,
                pinned,
                environment.loose,
                environment.limits,
                self._concerns,
            )
            changed |= further
            goal = taken if environment.listing.to_install else {n: taken.get(n, v) for n, v in goal.items()}
        found = self._describe(goal, changed)
        if not found.change or self._resolve is None:
            return found if found.change else None
        locked = self._resolve(environment, found.change, list(found.pins), self._held)
        if not isinstance(locked, str):
            goal = goal | {name: version for name, version in locked.items() if name in goal}
            forced = [n for n in environment.listing.versions if n in environment.given and n in locked]
            changed |= {n: self._start[n] for n in forced if release(locked[n]) != release(self._start[n])}
            again = self._describe(goal, changed)
            if len(again.incompatible) <= len(found.incompatible):
                return replace(again, resolved=True, unverified=(), checked=tuple(sorted(locked)))
            locked = next(each.reason for each in again.incompatible if each not in found.incompatible)
        self.rejected.append(f"{' '.join(f'{n}=={v}' for n, v in found.change.items())}: {locked}")
        return None

    def _describe(self, goal: Versions, changed: Versions) -> Remediation:
        """`changed` gives each package of the change the version that it would have without it."""
        environment, table = self._environment, self._table
        after = self._knowledge.answers(goal, self._python)
        was = {bug: self._before[bug].status if bug in self._before else Status.CLEAR for bug in after}
        steps = {bug: (was[bug], after[bug].status) for bug in after if bug not in self._ignored}
        escapes = [bug for bug, step in steps.items() if step == (Status.AFFECTED, Status.CLEAR)]
        reasons = {name: self._reason(name, old, goal, escapes) for name, old in changed.items()}
        order = sorted(reasons, key=lambda name: (not reasons[name].startswith("fixes"), name != TORCH, name))
        change = {name: goal[name] for name in order}
        named = {*environment.listing.versions, *environment.listing.unpinned, *change}
        rows = {n: table.release(n, goal[n]) for n in named if is_exact(goal.get(n, ""))}
        # A lock stores the requirements of a bug's own packages, so none there means that they have none.
        axes = {axis for known in self._knowledge.bugs for axis in known.bug.axes}
        checked = {name for name, row in rows.items() if row and (row.needs is not None or name in axes)}
        oldest = max((row.pythons[0] for name in change if (row := rows[name])), default=0)
        is_news = oldest and allows(environment.listing.python_range, f"3.{oldest - 1}.99")
        return Remediation(
            change=change,
            reasons={name: reasons[name] for name in change},
            pins=dict(self._pins(goal, change)),
            removes=tuple(self._old_cuda_libraries(change)),
            lifts=tuple(
                name + limit
                for name, limit in environment.limits.items()
                if name in change and not allows(limit, change[name])
            ),
            escapes=tuple(escapes),
            inferred=tuple(bug for bug in escapes if after[bug].inferred),
            simulated=tuple(bug for bug in escapes if after[bug].evidence is Evidence.SIMULATED),
            enters=tuple(
                bug for bug, (old, new) in steps.items() if new is Status.AFFECTED and old is not new
            ),
            untested=tuple(
                bug
                for bug, (old, new) in steps.items()
                if new in (Status.UNTESTED, Status.CANNOT_RUN) and old in (Status.CLEAR, Status.AFFECTED)
            ),
            incompatible=tuple(self._knowledge.incompatibilities(goal, environment.python)),
            warnings=tuple(self._warnings(change)),
            needs_python=f">=3.{oldest}" if is_news and not self._python else "",
            checked=tuple(sorted(checked)),
            unverified=tuple(sorted(named - checked)),
        )

    def _reason(self, name: str, old: str, goal: Versions, escapes: Sequence[str]) -> str:
        """Found by taking this one move back, and seeing what goes wrong."""
        back = goal | {name: old}
        worse = [c.name for c in self._concerns if name in c.packages and c.weight(back) > c.weight(goal) + 1]
        if fixed := [bug for bug in escapes if bug in worse]:
            return f"fixes {', '.join(fixed)}"
        for unmet in self._solver(True, frozenset(self._held)).unmet(back, name):
            return str(unmet)
        remaining = self._knowledge.incompatibilities(goal)
        for found in self._knowledge.incompatibilities(back):
            if name in found.packages and found not in remaining:
                others = " and ".join(f"{n} {v}" for n, v in found.packages.items() if n != name)
                return f"{name} {back[name]} does not work with {others}"
        if avoided := [bug for bug in worse if bug]:
            return f"stays clear of {', '.join(avoided)}"
        if worse:
            return "it is known to run beside the other versions"
        return "uv moves it with the others" if self._resolve else "the other moves need it"

    def _pins(self, goal: Versions, change: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        """What the rules add, where the change has a part in the rule and the file does not see to it."""
        exact = {name: version for name, version in goal.items() if is_exact(version)}
        earlier = self._knowledge.additions(self._start)
        for rule in rules.holding(self._knowledge.rules, exact):
            for added in rule.add:
                name = rules.name_of(added)
                if not change.keys() & {name, *map(rules.name_of, rule.when)}:
                    continue
                if not rules.parse(added).specifier:
                    due = name not in goal and added not in earlier
                else:
                    due = name in change or not (name in self._environment.given and name in exact)
                if due and name not in self._held:
                    yield added, rule.why

    def _old_cuda_libraries(self, change: Mapping[str, str]) -> list[str]:
        """Those of two CUDA majors have different names, and yet overwrite each other's files."""

        def majors(version: str) -> set[str]:
            needs = self._table.needs(TORCH, version, self._environment.python)
            return {found[1] for need in needs if (found := _CUDA_LIBRARY.fullmatch(need.name))}

        old = majors(self._start.get(TORCH, "")) - majors(change[TORCH]) if TORCH in change else set()
        named = (_CUDA_LIBRARY.fullmatch(name) for name in self._environment.listing.versions)
        return [found[0] for found in named if found and found[1] in old]

    def _warnings(self, change: Mapping[str, str]) -> Iterator[str]:
        listing, old = self._environment.listing, self._start.get(TORCH, "")
        if TORCH not in change or not is_exact(old):
            return
        old_minor, new_minor = (".".join(map(str, release(v).release[:2])) for v in (old, change[TORCH]))
        for name in (*listing.versions, *listing.unpinned) if old_minor != new_minor else ():
            is_compiled = name in COMPILED_FOR_TORCH or re.search(
                r"pt\d|torch\d", listing.builds.get(name, "")
            )
            follows = name in change or (self._table.is_whole(name) and name in self._environment.loose)
            if is_compiled and not follows:
                yield f"{name} is built for torch {old_minor}: get or compile one for {new_minor}."
        if build := listing.builds.get(TORCH):
            yield f"The file takes torch's +{build} build: check that its index has one of {change[TORCH]}."
