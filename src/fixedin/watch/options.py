"""Reading watch's own options. Pure."""

from collections.abc import Sequence

from packaging.utils import canonicalize_name

from fixedin.model.workspace import Bug, Workspace
from fixedin.planning.selection import Selection
from fixedin.util.names import known_id, unknown
from fixedin.watch.events import EventKind

NEVER = "never"


def failing_kinds(texts: Sequence[str]) -> set[EventKind]:
    names = [name for text in texts for name in text.lower().replace(",", " ").split()]
    for name in names:
        if name not in (*EventKind, NEVER):
            raise unknown("event", name, [*EventKind, NEVER])
    return (
        {EventKind(name) for name in names if name != NEVER}
        if names
        else {EventKind.REGRESSED, EventKind.BROKE}
    )


def chosen(
    workspace: Workspace, selection: Selection, packages: Sequence[str]
) -> tuple[tuple[Bug, ...], tuple[str, ...]]:
    """The bugs to watch, and the axes. A shard takes whole bugs, since an event rests on a bug's history."""
    names = {known_id("bug", name, workspace.bugs) for name in selection.bugs} or workspace.bugs.keys()
    bugs = [workspace.bugs[name] for name in sorted(names)]
    axes = tuple(str(canonicalize_name(name.strip())) for name in packages)
    known = {axis for bug in bugs for axis in bug.axes}
    for name in axes:
        if name not in known:
            raise unknown("package", name, sorted(known))
    bugs = [bug for bug in bugs if not axes or set(axes) & set(bug.axes)]
    index, count = selection.shard or (1, 1)
    return tuple(bugs[index - 1 :: count]), axes
