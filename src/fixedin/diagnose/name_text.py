"""What the API history says, as text for a terminal."""

from collections.abc import Iterable, Iterator

from fixedin.api.changes import NameChange, bounds
from fixedin.api.lookup import Reading
from fixedin.diagnose.name_diagnosis import Explanation, NameDiagnosis
from fixedin.judging.name_errors import Missing
from fixedin.util.text import count, span

Row = tuple[str, str]  # a label and its text

_EVIDENCE = {
    "read": "read from the releases' files; `--confirm` tries it in real environments",
    "measured": "measured: looked up in real environments on both sides",
}


def _spans(pairs: Iterable[tuple[str, str]]) -> str:
    return ", ".join(span(low, high) for low, high in pairs)


def _either(requirements: Iterable[str]) -> str:
    return ", or ".join(f'"{each}"' for each in requirements)


def headline(change: NameChange, *, required: bool = False) -> str:
    words = ("required from", "no longer from") if required else ("added in", "removed in")
    edges = [f"{word} {at}" for word, at in zip(words, (change.added, change.removed), strict=True) if at]
    return f"{change.name}: {' and '.join(edges) or f'in every release of {change.package} that can be read'}"


def _move_rows(change: NameChange) -> Iterator[Row]:
    if change.moved_from:
        yield "Before", f"it was {' or '.join(change.moved_from)}"
    if change.moved_to:
        yield "Moved to", " or ".join(change.moved_to)


def change_rows(change: NameChange) -> Iterator[Row]:
    yield "Releases", f"{change.package} {span(change.first, change.last)}"
    if change.cannot_tell:
        yield "Cannot tell", _spans(change.cannot_tell)
    yield from _move_rows(change)
    if change.install != (change.package,):
        yield "Install", _either(change.install)


def reading_summary(reading: Reading) -> str:
    """For a name that has no edge to show."""
    history, unknown = reading.history, reading.unknown | reading.unlisted
    said = f"{history.package} {_spans(bounds(history, reading.present))} has {reading.name}."
    if not reading.present:
        said = f"No release of {history.package} is seen to have {reading.name}."
    if reading.elsewhere:
        return f"{said} It may come from {' or '.join(map(str, reading.elsewhere))}."
    if unknown:
        where = (
            "The files" if unknown == history.everything else f"Those of {_spans(bounds(history, unknown))}"
        )
        return f"{said} {where} cannot tell: it may be compiled, made at run time, or taken by **kwargs."
    return said


def coverage(reading: Reading) -> str:
    releases = reading.history.releases
    extent = span(releases[0], releases[-1])
    return f"Read from {count(len(releases), 'release')} of {reading.history.package}, {extent}."


def explanation_rows(found: Explanation) -> Iterator[Row]:
    change, package = found.change, found.change.package
    yield "Edge", f"this code works with {package} {found.working} and fails with {found.failing}"
    if found.required:
        yield "", f"{found.failing} requires `{found.name.parameter}`, and the call does not give it"
    if found.overridden:
        yield "", f"{package} calls a subclass's version of this method, which was written for other releases"
    if not found.certain:
        yield "", "The exact release is uncertain: the files do not rule the name out on the failing side."
    if found.contradicted:
        yield (
            "Versions",
            f"the text says {package} {found.in_use}, which contradicts this: that release should work",
        )
        yield "", "Check which one is really imported, and restart a notebook after installing."
    elif found.in_use:
        yield "Versions", f"you have {package} {found.in_use}"
    yield "Install", _either(change.install)
    if found.caller and len(change.install) == 1:
        yield "", f"or move {found.caller}, which asked for it, to a release that does not"
    yield from _move_rows(change)
    if found.importable:
        yield "Workaround", f"the module is still there: add `import {found.name.path}`"
    yield "Evidence", found.trial or _EVIDENCE[change.evidence]


def unexplained_lines(names: NameDiagnosis) -> Iterator[str]:
    """Why a missing name gets no version advice."""
    error = names.error
    if error.missing is Missing.MODULE and not error.owner:
        yield f"`{error.word}` is not installed in this environment, or is not on its path."
    elif error.is_shadowed:
        yield f"`{error.owner}` is hidden by a folder of that name, or its installation is broken."
    elif names.from_inside:
        yield (
            f"{names.from_inside} itself asked for this name, so no one release explains it. Reinstall it"
            " and restart Python; or look for an object that another release pickled, or a subclass written"
            " for another."
        )
    for reading in names.leads:
        yield reading_summary(reading)
        if error.missing is Missing.MODULE_ATTRIBUTE and reading.history.span(reading.name.path):
            yield f"It is a submodule, which may need its own `import {reading.name.path}`."
    if names.unread:
        yield f"There is no API history of {names.unread} here. To read one from the index:"
        yield f"  fixedin api {error.owner}.{error.word}"
