"""One package's API history, and the file that holds it.

The file is a zip. `head.json` lists the releases. Each other member is a shard of neighbouring modules:
a line `>module`, then a line `name<tab>value<tab>runs` for each fact, where `3-7 9-` are positions in the
list of releases. A lookup opens only the shards that it needs. `names.json` is the site's short list.

In memory, a set of releases is an integer with one bit for each.
"""

import bisect
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import msgspec
from msgspec import Struct
from packaging.version import InvalidVersion, Version

from fixedin.api.facts import ALIAS, FIELDS, FUNCTION, MODULE
from fixedin.util.errors import InputError

FORMAT = 1
Spans = dict[str, dict[tuple[str, str], int]]  # module -> (name, value) -> releases
Listed = tuple[str, str | None, str | None, tuple[str, ...]]  # name, added, removed, what to install

_NAME_LIST = "names.json"
_SHARD_SIZE = 2**20
_FILTER_BITS_PER_WORD = 8
_FILTER_PROBES = 4


class Head(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    package: str
    releases: list[str]  # in version order
    dates: list[str]  # of each release; "" where the index gives none
    yanked: list[str]
    roots: list[str]  # the top-level modules, the main one first
    needs: list[str]  # the top-level modules of other packages that importing it has needed
    shards: list[str] = []  # the first module of each


class History:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path = path
        self._data = data or path.read_bytes()
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(self._data))
            self.head = msgspec.json.decode(self._archive.read("head.json"), type=Head)
        except (zipfile.BadZipFile, KeyError, msgspec.DecodeError):
            raise InputError("this is not an API history.", "Delete the file.", file=path) from None
        self.package, self.releases = self.head.package, self.head.releases
        self.everything = (1 << len(self.releases)) - 1
        self._shards: dict[int, dict[str, str]] = {}
        self._modules: dict[str, dict[str, list[str]]] = {}

    @cached_property
    def versions(self) -> list[Version]:
        return [Version(release) for release in self.releases]

    def only(self, version: str, *, partial: bool = False) -> int:
        """That release, or none if it is not here. A partial 1.7 is every 1.7.x."""
        try:
            wanted = Version(Version(version).public)
        except InvalidVersion:
            return 0
        if not partial:
            return self._bits.get(wanted, 0)
        return sum(
            bit for known, bit in self._bits.items() if known.release[: len(wanted.release)] == wanted.release
        )

    @cached_property
    def _bits(self) -> dict[Version, int]:
        return {version: 1 << at for at, version in enumerate(self.versions)}

    def names(self, module: str) -> dict[str, list[str]]:
        """A module's keys, each with its lines as they are stored."""
        if module not in self._modules:
            shard = self._shard(bisect.bisect_right(self.head.shards, module) - 1)
            found = self._modules[module] = {}
            for line in shard.get(module, "").splitlines():
                name, _, rest = line.partition("\t")
                found.setdefault(name, []).append(rest)
        return self._modules[module]

    def values(self, module: str, name: str) -> list[tuple[str, int]]:
        """Each value that the name has had, with the releases in which it had it."""
        lines = (line.rpartition("\t") for line in self.names(module).get(name, ()))
        return [(value, _parse_runs(runs, len(self.releases))) for value, _, runs in lines]

    def span(self, module: str, name: str = MODULE) -> int:
        """The releases in which the module has that key; by default, those that have the module."""
        return sum(releases for _, releases in self.values(module, name))

    def modules(self) -> Iterator[str]:
        for number in range(len(self.head.shards)):
            yield from self._shard(number)

    def defining(self, word: str, parameter: str = "") -> Iterator[tuple[str, str]]:
        """The modules and names, `word` or `Class.word`, that define it. Imports do not count."""
        if not word.isidentifier():
            return iter(())
        rest = (
            rf"[{FUNCTION}{FIELDS}](?:[^\t]*,)?{re.escape(parameter)}[=,\t]" if parameter else f"[^{ALIAS}]"
        )
        line = re.compile(rf"^((?:\w+\.)?{word})\t{rest}", re.MULTILINE)
        return (
            (module, name)
            for number, bits in enumerate(self._filters)
            if all(_may_hold(bits, each) for each in (word, parameter) if each)
            for module, text in self._shard(number).items()
            if f"{word}\t" in text and parameter in text
            for name in dict.fromkeys(line.findall(text))
        )

    def spans(self) -> Spans:
        return {
            module: {
                (name, value): span
                for name in self.names(module)
                for value, span in self.values(module, name)
            }
            for module in self.modules()
        }

    def name_list(self) -> list[Listed]:
        return msgspec.json.decode(self._archive.read(_NAME_LIST), type=list[Listed])

    def with_name_list(self, names: list[Listed]) -> bytes:
        """The finished file. The list is worked out from the rest of it."""
        data = io.BytesIO(self._data)
        with zipfile.ZipFile(data, "a") as archive:
            archive.writestr(zipfile.ZipInfo(_NAME_LIST), msgspec.json.encode(names), zipfile.ZIP_LZMA)
        return data.getvalue()

    @cached_property
    def _filters(self) -> list[bytes]:
        return msgspec.msgpack.decode(self._archive.read("filters"), type=list[bytes])

    def _shard(self, number: int) -> dict[str, str]:
        if number not in self._shards:
            text = self._archive.read(str(number)).decode() if number >= 0 else ""
            self._shards[number] = dict(block.partition("\n")[::2] for block in text.split("\n>")[1:])
        return self._shards[number]


