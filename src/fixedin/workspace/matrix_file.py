"""Read matrix.yaml."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

from fixedin.model.workspace import Matrix, Package, Profile, Rule, Source
from fixedin.util.errors import InputError
from fixedin.util.names import known_id
from fixedin.workspace import values
from fixedin.workspace.formats import (
    MATRIX_FORMAT,
    MatrixFile,
    PackageKeys,
    ProfileKeys,
    RuleKeys,
    SourceKeys,
)
from fixedin.workspace.validation import SourceLocation, validate
from fixedin.workspace.yaml_reader import read_yaml

_KINDS = ("index", "wheels", "git", "path")


def read_source(keys: SourceKeys, place: SourceLocation, root: Path) -> Source:
    if sum(getattr(keys, kind) is not None for kind in _KINDS) != 1:
        raise place.error("A source is one of index, wheels, git and path.", "Give exactly one of them.")
    if (keys.git is None) != (keys.commit is None):
        raise place.error("`git` and `commit` go together.", "Give the repository and a commit's full hash.")
    if keys.version is not None and keys.git is None and keys.path is None:
        raise (place / "version").error("Only `git` and `path` take a version.", "Leave it out.")
    is_local = keys.git is not None and not re.match(r"[\w+]+://|[\w.@-]+:", keys.git)
    return Source(
        index=keys.index,
        wheels=_from(root, keys.wheels),
        git=str(_from(root, keys.git)) if is_local else keys.git,
        commit=(place / "commit").read_optional(_commit, keys.commit),
        path=_from(root, keys.path),
        version=(place / "version").read_optional(values.version, keys.version),
        origin=place.origin,
    )


def index_url(text: str) -> str:
    if not re.fullmatch(r"https?://\S+", text):  # not echoed, since it may hold a token
        raise InputError("This is not the URL of an index.", "Give one that starts with https://.")
    return text.rstrip("/")


def _from(root: Path, path: str | None) -> Path | None:
    return None if path is None else (root / Path(path).expanduser()).resolve()


def _commit(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", text.lower()):
        hint = "Branches and tags move; `git rev-parse` prints the hash."
        raise InputError(f"{text!r} is not a commit's full hash.", hint)
    return text.lower()


def read_matrix(file: Path, bugs: Collection[str], smoke_tests: Collection[str]) -> Matrix:
    written, top = read_yaml(file)
    # First, since a newer format's keys would otherwise be reported as misspelt.
    version = written.get("version") if isinstance(written, dict) else None
    if isinstance(version, str) and version.isdecimal() and float(version) > MATRIX_FORMAT:
        problem = f"This file has format {version}, and this fixedin reads up to {MATRIX_FORMAT}."
        raise (top / "version").error(problem, "Upgrade fixedin.")
    keys = validate(written, MatrixFile, top)
    return Matrix(
        packages={
            name: _package(package, place)
            for name, package, place in values.by_package(keys.packages, top / "packages")
        },
        rules=tuple(_rule(rule, top / "rules" / index) for index, rule in enumerate(keys.rules)),
        profiles={
            name: _profile(profile, top / "profiles" / name, bugs, smoke_tests)
            for name, profile in keys.profiles.items()
        },
        sources={
            name: read_source(source, place, file.parent)
            for name, source, place in values.by_package(keys.sources, top / "sources")
        },
        indexes={name: (top / "indexes" / name).read(index_url, url) for name, url in keys.indexes.items()},
        base_image=(top / "base_image").read_optional(_image, keys.base_image),
        torch_index=(top / "torch_index").read_optional(_index, keys.torch_index),
    )


def _package(keys: PackageKeys, place: SourceLocation) -> Package:
    versions = keys.versions
    package = partial(
        Package, sample=keys.sample, note=keys.note, recommended=keys.recommended, origin=place.origin
    )
    if isinstance(versions, str):
        if not re.fullmatch(r"\s*[vV]?\d[\w.!+-]*\s*", versions):
            specifier = (place / "versions").read(values.specifier, versions)
            return package(specifier=specifier)
        versions = (versions,)
    return package(listed=_versions(versions, place / "versions"))


def _versions(written: tuple[str, ...], place: SourceLocation) -> tuple[str, ...]:
    if not written:
        raise place.error(f"{place.name} lists no version.", "List at least one, or leave it out.")
    return place.read_each(values.version, written)


def _rule(keys: RuleKeys, place: SourceLocation) -> Rule:
    if not keys.when:
        raise (place / "when").error("This rule has no condition.", "Give one, such as `when: torch<2.3`.")
    if not keys.add and keys.toolchain == "never" and not keys.numbered_gpus:
        raise place.error("This rule does nothing.", "Give it `add`, `toolchain` or `numbered_gpus`.")
    return Rule(
        when=(place / "when").read_each(values.requirement, keys.when),
        add=(place / "add").read_each(values.requirement, keys.add),
        toolchain=keys.toolchain,
        numbered_gpus=keys.numbered_gpus,
        why=" ".join(keys.why.split()),
        origin=place.origin,
    )


def _profile(
    keys: ProfileKeys, place: SourceLocation, bugs: Collection[str], smoke_tests: Collection[str]
) -> Profile:
    chosen = (place / "bugs").read_each(partial(known_id, "bug", known=bugs), keys.bugs or ())
    return Profile(
        bugs=None if keys.bugs is None and not keys.smoke else chosen,
        cells=keys.cells,
        sample=keys.sample,
        pins={
            name: _versions(versions, entry)
            for name, versions, entry in values.by_package(keys.pins, place / "pins")
        },
        cuda=(place / "cuda").read_optional(values.cuda_build, keys.cuda),
        smoke=(place / "smoke").read_each(partial(known_id, "smoke test", known=smoke_tests), keys.smoke),
    )


def _image(text: str) -> str:
    if not re.fullmatch(r"\w[\w.:/@-]*", text, re.ASCII):
        raise InputError(f"{text!r} is not the name of an image.", "Write it as for docker pull: name:tag.")
    return text


def _index(text: str) -> str:
    if not re.fullmatch(r"https?://\S+", text):  # not echoed, since it may hold a token
        hint = "Give the https:// URL of the folder above cpu/ and cu118/."
        raise InputError("`torch_index` is not a URL.", hint)
    return text.rstrip("/")
