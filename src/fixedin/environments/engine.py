"""Talk to a Docker engine, or to Podman's Docker API. Its failures are faults of the machine."""

import contextlib
import os
import shutil
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import docker
import requests
import urllib3
from docker.errors import APIError, DockerException, NotFound
from msgspec import Struct

from fixedin.environments.engine_url import engine_url
from fixedin.util.errors import InfrastructureError

REPOSITORY = "fixedin"
_LONGEST_CALL = 3600  # committing a torch layer can take minutes
_GO_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}  # as Podman names them
_TROUBLE = (DockerException, requests.RequestException, urllib3.exceptions.HTTPError, ConnectionError)


def connect() -> docker.DockerClient:
    environment = {**os.environ, "DOCKER_HOST": engine_url()}
    with faults("reach the Docker engine", "Start it, set DOCKER_HOST, or pass --backend venv."):
        with contextlib.closing(docker.from_env(timeout=10, environment=environment)) as impatient:
            version = impatient.api.api_version
        return docker.from_env(
            timeout=_LONGEST_CALL, version=version, max_pool_size=64, environment=environment
        )


class EngineFacts(Struct, frozen=True, kw_only=True):
    """The ways in which engines differ."""

    product: Literal["Docker", "Podman"]
    platform: str  # "linux-x86_64"
    rootless: bool
    keeps_packed_layers: bool  # containerd's image store, the default from Docker 29
    data_folder: str

    @property
    def name(self) -> str:
        return f"rootless {self.product}" if self.rootless else self.product

    def free_bytes(self) -> int | None:
        """Return the room for images; None where the engine's disk cannot be seen from here."""
        try:
            return shutil.disk_usage(self.data_folder).free
        except OSError:
            return None


def describe(client: docker.DockerClient) -> EngineFacts:
    with faults("ask the Docker engine"):
        info, components = client.info(), client.version().get("Components") or ()
    machine = _GO_MACHINES.get(info["Architecture"], info["Architecture"])
    return EngineFacts(
        product="Podman" if any("Podman" in part["Name"] for part in components) else "Docker",
        platform=f"{info['OSType']}-{machine}",
        rootless="name=rootless" in (info.get("SecurityOptions") or ()),
        keeps_packed_layers="containerd.snapshotter" in str(info.get("DriverStatus")),
        data_folder=info.get("DockerRootDir", "") if info.get("Name") == socket.gethostname() else "",
    )


def layer_bytes(client: docker.DockerClient, facts: EngineFacts, tag: str) -> int:
    """Return the disk that an image's top layer takes. The history has its unpacked size in every store."""
    unpacked: int = client.api.history(tag)[0]["Size"]
    return unpacked + unpacked // 2 if facts.keeps_packed_layers else unpacked


@contextmanager
def faults(goal: str, hint: str = "Check the engine and its disk, then run again.") -> Iterator[None]:
    try:
        yield
    except _TROUBLE as error:
        said = error.explanation if isinstance(error, APIError) else "it does not answer"
        if "Permission denied" in str(error):
            said = "permission denied"
        raise InfrastructureError(f"Could not {goal}: {said}.", hint) from None


@contextmanager
def container(client: docker.DockerClient, image: str, **options: Any) -> Iterator[str]:
    """Create a container, and remove it afterwards, even if it never starts."""
    created: str = client.api.create_container(image, use_config_proxy=False, **options)["Id"]
    try:
        yield created
    finally:
        remove_container(client, created)


def remove_container(client: docker.DockerClient, container_id: str) -> None:
    with contextlib.suppress(*_TROUBLE):  # the next run clears it
        client.api.remove_container(container_id, v=True, force=True)


def has_image(client: docker.DockerClient, tag: str) -> bool:
    try:
        client.api.inspect_image(tag)
    except NotFound:
        return False
    return True


def remove_our_image(tag: str) -> bool:
    """Remove an image, and say whether it is gone. The engine refuses while a container uses it."""
    if not tag.startswith(f"{REPOSITORY}:"):
        return False
    try:
        with contextlib.closing(connect()) as client:
            client.api.remove_image(tag, noprune=True)
    except NotFound:
        return True
    except (InfrastructureError, *_TROUBLE):
        return False
    return True
