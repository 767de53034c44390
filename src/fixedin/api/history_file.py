"""The file that holds one package's API history.

It is a zip. `head.json` lists the releases. The members `0`, `1` and so on are shards of neighbouring
sections, most of them modules: a line `>section`, then a line `key<tab>value<tab>runs` for each fact, where
`3-7 9-` are positions in the list of releases. `index` has, for each shard, a three-byte hash of each word
that it defines and of each message's anchor. A lookup opens only the shards that it needs.

New releases are appended, so that git stores little more than what they changed. Update N adds `N/head.json`,
`N/index` and `N/facts`, whose lines replace the earlier ones of the same key and value. When the updates have
grown large, the file is written afresh.

Format 1 has no index, updates or messages, and keeps the site's list of names in `names.json`.
"""

import bisect
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fixedin.api import templates
from fixedin.api.facts import ALIAS, FIELDS, FUNCTION, MESSAGES, is_module
from fixedin.util.errors import InputError

FORMAT = 2
Lines = dict[tuple[str, str], str]  # (key, value) -> runs; none for a fact that an update withdraws
Sections = dict[str, Lines]

_SHARD_SIZE = 2**19
_MOST_UPDATES = 50
_DAMAGE = (zipfile.BadZipFile, KeyError, msgspec.DecodeError, lzma.LZMAError, zlib.error, EOFError)


