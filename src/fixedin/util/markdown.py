"""Building Markdown in which other people's text stays text."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from fixedin.util.text import is_web_url, link_label, one_line, printable, split_code

_SPECIAL = re.compile(r"[\\`*\[\]~$#]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;"})


def _escape(words: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", words).translate(_ENTITIES)


def text(words: str) -> str:
    return _escape(one_line(words))


def code(words: str) -> str:
    words = one_line(words)
    # A bar ends a table's cell even between backticks.
    return f"<code>{_escape(words)}</code>" if "|" in words or "`" in words else f"`{words}`"


def prose(words: str) -> str:
    """Text in which only `backticks` keep their meaning."""
    line = "".join(code(piece) if is_code else _escape(piece) for piece, is_code in split_code(words))
    return re.sub(r"^(\d*)([-+=.)])(?=[-=\s]|$)", r"\1\\\2", line)  # it would start a list or a rule


def link(label: str, target: str) -> str:
    """`label` is Markdown already."""
    return f"[{label}]({quote(target, safe='/:#?=%+,@')})"


def web_link(url: str) -> str:
    if not is_web_url(url):
        return text(url)
    return f"[{text(link_label(url))}]({quote(url, safe='/:#?=%+,@&;').replace('&', '&amp;')})"


def fenced(words: str, language: str = "text") -> str:
    body = printable(words).strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}{language}\n{body}\n{fence}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The fields are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def folded(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"


def page(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
