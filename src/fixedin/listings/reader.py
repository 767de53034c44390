"""Read an environment from a requirements file, a lock, a Dockerfile or a tool's listing."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace
from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import Version

from fixedin.judging.lines import plain
from fixedin.judging.patterns import HEADER
from fixedin.listings import install_commands
from fixedin.listings.documents import Contents, read_document
from fixedin.listings.input_files import LARGEST_LISTING, STANDARD_INPUT, name_of, read_blocks
from fixedin.listings.requirement_sets import RequirementSet, exact_version
from fixedin.listings.version_evidence import PYTHON, Listing, VersionEvidence, VersionOrigin, package_name
from fixedin.listings.version_extraction import NAME, ROW, VERSION, VersionExtractor, wheel_version
from fixedin.model.packages import FAMILIAR
from fixedin.util.errors import InputError
from fixedin.util.text import one_line

__all__ = ["Listing", "parse_listing", "read_listing"]

DEEPEST_INCLUDE = 20
MOST_UNREAD = 200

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


def read_listing(path: Path, *, python: str | None = None, known: Collection[str] = ()) -> Listing:
    """The packages in a file; "-" is standard input. Raises InputError if it names none.

    `python` overrides the file's. An unreadable line is reported if it names a `known` or familiar package.
    """
    return parse_listing(_text_of(path), path, python=python, known=known)


def parse_listing(
    text: str, path: Path = STANDARD_INPUT, *, python: str | None = None, known: Collection[str] = ()
) -> Listing:
    reader = _Reader({*FAMILIAR, *known} - {PYTHON})
    reader.read(plain(text), path, ())
    listing = reader.finish(python)
    # Any single word is a requirement, so a log would pass for a list of them.
    if not listing.versions and (HEADER in text or not listing.unpinned):
        if listing.unread and HEADER not in text:
            raise InputError(listing.unread[0], "Write it as a requirement, such as torch==2.0.1.")
        hint = (
            "Give a requirements file, pyproject.toml, a lock, a Dockerfile, "
            "or the output of `pip freeze`, `pip list`, `conda list` or `conda env export`."
        )
        raise InputError("This names no packages.", hint, file=name_of(path))
    return listing


def _text_of(path: Path) -> str:
    return "".join(read_blocks(path, LARGEST_LISTING))


class _Reader:
    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self._seen = VersionEvidence()
        self._mentions = VersionExtractor(self._seen, known)
        self._requirements = RequirementSet()
        self._read: set[Path] = set()
        self._to_install = False
        self._unread: list[tuple[str, str]] = []  # a complaint, unless that package is read elsewhere

    def read(self, text: str, path: Path, parents: tuple[Path, ...]) -> None:
        # Blanked, not dropped, so that errors name the right line.
        lines = ["" if _FENCE.match(line) or _PROMPT.match(line) else line for line in text.split("\n")]
        uncommented = "\n".join("" if line.startswith("#") else line for line in lines)
        if contents := read_document(uncommented, name_of(path)):
            self._document(contents, path, parents)
        elif HEADER not in text and install_commands.is_script("\n".join(lines)):
            self._script(lines, path, parents)
        else:
            if compiled := _COMPILED_FOR.search(text):
                self._seen.add(PYTHON, compiled[1], VersionOrigin.LIST)
            self._lines(lines, path, parents)

    def finish(self, python: str | None) -> Listing:
        listing = self._requirements.listing(self._seen, python)
        named = {*listing.versions, *listing.unpinned}
        unread = dict.fromkeys(complaint for name, complaint in self._unread if name not in named)
        return replace(listing, to_install=self._to_install, unread=tuple(unread))

    def _document(self, contents: Contents, path: Path, parents: tuple[Path, ...]) -> None:
        self._requirements.add_python(contents.python)
        for name in contents.checkouts:
            self._requirements.add_checkout(name)
        for package in contents.conda:
            self._mentions.conda(*package)
        for optional, texts in ((False, contents.required), (True, contents.optional)):
            for text in texts:
                if not self._entry(text, path, None, optional=optional):
                    self._note_unread(text, path, None, surely=True)
        constraints = _Reader(self._known)
        constraints._lines(contents.constraints, path, parents)
        self._requirements.constrain_by(constraints._requirements)
        self._to_install = contents.is_project
        self._lines(contents.lines, path, parents)

    def _script(self, lines: list[str], path: Path, parents: tuple[Path, ...]) -> None:
        code = [(number, line) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")]
        for install in install_commands.installs(_joined(code, 100_000)):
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
                if (other := _file_at(path, include[2])) is None:
                    hint = "Put that file beside this one, or give the output of `pip freeze`."
                    problem = f"This includes {include[2][:250]}, which is not a file here."
                    raise InputError(problem, hint, file=name_of(path), line=number)
                self._include(include[1], other, parents)
            elif not entry or in_channels:
                rest.append(entry)
            elif not self._entry(entry, path, number):
                rest.append(entry)
                self._note_unread(entry, path, number, surely=bool(re.match(rf"{NAME}[=<>~!]\S*$", entry)))
        self._mentions.feed("\n".join(rest))

    def _include(self, option: str, other: Path, parents: tuple[Path, ...]) -> None:
        if other.resolve() in (*self._read, *parents) or len(parents) > DEEPEST_INCLUDE:
            return
        self._read.add(other.resolve())
        reader = _Reader(self._known) if option in ("-c", "--constraint") else self
        reader.read(plain(_text_of(other)), other, (*parents, other.resolve()))
        if reader is not self:
            self._requirements.constrain_by(reader._requirements)

    def _entry(self, entry: str, path: Path, number: int | None, *, optional: bool = False) -> bool:
        """Whether the line is one package of a list."""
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
                    f"{text!r} names no release.", hint, file=name_of(path), line=number
                ) from None
            return False
        name, exact = package_name(requirement.name), exact_version(requirement.specifier)
        if requirement.url or (not exact and "===" in str(requirement.specifier)):
            self._requirements.add_checkout(name)
            return True
        earlier = None if requirement.marker or optional else self._requirements.pinned(name)
        if exact and earlier and Version(earlier.partition("+")[0]) != Version(exact.partition("+")[0]):
            problem = f"{name} is pinned to both {earlier} and {exact}."
            raise InputError(problem, "Keep the one in use.", file=name_of(path), line=number)
        self._requirements.add(name, requirement.specifier, str(requirement.marker or ""), optional=optional)
        self._to_install = self._to_install or bool(requirement.specifier) or name in self._known
        return True

    def _note_unread(self, entry: str, path: Path, number: int | None, *, surely: bool) -> None:
        """With `surely`, the line was meant as a requirement, so it is reported whatever else is read."""
        if len(entry) > 2000 or _SETTING.match(entry) or _CONDA_BUILD.match(entry):
            return
        names = (package_name("".join(groups)) for groups in _NAMED.findall(entry))
        if name := next((name for name in names if name in self._known), None):
            self._complain(
                "" if surely else name, f"{entry[:200]!r} names {name}, but cannot be read", path, number
            )

    def _complain(self, name: str, problem: str, path: Path, number: int | None) -> None:
        if len(self._unread) < MOST_UNREAD:
            self._unread.append(
                (name, one_line(f"{name_of(path)}{f':{number}' if number else ''}: {problem}."))
            )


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
