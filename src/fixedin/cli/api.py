"""fixedin api"""

from pathlib import Path
from typing import Annotated

import typer
from packaging.utils import InvalidName, canonicalize_name

from fixedin.api.changes import bounds, changes, search
from fixedin.api.history import History
from fixedin.api.library import FOLDER, ApiHistories, cache_folder
from fixedin.api.lookup import Name, NameLookup, read
from fixedin.catalogue.catalogue import open_catalogue
from fixedin.cli import options
from fixedin.diagnose import name_text
from fixedin.model.settings import Settings
from fixedin.util.errors import NEEDS_ATTENTION, InputError
from fixedin.util.terminal import row
from fixedin.util.text import count
from fixedin.workspace.load import current_workspace, find_root, load_workspace

MOST_SHOWN = 8


def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME", help="Such as transformers.AdamW or 'accelerate.Accelerator(dispatch_batches)'."
        ),
    ] = None,
    package: Annotated[
        str | None,
        typer.Option("--package", help="The package on the index, where its name is not the module's."),
    ] = None,
    build: Annotated[
        bool,
        typer.Option(
            "--build", help="Write the named packages' histories to the workspace's api/, or extend them all."
        ),
    ] = False,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="First read the releases that the history lacks.")
    ] = False,
    cache_dir: options.CacheDir = None,
    index_url: options.IndexUrl = None,
    json: options.Json = False,
) -> None:
    """List the releases that have a module, name or parameter. Exits with 1 if none is seen to."""
    settings = Settings(cache_dir=cache_dir, index_url=index_url)
    if build:
        _build(settings, [*map(_package_name, names or ())], json)
        return
    if not names or len(names) > 1:
        raise InputError("Give one name.", "For instance: fixedin api transformers.EncoderDecoderCache")
    readings = _readings(settings, Name.parse(names[0]), package and _package_name(package), refresh)
    found = [(reading, changes(reading)) for reading in readings[:MOST_SHOWN]]
    if json:
        unknown = [
            pair for each, _ in found[:1] for pair in bounds(each.history, each.unknown | each.unlisted)
        ]
        options.emit(
            {"changes": [each.as_json() for _, some in found for each in some], "cannot_tell": unknown}
        )
    else:
        for reading, some in found:
            for change in some:
                print(
                    name_text.headline(change),
                    *(row(*each) for each in name_text.change_rows(change)),
                    sep="\n",
                )
            if not some:
                print(name_text.reading_summary(reading))
        if len(readings) > MOST_SHOWN:
            print(f"{len(readings) - MOST_SHOWN} more modules have that name. Give the module too.")
        print(*dict.fromkeys(name_text.coverage(reading) for reading, _ in found), sep="\n")
    options.finish(0 if any(some for _, some in found) else NEEDS_ATTENTION)


def _package_name(text: str) -> str:
    try:
        return canonicalize_name(text, validate=True)
    except InvalidName:
        raise InputError(f"{text!r} is not the name of a package.", "Give one with --package.") from None


def _readings(settings: Settings, name: Name, package: str | None, refresh: bool) -> list[NameLookup]:
    cache = cache_folder(settings.cache_dir)
    library, root = open_catalogue(cache).histories, name.path.partition(".")[0]
    history = library.of_package(package) if package else library.of_module(root)
    if history is None and not package and (root == name.path or not root.islower()):
        if found := search(library, name):
            return found
        if not root.islower() or name.parameter:
            hint = "Give its full name, starting with the module."
            raise InputError(f"No history here has {name}.", hint)
    if history is None or refresh:
        package = history.package if history else package or _package_name(root)
        _extend(settings, package, history, cache / FOLDER)
        library = open_catalogue(cache).histories
        history = library.of_package(package)
    if history is None or root not in history.head.roots:
        has = f" It has {', '.join(history.head.roots[:5])}." if history and history.head.roots else ""
        raise InputError(
            f"No final release of {package} has a module {root}.{has}", "Name the package with --package."
        )
    return _with_inherited(library, read(library, history, name))


def _with_inherited(library: ApiHistories, reading: NameLookup) -> list[NameLookup]:
    others = [(library.of_module(name.path), name) for name in reading.elsewhere]
    return [reading, *(read(library, history, name) for history, name in others if history)]


def _build(settings: Settings, packages: list[str], json: bool) -> None:
    folder = current_workspace().root / FOLDER
    own = ApiHistories([folder])
    packages = packages or [history.package for history in own]
    if not packages:
        raise InputError(
            f"This workspace has no history in {FOLDER}/ to extend.", "Name the packages to read."
        )
    added = {name: _extend(settings, name, own.of_package(name), folder) for name in packages}
    if json:
        options.emit({"read": added})
    else:
        print(
            *(f"{FOLDER}/{name}.zip: read {count(len(new), 'release')}" for name, new in added.items()),
            sep="\n",
        )


def _extend(settings: Settings, package: str, known: History | None, folder: Path) -> list[str]:
    # Imported here, since a lookup needs none of it and must be quick.
    from fixedin.api.building import extend
    from fixedin.environments.factories import open_cache, open_sources
    from fixedin.util.progress import Progress

    cache = open_cache(settings).root
    with Progress() as progress:
        root = find_root(Path())
        index = open_sources(settings, cache, load_workspace(root) if root else None).index_of(package)
        return extend(package, known, folder / f"{package}.zip", index, cache, progress)
