"""Choose a backend, say why, and create it."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fixedin.environments import toolchains
from fixedin.environments.engine_url import engine_url, why_unreachable
from fixedin.environments.factories import named_interpreter, open_cache, open_installed
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.names import unknown
from fixedin.workspace.load import catalogue_root

if TYPE_CHECKING:
    from fixedin.backends.base_image import BaseImage
    from fixedin.backends.protocol import Backend
    from fixedin.environments.builder import EnvironmentBuilder

NAMES = ("auto", "venv", "docker", "apptainer", "current")
_NO_FILE_IN_DOCKER = "Docker takes no file as its base"


def validated(settings: Settings) -> str:
    name = settings.backend.lower()
    if name not in NAMES:
        raise unknown("backend", settings.backend, NAMES)
    if settings.wheels and name != "current":
        raise InputError("--wheels lays packages over your own environment.", "Add --backend current.")
    if named_interpreter(settings) and name in ("docker", "apptainer"):
        raise InputError(
            "An image cannot use an interpreter of the host.", "Give --python a version instead."
        )
    if settings.slurm and name in ("docker", "current"):
        raise InputError(
            f"--executor slurm cannot take --backend {name} to other nodes.",
            "Use apptainer or venv; or start fixedin itself inside a job.",
        )
    return name


def likely(settings: Settings, workspace: Workspace | None = None) -> str:
    """Return what `choose` would, without the time it takes to try an engine."""
    name = validated(settings)
    if name != "auto":
        return name
    if not _docker_is_out_of_reach(settings, workspace):
        return "docker"
    return "venv" if _apptainer_is_out_of_reach(settings) else "apptainer"


def choose(settings: Settings, workspace: Workspace | None) -> tuple[str, str]:
    name = validated(settings)
    if name != "auto":
        return name, "as asked"
    no_docker = why_not_docker(settings, workspace)
    if no_docker is None:
        return "docker", "its engine answers"
    no_apptainer = why_not_apptainer(settings, workspace)
    if no_apptainer is None:
        return "apptainer", f"{no_docker}, and apptainer starts containers"
    if settings.base_image:
        raise InfrastructureError(f"--base-image needs containers, but {no_docker}; {no_apptainer}.")
    return "venv", "; ".join(dict.fromkeys([no_docker, no_apptainer]))


def why_not_docker(settings: Settings, workspace: Workspace | None) -> str | None:
    if problem := _docker_is_out_of_reach(settings, workspace):
        return problem
    from fixedin.backends.docker_base import DockerBase
    from fixedin.environments import engine, targets

    try:
        client = engine.connect()
        if (facts := engine.describe(client)).platform != targets.host().platform:
            return f"the {facts.product} engine runs {facts.platform}"
        return (
            None
            if settings.registry or settings.offline
            else DockerBase(client, base_of(settings, workspace)).why_unavailable()
        )
    except InfrastructureError as fault:
        return fault.problem.rstrip(".")


def why_not_apptainer(settings: Settings, workspace: Workspace | None) -> str | None:
    if problem := _apptainer_is_out_of_reach(settings):
        return problem
    from fixedin.backends import apptainer_base, apptainer_containers

    try:
        apptainer_base.require_supported(base := base_of(settings, workspace))
        if problem := apptainer_containers.why_unusable(apptainer_containers.require()):
            return problem
    except InfrastructureError as fault:
        return fault.problem.rstrip(".")
    problem = apptainer_base.why_unavailable(base, open_cache(settings))
    return problem and f"apptainer has no base: {problem}"


def create(
    name: str, settings: Settings, workspace: Workspace | None, builder: "EnvironmentBuilder"
) -> "Backend":
    if name == "docker":
        if sys.platform != "linux":
            raise InfrastructureError("The docker backend needs a Linux host.", "Pass --backend venv.")
        from fixedin.backends.docker import DockerBackend

        if (base := base_of(settings, workspace)).kind == "file":
            raise InputError(
                f"{_NO_FILE_IN_DOCKER}.", "Use `docker load`, or --backend apptainer.", file=base.source
            )
        return DockerBackend(builder, base, settings.registry)
    if name == "apptainer":
        from fixedin.backends.apptainer import ApptainerBackend

        return ApptainerBackend(builder, base_of(settings, workspace))
    if name == "current":
        from fixedin.backends.current import CurrentBackend

        return CurrentBackend(builder, open_installed(settings))
    from fixedin.backends.venv import VenvBackend

    return VenvBackend(builder, on_cluster=settings.slurm is not None)


def base_of(settings: Settings, workspace: Workspace | None) -> "BaseImage":
    """Plan the base image: the one that is named, or the workspace's Dockerfile, or ours."""
    from fixedin.backends import base_image

    named, start = _named_base(settings, workspace)
    if named:
        return base_image.from_name(named, start, MetadataCache(open_cache(settings).root))
    own = workspace and (workspace.root / "images/Dockerfile").is_file()
    root = workspace.root if workspace and own else catalogue_root()
    return base_image.from_dockerfile(root / "images/Dockerfile")


def may_have_own_nvcc(name: str, settings: Settings, workspace: Workspace | None) -> bool:
    """Say whether this backend may see an nvcc that conda-forge lacks. A container cannot see the host's."""
    if name in ("docker", "apptainer"):
        return base_of(settings, workspace).kind != "debian"
    return name == "current" or toolchains.host_cuda_home() is not None


def _named_base(settings: Settings, workspace: Workspace | None) -> tuple[str | None, Path]:
    """Return the base that is named, and the folder from which a path to it starts."""
    if settings.base_image or not workspace:
        return settings.base_image, Path.cwd()
    return workspace.matrix.base_image, workspace.root


def _containers_are_out_of_reach(settings: Settings) -> str | None:
    if sys.platform != "linux":
        return "containers are used on Linux only"
    return "--python names an interpreter of the host" if named_interpreter(settings) else None


def _apptainer_is_out_of_reach(settings: Settings) -> str | None:
    missing = None if shutil.which("apptainer") else "apptainer is not on PATH"
    return _containers_are_out_of_reach(settings) or missing


def _docker_is_out_of_reach(settings: Settings, workspace: Workspace | None) -> str | None:
    if problem := _containers_are_out_of_reach(settings):
        return problem
    if settings.slurm:
        return "Docker's images do not reach other nodes"
    named, start = _named_base(settings, workspace)
    if named and (start / Path(named).expanduser()).exists():
        return _NO_FILE_IN_DOCKER
    return why_unreachable(engine_url())
