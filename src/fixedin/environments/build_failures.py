"""Put a failed build down to the package, to this machine, or to the sandbox."""

import re
import shutil
from pathlib import Path

from fixedin.environments.uv import OUT_OF_RESOURCES, last_lines
from fixedin.sandbox.jobs import Job
from fixedin.sandbox.refusals import file_refusal, network_refusal
from fixedin.util.errors import InfrastructureError, Uninstallable, UnsupportedHost
from fixedin.util.processes import Outcome

_NO_COMPILER = re.compile(
    r"(?i)(command|execute) '[^']*(cc|\+\+|clang)'.*No such file|can't find Rust compiler"
    r"|No such file or directory: '[^']*(cc|\+\+|clang)'|Cargo, the Rust package manager, is not installed"
    r"|Unknown compiler|No CMAKE_\w+_COMPILER|fatal error: [\w/.-]+\.h: No such file"
)
# A compiler as a word of its own, with any folder or target before it: not the file main.cc.
_COMPILER = re.compile(
    r"(?<![\w.+/-])(?:/[\w./-]*/)?(?:\w+-)*(?:gcc|cc|g\+\+|c\+\+|gfortran|rustc|cargo)(?![\w.+/-])"
)
_ERROR_LINE = re.compile(r"(?m)^\W*((?:[\w.]+Error|error in|fatal error)\b.*)$")
_LEAST_ROOM = 64 * 10**6
_KILLED = 128 + 9  # as a sandbox or a container reports SIGKILL


def build_failure(label: str, outcome: Outcome, job: Job | None, is_confined: bool) -> Exception:
    """The error that a failed build stands for. `job` is None for a build in an image."""
    output = outcome.output
    if outcome.exit_code in (None, _KILLED):
        return InfrastructureError(f"The build of {label} was stopped before it ended.")
    if OUT_OF_RESOURCES.search(output):
        return InfrastructureError(f"The machine ran short of disk, memory or files:\n{last_lines(output)}")
    if job and shutil.disk_usage(job.cwd).free < _LEAST_ROOM:
        return InfrastructureError(f"A build failed while the cache's disk was full:\n{last_lines(output)}")
    error = [last_lines(output, 1), *_ERROR_LINE.findall(output)][-1].strip() or "its build said nothing"
    if compiler := _missing_compiler(output, job):
        where = "in the sandbox (see --no-sandbox)" if job and is_confined else "here"
        return UnsupportedHost(
            f"a source package needs a compiler or library that is not {where}: {compiler}"
        )
    refused = network_refusal(last_lines(output, 40))
    if refused and not is_confined:
        return InfrastructureError(f"The build of {label} could not reach the network: {refused}.")
    if job and is_confined and not refused:
        refused = file_refusal(error, job.readable + job.writable)
    if refused:
        return UnsupportedHost(f"the sandbox refused the build of {label} ({refused}): see --no-sandbox")
    return Uninstallable(f"{label} does not build: {error}"[:400], output)


def _missing_compiler(output: str, job: Job | None) -> str | None:
    if missing := _NO_COMPILER.search(output):
        return missing[0]
    if job is None:
        return None
    for compiler in _COMPILER.findall(output):  # however the build worded it
        if not shutil.which(compiler, path=job.env.get("PATH")):
            return Path(compiler).name
    return None
