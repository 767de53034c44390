"""Start a workspace."""

import json
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit

from fixedin.util.errors import InputError
from fixedin.util.fs import write_atomically
from fixedin.util.names import unknown
from fixedin.workspace.load import catalogue_root

STARTER = Path(__file__).parents[1] / "starter"
NOXFILE = Path(__file__).parents[1] / "ci_templates/noxfile.template"
# The very files that watch fixedin's own catalogue.
GITHUB_FILES = (
    ".github/scripts/changed-bugs.sh",
    ".github/scripts/commit-results.sh",
    ".github/workflows/bugs.yml",
    ".github/workflows/watch.yml",
    "x.py",
)


def create_workspace(folder: Path, ci: str | None = None, source: str = "") -> list[str]:
    """Write a new workspace. With `ci`, one that exists already is given only the workflows."""
    files = {} if ci is not None and (folder / "matrix.yaml").is_file() else _starter()
    if ci is None:
        return write_new(folder, files)
    if ci.lower() != "github":
        raise unknown("CI service", ci, ["github"])
    files |= {name: (catalogue_root() / name).read_bytes() for name in GITHUB_FILES}
    noxfile = NOXFILE.read_text("utf-8").replace('SOURCE = ""', f"SOURCE = {json.dumps(_vetted(source))}")
    files["noxfile.py"] = noxfile.encode()
    if not (folder / ".gitignore").exists():
        files[".gitignore"] = b"__pycache__/\n.nox/\n/site/\n"
    lacking = {n: data for n, data in files.items() if not _holds(folder / n, data)}
    return write_new(folder, lacking, "Move it aside, run this again, and fold your own lines back in.")


def installed_from() -> str:
    """The Git URL and commit that this fixedin was installed from; empty if it came another way."""
    try:
        origin = json.loads(distribution("fixedin").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        return ""
    parts = urlsplit(origin.get("url", ""))
    if origin.get("vcs_info", {}).get("vcs") != "git" or parts.scheme not in ("https", "ssh"):
        return ""
    host = parts.netloc if parts.scheme == "ssh" and not parts.password else parts.netloc.rpartition("@")[2]
    return f"git+{parts.scheme}://{host}{parts.path}@{origin['vcs_info']['commit_id']}"


def _starter() -> dict[str, bytes]:
    sources = [path for path in STARTER.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    return {path.relative_to(STARTER).as_posix(): path.read_bytes() for path in sorted(sources)}


def _vetted(source: str) -> str:
    if source and ("/" not in source or source.startswith("-")):
        raise InputError(
            "--source is neither a URL nor a path.",
            "Give a Git URL with a commit, or a wheel's path such as ./fixedin-0.1.0-py3-none-any.whl.",
        )
    scheme, _, rest = source.partition("://")
    if scheme.endswith(("http", "https")) and "@" in rest.partition("/")[0]:
        raise InputError("--source holds a credential, which would be committed.", "Leave it out.")
    return source


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == data


def write_new(folder: Path, files: dict[str, bytes], hint: str = "Choose another folder.") -> list[str]:
    """Write all the files, or none if any would replace something."""
    for name in files:
        path = folder / name
        obstacle = next((parent for parent in path.parents if parent.is_file()), path)
        if obstacle.exists():
            raise InputError("this exists already, so nothing was written.", hint, file=obstacle)
    for name, content in files.items():
        write_atomically(folder / name, content)
    return list(files)
