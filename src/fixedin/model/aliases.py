"""A bug's earlier ids. They keep working wherever a user names a bug."""

from collections.abc import Collection, Iterable, Mapping

from fixedin.model.workspace import Bug
from fixedin.util.errors import InputError
from fixedin.util.names import typed_id, unknown, valid_id


def bug_ids(bugs: Iterable[Bug]) -> dict[str, str]:
    """Each id and alias, with the id that it stands for. An id wins over another workspace's alias."""
    aliases, ids = {}, {}
    for bug in bugs:
        aliases.update(dict.fromkeys(bug.aliases, bug.id))
        ids[bug.id] = bug.id
    return aliases | ids


def current_id(typed: str, ids: Mapping[str, str]) -> str:
    """The id of the bug that a user named."""
    name = valid_id(typed_id(typed))
    if name not in ids:
        raise unknown("bug", name, ids.values())
    return ids[name]


def require_distinct(bugs: Mapping[str, Bug], smoke_tests: Collection[str]) -> None:
    """Refuse an alias that names something else in the workspace too."""
    owners = dict.fromkeys(smoke_tests, "the name of a smoke test") | dict.fromkeys(bugs, "a bug's id")
    for bug in bugs.values():
        for alias in dict.fromkeys(bug.aliases):
            if alias in owners:
                problem = f"The alias {alias!r} is also {owners[alias]}."
                raise InputError(problem, "Take it out of `aliases` in bug.yaml.", file=bug.folder)
            owners[alias] = f"an alias of {bug.id}"