def encode(head: Head, spans: Spans) -> bytes:
    """The same history always gives the same bytes."""
    firsts: list[str] = []
    shards: list[list[str]] = []
    words: list[set[str]] = []
    size = _SHARD_SIZE
    for module in sorted(spans):
        if size >= _SHARD_SIZE:
            firsts.append(module)
            shards.append([])
            words.append(set())
            size = 0
        lines = [f"\n>{module}"]
        for (name, value), span in sorted(spans[module].items()):
            lines.append(f"\n{name}\t{value}\t{_format_runs(span, len(head.releases))}")
            if not (module.startswith("@") or value.startswith(ALIAS)):
                words[-1].add(name.rpartition(".")[2])
                if value.startswith((FUNCTION, FIELDS)):
                    words[-1].update(value[1:].replace("=", "").split(","))
        shards[-1] += lines
        size += sum(map(len, lines))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo("head.json"), msgspec.json.encode(msgspec.structs.replace(head, shards=firsts))
        )
        archive.writestr(zipfile.ZipInfo("filters"), msgspec.msgpack.encode([*map(_filter, words)]))
        for number, lines in enumerate(shards):
            archive.writestr(zipfile.ZipInfo(str(number)), "".join(lines), zipfile.ZIP_LZMA)
    return data.getvalue()


def runs(span: int) -> list[tuple[int, int]]:
    """The start and the end, exclusive, of each stretch of consecutive releases."""
    return [found.span() for found in re.finditer("1+", f"{span:b}"[::-1])]


def between(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


@cache
def _format_runs(span: int, count: int) -> str:
    return " ".join(f"{start}-{end if end < count else ''}" for start, end in runs(span))


@cache
def _parse_runs(text: str, count: int) -> int:
    pairs = (run.partition("-") for run in text.split())
    return sum(between(int(start), int(end or count)) for start, _, end in pairs)


# A Bloom filter for each shard, of the words that it defines, spares a search from opening them all.
def _probes(word: str, size: int) -> Iterator[int]:
    first, step = zlib.crc32(word.encode()), zlib.crc32(word.encode()[::-1] + b".")
    return ((first + probe * step) % (size * 8) for probe in range(_FILTER_PROBES))


def _filter(words: set[str]) -> bytes:
    bits = bytearray(len(words) * _FILTER_BITS_PER_WORD // 8 + 8)
    for word in words:
        for probe in _probes(word, len(bits)):
            bits[probe // 8] |= 1 << probe % 8
    return bytes(bits)


def _may_hold(bits: bytes, word: str) -> bool:
    return all(bits[probe // 8] >> probe % 8 & 1 for probe in _probes(word, len(bits)))
