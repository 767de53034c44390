"""A labelled row of a terminal answer."""

import shutil
import sys
import textwrap

from fixedin.util.text import one_line


def row(label: str, text: str) -> str:
    width = max(shutil.get_terminal_size((sys.maxsize, 0)).columns, 60)  # a pipe gets whole lines
    lines = textwrap.wrap(one_line(text), width - 14, break_long_words=False, break_on_hyphens=False)
    return f"  {label:<12}" + f"\n{'':<14}".join(lines)
