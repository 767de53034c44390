"""Single values, checked and spelled one way: names, versions, requirements, builds."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from fixedin.model.pythons import MINORS
from fixedin.util.errors import InputError
from fixedin.workspace.validation import SourceLocation

T = TypeVar("T")


def package_name(text: str) -> str:
    try:
        return canonicalize_name(text.strip(), validate=True)
    except ValueError:
        hint = "Give the name alone, as pip knows it. A key needs a space after its colon: {torch: 1.9.0}."
        raise InputError(f"{text!r} is not a package name.", hint) from None


def by_package(written: Mapping[str, T], place: SourceLocation) -> Iterator[tuple[str, T, SourceLocation]]:
    """Each entry under its normalised name, refusing two spellings of one package."""
    seen: dict[str, str] = {}
    for key, value in written.items():
        name = (place / key).read(package_name, key)
        if name in seen:
            raise (place / key).error(f"{key!r} and {seen[name]!r} are one package.", "Keep one of them.")
        seen[name] = key
        yield name, value, place / key


def version(text: str) -> str:
    try:
        parsed = Version(text.strip().removeprefix("=="))
    except ValueError:
        raise InputError(f"{text!r} is not a version.", "Give one exact release, such as 1.13.1.") from None
    if parsed.local:
        raise _local_part(text, parsed.public, parsed.local)
    return str(parsed)


def _local_part(text: str, public: str, local: str) -> InputError:
    build = local if re.fullmatch(r"cu\d+|cpu", local) else "cu117"
    hint = f"Write {public}. The `cuda` key of a bug or profile chooses a torch build: `cuda: {build}`."
    return InputError(f"{text!r} names a build (+{local}), not a release.", hint)


def specifier(text: str) -> str:
    try:
        parsed = SpecifierSet(text)
    except ValueError:
        hint = 'Write a range such as ">=1.9,<2", or a list such as [1.9.0, 1.10.2].'
        raise InputError(f"{text!r} is not a range of versions.", hint) from None
    _refuse_local_parts(text, parsed)
    return "".join(text.split())


def _refuse_local_parts(text: str, clauses: SpecifierSet) -> None:
    for clause in clauses:
        public, _, local = clause.version.partition("+")
        if local:
            raise _local_part(text, public, local)


@lru_cache(maxsize=1024)
def requirement(text: str) -> str:
    try:
        parsed = Requirement(text.strip())
    except (ValueError, RecursionError):
        hint = 'Write it as for pip, such as numpy<2. Inside [ ], quote one with a comma: "numpy>=1.20,<2".'
        raise InputError(f"{text!r} is not a requirement.", hint) from None
    if parsed.url:  # not echoed, since a URL may hold a token
        raise InputError(
            f"The requirement on {parsed.name} names a URL, which a lock cannot hold.",
            "Name a release that is on the index.",
        )
    _refuse_local_parts(text, parsed.specifier)
    parsed.name = canonicalize_name(parsed.name)
    return str(parsed)


def python_minor(text: str) -> str:
    found = re.fullmatch(r"3\.([1-9][0-9]?)(\.[0-9]+)?", text.strip())
    if not found or int(found[1]) < MINORS[0]:
        hint = f"Give a minor version from 3.{MINORS[0]} on, such as 3.10."
        raise InputError(f"{text!r} is not a Python that cells can run on.", hint)
    if found[2]:
        raise InputError(f"{text!r} names a patch release; cells name a minor.", f"Write 3.{found[1]}.")
    return found[0]


def cuda_build(text: str) -> str:
    build = text.strip().lower()
    if re.fullmatch(r"cu[0-9]{2,3}|cpu", build):
        return build
    dotted = re.fullmatch(r"\D*([0-9]{1,2})\.([0-9])", build)
    hint = f"Write cu{dotted[1]}{dotted[2]}." if dotted else "Write cpu, or a build such as cu118."
    raise InputError(f"{text!r} is not a torch build.", hint)
