"""What the catalogue and the workspace know: bugs with their cells and ranges."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixedin.ledger.claims import bug_claims
from fixedin.ledger.ranges import Range, bug_ranges, counted
from fixedin.ledger.status import PYTHON, Answer, Claims, status
from fixedin.ledger.store import Entry, Ledger
from fixedin.listings.version_evidence import Listing
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Bug, Workspace
from fixedin.workspace.load import visible_bugs


@dataclass(frozen=True)
class KnownBug:
    """Its records are read when they are first needed."""

    bug: Bug
    ledger: Ledger

    @cached_property
    def signatures(self) -> tuple[Signature, ...]:
        return tuple(dict.fromkeys(experiment.signature for experiment in self.bug.experiments.values()))

    @cached_property
    def entries(self) -> list[Entry]:
        return counted(self.bug.axes, self.ledger.entries(self.bug.id))

    @cached_property
    def ranges(self) -> list[Range]:
        return bug_ranges(self.ledger, self.bug)

    @cached_property
    def claims(self) -> Claims:
        return bug_claims(self.ledger, self.bug)

    def status(self, listing: Listing) -> Answer:
        return status(self.claims, stated_versions(listing))

    def with_verdict(self, verdict: Verdict) -> list[Entry]:
        return [entry for entry in self.entries if entry.verdict is verdict]

    def locks(self) -> Iterator[Lock]:
        """The environments in which the bug's control passed."""
        records = {entry.record.lock: entry.record for entry in self.entries if entry.verdict.decisive}
        return map(self.ledger.lock, records.values())


def stated_versions(listing: Listing) -> dict[str, str]:
    """What `status` takes: for each package a version, or a specifier where the listing leaves a choice."""
    series = (name for name in listing.partial if listing.versions.get(name, "").replace(".", "").isdecimal())
    versions = (
        listing.unpinned | listing.versions | {name: f"=={listing.versions[name]}.*" for name in series}
    )
    return versions | ({PYTHON: listing.python} if listing.python else {})


def known_bugs(bugs: Iterable[tuple[Bug, Workspace]] | None = None) -> list[KnownBug]:
    """By default, those of the shipped catalogue and the current workspace."""
    ledgers: dict[Path, Ledger] = {}
    known = []
    for bug, workspace in visible_bugs().values() if bugs is None else bugs:
        known.append(KnownBug(bug, ledgers.setdefault(workspace.root, Ledger(workspace))))
    return sorted(known, key=lambda each: each.bug.id)


def ledger_date(bugs: Iterable[KnownBug]) -> str | None:
    """The day of the newest record."""
    return max((entry.record.recorded[:10] for known in bugs for entry in known.entries), default=None)
