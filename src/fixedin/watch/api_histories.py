"""Keep the API histories up with new releases."""

from fixedin.api.building import extend
from fixedin.api.library import FOLDER, Library
from fixedin.model.workspace import Workspace
from fixedin.runner.session import Session
from fixedin.util.errors import InputError
from fixedin.util.text import count
from fixedin.watch.cells import WatchRunner
from fixedin.watch.options import Scope


def extend_histories(session: Session, workspace: Workspace, scope: Scope, runner: WatchRunner) -> None:
    """Those in the workspace; and of those that were read on demand, the ones of the watched packages."""
    watched = {*workspace.matrix.packages, *(axis for bug in scope.bugs for axis in bug.axes)}
    own, cached = Library([workspace.root / FOLDER]), Library([session.cache.root / FOLDER])
    for history in (*own, *(each for each in cached if each.package in watched)):
        package = history.package
        if runner.out_of_time or (scope.packages and package not in scope.packages):
            continue
        with runner.faults_noted():
            index = session.sources.index_of(package)
            try:
                new = extend(package, history, history.path, index, session.cache.root, session.progress)
            except InputError as error:  # this index does not carry it
                session.progress.say(error.problem)
                continue
            if new:
                session.progress.say(f"The API history of {package} gained {count(len(new), 'release')}.")
