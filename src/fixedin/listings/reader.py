"""Read an environment from a requirements file, a lock or a tool's listing."""

import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import Version

from fixedin.judging.lines import plain
from fixedin.judging.patterns import HEADER
from fixedin.listings import lock_files
from fixedin.listings.input_files import LARGEST_LISTING, STANDARD_INPUT, name_of, read_blocks
from fixedin.listings.version_evidence import (
    PYTHON,
    Listing,
    VersionEvidence,
    VersionOrigin,
    package_name,
    parse_version,
)
from fixedin.listings.version_extraction import FAMILIAR, NAME, ROW, VERSION, VersionExtractor, wheel_version
from fixedin.util.errors import InputError

__all__ = ["Listing", "parse_listing", "read_listing"]

DEEPEST_INCLUDE = 20

_FENCE = re.compile(r"\s*(?:```|~~~)[\w-]*\s*$")
_PROMPT = re.compile(
    r"\s*(?:\([^()]{1,80}\) ?)?(?:(?:\[[^\]]{1,200}\]|\S{1,80}@\S{1,200}(?: \S{1,200} ?)?)[$#%]"
    r"|[$%\u276f\u279c!]"
    r"|(?:PS )?[A-Za-z]:\\[^>]{0,300}>|PS [^>]{0,300}>|[~/]\S{0,200} ?\$)"
)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_INCLUDE = re.compile(r"(-r|--requirement|-c|--constraint)[ =]*(\S.*)")
_EGG = re.compile(rf"[#&]egg=({NAME})")
_WHEEL = re.compile(rf"(?:^|[/\\])(\w{{1,100}})-({VERSION})-[\w.-]{{1,150}}\.whl")
_CONDA_WISH = re.compile(rf"(?:[\w-]+::)?({NAME}) ?= ?({VERSION})(\.\*)?$")
_MISTYPED_PIN = re.compile(rf"({NAME})(?:\[[^\]]*\])? ?==(?!.*=)\s?\S*$")
_COMPILED_FOR = re.compile(r"^#.{0,200}(?:pip-compile with [Pp]ython |--python-version[ =])(\d\.\d+)", re.M)


def read_listing(path: Path) -> Listing:
    """The packages in a file; "-" is standard input. Raises InputError if it names none."""
    return parse_listing(_text_of(path), path)


def parse_listing(text: str, path: Path = STANDARD_INPUT) -> Listing:
    reader = _Reader()
    reader.read(plain(text), path, ())
    listing = reader.finish()
    # Any single word is a requirement, so a log would pass for a list of them.
    if not listing.versions and (HEADER in text or not listing.unpinned):
        hint = (
            "Give a requirements file, uv.lock, poetry.lock, pylock.toml, "
            "or the output of `pip freeze`, `pip list`, `conda list` or `conda env export`."
        )
        raise InputError("This names no packages.", hint, file=name_of(path))
    return listing


def _text_of(path: Path) -> str:
    return "".join(read_blocks(path, LARGEST_LISTING))


