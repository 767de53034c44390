"""The apptainer program, and attempts in its containers: no network, and only their own folders writable."""

import csv
import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from fixedin.backends import attempts
from fixedin.backends.host import attempt_folder
from fixedin.backends.image_plan import ENVIRONMENT, HOSTNAME, PLACES, ROOT
from fixedin.backends.protocol import Attempt
from fixedin.environments import layout
from fixedin.environments.scratch import Scratch
from fixedin.util import processes
from fixedin.util.errors import InfrastructureError
from fixedin.util.processes import Outcome

_DRIVER_LIBRARIES = "/.singularity.d/libs"  # where --nv puts them
# Apptainer's own failures have exit codes that a script could have too, so the start leaves a mark.
_STARTED = "started"
_ENTER = ("/bin/sh", "-c", f': >{ROOT}/{_STARTED} && exec /usr/bin/env -i -- "$@"', "sh")
_ISOLATED = (
    *("--containall", "--no-eval", "--no-privs", "--hostname", HOSTNAME),
    *("--no-mount", "bind-paths,hostfs,cwd,home,tmp"),  # whatever the site's apptainer.conf adds
)
_NO_NETWORK = ("--net", "--network", "none")


class Mount(Struct, frozen=True):
    """A folder or file of the host, at a path in the container."""

    source: Path
    target: str
    writable: bool = False

    @property
    def option(self) -> str:
        """Its option for apptainer: CSV, since --bind cannot name a path with a comma or a colon."""
        text = io.StringIO()
        fields = ["type=bind", f"src={self.source}", f"dst={self.target}", *([] if self.writable else ["ro"])]
        csv.writer(text, lineterminator="").writerow(fields)
        return f"--mount={text.getvalue()}"


class ApptainerEnvironment:
    """Runs attempts on a base, with these folders mounted."""

    def __init__(
        self, program: str, scratch: Scratch, base: Path, mounts: Sequence[Mount], extra: Mapping[str, str]
    ) -> None:
        self._program = program
        self._scratch = scratch
        self._base = base
        self._mounts = mounts
        self._extra = extra

    def run(self, attempt: Attempt, program: str | None = None) -> Outcome:
        """Run an attempt. `program` takes Python's place in a base that has none, and is unsupervised."""
        with attempt_folder(self._scratch, attempt) as root:
            if program:
                return self._execute(attempt, root, [program, *attempt.arguments], attempt.timeout)
            return self._run(attempt, root)

    def build(self, attempt: Attempt, items: list[layout.Item]) -> tuple[Outcome, dict[str, bytes]]:
        with attempt_folder(self._scratch, attempt) as root:
            layout.materialise((item for item in items if item.source is None), root)
            for item in items:
                if item.source:  # copied, since a link could be written through
                    shutil.copy2(item.source, root / item.path)
            outcome = self._run(attempt, root)
            made = [
                path for path in (root / "home/out").glob("*") if path.is_file() and not path.is_symlink()
            ]
            return outcome, {path.name: path.read_bytes() for path in made}

    def isolation(self, gpus: int) -> str:
        return "container"

    def refusal(self, attempt: Attempt, message: str) -> str | None:
        return attempts.network_refusal(attempt, message)

    def shell(self, attempt: Attempt) -> int:
        attempt = replace(attempt, env={**attempt.env, "TERM": os.environ.get("TERM", "dumb")})
        with attempt_folder(self._scratch, attempt) as root, self._container(attempt, root) as (enter, env):
            return processes.interact([*enter, "/bin/bash", "--norc"], env=env, cwd=root)

    def _run(self, attempt: Attempt, root: Path) -> Outcome:
        command = attempts.command(attempt, ROOT, ENVIRONMENT)
        raw = self._execute(attempt, root, command, attempts.time_limit(attempt))
        return attempts.conclude(attempt, raw, ROOT, PLACES)

    def _execute(self, attempt: Attempt, root: Path, command: list[str], timeout: float) -> Outcome:
        with self._container(attempt, root) as (enter, env):
            outcome = processes.run(
                [*enter, *command], env=env, cwd=root, timeout=timeout, memory=attempt.memory
            )
        if not (root / _STARTED).exists() and not outcome.ok:
            raise InfrastructureError(
                f"Apptainer did not start a container: {complaint(outcome.output)}",
                "`fixedin doctor` says what this machine can host.",
            )
        return outcome

    @contextmanager
    def _container(self, attempt: Attempt, root: Path) -> Iterator[tuple[list[str], dict[str, str]]]:
        """Yield the words that go before a command, and the environment variables of apptainer itself."""
        mark = self._scratch.mark()
        inside = (
            attempts.environment_variables(attempt, ROOT, ENVIRONMENT, self._extra, [_DRIVER_LIBRARIES])
            | mark
        )
        # Where a site has --nv use nvidia-container-cli, only the GPUs named here are passed in.
        gpus = {"NVIDIA_VISIBLE_DEVICES": ",".join(gpu.uuid for gpu in attempt.gpus)} if attempt.gpus else {}
        with self._scratch.folder(short=True) as own:
            (own / "tmp").mkdir()
            # gloo and launchers look up their own host name.
            (own / "hosts").write_text(f"127.0.0.1 localhost {HOSTNAME}\n::1 localhost\n")
            mounts = [
                *self._mounts,
                Mount(own / "hosts", "/etc/hosts"),
                Mount(own / "tmp", "/tmp", writable=True),
                Mount(root, ROOT, writable=True),
            ]
            options = ["--pwd", f"{ROOT}/work"]
            if attempt.gpus:
                options.append("--nv")
            if not attempt.network:
                options += _NO_NETWORK
            command = _exec_command(self._program, self._base, mounts, *options)
            settings = [f"{name}={value}" for name, value in inside.items()]
            yield [*command, *_ENTER, *settings], _own_variables(self._program, own) | gpus | mark


def require() -> str:
    if program := shutil.which("apptainer"):
        return str(Path(program).absolute())
    raise InfrastructureError(
        "There is no apptainer on PATH.",
        "Load its module, install conda-forge's apptainer, or pass --backend venv.",
    )


def _exec_command(program: str, root: Path, mounts: Iterable[Mount], *options: str) -> list[str]:
    """Return the command line, to be followed by the command that runs inside."""
    return [program, "--silent", "exec", *_ISOLATED, *options, *(m.option for m in mounts), str(root)]


def search_path(program: str) -> str:
    """Return apptainer's PATH. conda-forge's build has its helpers beside it, and --nv needs ldconfig."""
    return ":".join(filter(None, [str(Path(program).parent), os.environ.get("PATH"), attempts.SYSTEM_PATH]))


def _own_variables(program: str, folder: Path) -> dict[str, str]:
    """Return apptainer's environment variables. The caller's APPTAINER_BIND would open the container up."""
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
        command = [*_exec_command(program, root, mounts, *_NO_NETWORK), "/bin/sh", "-c", ":"]
        try:
            outcome = processes.run(command, env=_own_variables(program, folder), cwd=folder, timeout=60)
        except OSError as error:
            return f"apptainer does not start: {error.strerror}"
    return None if outcome.ok else f"apptainer cannot start a container here: {complaint(outcome.output)}"
