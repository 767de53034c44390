"""The image under every cell: what it is, how it is got, and what it offers.

Docker and Apptainer follow this one plan. Each supplies only an `ImageMaker`.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

from fixedin.backends.bootstrap import DEBIAN_IMAGE, bootstrap, find_bootstrapper
from fixedin.environments import targets, toolchains
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.scratch import Scratch
from fixedin.environments.targets import Target
from fixedin.model.lockfile import Lock
from fixedin.util import fs
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError, InputError, UnsupportedHost
from fixedin.util.text import read_text

COMPILER_PACKAGES = ("g++", "libc6-dev", "make", "ninja-build")
CUDA_HOME = "/usr/local/cuda"  # in NVIDIA's images
REGISTRY_SECONDS = 5  # a firewall that drops packets never answers
ALTERNATIVES = "name another base with --base-image, or use --backend venv."

_DEBIAN_GLIBC = (2, 36)
_INSTALL = "RUN apt-get update && apt-get install -y --no-install-recommends "
_CLEAN = " && rm -rf /var/lib/apt/lists/*"
_PACKAGE = r"[a-z0-9][a-z0-9+.-]+"
_PLAIN_DEBIAN = re.compile(
    f"FROM {DEBIAN_IMAGE} {re.escape(_INSTALL)}({_PACKAGE}(?: {_PACKAGE})*){re.escape(_CLEAN)}"
)
_LOOKS_LIKE_A_PATH = re.compile(r"[./~].*|.*\.(sif|simg|tar|tgz|tar\.\w+)")
_IMAGE_NAME = re.compile(r"\w[\w.:/@-]*", re.ASCII)


class BaseImage(Struct, frozen=True, kw_only=True):
    """The plan of a base image.

    | kind       | is                                                              |
    |------------|-----------------------------------------------------------------|
    | debian     | Debian with `packages`, so it can be bootstrapped               |
    | image      | `source`, from a registry                                       |
    | file       | `source`, a SIF file, a sandbox or a tar                        |
    | dockerfile | what `dockerfile` builds; `source` is its parent, if that shows |
    | extended   | `source`, a base that the backend has made, with `packages`     |
    """

    fingerprint: str  # the same on every machine, unlike an image's id
    kind: Literal["debian", "image", "file", "dockerfile", "extended"]
    source: str
    packages: tuple[str, ...] = ()
    dockerfile: str = ""  # its path
    copies_files: bool = False  # from the Dockerfile's folder


class BuildFailed(InfrastructureError):
    """An image could not be pulled, or one of its steps failed."""


class ImageMaker(Protocol):
    """A backend's three ways to make one base image. `work` is an empty folder."""

    def import_archive(self, archive: Path) -> None:
        """Make it from the tar of a root file system."""

    def pull(self, base: BaseImage, work: Path) -> None:
        """Take an image or a file as it is. Raises BuildFailed."""

    def build(self, base: BaseImage, work: Path) -> None:
        """Follow its Dockerfile, or add its packages to its source. Raises BuildFailed."""


# Says why an image cannot be pulled, within seconds; None if it can.
RegistryProbe = Callable[[str], str | None]


def from_name(named: str, start: Path, metadata: MetadataCache) -> BaseImage:
    """Plan the base that a user names: a file, relative to `start`, or else an image."""
    if (path := start / Path(named).expanduser()).exists():
        path = path.resolve()
        return BaseImage(fingerprint=_file_fingerprint(path, metadata), kind="file", source=str(path))
    name = named.removeprefix("docker://")
    if _LOOKS_LIKE_A_PATH.fullmatch(name) or not _IMAGE_NAME.fullmatch(name):
        raise InputError(
            "there is no such base image.", "Name an image, a SIF file, a sandbox or a tar.", file=named
        )
    return BaseImage(fingerprint=digest(name, 12), kind="image", source=name)


def from_dockerfile(file: Path) -> BaseImage:
    """Plan a Dockerfile's base. The fingerprint covers its instructions and what they could copy."""
    lines = (line.strip() for line in read_text(file).splitlines())
    code = "\n".join(line for line in lines if line and not line.startswith("#")).replace("\\\n", " ")
    instructions = code.splitlines()
    first = re.search(r"^FROM\s+(?:--\S+\s+)*(\S+)", code, re.I | re.M)
    if first is None:
        raise InputError(
            "there is no FROM line", "Add one, or delete the file to use the default.", file=file
        )
    parent = "" if "$" in first[1] or first[1] == "scratch" else first[1]
    copies = bool(re.search(r"^(COPY|ADD)\b", code, re.I | re.M))
    beside = {
        path.relative_to(file.parent).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in (file.parent.rglob("*") if copies else ())
        if path.is_file() and path != file
    }
    fingerprint = digest([instructions, beside], 12)
    if debian := _PLAIN_DEBIAN.fullmatch(" ".join(code.split())):
        packages = tuple(debian[1].split())
        return BaseImage(fingerprint=fingerprint, kind="debian", source=parent, packages=packages)
    if parent and code.split()[1:] == [parent]:
        return BaseImage(fingerprint=fingerprint, kind="image", source=parent)
    return BaseImage(
        fingerprint=fingerprint, kind="dockerfile", source=parent, dockerfile=str(file), copies_files=copies
    )


def install_instruction(packages: tuple[str, ...]) -> str:
    """Return the Dockerfile instruction that adds Debian packages."""
    return _INSTALL + " ".join(packages) + _CLEAN


