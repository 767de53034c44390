"""The [tool.fixedin] table of a user's pyproject.toml."""

from pathlib import Path

from msgspec import Struct

from fixedin.model.workspace import Origin
from fixedin.util.documents import parse_toml
from fixedin.util.names import suggestion
from fixedin.util.text import read_text

LARGEST_PYPROJECT = 10**6

# Each key, with what it lists and an example.
_KEYS = {"ignore": ("bug ids", "some-bug"), "axes": ("requirements", "torch>=2.0")}


class ToolTable(Struct, frozen=True, kw_only=True):
    """Each item comes with its line."""

    ignore: dict[str, Origin] = {}  # for `audit`
    axes: dict[str, Origin] = {}  # for `test`


def read_tool_table(file: Path) -> ToolTable | None:
    """None where there is no such file or table."""
    text = read_text(file, LARGEST_PYPROJECT) if file.is_file() else ""
    if "fixedin" not in text:
        return None

    def origin(words: str) -> Origin:
        return Origin(file, text.count("\n", 0, max(text.find(words, text.find("tool.fixedin") + 1), 0)) + 1)

    tools = parse_toml(text, file).get("tool")
    table = tools.get("fixedin") if isinstance(tools, dict) else None
    if table is None:
        return None
    lists = {}
    for key, items in table.items() if isinstance(table, dict) else [("ignore", None)]:
        if key not in _KEYS:
            raise origin(key).error(f"Unknown key {key!r} in [tool.fixedin].", suggestion(key, _KEYS))
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            what, example = _KEYS[key]
            hint = f'Write {key} = ["{example}"] under [tool.fixedin].'
            raise origin(key).error(f"`{key}` must be a list of {what}.", hint)
        lists[key] = {item: origin(item) for item in items}
    return ToolTable(**lists)
