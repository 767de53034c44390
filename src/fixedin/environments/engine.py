"""Talk to a Docker engine. Its failures are faults of the machine."""

import contextlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import docker
import requests
import urllib3
from docker.errors import APIError, DockerException, NotFound

from fixedin.util.errors import InfrastructureError

REPOSITORY = "fixedin"
_LONGEST_CALL = 3600  # committing a torch layer can take minutes
_TROUBLE = (DockerException, requests.RequestException, urllib3.exceptions.HTTPError, ConnectionError)


def connect() -> docker.DockerClient:
    with faults("reach the Docker engine", "Start it, set DOCKER_HOST, or pass --backend venv."):
        with contextlib.closing(docker.from_env(timeout=10)) as impatient:
            version = impatient.api.api_version
        return docker.from_env(timeout=_LONGEST_CALL, version=version, max_pool_size=64)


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
    """A created container that is removed afterwards, even if it never starts."""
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
    """Whether it is gone. Never by force: the engine refuses while a container uses it."""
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
