"""The root file system under Apptainer's containers, got without Docker."""

import hashlib
import os
import pwd
import re
import shutil
import tarfile
from contextlib import suppress
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends import apptainer_cli
from fixedin.backends.apptainer_attempts import PLACES, ROOT
from fixedin.backends.base_image import COMPILER_PACKAGES, Say, base_fingerprint
from fixedin.backends.base_recipe import read_recipe
from fixedin.backends.bootstrap import bootstrap, find_bootstrapper
from fixedin.environments import targets
from fixedin.environments.cache import Reserve
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.util import fs, processes
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.text import without_urls

_OTHER_WAYS = "name a SIF file, a sandbox or a tar with --base-image, or use --backend venv."
_LOOKS_LIKE_A_PATH = re.compile(r"[./~].*|.*\.(sif|simg|tar|tgz|tar\.\w+)")
_IMAGE_NAME = re.compile(r"\w[\w.:/@-]*", re.ASCII)
_DEBIAN_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}
_SHORT_OF_DISK = re.compile("No space left|quota exceeded|Wrote only|Input/output error")
_ROOM = 10**9
_REGISTRY_SECONDS = 5
# Without root, apt cannot change to a user of its own.
_INSTALL = """
%post
    apt-get -o APT::Sandbox::User=root update
    apt-get -o APT::Sandbox::User=root install -y --no-install-recommends {packages}
    rm -rf /var/lib/apt/lists/*
"""


class Base(Struct, frozen=True, kw_only=True):
    fingerprint: str
    kind: Literal["image", "path"]
    source: str
    packages: tuple[str, ...] = ()  # where it is Debian with these packages, and nothing else

    @property
    def entry(self) -> str:
        return f"bases/{self.fingerprint}"

    def with_compilers(self) -> "Base":
        """A base that someone else made is taken as it is."""
        if not self.packages:
            return self
        fingerprint = digest([self.fingerprint, COMPILER_PACKAGES], 12)
        return replace(self, fingerprint=fingerprint, packages=(*self.packages, *COMPILER_PACKAGES))


def describe(images: Path, named: str | None, notes: MetadataCache) -> Base:
    if named is None:
        recipe = read_recipe(images)
        if not recipe.debian_packages and (len(recipe.instructions) > 1 or not recipe.parent):
            raise InfrastructureError(
                f"{recipe.file} does more than add Debian packages, which takes Docker.",
                f"Build it there and {_OTHER_WAYS}",
            )
        return Base(
            fingerprint=recipe.fingerprint,
            kind="image",
            source=recipe.parent,
            packages=recipe.debian_packages,
        )
    path = Path(named).expanduser()
    if path.is_absolute() and path.exists():
        return Base(fingerprint=_fingerprint(path, notes), kind="path", source=str(path))
    name = named.removeprefix("docker://")
    if _LOOKS_LIKE_A_PATH.fullmatch(name) or not _IMAGE_NAME.fullmatch(name):
        raise InputError(
            "there is no such base image.", "Name a SIF file, a sandbox, a tar, or an image.", file=named
        )
    return Base(fingerprint=base_fingerprint(images, name), kind="image", source=name)


def why_unavailable(base: Base) -> str | None:
    """Why `make` would fail, as far as a few seconds can tell."""
    if base.kind == "path" or _bootstrapper(base):
        return None
    problem = _why_no_registry(base.source)
    return f"{problem}, and mmdebstrap cannot stand in" if problem and base.packages else problem


def make(base: Base, program: str, root: Path, work: Path, reserve: Reserve, say: Say) -> None:
    if base.kind == "path":
        say(f"Copying the base image {base.source}")
        path = Path(base.source)
        if path.is_file() and _is_container_file(path):
            reserve(path.stat().st_size)
            shutil.copyfile(path, root)  # Apptainer mounts it as it is
            return
        _copy(path, program, root, work, reserve)
    else:
        reserve(_ROOM)
        _fetch(base, program, root, work, say)
    if not all(os.path.lexists(root / needed) for needed in ("bin", "usr/bin/env")):
        raise InputError("this is not a Linux root file system.", "Check --base-image.", file=base.source)
    # Apptainer cannot add mount points on every file system.
    for place in (*PLACES, ROOT, "/tmp", "/dev", "/proc", "/sys", "/etc"):
        folder = root / place.lstrip("/")
        if folder.resolve().is_relative_to(root.resolve()):
            folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (root / "etc/hosts").touch(exist_ok=False)


