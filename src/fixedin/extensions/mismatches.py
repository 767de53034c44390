"""The compiled packages of an environment that were built for another torch, CUDA or numpy."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from fixedin.extensions.pairs import FACTS, release_for, torch_for, torch_requirement
from fixedin.model.packages import COMPILED_FOR_TORCH
from fixedin.model.versions import minor, release
from fixedin.workspace.release_table import ReleaseTable


class Mismatch(Struct, frozen=True):
    package: str
    other: str  # "torch" or "numpy"
    why: str
    install: tuple[str, ...]  # alternatives; none where the way out is to rebuild


def find_mismatches(
    versions: Mapping[str, str], table: ReleaseTable, folders: Sequence[str] = ()
) -> list[Mismatch]:
    """At most one for each package.

    `versions` are exact, with their builds: "2.4.1+cu121". `folders` are the site-packages of an installed
    environment, whose libraries are then read too.
    """
    found: dict[str, Mismatch] = {}
    for package in versions:
        mismatch = torch_mismatch(package, versions, table) or _cuda_mismatch(package, versions)
        mismatch = mismatch or _numpy_mismatch(package, versions)
        if mismatch:
            found[package] = mismatch
    if folders:
        from fixedin.extensions.symbols import missing_symbols  # a slow import, which files do not need

        for missing in missing_symbols(folders):
            why = (
                f"{missing.package} was built for another torch: {missing.library} needs {missing.symbol},"
                " which the installed torch lacks"
            )
            found.setdefault(missing.package, Mismatch(missing.package, "torch", why, ()))
    return list(found.values())


def torch_mismatch(package: str, versions: Mapping[str, str], table: ReleaseTable) -> Mismatch | None:
    """Where the versions show that a package was built for another torch minor."""
    if package not in COMPILED_FOR_TORCH or package not in versions or "torch" not in versions:
        return None
    torch, version = versions["torch"].partition("+")[0], versions[package]
    built_for = torch_for(table, package, version)
    if built_for is None or minor(built_for) == minor(torch):
        return None
    install = [torch_requirement(built_for)]
    matching = release_for(table, package, torch)
    if matching:
        install.insert(0, matching)
    why = f"{package} {version} was built for torch {built_for}, not {torch}"
    return Mismatch(package, "torch", why, tuple(install))


def _cuda_mismatch(package: str, versions: Mapping[str, str]) -> Mismatch | None:
    """Builds of one CUDA major load each other's libraries. A CPU extension runs beside any torch."""
    if package not in COMPILED_FOR_TORCH:
        return None
    own = re.search(r"\+.*?(cu(\d\d)\d?)", versions[package])
    torch = re.search(r"\+(cu(\d\d)\d|cpu)", versions.get("torch", ""))
    if not own or not torch or own[2] == torch[2]:
        return None
    why = f"{package} was built for {own[1]}, and torch for {torch[1]}: take both from one index"
    return Mismatch(package, "torch", why, ())


def _numpy_mismatch(package: str, versions: Mapping[str, str]) -> Mismatch | None:
    first = FACTS.numpy2.get(package)
    # torch still imports, and what then fails is a catalogued bug.
    if first is None or package == "torch" or "numpy" not in versions:
        return None
    if release(versions["numpy"]).major < 2 or release(versions[package]) >= release(first):
        return None
    why = f"{package} {versions[package]} was built for numpy 1, not {versions['numpy']}"
    return Mismatch(package, "numpy", why, ("numpy<2", f"{package}>={first}"))
