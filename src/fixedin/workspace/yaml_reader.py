"""YAML as text, lists and mappings, with the line of each.

This reads the parser's events, not its values: so `1.10` stays text, a repeated key is seen, and depth
and aliases are counted before they can cost anything.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from fixedin.util.errors import InputError
from fixedin.util.text import read_text
from fixedin.workspace.validation import Blank, SourceLocation, Steps

MAX_BYTES = 1_000_000
MAX_VALUES = 50_000  # with aliases written out
MAX_DEPTH = 20

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}
_HARMLESS_TAGS = {None, *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool"))}
_QUOTE = "Put the value in single quotes if it starts with one of > ! * & % @ ` [ { or holds ': '."
_ODD_SPACE = re.compile(r"^ *(?:- +)?(?:-|[\w.-]+:)?[\u00a0\u2000-\u200b\u202f\u3000]", re.MULTILINE)


def read_yaml(file: Path) -> tuple[Any, SourceLocation]:
    text = read_text(file, MAX_BYTES)
    if found := yaml.reader.Reader.NON_PRINTABLE.search(text):
        problem = f"The control character {found[0]!r} cannot stand in YAML."
        raise InputError(problem, "Remove it.", file=file, line=text.count("\n", 0, found.start()) + 1)
    if found := _ODD_SPACE.search(text):
        problem = "This line has a special space, as pasted from a web page, where YAML needs a plain one."
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(
            problem,
            "Retype the indent and the space after ':' or '-' as ordinary spaces.",
            file=file,
            line=line,
        )
    builder = _Builder(file, yaml.parse(text, Loader=LOADER))
    try:
        return builder.document(), SourceLocation(file, builder.lines)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, file, text) from None


def _syntax_error(error: yaml.MarkedYAMLError, file: Path, text: str) -> InputError:
    lines = text.split("\n")
    context = error.context or ""
    index = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    if "\t" in lines[index]:
        return InputError("YAML does not allow a tab here.", "Use spaces.", file=file, line=index + 1)
    if lines[index].startswith("```"):
        hint = "Remove the ``` lines, which belong to Markdown."
    elif "escape" in (error.problem or ""):
        hint = "Use single quotes around text that holds a backslash."
    elif "quoted scalar" in context or "flow" in context:
        hint = f"Close every quote and bracket. {_QUOTE}"
    else:
        hint = f"Check the indentation, and that each key is followed by ': '. {_QUOTE}"
    # The parser notices these only further down; the mistake is where the construct began.
    if error.context_mark and any(word in context for word in ("quoted scalar", "flow", "simple key")):
        index = error.context_mark.line
    problem = f"This is not valid YAML: {error.problem} {context}".rstrip() + "."
    return InputError(problem, hint, file=file, line=min(index + 1, len(text.splitlines())))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Builder:
    """Builds values from the parser's events, and notes the line of each."""

    def __init__(self, file: Path, events: Iterator[Any]) -> None:
        self.file = file
        self.events = events
        self.lines: dict[Steps, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}  # each value, and how many values it holds
        self.count = 0

    def document(self) -> Any:
        value: Any = Blank()
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                following = self.value(next(self.events), ())
                if isinstance(value, Blank):
                    value = following
                elif not isinstance(following, Blank):
                    raise self.error(event, "A second YAML document starts here.", "Remove the `---`.")
        return value

    def error(self, event: Any, problem: str, hint: str) -> InputError:
        return InputError(problem, hint, file=self.file, line=_line(event))

    def value(self, event: Any, steps: Steps) -> Any:
        self.lines.setdefault(steps, _line(event))
        if len(steps) > MAX_DEPTH:
            raise self.error(event, f"This is nested more than {MAX_DEPTH} deep.", "Flatten it.")
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if event.tag not in _HARMLESS_TAGS:
            raise self.error(event, f"YAML reads {event.tag!r} as a tag, and tags are not allowed.", _QUOTE)
        before = self.count
        self.spend(event, 1)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = Blank(event.value) if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, (*steps, index)) for index, item in enumerate(self.children())]
        else:
            value = self.mapping(steps)
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - before
        return value

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise self.error(event, f"The alias *{event.anchor} names no finished anchor above it.", _QUOTE)
        value, size = self.anchors[event.anchor]
        self.spend(event, size)
        return value

    def spend(self, event: Any, values: int) -> None:
        self.count += values
        if self.count > MAX_VALUES:
            problem = f"The file holds more than {MAX_VALUES:,} values once its aliases are written out."
            raise self.error(event, problem, "Shorten it, and do not nest aliases.")

    def mapping(self, steps: Steps) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for event in self.children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, "A key must be plain text.", _QUOTE)
            key, inner = event.value, (*steps, event.value)
            if key in found:
                problem = f"The key {key!r} is repeated; it is also on line {self.lines[inner]}."
                raise self.error(event, problem, "Keep one of them.")
            self.lines[inner] = _line(event)
            found[key] = self.value(next(self.events), inner)
        merged = found.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                place = SourceLocation(self.file, self.lines, (*steps, "<<"))
                raise place.error("`<<` merges only mappings.", "Write `<<: *name`, naming a mapping.")
            found = other | found
        return found
