"""A message's template: its literal text, with a hole for each value that is filled in when it is written."""

import re
from typing import NamedTuple

HOLE = "{}"
LONGEST = 240  # the rest of a longer message is a hole
SHORTEST = 12  # fewer literal characters than this could be anybody's

_SHORTEST_CUT = 30  # the literal characters that a message which is cut short must still have
_RECOGNISABLE = 8  # the characters by which the start of a literal is found
_HOLES = re.compile(r"\{\}(?: ?\{\})+")
_WORD = re.compile(r"\w+")


class Fit(NamedTuple):
    matched: int  # literal characters
    complete: bool


def tidy(text: str) -> str:
    """The template as it is stored, on one line; "" if it says too little to be recognised."""
    template = _HOLES.sub(HOLE, " ".join(text.split()))
    if len(template) > LONGEST:
        template = template[:LONGEST].rpartition(" ")[0].removesuffix(HOLE) + HOLE
    if len(template.replace(HOLE, "")) < SHORTEST or not template.isprintable() or not anchor(template):
        return ""
    return template


def anchor(template: str) -> str:
    """The phrase by which a template is indexed: its first three words in a row, or else two."""
    # A word that touches a hole may be only part of a word.
    literals = re.split(r"\w*\{\}\w*", template)
    runs = [_WORD.findall(literal) for literal in literals]
    for length in (3, 2):
        for words in runs:
            if len(words) >= length:
                return " ".join(words[:length])
    return ""


def phrases(text: str) -> set[str]:
    """Every phrase of a pasted message that could be an anchor."""
    words = _WORD.findall(text)
    found = set()
    for length in (3, 2):
        for start in range(len(words) - length + 1):
            found.add(" ".join(words[start : start + length]))
    return found


def fit(template: str, text: str) -> Fit | None:
    """How much of the template a text on one line has, or None if it says something else."""
    # A paste that went through Markdown has lost its backticks.
    text = text.replace("`", "")
    literals = [literal.strip() for literal in template.replace("`", "").split(HOLE)]
    position = matched = 0
    for literal in filter(None, literals):
        start = text.find(literal, position)
        if start < 0:
            return _cut_short(literal, text[position:], matched)
        position = start + len(literal)
        matched += len(literal)
    return Fit(matched, complete=True)


def _cut_short(literal: str, rest: str, matched: int) -> Fit | None:
    """The fit of a text that ends inside this literal, or in the value before it."""
    rest = rest.rstrip(". …")
    start = rest.find(literal[:_RECOGNISABLE])
    if start >= 0 and literal.startswith(rest[start:]):
        matched += len(rest) - start
    elif " " in rest.strip():
        return None
    return Fit(matched, complete=False) if matched >= _SHORTEST_CUT else None
