"""The keys and values of a JSON or YAML configuration file.

They are read a line at a time, so that templates, comments and unknown tags do no harm.
"""

import re
from collections.abc import Iterator

from fixedin.model.places import Place
from fixedin.usage.expressions import CLASS_PATH
from fixedin.usage.uses import Use, UseKind, literal

SUFFIXES = (".json", ".yaml", ".yml")
LARGEST = 200_000  # bytes; a larger file is data

_ENTRY = re.compile(r"""(?<!\w)([A-Za-z_]\w*)["']?[ \t]*:[ \t]*["']?([\w.$*~+-]*(?![\w.]*[ \t]*:))?""")
_TRUTHS = {"yes": True, "on": True, "no": False, "off": False}
_COMMENT = re.compile(r"(?:^|\s)#.*")


def settings_in(file: str, text: str) -> Iterator[Use]:
    """Each distinct setting, and each class or function that the file names for a framework to call."""
    seen = set()
    for number, line in enumerate(text.split("\n"), 1):
        for entry in _ENTRY.findall(_COMMENT.sub("", line)):
            if entry in seen:
                continue
            seen.add(entry)
            key, value = entry
            place = Place(file, number)
            is_plain = value and not value.startswith(("$", "*"))  # not a section, a variable or an alias
            yield Use(
                "",
                UseKind.SETTING,
                place,
                {key: literal(_TRUTHS.get(value.lower(), value)) if is_plain else None},
            )
            if key == "_target_" or CLASS_PATH.fullmatch(value):
                yield Use(value, UseKind.VALUE, place, deferred=True, ambiguous=True)
