"""Small workspaces with made-up records, for testing what reads them."""

from pathlib import Path

import pytest

from fixedin.cli import main
from fixedin.ledger.entries import entry_from
from fixedin.ledger.store import Ledger, lock_name
from fixedin.model.cells import Cell, Kind, Verdict
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.records import PASS_RULE, GpuFacts, Record
from fixedin.workspace.experiments import experiment_for
from fixedin.workspace.load import load_workspace

BUG = """\
title: The demo overflows
cause: It wraps `forward` again.
links: [https://github.com/example/demo/issues/7]
reported: {torch: 1.9.0, demo: "1.0"}
cells: [{demo: "2.0"}]
signature: {exception: RecursionError}
control: [--control]
workaround: {args: [--workaround], advice: Wrap it once.}
"""
T4 = GpuFacts(model="Tesla T4", count=1, driver="535.104.05", kernels=("sm_70", "sm_75"))


def cell(pins=None, *, bug="demo", python="3.10", platform="linux-x86_64", **fields):
    return Cell(
        bug=bug, python=python, platform=platform, pins=pins or {"torch": "1.9.0", "demo": "1.0"}, **fields
    )


def lock_for(cell, helper="1.0"):
    versions = sorted((cell.pins | {"helper": helper}).items())
    return Lock(
        python=cell.python,
        platform=cell.platform,
        requirements=tuple(f"{name}=={version}" for name, version in cell.pins.items()),
        as_of="2024-01-08T00:00:00Z",
        packages=tuple(
            Locked(name=name, version=version, filename=f"{name}-{version}-py3-none-any.whl", sha256="0" * 64)
            for name, version in versions
        ),
    )


def record(cell, verdict, lock=None, **fields):
    lock = lock or lock_for(cell)
    usual = {"reason": f"made up: {verdict}", "script": "s", "backend": "venv", "pass_rule": PASS_RULE}
    usual |= {"recorded": "2024-02-01T12:00:00Z", "environment": lock.digest, "lock": lock_name(lock)}
    return Record(cell=cell, verdict=Verdict(verdict), **(usual | fields))


def entry(verdict, pins, attempts=1, **fields):
    return entry_from([record(cell(pins, **fields), verdict, attempts=attempts)])


def add(ledger, verdict, where=None, *, helper="1.0", **fields):
    """Record a verdict of the workspace's current script."""
    where = where or cell()
    lock = lock_for(where, helper)
    fields.setdefault("script", experiment_for(ledger.workspace, where.bug, where.kind).fingerprint)
    return ledger.add(record(where, verdict, lock, **fields), lock)


def add_smoke(ledger, verdict, torch, accelerate, device="cpu", **fields):
    pins = {"torch": torch, "accelerate": accelerate}
    return add(ledger, verdict, cell(pins, bug="accelerate-step", kind=Kind.SMOKE, device=device), **fields)


class Sample:
    def __init__(self, root: Path):
        self.root = root
        self.results = root / "results"
        self.write(
            "matrix.yaml", "version: 1\npackages:\n  torch: {versions: '>=1'}\n  demo: {versions: '>=1'}\n"
        )
        self.bug("demo")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def bug(self, name, text=BUG, *, stand_in=False):
        self.write(f"repros/{name}/repro.py", "import demo\n")
        if stand_in:
            self.write(f"repros/{name}/stand_in.py", "import demo\n")
            text += "gpus: 1\nstand_in: {script: stand_in.py, control: [--control]}\n"
        self.write(f"repros/{name}/bug.yaml", text)

    def ledger(self):
        """As a new process would see it."""
        return Ledger(load_workspace(self.root))

    def files(self, pattern="**/*"):
        found = (path for path in self.results.glob(pattern) if path.is_file())
        return {path.relative_to(self.results).as_posix(): path.read_bytes() for path in found}

    def records(self):
        return sorted(self.results.glob("records/*/*.json"))


def fixedin(*arguments):
    """Run a command in this process, and return its exit code."""
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as stop:
        return stop.code
    return 0


@pytest.fixture
def sample(tmp_path, monkeypatch):
    sample = Sample(tmp_path / "my café")
    monkeypatch.chdir(sample.root)
    return sample
