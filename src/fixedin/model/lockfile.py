"""A lock: every package of a cell. It holds no address, credential or local path."""

from msgspec import Struct

from fixedin.util.digests import digest


class Locked(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    version: str
    filename: str = ""  # empty, like the hash, for a package that was found already installed
    sha256: str = ""
    size: int = 0  # bytes to download; 0 where the index does not say
    yanked: bool = False
    requires: tuple[str, ...] = ()  # its own requirements, without extras; kept for pinned packages
    requires_python: str = ""

    @property
    def is_source(self) -> bool:
        return bool(self.filename) and not self.filename.endswith(".whl")


class Lock(Struct, frozen=True, kw_only=True):
    python: str
    platform: str
    requirements: tuple[str, ...]  # the pins, then the bug's `with`
    rules: tuple[str, ...] = ()  # the rules that applied, each as `Rule.key`
    as_of: str | None = None  # "2023-05-15T00:00:00Z"; None where no date applied
    packages: tuple[Locked, ...] = ()  # by name; empty where the requirements did not resolve

    @property
    def digest(self) -> str:
        """Names the environment: locks with the same files share one, whatever their dates."""
        files = [(package.name, package.version, package.sha256) for package in self.packages]
        return digest([self.python, self.platform, files or [self.requirements, self.rules]])

    @property
    def versions(self) -> dict[str, str]:
        return {package.name: package.version for package in self.packages}
