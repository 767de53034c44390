"""A workspace of made-up bugs and records, and the command line run inside it."""

import json
from collections import defaultdict

import pytest
import yaml

from fixedin.cli import main
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Cell, Kind, Verdict
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.records import PASS_RULE, Record
from fixedin.workspace.load import load_workspace


class Bench:
    def __init__(self, root, capsys):
        self.root, self._capsys = root, capsys
        self.requires = defaultdict(dict)  # (name, version): fields of its Locked
        self.write("matrix.yaml", "version: 1\n")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def bug(self, name, axes, cells, signature=None, *, python="3.10", simulated=False, causes=(), **fields):
        """`cells` maps the axes' versions, joined by spaces, to a verdict. The first is the reported cell."""
        pinned = [(dict(zip(axes.split(), key.split(), strict=True)), v) for key, v in cells.items()]
        keys = {"title": f"The bug {name}", "reported": pinned[0][0], "stand_in": {"args": ["--fake"]}}
        keys |= {
            "signature": signature or {"message": name},
            "causes": list(causes),
            "links": ["https://example.com/7"],
        }
        keys |= {"workaround": {"args": ["--round"], "advice": "Go round."}}
        self.write(f"repros/{name}/repro.py", "")
        if not (self.root / "repros" / name / "bug.yaml").exists():
            self.write(f"repros/{name}/bug.yaml", yaml.safe_dump(keys, sort_keys=False))
        ledger = Ledger(load_workspace(self.root))
        kind = Kind.STAND_IN if simulated else Kind.TRIGGER
        fields |= {"reason": "made up", "backend": "venv", "recorded": "2024-02-01T12:00:00Z", "lock": ""}
        fields |= {
            "script": ledger.workspace.bugs[name].experiments[kind].fingerprint,
            "pass_rule": PASS_RULE,
        }
        for pins, verdict in pinned:
            packages = tuple(
                Locked(name=n, version=v, **self.requires[n, v]) for n, v in sorted(pins.items())
            )
            lock = Lock(python=python, platform="linux-x86_64", requirements=(), packages=packages)
            cell = Cell(bug=name, kind=kind, python=python, platform=lock.platform, pins=pins)
            ledger.add(Record(cell=cell, verdict=Verdict(verdict), environment=lock.digest, **fields), lock)

    def run(self, *arguments):
        """The exit code, and all that was printed."""
        with pytest.raises(SystemExit) as ended:
            main([str(each) for each in arguments])
        printed = self._capsys.readouterr()
        return ended.value.code or 0, printed.out + printed.err

    def ask(self, command, text, *options):
        code, printed = self.run(command, self.write("input.txt", text), "--json", *options)
        assert code in (0, 1), printed
        return json.JSONDecoder().raw_decode(printed)[0] | {"code": code}


@pytest.fixture
def bench(tmp_path, monkeypatch, capsys):
    root = tmp_path / "workspace"
    bench = Bench(root, capsys)
    monkeypatch.chdir(root)
    monkeypatch.setenv("FIXEDIN_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("fixedin.workspace.load.catalogue_root", lambda: root)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return bench


@pytest.fixture
def two_ways_out(bench):
    """A bug that needs both an old `shapes` and an old `core`."""
    cells = {"1.9.0 0.3.3": "fail", "1.9.0 0.3.4": "fail", "1.9.0 0.3.5": "pass", "1.8.1 0.3.3": "pass"}
    cells |= {"1.11.0 0.3.3": "fail", "1.12.0 0.3.3": "pass", "2.5.0 0.3.3": "broken"}
    signature = {"exception": "RecursionError", "repeating": ["shapes/nn.py:call"]}
    bench.bug("shapes-save", "core shapes", cells, signature, causes=["core", "shapes"], workaround=True)
    return bench
