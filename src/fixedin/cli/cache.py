from collections import Counter
from contextlib import ExitStack
from typing import Annotated

import typer

from fixedin.cli import options
from fixedin.environments.factories import (
    open_cache,
)
from fixedin.environments.scratch import Scratch
from fixedin.model.settings import Settings
from fixedin.util.units import format_size

_ASSEMBLED = ("environments/", "images/cell-", "sandboxes/", "shared/")


def info(
    cache_dir: options.CacheDir = None, disk_budget: options.DiskBudget = None, as_json: options.Json = False
) -> None:
    """Show what the cache holds."""
    cache = open_cache(Settings(cache_dir=cache_dir, disk_budget=disk_budget))
    entries = cache.entries()
    sizes: Counter[str] = Counter()
    for name, entry in entries.items():
        sizes[name.partition("/")[0]] += entry.size
    counts = Counter(name.partition("/")[0] for name in entries)
    used = sizes.total() + cache.loose_bytes()
    if as_json:
        kinds = {kind: {"entries": counts[kind], "bytes": sizes[kind]} for kind in sorted(sizes)}
        options.emit({"folder": str(cache.root), "used": used, "budget": cache.budget, "kinds": kinds})
        return
    print(f"{cache.root}: {format_size(used)} of a budget of {format_size(cache.budget)}")
    for kind, size in sizes.most_common():
        print(f"  {format_size(size):>8}  {kind} ({counts[kind]})")
    print(f"  {format_size(cache.loose_bytes()):>8}  release lists and notes")
    largest = sorted(entries.items(), key=lambda item: -item[1].size)[:5]
    if largest:
        print("Largest:", *(f"  {format_size(entry.size):>8}  {name}" for name, entry in largest), sep="\n")


def prune(
    environments: Annotated[
        bool, typer.Option("--environments", help="Only assembled environments; keep what they are made of.")
    ] = False,
    keep: Annotated[
        str | None, typer.Option("--keep", help="Only the least recently used, down to this size: 10GB.")
    ] = None,
    cache_dir: options.CacheDir = None,
    as_json: options.Json = False,
) -> None:
    """Free the cache. What a running command uses stays."""
    cache = open_cache(Settings(cache_dir=cache_dir, disk_budget=keep))
    before = cache.used()
    if cache.root.exists():
        with ExitStack() as lifetime:
            scratch = Scratch(cache.root, lifetime)  # which clears what killed runs left
            if keep:
                cache.trim()
            else:
                cache.prune(lambda name: not environments or name.startswith(_ASSEMBLED))
            if not keep and not environments and scratch.is_alone():
                cache.prune_loose()
    left = cache.used()
    if as_json:
        options.emit({"freed": before - left, "used": left})
    else:
        print(f"Freed {format_size(before - left)}; {format_size(left)} is left.")


SUBCOMMANDS = {"info": info, "prune": prune}
