"""fixedin diagnose"""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from fixedin.catalogue.catalogue import open_catalogue
from fixedin.cli import options
from fixedin.diagnose.diagnosis import Diagnosis, diagnose
from fixedin.diagnose.text import diagnosis_lines
from fixedin.listings.notebooks import read_report
from fixedin.model.settings import Settings
from fixedin.util.errors import NEEDS_ATTENTION, InputError


@options.with_settings
def command(
    settings: Settings,
    file: Annotated[
        Path, typer.Argument(help="A log, a notebook or a whole issue thread; - is standard input.")
    ],
    confirm: Annotated[
        bool,
        typer.Option(
            "--confirm", help="Install the releases on both sides of a name's edge, and look it up."
        ),
    ] = False,
    json: options.Json = False,
) -> None:
    """Explain a pasted log by a known bug, or by a name that came or went. Exits with 1 if neither does."""
    catalogue = open_catalogue(settings.cache_dir)
    diagnosis = diagnose(catalogue.bugs, read_report(file), catalogue.histories)
    if confirm:
        diagnosis = _confirmed(settings, diagnosis)
    if json:
        options.emit(diagnosis.as_json())
    else:
        print("\n".join(diagnosis_lines(diagnosis, str(file))))
    options.finish(0 if diagnosis.matches or diagnosis.explanations else NEEDS_ATTENTION)


def _confirmed(settings: Settings, diagnosis: Diagnosis) -> Diagnosis:
    """Only the best explanation is tried, since each costs two environments."""
    if settings.backend.lower() == "current":
        raise InputError("--confirm makes environments of its own.", "Use another --backend than current.")
    if not (diagnosis.names and diagnosis.explanations):
        return diagnosis
    # Imported here, since a lookup needs none of it and must be quick.
    from fixedin.runner.name_trials import confirm
    from fixedin.runner.session import open_session

    best, *others = diagnosis.explanations
    with open_session(settings) as session:
        explanations = (confirm(session, best), *others)
        session.cache.trim()
    return replace(diagnosis, names=replace(diagnosis.names, explanations=explanations))
