"""Everything that the pages show, worked out once. The Markdown and the site only lay it out."""

from collections import defaultdict
from functools import cached_property

from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.fixes import Fix, FixFinder
from fixedin.ledger.ranges import bounds_ranges
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Kind
from fixedin.model.workspace import Bug, Impact, Package
from fixedin.reports.bug_view import BugView
from fixedin.reports.compatibility import SmokeView
from fixedin.reports.installs import InstallSet, install_sets
from fixedin.reports.releases import KnownReleases
from fixedin.reports.timeline import ReleaseNotes, Rerun, release_notes, reruns
from fixedin.solver.compatibility import compatibility_of
from fixedin.util.text import count


class Overview:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        workspace = ledger.workspace
        self.releases = KnownReleases(ledger.release_table, ledger.entries())
        self.bugs = [BugView(bug, ledger, self.releases) for _, bug in sorted(workspace.bugs.items())]
        self.catalogue = Catalogue.of_ledger(ledger, {view.bug.id: view.claims for view in self.bugs})
        self.finder = FixFinder(self.bugs, ledger.release_table)
        self.smokes: list[SmokeView] = []
        for name, test in sorted(workspace.smoke_tests.items()):
            entries = [e for e in ledger.entries(name) if e.cell.kind is Kind.SMOKE and bounds_ranges(e)]
            if entries and test.smoke:
                note = workspace.matrix.packages.get(test.smoke, Package()).note
                compatibility = compatibility_of(self.catalogue)
                self.smokes.append(SmokeView(test, entries, note, self.releases, compatibility, self.bugs))

    @cached_property
    def by_package(self) -> dict[str, list[BugView]]:
        """The package with the most bugs first, and its gravest bugs first."""
        found: dict[str, list[BugView]] = defaultdict(list)
        for view in sorted(self.bugs, key=lambda view: list(Impact).index(view.bug.impact)):
            found[view.package].append(view)
        return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))

    @property
    def coverage(self) -> str:
        packages = f", in {', '.join(self.by_package)}" if 0 < len(self.by_package) <= 8 else ""
        return f"The catalogue has {count(len(self.bugs), 'bug')}{packages}; releases have others too."

    @cached_property
    def fixes(self) -> dict[str, list[Fix]]:
        """By bug id."""
        return {view.bug.id: self.finder.fixes(view.bug.id) for view in self.bugs}

    def introduced_by(self, fix: Fix) -> list[Bug]:
        return [self.ledger.workspace.bugs[name] for name in fix.introduces]

    @cached_property
    def sets(self) -> list[InstallSet]:
        return install_sets(self.ledger.workspace, self.catalogue)

    @cached_property
    def changes(self) -> list[ReleaseNotes]:
        return release_notes(self.bugs, self.finder, self.smokes, self.releases)

    @cached_property
    def reruns(self) -> list[Rerun]:
        return reruns(self.bugs, self.ledger)