class _Reader:
    def __init__(self) -> None:
        self._seen = VersionEvidence()
        self._mentions = VersionExtractor(self._seen)
        self._pins: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        self._unconditional: dict[str, str] = {}
        self._constraints: list[Listing] = []
        self._read: set[Path] = set()

    def read(self, text: str, path: Path, parents: tuple[Path, ...]) -> None:
        # Blanked, not dropped, so that errors name the right line.
        lines = ["" if _FENCE.match(line) or _PROMPT.match(line) else line for line in text.split("\n")]
        uncommented = "\n".join("" if line.startswith("#") else line for line in lines)
        document = lock_files.parse_document(uncommented, name_of(path))
        if document is not None:
            for requirement in lock_files.read_document(document, self._seen, name_of(path)):
                self._requirement(requirement, path, None)
            return
        if compiled := _COMPILED_FOR.search(text):
            self._seen.add(PYTHON, compiled[1], VersionOrigin.LIST)
        rest, in_channels = [], False
        for number, line in _joined(lines):
            entry = _COMMENT.sub("", line).strip()
            if entry.endswith(":"):
                in_channels = entry == "channels:"
            if include := _INCLUDE.match(entry):
                self._include(include, path, number, parents)
            elif not (entry and not in_channels and self._entry(entry, path, number)):
                rest.append(entry)
        self._mentions.feed("\n".join(rest))

    def finish(self) -> Listing:
        for constraints in self._constraints:
            for name in self._seen.unpinned.keys() & constraints.versions.keys():
                self._seen.add(name, constraints.full_versions[name], VersionOrigin.LIST)
        lock_files.add_releases(self._seen, self._pins)
        return self._seen.listing()

    def _include(self, include: re.Match[str], path: Path, number: int, parents: tuple[Path, ...]) -> None:
        other = path.parent / include[2].strip("\"'")
        if "://" in include[2] or len(include[2]) > 250 or "\0" in include[2] or not other.is_file():
            hint = "Put that file beside this one, or give the output of `pip freeze`."
            problem = f"This includes {include[2][:250]}, which is not a file here."
            raise InputError(problem, hint, file=name_of(path), line=number)
        if other.resolve() in (*self._read, *parents) or len(parents) > DEEPEST_INCLUDE:
            return
        self._read.add(other.resolve())
        reader = _Reader() if include[1] in ("-c", "--constraint") else self
        reader.read(plain(_text_of(other)), other, (*parents, other.resolve()))
        if reader is not self:
            self._constraints.append(reader.finish())

    def _entry(self, entry: str, path: Path, number: int) -> bool:
        """Whether the line is one package of a list."""
        entry = entry.removeprefix("- ").strip()
        if len(entry) > 2000:
            return False
        if entry[:1] in ("'", '"'):
            entry = entry.rstrip(",").strip(entry[0])
        if wheel := _WHEEL.search(unquote(entry)):
            self._seen.add(wheel[1], wheel_version(wheel[1], wheel[2]), VersionOrigin.LIST)
        elif egg := _EGG.search(entry):
            self._seen.unpinned[package_name(egg[1])] = ""
        elif wish := _CONDA_WISH.match(entry):
            self._seen.add(wish[1], wish[2], VersionOrigin.CONDA, partial=True)
        elif (row := ROW.match(entry)) and "." in row[3]:
            self._mentions.row(row)
        else:
            return self._requirement(entry.partition(" --")[0].strip(), path, number)
        return True

    def _requirement(self, text: str, path: Path, number: int | None) -> bool:
        try:
            requirement = Requirement(text)
        except (InvalidRequirement, RecursionError):
            pin = _MISTYPED_PIN.match(text)
            if pin and package_name(pin[1]) not in FAMILIAR:
                self._seen.unpinned[package_name(pin[1])] = ""  # a distribution's own, as 0.1.36ubuntu1
            elif pin:
                hint = "Write one release, such as torch==2.0.1."
                raise InputError(
                    f"{text!r} names no release.", hint, file=name_of(path), line=number
                ) from None
            return False
        name = package_name(requirement.name)
        exact = [each.version for each in requirement.specifier if each.operator in ("==", "===")]
        if not (exact and parse_version(exact[0])):
            self._seen.unpinned[name] = str(requirement.specifier)
            return True
        if requirement.marker is None:
            earlier = self._unconditional.setdefault(name, exact[0])
            if Version(earlier).public != Version(exact[0]).public and Version(earlier) != Version(exact[0]):
                problem = f"{name} is pinned to both {earlier} and {exact[0]}."
                raise InputError(problem, "Keep the one in use.", file=name_of(path), line=number)
        self._pins[name].append(
            (exact[0], lock_files.holds_here(requirement.marker and str(requirement.marker)))
        )
        return True


def _joined(lines: list[str]) -> list[tuple[int, str]]:
    """Lines with their numbers; one that ends in a backslash takes in the next. Hashes are left out."""
    joined: list[tuple[int, str]] = []
    goes_on = False
    for number, line in enumerate(lines, 1):
        text = "" if line.lstrip().startswith("--hash") else line.rstrip().removesuffix("\\")
        if goes_on and len(joined[-1][1]) < 2000:
            joined[-1] = (joined[-1][0], joined[-1][1] + text)
        else:
            joined.append((number, text))
        goes_on = line.rstrip().endswith("\\") and "#" not in line
    return joined
