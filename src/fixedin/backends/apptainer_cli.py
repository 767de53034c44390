"""The apptainer program: its command line, and whether it works here."""

import csv
import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from fixedin.util import processes
from fixedin.util.errors import InfrastructureError

HOSTNAME = "fixedin"
_ISOLATED = (
    *("--containall", "--no-eval", "--no-privs", "--hostname", HOSTNAME),
    *("--net", "--network", "none"),
    *("--no-mount", "bind-paths,hostfs,cwd,home,tmp"),  # whatever the site's apptainer.conf adds
)
_SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class Mount(Struct, frozen=True):
    source: Path
    target: str
    writable: bool = False

    @property
    def option(self) -> str:
        """As CSV, since --bind has no way to name a path with a comma or a colon."""
        text = io.StringIO()
        fields = ["type=bind", f"src={self.source}", f"dst={self.target}", *([] if self.writable else ["ro"])]
        csv.writer(text, lineterminator="").writerow(fields)
        return f"--mount={text.getvalue()}"


def find() -> str | None:
    found = shutil.which("apptainer")
    return found and str(Path(found).absolute())


def require() -> str:
    if program := find():
        return program
    raise InfrastructureError(
        "There is no apptainer on PATH.",
        "Load its module, install conda-forge's apptainer, or pass --backend venv.",
    )


def execute(program: str, root: Path, mounts: Iterable[Mount], *options: str) -> list[str]:
    """To be followed by the command that runs inside."""
    return [program, "--silent", "exec", *_ISOLATED, *options, *(m.option for m in mounts), str(root)]


def search_path(program: str) -> str:
    """conda-forge's build finds its helpers beside itself; --nv needs ldconfig and nvidia-smi."""
    return ":".join(filter(None, [str(Path(program).parent), os.environ.get("PATH"), _SYSTEM_PATH]))


def variables(program: str, folder: Path) -> dict[str, str]:
    """Not the caller's: APPTAINER_BIND and its like would open the container up."""
    return {"PATH": search_path(program), "APPTAINER_CONFIGDIR": str(folder), "TMPDIR": str(folder)}


def complaint(output: str) -> str:
    plain = re.sub(r"\x1b\[\d+m", "", output)
    lines = [" ".join(line.split()) for line in plain.splitlines() if line.strip()]
    errors = [line for line in lines if line.startswith(("FATAL", "ERROR", "E:"))]
    return " ".join((errors or lines)[-3:])[:600] or "it said nothing"


def why_unusable(program: str) -> str | None:
    """Start a container as attempts do. It borrows the host's /usr, since there may be no base yet."""
    with tempfile.TemporaryDirectory(prefix="fixedin-apptainer-") as name:
        folder = Path(name)
        root, mounts = folder / "root", []
        for own in ("dev", "etc", "proc", "sys"):
            (root / own).mkdir(parents=True)
        for borrowed in filter(Path.exists, map(Path, ("/usr", "/bin", "/lib", "/lib64"))):
            (root / borrowed.name).mkdir()
            mounts.append(Mount(borrowed, str(borrowed)))
        command = [*execute(program, root, mounts), "/bin/sh", "-c", ":"]
        try:
            outcome = processes.run(command, env=variables(program, folder), cwd=folder, timeout=60)
        except OSError as error:
            return f"apptainer does not start: {error.strerror}"
    return None if outcome.ok else f"apptainer cannot start a container here: {complaint(outcome.output)}"
