"""The pytest that runs these tests, as wheels that a cell can install."""

from functools import cache
from importlib import metadata

_DEPENDENCIES = ("pluggy", "iniconfig", "packaging", "pygments")
_LEXERS = ("__init__", "_mapping", "python", "diff")  # compiling the others would take seconds


def publish_pytest(index):
    for name in _DEPENDENCIES:
        index.publish(name, metadata.version(name), _files(name))
    version = metadata.version("pytest")
    index.publish("pytest", version, _files("pytest"), _DEPENDENCIES, scripts={"pytest": "pytest:main"})


@cache
def _files(name):
    files = {}
    for file in metadata.files(name):
        if file.suffix == ".py" and (file.parent.name != "lexers" or file.stem in _LEXERS):
            files[file.as_posix()] = file.read_text(encoding="utf-8")
    return files
