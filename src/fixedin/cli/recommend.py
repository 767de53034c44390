"""fixedin recommend"""

from typing import Annotated

import typer
from msgspec import to_builtins

from fixedin.catalogue.catalogue import open_catalogue
from fixedin.cli.options import Json, emit
from fixedin.environments import rules
from fixedin.listings.requirement_sets import exact_version
from fixedin.listings.version_evidence import package_name
from fixedin.solver.knowledge import Knowledge
from fixedin.solver.recommend import NoWorkingSet, Recommendation, recommend
from fixedin.util.errors import InputError, option
from fixedin.util.text import one_line
from fixedin.workspace import values

Python = Annotated[str | None, typer.Option("--python", metavar="X.Y", help="The Python to install on.")]


def command(
    packages: Annotated[
        list[str], typer.Argument(metavar="PACKAGE...", help="Names, perhaps with bounds: 'transformers<5'.")
    ],
    hold: Annotated[
        list[str] | None, typer.Option("--hold", metavar="NAME==V", help="Keep this release.")
    ] = None,
    python: Python = None,
    json: Json = False,
) -> None:
    """Print requirements for a set of packages that work together. Exits with 1 if there is none."""
    held, limits = read_pins("--hold", hold or []), {}
    for text in packages:
        name, specifier = read_requirement("PACKAGE", text)
        if name not in held and (version := exact_version(rules.parse(name + specifier).specifier)):
            held[name] = version
        limits[name] = specifier
    catalogue = open_catalogue()
    knowledge = Knowledge(catalogue)
    try:
        found = recommend(knowledge, list(limits), held, read_python(python), limits)
    except NoWorkingSet as error:
        if json:
            emit({"requirements": [], "evidence": None, "bugs": [], "problem": error.problem})
        raise
    if json:
        emit(to_builtins(found))
    else:
        print("\n".join(_lines(found, knowledge)))


def read_python(text: str | None) -> str | None:
    return None if text is None else option("--python", values.python_minor, ".".join(text.split(".")[:2]))


def read_requirement(where: str, text: str) -> tuple[str, str]:
    """Its name and specifier. A build such as +cu118 makes no difference to advice."""
    requirement = rules.parse(option(where, values.requirement, text.partition("+")[0]))
    return package_name(requirement.name), str(requirement.specifier)


def read_pins(where: str, texts: list[str]) -> dict[str, str]:
    pins: dict[str, str] = {}
    for text in texts:
        name, specifier = read_requirement(where, text)
        if not (version := exact_version(rules.parse(name + specifier).specifier)):
            raise InputError(f"{where}: {text!r} names no release.", "Write it like torch==2.1.2.")
        if pins.setdefault(name, version) != version:
            raise InputError(f"{where}: {name} is given at two releases.", "Keep one.")
    return pins


def _lines(found: Recommendation, knowledge: Knowledge) -> list[str]:
    """A requirements file, with all else in comments."""
    together = "ran together" if found.evidence == "measured" else "were not all run together"
    lines = [f"# For Python {found.python} on Linux. Evidence: {found.evidence}; these releases {together}."]
    width = max(map(len, found.requirements))
    for text in found.requirements:
        reason = found.reasons.get(rules.name_of(text))
        lines.append(f"{text:<{width}}  # {one_line(reason)}" if reason else text)
    bugs = {known.bug.id: known.bug for known in knowledge.bugs}
    lines.append("# Known bugs that remain:" if found.bugs else "# No known bug is shown to affect this set.")
    lines += [f"#   {name} ({bugs[name].impact}): {one_line(bugs[name].title)}" for name in found.bugs]
    return lines + ([f"# Untested: {', '.join(found.untested)}"] if found.untested else [])
