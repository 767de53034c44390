"""A measured import, for programs and for the maintainers of the dependent."""

import shlex
from typing import Any

from fixedin.model.breaks import ImportOutcome, ImportRecord
from fixedin.util import markdown as md


def import_as_json(record: ImportRecord) -> dict[str, Any]:
    keys = ("package", "version", "dependent", "dependent_version", "name", "statement")
    predicted = {key: getattr(record.prediction, key) for key in keys}
    return predicted | {"outcome": record.outcome, "reason": record.reason}


def upstream_report(record: ImportRecord) -> str:
    """Markdown that can be pasted into an issue as it is."""
    was = record.prediction
    dependent = md.code(f"{was.dependent} {was.dependent_version}")
    package = md.code(f"{was.package} {was.version}")
    if record.outcome is ImportOutcome.WORKS:
        return f"{md.code(was.statement)} passes with {dependent} and {package}."
    if was.is_removal:
        remedy = f"stop using it, or require {md.code(f'{was.package}<{was.version}')}"
    else:
        remedy = f"require {md.code(f'{was.package}>={was.good}')}"
    pins = [f"{name}=={version}" for name, version in was.pins.items()]
    commands = [shlex.join(["pip", "install", *pins]), shlex.join(["python", "-c", was.statement])]
    blocks = [
        f"{dependent} allows {package}, which lacks {md.code(was.name)}. This fails with it, and passes with "
        f"{md.code(f'{was.package} {was.good}')}:",
        md.fenced("\n".join(commands), "sh"),
        md.fenced(record.log or record.reason),
        f"To fix it, {remedy}.",
        md.folded(
            f"Python {md.text(record.python)}, {md.text(record.platform)}",
            md.fenced("\n".join(record.installed)),
        ),
    ]
    return "\n\n".join(blocks)
