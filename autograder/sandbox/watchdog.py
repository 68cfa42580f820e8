"""Enforces a worker's limits from outside.

A worker is charged for the time that it computes or sleeps, and not for the time that it
waits for a processor, so a busy machine costs a student nothing.
"""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable

from ..feedback.problems import Cause
from .launcher import Process
from .room import Room

_TICK = 0.05
_LAST_WORDS = 0.15  # time to write a traceback
_BACKSTOP = 20  # clock seconds for each second of the limit
_CLOCK_SHARE = 0.25  # the share of the clock that is charged where CPU time cannot be read


class Watchdog(threading.Thread):
    """Watches one worker. `cause` is set when it has passed a limit."""

    def __init__(
        self, process: Process, room: Room, step: Callable[[], object], seconds: float,
        memory_mb: int,
    ) -> None:
        super().__init__(daemon=True)
        self.seconds = self.call_seconds = seconds
        self.waiting = False
        self.cause: Cause | None = None
        self._process, self._room, self._step = process, room, step
        self._memory = memory_mb * 2**20
        self._done = threading.Event()
        self._cpu = self._idle = self._waited = 0.0
        self._resident = 0

    @property
    def charged(self) -> float:
        """The seconds used so far."""
        return self._cpu + self._idle

    def finish(self) -> None:
        """Take a last reading and stop watching."""
        self._done.set()
        self.join()
        self._sample(0)

    def run(self) -> None:
        step: object = None
        step_began, resident_then = 0.0, 0
        while not self.cause:
            if self._done.wait(_TICK):
                return
            self._sample(_TICK)
            if self._step() != step:
                step, step_began, resident_then = self._step(), self.charged, self._resident
            if self._room.is_overfull():
                self.cause = "disk"
            elif self.charged > self.seconds or self._waited > _BACKSTOP * self.seconds:
                self.cause = "stuck" if self.charged - step_began > self.seconds / 2 else "slow"
            elif self.charged - step_began > self.call_seconds:
                self.cause = "stuck"
        if self.cause == "stuck" and self._resident - resident_then > self._memory / 4:
            self.cause = "memory"  # a growing list, whichever limit it reached first
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.kill(self._process.pid, signal.SIGUSR1)  # asks for the traceback
            end = self.charged + _LAST_WORDS
            for _ in range(40):
                if self.charged > end or self._done.wait(_TICK):
                    break
                self._sample(_TICK)
        self._process.kill()

    def _sample(self, elapsed: float) -> None:
        waited = elapsed if self.waiting else 0
        self._waited += waited
        try:
            with open(f"/proc/{self._process.pid}/stat", "rb") as status:
                fields = status.read().rpartition(b")")[2].split()
        except OSError:
            self._idle += waited * _CLOCK_SHARE
            return
        cpu = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
        if cpu == self._cpu and fields[0] in (b"S", b"T"):  # asleep, or stopped
            self._idle += waited
        self._cpu, self._resident = cpu, int(fields[21]) * os.sysconf("SC_PAGESIZE")
