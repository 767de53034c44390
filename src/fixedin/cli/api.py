"""fixedin api"""

from pathlib import Path
from typing import Annotated

import typer
from packaging.utils import InvalidName, canonicalize_name

from fixedin.api.changes import NameChange, bounds, changes, search
from fixedin.api.history import History
from fixedin.api.library import FOLDER, ApiHistories, cache_folder
from fixedin.api.lookup import Name, NameLookup, read
from fixedin.api.supplies import write_table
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
    lookups = _look_up(settings, Name.parse(names[0]), package and _package_name(package), refresh)
    shown = [(lookup, changes(lookup)) for lookup in lookups[:MOST_SHOWN]]
    if json:
        options.emit(_as_json(shown))
    else:
        _print(shown, len(lookups) - len(shown))
    options.finish(0 if any(found for _, found in shown) else NEEDS_ATTENTION)


def _as_json(shown: list[tuple[NameLookup, list[NameChange]]]) -> dict[str, object]:
    entries: list[dict[str, object]] = []
    for _, found in shown:
        entries += map(NameChange.as_json, found)
    first, _ = shown[0]
    return {"changes": entries, "cannot_tell": bounds(first.history, first.unknown | first.unlisted)}


def _print(shown: list[tuple[NameLookup, list[NameChange]]], left_out: int) -> None:
    for lookup, found in shown:
        for change in found:
            print(name_text.headline(change))
            for label, text in name_text.change_rows(change):
                print(row(label, text))
        if not found:
            print(name_text.reading_summary(lookup))
    if left_out:
        print(f"{left_out} more modules have that name. Give the module too.")
    print(*dict.fromkeys(name_text.coverage(lookup) for lookup, _ in shown), sep="\n")


def _package_name(text: str) -> str:
    try:
        return canonicalize_name(text, validate=True)
    except InvalidName:
        raise InputError(f"{text!r} is not the name of a package.", "Give one with --package.") from None


def _look_up(settings: Settings, name: Name, package: str | None, refresh: bool) -> list[NameLookup]:
    cache = cache_folder(settings.cache_dir)
    histories, root = open_catalogue(cache).histories, name.path.partition(".")[0]
    history = histories.of_package(package) if package else histories.of_module(root)
    if history is None and not package and (root == name.path or not root.islower()):
        if found := search(histories, name):
            return found
        if not root.islower() or name.parameter:
            hint = "Give its full name, starting with the module."
            raise InputError(f"No history here has {name}.", hint)
    if history is None or refresh:
        package = history.package if history else package or _package_name(root)
        _extend(settings, package, history, cache / FOLDER)
        histories = open_catalogue(cache).histories
        history = histories.of_package(package)
    if history is None or root not in history.head.roots:
        has = f" It has {', '.join(history.head.roots[:5])}." if history and history.head.roots else ""
        raise InputError(
            f"No final release of {package} has a module {root}.{has}", "Name the package with --package."
        )
    return _with_inherited(histories, read(histories, history, name))


def _with_inherited(histories: ApiHistories, lookup: NameLookup) -> list[NameLookup]:
    others = [(histories.of_module(name.path), name) for name in lookup.elsewhere]
    return [lookup, *(read(histories, history, name) for history, name in others if history)]


def _build(settings: Settings, packages: list[str], json: bool) -> None:
    folder = current_workspace().root / FOLDER
    own = ApiHistories([folder])
    packages = packages or [history.package for history in own]
    if not packages:
        raise InputError(
            f"This workspace has no history in {FOLDER}/ to extend.", "Name the packages to read."
        )
    added = {name: _extend(settings, name, own.of_package(name), folder) for name in packages}
    write_table(folder)
    if json:
        options.emit({"read": added})
    else:
        for name, new in added.items():
            print(f"{FOLDER}/{name}.zip: read {count(len(new), 'release')}")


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
