"""What the shipped catalogue and the current workspace know, read from their indexes."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from fixedin.ledger.archive import ledger_of
from fixedin.ledger.entries import Entry
from fixedin.ledger.index import LedgerIndex, load_index
from fixedin.ledger.ranges import counted
from fixedin.ledger.status import PYTHON, Answer, Claims, status
from fixedin.listings.version_evidence import Listing
from fixedin.model.cells import Verdict
from fixedin.model.failure import Signature
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Bug, Workspace
from fixedin.solver.knowledge import Knowledge
from fixedin.workspace import load


@dataclass(frozen=True)
class KnownBug:
    """A bug with what is recorded of it. Each part is unpacked when it is first needed."""

    bug: Bug
    index: LedgerIndex

    @cached_property
    def signatures(self) -> tuple[Signature, ...]:
        return tuple(dict.fromkeys(experiment.signature for experiment in self.bug.experiments.values()))

    @cached_property
    def claims(self) -> Claims:
        return self.index.claims(self.bug.id)

    @cached_property
    def entries(self) -> list[Entry]:
        """Without their logs."""
        return counted(self.bug.axes, self.index.entries(self.bug.id))

    @cached_property
    def failure_logs(self) -> list[str]:
        return self.index.failure_logs(self.bug.id)

    def status(self, listing: Listing) -> Answer:
        return status(self.claims, stated_versions(listing))

    def with_verdict(self, verdict: Verdict) -> list[Entry]:
        return [entry for entry in self.entries if entry.verdict is verdict]

    def locks(self) -> Iterator[Lock]:
        """The environments in which the bug's control passed. Slow, since locks are not in the index."""
        records = {entry.record.lock: entry.record for entry in self.entries if entry.verdict.decisive}
        with ledger_of(self.bug, self.index.workspace) as ledger:
            return iter([ledger.lock(record) for record in records.values()])


@dataclass(frozen=True)
class Catalogue:
    """The shipped index, then the current workspace's, whose bugs win."""

    indexes: tuple[LedgerIndex, ...]

    @property
    def workspaces(self) -> list[Workspace]:
        return [index.workspace for index in self.indexes]

    @cached_property
    def bugs(self) -> list[KnownBug]:
        """By id."""
        found = {name: KnownBug(bug, i) for i in self.indexes for name, bug in i.workspace.bugs.items()}
        return [found[name] for name in sorted(found)]

    @cached_property
    def smoke_entries(self) -> list[Entry]:
        own = (index.entries(name) for index in self.indexes for name in index.workspace.smoke_tests)
        return [entry for entries in own for entry in counted((), entries)]


def load_catalogue() -> Catalogue:
    cache = Path(os.environ.get("FIXEDIN_CACHE_DIR") or platformdirs.user_cache_path("fixedin")) / "indexes"
    roots = dict.fromkeys([load.catalogue_root(), load.find_root(Path())])
    return Catalogue(tuple(load_index(root, cache) for root in roots if root))


def knowledge_of(catalogue: Catalogue) -> Knowledge:
    return Knowledge(catalogue.workspaces, catalogue.bugs, catalogue.smoke_entries)


def known_bugs() -> list[KnownBug]:
    return load_catalogue().bugs


def stated_versions(listing: Listing) -> dict[str, str]:
    """What `status` takes: for each package a version, or a specifier where the listing leaves a choice."""
    series = (name for name in listing.partial if listing.versions.get(name, "").replace(".", "").isdecimal())
    versions = listing.unpinned | listing.versions | {n: f"=={listing.versions[n]}.*" for n in series}
    return versions | ({PYTHON: listing.python} if listing.python else {})


def ledger_date(bugs: Iterable[KnownBug]) -> str | None:
    """The day of the newest record."""
    return max(filter(None, (known.index.dates.get(known.bug.id) for known in bugs)), default=None)
