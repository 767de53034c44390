"""A Debian root file system from Debian's packages, for machines that reach no image registry."""

import os
import re
import shutil
import subprocess
import tarfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from fixedin.backends.base_recipe import DEBIAN_SUITE
from fixedin.util.errors import InfrastructureError

# Bootstrappers copy these from the host, or describe the host in them.
_OF_THE_HOST = re.compile(
    r"etc/(hostname|hosts|resolv\.conf|machine-id|mailname|apt/auth\.conf.*|apt/apt\.conf\.d/\d+mmdebstrap)"
    r"|(dev|root|tmp|var/log)/.+"
)
_BULK = re.compile(r"(usr/share/(doc|info|locale|man)|var/cache/apt|var/lib/apt/lists)/.+(?<!/copyright)")
_CREDENTIALS_OR_PROXY = re.compile(rb"://[^/\s]+@|::proxy", re.IGNORECASE)


def find_bootstrapper() -> str | None:
    if found := shutil.which("mmdebstrap"):
        return found
    return shutil.which("debootstrap") if os.geteuid() == 0 else None


def bootstrap(program: str, packages: Sequence[str], architecture: str, folder: Path) -> Path:
    """Write a root file system's tar in `folder`, from the bootstrapper's default mirror."""
    raw, clean = folder / "raw.tar", folder / "root.tar"
    include = f"--include={','.join(packages)}"
    if Path(program).name == "mmdebstrap":
        _run([program, "--variant=apt", f"--architectures={architecture}", include, DEBIAN_SUITE, str(raw)])
    else:
        tree = folder / "tree"
        _run([program, "--variant=minbase", f"--arch={architecture}", include, DEBIAN_SUITE, str(tree)])
        with tarfile.open(raw, "w") as archive:
            archive.add(tree, ".")
    scrub(raw, clean)
    raw.unlink()
    return clean


def scrub(source: Path, target: Path) -> None:
    """Copy a tar without what names this host, and without manuals: images get pushed and shared."""
    with tarfile.open(source) as old, tarfile.open(target, "w") as new:
        for member in old:
            if not member.isdir() and (
                _unwanted(member.name) or (member.islnk() and _unwanted(member.linkname))
            ):
                continue
            content = old.extractfile(member) if member.isfile() else None
            if content and member.name.removeprefix("./").startswith("etc/apt/"):
                content = BytesIO(content.read())
                if _CREDENTIALS_OR_PROXY.search(content.getvalue()):
                    continue
            new.addfile(member, content)


def _unwanted(name: str) -> bool:
    return any(pattern.fullmatch(name.removeprefix("./")) for pattern in (_OF_THE_HOST, _BULK))


def _run(command: list[str]) -> None:
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        try:
            output, _ = process.communicate()
        except BaseException:
            process.terminate()  # not kill: it has mounts to undo
            process.communicate()
            raise
    if process.returncode:
        lines = re.sub(r"://[^/\s]+@", "://", output).splitlines()
        errors = [line for line in lines if line.startswith("E:")] or lines
        raise InfrastructureError(
            "\n  ".join([f"{Path(command[0]).name} could not make the base image:", *errors[-8:]]),
            "Check the package names in images/Dockerfile, and that Debian's archive can be reached (set "
            "http_proxy behind a proxy). Or set base_image in matrix.yaml, or use --backend venv.",
        )
