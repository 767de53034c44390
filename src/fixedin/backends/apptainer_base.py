"""Base images for Apptainer, as a root file system or a SIF file in the cache: import, pull and build."""

import os
import re
import shutil
import tarfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from fixedin.backends import apptainer_containers, base_image
from fixedin.backends.base_image import ALTERNATIVES, REGISTRY_SECONDS, BaseImage, BuildFailed
from fixedin.backends.image_plan import PLACES, ROOT
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.cache import Cache, Reserve
from fixedin.util import fs, processes
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.text import without_urls

_SHORT_OF_DISK = re.compile("No space left|quota exceeded|Wrote only|Input/output error")
_ROOM = 10**9
# Without root, apt cannot change to a user of its own.
_DEFINITION = """\
Bootstrap: {agent}
From: {source}

%post
    apt-get -o APT::Sandbox::User=root update
    apt-get -o APT::Sandbox::User=root install -y --no-install-recommends {packages}
    rm -rf /var/lib/apt/lists/*
"""


def entry_name(base: BaseImage) -> str:
    return f"bases/{base.fingerprint}"


def require_supported(base: BaseImage) -> None:
    if base.kind == "dockerfile":
        raise InfrastructureError(
            f"{base.dockerfile} does more than add Debian packages, which takes Docker.",
            f"Build it there and {ALTERNATIVES}",
        )


def why_unavailable(base: BaseImage, cache: Cache) -> str | None:
    if cache.entry(entry_name(base)):
        return None
    return "it was not prepared" if cache.offline else base_image.why_unavailable(base, _why_no_pull)


class ApptainerBase:
    """One base image at `root`. It is the image's `ImageMaker`."""

    def __init__(self, program: str, root: Path, reserve: Reserve) -> None:
        self._program = program
        self._root = root
        self._reserve = reserve

    def make(self, base: BaseImage, builder: EnvironmentBuilder) -> None:
        if base.kind != "file":
            self._reserve(_ROOM)
        base_image.make(base, self, _why_no_pull, builder.scratch, builder.progress.say)
        root = self._root
        if root.is_file():
            return
        if not all(os.path.lexists(root / needed) for needed in ("bin", "usr/bin/env")):
            raise InputError("this is not a Linux root file system.", "Check --base-image.", file=base.source)
        # Apptainer cannot add mount points on every file system.
        for place in (*dict(PLACES), ROOT, "/tmp", "/dev", "/proc", "/sys", "/etc"):
            folder = root / place.lstrip("/")
            if folder.resolve().is_relative_to(root.resolve()):
                folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (root / "etc/hosts").touch(exist_ok=False)

    def import_archive(self, archive: Path) -> None:
        """Unpack with tar itself, which keeps members inside the folder; Debian 12's tarfile does not."""
        self._root.mkdir()
        ours = (
            "--no-same-owner",
            "--no-same-permissions",
            "--anchored",
            "--exclude=dev/*",
            "--exclude=./dev/*",
        )
        env = {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"}
        for command in (["tar", "--extract", *ours, f"--file={archive}"], ["chmod", "-R", "u+rwX", "."]):
            outcome = processes.run(command, env=env, cwd=self._root, timeout=3600)
            if not outcome.ok:
                said = apptainer_containers.complaint(outcome.output)
                if outcome.exit_code is None or _SHORT_OF_DISK.search(outcome.output):
                    raise InfrastructureError(f"Could not unpack the base: {said}")
                raise InputError(f"this archive cannot be unpacked: {said}", "Copy it again.", file=archive)

    def pull(self, base: BaseImage, work: Path) -> None:
        path = Path(base.source)
        if base.kind == "image":
            self._build_from(f"docker://{base.source}", work)
        elif path.is_dir():
            self._reserve(fs.disk_usage(path))
            self._build_from(str(path), work)
        elif _is_container_file(path):
            self._reserve(path.stat().st_size)
            shutil.copyfile(path, self._root)  # Apptainer mounts it as it is
        else:
            self._reserve(3 * path.stat().st_size)
            if _was_saved_by_docker(path):
                self._build_from(f"docker-archive:{path}", work)
            else:
                self.import_archive(path)

    def build(self, base: BaseImage, work: Path) -> None:
        agent = "localimage" if base.kind == "extended" else "docker"
        definition = work / "base.def"
        definition.write_text(
            _DEFINITION.format(agent=agent, source=base.source, packages=" ".join(base.packages))
        )
        self._build_from(str(definition), work)

    def _build_from(self, source: str, work: Path) -> None:
        # The caller's environment variables, for their proxy and their registry's password; not their mounts.
        mounts = re.compile(r"_(BIND|BINDPATH|MOUNT)$")
        env = {name: value for name, value in processes.inherited().items() if not mounts.search(name)}
        env |= {"PATH": apptainer_containers.search_path(self._program)}
        env |= {"APPTAINER_TMPDIR": str(work), "APPTAINER_CACHEDIR": str(work)}
        command = [self._program, "build", "--sandbox", "--fix-perms", str(work / "root"), source]
        outcome = processes.run(command, env=env, cwd=work, timeout=3600)
        if not outcome.ok:
            raise BuildFailed(without_urls(apptainer_containers.complaint(outcome.output)))
        shutil.move(work / "root", self._root)


def _is_container_file(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(128)
    return b"SIF_MAGIC" in start or start.startswith(b"hsqs")


def _was_saved_by_docker(path: Path) -> bool:
    try:
        with tarfile.open(path) as archive:
            return "manifest.json" in archive.getnames()
    except (tarfile.TarError, EOFError) as error:
        problem = f"this is neither a SIF file nor a valid tar: {str(error).splitlines()[0].rstrip(':')}."
        raise InputError(problem, "Copy it again, or check --base-image.", file=path) from None


def _why_no_pull(image: str) -> str | None:
    import requests
    from docker import auth

    host = image.partition("/")[0]
    if "/" not in image or not re.search(r"[.:]|^localhost$", host):
        host = urlsplit(auth.INDEX_URL).netloc
    scheme = "http" if host.partition(":")[0] in ("localhost", "127.0.0.1") else "https"
    with suppress(requests.RequestException):
        if requests.get(f"{scheme}://{host}/v2/", timeout=REGISTRY_SECONDS).status_code in (200, 401):
            return None
    return f"the registry of {image} does not answer"
