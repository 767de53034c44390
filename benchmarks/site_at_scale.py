"""How long the site's first page takes to answer, with many copies of each bug of this checkout.

python benchmarks/site_at_scale.py [COPIES]

It prints the CPU time of Chromium's main thread, from opening a shared search to its answer.
"""

import copy
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from fixedin.catalogue.catalogue import open_catalogue
from fixedin.ledger.fixes import FixFinder
from fixedin.ledger.store import Ledger
from fixedin.reports.overview import Overview
from fixedin.reports.site.build import site_files
from fixedin.workspace.load import load_workspace

ROUNDS = 5
FREEZE = "accelerate==0.25.0\ndatasets==2.14.6\nnumpy==1.26.2\ntorch==2.1.2\ntransformers==4.36.2\n"
SEARCHES = {"no search": "", "one release": "torch 2.1.2", "an environment": FREEZE}


def multiplied(copies: int) -> Overview:
    overview = Overview(Ledger(load_workspace(Path(__file__).parents[1])))
    overview.sets  # noqa: B018 - of the real catalogue
    for view in list(overview.bugs):
        for number in range(1, copies):
            twin = copy.copy(view)
            twin.bug = replace(view.bug, id=f"{view.bug.id}-{number}")
            overview.ledger.workspace.bugs[twin.bug.id] = twin.bug
            overview.bugs.append(twin)
    overview.finder = FixFinder(overview.bugs, overview.releases.table)
    return overview


def seconds_to_answer(front: Path) -> dict[str, float]:
    found = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, text in SEARCHES.items():
            rounds = []
            for _ in range(ROUNDS):
                page = browser.new_page()
                session = page.context.new_cdp_session(page)
                session.send("Performance.enable", {"timeDomain": "threadTicks"})
                page.goto(f"{front.as_uri()}#q={quote(text)}", timeout=0)
                page.locator("#found" if text else "#search").wait_for()
                metrics = session.send("Performance.getMetrics")["metrics"]
                rounds.append(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))
                page.close()
            found[name] = statistics.median(rounds)
    return found


def main() -> None:
    overview = multiplied(int(sys.argv[1]) if sys.argv[1:] else 10)
    began = time.process_time()
    print(f"The fixes of {len(overview.fixes)} bugs: {time.process_time() - began:.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in site_files(overview, open_catalogue().histories):
            file = Path(folder, name)
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, encoding="utf-8")
        size = sum(Path(folder, name).stat().st_size for name in ("index.html", "data/search.js"))
        print(f"The first page and its data: {size / 1e6:.1f} MB")
        for name, seconds in seconds_to_answer(Path(folder, "index.html")).items():
            print(f"With {name}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
