"""Packages published on a loopback index, and the command line run against it in this process."""

import json
import textwrap

import pytest

from fixedin.api.library import ApiHistories
from fixedin.cli import main


class Shell:
    def __init__(self, project, index, capsys):
        self.project, self.index, self._capsys = project, index, capsys

    def publish(self, package, releases, **options):
        """`releases` maps a version to its files, or to the text of its __init__.py."""
        for version, files in releases.items():
            files = {"__init__.py": files} if isinstance(files, str) else files
            sources = {f"{package}/{path}": textwrap.dedent(text) for path, text in files.items()}
            self.index.publish(package, version, {f"{package}/__init__.py": ""} | sources, **options)

    def run(self, *arguments):
        """The exit code, standard output and standard error."""
        with pytest.raises(SystemExit) as ended:
            main([str(each) for each in arguments])
            raise SystemExit(0)
        return ended.value.code or 0, *self._capsys.readouterr()

    def json(self, *arguments):
        code, printed, complaint = self.run(*arguments, "--json")
        assert code in (0, 1), complaint
        return json.loads(printed) | {"code": code}

    def edges(self, name):
        return [(change["added"], change["removed"]) for change in self.json("api", name)["changes"]]

    def histories(self):
        return ApiHistories([self.project.root / "api"])

    def diagnose(self, text, *options):
        return self.json("diagnose", self.project.write("log.txt", text), *options)


@pytest.fixture
def shell(project, index, monkeypatch, capsys):
    monkeypatch.chdir(project.root)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for name, value in project.env.items():
        monkeypatch.setenv(name, value)
    return Shell(project, index, capsys)
