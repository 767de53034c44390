"""The releases that fix a bug, each with what else the move to it brings."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from msgspec import Struct

from fixedin.model.cells import Evidence, Verdict
from fixedin.model.versions import in_order, version_key
from fixedin.model.workspace import Bug, Impact
from fixedin.reports.bug_view import AFFECTED, CLEAR, BugView, Phrase
from fixedin.reports.compatibility import SmokeView
from fixedin.reports.grids import Flip, consecutive
from fixedin.reports.wording import FAILS, WORKS, simulated_mark
from fixedin.solver.compatibility import TORCH
from fixedin.util.text import span


class Caveat(Struct, frozen=True):
    words: str
    bugs: Sequence[Bug] = ()  # the words lead up to them


class Fix(Struct, frozen=True):
    phrase: Phrase
    caveats: list[Caveat]


def edge_marks(view: BugView, edge: Flip) -> str:
    """Such as " (unconfirmed) (simulated)"."""
    simulated = all(square.simulated for square in edge.squares)
    passing = edge.release if edge.look == CLEAR else edge.before
    unconfirmed = "" if view.findings.is_confirmed(edge.package, passing) else " (unconfirmed)"
    return unconfirmed + simulated_mark(Evidence.SIMULATED if simulated else None)


def usable(edge: Flip, smokes: Sequence[SmokeView]) -> list[str]:
    """The releases from a fix on, from the first that passed beside its companions or may work there."""
    cells = (entry for square in edge.squares for entry in square.entries)
    passed = {entry.cell.pins.get(edge.package) for entry in cells if entry.verdict is Verdict.PASS}
    own = [smoke for smoke in smokes if {smoke.package, TORCH} == {edge.package, edge.companion}]

    def fails(release: str) -> bool:
        pairs = [{edge.package: release, edge.companion or "": each} for each in edge.companions]
        looks = {smoke.read(pair).look for smoke in own for pair in pairs}
        return FAILS in looks and WORKS not in looks and release not in passed

    return list(dropwhile(fails, edge.onward))


def _is_brought(other: BugView, fix: Flip, release: str) -> bool:
    """Whether a release has another bug that the last release before the fix lacked."""
    return any(
        (start.package, start.look) == (fix.package, AFFECTED)
        and release in start.onward
        and version_key(start.release) > version_key(fix.before)
        for start in other.edges
    )


def _caveats(
    view: BugView, edge: Flip, release: str, bugs: Sequence[BugView], smokes: Sequence[SmokeView]
) -> Iterator[Caveat]:
    name = edge.package
    if release != edge.release and view.releases.is_yanked(name, edge.release):
        yield Caveat(f"{name} {edge.release} has the fix too, but is yanked.")
    later = (each for each in view.edges if each.package == name and each.look == AFFECTED)
    if back := next((each for each in later if version_key(each.release) > version_key(release)), None):
        yield Caveat(f"The bug is back in {name} {back.release}.")
    brought = [other.bug for other in bugs if other is not view and _is_brought(other, edge, release)]
    if brought:
        words = f"It brings {len(brought)} other bugs" if brought[1:] else "It brings another bug"
        yield Caveat(words, sorted(brought, key=lambda bug: list(Impact).index(bug.impact)))
    # What stands in the way of those who were seen to have the bug.
    sufferers = [
        entry.cell.pins
        for entry, versions in view.cells
        if entry.verdict is Verdict.FAIL
        and name in entry.cell.pins
        and version_key(versions[name]) < version_key(release)
    ]
    others = {pin for pins in sufferers for pin in pins.items() if pin[0] != name}
    unmet = (each for pin in others for each in view.releases.table.conflicts(dict([pin, (name, release)])))
    for words in sorted({str(each) for each in unmet if str(each).startswith(f"{name} ")}):
        yield Caveat(f"{words}.")
    for smoke in smokes:
        other = smoke.package if name == TORCH else TORCH
        if name not in smoke.grid.axes or other == name or (name == TORCH and other != edge.companion):
            continue
        tried = in_order(version for package, version in others if package == other)
        tried = [each for each in tried if other != edge.companion or each in edge.companions]
        failing = [
            at for at, each in enumerate(tried) if smoke.read({name: release, other: each}).look == FAILS
        ]
        if words := ", ".join(span(tried[own[0]], tried[own[-1]]) for own in consecutive(failing)):
            yield Caveat(f"{name} {release} with {other} {words} fails the smoke test of {smoke.package}.")


def fixes(view: BugView, bugs: Sequence[BugView], smokes: Sequence[SmokeView]) -> list[Fix]:
    """Alternatives. Where a package has several, each says beside which releases it is the fix."""
    found = []
    ends = [edge for edge in view.edges if edge.look == CLEAR]
    for edge in ends:
        if not (releases := usable(edge, smokes)):
            continue
        release = min(releases, key=lambda each: view.releases.is_yanked(edge.package, each))
        beside = "" if view.is_whole(edge) else f"with {edge.companion} {edge.beside}"
        phrase = Phrase(
            f"{edge.package} {view.releases.label(edge.package, release)}",
            (beside + edge_marks(view, edge)).strip(),
        )
        found.append(Fix(phrase, list(_caveats(view, edge, release, bugs, smokes))))
    return found
