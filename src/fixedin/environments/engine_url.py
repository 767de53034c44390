"""Find the container engine's socket, without the time that importing its SDK takes."""

import os
import socket
from pathlib import Path

SYSTEM_SOCKETS = ("/var/run/docker.sock", "/run/podman/podman.sock")
_USER_SOCKETS = ("docker.sock", "podman/podman.sock")  # rootless, in XDG_RUNTIME_DIR


def engine_url() -> str:
    """Return the engine that the user chose, or else the first that answers: Docker's before Podman's."""
    if chosen := os.environ.get("DOCKER_HOST") or _of_context():
        return chosen
    runtime = os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}"
    paths = [*SYSTEM_SOCKETS, *(f"{runtime}/{name}" for name in _USER_SOCKETS)]
    urls = [f"unix://{path}" for path in sorted(paths, key=lambda path: path.endswith("podman.sock"))]
    return next((url for url in urls if not why_unreachable(url)), urls[0])


def why_unreachable(url: str) -> str | None:
    """Say why nothing answers at a local socket. Other URLs are left to the SDK."""
    if not url.startswith("unix://"):
        return None
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(2)
        try:
            probe.connect(url.removeprefix("unix://"))
        except PermissionError:
            return "you may not use the Docker engine's socket"
        except OSError:
            return "no Docker engine answers"
    return None


def _of_context() -> str | None:
    """Return the engine of the docker command's current context, which rootless Docker sets."""
    if not (Path(os.environ.get("DOCKER_CONFIG") or Path.home() / ".docker") / "contexts").is_dir():
        return None
    from docker.context import ContextAPI

    context = ContextAPI.get_context(os.environ.get("DOCKER_CONTEXT"))
    return context.Host if context and context.name != "default" else None