def why_unavailable(base: BaseImage, why_no_pull: RegistryProbe) -> str | None:
    """Say why `make` would fail, as far as a few seconds can tell."""
    if base.kind in ("file", "extended") or not base.source:
        return None
    if base.kind != "debian":
        return why_no_pull(base.source)
    problem = None if find_bootstrapper() else why_no_pull(base.source)
    return problem and f"{problem}, and mmdebstrap is not installed or cannot act as root"


def make(
    base: BaseImage,
    maker: ImageMaker,
    why_no_pull: RegistryProbe,
    scratch: Scratch,
    say: Callable[[str], None],
) -> None:
    """Make a base image. A bootstrap comes first: it works on closed networks, and registries limit pulls."""
    problems = []
    if program := find_bootstrapper() if base.kind == "debian" else None:
        say("Bootstrapping the base image from Debian's packages (about a minute)")
        with scratch.folder() as work:
            try:
                archive = bootstrap(program, base.packages, work, scratch)
            except InfrastructureError as fault:
                problems.append(fault.problem)
            else:
                maker.import_archive(archive)
                return
    try:
        if base.kind == "debian" and (problem := why_no_pull(base.source)):
            raise BuildFailed(problem)
        # Apptainer mounts the folder with --bind, which would split such a path.
        with scratch.folder(short=bool(re.search("[,:]", str(scratch.home)))) as work:
            if base.kind in ("image", "file"):
                say(f"{'Copying' if base.kind == 'file' else 'Pulling'} the base image {base.source}")
                maker.pull(base, work)
            else:
                say(
                    "Adding compilers to the base image"
                    if base.kind == "extended"
                    else "Building the base image"
                )
                maker.build(base, work)
    except BuildFailed as failure:
        if base.kind == "extended":
            lacks = "a source package needs g++ and make, which could not be added to the base image"
            raise UnsupportedHost(f"{lacks}: {' '.join(failure.problem.split())}") from None
        causes = "\n".join([*problems, failure.problem])
        raise InfrastructureError(
            f"There is no base image: {causes}", f"{_hint(base, bool(program))}; or {ALTERNATIVES}"
        ) from None


def _hint(base: BaseImage, could_bootstrap: bool) -> str:
    if base.kind == "debian" and not could_bootstrap:
        return "Install mmdebstrap, which needs no image registry"
    return {
        "debian": "Check the package names in images/Dockerfile, and the network (http_proxy behind a proxy)",
        "image": "Check its name and the network, and log in to the registry if it is private",
        "file": "Copy the file again",
        "dockerfile": f"Fix {base.dockerfile}. It does more than add packages, so it cannot be bootstrapped",
    }[base.kind]


class BaseFacts:
    """What a base image offers. Ours is known; any other is asked, through `shell`."""

    def __init__(self, base: BaseImage, shell: Callable[[str], str]) -> None:
        """`shell` returns what a script prints in the base, or nothing if it fails."""
        self._base = base
        self._shell = shell

    @cached_property
    def target(self) -> Target:
        glibc = _DEBIAN_GLIBC
        if self._base.kind != "debian":
            found = re.search(r"glibc (\d+)\.(\d+)", self._shell("getconf GNU_LIBC_VERSION"))
            if found is None:
                raise InfrastructureError(
                    f"The base image {self._base.dockerfile or self._base.source} has no glibc, "
                    "which torch's wheels need.",
                    "Use a base such as Debian or Ubuntu, not Alpine.",
                )
            glibc = (int(found[1]), int(found[2]))
        return Target("linux", targets.host().machine, glibc)

    def cuda_home(self, lock: Lock) -> str | None:
        """Return the base's CUDA toolkit, where conda-forge has none for the lock. Raises UnsupportedHost."""
        if not toolchains.lacks_nvcc(lock):
            return None
        toolchains.require_nvcc(
            lock, self._nvcc_version, "name one of NVIDIA's devel images as the base image"
        )
        return CUDA_HOME

    def with_compilers(self, locate: Callable[[], str]) -> BaseImage:
        """Plan a base that can build source packages. `locate` says where the backend has this one."""
        base = self._base
        if base.kind == "debian":
            source, fingerprint = base.source, digest([base.fingerprint, COMPILER_PACKAGES], 12)
            packages = tuple(dict.fromkeys([*base.packages, *COMPILER_PACKAGES]))
            return BaseImage(fingerprint=fingerprint, kind="debian", source=source, packages=packages)
        # Not ninja: build backends that need it ask for its wheel.
        if self._shell("command -v g++ >/dev/null && command -v make"):
            return base
        source = locate()
        fingerprint = digest([source, COMPILER_PACKAGES], 12)
        return BaseImage(fingerprint=fingerprint, kind="extended", source=source, packages=COMPILER_PACKAGES)

    @cached_property
    def _nvcc_version(self) -> str:
        return "" if self._base.kind == "debian" else self._shell(f"{CUDA_HOME}/bin/nvcc --version")


def _file_fingerprint(path: Path, metadata: MetadataCache) -> str:
    if path.is_dir():
        return fs.checksum(path)[:12]
    status = path.stat()
    key = [str(path), status.st_size, status.st_mtime_ns]
    if (known := metadata.get(str, "bases", key)) is None:
        with path.open("rb") as file:
            known = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        metadata.put(known, "bases", key)
    return known
