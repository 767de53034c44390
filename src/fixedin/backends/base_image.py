"""The image under every cell: built from images/Dockerfile, bootstrapped, or named in matrix.yaml."""

from __future__ import annotations

import fcntl
import queue
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from fixedin.backends.base_recipe import install_instruction, read_recipe
from fixedin.backends.bootstrap import bootstrap, find_bootstrapper
from fixedin.util.digests import digest
from fixedin.util.errors import InfrastructureError

if TYPE_CHECKING:
    from docker import DockerClient

Say = Callable[[str], None]

BASE_GLIBC = (2, 36)  # of the default Dockerfile; ask glibc_of about any other base
COMPILER_PACKAGES = ("g++", "libc6-dev", "make", "ninja-build")

_REGISTRY_SECONDS = 5
_BOOTSTRAPPED = "fixedin.bootstrapped"
_IMPORT_SETTINGS = [
    "ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    'CMD ["bash"]',
    f"LABEL {_BOOTSTRAPPED}=true",
]
_OTHER_WAYS = "name an image that the engine has as base_image in matrix.yaml, or use --backend venv."


class BuildFailed(InfrastructureError):
    """A Dockerfile's parent could not be pulled, or one of its steps failed."""


def base_fingerprint(images_folder: Path, named: str | None) -> str:
    """The same on every machine, unlike the image's id."""
    return digest(named, 12) if named else read_recipe(images_folder).fingerprint


def can_get_base(client: DockerClient, images_folder: Path, named: str | None) -> str | None:
    """Why ensure_base would fail, as far as a few seconds can tell; None if it should work."""
    try:
        with _engine_faults():
            if named:
                return _why_unavailable(client, named)
            recipe = read_recipe(images_folder)
            if _find(client, f"fixedin-base:{recipe.fingerprint}") or not recipe.parent:
                return None
            if recipe.debian_packages and find_bootstrapper():
                return None
            reason = _why_unavailable(client, recipe.parent)
            return (
                f"{reason}, and mmdebstrap is not installed" if reason and recipe.debian_packages else reason
            )
    except InfrastructureError as fault:
        return fault.problem


def ensure_base(client: DockerClient, images_folder: Path, named: str | None, scratch: Path, say: Say) -> str:
    """Return the base image's id, making or pulling the image if the engine lacks it."""
    with _engine_faults():
        if named:
            return _find(client, named) or _pull(client, named, say)
        recipe = read_recipe(images_folder)
        tag = f"fixedin-base:{recipe.fingerprint}"
        if image := _find(client, tag):
            return image
        with _workshop(scratch) as folder:
            if image := _find(client, tag):
                return image
            packages = recipe.debian_packages
            program = find_bootstrapper() if packages else None
            reason = _why_unavailable(client, recipe.parent) if program else None
            if reason is None:
                say(f"Building the base image {tag}")
                try:
                    return _build(
                        client, tag, recipe.text, folder, recipe.file.parent if recipe.copies_files else None
                    )
                except BuildFailed as failure:
                    reason = failure.problem
            if program:
                say(f"Bootstrapping {tag} from Debian's packages (about a minute), because {reason}")
                return _bootstrap(client, tag, program, packages, folder)
            hint = (
                "Install mmdebstrap, which needs no image registry; or"
                if packages
                else "It does more than add Debian packages, so it cannot be bootstrapped instead. Fix it,"
            )
            raise InfrastructureError(f"{recipe.file}: {reason}", f"{hint} {_OTHER_WAYS}")


def ensure_compiler_base(
    client: DockerClient, images_folder: Path, named: str | None, scratch: Path, say: Say
) -> str:
    """Return the id of the base with g++, libc headers, make and ninja."""
    base = ensure_base(client, images_folder, named, scratch, say)
    # A name can move to another image, so there the id counts.
    source = base if named else base_fingerprint(images_folder, None)
    tag = f"fixedin-compiler:{digest([source, COMPILER_PACKAGES], 12)}"
    with _engine_faults():
        if image := _find(client, tag):
            return image
        with _workshop(scratch) as folder:
            if image := _find(client, tag):
                return image
            packages = () if named else read_recipe(images_folder).debian_packages
            program = find_bootstrapper() if packages else None
            # A bootstrapped base shows that builds do not work here.
            if not (program and _BOOTSTRAPPED in client.images.get(base).labels):
                try:
                    return _add_compilers(client, tag, base, folder, say)
                except BuildFailed as failure:
                    if not program:
                        raise InfrastructureError(
                            f"g++, make and ninja could not be added to the base image: {failure.problem}",
                            "Let builds reach the image's apt sources, or use a base that has those tools.",
                        ) from None
            say(f"Bootstrapping {tag} from Debian's packages (about a minute)")
            return _bootstrap(client, tag, program, (*packages, *COMPILER_PACKAGES), folder)


def glibc_of(client: DockerClient, image: str) -> tuple[int, int]:
    with _engine_faults():
        output = _shell(client, image, "getconf GNU_LIBC_VERSION")
    if found := re.search(r"glibc (\d+)\.(\d+)", output):
        return int(found[1]), int(found[2])
    raise InfrastructureError(
        f"The base image {image} has no glibc, which torch's wheels need.",
        "Use a base such as Debian or Ubuntu, not Alpine.",
    )


