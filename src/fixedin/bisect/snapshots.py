"""An environment as someone remembers it, by a listing or a date, made into a lock."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from fixedin.environments.sources import Sources
from fixedin.environments.targets import Target
from fixedin.listings.reader import Listing, read_listing
from fixedin.model.lockfile import Lock
from fixedin.runner.listing_locks import Available, look_up
from fixedin.util.errors import InputError

Snapshot = Listing | datetime

_DATE = re.compile(r"\d{4}-\d\d?-\d\d?([T ]\d\d:[\d:.]+(Z|[+-][\d:]+)?)?")


def read_snapshot(text: str) -> Snapshot:
    """A day stands for its last second, in UTC."""
    written = _DATE.fullmatch(text.strip())
    if not written or Path(text).exists():
        return read_listing(Path(text))
    try:
        moment = datetime.fromisoformat(written[0])
    except ValueError:
        raise InputError(f"{text!r} is not a date.", "Write it like 2024-06-01.") from None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    if moment > datetime.now(UTC) + timedelta(days=1):
        raise InputError(f"{text} is in the future.", "Give today's date, or an earlier one.")
    return moment if written[1] else moment + timedelta(days=1, seconds=-1)


class Side(Struct, frozen=True, kw_only=True):
    """A snapshot, as far as the index can supply it."""

    name: str  # "good" or "bad"
    available: Available
    date: datetime | None = None
    python: str | None = None


def side_of(
    sources: Sources, target: Target, name: str, snapshot: Snapshot, requirements: Sequence[str]
) -> Side:
    if isinstance(snapshot, datetime):
        available = Available(requirements=tuple(requirements))
        return Side(name=name, available=available, date=min(snapshot, datetime.now(UTC)))
    available = look_up(sources, target, snapshot, requirements)
    return Side(name=name, available=available, python=snapshot.python_minor)


def since_yanked(sources: Sources, lock: Lock, date: datetime) -> dict[str, str]:
    """Releases that were the newest on that date, but which a resolver passes over today."""
    found = {}
    for package in lock.packages:
        project = sources.project(package.name)
        for version in project.versions(f">{package.version}") if project else ():
            assert project is not None
            if any(
                f.uploaded and f.uploaded <= date and f.allows(lock.python) for f in project.files(version)
            ):
                if not project.is_yanked(version):
                    break  # something else held the package back
                found[package.name] = version
    return found
