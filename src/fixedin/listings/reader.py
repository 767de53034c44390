"""Read an environment from a requirements file, a lock, a Dockerfile or a tool's listing."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace
from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import Version

from fixedin.judging.lines import plain
from fixedin.judging.patterns import HEADER
from fixedin.listings import install_commands
from fixedin.listings.contents import Contents
from fixedin.listings.documents import read_document
from fixedin.listings.input_files import LARGEST_LISTING, STANDARD_INPUT, name_of, read_blocks
from fixedin.listings.requirement_sets import RequirementSet, exact_version
from fixedin.listings.setup_files import SETUP_FILES, read_setup
from fixedin.listings.version_evidence import (
    MOST_PACKAGES,
    PYTHON,
    Listing,
    VersionEvidence,
    VersionOrigin,
    package_name,
)
from fixedin.listings.version_extraction import NAME, ROW, VERSION, VersionExtractor, wheel_version
from fixedin.model.packages import FAMILIAR
from fixedin.util.errors import InputError
from fixedin.util.text import one_line, without_urls

__all__ = ["Listing", "NoPackages", "parse_listing", "read_listing"]

DEEPEST_INCLUDE = 20
MOST_LINES = 100_000  # of a file and all that it includes
MOST_MENTIONS = 200  # of one package
MOST_UNREAD = 200  # lines that are named; the rest are counted

_FENCE = re.compile(r"\s*(?:```|~~~)[\w-]*\s*$")
_PROMPT = re.compile(
    r"\s*(?:\([^()]{1,80}\) ?)?(?:(?:\[[^\]]{1,200}\]|\S{1,80}@\S{1,200}(?: \S{1,200} ?)?)[$#%]"
    r"|[$%\u276f\u279c!]"
    r"|(?:PS )?[A-Za-z]:\\[^>]{0,300}>|PS [^>]{0,300}>|[~/]\S{0,200} ?\$)"
)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_INCLUDE = re.compile(r"(?:- +)?(-r|--requirement|-c|--constraint)[ =]*(?:file:(?!//))?(\S.*)")
_EGG = re.compile(rf"[#&]egg=({NAME})")
_WHEEL = re.compile(rf"(?:^|[/\\])(\w{{1,100}})-({VERSION})-[\w.-]{{1,150}}\.whl")
_SOURCE_ARCHIVE = re.compile(rf"[/\\]({NAME})-({VERSION})\.(?:tar\.gz|zip)(?:#|$)")
# A repository is usually named after its package.
_REPOSITORY = re.compile(
    rf"(?:-e |--editable[ =])?\s*(?:(?:git|hg)\+\w+://[^/]+/(?:[^/@]+/)*?({NAME}?)(?:\.git)?/?(?:[@#;\s].*)?"
    rf"|https?://\S+/({NAME})/(?:archive|zipball|tarball)/\S+)"
)
_CHANNEL = re.compile(r"^[\w/-]+::")
_CONDA_WISH = re.compile(rf"({NAME}) ?= ?({VERSION})(\.?\*)?$")
_CONDA_BUILD = re.compile(rf"(?:- +)?{NAME}==?{VERSION}=[\w.]+$")  # VersionExtractor reads these
_CONDA_RANGE = re.compile(rf"({NAME}) ({VERSION})\.?\*$")
_MISTYPED_PIN = re.compile(rf"({NAME})(?:\[[^\]]*\])? ?==(?!.*=)\s?[^\s$]*$")
_COMPILED_FOR = re.compile(r"^#.{0,200}(?:pip-compile with [Pp]ython |--python-version[ =])(\d\.\d+)", re.M)
_SETTING = re.compile(r"--(?!editable)|-[if]\b|(?:name|channels|prefix):")
# A name that opens the line, stands before a comparison, or ends a path.
_NAMED = re.compile(rf"^(?:- +)?[\"']?({NAME})|({NAME})(?:\[[^\]]*\])?[=<>~!]|[/\\]({NAME})/?(?:$|[:@\[])")


class NoPackages(InputError):
    """A file is readable, and names no package."""

    unread: tuple[str, ...] = ()


def read_listing(path: Path, *, python: str | None = None, known: Collection[str] = ()) -> Listing:
    """The packages in a file; "-" is standard input. Raises InputError if it names none.

    `python` overrides the file's. An unreadable line is reported if it names a `known` or familiar package.
    """
    return parse_listing(_text_of(path), path, python=python, known=known)


def parse_listing(
    text: str, path: Path = STANDARD_INPUT, *, python: str | None = None, known: Collection[str] = ()
) -> Listing:
    reader = _Reader({*FAMILIAR, *known} - {PYTHON}, _Spent())
    reader.read(plain(text), path, ())
    listing = reader.finish(python, path)
    # Any single word is a requirement, so a log would pass for a list of them.
    if listing.versions or (listing.unpinned and HEADER not in text):
        return listing
    if listing.unread and HEADER not in text:
        error = NoPackages(listing.unread[0], "Write it as a requirement, such as torch==2.0.1.")
        error.unread = listing.unread
        raise error
    hint = (
        "Give a requirements file, pyproject.toml, a lock, a Dockerfile, "
        "or the output of `pip freeze`, `pip list`, `conda list` or `conda env export`."
    )
    raise NoPackages("This names no packages.", hint, file=name_of(path))


def _past_the_limit(what: str, limit: int, path: Path, line: int | None = None) -> InputError:
    problem = f"This has more than the limit of {limit:,} {what}."
    return InputError(problem, "Check that it is the right file.", file=name_of(path), line=line)


class _Spent(Struct):
    """How much a file and those that it includes have used of the limits."""

    characters: int = 0
    lines: int = 0
    requirements: int = 0


def _text_of(path: Path) -> str:
    return "".join(read_blocks(path, LARGEST_LISTING))


class _Reader:
    def __init__(self, known: Collection[str], spent: _Spent) -> None:
        self._known = known
        self._spent = spent
        self._seen = VersionEvidence()
        self._mentions = VersionExtractor(self._seen, known)
        self._requirements = RequirementSet()
        self._read: set[tuple[Path, bool]] = set()  # each file, and whether as constraints
        self._to_install = False
        self._unread: list[tuple[str, str]] = []  # a complaint, unless that package is read elsewhere

    def read(self, text: str, path: Path, parents: tuple[Path, ...]) -> None:
        self._spent.characters += len(text)
        if self._spent.characters > LARGEST_LISTING:
            raise _past_the_limit("characters", LARGEST_LISTING, path)
        self._spent.lines += text.count("\n") + 1
        if self._spent.lines > MOST_LINES:
            raise _past_the_limit("lines", MOST_LINES, path)
        # Blanked, not dropped, so that errors name the right line.
        lines = ["" if _FENCE.match(line) or _PROMPT.match(line) else line for line in text.split("\n")]
        uncommented = "\n".join("" if line.startswith("#") else line for line in lines)
        file = name_of(path)
        if contents := read_setup(text, path.name, file) or read_document(uncommented, file):
            self._document(contents, path, parents)
        elif HEADER not in text and install_commands.is_script("\n".join(lines)):
            self._script(lines, path, parents)
        else:
            if compiled := _COMPILED_FOR.search(text):
                self._seen.add(PYTHON, compiled[1], VersionOrigin.LIST)
            self._lines(lines, path, parents)

    def finish(self, python: str | None, path: Path) -> Listing:
        listing = self._requirements.listing(self._seen, python)
        if self._seen.is_full:
            raise _past_the_limit("packages", MOST_PACKAGES, path)
        named = {*listing.versions, *listing.unpinned}
        unread = list(dict.fromkeys(complaint for name, complaint in self._unread if name not in named))
        if len(unread) > MOST_UNREAD:
            unread[MOST_UNREAD:] = [f"{len(unread) - MOST_UNREAD:,} more lines cannot be read."]
        return replace(listing, to_install=self._to_install, unread=tuple(unread))

    def _document(self, contents: Contents, path: Path, parents: tuple[Path, ...]) -> None:
        self._requirements.add_python(contents.python)
        for name in contents.checkouts:
            self._requirements.add_checkout(name)
        for package in contents.conda:
            self._mentions.conda(*package)
        self._entries(contents.required, path)
        self._entries(contents.optional, path, optional=True)
        for included in contents.includes:
            self._include("-r", _included_file(path, included, None), parents)
        if contents.is_dynamic:
            self._include_setup(path, parents)
        for override in contents.overrides:
            if named := re.match(NAME, override):
                self._requirements.forget(named[0])
        self._entries(contents.overrides, path)
        for problem in contents.unread:
            self._complain("", problem, path, None)
        constraints = _Reader(self._known, self._spent)
        constraints._lines(contents.constraints, path, parents)
        self._constrain_by(constraints)
        self._to_install = contents.is_project
        self._lines(contents.lines, path, parents)

    def _include_setup(self, path: Path, parents: tuple[Path, ...]) -> None:
        before = self._spent.requirements
        for name in SETUP_FILES:
            if other := _file_at(path, name):
                self._include("-r", other, parents)
        if self._spent.requirements == before:
            self._complain("", "`dependencies` is dynamic, so only a build can tell them", path, None)

    def _entries(self, texts: Sequence[str], path: Path, *, optional: bool = False) -> None:
        for text in texts:
            if not self._entry(text, path, None, optional=optional):
                self._note_unread(text, path, None, surely=True)

    def _constrain_by(self, other: "_Reader") -> None:
        self._requirements.constrain_by(other._requirements)
        self._unread += other._unread

    def _script(self, lines: list[str], path: Path, parents: tuple[Path, ...]) -> None:
        code = [(number, line) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")]
        commands = _joined(code, install_commands.LONGEST_COMMAND)
        for install in install_commands.installs(commands, name_of(path)):
            for entry in install.entries:
                if include := _INCLUDE.match(entry):
                    # The path is one inside the image, where the file was copied from beside this one.
                    other = _file_at(path, include[2]) or _file_at(path, include[2].rpartition("/")[2])
                    if other:
                        self._include(include[1], other, parents)
                    else:
                        self._complain("", f"{include[2]} is not a file here", path, install.line)
                    continue
                if again := re.match(rf"({NAME})(?:\[[^\]]*\])?[=<>~!]", entry):
                    self._requirements.forget(again[1])
                if not self._entry(entry, path, install.line):
                    self._mentions.feed(entry)
                    self._note_unread(entry, path, install.line, surely="$" in entry)

    def _lines(self, lines: list[str], path: Path, parents: tuple[Path, ...]) -> None:
        rest, in_channels = [], False
        for number, line in _joined(list(enumerate(lines, 1)), 2000):
            entry = _COMMENT.sub("", line).strip()
            if entry.endswith(":"):
                in_channels = entry == "channels:"
            if include := _INCLUDE.match(entry):
                self._include(include[1], _included_file(path, include[2], number), parents)
            elif not entry or in_channels:
                rest.append(entry)
            elif not self._entry(entry, path, number):
                rest.append(entry)
                self._note_unread(entry, path, number, surely=bool(re.match(rf"{NAME}[=<>~!]\S*$", entry)))
        self._mentions.feed("\n".join(rest))

    def _include(self, option: str, other: Path, parents: tuple[Path, ...]) -> None:
        real, constrains = other.resolve(), option in ("-c", "--constraint")
        if real in parents or (real, constrains) in self._read:
            return
        if len(parents) >= DEEPEST_INCLUDE:
            raise _past_the_limit("files that include it in turn", DEEPEST_INCLUDE, other)
        self._read.add((real, constrains))
        reader = _Reader(self._known, self._spent) if constrains else self
        reader.read(plain(_text_of(other)), other, (*parents, real))
        if constrains:
            self._constrain_by(reader)

    def _entry(self, entry: str, path: Path, number: int | None, *, optional: bool = False) -> bool:
        """Whether the line is one package of a list."""
        self._spent.requirements += 1
        if self._spent.requirements > 2 * MOST_PACKAGES:
            raise _past_the_limit("entries", 2 * MOST_PACKAGES, path, number)
        entry = entry.removeprefix("- ").strip()
        if len(entry) > 2000:
            return False
        if entry[:1] in ("'", '"'):
            entry = entry.rstrip(",").strip(entry[0])
        entry = _CHANNEL.sub("", entry)
        if built := _WHEEL.search(unquote(entry)) or _SOURCE_ARCHIVE.search(unquote(entry)):
            self._seen.add(built[1], wheel_version(built[1], built[2]), VersionOrigin.LIST)
        elif checkout := _EGG.search(entry) or _REPOSITORY.fullmatch(entry):
            self._requirements.add_checkout(checkout[1] or checkout[2])
        elif wish := _CONDA_WISH.match(entry) or _CONDA_RANGE.match(entry):
            self._seen.add(wish[1], wish[2], VersionOrigin.CONDA, partial=True)
        elif (row := ROW.match(entry)) and "." in row[3]:
            self._mentions.row(row)
        else:
            return self._requirement(entry.partition(" --")[0].strip(), path, number, optional)
        return True

    def _requirement(self, text: str, path: Path, number: int | None, optional: bool) -> bool:
        try:
            requirement = Requirement(text)
        except (InvalidRequirement, RecursionError):
            pin = _MISTYPED_PIN.match(text)
            if pin and package_name(pin[1]) not in FAMILIAR:
                self._requirements.add_checkout(pin[1])  # a distribution's own, as 0.1.36ubuntu1
            elif pin:
                hint = "Write one release, such as torch==2.0.1."
                raise InputError(
                    f"{without_urls(text)!r} names no release.", hint, file=name_of(path), line=number
                ) from None
            return False
        name, exact = package_name(requirement.name), exact_version(requirement.specifier)
        if requirement.url or (not exact and "===" in str(requirement.specifier)):
            self._requirements.add_checkout(name)
            return True
        if self._requirements.times_named(name) >= MOST_MENTIONS:
            raise _past_the_limit(f"requirements of {name}", MOST_MENTIONS, path, number)
        earlier = None if requirement.marker or optional else self._requirements.pinned(name)
        if exact and earlier and Version(earlier.partition("+")[0]) != Version(exact.partition("+")[0]):
            problem = f"{name} is pinned to both {earlier} and {exact}."
            raise InputError(problem, "Keep the one in use.", file=name_of(path), line=number)
        self._requirements.add(name, requirement.specifier, str(requirement.marker or ""), optional=optional)
        self._requirements.add_extras(name, requirement.extras)
        self._to_install = self._to_install or bool(requirement.specifier) or name in self._known
        return True

    def _note_unread(self, entry: str, path: Path, number: int | None, *, surely: bool) -> None:
        """With `surely`, the line was meant as a requirement, so it is reported whatever else is read."""
        entry = entry[:2000]
        if _SETTING.match(entry) or _CONDA_BUILD.match(entry):
            return
        names = (package_name("".join(groups)) for groups in _NAMED.findall(entry))
        if name := next((name for name in names if name in self._known), None):
            problem = f"{without_urls(entry)[:200]!r} names {name}, but cannot be read"
            self._complain("" if surely else name, problem, path, number)

    def _complain(self, name: str, problem: str, path: Path, number: int | None) -> None:
        place = f"{name_of(path)}:{number}" if number else name_of(path)
        self._unread.append((name, one_line(f"{place}: {without_urls(problem)}.")))


def _included_file(path: Path, written: str, number: int | None) -> Path:
    if other := _file_at(path, written):
        return other
    hint = "Put that file beside this one, or give the output of `pip freeze`."
    problem = f"This includes {without_urls(written)[:250]}, which is not a file here."
    raise InputError(problem, hint, file=name_of(path), line=number)


def _file_at(beside: Path, written: str) -> Path | None:
    if "://" in written or len(written) > 250 or "\0" in written:
        return None
    path = beside.parent / written.strip("\"'")
    return path if path.is_file() else None


def _joined(lines: list[tuple[int, str]], longest: int) -> list[tuple[int, str]]:
    """Numbered lines, where one that ends in a backslash takes in the next. Hashes are left out."""
    joined: list[tuple[int, str]] = []
    goes_on = False
    for number, line in lines:
        text = "" if line.lstrip().startswith("--hash") else line.rstrip().removesuffix("\\")
        if goes_on and len(joined[-1][1]) < longest:
            joined[-1] = (joined[-1][0], joined[-1][1] + text)
        else:
            joined.append((number, text))
        goes_on = line.rstrip().endswith("\\") and not _COMMENT.search(line)
    return joined
