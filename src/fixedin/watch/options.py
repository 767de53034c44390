"""Reading watch's own options. Pure."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from packaging.utils import canonicalize_name

from fixedin.model.aliases import bug_ids, current_id
from fixedin.model.workspace import Bug, Workspace
from fixedin.planning.selection import Selection
from fixedin.util.names import unknown
from fixedin.watch.events import Event, EventKind

NEVER = "never"


class Scope(Struct, frozen=True, kw_only=True):
    """What one watch is asked to cover."""

    bugs: tuple[Bug, ...]
    packages: tuple[str, ...] = ()  # only these axes, and no other kind of cell
    dependents_of: tuple[str, ...] = ()  # the packages whose releases may break or be broken by others
    prereleases: bool = False
    latest: bool = True
    deadline: float | None = None  # time.monotonic
    to_send: bool = False  # whether events wait for a webhook or an issue
    require_gpu: bool = False

    def covers(self, event: Event) -> bool:
        if event.measured:
            return not set(event.measured.prediction.pair).isdisjoint(self.dependents_of)
        return any(bug.id == event.bug for bug in self.bugs)

    def axes_of(self, bug: Bug) -> list[str]:
        return [axis for axis in bug.axes if not self.packages or axis in self.packages]


def failing_kinds(texts: Sequence[str]) -> set[EventKind]:
    names = [name for text in texts for name in text.lower().replace(",", " ").split()]
    for name in names:
        if name not in (*EventKind, NEVER):
            raise unknown("event", name, [*EventKind, NEVER])
    if not names:
        return {EventKind.REGRESSED, EventKind.BROKE}
    return {EventKind(name) for name in names if name != NEVER}


def watches_dependents(selection: Selection) -> bool:
    """Not where bugs are named. Of several shards the first does, as each would read the same releases."""
    return not selection.bugs and (selection.shard is None or selection.shard[0] == 1)


def chosen(
    workspace: Workspace, selection: Selection, packages: Sequence[str], others: Collection[str]
) -> tuple[tuple[Bug, ...], tuple[str, ...]]:
    """The bugs to watch, and the packages, each an axis or one of `others`.

    A shard takes whole bugs, since an event rests on a bug's history.
    """
    ids = bug_ids(workspace.bugs.values())
    names = {current_id(name, ids) for name in selection.bugs} or workspace.bugs.keys()
    bugs = [workspace.bugs[name] for name in sorted(names)]
    axes = tuple(str(canonicalize_name(name.strip())) for name in packages)
    known = {axis for bug in bugs for axis in bug.axes}.union(others)
    for name in axes:
        if name not in known:
            raise unknown("package", name, sorted(known))
    bugs = [bug for bug in bugs if not axes or set(axes) & set(bug.axes)]
    index, count = selection.shard or (1, 1)
    return tuple(bugs[index - 1 :: count]), axes
