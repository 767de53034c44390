"""The releases that the pages speak of: those of the shipped table, and those that were run."""

from collections.abc import Iterable

from fixedin.ledger.entries import Entry
from fixedin.model.versions import in_order, version_key
from fixedin.workspace.release_table import ReleaseTable


class KnownReleases:
    def __init__(self, table: ReleaseTable, entries: Iterable[Entry]) -> None:
        self.table = table
        self._yanked = {(name, each.cell.pins.get(name)) for each in entries for name in each.record.yanked}

    def since(self, package: str, measured: Iterable[str]) -> list[str]:
        """The measured releases, and every other from the oldest of them on."""
        spelling = {version_key(version): version for version in in_order(measured)}
        oldest = min(spelling, default=None)
        for release in self.table.releases(package):
            if oldest and (key := version_key(release.version)) > oldest:
                spelling.setdefault(key, release.version)
        return [spelling[key] for key in sorted(spelling)]

    def between(self, package: str, low: str, high: str) -> list[str]:
        known = (release.version for release in self.table.releases(package))
        return [each for each in known if version_key(low) < version_key(each) < version_key(high)]

    def date(self, package: str, version: str) -> str | None:
        release = self.table.release(package, version)
        return str(release.date)[:10] if release and release.date else None

    def is_yanked(self, package: str, version: str) -> bool:
        release = self.table.release(package, version)
        return (package, version) in self._yanked or bool(release and release.yanked)

    def label(self, package: str, version: str) -> str:
        return f"{version} (yanked)" if self.is_yanked(package, version) else version
