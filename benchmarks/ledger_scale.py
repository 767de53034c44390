"""Time planning, reading and reporting on made-up records: python benchmarks/ledger_scale.py [CELLS...]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from fixedin.environments.index import Index
from fixedin.environments.releases import File, Project
from fixedin.gpus.builds import default_cuda
from fixedin.ledger.formats import encode_lock, encode_record, lock_name, record_name
from fixedin.model.cells import Cell, Kind, Verdict
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.records import PASS_RULE, Record
from fixedin.workspace.load import load_workspace

BUG = "title: Demo\nreported: {torch: 2.0.0, demo: 1.0.0}\nsignature: {exception: RecursionError}\n"
TORCHES = 50
DEPENDENCIES = tuple(
    Locked(
        name=f"dependency{n}", version="1.0", filename=f"dependency{n}-1.0-py3-none-any.whl", sha256="0" * 64
    )
    for n in range(30)
)


def wheel(name: str, version: str) -> str:
    return f"{name}-{version}-py3-none-any.whl"


def fill(root: Path, cells: int) -> None:
    """One bug, so that nothing is helped by reading bugs apart; every cell has a lock of its own."""
    for folder in ("repros/demo", "results/records/demo", "results/locks"):
        (root / folder).mkdir(parents=True)
    (root / "matrix.yaml").write_text(
        "version: 1\npackages: {torch: {versions: '>0'}, demo: {versions: '>0'}}"
    )
    (root / "repros/demo/repro.py").write_text("import demo\n")
    (root / "repros/demo/bug.yaml").write_text(BUG)
    script = load_workspace(root).bugs["demo"].experiments[Kind.TRIGGER].fingerprint
    empty = Lock(python="3.11", platform="linux-x86_64", requirements=())
    index = Index(None, root / "cache")
    for name, major, count in (("torch", 2, TORCHES), ("demo", 1, cells // TORCHES)):
        versions = [f"{major}.{minor}.0" for minor in range(count)]
        index.remember(Project(name, {version: (File(wheel(name, version), ""),) for version in versions}))
    for number in range(cells):
        demo, torch = divmod(number, TORCHES)
        pins = {"torch": f"2.{torch}.0", "demo": f"1.{demo}.0"}
        pinned = [Locked(name=n, version=v, filename=wheel(n, v), sha256=f"{n}{v}") for n, v in pins.items()]
        wanted = tuple(f"{name}=={version}" for name, version in pins.items())
        lock = replace(empty, requirements=wanted, packages=(*DEPENDENCIES, *pinned))
        cuda = default_cuda(pins["torch"], lock.platform)
        fails = demo % 40 < 20 and torch < 30
        record = Record(
            cell=Cell(bug="demo", python=lock.python, platform=lock.platform, pins=pins, cuda=cuda),
            verdict=Verdict.FAIL if fails else Verdict.PASS,
            reason="made up",
            script=script,
            environment=lock.digest,
            lock=lock_name(lock),
            pass_rule=PASS_RULE,
            backend="venv",
            recorded="2024-01-01T00:00:00Z",
            log=f"line of a traceback, {number}\n" * 80 * fails,
        )
        (root / f"results/locks/{record.lock}.json").write_bytes(encode_lock(lock))
        (root / "results/records/demo" / record_name(record)).write_bytes(encode_record(record))


def measure(root: Path, command: str) -> str:
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "fixedin", *command.split()]
    process = subprocess.Popen(arguments, cwd=root, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"fixedin {command} failed")
    megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)
    cpu = usage.ru_utime + usage.ru_stime
    return f"{time.perf_counter() - start:6.1f} s {cpu:6.1f} s CPU {megabytes:5.0f} MB"


if __name__ == "__main__":
    for cells in map(int, sys.argv[1:] or ["5000", "50000"]):
        with tempfile.TemporaryDirectory() as folder:
            fill(Path(folder), cells)
            for command in (
                "plan --json --cache-dir cache",
                "show demo --json",
                "report",
                "report --site site",
            ):
                print(f"{cells:>6} cells  {command:<32}{measure(Path(folder), command)}", flush=True)