def _add_compilers(client: DockerClient, tag: str, base: str, folder: Path, say: Say) -> str:
    missing = set(
        _shell(client, base, "for t in g++ make ninja; do command -v $t >/dev/null || echo $t; done").split()
    )
    if missing:
        say(f"Building the compiler image {tag}")
        as_root = "USER root\n" if client.images.get(base).attrs["Config"].get("User") else ""
        try:
            return _build(
                client, tag, f"FROM {base}\n{as_root}{install_instruction(COMPILER_PACKAGES)}\n", folder
            )
        except BuildFailed:
            if missing != {"ninja"}:
                raise
            # NVIDIA's devel images on a closed network. Builds that need ninja can get it as a wheel.
            say("ninja could not be added to the base image; add it to `with` where a cell needs it")
    return base


def _find(client: DockerClient, name: str) -> str | None:
    from docker.errors import ImageNotFound

    try:
        return str(client.images.get(name).id)
    except ImageNotFound:
        return None


def _why_unavailable(client: DockerClient, name: str) -> str | None:
    """Ask the registry once, through the engine. A firewall that drops packets never answers."""
    if _find(client, name):
        return None
    answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def ask() -> None:
        try:
            client.images.get_registry_data(name)
            answers.put(None)
        except Exception as error:
            answers.put(f"{name} cannot be pulled ({_explain(error)})")

    threading.Thread(target=ask, daemon=True).start()
    try:
        return answers.get(timeout=_REGISTRY_SECONDS)
    except queue.Empty:
        return f"the registry of {name} did not answer in {_REGISTRY_SECONDS} seconds"


def _pull(client: DockerClient, name: str, say: Say) -> str:
    from docker.errors import APIError

    say(f"Pulling the base image {name}")
    try:
        events = client.api.pull(name, stream=True, decode=True)
        errors = [event["error"] for event in events if "error" in event]
    except APIError as error:
        errors = [_explain(error)]
    if image := _find(client, name):
        return image
    raise InfrastructureError(
        f"The base image {name} cannot be pulled: {'; '.join(errors)}",
        "Check base_image in matrix.yaml, and `docker login` if it is private; or use `docker load`.",
    )


def _build(client: DockerClient, tag: str, dockerfile: str, folder: Path, files: Path | None = None) -> str:
    from docker.errors import APIError, BuildError

    context = folder / "context"
    if files:
        shutil.copytree(files, context, symlinks=True, ignore=shutil.ignore_patterns("Dockerfile"))
    context.mkdir(exist_ok=True)
    (context / "Dockerfile").write_text(dockerfile, encoding="utf-8")
    try:
        image, _ = client.images.build(path=str(context), tag=tag, rm=True, forcerm=True)
    except APIError as error:
        raise BuildFailed(f"the build failed: {_explain(error)}") from None
    except BuildError as error:
        log = "".join(str(event.get("stream", "")) for event in error.build_log)
        lines = [line for line in re.sub(r"\x1b\[\d+m", "", log).splitlines() if line.strip()]
        raise BuildFailed("\n  ".join([f"the build failed: {error.msg}", *lines[-6:]])) from None
    return str(image.id)


def _bootstrap(client: DockerClient, tag: str, program: str, packages: Sequence[str], folder: Path) -> str:
    archive = bootstrap(program, packages, client.version()["Arch"], folder)
    repository, _, version = tag.partition(":")
    reply = client.api.import_image_from_file(str(archive), repository, version, changes=_IMPORT_SETTINGS)
    if image := _find(client, tag):
        return image
    raise InfrastructureError(f"The engine did not import {tag}: {reply}", "Check that its disk has room.")


def _shell(client: DockerClient, image: str, script: str) -> str:
    from docker.types import LogConfig

    container = client.containers.create(
        image,
        entrypoint=["/bin/sh", "-c", script],
        network_mode="none",
        log_config=LogConfig(type="json-file"),
    )
    try:
        container.start()
        container.wait(timeout=60)
        return container.logs(stderr=False).decode(errors="replace")
    finally:
        container.remove(force=True, v=True)


@contextmanager
def _workshop(scratch: Path) -> Iterator[Path]:
    """An empty folder, for one thread or process at a time, so that an image is made once."""
    scratch.mkdir(parents=True, exist_ok=True)
    with (scratch / "base-image.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with tempfile.TemporaryDirectory(prefix="base-image-", dir=scratch) as folder:
            yield Path(folder)


@contextmanager
def _engine_faults() -> Iterator[None]:
    from docker.errors import DockerException
    from urllib3.exceptions import HTTPError

    try:
        yield
    except (DockerException, HTTPError, OSError) as error:
        raise InfrastructureError(
            f"The base image is not available: {_explain(error)}",
            f"Check `docker info` and the free disk space; or {_OTHER_WAYS}",
        ) from error


def _explain(error: Exception) -> str:
    return str(getattr(error, "explanation", None) or error).strip()
