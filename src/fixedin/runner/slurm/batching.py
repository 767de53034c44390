"""Gather the requests of many callers, so that they wait in the queue together.

Waiting for each trial in turn would take days. So each caller gets a thread, and blocks on its request; once
all are blocked or done, their requests are submitted as one batch. The threads take turns, since they are
there to wait, and a login node is not to be loaded.
"""

import resource
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Generic, TypeVar

from fixedin.runner.executor import Item, Output
from fixedin.util.interrupts import workers

Asked = TypeVar("Asked")
Answered = TypeVar("Answered")
# Gets each request with the function to which its response is due, and returns when all are delivered.
Serve = Callable[[list[tuple[Asked, Callable[[Answered], None]]]], None]

_MOST_THREADS = 1000


def most_threads() -> int:
    """Threads count against a user's limit of processes, which login nodes keep low."""
    limit, _ = resource.getrlimit(resource.RLIMIT_NPROC)
    return _MOST_THREADS if limit < 0 else max(1, min(_MOST_THREADS, limit // 4))


class Batcher(Generic[Asked, Answered]):
    """Calls `answer` with as many requests at once as its callers can give."""

    def __init__(self, answer: Serve[Asked, Answered], threads: int) -> None:
        self._answer = answer
        self._threads = threads
        self._callers: _Callers[Asked, Answered] | None = None

    def ask(self, requests: Sequence[Asked]) -> list[Answered]:
        """Block until these are answered. Outside `map`, they make a batch of their own."""
        if self._callers is None:
            return self.map(self.ask, [requests])[0]
        return self._callers.wait_for(requests)

    def map(self, function: Callable[[Item], Output], items: Sequence[Item]) -> list[Output]:
        if self._callers or not items:  # one of the callers asks, and it has the turn already
            return [function(item) for item in items]
        callers = self._callers = _Callers[Asked, Answered](len(items), self._threads)
        try:
            with workers(self._threads) as pool:
                try:
                    with callers.turn:  # or the pool would count on threads that have finished one item
                        calls = [
                            pool.submit(callers.call, at, partial(function, item))
                            for at, item in enumerate(items)
                        ]
                    while batch := callers.next_batch():
                        self._answer(batch)
                finally:
                    callers.abandon()
                return [call.result() for call in calls]
        finally:
            self._callers = None


class _Callers(Generic[Asked, Answered]):
    """The threads of one `map`, and what they wait for."""

    def __init__(self, count: int, threads: int) -> None:
        self.turn = threading.Semaphore()
        self._whose_turn = 0
        self._threads = threads
        self._changed = threading.Condition()  # guards all that follows
        self._unfinished = count
        self._blocked: dict[int, list[Future[Answered]]] = {}
        self._unsent: dict[int, Sequence[Asked]] = {}
        self._failure: BaseException | None = None
        self._abandoned = False

    def call(self, caller: int, function: Callable[[], Output]) -> Output:
        try:
            with self.turn:
                self._whose_turn = caller
                if self._abandoned:
                    raise CancelledError
                return function()
        except BaseException as failure:
            self._failure = self._failure or failure
            raise
        finally:
            with self._changed:
                self._unfinished -= 1
                self._changed.notify()

    def wait_for(self, requests: Sequence[Asked]) -> list[Answered]:
        if not requests:
            return []
        caller, responses = self._whose_turn, [Future[Answered]() for _ in requests]
        with self._changed:
            if self._abandoned:
                raise CancelledError
            self._blocked[caller], self._unsent[caller] = responses, requests
            self._changed.notify()
        self.turn.release()
        try:
            return [response.result() for response in responses]
        finally:
            self.turn.acquire()
            self._whose_turn = caller

    def next_batch(self) -> list[tuple[Asked, Callable[[Answered], None]]]:
        """Wait until no caller can go on, and take their requests, in the callers' order."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._failure or len(self._blocked) == min(self._unfinished, self._threads)
            )
            if self._failure:
                raise self._failure
            unsent, self._unsent = self._unsent, {}
            return [
                (request, partial(self._deliver, caller, response))
                for caller in sorted(unsent)
                for request, response in zip(unsent[caller], self._blocked[caller], strict=True)
            ]

    def abandon(self) -> None:
        with self._changed:
            self._abandoned = True
            for responses in self._blocked.values():
                for response in responses:
                    response.cancel()

    def _deliver(self, caller: int, response: Future[Answered], value: Answered) -> None:
        """The caller goes on at once, so that the ledger has its verdict whatever happens next."""
        with self._changed:
            response.set_result(value)
            if all(each.done() for each in self._blocked[caller]):
                del self._blocked[caller]
            if self._failure:
                raise self._failure
