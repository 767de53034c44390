"""JSON Schemas of fixedin's files. `python -m fixedin.workspace.schemas schemas` rewrites them."""

import argparse
import json
from pathlib import Path
from typing import Any

import msgspec

from fixedin.model.lockfile import Lock
from fixedin.model.records import FORMAT, Record
from fixedin.model.swaps import Swap
from fixedin.workspace.formats import BugFile, MatrixFile

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_SCALARS = ["string", "number", "boolean", "null"]


def schemas() -> dict[str, str]:
    """The text of each schema, by file name."""
    lock = _schema(Lock)
    lock["properties"] = {"format": {"type": "integer", "default": FORMAT}} | lock["properties"]
    packages = lock["properties"]["packages"]
    packages["items"] = {"anyOf": [packages["items"], {"type": "string"}]}  # a compact lock names files
    lock["required"] = ["format", *lock["required"]]
    found = {
        "matrix": _as_editors_read(_schema(MatrixFile)),
        "bug": _as_editors_read(_schema(BugFile)),
        "record": _schema(Record),
        "swap": _schema(Swap),
        "lock": lock,
    }
    return {f"{name}.schema.json": json.dumps(schema, indent=2) + "\n" for name, schema in found.items()}


def _schema(struct: type) -> Schema:
    definitions = msgspec.json.schema(struct)["$defs"]
    top = definitions.pop(struct.__name__)
    return {"$schema": DIALECT, **top, "$defs": definitions}


def _as_editors_read(schema: Schema) -> Schema:
    """Allow what the loader allows. To an editor `3.10` is a number and a key with no value is null."""
    loose = dict(schema)
    for key in ("properties", "$defs"):
        if key in schema:
            loose[key] = {name: _as_editors_read(inner) for name, inner in schema[key].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            loose[key] = _as_editors_read(schema[key])
    if "anyOf" in schema:
        loose["anyOf"] = [_as_editors_read(option) for option in schema["anyOf"]]
    match schema.get("type"):
        case "string":
            loose["type"] = _SCALARS
        case "array" if schema["items"].get("type") == "string":
            loose["type"] = ["array", *_SCALARS]
        case "array" | "object" as kind if not schema.get("required"):
            loose["type"] = [kind, "null"]
    return loose


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the JSON Schemas of fixedin's files.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in schemas().items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
