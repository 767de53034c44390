"""An environment as someone remembers it, by a listing or a date, made into a lock."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from fixedin.environments import lock_diff, rules
from fixedin.environments.releases import File, Project
from fixedin.environments.request import Request
from fixedin.environments.sources import Sources
from fixedin.environments.targets import Target
from fixedin.judging.verdict import Judgement
from fixedin.listings.reader import Listing, read_listing
from fixedin.model.lockfile import Lock
from fixedin.runner.culprits import exactly
from fixedin.runner.prober import Prober
from fixedin.util.errors import InputError
from fixedin.util.interrupts import in_parallel

Snapshot = Listing | datetime

_DATE = re.compile(r"\d{4}-\d\d?-\d\d?([T ]\d\d:[\d:.]+(Z|[+-][\d:]+)?)?")
_LOOKUPS = 8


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
    releases: dict[str, tuple[str, tuple[File, ...]]] = {}  # each package's version and files
    requirements: tuple[str, ...] = ()
    date: datetime | None = None
    python: str | None = None
    left_out: tuple[str, ...] = ()
    builds: tuple[str, ...] = ()  # local builds, for which the ordinary release stands in

    @property
    def pins(self) -> dict[str, str]:
        return {name: version for name, (version, _) in self.releases.items()}


def side_of(
    sources: Sources, target: Target, name: str, snapshot: Snapshot, requirements: Sequence[str]
) -> Side:
    if isinstance(snapshot, datetime):
        return Side(name=name, date=min(snapshot, datetime.now(UTC)), requirements=tuple(requirements))

    def look_up(pin: tuple[str, str]) -> Project | None:
        return sources.with_release(*pin)

    listed = list(snapshot.versions.items())
    releases, left_out = {}, []
    for (package, version), project in zip(listed, in_parallel(look_up, listed, _LOOKUPS), strict=True):
        spelt = project.spelling(version) if project else None
        if project and package in snapshot.partial:
            spelt = next(reversed(project.versions(f"=={version}.*")), spelt)
        files = project.files(spelt) if project and spelt else ()
        if spelt and any(not file.is_wheel or target.hosts(file.filename) for file in files):
            releases[package] = (spelt, files)
        else:
            left_out.append(f"{package} {version}")
    loose = [
        package + specifier
        for package, specifier in snapshot.unpinned.items()
        if package not in releases and sources.project(package)
    ]
    left_out += [
        package for package in snapshot.unpinned if package not in (*releases, *map(rules.name_of, loose))
    ]
    # The listing says what was there; the script's own requirements only fill in.
    further = [each for each in requirements if rules.name_of(each) not in releases]
    return Side(
        name=name,
        releases=releases,
        requirements=(*loose, *further),
        python=snapshot.python_minor,
        left_out=tuple(left_out),
        builds=tuple(f"{p} {snapshot.full_versions[p]}" for p in snapshot.builds if p in releases),
    )


def lock_of(prober: Prober, side: Side, python: str) -> Lock | Judgement:
    """What a listing leaves out, as `pip freeze` does setuptools, is resolved as of its newest release."""
    request = Request(
        pins=side.pins, requirements=side.requirements, python=python, exact_python=True, as_of=side.date
    )
    whole = prober.lock(request)
    if isinstance(whole, Lock) or not side.pins:
        return whole
    # Real environments often break what their packages declare.
    listed = exactly(prober, side.pins, python)
    if isinstance(listed, Judgement) or not side.requirements:
        return listed
    date = datetime.fromisoformat(listed.as_of) if listed.as_of else None
    further = prober.lock(
        Request(
            pins={},
            requirements=side.requirements,
            python=python,
            exact_python=True,
            as_of=date,
            preferred=side.pins,
        )
    )
    return (
        lock_diff.mix(listed, further, lock_diff.lacking(listed, further))
        if isinstance(further, Lock)
        else further
    )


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
