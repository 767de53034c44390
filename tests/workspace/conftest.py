import pytest
import yaml

from fixedin.util.errors import InputError
from fixedin.workspace import yaml_reader
from fixedin.workspace.load import load_workspace


class Folder:
    """A workspace on disk with one valid bug, `demo`."""

    BUG = "title: It breaks\nreported: {torch: 1.9.0, e3nn: 0.3.3}\nsignature: {exception: KeyError}\n"

    def __init__(self, root):
        self.root = root
        self.write("matrix.yaml", "version: 1\n")
        self.write("repros/demo/bug.yaml", self.BUG)
        self.write("repros/demo/repro.py", "import sys\nraise KeyError\n")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def write_bug(self, text):
        """`text` from line 1, then whichever required keys it lacks."""
        given = {line.partition(":")[0] for line in text.splitlines()}
        rest = [line for line in self.BUG.splitlines() if line.partition(":")[0] not in given]
        return self.write("repros/demo/bug.yaml", "\n".join([text, *rest, ""]))

    def load(self):
        return load_workspace(self.root)

    def bug(self, text=""):
        self.write_bug(text)
        return self.load().bugs["demo"]

    def error(self):
        with pytest.raises(InputError) as caught:
            self.load()
        assert caught.value.hint
        return str(caught.value)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path.resolve() / "mes expériences")


@pytest.fixture(params=["CSafeLoader", "SafeLoader"])
def each_parser(request, monkeypatch):
    if not hasattr(yaml, request.param):
        pytest.skip("this PyYAML was built without libyaml")
    monkeypatch.setattr(yaml_reader, "LOADER", getattr(yaml, request.param))
