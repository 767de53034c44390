"""Base images in a Docker engine: import, pull and build."""

import queue
import re
import shutil
import threading
from collections.abc import Callable
from pathlib import Path

from docker import DockerClient
from docker.errors import APIError, BuildError, NotFound
from docker.types import LogConfig

from fixedin.backends import base_image
from fixedin.backends.base_image import REGISTRY_SECONDS, BaseImage, BuildFailed
from fixedin.environments import engine
from fixedin.environments.scratch import Scratch
from fixedin.util.errors import InfrastructureError
from fixedin.util.text import read_text

_REPOSITORY = "fixedin-base"
_IMPORT_SETTINGS = ["ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", 'CMD ["bash"]']


class DockerBase:
    """One base image in an engine. It is the image's `ImageMaker`."""

    def __init__(self, client: DockerClient, base: BaseImage) -> None:
        self._client = client
        self._base = base
        self._name = base.source if base.kind == "image" else f"{_REPOSITORY}:{base.fingerprint}"

    def why_unavailable(self) -> str | None:
        with engine.faults("look for the base image"):
            return (
                None if self._find(self._name) else base_image.why_unavailable(self._base, self._why_no_pull)
            )

    def obtain(self, scratch: Scratch, say: Callable[[str], None]) -> str:
        """Return the image's id, making it if the engine lacks it."""
        with engine.faults("make the base image"):
            if not self._find(self._name):
                base_image.make(self._base, self, self._why_no_pull, scratch, say)
            if image := self._find(self._name):
                return image
        raise InfrastructureError(f"The engine did not keep {self._name}.", "Check that its disk has room.")

    def save(self, file: Path) -> None:
        """Write the image to a file, for an engine with no network."""
        with engine.faults("save the base image"), file.open("wb") as opened:
            opened.writelines(self._client.api.get_image(self._name))

    def load(self, file: Path) -> None:
        with engine.faults("load the base image"), file.open("rb") as opened:
            self._client.images.load(opened)

    def exists(self) -> bool:
        with engine.faults("look for the base image"):
            return self._find(self._name) is not None

    def import_archive(self, archive: Path) -> None:
        api = self._client.api
        api.import_image_from_file(
            str(archive), _REPOSITORY, self._base.fingerprint, changes=_IMPORT_SETTINGS
        )

    def pull(self, base: BaseImage, work: Path) -> None:
        try:
            events = self._client.api.pull(base.source, stream=True, decode=True)
            errors = [event["error"] for event in events if "error" in event]
        except APIError as error:
            errors = [_explain(error)]
        if errors:
            raise BuildFailed(f"{base.source} cannot be pulled: {'; '.join(errors)}")

    def build(self, base: BaseImage, work: Path) -> None:
        if base.copies_files:
            skipped = shutil.ignore_patterns("Dockerfile")
            shutil.copytree(Path(base.dockerfile).parent, work, True, skipped, dirs_exist_ok=True)
        has_user = base.kind == "extended" and self._client.api.inspect_image(base.source)["Config"].get(
            "User"
        )
        as_root = "USER root\n" if has_user else ""
        adding = f"FROM {base.source}\n{as_root}{base_image.install_instruction(base.packages)}\n"
        text = read_text(Path(base.dockerfile)) if base.dockerfile else adding
        (work / "Dockerfile").write_text(text, encoding="utf-8")
        try:
            self._client.images.build(path=str(work), tag=self._name, rm=True, forcerm=True)
        except APIError as error:
            raise BuildFailed(f"the build failed: {_explain(error)}") from None
        except BuildError as error:
            log = "".join(str(event.get("stream", "")) for event in error.build_log)
            lines = [line for line in re.sub(r"\x1b\[\d+m", "", log).splitlines() if line.strip()]
            raise BuildFailed("\n  ".join([f"the build failed: {error.msg}", *lines[-6:]])) from None

    def _find(self, name: str) -> str | None:
        try:
            return str(self._client.api.inspect_image(name)["Id"])
        except NotFound:
            return None

    def _why_no_pull(self, name: str) -> str | None:
        """Ask the registry through the engine, which has the mirrors and the proxy."""
        if self._find(name):
            return None
        answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()

        def ask() -> None:
            try:
                self._client.api.inspect_distribution(name)
                answers.put(None)
            except Exception as error:
                answers.put(f"{name} cannot be pulled ({_explain(error)})")

        threading.Thread(target=ask, daemon=True).start()
        try:
            return answers.get(timeout=REGISTRY_SECONDS)
        except queue.Empty:
            return f"the registry of {name} did not answer in {REGISTRY_SECONDS} seconds"


def shell_output(client: DockerClient, image: str, script: str, labels: dict[str, str]) -> str:
    """Return what a shell script prints in an image, or nothing if it fails."""
    api = client.api
    limits = api.create_host_config(network_mode="none", log_config=LogConfig(type="json-file"))
    with (
        engine.faults("look into the base image"),
        engine.container(
            client,
            image,
            entrypoint=["/bin/sh", "-c", script],
            command=[],
            environment={"NVIDIA_VISIBLE_DEVICES": "void"},
            labels=labels,
            host_config=limits,
        ) as container,
    ):
        api.start(container)
        failed = api.wait(container, timeout=120)["StatusCode"]
        return "" if failed else str(api.logs(container, stderr=False).decode(errors="replace"))


def _explain(error: Exception) -> str:
    return str(getattr(error, "explanation", None) or error).strip()
