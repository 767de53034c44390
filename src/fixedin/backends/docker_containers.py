"""Attempts in Docker containers: no network, no root, and a read-only image."""

import contextlib
import io
import os
import re
import shutil
import sys
import tarfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import docker
from docker.errors import APIError
from docker.types import DeviceRequest, LogConfig

from fixedin.backends import archives, attempts, image_plan
from fixedin.backends.image_plan import HOSTNAME, PLACES, ROOT
from fixedin.backends.protocol import Attempt
from fixedin.environments import engine
from fixedin.environments.engine import EngineFacts
from fixedin.environments.engine_url import engine_url
from fixedin.environments.layout import Item
from fixedin.model.gpus import Gpu
from fixedin.util import interrupts, processes
from fixedin.util.errors import InfrastructureError
from fixedin.util.processes import Deadline, Outcome, Tail

NOBODY = 65534
_NO_TOOLKIT = re.compile(r"(?i)could not select device driver|CDI|nvidia-container")
# The engine carries the two streams apart and mixes up their order, which could tear a traceback.
_ONE_STREAM = ("/bin/sh", "-c", 'exec "$@" 2>&1', "attempt")


class GpuNotPassed(InfrastructureError):
    """The engine could not give a container its GPUs."""


class ContainerEnvironment:
    """Runs attempts in containers of one image."""

    def __init__(
        self,
        client: docker.DockerClient,
        facts: EngineFacts,
        image: str,
        labels: Mapping[str, str],
        extra: Mapping[str, str],
    ) -> None:
        self._client = client
        self._facts = facts
        self.image = image
        self._labels = labels
        self._extra = extra

    def run(self, attempt: Attempt) -> Outcome:
        with engine.faults("run a container"), self.created(attempt) as container:
            return self.finish(container, attempt)

    def isolation(self, gpus: int) -> str:
        return "container"

    def refusal(self, attempt: Attempt, message: str) -> str | None:
        return attempts.network_refusal(attempt, message)

    def shell(self, attempt: Attempt) -> int:
        client = shutil.which(name := self._facts.product.lower())
        if client is None:
            raise InfrastructureError(
                f"A shell in a container needs the {name} command.", "Or pass --backend venv."
            )
        terminal = {"tty": sys.stdin.isatty(), "stdin_open": True}
        with (
            engine.faults("open a shell"),
            self.created(attempt, ["/bin/bash", "--norc"], **terminal) as made,
        ):
            engine_option = "--url" if self._facts.product == "Podman" else "--host"
            return processes.interact(
                [client, engine_option, engine_url(), "start", "--attach", "--interactive", made]
            )

    def build(self, attempt: Attempt, items: list[Item]) -> tuple[Outcome, dict[str, bytes]]:
        api = self._client.api
        with engine.faults("build a source package"), self.created(attempt) as container:
            api.put_archive(container, ROOT, archives.stream(items, "", owner=NOBODY))
            outcome = self.finish(container, attempt)
            made = (
                _files_of(b"".join(api.get_archive(container, f"{ROOT}/home/out")[0])) if outcome.ok else {}
            )
            return outcome, made

    @contextmanager
    def created(self, attempt: Attempt, command: list[str] | None = None, **options: Any) -> Iterator[str]:
        api = self._client.api
        variables = attempts.environment_variables(attempt, ROOT, image_plan.ENVIRONMENT, self._extra)
        # NVIDIA's images ask for every GPU unless told otherwise.
        variables["NVIDIA_VISIBLE_DEVICES"] = ",".join(gpu.uuid for gpu in attempt.gpus) or "void"
        # The wheels bring their own CUDA libraries, so the driver need not suit those of a base image.
        variables["NVIDIA_DISABLE_REQUIRE"] = "1"
        if len(attempt.gpus) > 1:  # NCCL 2.24 to 2.26.4 would need the capability SYS_NICE
            variables.setdefault("NCCL_CUMEM_HOST_ENABLE", "0")
        limits = api.create_host_config(
            network_mode="host" if attempt.network else "none",
            extra_hosts={HOSTNAME: "127.0.0.1"},  # gloo and launchers look up their own host name
            read_only=True,
            init=True,
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            tmpfs={"/tmp": "exec,mode=1777"},
            shm_size=attempt.memory,
            mem_limit=attempt.memory,
            memswap_limit=attempt.memory,
            pids_limit=4096,
            log_config=LogConfig(type="none"),
            device_requests=_requests_for(attempt.gpus, self._facts),
        )
        with engine.container(
            self._client,
            self.image,
            entrypoint=command or [*_ONE_STREAM, *attempts.command(attempt, ROOT, image_plan.ENVIRONMENT)],
            command=[],
            environment=variables,
            user=f"{NOBODY}:{NOBODY}",
            hostname=HOSTNAME,
            working_dir=f"{ROOT}/work",
            volumes=[ROOT],  # not a bind mount, which an engine on another file system could not see
            labels=dict(self._labels),
            host_config=limits,
            **options,
        ) as container:
            files = archives.with_folders(attempts.files(attempt).items())
            items = [*map(Item, attempts.FOLDERS), *files]
            api.put_archive(container, ROOT, b"".join(archives.stream(items, "", owner=NOBODY)))
            yield container

    def finish(self, container: str, attempt: Attempt) -> Outcome:
        """Start a created container and see it to its end."""
        api = self._client.api
        tail, ended, timed_out = Tail(), threading.Event(), threading.Event()
        with contextlib.closing(api.attach(container, stream=True)) as output:
            self._start(container, attempt)
            deadline = Deadline(attempts.time_limit(attempt))
            threading.Thread(
                target=self._watch, args=(container, deadline, ended, timed_out), daemon=True
            ).start()
            try:
                for chunk in output:
                    tail.add(chunk)
                code = api.wait(container)["StatusCode"]
            finally:
                ended.set()
        interrupts.checkpoint()
        out_of_memory = bool(code and api.inspect_container(container)["State"]["OOMKilled"])
        if out_of_memory and attempt.memory > self._client.info()["MemTotal"] * 0.9:
            raise InfrastructureError(
                "The machine ran out of memory before the attempt reached its own limit."
            )
        raw = Outcome(
            exit_code=code, timed_out=timed_out.is_set(), out_of_memory=out_of_memory, output=tail.text()
        )
        return attempts.conclude(attempt, raw, ROOT, PLACES)

    def _start(self, container: str, attempt: Attempt) -> None:
        try:
            self._client.api.start(container)
        except APIError as error:
            if attempt.gpus and _NO_TOOLKIT.search(str(error.explanation)):
                raise GpuNotPassed(
                    f"{self._facts.product} cannot give a container a GPU: {error.explanation}.",
                    f"{toolkit_hint(self._facts)} Or pass --backend venv, or --device cpu.",
                ) from None
            raise

    def _watch(
        self, container: str, deadline: Deadline, ended: threading.Event, timed_out: threading.Event
    ) -> None:
        while not ended.wait(0.1):
            if deadline.has_passed():
                timed_out.set()
            if timed_out.is_set() or interrupts.interrupted.is_set():
                with contextlib.suppress(InfrastructureError), engine.faults("stop a container"):
                    self._client.api.kill(container)
                return


def toolkit_hint(facts: EngineFacts) -> str:
    """Say how to let this engine's containers have GPUs."""
    install = "Install the NVIDIA Container Toolkit"
    if facts.product == "Podman":
        return f"{install}, and run `nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml`."
    if facts.rootless:
        return f"{install}, set no-cgroups in its config.toml, and restart Docker."
    return f"{install} and restart Docker."


def _requests_for(gpus: tuple[Gpu, ...], facts: EngineFacts) -> list[DeviceRequest] | None:
    if not gpus:
        return None
    # By UUID: a count always means the first GPUs, on which parallel cells would collide.
    # Podman passes over any request but CDI's, in silence.
    if facts.product == "Podman" or os.environ.get("FIXEDIN_GPU_DRIVER") == "cdi":
        return [DeviceRequest(driver="cdi", device_ids=[f"nvidia.com/gpu={gpu.uuid}" for gpu in gpus])]
    wanted = [["gpu", "compute", "utility"]]
    return [DeviceRequest(driver="nvidia", device_ids=[gpu.uuid for gpu in gpus], capabilities=wanted)]


def _files_of(data: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        opened = [(member.name, archive.extractfile(member)) for member in archive if member.isfile()]
        return {Path(name).name: file.read() for name, file in opened if file}
