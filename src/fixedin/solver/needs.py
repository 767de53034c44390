"""Turn a requirement into a row of the table of releases, by settling its marker for Linux on x86-64."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from fixedin.solver.release_table import EVERY_PYTHON, Need, PythonSpan

MINORS = range(7, 20)

_LINUX = {
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_machine": "x86_64",
    "platform_python_implementation": "CPython",
    "implementation_name": "cpython",
}


def as_span(minors: Collection[int]) -> PythonSpan:
    """A span that reaches an end of MINORS is open there."""
    low, high = min(minors), max(minors)
    return (EVERY_PYTHON[0] if low == MINORS[0] else low, EVERY_PYTHON[1] if high == MINORS[-1] else high)


def need_of(requirement: Requirement, extras: Sequence[str] = ("",)) -> Need | None:
    """None where it applies on no Python, with any of these extras."""
    minors = _minors(requirement.marker, tuple(extras)) if requirement.marker else MINORS
    if not minors:
        return None
    return Need(canonicalize_name(requirement.name), str(requirement.specifier), False, as_span(minors))


@cache
def _minors(marker: Marker, extras: Iterable[str]) -> list[int]:
    def holds(minor: int, extra: str) -> bool:
        python = {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.99", "extra": extra}
        try:
            return marker.evaluate(_LINUX | python)
        except (ValueError, KeyError):
            return False

    return [minor for minor in MINORS if any(holds(minor, extra) for extra in extras)]
