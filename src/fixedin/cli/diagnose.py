"""fixedin diagnose"""

from pathlib import Path
from typing import Annotated

import typer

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
    """Say which release to install for a pasted error. Exits with 1 if there is no advice."""
    diagnosis = diagnose(open_catalogue(settings.cache_dir), read_report(file))
    if confirm:
        diagnosis = _confirmed(settings, diagnosis)
    if json:
        options.emit(diagnosis.as_json())
    else:
        print("\n".join(diagnosis_lines(diagnosis)))
    options.finish(0 if diagnosis.advice else NEEDS_ATTENTION)


def _confirmed(settings: Settings, diagnosis: Diagnosis) -> Diagnosis:
    """Only the best explanation is tried, since each costs two environments."""
    if settings.backend.lower() == "current":
        raise InputError("--confirm makes environments of its own.", "Use another --backend than current.")
    if not diagnosis.explanations:
        return diagnosis
    # Imported here, since a lookup needs none of it and must be quick.
    from fixedin.runner.name_trials import try_name
    from fixedin.runner.session import open_session

    best = diagnosis.explanations[0]
    with open_session(settings) as session:
        surprises = try_name(
            session,
            best.change.package,
            best.name,
            {best.working: best.works_with_name, best.failing: not best.works_with_name},
            required=best.required,
            may_need_torch=best.may_need_torch,
        )
        session.cache.trim()
    return diagnosis.after_trial(surprises)
