"""What the ledger's locks say about which releases can be installed together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import Version

from fixedin.listings.version_evidence import PYTHON, package_name
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.versions import release


class StoredRequirements:
    def __init__(self, locks: Iterable[Lock]) -> None:
        self._stored: dict[tuple[str, Version], tuple[Locked, str]] = {}
        self._needs: dict[tuple[str, Version, str | None], dict[str, SpecifierSet]] = {}
        self._resolved: list[dict[str, Version]] = []
        self._releases: dict[str, dict[Version, str]] = defaultdict(dict)
        for lock in locks:
            self._resolved.append({each.name: release(each.version) for each in lock.packages})
            for each in lock.packages:
                if not each.yanked:
                    self._releases[each.name][release(each.version)] = each.version.partition("+")[0]
                if each.requires or each.requires_python:
                    self._stored[each.name, release(each.version)] = (each, lock.python)

    def releases(self, name: str) -> list[str]:
        """Those that some lock holds, and that are not yanked."""
        return [text for _, text in sorted(self._releases[name].items())]

    def has(self, name: str, version: str) -> bool:
        return (name, release(version)) in self._stored

    def needs(self, name: str, version: str, python: str | None) -> dict[str, SpecifierSet]:
        """What a release asks of other packages and of "python"; nothing where that is not stored."""
        key = (name, release(version), python)
        if key not in self._needs:
            stored = self._stored.get(key[:2])
            self._needs[key] = _parsed(stored[0], python or stored[1]) if stored else {}
        return self._needs[key]

    def ever_needed_by(self, name: str) -> set[str]:
        """The packages that every stored release of this one asks for."""
        each = [set(self.needs(name, str(version), None)) for other, version in self._stored if other == name]
        return set.intersection(*each) if each else set()

    def conflicts(
        self, versions: Mapping[str, str], changed: Iterable[str], python: str | None
    ) -> Iterator[tuple[str, str]]:
        """Each package and what it asks for in vain, where the change has a part in that."""
        moved = set(changed)
        # With only a minor version, take its newest patch.
        present = (
            {**versions, PYTHON: python if python.count(".") > 1 else f"{python}.99"} if python else versions
        )
        for name, version in versions.items():
            for other, allowed in self.needs(name, version, python).items():
                involved = other in present and moved & {name, other}
                if involved and not allowed.contains(present[other], prereleases=True):
                    yield name, other

    def resolved_with(self, change: Mapping[str, str], versions: Mapping[str, str]) -> set[str]:
        """The packages that one lock holds at these versions together with the whole change."""
        wanted = {name: release(version) for name, version in versions.items()}
        proofs = [lock for lock in self._resolved if all(lock.get(name) == wanted[name] for name in change)]
        return max(
            ({n for n in wanted if lock.get(n) == wanted[n]} for lock in proofs), key=len, default=set()
        )


def _parsed(package: Locked, python: str) -> dict[str, SpecifierSet]:
    minor = ".".join(python.split(".")[:2])
    environment = {"python_version": minor, "python_full_version": python, "extra": ""}
    needs: dict[str, SpecifierSet] = defaultdict(SpecifierSet)
    for text in (*package.requires, f"{PYTHON}{package.requires_python}"):
        try:
            requirement = Requirement(text)
            if requirement.marker is None or requirement.marker.evaluate(environment):
                needs[package_name(requirement.name)] &= requirement.specifier
        except (InvalidRequirement, InvalidSpecifier):
            continue  # old releases have metadata that installers also pass over
    return dict(needs)
