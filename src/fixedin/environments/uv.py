"""Run uv, and tell what is wrong with the packages from what is wrong with the machine."""

import contextlib
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from fixedin.environments.index_urls import split_credentials
from fixedin.environments.scratch import Scratch
from fixedin.environments.sources import Sources
from fixedin.util import processes
from fixedin.util.errors import InfrastructureError, Uninstallable, UnsupportedHost
from fixedin.util.text import without_urls

_LIMIT = 1800
_PASSED_ON = re.compile(r"(?i)PATH|SSL_CERT_(FILE|DIR)|SSL_CLIENT_CERT|(HTTPS?|ALL|NO)_PROXY|SDKROOT")
_NETWORK = re.compile(
    r"(?i)Failed to fetch|Request failed after|error sending request|HTTP status (client|server) error"
    r"|could not be queried|lack of valid authentication|\b40[13] (Unauthorized|Forbidden)"
    r"|operation timed out|network timeout|error decoding response body|Hash mismatch"
    r"|Failed to extract archive|connection (refused|reset)"
    r"|Temporary failure in name resolution|Name or service not known"
)
_HOST = re.compile(
    r"No space left on device|Disk quota exceeded|Too many open files|Cannot allocate memory|MemoryError"
    r"|Killed signal|SIGKILL|Input/output error"
)
_NO_COMPILER = re.compile(
    r"(?i)(command|execute) '[^']*(cc|\+\+|clang)'.*No such file|can't find Rust compiler"
    r"|No such file or directory: '[^']*(cc|\+\+|clang)'"
    r"|Unknown compiler|No CMAKE_\w+_COMPILER|fatal error: [\w/.-]+\.h: No such file"
)
# A compiler as a word of its own, with any folder or target before it: not the file main.cc.
_COMPILER = re.compile(
    r"(?<![\w.+/-])(?:/[\w./-]*/)?(?:\w+-)*(?:gcc|cc|g\+\+|c\+\+|gfortran|rustc|cargo)(?![\w.+/-])"
)
_LEAST_ROOM = 64 * 10**6
_NO_SOLUTION = re.compile(r"No solution found when resolving")
_BAD_PACKAGE = re.compile(
    r"Failed to (download and )?build|build backend returned an error|The wheel is invalid"
    r"|Failed to parse metadata|Package metadata (name|version)"
)


class Uv:
    """uv, with a clean environment and fixedin's indexes."""

    def __init__(self, cache_root: Path, scratch: Scratch, sources: Sources) -> None:
        self._cache_root = cache_root
        self._scratch = scratch
        self._sources = sources

    def run(
        self,
        arguments: Sequence[str | Path],
        cwd: Path,
        *,
        offline: bool = False,
        env: Mapping[str, str] = {},
    ) -> str:
        """Run uv and return its output. Offline it caches inside `cwd`, so no wheel is kept twice."""
        from uv import find_uv_bin

        cache = cwd / "uv-cache" if offline else self._cache_root / "uv"
        command = [find_uv_bin(), "--no-config", "--color=never", "--no-progress", "--cache-dir", str(cache)]
        variables = self._variables(cwd, offline) | dict(env)
        outcome = processes.run([*command, *arguments], env=variables, cwd=cwd, timeout=_LIMIT)
        if outcome.ok:
            return outcome.output
        if outcome.exit_code is None:
            raise InfrastructureError(f"uv was stopped by {outcome.signal or 'its time limit'}.")
        problem = problem_in(self._anonymous(outcome.output, cwd))
        if isinstance(problem, Uninstallable) and _BAD_PACKAGE.search(outcome.output):
            _require_fit_to_build(outcome.output, cwd, variables.get("PATH"))
        raise problem

    def drop_stale_sources(self, cwd: Path) -> None:
        """Prune uv's cache, where an index with no cache headers leaves one source package a resolution."""
        # It fails at once while another uv works in the cache; a later call clears up.
        with contextlib.suppress(InfrastructureError):
            self.run(["cache", "prune"], cwd, env={"UV_LOCK_TIMEOUT": "0"})

    def _variables(self, cwd: Path, offline: bool) -> dict[str, str]:
        # Building a source package runs its code, so it gets none of the caller's tokens.
        variables = {name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)}
        variables |= self._scratch.mark()
        variables |= {"HOME": str(cwd), "TMPDIR": str(cwd), "LANG": "C.UTF-8", "PYTHONDONTWRITEBYTECODE": "1"}
        variables |= {
            "UV_PYTHON_DOWNLOADS": "never",
            "UV_NO_WRAP": "1",
            "GIT_CEILING_DIRECTORIES": str(self._cache_root),
        }
        if offline:
            return variables | {"UV_OFFLINE": "1"}
        from fixedin.environments.index_client import patience, retries

        netrc = os.environ.get("NETRC") or str(Path.home() / ".netrc")
        return variables | {
            "UV_DEFAULT_INDEX": self._sources.endpoint,
            "UV_SYSTEM_CERTS": "1",
            "UV_HTTP_TIMEOUT": str(patience()),
            "UV_HTTP_RETRIES": str(retries()),
            "NETRC": netrc,
        }

    def _anonymous(self, output: str, cwd: Path) -> str:
        text = without_urls(output).replace(str(cwd), ".").replace(str(self._cache_root), "<cache>")
        for secret in split_credentials(self._sources.url or "")[1] or ():
            text = text.replace(secret, "****") if len(secret) > 5 else text
        return text


def _require_fit_to_build(output: str, folder: Path, path: str | None) -> None:
    """Raise if the state of this machine explains a failed build, however the build worded it."""
    if shutil.disk_usage(folder).free < _LEAST_ROOM:
        raise InfrastructureError(f"A build failed while the cache's disk was full:\n{_tail(output)}")
    for compiler in _COMPILER.findall(output):
        if not shutil.which(compiler, path=path):
            raise UnsupportedHost(
                f"a source package needs a compiler that is not here: {Path(compiler).name}"
            )


def problem_in(output: str) -> Exception:
    """The error that a failed installation stands for. Only a known fault of the packages is a verdict."""
    if _NETWORK.search(output):
        return InfrastructureError(
            f"The index failed:\n{_tail(output)}", "Check the network, then run again."
        )
    if _HOST.search(output):
        return InfrastructureError(f"The machine ran short of disk, memory or files:\n{_tail(output)}")
    if missing := _NO_COMPILER.search(output):
        return UnsupportedHost(f"a source package needs a compiler or library that is not here: {missing[0]}")
    if _NO_SOLUTION.search(output) or _BAD_PACKAGE.search(output):
        return Uninstallable(_reason(output), output)
    return InfrastructureError(f"uv failed:\n{_tail(output)}")


def _reason(output: str) -> str:
    flat = " ".join(re.sub(r"[×│╰├─▶]|\b(cause|error):|Caused by:", " ", output).split())  # noqa: RUF001
    built = re.search(r"Failed to (?:download and )?build `([^`]+)`", flat)
    errors = re.findall(r"(?m)^\W*((?:\w+Error|error in|fatal error)\b.*)$", output)
    if "build backend" in flat and errors:
        return f"{built[1] if built else 'A source package'} does not build: {errors[-1].strip()}"[:400]
    explained = flat.partition("Because ")[2].partition(" hint:")[0]
    return (f"Because {explained}" if explained else flat)[:400]


def _tail(output: str) -> str:
    return "\n".join(output.strip().splitlines()[-8:])
