"""What images/Dockerfile asks for. Needs no engine."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from fixedin.util.digests import digest
from fixedin.util.errors import InputError
from fixedin.util.text import read_text

DEBIAN_IMAGE = "debian:12-slim"
DEBIAN_SUITE = "bookworm"

_INSTALL = "RUN apt-get update && apt-get install -y --no-install-recommends "
_CLEAN = " && rm -rf /var/lib/apt/lists/*"
_PACKAGE = r"[a-z0-9][a-z0-9+.-]+"
_PLAIN_DEBIAN = re.compile(
    f"FROM {DEBIAN_IMAGE} {re.escape(_INSTALL)}({_PACKAGE}(?: {_PACKAGE})*){re.escape(_CLEAN)}"
)


class Recipe(Struct, frozen=True):
    file: Path
    text: str

    @property
    def instructions(self) -> list[str]:
        lines = (line.strip() for line in self.text.splitlines())
        code = "\n".join(line for line in lines if line and not line.startswith("#"))
        return code.replace("\\\n", " ").splitlines()

    @property
    def parent(self) -> str:
        """The image that the first stage starts from; empty where that takes a build to tell."""
        found = re.search(r"^FROM\s+(?:--\S+\s+)*(\S+)", "\n".join(self.instructions), re.I | re.M)
        return found[1] if found and "$" not in found[1] and found[1] != "scratch" else ""

    @property
    def debian_packages(self) -> tuple[str, ...]:
        """The packages, if installing them on Debian is all that the file does; else nothing."""
        found = _PLAIN_DEBIAN.fullmatch(" ".join(" ".join(self.instructions).split()))
        return tuple(found[1].split()) if found else ()

    @property
    def copies_files(self) -> bool:
        return any(line.upper().split()[:1] in (["COPY"], ["ADD"]) for line in self.instructions)

    @property
    def fingerprint(self) -> str:
        """Covers the instructions and what they could copy; not comments or line endings."""
        folder = self.file.parent
        beside = {
            path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in (folder.rglob("*") if self.copies_files else ())
            if path.is_file() and path != self.file
        }
        return digest([self.instructions, beside], 12)


def read_recipe(images_folder: Path) -> Recipe:
    """The folder's Dockerfile or, where it has none, the package's."""
    file = images_folder / "Dockerfile"
    if not file.exists():
        from fixedin.workspace.load import catalogue_root

        file = catalogue_root() / "images" / "Dockerfile"
    recipe = Recipe(file, read_text(file))
    if not any(line.upper().startswith("FROM") for line in recipe.instructions):
        raise InputError(
            "there is no FROM line", "Add one, or delete the file to use the default.", file=file
        )
    return recipe


def install_instruction(packages: Iterable[str]) -> str:
    return _INSTALL + " ".join(packages) + _CLEAN
