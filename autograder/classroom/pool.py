"""Shares uploads among grading processes, and replaces any process that dies.

The standard library's pools either give up or hang when one of their processes is killed.
"""

import contextlib
import multiprocessing
import signal
from collections.abc import Iterable, Iterator
from multiprocessing.connection import wait
from typing import TypeVar

from ..model.assignment import Assignment
from ..model.errors import AssignmentError
from ..model.upload import Upload
from .grading_process import GRACE_SECONDS, Ready, Reply, Trouble, serve

Tag = TypeVar("Tag")


class _Process:
    """A grading process, or its successor, and the request that it is working on."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._request: Upload | None = None
        self._retried = self._busy = False
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.line, theirs = context.Pipe()
        self._child = context.Process(target=serve, args=(self._assignment, theirs))
        # The new process inherits this, so that Ctrl-C is handled here alone.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with theirs:
                self._child.start()
        finally:
            signal.signal(signal.SIGINT, handler)

    def ask(self, request: Upload | None, retried: bool = False) -> None:
        if self.line.closed:
            self._start()
        self._request, self._retried, self._busy = request, retried, True
        with contextlib.suppress(OSError):  # `reply` finds that it has died
            self.line.send(request)

    def reply(self) -> Reply | None:
        """Return the answer, or None if there was trouble and a new process is trying again."""
        reply: Reply | None = None
        with contextlib.suppress(EOFError, OSError):
            reply = self.line.recv()
            self._busy = False
        if reply is not None and not isinstance(reply, Trouble):
            return reply
        self.stop()
        self.join()
        if self._retried:
            code = self._child.exitcode
            return reply or Trouble(f"The grading process ended twice, with exit code {code}.")
        self.ask(self._request, retried=True)
        return None

    def stop(self) -> None:
        if self._busy:
            self._child.terminate()
        self.line.close()

    def join(self) -> None:
        self._child.join(GRACE_SECONDS)
        self._child.kill()
        self._child.join()


class Pool:
    """Up to `jobs` grading processes, started as they are needed. Close it when done."""

    def __init__(self, assignment: Assignment, jobs: int) -> None:
        self._assignment, self._jobs = assignment, jobs
        self._processes = [_Process(assignment)]
        self._processes[0].ask(None)  # it reads the checks while the caller gets ready

    def ready(self) -> Ready:
        """Return the assignment's checks, or say what is wrong with it. Call this first."""
        while (reply := self._processes[0].reply()) is None:
            pass
        if isinstance(reply, Trouble):
            raise AssignmentError(reply.message)
        assert isinstance(reply, Ready)
        return reply

    def grade(
        self, uploads: Iterable[tuple[Tag, Upload]], alone: bool = False
    ) -> Iterator[tuple[Tag, Reply]]:
        """Yield each upload's tag and reply, once the next upload is on its way."""
        busy: dict[_Process, Tag] = {}
        for tag, upload in uploads:
            finished: list[tuple[Tag, Reply]] = []
            while len(busy) == (1 if alone else self._jobs):
                finished += _finished(busy)
            if len(busy) == len(self._processes):
                self._processes.append(_Process(self._assignment))
            process = next(process for process in self._processes if process not in busy)
            process.ask(upload)
            busy[process] = tag
            yield from finished
        while busy:
            yield from _finished(busy)

    def close(self) -> None:
        """End every process."""
        for process in self._processes:
            process.stop()
        for process in self._processes:
            process.join()


def _finished(busy: dict[_Process, Tag]) -> Iterator[tuple[Tag, Reply]]:
    ready = wait([process.line for process in busy])
    for process in [process for process in busy if process.line in ready]:
        if (reply := process.reply()) is not None:
            yield busy.pop(process), reply
