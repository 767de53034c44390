"""The dependencies in setup.py and setup.cfg. Nothing is run."""

import ast
import configparser
import re
import warnings

from fixedin.listings.contents import Contents
from fixedin.util.errors import InputError

SETUP_FILES = ("setup.cfg", "setup.py")
LARGEST_SETUP = 10**6  # characters
_DEEPEST_VALUE = 8


class _Computed(Exception):
    """Only running the file would give this value."""


def read_setup(text: str, name: str, file: str) -> Contents | None:
    """None unless `name` is that of one of the two files."""
    if name not in SETUP_FILES:
        return None
    if len(text) > LARGEST_SETUP:
        raise InputError(f"This is longer than the limit of {LARGEST_SETUP:,} characters.", file=file)
    return _read_script(text, file) if name == "setup.py" else _read_config(text, file)


def _read_config(text: str, file: str) -> Contents:
    config = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=["#"])
    try:
        config.read_string(text)
    except configparser.Error as error:
        raise InputError(f"This is not a valid setup.cfg: {error.message}", file=file) from None
    contents = Contents(python=config.get("options", "python_requires", fallback=None), is_project=True)
    required = config.get("options", "install_requires", fallback="")
    if required.startswith("file:"):
        contents.includes = re.findall(r"[^\s,]+", required.removeprefix("file:"))
    else:
        contents.required = _lines(required)
    if config.has_section("options.extras_require"):
        for extra in config["options.extras_require"].values():
            contents.optional += _lines(extra)
    return contents


def _read_script(text: str, file: str) -> Contents:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"This is not valid Python 3: {error}.", file=file) from None
    contents, script = Contents(is_project=True), _Script(tree)
    for keyword in script.setup_keywords():
        try:
            if keyword.arg == "install_requires":
                contents.required += script.texts(keyword.value)
            elif keyword.arg == "extras_require":
                contents.optional += script.texts(keyword.value)
            elif keyword.arg == "python_requires":
                contents.python = ",".join(script.texts(keyword.value))
        except _Computed:
            if keyword.arg != "python_requires":
                contents.unread.append(f"`{keyword.arg}` is computed when the file runs")
    if contents.unread and (table := script.table_of_dependencies()):
        contents.optional += table
        contents.unread.clear()
    return contents


class _Script:
    """A setup.py, whose values are followed through the names that it assigns once."""

    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._values: dict[str, ast.expr] = {}
        self._changed: set[str] = set()
        for node in ast.walk(tree):
            match node:
                case ast.Assign(targets=[ast.Name(name)], value=value) if name not in self._values:
                    self._values[name] = value
                case ast.Assign(targets=[ast.Name(name)]) | ast.AugAssign(target=ast.Name(name)):
                    self._changed.add(name)
                case ast.Assign(targets=[ast.Subscript(ast.Name(name))]):
                    self._changed.add(name)
                case ast.Attribute(ast.Name(name), "append" | "extend" | "update" | "insert" | "remove"):
                    self._changed.add(name)

    def setup_keywords(self) -> list[ast.keyword]:
        keywords = []
        for node in ast.walk(self._tree):
            match node:
                case ast.Call(ast.Name("setup" | "dict") | ast.Attribute(attr="setup")):
                    keywords += node.keywords
        return keywords

    def table_of_dependencies(self) -> list[str]:
        """Hugging Face's projects list every dependency in `_deps`, and pick from it by name."""
        try:
            return self.texts(ast.Name("_deps"))
        except _Computed:
            return []

    def texts(self, node: ast.expr, depth: int = 0) -> list[str]:
        """The lines of a string, or those in a list or among a dictionary's values."""
        match node:
            case _ if depth > _DEEPEST_VALUE:
                raise _Computed
            case ast.Constant(str(text)):
                return _lines(text)
            case ast.List(parts) | ast.Tuple(parts) | ast.Dict(values=parts):
                pass
            case ast.BinOp(left, ast.Add(), right) if not isinstance(left, ast.Constant):
                parts = [left, right]
            case ast.Starred(value):
                parts = [value]
            case ast.Name(name) if name in self._values and name not in self._changed:
                parts = [self._values[name]]
            case _:
                raise _Computed
        found: list[str] = []
        for part in parts:
            found += self.texts(part, depth + 1)
            if len(found) > LARGEST_SETUP:
                raise _Computed
        return found


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
