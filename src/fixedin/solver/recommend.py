"""Choose a set of releases that work together: the newest, less what is known to go wrong. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct

from fixedin.environments import rules
from fixedin.ledger.status import Status
from fixedin.model.cells import Verdict
from fixedin.model.versions import release
from fixedin.model.workspace import Impact
from fixedin.solver.candidates import UNNAMED_PRICE, Candidates, likely_python
from fixedin.solver.compatibility import TORCH, SupportState, has_releases
from fixedin.solver.installs import install, pinned_enough
from fixedin.solver.knowledge import Knowledge
from fixedin.solver.solver import Concern, Solver, Versions
from fixedin.util.errors import NEEDS_ATTENTION, FixedinError, InputError
from fixedin.util.names import suggestion
from fixedin.workspace.release_table import ReleaseTable, minor_of

_ROUNDS = 3  # a rule may add a package of which another rule speaks
_A_DAY_APART = 0.1  # in the units of `Price`


class NoWorkingSet(FixedinError):
    """The question is sound, and has no answer."""

    exit_code = NEEDS_ATTENTION


class Recommendation(Struct, frozen=True, kw_only=True):
    requirements: list[str]  # "torch==2.1.2"
    evidence: str  # "measured" where these very releases ran together, otherwise "inferred"
    bugs: list[str]  # that affect the set, gravest first
    untested: list[str]  # bugs that may
    python: str
    reasons: dict[str, str]  # by package: what it rests on, or why it is there


def recommend(
    knowledge: Knowledge,
    packages: Sequence[str],
    hold: Mapping[str, str] = {},
    python: str | None = None,
    limits: Mapping[str, str] = {},
) -> Recommendation:
    """`limits` are specifiers. Raises InputError for an unknown package or release, and NoWorkingSet."""
    table, named = knowledge.table, list(dict.fromkeys((*hold, *packages)))
    hold = _validated(table, named, hold, python)
    python = python or _python_for(table, named, hold, limits)
    concerns = [*knowledge.concerns(python), *_contemporaries(knowledge, named)]
    limits = dict(limits)
    wanted = sorted(named, key=lambda name: name != TORCH)
    for _ in range(_ROUNDS):
        newest = install(table, python, hold, wanted, limits, floors=True)
        newest = newest or install(table, python, hold, wanted, limits)
        if newest is None or table.conflicts(newest, python):
            why = "; ".join(map(str, table.conflicts(hold, python))) or "no releases accept each other"
            raise NoWorkingSet(f"There is no such set for Python {python}: {why}.", "Hold fewer packages.")
        prices = {n: knowledge.price(n) if n in (*named, TORCH) else UNNAMED_PRICE for n in newest}
        candidates = Candidates(table, python, newest, limits=limits, held=hold, prices=prices)
        best = Solver(candidates, concerns).improve(newest)
        added = {rules.name_of(each): each for each in knowledge.additions(best)}
        if not (missing := [name for name in added if name not in best and table.is_whole(name)]):
            break
        wanted += missing
        limits |= _as_in_cells(knowledge, best, missing)
    for found in knowledge.incompatibilities(best):
        raise NoWorkingSet(f"No such set is free of known trouble: {found.reason}", "Hold fewer packages.")
    shown = list(dict.fromkeys(name for name in (TORCH, *named, *added) if name in best))
    further, taken = pinned_enough(table, python, best, shown, wanted, limits, concerns)
    reasons = {name: _reason(knowledge, name, taken) for name in shown}
    reasons |= dict.fromkeys(further, "a newer release is known to go wrong here")
    for rule in rules.holding(knowledge.rules, taken):
        reasons |= {rules.name_of(each): rule.why for each in rule.add if rules.name_of(each) not in named}
    answers = knowledge.answers(taken, python)
    impacts = {known.bug.id: known.bug.impact for known in knowledge.bugs}
    ranked = sorted(answers, key=lambda bug: list(Impact).index(impacts[bug]))
    return Recommendation(
        requirements=[
            *(f"{name}=={taken[name]}" for name in (*shown, *further)),
            *(text for name, text in added.items() if name not in best),
        ],
        evidence="measured" if _ran_together(knowledge, named, taken) else "inferred",
        bugs=[bug for bug in ranked if answers[bug].status is Status.AFFECTED],
        untested=[bug for bug in ranked if answers[bug].status is Status.UNTESTED],
        python=python,
        reasons={name: reason for name, reason in reasons.items() if reason},
    )


def _validated(
    table: ReleaseTable, named: Sequence[str], hold: Mapping[str, str], python: str | None
) -> dict[str, str]:
    """The held releases, as the table spells them."""
    for name in named:
        if name not in table:
            close = suggestion(name, table.packages)
            hint = close if "mean" in close else f"In a workspace, `fixedin releases {name}` adds it."
            raise InputError(f"The table of releases has no package {name!r}.", hint)
    spelt = {}
    for name, version in hold.items():
        if (found := table.release(name, version)) is None:
            known = [each.version for each in table.releases(name)]
            at = sum(release(each) < release(version) for each in known)
            hint = f"The nearest are {', '.join(known[max(at - 2, 0) : at + 2])}."
            raise InputError(f"The table of releases has no {name} {version}.", hint)
        if python and not found.pythons[0] <= minor_of(python) <= found.pythons[1]:
            nearest = likely_python(table, {name: version})
            raise NoWorkingSet(f"{name} {version} does not install on Python {python}.", f"Try {nearest}.")
        spelt[name] = found.version
    return spelt


def _python_for(
    table: ReleaseTable, named: Sequence[str], hold: Mapping[str, str], limits: Mapping[str, str]
) -> str:
    """The likely Python, or the one before it where only that has the releases that accept what is held."""
    likely = likely_python(table, {name: limits.get(name, "") for name in named} | dict(hold))
    options = (likely, f"3.{minor_of(likely) - 1}") if hold else ()
    return next((each for each in options if install(table, each, hold, named, limits)), likely)


def _contemporaries(knowledge: Knowledge, named: Sequence[str]) -> Iterator[Concern]:
    """A package that has no smoke test of its own is safest beside the releases of its own time."""
    table = knowledge.table

    def gap(name: str, other: str, versions: Mapping[str, str]) -> float:
        days = table.days_apart(name, versions[name], other, versions[other])
        # What runs on a torch mostly runs on later ones.
        return _A_DAY_APART * max(0, days - 365 if other == TORCH else abs(days) - 120)

    for name in sorted(set(named) - {TORCH, *(test.smoke for test in knowledge.scripts.values())}):
        needed = {need.name for need in table.packages[name].needs if not need.optional}
        for other in sorted(needed & knowledge.main_packages):
            yield Concern("", (name, other), partial(gap, name, other), movable=[name])


def _as_in_cells(knowledge: Knowledge, versions: Versions, names: Sequence[str]) -> dict[str, str]:
    """Limits for what a rule adds with no bound: cells get it as of the date of their pins."""
    table, limits = knowledge.table, {}
    for rule in rules.holding(knowledge.rules, versions):
        pinned = {TORCH, *map(rules.name_of, rule.when)} & versions.keys()
        day = max(table.released(name, versions[name]) for name in pinned)
        for name in (each for each in rule.add if each in names):
            if older := [each.version for each in table.releases(name) if "" < each.date <= day]:
                limits[name] = f"<={older[-1]}"
    return limits


def _reason(knowledge: Knowledge, name: str, versions: Mapping[str, str]) -> str:
    if name == TORCH or TORCH not in versions:
        return ""
    support = knowledge.compatibility.support(name, versions[name], versions[TORCH])
    if support.state is SupportState.WORKS:
        return support.reason
    return "not run with this torch; it meets the declared requirements"


def _ran_together(knowledge: Knowledge, named: Sequence[str], versions: Mapping[str, str]) -> bool:
    """Whether one cell had all of these releases, and each passed its smoke test with this torch."""
    names = {*named, *({TORCH} & versions.keys())}
    for name in names & knowledge.compatibility.smoke_tested:
        support = knowledge.compatibility.support(name, versions[name], versions.get(TORCH, ""))
        if not (support.measured and support.state is SupportState.WORKS):
            return False
    wanted = {name: versions[name] for name in names}
    smokes = (e for e in knowledge.smoke_entries if e.verdict is Verdict.PASS)
    bugs = (e for known in knowledge.bugs for e in known.entries if e.verdict.decisive)
    return any(has_releases(entry.cell.pins, wanted) for entry in (*smokes, *bugs))
