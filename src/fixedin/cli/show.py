"""fixedin show"""

from collections import Counter
from typing import Annotated

import typer

from fixedin.cli.options import Json, emit
from fixedin.ledger.archive import ledger_of
from fixedin.ledger.claims import bug_claims
from fixedin.ledger.status import fixed_in, last_good
from fixedin.reports.findings import BugReport
from fixedin.reports.terminal import print_findings
from fixedin.util.text import count
from fixedin.workspace.load import find_bug


def command(
    bug: Annotated[str, typer.Argument(metavar="BUG", help="A bug's id, here or in the shipped catalogue.")],
    as_json: Json = False,
) -> None:
    """Show one bug's cells and ranges."""
    found, workspace = find_bug(bug)
    with ledger_of(found, workspace) as ledger:
        ledger.warn_of_orphans()
        ledger.warn_of_lax_passes([found.id])
        findings, claims = BugReport.of(found, ledger), bug_claims(ledger, found)
        stale = ledger.stale(found.id)
    if as_json:
        cells = [entry.as_json() for entry in findings.entries]
        ranges = [
            each.as_json() for each in sorted(findings.ranges, key=lambda r: r.package not in claims.causes)
        ]
        about = {"bug": found.id, "title": found.title, "impact": found.impact, "causes": claims.causes}
        ends = {"fixed_in": fixed_in(claims), "last_good": last_good(claims)}
        emit(about | ends | {"cells": cells, "ranges": ranges, "stale": [each.as_json() for each in stale]})
    else:
        print_findings(findings, claims)
        for reason, cells_left_out in Counter(each.reason for each in stale).items():
            print(f"Left out as stale: {count(cells_left_out, 'cell')} ({reason}).")
