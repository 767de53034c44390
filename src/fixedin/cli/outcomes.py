"""How `run` and `replay` end."""

import sys
from collections.abc import Mapping
from typing import Any, NoReturn

from fixedin.cli.options import emit, finish
from fixedin.model.versions import cell_order
from fixedin.reports.terminal import print_cells
from fixedin.runner.scheduler import Run


def conclude(run: Run, as_json: bool, extra: Mapping[str, Any] = {}, epilogue: str = "") -> NoReturn:
    """`extra` adds keys to the JSON, and `epilogue` says the same below the table."""
    results = sorted(run.results.values(), key=lambda result: cell_order(result.cell))
    cells = [result.as_json() for result in results]
    if as_json:
        unjudged = [cell.as_json() for cell in run.unjudged]
        emit({"cells": cells, "faults": run.faults, "unjudged": unjudged, **extra})
    else:
        print_cells(cells)
        if epilogue:
            print(epilogue)
    for result in results:
        if result.concern:
            where = f"{result.cell.bug} at {result.cell.versions} ({result.cell.id})"
            print(f"attention: {where} {result.concern}: {result.judgement.reason}", file=sys.stderr)
    for fault in run.faults:
        print(f"error: {fault}", file=sys.stderr)
    if run.unjudged:
        print(f"Cells with no verdict: {len(run.unjudged)}. The next run takes them up.", file=sys.stderr)
    finish(run.exit_code)