def _fetch(base: Base, program: str, root: Path, work: Path, say: Say) -> None:
    problems = []
    # First, because it works on closed networks, and registries ration the pulls of a shared address.
    if bootstrapper := _bootstrapper(base):
        say("Bootstrapping the base from Debian's packages (about a minute)")
        machine = targets.host().machine
        try:
            archive = bootstrap(
                bootstrapper, base.packages, _DEBIAN_ARCHITECTURES.get(machine, machine), work
            )
        except InfrastructureError as fault:
            problems.append(fault.problem)
        else:
            _unpack(archive, root)
            return
    if problem := _why_no_registry(base.source):
        hint = "Install mmdebstrap; or" if base.packages and not bootstrapper else "Check the network; or"
        raise InfrastructureError(
            "\n".join([*problems, f"There is no base: {problem}."]), f"{hint} {_OTHER_WAYS}"
        )
    say(f"Pulling the base image {base.source}")
    definition = work / "base.def"
    steps = _INSTALL.format(packages=" ".join(base.packages)) if base.packages else ""
    definition.write_text(f"Bootstrap: docker\nFrom: {base.source}\n{steps}")
    _build(program, str(definition) if steps else f"docker://{base.source}", root, work)


def _copy(path: Path, program: str, root: Path, work: Path, reserve: Reserve) -> None:
    reserve(fs.disk_usage(path) if path.is_dir() else 3 * path.stat().st_size)
    if path.is_dir():
        _build(program, str(path), root, work)
        return
    try:
        with tarfile.open(path) as archive:
            saved_by_docker = "manifest.json" in archive.getnames()
        if saved_by_docker:
            _build(program, f"docker-archive:{path}", root, work)
        else:
            _unpack(path, root)
    except (tarfile.TarError, EOFError) as error:
        problem = f"this is neither a SIF file nor a sound tar: {str(error).splitlines()[0].rstrip(':')}."
        raise InputError(problem, "Copy it again, or check --base-image.", file=path) from None


def _is_container_file(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(128)
    return b"SIF_MAGIC" in start or start.startswith(b"hsqs")


def _unpack(archive: Path, root: Path) -> None:
    """With tar itself, which keeps members inside the folder; Debian 12's tarfile module does not."""
    root.mkdir()
    ours = ("--no-same-owner", "--no-same-permissions", "--anchored", "--exclude=dev/*", "--exclude=./dev/*")
    env = {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"}
    for command in (["tar", "--extract", *ours, f"--file={archive}"], ["chmod", "-R", "u+rwX", "."]):
        outcome = processes.run(command, env=env, cwd=root, timeout=3600)
        if not outcome.ok:
            said = apptainer_cli.complaint(outcome.output)
            if outcome.exit_code is None or _SHORT_OF_DISK.search(outcome.output):
                raise InfrastructureError(f"Could not unpack the base: {said}")
            raise InputError(f"this archive cannot be unpacked: {said}", "Copy it again.", file=archive)


def _build(program: str, source: str, root: Path, work: Path) -> None:
    # The caller's variables, for their proxy and their registry's password; but none of their mounts.
    env = {
        name: value for name, value in os.environ.items() if not re.search(r"_(BIND|BINDPATH|MOUNT)$", name)
    }
    env |= {"PATH": apptainer_cli.search_path(program)}
    env |= {"APPTAINER_TMPDIR": str(work), "APPTAINER_CACHEDIR": str(work)}
    command = [program, "build", "--sandbox", "--fix-perms", str(work / "root"), source]
    outcome = processes.run(command, env=env, cwd=work, timeout=3600)
    if not outcome.ok:
        said = without_urls(apptainer_cli.complaint(outcome.output))
        raise InfrastructureError(f"Apptainer could not make the base: {said}", f"Fix that; or {_OTHER_WAYS}")
    shutil.move(work / "root", root)


def _bootstrapper(base: Base) -> str | None:
    program = find_bootstrapper() if base.packages else None
    return program if program and (os.geteuid() == 0 or _may_act_as_root()) else None


def _may_act_as_root() -> bool:
    """As mmdebstrap does: in a user namespace with a range of ids, or under fakechroot."""
    with suppress(OSError, KeyError):
        owners = {line.partition(":")[0] for line in Path("/etc/subuid").read_text().splitlines()}
        if shutil.which("newuidmap") and pwd.getpwuid(os.getuid()).pw_name in owners:
            return True
    return bool(shutil.which("fakechroot") and shutil.which("fakeroot"))


def _why_no_registry(image: str) -> str | None:
    import requests
    from docker import auth

    host = image.partition("/")[0]
    if "/" not in image or not re.search(r"[.:]|^localhost$", host):
        host = urlsplit(auth.INDEX_URL).netloc
    scheme = "http" if host.partition(":")[0] in ("localhost", "127.0.0.1") else "https"
    with suppress(requests.RequestException):
        if requests.get(f"{scheme}://{host}/v2/", timeout=_REGISTRY_SECONDS).status_code in (200, 401):
            return None
    return f"the registry of {image} does not answer"


def _fingerprint(path: Path, notes: MetadataCache) -> str:
    if path.is_dir():
        return fs.seal(path)[:12]
    status = path.stat()
    key = [str(path), status.st_size, status.st_mtime_ns]
    if (known := notes.get(str, "bases", key)) is None:
        with path.open("rb") as file:
            known = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        notes.put(known, "bases", key)
    return known
