"""Tell from a failure's words that isolation caused it, so that it is blamed on no package."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from fixedin.sandbox.jobs import is_system

_NETWORK = re.compile(
    r"Network is unreachable|Temporary failure in name resolution|Name or service not known"
    r"|\[Errno 111\]|Could(?: not|n't) resolve (?:host|proxy)|[Cc]ould(?: not|n't) (?:connect to|reach)"
    r"|ConnectError: All connection attempts failed"
)
# Not a relative path or <attempt>, which are the job's own. Logs give other folders names such as <env>.
_DENIED = re.compile(
    r"Read-only file system|Operation not permitted|Permission denied(?!: '(?!/|<(?!attempt>)))"
)
_NOT_FOUND = re.compile(
    r"(?i)no such file|not found|not exist|(?:can't|cannot|unable to) (?:open|find)|Repo id"
)
_PATH = re.compile(r"""(?<=')/[^'\n]+(?=')|(?<=")/[^"\n]+(?=")|(?<![\w/>.~:'"])/[\w.+@%=/-]+""")
_IN_EVERY_SANDBOX = (Path("/"), Path("/tmp"), Path("/etc"))


def network_refusal(message: str) -> str | None:
    """The words that show that a job wanted the network."""
    found = _NETWORK.search(message)
    return found[0].replace("[Errno 111]", "Connection refused") if found else None


def file_refusal(message: str, readable: Sequence[Path]) -> str | None:
    """The words that show that a sandboxed job wanted a file or a right that it would have had outside."""
    if denied := _DENIED.search(message):
        return denied[0]
    if _NOT_FOUND.search(message):
        for path in map(Path, _PATH.findall(message)):
            if _is_hidden(path, readable):
                return f"{path} is outside it"
    return None


def _is_hidden(path: Path, readable: Sequence[Path]) -> bool:
    """Whether the path, or the folder in which it would be made, exists only outside."""
    if is_system(path) or any(map(path.is_relative_to, readable)):
        return False
    return os.path.lexists(path) or (path.parent not in _IN_EVERY_SANDBOX and os.path.lexists(path.parent))
