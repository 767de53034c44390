"""Everything that advice rests on: bugs, smoke tests, rules, releases and API histories.

The data comes in layers: the package's, the cache's (which holds only histories), then the current
workspace's. A later layer wins, unless `workspace.overlay` finds its copy out of date. Each part is read when
it is first asked for.
"""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import platformdirs

from fixedin.api.library import FOLDER, Library
from fixedin.catalogue.known_bug import KnownBug, Layer, LedgerLayer
from fixedin.ledger.entries import Entry
from fixedin.ledger.fixes import FixFinder
from fixedin.ledger.index import load_index
from fixedin.ledger.ranges import counted
from fixedin.ledger.status import PYTHON, Answer, Claims, status
from fixedin.ledger.store import Ledger
from fixedin.model.workspace import Check, Rule, Workspace
from fixedin.util.names import typed_id, unknown
from fixedin.workspace import load
from fixedin.workspace.release_table import ReleaseTable, load_table


class Catalogue:
    def __init__(self, roots: Sequence[Path], cache: Path | None = None) -> None:
        """Of the workspaces at these roots, the package's first."""
        self._roots = list(dict.fromkeys(roots))
        self._cache = cache

    @classmethod
    def of_ledger(cls, ledger: Ledger, claims: Mapping[str, Claims] = {}) -> "Catalogue":
        """The bugs and results of one workspace. Claims that are given are not worked out again."""
        catalogue = cls([ledger.workspace.root])
        catalogue.layers = [LedgerLayer(ledger, claims)]
        return catalogue

    @cached_property
    def layers(self) -> Sequence[Layer]:
        indexes = (self._cache or _default_cache()) / "indexes"
        return [load_index(root, indexes) for root in self._roots]

    @property
    def workspaces(self) -> list[Workspace]:
        return [layer.workspace for layer in self.layers]

    @cached_property
    def bugs(self) -> list[KnownBug]:
        """Every bug, in the order of the ids."""
        found = {}
        for layer in self.layers:
            for name, bug in layer.workspace.bugs.items():
                found[name] = KnownBug(bug, layer)
        return [found[name] for name in sorted(found)]

    @cached_property
    def ids(self) -> dict[str, str]:
        """Each id and alias, with the id that it stands for."""
        found = {}
        for known in self.bugs:
            found.update(dict.fromkeys(known.bug.aliases, known.bug.id))
        for known in self.bugs:
            found[known.bug.id] = known.bug.id
        return found

    def bug(self, typed: str) -> KnownBug:
        """The bug with this id or alias, as a user typed it. An unknown one is an `InputError`."""
        name = typed_id(typed)
        if name not in self.ids:
            raise unknown("bug", name, self.ids.values())
        return next(known for known in self.bugs if known.bug.id == self.ids[name])

    def bugs_in(self, packages: Collection[str]) -> list[KnownBug]:
        """The bugs whose packages are all among these."""
        present = set(packages)
        return [known for known in self.bugs if present.issuperset(known.bug.axes)]

    def answers(self, versions: Mapping[str, str], python: str | None) -> dict[str, Answer]:
        """The status of each bug whose packages are all there."""
        given = dict(versions)
        if python:
            given[PYTHON] = python
        return {known.bug.id: status(known.claims, given) for known in self.bugs_in(versions)}

    @cached_property
    def smoke_entries(self) -> list[Entry]:
        """The cells of every smoke test."""
        found = []
        for layer in self.layers:
            for name in layer.workspace.smoke_tests:
                found += counted((), layer.entries(name))
        return found

    @cached_property
    def scripts(self) -> dict[str, Check]:
        """The checks and smoke tests, by name."""
        found: dict[str, Check] = {}
        for workspace in self.workspaces:
            found |= workspace.checks | workspace.smoke_tests
        return found

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules of matrix.yaml that add a requirement."""
        found = {}
        for workspace in self.workspaces:
            for rule in workspace.matrix.rules:
                if rule.add:
                    found[rule.key] = rule
        return list(found.values())

    @cached_property
    def main_packages(self) -> set[str]:
        """The packages that matrix.yaml lists."""
        found: set[str] = set()
        for workspace in self.workspaces:
            found.update(workspace.matrix.packages)
        return found

    @cached_property
    def releases(self) -> ReleaseTable:
        """The table of releases."""
        return load_table(*self._roots)

    @cached_property
    def fix_finder(self) -> FixFinder:
        return FixFinder(self.bugs, self.releases)

    @cached_property
    def histories(self) -> Library:
        """The API histories. Asking for them reads no bug."""
        roots = list(self._roots)
        if self._cache:
            roots.insert(1, self._cache)
        return Library([root / FOLDER for root in roots])


def open_catalogue(cache_dir: Path | None = None) -> Catalogue:
    """The package's catalogue under the current workspace's. `cache_dir` is the value of --cache-dir."""
    roots = [load.catalogue_root()]
    if own := load.nearest_workspace(Path()):
        roots.append(own)
    return Catalogue(roots, (cache_dir or _default_cache()).expanduser())


def _default_cache() -> Path:
    return Path(os.environ.get("FIXEDIN_CACHE_DIR") or platformdirs.user_cache_path("fixedin"))


def ledger_date(bugs: Iterable[KnownBug]) -> str | None:
    """The day of the newest record of these bugs."""
    return max((known.date for known in bugs if known.date), default=None)
