"""fixedin audit"""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from fixedin.audit.gate import failures, read_baseline
from fixedin.audit.report import audit
from fixedin.audit.settings import active_environment, ignored_bugs
from fixedin.audit.text import audit_lines
from fixedin.catalogue.catalogue import ledger_date, open_catalogue
from fixedin.cli import options
from fixedin.cli.recommend import Python, read_pins, read_python, read_requirement
from fixedin.listings.input_files import name_of
from fixedin.listings.reader import read_listing
from fixedin.listings.version_evidence import Listing
from fixedin.model.settings import Settings
from fixedin.model.versions import release
from fixedin.model.workspace import Impact
from fixedin.solver.knowledge import Knowledge
from fixedin.util.errors import NEEDS_ATTENTION, InputError
from fixedin.util.names import suggestion

Ignore = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="ID", help="Leave out a bug, as `ignore` under [tool.fixedin] does."),
]


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="Requirements, a lock, a Dockerfile or a listing; - is standard input. "
            "Default: the active environment.",
        ),
    ] = None,
    ignore: Ignore = None,
    hold: Annotated[
        list[str] | None, typer.Option("--hold", metavar="NAME", help="Leave this package where it is.")
    ] = None,
    pin: Annotated[
        list[str] | None,
        typer.Option("--pin", metavar="NAME==V", help="Say what this move would fix and bring."),
    ] = None,
    resolve: Annotated[
        bool, typer.Option("--resolve", help="Offer only changes that uv resolves. Needs the index.")
    ] = False,
    fail_on: Annotated[
        Impact | None, typer.Option("--fail-on", help="Exit with 1 only for this impact or a graver one.")
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option("--baseline", help="An earlier audit's JSON: exit with 1 only for what is new."),
    ] = None,
    python: Python = None,
    cache_dir: options.CacheDir = None,
    index_url: options.IndexUrl = None,
    json: options.Json = False,
) -> None:
    """List the known bugs in an environment. Exits with 1 if it is affected by any, or known not to run."""
    if json and files and len(files) > 1:
        raise InputError("--json describes one environment.", "Give one file at a time.")
    python, pins = read_python(python), read_pins("--pin", pin or [])
    accepted = read_baseline(baseline) if baseline else None
    catalogue = open_catalogue(cache_dir)
    knowledge = Knowledge(catalogue)
    axes = {axis for known in catalogue.bugs for axis in known.bug.axes}
    if files:
        sources = [(name_of(f), f.parent, read_listing(f, python=python, known=axes)) for f in files]
    else:
        prefix, listing = active_environment(os.environ)
        sources = [(str(prefix), Path(), replace(listing, python=python or listing.python))]
    held = _held(
        hold or [], list(pins), [listing for *_, listing in sources], {*axes, *knowledge.table.packages}
    )
    with ExitStack() as lifetime:
        resolver = None
        if resolve:
            from fixedin.cli.audit_resolver import open_resolver

            settings = Settings(cache_dir=cache_dir, index_url=index_url)
            resolver = lifetime.enter_context(open_resolver(settings, catalogue.workspaces[-1]))
        audits = [
            audit(
                knowledge,
                listing,
                ledger_date=ledger_date(catalogue.bugs),
                ignored=ignored_bugs(ignore or (), [folder, Path()], catalogue.ids),
                held=held,
                pins=pins,
                resolve=resolver,
            )
            for _, folder, listing in sources
        ]
    failing = [failures(each, fail_on, accepted) for each in audits]
    if json:
        options.emit(audits[0].as_json() | {"failing": failing[0]})
    else:
        texts = [list(audit_lines(each, name)) for each, (name, *_) in zip(audits, sources, strict=True)]
        for lines, found in zip(texts, failing, strict=True) if fail_on or baseline else ():
            lines.append(f"Failing this check: {', '.join(found) or 'nothing'}.")
        print("\n\n".join(map("\n".join, texts)))
    options.finish(NEEDS_ATTENTION if any(failing) else 0)


def _held(texts: list[str], pinned: list[str], listings: list[Listing], known: set[str]) -> set[str]:
    """The names that --hold gives, once they and those of --pin are checked."""
    parsed = [
        read_requirement("--hold", part.partition("+")[0]) for text in texts for part in text.split(",")
    ]
    held = {requirement.name: str(requirement.specifier) for requirement in parsed}
    named = {name for listing in listings for name in (*listing.versions, *listing.unpinned)}
    for name in (*held, *pinned):
        if name not in named | known:
            raise InputError(f"There is no package {name!r} here.", suggestion(name, named))
    for name, specifier in held.items():
        if name in pinned:
            raise InputError(f"{name} is both held and pinned.", "Leave out one of the two.")
        wanted = release(specifier.removeprefix("=="))
        if specifier and any(release(each.versions.get(name, "0")) != wanted for each in listings):
            hint = f"Write --hold {name}. To ask about another release, use --pin."
            raise InputError(f"--hold keeps a package where it is, and that is not {name}{specifier}.", hint)
    return set(held)
