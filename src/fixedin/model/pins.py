"""What a dependency file says of a package's release: one release, or a range."""

from msgspec import Struct


class Pin(Struct, frozen=True):
    version: str
    build: str = ""  # "cu128"

    def __str__(self) -> str:
        return f"{self.version}+{self.build}" if self.build else self.version


class VersionRange(Struct, frozen=True):
    specifier: str = ""  # empty for any release

    def __str__(self) -> str:
        return self.specifier

    @property
    def is_series(self) -> bool:
        """Whether it is like ==2.1.*, which is what conda means by 2.1."""
        return self.specifier.startswith("==") and self.specifier.endswith(".*") and "," not in self.specifier


def pin_or_range(text: str) -> Pin | VersionRange:
    """From a version, which may name its build, or from a specifier."""
    if not text or text.lstrip()[:1] in "<>=!~":
        return VersionRange(text)
    version, _, build = text.partition("+")
    return Pin(version, build)
