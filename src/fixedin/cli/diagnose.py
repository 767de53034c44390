"""fixedin diagnose"""

from pathlib import Path
from typing import Annotated

import typer

from fixedin.advice.catalogue import known_bugs
from fixedin.advice.diagnosis import diagnose
from fixedin.advice.diagnosis_text import diagnosis_lines
from fixedin.cli.options import Json, emit, finish
from fixedin.listings.input_files import read_blocks
from fixedin.util.errors import NEEDS_ATTENTION


def command(
    file: Annotated[Path, typer.Argument(help="A log or a whole issue thread; - is standard input.")],
    json: Json = False,
) -> None:
    """Match a pasted log to known bugs. Exits with 1 if it is none of them."""
    diagnosis = diagnose(known_bugs(), read_blocks(file))
    if json:
        emit(diagnosis.as_json())
    else:
        print("\n".join(diagnosis_lines(diagnosis, str(file))))
    finish(0 if diagnosis.matches else NEEDS_ATTENTION)
