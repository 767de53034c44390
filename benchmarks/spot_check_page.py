"""Write the manual's page of a spot check, with every cell that was drawn.

fixedin run --profile full --spot-check 150 --seed SEED --backend venv --json > draw.json
python benchmarks/spot_check_page.py SEED < draw.json > results/spot-check.md
"""

import json
import sys
import textwrap
from collections import Counter
from typing import Any

from fixedin.util import markdown as md

HEADING = ("Cell", "Bug", "Versions", "Verdict")


def table(cells: list[dict[str, Any]], *, reasons: bool) -> str:
    rows = []
    for cell in sorted(cells, key=lambda each: (each["bug"], each["id"])):
        versions = ", ".join(f"{name} {version}" for name, version in cell["pins"].items())
        why = f": {md.text(textwrap.shorten(cell['reason'], 130, placeholder=' …'))}" if reasons else ""
        simulated = " (simulated)" if cell["evidence"] == "simulated" else ""
        bug = md.link(cell["bug"], f"{cell['bug']}.md")
        rows.append((md.code(cell["id"]), bug, versions, cell["verdict"] + simulated + why))
    return md.table(HEADING, rows) if rows else "None."


def page(run: dict[str, Any], seed: str) -> str:
    cells = {cell["id"]: cell for cell in run["cells"]}
    held, disagreed, rest = (
        [cells[cell] for cell in run["spot_check"][key]] for key in ("held", "disagreed", "inconclusive")
    )
    judged, verdicts = len(held) + len(disagreed), Counter(cell["verdict"] for cell in (*held, *rest))
    return md.page(
        [
            "<!-- Written by benchmarks/spot_check_page.py. -->",
            "# How often an inferred claim holds",
            f"Of {len(cells)} inferred claims, [drawn](../docs/status.md#testing-the-inference) "
            f"with seed {seed} "
            f"from {len({cell['bug'] for cell in cells.values()})} bugs, {judged} got a verdict. "
            f"**{len(held)} of those held** ({len(held) / judged:.1%}): {verdicts['fail']} of affected, "
            f"and {verdicts['pass']} of not affected.",
            f"The other {len(rest)} got none: {verdicts['uninstallable']} did not install, "
            f"{verdicts['broken']} failed a check or the control, and {verdicts['other-error']} failed with "
            "another error. A claim is about one bug, and does not promise that the versions work together.",
            "The cells ran on a CPU, so a bug that needs a GPU is drawn only as its stand-in. Each is now in "
            "the ledger, so the same seed draws others. `fixedin replay CELL` repeats one.",
            "## Claims that did not hold",
            table(disagreed, reasons=True),
            "## Cells that gave no verdict",
            table(rest, reasons=True),
            "## Claims that held",
            table(held, reasons=False),
        ]
    )


if __name__ == "__main__":
    sys.stdout.write(page(json.load(sys.stdin), sys.argv[1]))
