"""fixedin show"""

from typing import Annotated

import typer

from fixedin.cli.options import Json, emit
from fixedin.ledger.store import Ledger
from fixedin.reports.findings import BugReport
from fixedin.reports.terminal import print_findings
from fixedin.util.names import typed_id, unknown
from fixedin.workspace.load import visible_bugs


def command(
    bug: Annotated[str, typer.Argument(metavar="BUG", help="A bug's id, here or in the shipped catalogue.")],
    as_json: Json = False,
) -> None:
    """Show one bug's cells and ranges."""
    bugs = visible_bugs()
    name = typed_id(bug)
    if name not in bugs:
        raise unknown("bug", name, bugs)
    found, workspace = bugs[name]
    ledger = Ledger(workspace)
    ledger.warn_of_orphans()
    findings = BugReport.of(found, ledger)
    if as_json:
        cells = [entry.as_json() for entry in findings.entries]
        ranges = [each.as_json() for each in findings.ordered_ranges]
        emit({"bug": found.id, "title": found.title, "cells": cells, "ranges": ranges})
    else:
        print_findings(findings)
