"""Take off what terminals, launchers and loggers put round a line."""

import re
from collections.abc import Iterator

LONGEST_LINE = 20_000  # characters; the middle of a longer line is not read
BLOCK = 1 << 16

_ANSI = re.compile(r"\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\(B)")
# An escape that was pasted has often lost its first byte, or shows it in some other way.
_SHOWN_ESCAPES = ("\u241b[", "\ufffd[", "^[[", "\\x1b[", "\\u001b[", "\\033[")
_BARE_COLOUR = re.compile(r"\[(?:\d{1,3}(?:;\d{1,3}){0,10})m")
_PREFIX = re.compile(
    r"""
      \ {0,8}\[(?:rank|default)(?P<rank>\d+)\]:\ ?                 # torch
    | \ {0,8}\([^()]{0,80}?pid=(?P<pid>\d+)[^()]{0,80}\)\ ?        # Ray, vLLM
    | \[\d+,(?P<mpi>\d+)\]<std(?:err|out)>:\ ?                     # mpirun --tag-output
    | \ {0,3}(?P<task>\d{1,5}):(?:\ |$)                            # srun --label
    | \d{4}-\d\d-\d\dT[\d:.]{8,18}Z\ ?                             # CI and container logs
    | >(?:\ (?!\ {2,}[^ ])|$)                                      # a quoted reply
    """,
    re.VERBOSE,
)
_RAY_SUFFIX = re.compile(r" ?\[repeated \d+x across cluster\].*")


def plain(text: str) -> str:
    """Strip colours from a text, and leave one kind of space and of line ending."""
    for shown in _SHOWN_ESCAPES:
        text = text.replace(shown, "\x1b[")
    if "\x1b" in text:
        text = _ANSI.sub("", text)
    if "[0m" in text or "[39m" in text:
        text = _BARE_COLOUR.sub("", text)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").replace("\ufeff", "")


def blocks(text: str, size: int = BLOCK) -> Iterator[str]:
    """Split a text into pieces that end with a line, so that a long one is never copied whole."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        yield text[start:end]
        start = end


def unprefixed(line: str) -> tuple[str, str]:
    """Who wrote the line ("" where it does not say), and the line as they wrote it."""
    if len(line) > LONGEST_LINE:
        line = line[: LONGEST_LINE // 2] + line[-LONGEST_LINE // 2 :]
    writer, start = "", 0
    while found := _PREFIX.match(line, start):
        start = found.end()
        if found.lastgroup:
            writer += f"{found.lastgroup}{found[found.lastgroup]} "
    line = line[start:]
    if "across cluster]" in line:
        line = _RAY_SUFFIX.sub("", line)
    return writer, line.rstrip()
