"""fixedin releases"""

import sys
from typing import Annotated

import typer

from fixedin.cli import options
from fixedin.environments import rules
from fixedin.environments.factories import open_cache, open_sources
from fixedin.environments.request import no_such_package
from fixedin.model.settings import Settings
from fixedin.model.workspace import Origin
from fixedin.solver.table_builder import updated
from fixedin.util.fs import write_atomically
from fixedin.util.text import count
from fixedin.workspace.load import current_workspace
from fixedin.workspace.release_table import TABLE_FILE, encode_table, load_table
from fixedin.workspace.values import package_name


def command(
    packages: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PACKAGE]...", help="Further packages to keep in the table."),
    ] = None,
    cache_dir: options.CacheDir = None,
    index_url: options.IndexUrl = None,
    json: options.Json = False,
) -> None:
    """Update releases.json, the table of releases and requirements that audit and recommend use offline."""
    workspace, settings = current_workspace(), Settings(cache_dir=cache_dir, index_url=index_url)
    sources = open_sources(settings, open_cache(settings).root, workspace)
    further = [package_name(each) for each in packages or ()]
    for name in further:
        if sources.project(name) is None:
            raise no_such_package(name, Origin())
    table, matrix = load_table(workspace.root), workspace.matrix
    names = {*table.packages, *further, *matrix.packages}
    names |= {axis for bug in workspace.bugs.values() for axis in bug.axes}
    names |= {rules.name_of(each) for rule in matrix.rules for each in (*rule.when, *rule.add)}
    added = {}

    def report(name: str, number: int) -> None:
        if number > 0:
            added[name] = number
            print(f"{name}: {count(number, 'new release')}", file=sys.stderr)

    # Private packages may not be on an index at all; their locks say what they require.
    table = updated(table, sources, names - matrix.sources.keys(), report, [*further, *matrix.packages])
    write_atomically(workspace.root / TABLE_FILE, encode_table(table))
    total = sum(len(each.releases) for each in table.packages.values())
    if json:
        options.emit({"packages": sorted(table.packages), "releases": total, "added": added})
    else:
        print(f"{TABLE_FILE}: {count(total, 'release')} of {count(len(table.packages), 'package')}.")
