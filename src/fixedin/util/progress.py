"""What is happening now, on standard error: live on a terminal, plain lines elsewhere."""

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import rich.progress

Advance = Callable[[int], None]
_logger = logging.getLogger(__name__)


class Progress:
    def __init__(self) -> None:
        self._mutex = threading.Lock()
        self._live: rich.progress.Progress | None = None

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._live = _live_display()
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Give the terminal back."""
        if self._live:
            self._live.stop()
            self._live = None

    def say(self, line: str) -> None:
        with self._mutex:
            if self._live:
                self._live.console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)
            else:
                print(line, file=sys.stderr, flush=True)

    @contextmanager
    def activity(self, what: str, total: int | None = None, *, minor: bool = False) -> Iterator[Advance]:
        """Show `what` while it lasts. A minor activity is not worth a line of a log."""
        _logger.debug("%s", what)
        live = self._live
        if live is None:
            if not minor:
                self.say(what)
            yield lambda _: None
            return
        task = live.add_task(what, total=total or None)
        try:
            yield lambda amount: live.advance(task, amount)
        finally:
            live.remove_task(task)


def _live_display() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=16),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
