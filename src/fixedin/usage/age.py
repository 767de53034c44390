"""When a project was written, as far as its files show."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from msgspec import Struct
from packaging.requirements import Requirement

from fixedin.usage.needs import NeededName
from fixedin.usage.project import ScannedProject
from fixedin.util.errors import InfrastructureError
from fixedin.util.git import git
from fixedin.workspace.release_table import ReleaseTable

_AFTER_A_PIN = timedelta(days=45)
_AFTER_A_NAME = timedelta(days=180)
_JUST_COPIED = timedelta(days=60)


class Clue(Struct, frozen=True, order=True):
    day: date
    why: str
    is_upper_bound: bool = False  # the project may be much older


def written_about(
    project: ScannedProject, needs: list[NeededName], requirements: Iterable[Requirement], table: ReleaseTable
) -> Clue | None:
    """The project's own time; None where nothing shows that it is old.

    It is after every name that it uses and release that it asks for, and before any of the names was removed.
    Within that, its last commit decides, or else the times of its files, or else its pins.
    """
    pins, floors = _from_requirements(requirements, table)
    earliest = max([*pins, *floors, *_additions(needs)], default=Clue(date.min, ""))
    # What was removed before the earliest day is in code that no longer ran even then.
    latest = min((clue for clue in _removals(needs) if clue.day > earliest.day), default=None)
    last_day = latest.day if latest else date.today() - _JUST_COPIED
    for edited in (_last_commit(project), _last_saved(project)):
        if edited and earliest.day <= edited.day <= last_day:
            return edited
    if earliest in pins:
        return Clue(min(earliest.day + _AFTER_A_PIN, last_day), earliest.why)
    if not earliest.why or not (latest or pins):
        return latest
    # Code takes up a new name within months, and libraries keep an old one for years.
    wait = max(_AFTER_A_NAME, (last_day - earliest.day) / 6) if latest else _AFTER_A_NAME
    return Clue(min(earliest.day + wait, last_day), earliest.why)


def _from_requirements(
    requirements: Iterable[Requirement], table: ReleaseTable
) -> tuple[list[Clue], list[Clue]]:
    """The days of the releases that are pinned, and of those that are the least allowed."""
    pins, floors = [], []
    for requirement in requirements:
        for clause in requirement.specifier:
            version = clause.version.removesuffix(".*")
            day = table.released(requirement.name, version) if clause.operator != "===" else ""
            if not day:
                continue
            clue = Clue(date.fromisoformat(day), f"it asks for {requirement.name}{clause}")
            if clause.operator in ("==", "~=", "<="):
                pins.append(clue)
            elif clause.operator != "<":
                floors.append(clue)
    return pins, floors


def _additions(needs: list[NeededName]) -> Iterator[Clue]:
    for need in needs:
        first = need.having.first
        if first > 0 and not need.is_override and need.history.head.dates[first]:
            why = f"it uses {need.name}, new in {need.package} {need.history.releases[first]}"
            yield Clue(date.fromisoformat(need.history.head.dates[first]), why)


def _removals(needs: list[NeededName]) -> Iterator[Clue]:
    """The last day on which each name was in the newest release."""
    for need in needs:
        after, dates = need.having.last + 1, need.history.head.dates
        if need.is_override:
            after = need.absent.first
        if 0 < after < len(dates) and dates[after]:
            why = need.problem(need.history.releases[after])
            yield Clue(date.fromisoformat(dates[after]) - timedelta(days=1), why, is_upper_bound=True)


def _last_commit(project: ScannedProject) -> Clue | None:
    command = ["-c", "log.showSignature=false", "log", "-1", "--format=%as", "--", "*.py", "*.ipynb"]
    try:
        day = git(project.root, *command)
    except InfrastructureError:  # no repository, no commit, or no git
        return None
    return Clue(date.fromisoformat(day), "its code was last committed then") if day else None


def _last_saved(project: ScannedProject) -> Clue | None:
    times = [(project.root / file).stat().st_mtime for file in project.imports]
    return Clue(date.fromtimestamp(max(times)), "its code was last saved then") if times else None
