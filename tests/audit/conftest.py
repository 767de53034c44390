import json
from pathlib import Path

import pytest
from support.bench import bench, two_ways_out  # noqa: F401

from fixedin.cli import main


class Auditor:
    """Runs `fixedin audit` on the frozen catalogue, in an empty folder."""

    def __init__(self, capsys):
        self._capsys = capsys

    def write(self, files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    def run(self, *arguments):
        """The exit code, and what was printed to each stream."""
        with pytest.raises(SystemExit) as ended:
            main(["audit", *map(str, arguments)])
        return ended.value.code or 0, *self._capsys.readouterr()

    def text(self, *arguments):
        code, printed, complaint = self.run(*arguments)
        assert code in (0, 1), complaint
        return printed

    def json(self, *arguments):
        """With the exit code, and the affected findings by bug."""
        code, printed, complaint = self.run(*arguments, "--json")
        assert code in (0, 1), complaint
        answer = json.loads(printed)
        affected = {each["bug"]: each for each in answer["findings"] if each["status"] == "affected"}
        return answer | {"code": code, "affected": affected}

    def pins(self, requirements, *options):
        """The JSON for requirements that are joined by spaces. They are left in requirements.txt."""
        self.write({"requirements.txt": "\n".join(requirements.split())})
        return self.json("requirements.txt", *options)


@pytest.fixture(scope="session")
def opened():
    return {}


@pytest.fixture
def auditor(frozen, opened, capsys, monkeypatch):
    """All tests share one `Catalogue`, since reading the histories takes longer than an audit."""
    shared = opened.setdefault("catalogue", frozen)
    monkeypatch.setattr("fixedin.cli.audit.open_catalogue", lambda _: shared)
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(name, raising=False)
    return Auditor(capsys)
