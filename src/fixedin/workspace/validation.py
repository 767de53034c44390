"""Fit parsed values to one of the formats, with errors in the user's terms and on the user's line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from fixedin.model.workspace import Origin
from fixedin.util.errors import InputError
from fixedin.util.names import suggestion

T = TypeVar("T")
Steps = tuple[str | int, ...]

_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_COLLECTIONS: dict[type, str] = {dict: "a mapping", list: "a list"}
_shape_of = cache(shapes.type_info)


class Blank(str):
    """What YAML would call null. It leaves an optional key out, and is text anywhere else."""


@dataclass(frozen=True, slots=True)
class SourceLocation:
    """A position in a file, reached from its top with `/`: `top / "cells" / 0`."""

    file: Path
    lines: dict[Steps, int]
    steps: Steps = ()

    def __truediv__(self, step: str | int) -> "SourceLocation":
        return SourceLocation(self.file, self.lines, (*self.steps, step))

    @property
    def line(self) -> int:
        """The line of this value or, if it is not written, of the nearest one around it."""
        steps = self.steps
        while steps and steps not in self.lines:
            steps = steps[:-1]
        return self.lines.get(steps, 1)

    @property
    def origin(self) -> Origin:
        return Origin(self.file, self.line)

    @property
    def name(self) -> str:
        keys = ".".join(step for step in self.steps if isinstance(step, str))
        if not keys:
            return "the file"
        return f"an item of `{keys}`" if isinstance(self.steps[-1], int) else f"`{keys}`"

    def error(self, problem: str, hint: str) -> InputError:
        return InputError(problem, hint, file=self.file, line=self.line)

    def read(self, parse: Callable[[str], T], text: str) -> T:
        """Parse the text written here, adding the file and line to any complaint."""
        try:
            return parse(text)
        except InputError as error:
            raise self.error(error.problem, error.hint) from None

    def read_optional(self, parse: Callable[[str], T], text: str | None) -> T | None:
        return None if text is None else self.read(parse, text)

    def read_each(self, parse: Callable[[str], T], texts: Iterable[str]) -> tuple[T, ...]:
        """Parse a list, keeping the first of any repeats."""
        return tuple(dict.fromkeys((self / index).read(parse, text) for index, text in enumerate(texts)))


def validate(value: Any, format_: type[T], place: SourceLocation) -> T:
    return msgspec.convert(_fit(value, _shape_of(format_), place), format_, strict=False)  # type: ignore[arg-type]


def _fit(value: Any, shape: shapes.Type, place: SourceLocation) -> Any:
    match shape:
        case shapes.Metadata():
            return _fit(value, shape.type, place)
        case shapes.UnionType():
            lists = [option for option in shape.types if isinstance(option, shapes.VarTupleType)]
            return _fit(value, lists[0] if lists and isinstance(value, list) else shape.types[0], place)
        case shapes.StructType():
            return _fit_keys(_mapping(value, shape, place), shape, place)
        case shapes.DictType():
            items = _mapping(value, shape, place).items()
            return {key: _fit(item, shape.value_type, place / key) for key, item in items}
        case shapes.VarTupleType():
            if isinstance(value, str) and isinstance(shape.item_type, shapes.StrType):
                value = [value]
            if not isinstance(value, list):
                raise _wrong_type(value, shape, place)
            return [_fit(item, shape.item_type, place / index) for index, item in enumerate(value)]
        case shapes.LiteralType() if isinstance(value, str):
            if value not in shape.values:
                raise place.error(
                    f"{_subject(place)} cannot be {str(value)!r}.", suggestion(value, map(str, shape.values))
                )
            return str(value)
        case shapes.StrType() if isinstance(value, str):
            return str(value)
        case shapes.BoolType() | shapes.IntType() | shapes.FloatType():
            return _fit_scalar(value, shape, place)
    raise _wrong_type(value, shape, place)


def _mapping(value: Any, shape: shapes.Type, place: SourceLocation) -> dict[str, Any]:
    if isinstance(value, Blank):
        return {}
    if not isinstance(value, dict):
        raise _wrong_type(value, shape, place)
    return value


def _fit_keys(value: dict[str, Any], shape: shapes.StructType, place: SourceLocation) -> dict[str, Any]:
    fields = {field.encode_name: field for field in shape.fields}
    fitted = {}
    for key, item in value.items():
        if key not in fields:
            hint = suggestion(key, fields)
            if isinstance(item, Blank):
                hint += (
                    " Inside { }, text that holds a comma needs quotes, and a colon needs a space after it."
                )
            where = f" in {place.name}" if place.steps else ""
            raise (place / key).error(f"Unknown key {key!r}{where}.", hint)
        if not isinstance(item, Blank):
            fitted[key] = _fit(item, fields[key].type, place / key)
    for key, field in fields.items():
        if field.required and key not in fitted:
            problem = f"{_subject(place)} has no `{key}`."
            raise (place / key).error(problem, f"Give `{key}` as {_wanted(field.type)}.")
    return fitted


def _fit_scalar(
    value: Any, shape: shapes.BoolType | shapes.IntType | shapes.FloatType, place: SourceLocation
) -> bool | float:
    try:
        if isinstance(shape, shapes.BoolType):
            return msgspec.convert(_TRUTHS.get(str(value).lower(), value), bool, strict=False)
        number: float = msgspec.convert(
            value, int if isinstance(shape, shapes.IntType) else float, strict=False
        )
    except msgspec.ValidationError:
        raise _wrong_type(value, shape, place) from None
    # Written so that "nan" is outside every range.
    if not (
        (shape.gt is None or number > shape.gt)
        and (shape.ge is None or number >= shape.ge)
        and (shape.le is None or number <= shape.le)
    ):
        raise _wrong_type(value, shape, place)
    return number


def _wrong_type(value: Any, shape: shapes.Type, place: SourceLocation) -> InputError:
    found = _COLLECTIONS.get(type(value)) or f"{value!r:.60}"
    hint = f"Give {_wanted(shape)}."
    if isinstance(shape, shapes.StrType):
        hint = "Give one value, in quotes if it is a number, holds ': ' or starts with a bracket."
    return place.error(f"{_subject(place)} cannot be {found}.", hint)


def _subject(place: SourceLocation) -> str:
    return place.name[0].upper() + place.name[1:]


def _wanted(shape: shapes.Type) -> str:
    match shape:
        case shapes.Metadata():
            return _wanted(shape.type)
        case shapes.StructType():
            return f"a mapping with keys from: {', '.join(field.encode_name for field in shape.fields)}"
        case shapes.DictType():
            return "a mapping, such as {name: value}"
        case shapes.VarTupleType():
            return "a list, in [ ] or with '- ' before each item"
        case shapes.LiteralType():
            return f"one of: {', '.join(map(str, shape.values))}"
        case shapes.BoolType():
            return "true or false"
        case shapes.IntType():
            return f"a whole number from {shape.ge} to {shape.le}"
        case shapes.FloatType():
            return f"a number of seconds, above {shape.gt} and up to {shape.le}, with no unit"
    return "text"
