"""The one way to call git: only ever on the repository in the folder that is named."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from fixedin.util import processes
from fixedin.util.errors import InfrastructureError
from fixedin.util.text import without_urls

_TIMEOUT = 3600
# A hook exports GIT_DIR and its like, which would point every command at the user's own repository.
# Only the variables that say how to reach a remote are kept.
_FOR_REMOTES = re.compile(
    r"GIT_(ALLOW_PROTOCOL|ASKPASS|EXEC_PATH|(HTTP|PROXY|SSH|SSL).*"
    r"|CONFIG_(COUNT|GLOBAL|NOSYSTEM|SYSTEM|KEY_\d+|VALUE_\d+))"
)


class GitError(InfrastructureError):
    """git ran, and did not succeed."""


def git_bytes(folder: Path, *arguments: str | Path) -> bytes:
    """Run git in `folder`, with no hooks and no prompts, and return its standard output."""
    if shutil.which("git") is None:
        raise InfrastructureError("This needs git, which is not installed.", "Install git.")
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or _FOR_REMOTES.fullmatch(name)
    }
    command = ["git", "-c", f"core.hooksPath={os.devnull}", *arguments]
    with tempfile.TemporaryFile() as stdout:
        outcome = processes.run(
            command, env=env | {"GIT_TERMINAL_PROMPT": "0"}, cwd=folder, timeout=_TIMEOUT, stdout=stdout
        )
        if not outcome.ok:
            said = without_urls(outcome.output).strip()[-400:] or "it did not finish"
            raise GitError(f"git {arguments[0]} failed: {said}")
        stdout.seek(0)
        return stdout.read()


def git(folder: Path, *arguments: str | Path) -> str:
    """Like `git_bytes`, for output that is text."""
    return git_bytes(folder, *arguments).decode(errors="replace").strip()
