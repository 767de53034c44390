"""fixedin show"""

from collections import Counter
from typing import Annotated, Any

import typer

from fixedin.catalogue.catalogue import open_catalogue
from fixedin.cli.options import Json, emit
from fixedin.ledger.archive import ledger_of
from fixedin.ledger.fixes import FixFinder
from fixedin.reports.bug_view import BugView
from fixedin.reports.range_keys import ranges_by_package
from fixedin.reports.releases import KnownReleases
from fixedin.reports.terminal import print_findings
from fixedin.util.text import count


def command(
    bug: Annotated[str, typer.Argument(metavar="BUG", help="A bug's id, here or in the shipped catalogue.")],
    as_json: Json = False,
) -> None:
    """Show one bug's ranges, fixes and cells."""
    catalogue = open_catalogue()
    known, finder = catalogue.bug(bug), catalogue.fix_finder
    with ledger_of(known.bug, known.layer.workspace) as ledger:
        ledger.warn_of_orphans()
        ledger.warn_of_lax_passes([known.bug.id])
        view = BugView(known.bug, ledger, KnownReleases(catalogue.releases, ()))
        stale = ledger.stale(known.bug.id)
        if as_json:
            emit(_as_json(view, finder) | {"stale": [each.as_json() for each in stale]})
            return
    print_findings(view.findings, view.claims, finder)
    for reason, cells_left_out in Counter(each.reason for each in stale).items():
        print(f"Left out as stale: {count(cells_left_out, 'cell')} ({reason}).")


def _as_json(view: BugView, finder: FixFinder) -> dict[str, Any]:
    bug = view.bug
    return {
        "bug": bug.id,
        "title": bug.title,
        "impact": bug.impact,
        "intended": bug.intended,
        "causes": view.claims.causes,
        "affected": [str(each) for each in view.claims.ranges],
        "fixes": [fix.as_json() for fix in finder.fixes(bug.id)],
        "fixed_in": finder.final_fixes(bug.id),
        "last_good": finder.last_good(bug.id),
        "cells": [entry.as_json() for entry in view.findings.entries],
        "ranges": [each.as_json() for each in ranges_by_package(view, finder)],
    }