class Head(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    package: str
    releases: list[str]  # in version order
    dates: list[str]  # of each release; "" where the index gives none
    yanked: list[str]
    roots: list[str]  # the top-level modules, the main one first
    needs: list[str]  # the top-level modules of other packages that it has needed
    names_only: list[str] = []  # the releases that were read in format 1, and so without their messages
    stored_order: list[str] = []  # the order that runs count in, where a backport makes it another
    shards: list[str] = []  # the first section of each


class HistoryFile:
    """Reads the parts of a file as they are asked for."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """`data` stands in for the file's content."""
        self.path = path
        try:
            self._archive = zipfile.ZipFile(path if data is None else io.BytesIO(data))
            self._updates = [name for name in self._archive.namelist() if name.endswith("/facts")]
            newest = self._updates[-1].removesuffix("facts") if self._updates else ""
            self.head = msgspec.json.decode(self.member(f"{newest}head.json"), type=Head)
        except _DAMAGE:
            raise self._damaged() from None
        if self.head.format == 1:
            self.head = replace(self.head, names_only=self.head.releases)
        self._shards: dict[str, dict[str, str]] = {}

    @property
    def checksum(self) -> str:
        """Of the whole content, from the zip's directory alone."""
        members = [member.CRC for member in self._archive.infolist()]
        return f"{zlib.crc32(repr(members).encode()):08x}"

    def member(self, name: str) -> bytes:
        try:
            return self._archive.read(name)
        except _DAMAGE:
            raise self._damaged() from None

    def lines(self, section: str) -> Lines:
        number = bisect.bisect_right(self.head.shards, section) - 1
        members = [str(number), *self._updates] if number >= 0 else self._updates
        lines: Lines = {}
        for member in members:
            for line in self._shard(member).get(section, "").split("\n"):
                if line:
                    key, value, runs = line.split("\t")
                    lines[key, value] = runs
                    if not runs:
                        del lines[key, value]
        return lines

    def sections(self) -> list[str]:
        """The names of all sections, in order."""
        found: set[str] = set()
        for member in self._members(""):
            found.update(self._shard(member))
        return sorted(found)

    def texts_defining(self, words: list[str]) -> Iterator[tuple[str, str]]:
        """The name and the stored text of each module that may define all of these words."""
        hashes = [_hash(word) for word in words]
        for member in self._members(""):
            if self.head.format == 1 or all(each in self._index[member] for each in hashes):
                for name, text in self._shard(member).items():
                    if is_module(name):
                        yield name, text

    def texts_saying(self, anchors: Iterable[str]) -> Iterator[tuple[str, str, list[str]]]:
        """The name and the stored text of each section of messages, with the anchors that it may have."""
        hashes = {anchor: _hash(anchor) for anchor in anchors}
        for member in self._members(MESSAGES):
            index = self._index[member]
            found = [anchor for anchor, hashed in hashes.items() if hashed in index]
            if found:
                for name, text in self._shard(member).items():
                    if name.startswith(MESSAGES):
                        yield name, text, found

    def with_update(self, head: Head, sections: Sections) -> bytes | None:
        """The file with what differs in `sections` appended; None if it is time to write it afresh."""
        sizes = {info.filename: info.compress_size for info in self._archive.infolist()}
        appended = sum(sizes[member] for member in self._updates)
        if (
            self.head.format != FORMAT
            or len(self._updates) >= _MOST_UPDATES
            or appended > sum(sizes.values()) / 5
        ):
            return None
        changes: Sections = {}
        for name in sorted({*sections, *self.sections()}):
            old, new = self.lines(name), sections.get(name, {})
            if old != new:
                changes[name] = dict.fromkeys(old.keys() - new.keys(), "") | dict(new.items() - old.items())
        data = io.BytesIO(self.path.read_bytes())
        folder = f"{len(self._updates) + 1}/"
        with zipfile.ZipFile(data, "a") as archive:
            _write_head(archive, folder, replace(head, shards=self.head.shards), [_fingerprints(changes)])
            archive.writestr(zipfile.ZipInfo(f"{folder}facts"), _text(changes), zipfile.ZIP_LZMA)
        return data.getvalue()

    def _members(self, prefix: str) -> list[str]:
        """The updates, and the shards whose first section has this prefix."""
        shards = [str(number) for number, first in enumerate(self.head.shards) if first.startswith(prefix)]
        return [*shards, *self._updates]

    @cached_property
    def _index(self) -> dict[str, bytes]:
        index = {}
        for number, hashes in enumerate(msgspec.msgpack.decode(self.member("index"), type=list[bytes])):
            index[str(number)] = hashes
        for member in self._updates:
            (index[member],) = msgspec.msgpack.decode(self.member(member.replace("facts", "index")))
        return index

    def _shard(self, member: str) -> dict[str, str]:
        if member not in self._shards:
            shard = self._shards[member] = {}
            for block in self.member(member).decode().split("\n>")[1:]:
                name, _, text = block.partition("\n")
                shard[name] = text
        return self._shards[member]

    def _damaged(self) -> InputError:
        return InputError("this is not an API history.", "Delete the file.", file=self.path)


def encode(head: Head, sections: Sections, *, draft: bool = False) -> bytes:
    """A whole file, with the same bytes for the same history. A draft is quick, and cannot be searched."""
    shards = _shards(sections)
    index = [] if draft else [_fingerprints(shard) for shard in shards]
    compression = zipfile.ZIP_STORED if draft else zipfile.ZIP_LZMA
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        _write_head(archive, "", replace(head, shards=[next(iter(shard)) for shard in shards]), index)
        for number, shard in enumerate(shards):
            archive.writestr(zipfile.ZipInfo(str(number)), _text(shard), compression)
    return data.getvalue()


def _shards(sections: Sections) -> list[Sections]:
    """Messages, modules and each other section are kept apart, since a question seldom needs two of them."""
    shards: list[Sections] = []
    size, last_group = 0, None
    for name in sorted(sections):
        group = name if name.startswith("@") else is_module(name)
        if size >= _SHARD_SIZE or group != last_group:
            shards.append({})
            size, last_group = 0, group
        shards[-1][name] = sections[name]
        size += sum(len(key) + len(value) + len(runs) for (key, value), runs in sections[name].items())
    return shards


def _write_head(archive: zipfile.ZipFile, folder: str, head: Head, index: list[bytes]) -> None:
    archive.writestr(zipfile.ZipInfo(f"{folder}head.json"), msgspec.json.encode(head), zipfile.ZIP_LZMA)
    archive.writestr(zipfile.ZipInfo(f"{folder}index"), msgspec.msgpack.encode(index))


def _text(sections: Sections) -> str:
    parts = []
    for name, lines in sections.items():
        parts.append(f"\n>{name}")
        for (key, value), runs in sorted(lines.items()):
            parts.append(f"\n{key}\t{value}\t{runs}")
    return "".join(parts)


def _fingerprints(sections: Sections) -> bytes:
    terms = set()
    for name, lines in sections.items():
        for key, value in lines:
            if name.startswith(MESSAGES):
                terms.add(templates.anchor(key.split(" ", 3)[3]))
            elif is_module(name) and not value.startswith(ALIAS) and not key.startswith("@"):
                terms.add(key.rpartition(".")[2])
                if value.startswith((FUNCTION, FIELDS)):
                    terms.update(value[1:].replace("=", "").split(","))
    return b"".join(sorted({_hash(term) for term in terms}))


def _hash(term: str) -> bytes:
    return zlib.crc32(term.encode(errors="replace")).to_bytes(4)[:3]
