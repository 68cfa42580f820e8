"""Runs independent stages beside the checks, in few threads, so that memory stays bounded."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

from ..sandbox.host import machine

Result = TypeVar("Result")


class Background:
    """Jobs by key. Each runs once: ahead of time, or in the thread that first needs it."""

    def __init__(self, threads: int) -> None:
        self._futures: dict[Hashable, Future[Any]] = {}
        self._queue: list[tuple[bool, Hashable, Callable[[], object]]] = []
        self._changed = threading.Condition()
        self._finishing = False
        self._threads: list[threading.Thread] = []
        self._most_threads = threads

    def add(self, key: Hashable, job: Callable[[], object], needed_late: bool = False) -> None:
        """Queue a job."""
        with self._changed:
            self._queue.append((needed_late, key, job))
            self._queue.sort(key=lambda entry: entry[0])
            self._changed.notify()
        # A second thread is kept for the jobs that are needed soon, which may be yet to come.
        if len(self._threads) < (min(1, self._most_threads) if needed_late else self._most_threads):
            with machine.own_work():
                (thread := threading.Thread(target=self._work, daemon=True)).start()
            self._threads.append(thread)

    def result(self, key: Hashable, job: Callable[[], Result]) -> Result:
        """Return the job's result. While another thread is at it, do those needed soon."""
        future = self._run(key, job)
        while not future.done() and self._run_next(late_too=False):
            pass
        value: Result = future.result()
        return value

    def finish(self) -> None:
        """Drop the jobs not yet begun, and wait for those in hand."""
        with self._changed:
            self._queue.clear()
            self._finishing = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while not self._finishing:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._finishing)
            self._run_next(late_too=True)

    def _run_next(self, late_too: bool) -> bool:
        with self._changed:
            if not self._queue or self._queue[0][0] and not late_too:
                return False
            _, key, job = self._queue.pop(0)
        self._run(key, job)
        return True

    def _run(self, key: Hashable, job: Callable[[], object]) -> Future[Any]:
        mine: Future[Any] = Future()
        future = self._futures.setdefault(key, mine)
        if future is mine:
            try:
                mine.set_result(job())
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                mine.set_exception(error)
        return future
