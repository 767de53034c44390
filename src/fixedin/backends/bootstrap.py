"""A Debian root file system from Debian's packages, made with no image registry."""

import os
import pwd
import re
import shutil
import tarfile
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from fixedin.environments import targets
from fixedin.environments.scratch import Scratch
from fixedin.util import processes
from fixedin.util.errors import InfrastructureError

DEBIAN_IMAGE = "debian:12-slim"
_SUITE = "bookworm"
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}

# Bootstrappers copy these from the host, or describe the host in them.
_OF_THE_HOST = re.compile(
    r"etc/(hostname|hosts|resolv\.conf|machine-id|mailname|apt/auth\.conf.*|apt/apt\.conf\.d/\d+mmdebstrap)"
    r"|(dev|root|tmp|var/log)/.+"
)
_BULK = re.compile(r"(usr/share/(doc|info|locale|man)|var/cache/apt|var/lib/apt/lists)/.+(?<!/copyright)")
_CREDENTIALS_OR_PROXY = re.compile(rb"://[^/\s]+@|::proxy", re.IGNORECASE)


def find_bootstrapper() -> str | None:
    """Return a program that this user can bootstrap with."""
    if os.geteuid() == 0:
        return shutil.which("mmdebstrap") or shutil.which("debootstrap")
    return shutil.which("mmdebstrap") if _may_act_as_root() else None


def _may_act_as_root() -> bool:
    """Say whether mmdebstrap has a user namespace with a range of ids, or fakechroot."""
    with suppress(OSError, KeyError):
        owners = {line.partition(":")[0] for line in Path("/etc/subuid").read_text().splitlines()}
        if shutil.which("newuidmap") and pwd.getpwuid(os.getuid()).pw_name in owners:
            return True
    return bool(shutil.which("fakechroot") and shutil.which("fakeroot"))


def bootstrap(program: str, packages: Sequence[str], folder: Path, scratch: Scratch) -> Path:
    """Write a root file system's tar in `folder`, from the bootstrapper's default mirror."""
    raw, clean = folder / "raw.tar", folder / "root.tar"
    machine = targets.host().machine
    architecture, include = _ARCHITECTURES.get(machine, machine), f"--include={','.join(packages)}"
    # It mounts /proc and /dev in its tree. In a scratch folder, the next run undoes that if this one dies.
    with scratch.folder(short=True) as temporary:
        temporary.chmod(0o755 if os.geteuid() == 0 else 0o1777)  # apt and a user namespace have other ids
        env = processes.inherited() | scratch.mark() | {"TMPDIR": str(temporary)}
        if Path(program).name == "mmdebstrap":
            _run(
                [program, "--variant=apt", f"--architectures={architecture}", include, _SUITE, str(raw)], env
            )
        else:
            tree = temporary / "tree"
            _run([program, "--variant=minbase", f"--arch={architecture}", include, _SUITE, str(tree)], env)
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


def _run(command: list[str], env: dict[str, str]) -> None:
    outcome = processes.run(command, env=env, cwd=Path(env["TMPDIR"]), timeout=3600, grace=20)
    if not outcome.ok:
        lines = re.sub(r"://[^/\s]+@", "://", outcome.output).splitlines()
        errors = [line for line in lines if line.startswith("E:")] or lines
        ending = "timed out" if outcome.timed_out else "failed"
        raise InfrastructureError("\n  ".join([f"{Path(command[0]).name} {ending}:", *errors[-8:]]))
