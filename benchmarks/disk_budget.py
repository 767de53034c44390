"""Run six torch 2.x builds from an empty cache within a budget: disk_budget.py BACKEND BUDGET

The peak is weighed from outside, every five seconds: the cache folder, and what the engine's own folder
has grown by. For docker, that takes root on the engine's machine.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import ENV, FIXEDIN

from fixedin.environments import engine
from fixedin.environments.cache import Cache
from fixedin.util.units import format_size, parse_size
from fixedin.workspace.load import catalogue_root

TORCHES = ["2.0.1", "2.2.2", "2.4.1", "2.6.0", "2.8.0", "2.13.0"]
BUG = """
title: Preparing a model again overflows the stack
python: "3.11"
reported: {torch: 2.0.1, accelerate: 0.26.1}
with: [numpy==1.26.4]
signature: {exception: RecursionError}
control: [--control]
"""


def weigh(folders: list[Path]) -> int:
    # -x leaves out running containers' mounts, which are views of the same files.
    lines = subprocess.run(["du", "-skx", *folders], capture_output=True, text=True).stdout.splitlines()
    return 1024 * sum(int(line.split()[0]) for line in lines)


def main(backend: str, budget: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        root, cache = Path(folder), Path(folder, "cache")
        (root / "repros/bug").mkdir(parents=True)
        shutil.copy(catalogue_root() / "repros/accelerate-prepare-recursion/repro.py", root / "repros/bug")
        (root / "repros/bug/bug.yaml").write_text(BUG)
        (root / "matrix.yaml").write_text(f"packages: {{torch: {{versions: {TORCHES}}}}}")
        watched = [cache, *([Path(engine.connect().info()["DockerRootDir"])] if backend == "docker" else [])]
        before, peak, start = weigh(watched), 0, time.perf_counter()
        command = [
            *FIXEDIN,
            "run",
            "--json",
            "--backend",
            backend,
            "--disk-budget",
            budget,
            "--cache-dir",
            cache,
        ]
        try:
            with subprocess.Popen(command, cwd=root, env=ENV, stdout=subprocess.PIPE) as run:
                while run.poll() is None:
                    peak = max(peak, weigh(watched) - before)
                    time.sleep(5)
                assert run.stdout is not None
                cells = json.load(run.stdout)["cells"]
        finally:
            minutes = (time.perf_counter() - start) / 60
            Cache(cache).prune(lambda _: True)
    print(*(f"torch {cell['pins']['torch']}: {cell['verdict']}" for cell in cells), sep="\n")
    print(f"{backend}: a peak of {format_size(peak)} on a budget of {budget}, in {minutes:.0f} minutes")
    sys.exit(run.returncode or peak > parse_size(budget))


if __name__ == "__main__":
    main(*sys.argv[1:])
