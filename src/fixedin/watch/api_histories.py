"""Keep the API histories up with new releases."""

from collections.abc import Iterable

from fixedin.api.building import extend
from fixedin.api.library import FOLDER, ApiHistories
from fixedin.model.workspace import Workspace
from fixedin.runner.session import Session
from fixedin.util.errors import InputError
from fixedin.util.text import count
from fixedin.watch.cells import WatchRunner
from fixedin.workspace.load import catalogue_root


class HistoryKeeper:
    """Extends a history where the workspace keeps it, and any other in the cache."""

    def __init__(self, session: Session, workspace: Workspace, runner: WatchRunner) -> None:
        self._session = session
        self._runner = runner
        self._own, self._cached = workspace.root / FOLDER, session.cache.root / FOLDER
        self._extended: set[str] = set()

    def open(self) -> ApiHistories:
        """The histories as they are now."""
        return ApiHistories([catalogue_root() / FOLDER, self._cached, self._own])

    def extend(self, packages: Iterable[str]) -> None:
        """Read the releases that each history lacks; all of them, for a package that has none."""
        histories = self.open()
        for package in sorted(set(packages) - self._extended):
            if self._runner.out_of_time:
                return
            self._extended.add(package)
            with self._runner.faults_noted():
                self._extend(histories, package)

    def _extend(self, histories: ApiHistories, package: str) -> None:
        session = self._session
        path = self._own / f"{package}.zip"
        if not path.is_file():
            path = self._cached / path.name
        index = session.sources.index_of(package)
        try:
            new = extend(
                package, histories.of_package(package), path, index, session.cache.root, session.progress
            )
        except InputError as error:  # this index does not carry it
            session.progress.say(error.problem)
            return
        if new:
            session.progress.say(f"The API history of {package} gained {count(len(new), 'release')}.")
