"""`run --stack`."""

import sys
from pathlib import Path
from typing import Any, NoReturn

from fixedin.cli.outcomes import conclude
from fixedin.listings.reader import read_listing
from fixedin.model.settings import Settings
from fixedin.model.workspace import Origin
from fixedin.planning.selection import Selection
from fixedin.runner import matrix
from fixedin.runner.scheduler import Run
from fixedin.runner.session import open_session
from fixedin.runner.stacks import compare, given_stack, run_stack, upgraded
from fixedin.util.errors import InfrastructureError, InputError, UnsupportedHost
from fixedin.workspace.load import catalogue_root, find_root, load_workspace

_HEADINGS = {
    "newly-fails": "Newly fails",
    "fixed": "Fixed",
    "newly-passes": "Newly passes",
    "still-fails": "Still fails",
    "untested": "Untested",
}


def run_on_stack(
    settings: Settings, selection: Selection, file: Path, *, force: bool, require_gpu: bool, as_json: bool
) -> NoReturn:
    if settings.backend.lower() == "current" or selection.shard:
        raise InputError(
            "--stack builds one environment of its own.", "Leave out --backend current and --shard."
        )
    listing = read_listing(file)
    workspace = load_workspace(find_root(Path.cwd()) or catalogue_root())
    with open_session(settings, workspace) as session:
        if require_gpu:
            matrix.require_gpu(session.gpus)
        try:
            stack = given_stack(session, listing, selection.cuda, Origin(file))
            if stack.resolved.problem:
                raise InputError(f"it cannot be installed: {stack.resolved.problem}", file=file)
            moved = upgraded(session, stack, selection, listing.cuda) if selection.pins else None
        except UnsupportedHost as problem:
            raise InfrastructureError(f"This machine cannot host {file}: {problem}.") from None
        for name, why in stack.left_out.items():
            session.progress.say(f"left out {name}: {why}")
        run = before = run_stack(session, workspace, selection, stack, force=force)
        if moved:
            run = (
                Run()
                if moved.resolved.problem
                else run_stack(session, workspace, selection, moved, force=force)
            )
            run.faults += before.faults
        if require_gpu:
            matrix.require_kernel(session.executor, run)
    extra: dict[str, Any] = {"left_out": stack.left_out}
    if not before.results and not run.faults:
        print("No bug or smoke test applies to these packages, so nothing was tested.", file=sys.stderr)
    if moved:
        extra["upgrade"] = compare(stack, moved, before, run)
    conclude(run, as_json, extra, _in_words(extra["upgrade"]) if moved else "")


def _in_words(upgrade: dict[str, Any]) -> str:
    if upgrade["problem"]:
        return f"The upgrade does not resolve, so nothing was tested on it: {upgrade['problem']}"
    moved = [
        f"{move['package']} {move['before'] or 'added'} -> {move['after'] or 'removed'}"
        for move in upgrade["moved"]
    ]
    lines = ["", f"Moved: {', '.join(moved) or 'nothing'}"]
    for kind, heading in _HEADINGS.items():
        found = [each for each in upgrade["changes"] if each["change"] == kind]
        names = [each["bug"] + (" (simulated)" if each["evidence"] == "simulated" else "") for each in found]
        lines.append(f"{heading}: {', '.join(names) or 'none'}")
    return "\n".join(lines)
