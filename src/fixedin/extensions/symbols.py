"""Find the installed libraries that need symbols which the installed torch does not have."""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.dynamic import DynamicSection
from elftools.elf.elffile import ELFFile
from packaging.utils import canonicalize_name

from fixedin.extensions.pairs import TORCH_SYMBOL
from fixedin.model.packages import COMPILED_FOR_TORCH

_TORCH_LIBRARY = re.compile(r"lib(?:c10|torch)(?:_[a-z_]+)?\.so")
_FOR_ONE_TORCH = re.compile(r"torch_\d")  # dgl ships a library for each torch, and loads the right one
_REQUIRES_TORCH = re.compile(r"torch(?![\w-])")
_ELF64_SYMBOL = struct.Struct("<IBBHQQ")
_WEAK = 2


@dataclass(frozen=True)
class SharedLibrary:
    name: str
    links: frozenset[str]  # the libraries of torch that it loads
    defined: frozenset[str]  # of torch's namespaces only
    undefined: frozenset[str]


@dataclass(frozen=True)
class MissingSymbol:
    package: str
    library: str
    symbol: str  # or a library of torch's that is not there


def missing_symbols(folders: Sequence[str]) -> Iterator[MissingSymbol]:
    """One for each package in these site-packages folders that the torch there cannot load."""
    torch = _torch_libraries(folders)
    if not torch:
        return
    seen = {"torch"}
    for distribution in distributions(path=list(folders)):
        package = canonicalize_name(distribution.name or "")
        if package not in seen and _may_extend_torch(package, distribution):
            missing = _first_missing(package, _libraries_of(distribution), torch)
            if missing:
                yield missing
        seen.add(package)


def _first_missing(
    package: str, own: Sequence[SharedLibrary], torch: Sequence[SharedLibrary]
) -> MissingSymbol | None:
    linked = [library for library in own if library.links and not _FOR_ONE_TORCH.search(library.name)]
    available = {library.name for library in (*torch, *own)}
    # A package may ship CUDA libraries beside CPU ones, and load them only where torch has CUDA.
    loadable = [library for library in linked if library.links <= available]
    if linked and not loadable:
        return MissingSymbol(package, linked[0].name, min(linked[0].links - available))
    defined: set[str] = set()
    for library in (*torch, *own):
        defined |= library.defined
    for library in loadable:
        if not library.undefined <= defined:
            return MissingSymbol(package, library.name, min(library.undefined - defined))
    return None


def _torch_libraries(folders: Sequence[str]) -> list[SharedLibrary]:
    for folder in folders:
        libraries = Path(folder, "torch", "lib")
        if libraries.is_dir():
            return _read_all(sorted(libraries.glob("*.so")))
    return []


def _may_extend_torch(package: str, distribution: Distribution) -> bool:
    requirements = distribution.requires or ()
    return package in COMPILED_FOR_TORCH or any(_REQUIRES_TORCH.match(each) for each in requirements)


def _libraries_of(distribution: Distribution) -> list[SharedLibrary]:
    paths = []
    # `Distribution.files` would look at each of thousands of files.
    for line in (distribution.read_text("RECORD") or "").splitlines():
        path = line.rsplit(",", 2)[0]
        if path.endswith(".so"):
            paths.append(Path(str(distribution.locate_file(path))))
    return _read_all(paths)


def _read_all(paths: Iterable[Path]) -> list[SharedLibrary]:
    libraries = []
    for path in paths:
        try:
            with path.open("rb") as file:
                libraries.append(_read(path.name, ELFFile(file)))
        except (OSError, ELFError):
            continue  # a linker script or another platform's file, which nothing would load
    return libraries


def _read(name: str, elf: ELFFile) -> SharedLibrary:
    dynamic = elf.get_section_by_name(".dynamic")
    symbols = elf.get_section_by_name(".dynsym")
    if not isinstance(dynamic, DynamicSection) or symbols is None:
        raise ELFError("not a shared library")
    if elf.elfclass != 64 or not elf.little_endian:
        raise ELFError("torch has no wheels for this architecture")
    names = elf.get_section(symbols["sh_link"]).data().decode("latin-1")
    needed = [_name_at(names, tag["d_val"]) for tag in dynamic.iter_tags("DT_NEEDED")]
    defined, undefined = set(), set()
    # torch has over 100,000 symbols, which `iter_symbols` takes seconds to parse.
    for start, info, _, section, _, _ in _ELF64_SYMBOL.iter_unpack(symbols.data()):
        if not TORCH_SYMBOL.match(names, start):
            continue
        symbol = _name_at(names, start)
        if section:
            defined.add(symbol)
        elif info >> 4 != _WEAK:
            undefined.add(symbol)
    links = frozenset(filter(_TORCH_LIBRARY.fullmatch, needed))
    return SharedLibrary(name, links, frozenset(defined), frozenset(undefined))


def _name_at(names: str, start: int) -> str:
    return names[start : names.index("\0", start)]
