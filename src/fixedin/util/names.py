"""Names that users type: ids, and the name that was probably meant."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from fixedin.util.errors import InputError

MAX_ID_LENGTH = 100
_MOST_LISTED = 20
_ID = re.compile(r"\w([\w .+-]*[\w+-])?")


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    return InputError(f"Unknown {what} {name!r}.", suggestion(name, known))


def suggestion(name: str, known: Iterable[str]) -> str:
    names = sorted(set(known))
    if not names:
        return "There are none to choose from."
    folded = {_fold(candidate): candidate for candidate in names}
    typed = _fold(name)
    close = difflib.get_close_matches(typed, folded, n=1, cutoff=0.7)
    close = close or [candidate for candidate in folded if len(typed) > 2 and typed in candidate]
    if len(close) == 1:
        return f"Did you mean {folded[close[0]]!r}?"
    names = [folded[candidate] for candidate in close] or names
    rest = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"Choose from: {', '.join(names[:_MOST_LISTED])}{rest}."


def _fold(name: str) -> str:
    return name.casefold().replace("_", "-")


def typed_id(text: str) -> str:
    """A bug's id as it was typed: a shell completes it as repros/ID/."""
    return text.strip().rstrip("/").removeprefix("./").removeprefix("repros/")


def valid_id(text: str) -> str:
    """The id of a bug or check, which also names files in results/."""
    name = unicodedata.normalize("NFC", text)  # macOS may spell accents in file names apart
    if "/" in name or "\\" in name or name in (".", ".."):
        raise InputError(f"{text!r} is a path, not an id.", "Give the name alone, such as my-bug.")
    if not _ID.fullmatch(name) or len(name) > MAX_ID_LENGTH:
        hint = f"Use up to {MAX_ID_LENGTH} letters, digits, hyphens and underscores, such as my-bug."
        raise InputError(f"{text!r} cannot be an id.", hint)
    return name


def known_id(what: str, text: str, known: Iterable[str]) -> str:
    name, names = valid_id(text), list(known)
    if name not in names:
        raise unknown(what, name, names)
    return name
