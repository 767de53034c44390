"""A user's own project, `mylib`, with a build backend that needs no download."""

import json
from pathlib import Path

from support import packages

BACKEND = """
import json, os, pathlib
from packages import core_metadata, make_wheel

def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    about = json.loads(pathlib.Path("about.json").read_text())
    exec(about["on_build"], about)
    files = {"mylib/__init__.py": pathlib.Path("src/mylib/__init__.py").read_bytes()}
    metadata = core_metadata("mylib", about["version"], about["requires"], about["python"])
    name, data = make_wheel("mylib", about["version"], files, metadata, about["tag"])
    pathlib.Path(wheel_directory, name).write_bytes(data)
    return name
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
SOURCE = "import gadget\ndef work():\n    gadget.spin()\n"
WORK = ("--", "python", "-c", "import mylib; mylib.work()")


def write(project, requires=("gadget",), source=SOURCE, more="", **about):
    """Make the project's folder a library, and no workspace. `more` is added to pyproject.toml."""
    (project.root / "matrix.yaml").unlink(missing_ok=True)
    usual = {"version": "0.1", "python": None, "tag": "py3-none-any", "on_build": ""}
    project.write("about.json", json.dumps(usual | about | {"requires": list(requires)}))
    project.write("pyproject.toml", PYPROJECT + more)
    project.write("backend.py", BACKEND)
    project.write("packages.py", Path(packages.__file__).read_bytes())
    project.write("src/mylib/__init__.py", source)
