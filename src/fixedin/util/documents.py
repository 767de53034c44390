"""Parse a user's TOML or JSON, refusing what would take minutes or gigabytes."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from fixedin.util.errors import InputError

MOST_VALUES = 400_000  # the largest real locks have a third of this
LONGEST_KEY = 32  # dotted parts; tomllib's memory grows with their square

_HINT = "Give the whole file, as its tool wrote it."
_TEXT = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|' + r"'[^'\n]*+'?|#.*")
_LONG_KEY = re.compile(rf"(?:^|[{{,])[\w \t\[-]*+(?:\.[\w \t-]*+){{{LONGEST_KEY}}}[\w. \t-]*+[=\]]", re.M)


def parse_toml(text: str, file: Path | str) -> dict[str, Any]:
    structure = _structure(text, file)
    if _LONG_KEY.search(structure):
        raise InputError(f"A key has more than {LONGEST_KEY} dotted parts.", _HINT, file=file)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else None
        raise InputError(f"This is not valid TOML: {error}.", _HINT, file=file, line=line) from None


def parse_json(text: str, file: Path | str) -> Any:
    _structure(text, file)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"This is not valid JSON: {error.msg}."
        raise InputError(problem, _HINT, file=file, line=error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid JSON: {error}.", _HINT, file=file) from None


def _structure(text: str, file: Path | str) -> str:
    """The text without its strings and comments, once it is known to hold few enough values."""
    structure, strings = _TEXT.subn("", text, count=2 * MOST_VALUES)
    if strings == 2 * MOST_VALUES or sum(map(structure.count, ".,[{=")) > MOST_VALUES:
        problem = f"This holds more than the limit of {MOST_VALUES:,} values."
        raise InputError(problem, "Check that it is the right file.", file=file)
    return structure
