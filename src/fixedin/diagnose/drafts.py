"""The first files of a new bug, filled in from a pasted report."""

import re
import textwrap
from collections.abc import Collection, Mapping

import packaging
from msgspec import to_builtins
from msgspec.structs import replace

from fixedin.diagnose.log_parser import Paste, packages_in
from fixedin.judging.excerpts import rendered
from fixedin.judging.signatures import describe, learn, library_path
from fixedin.judging.tracebacks import is_launcher
from fixedin.ledger.status import is_exact
from fixedin.listings.version_evidence import Listing
from fixedin.model.failure import Failure, Frame, Raised, Signature
from fixedin.model.packages import FAMILIAR
from fixedin.model.workspace import Workspace
from fixedin.util.text import one_line
from fixedin.workspace import load
from fixedin.workspace.bug_writer import bug_yaml, write_bug
from fixedin.workspace.folders import BUG_FILE
from fixedin.workspace.release_table import ReleaseTable, Unmet, load_table

MOST_AXES = 4

_SEPARATOR = r"(?:/|\\{1,2})"
_FOLDER = r"""[^\s/\\"'`<>|:,()]{1,200}"""
# A folder's name may hold spaces, as people's names do.
_PATH = re.compile(
    rf"(?<![\w/\\.:>-])(?:file://|[A-Za-z]:|~\w*|\\|\.\.?)?{_SEPARATOR}"
    rf"((?:{_FOLDER}(?: {_FOLDER}){{0,3}}{_SEPARATOR}){{1,60}})({_FOLDER})?"
)
_HOMES = re.compile(r"(?:home|users)[/\\]+$", re.IGNORECASE)
_URL = re.compile(r"\b\w{1,20}://[^\s'\"]+|[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+")

SCRIPT = '''\
"""With no arguments, trigger the bug. With --control, do the same without the trigger."""

import sys


def main(control):
    raise NotImplementedError("Write the smallest script that shows the bug.")


if __name__ == "__main__":
    main(control="--control" in sys.argv)
'''


def impersonal(text: str) -> str:
    """Without addresses, and with each path cut to its place in site-packages or to its file's name."""

    def shortened(found: re.Match[str]) -> str:
        inside = library_path(re.sub(r"\\+", "/", found[0]))
        if inside:
            return f"/.../site-packages/{inside}"
        is_file = found[2] and "." in found[2] and not _HOMES.search(found[1])
        if is_file:
            return f"/.../{found[2]}"
        return "/..."

    return _PATH.sub(shortened, _URL.sub("/...", text))


def impersonal_failure(failure: Failure) -> Failure:
    chain = []
    for raised in failure.chain:
        if not is_launcher(raised):
            # Later lines may be the reporter's own words, or name their machine.
            message = impersonal(raised.message.strip().partition("\n")[0][:1000])
            chain.append(Raised(raised.type, message, tuple(map(_impersonal_frame, raised.frames))))
    return replace(failure, chain=tuple(chain))


def _impersonal_frame(frame: Frame) -> Frame:
    inside = library_path(frame.path)
    if inside:
        return replace(frame, path=f"site-packages/{inside}")
    return replace(frame, path=frame.path.rpartition("/")[2])


def reported_versions(paste: Paste, tracked: Collection[str], table: ReleaseTable) -> dict[str, str]:
    """The stated versions of the packages in the frames, their suspect dependencies, and those tracked."""
    versions = paste.listing.versions
    failing = [name for name in packages_in(paste.failure) if name in versions]
    suspects = [unmet.need.name for unmet in _unmet(versions, table) if unmet.package in failing]
    for name in failing:
        needs = table.needs(name, versions[name]) if is_exact(versions[name]) else ()
        suspects += [need.name for need in needs if need.name == "torch"]
    names = [name for name in dict.fromkeys([*failing, *suspects, *tracked]) if name in versions]
    names = names or [name for name in FAMILIAR if name in versions] or list(versions)
    return {name: versions[name] for name in names[:MOST_AXES]}


def _unmet(versions: Mapping[str, str], table: ReleaseTable) -> list[Unmet]:
    return table.conflicts({name: version for name, version in versions.items() if is_exact(version)})


def start_bug(workspace: Workspace, name: str, paste: Paste | None) -> list[str]:
    """Write a bug that loads as it is, with TODO at each thing left to do. Returns its files."""
    table = load_table(load.catalogue_root(), workspace.root)
    reported = reported_versions(paste, workspace.matrix.packages, table) if paste else {}
    text = _draft(paste, reported or _placeholder(workspace), _unmet(reported, table), guessed=not reported)
    return write_bug(workspace, name, {BUG_FILE: text, "repro.py": SCRIPT.encode()})


def _placeholder(workspace: Workspace) -> dict[str, str]:
    """A release that exists, so that the other bugs can still be planned."""
    for bug in workspace.bugs.values():
        for name, version in bug.reported.pins.items():
            return {name: version}
    for name, package in workspace.matrix.packages.items():
        if package.listed:
            return {name: package.listed[-1]}
    return {"packaging": packaging.__version__}


def _draft(paste: Paste | None, reported: dict[str, str], unmet: list[Unmet], *, guessed: bool) -> bytes:
    failure, listing = Failure(), Listing()
    if paste:
        failure, listing = impersonal_failure(paste.failure), paste.listing
    signature, title = learn(failure), one_line(describe(failure))
    if signature == Signature():
        signature = Signature(exception="AssertionError", message="TODO: words that only this failure has")
        title = "TODO: what goes wrong, in a line"
    if signature.message:
        signature = replace(signature, message=_spaced(signature.message))
    keys: dict[str, object] = {"title": title, "links": []}
    if listing.python_minor:
        keys["python"] = listing.python_minor
    keys |= {"reported": reported, "signature": to_builtins(signature), "control": ["--control"]}
    comments = {"reported": _notes_on_versions(reported, failure, listing, guessed=guessed)}
    if unmet:
        keys["override"] = sorted({each.need.name for each in unmet})
        comments["override"] = [f"Installed as reported, although {each}." for each in unmet]
    footer = ""
    if any(raised.frames for raised in failure.chain):
        footer = "As reported:\n" + textwrap.indent(rendered(failure), "  ")
    return bug_yaml(keys, comments, footer)


def _notes_on_versions(
    reported: Collection[str], failure: Failure, listing: Listing, *, guessed: bool
) -> list[str]:
    notes = ["Where it is known to fail. These packages are the bug's axes."]
    if guessed:
        notes.append("TODO: this version is a placeholder.")
    unstated = [name for name in packages_in(failure) if name not in reported]
    if unstated:
        notes.append(f"TODO: the failure also passes through {', '.join(unstated)}.")
    partial = sorted(listing.partial.intersection(reported))
    if partial:
        notes.append(f"TODO: the report gives no patch release for {', '.join(partial)}.")
    return notes


def _spaced(pattern: str) -> str:
    """A pattern that fits on one printable line and still matches."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]{2,}|[^\S ]|[\x00-\x1f\x7f-\x9f]", r"\\W+", pattern)
