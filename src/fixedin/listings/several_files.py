"""One environment from several dependency files, such as a project's lock and its pyproject.toml."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace
from packaging.specifiers import SpecifierSet

from fixedin.listings.input_files import name_of
from fixedin.listings.reader import NoPackages, read_listing
from fixedin.listings.setup_files import SETUP_FILES
from fixedin.listings.version_evidence import Listing
from fixedin.util.errors import InputError

_LOCKS = ("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "Pipfile.lock")
_DECLARATIONS = ("pyproject.toml", *SETUP_FILES, "Pipfile", "requirements.txt", "requirements.in")
# These count only where none of the above stands in the folder, or names a package.
_OTHERS = ("environment.y*ml", "*requirements*.txt", "requirements/*.txt", "Dockerfile")


class ConflictingFiles(InputError):
    """No environment meets all of some files."""


def dependency_files(folder: Path) -> list[Path]:
    """The files that say what a project runs with: a lock first, then those that declare its needs."""
    locks = [folder / name for name in _LOCKS if (folder / name).is_file()]
    files = [*locks[:1], *(folder / name for name in _DECLARATIONS if (folder / name).is_file())]
    if any(map(_names_a_package, files)):
        return files
    for pattern in _OTHERS:
        if found := sorted(filter(_names_a_package, folder.glob(pattern))):
            return [*files, *found]
    return files


def _names_a_package(file: Path) -> bool:
    try:
        read_listing(file)
    except NoPackages:
        return False
    return True


def read_listings(
    paths: Sequence[Path], *, python: str | None = None, known: Collection[str] = ()
) -> Listing:
    """The pins of all the files, within the bounds of all. Raises NoPackages if none names a package."""
    listings: dict[str, Listing] = {}
    empty: list[NoPackages] = []
    for path in paths:
        try:
            listings[name_of(path)] = read_listing(path, python=python, known=known)
        except NoPackages as error:
            empty.append(error)
    if not listings:
        empty.sort(key=lambda error: not error.unread)  # a line that was not read tells the most
        raise empty[0] if empty else NoPackages("There is no dependency file.")
    _refuse_conflicts(listings)
    first, *rest = sorted(listings.values(), key=lambda listing: listing.to_install)
    for listing in rest:
        first = _joined(first, listing)
    unread = [complaint for error in empty for complaint in error.unread]
    return replace(first, unread=tuple(dict.fromkeys([*first.unread, *unread])))


def _bounds(listing: Listing) -> dict[str, str]:
    """The specifiers that hold on every machine."""
    certain = {name: text for name, text in listing.unpinned.items() if name not in listing.others}
    return listing.constraints | certain


def _refuse_conflicts(listings: dict[str, Listing]) -> None:
    for file, listing in listings.items():
        for other_file, other in listings.items():
            theirs = _bounds(other)
            for name, version in other.versions.items():
                if name not in other.others and name not in other.partial:
                    theirs[name] = f"=={version}"
            for name, bound in _bounds(listing).items():
                if file != other_file and SpecifierSet(_both(bound, theirs.get(name))).is_unsatisfiable():
                    problem = f"{file} asks for {name}{bound}, but {other_file} for {name}{theirs.get(name)}."
                    raise ConflictingFiles(
                        problem, "Make them agree, or give only the files of one environment."
                    )


def _joined(first: Listing, second: Listing) -> Listing:
    """Where both pin a package, the second's release is an alternative."""
    versions, others = second.versions | first.versions, second.others | first.others
    for name, version in second.versions.items():
        if name not in second.partial and version not in (versions[name], *others.get(name, ())):
            others[name] = (*others.get(name, ()), version)
    bounds = _bounds(first)
    for name, bound in _bounds(second).items():
        bounds[name] = _both(bounds.get(name), bound)
    unpinned = {}
    for name, text in (second.unpinned | first.unpinned).items():
        if name not in versions:
            unpinned[name] = _both(text, bounds.pop(name, None))
        elif name not in first.others and name not in second.versions:
            others.pop(name, None)  # the pin settles which of the alternatives applies
    extras = dict(first.extras)
    for name, asked in second.extras.items():
        extras[name] = tuple(sorted({*extras.get(name, ()), *asked}))
    python = first.python or second.python
    return Listing(
        python=python,
        versions=versions,
        builds={name: build for name, build in second.builds.items() if name not in others} | first.builds,
        cuda=first.cuda or second.cuda,
        partial=first.partial | (second.partial - first.versions.keys()),
        unpinned=unpinned,
        extras=extras,
        others=others,
        checkouts=frozenset((first.checkouts | second.checkouts) & unpinned.keys()),
        constraints={name: bound for name, bound in bounds.items() if bound},
        python_range="" if python else _both(first.python_range, second.python_range),
        to_install=first.to_install,
        unread=(*first.unread, *second.unread),
    )


def _both(one: str | None, other: str | None) -> str:
    return str(SpecifierSet(one or "") & SpecifierSet(other or ""))
