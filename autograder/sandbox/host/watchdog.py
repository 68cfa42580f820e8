"""Enforces the limits of a confined process from outside."""

import contextlib
import math
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

from ...feedback.problems import Cause
from ...model.errors import GraderFault
from ..protocol import windows_event
from ..protocol.process_usage import Usage, usage_of, waits_at_pipe
from ..protocol.progress import EXCUSED, INDEX, SLOTS, STEP, Page
from .meter import Meter
from .scratch import ScratchFolder

_TICK = 0.05
_TRACEBACK_SECONDS = 0.03  # computing time in which to write a traceback
# The backstop: this many seconds of the clock, and so many more for each second of the limit.
BACKSTOP_SECONDS, BACKSTOP_FACTOR = 60, 30


class Watchdog(threading.Thread):
    """Watches one process, and kills it at a limit.

    Then `cause` says which limit the student passed, or `fault` that the clock alone ran out.
    """

    def __init__(
        self, pid: int, kill: Callable[[], None], scratch: ScratchFolder, seconds: float,
        memory_mb: int, page: Page | None = None,
    ) -> None:
        super().__init__(daemon=True)
        self.seconds = self.call_seconds = seconds
        self.waiting = False
        self.cause: Cause | None = None
        self.fault: GraderFault | None = None
        self._pid, self._kill, self._scratch = pid, kill, scratch
        self._page, self._gives_traceback = page or [0] * SLOTS, page is not None
        self._memory, self._spare = memory_mb * 2**20, 0
        self._done = threading.Event()
        self._meter: Meter | None = None
        self._step: object = None
        self._step_began, self._resident, self._resident_then = 0.0, 0, 0

    @property
    def charged(self) -> float:
        """The seconds used so far."""
        return self._meter.charged if self._meter else 0

    def reading(self) -> float:
        """Return the seconds used up to this moment."""
        if self._meter and not self._done.is_set():
            self._meter.read()
        return self.charged

    def start_charging(self, has_window: bool = False) -> None:
        """Mark the end of the start-up, which is not the student's doing."""
        meter = Meter(self._pid, self._page, has_window)
        allowed = meter.usage.resident + self._memory + self._spare
        # Only Linux refuses a process more memory by itself.
        self._most_resident = math.inf if sys.platform == "linux" else allowed
        self._meter = meter

    def finish(self) -> None:
        """Take a last reading and stop watching."""
        if not self._done.is_set():
            self._done.set()
            self.join()
            if self._meter and not self.cause:
                self._meter.read()

    def overtime(self) -> Cause | None:
        """Say which time limit the last reading passes, if any."""
        in_step = self.charged - self._step_began
        if self.charged > self.seconds:
            return "stuck" if in_step > self.seconds / 2 else "slow"
        return "stuck" if in_step > self.call_seconds else None

    def run(self) -> None:
        waited = 0.0
        while not self.cause and not self.fault:
            if self._done.wait(_TICK):
                return
            waited += _TICK * self.waiting
            if self._meter:
                self.cause = self._judge(self._meter)
            if not self.cause and waited > BACKSTOP_SECONDS + BACKSTOP_FACTOR * self.seconds:
                self.fault = GraderFault(
                    f"This machine is too busy: in {waited:.0f} s the code got only "
                    f"{self.charged:.1f} s of the {self.seconds:g} s that it may use."
                )
        if self.cause and self._gives_traceback:
            self._ask_for_traceback()
        self._kill()

    def _judge(self, meter: Meter) -> Cause | None:
        meter.read(_TICK * self.waiting)
        self._resident = meter.usage.resident or self._resident
        if (step := (self._page[STEP], self._page[INDEX])) != self._step:
            self._step, self._step_began, self._resident_then = step, meter.charged, self._resident
        if self._scratch.is_overfull():
            return "disk"
        if self._resident > self._most_resident:
            return "memory"
        cause = self.overtime()
        if cause == "stuck" and self._resident - self._resident_then > self._memory / 4:
            return "memory"  # a growing list, whichever limit it reached first
        return cause

    def _ask_for_traceback(self) -> None:
        """Wait until the process has had a processor for the signal, however long that takes."""
        before = usage_of(self._pid) or Usage()
        if sys.platform == "win32":
            windows_event.signal(self._pid)
        else:
            with contextlib.suppress(OSError):
                os.kill(self._pid, signal.SIGUSR1)
        for tick in range(int(BACKSTOP_SECONDS / _TICK)):
            if self._done.wait(_TICK):
                return
            now = usage_of(self._pid) or before
            used, asleep = now.seconds - before.seconds, now.is_asleep
            if asleep or used > _TRACEBACK_SECONDS or asleep is None and tick > (5 if used else 60):
                return


def watch_command(
    process: "subprocess.Popen[Any]", scratch: ScratchFolder, seconds: float, memory_mb: int
) -> Watchdog:
    """Limit a confined program that a check started. Call `finish` on the result afterwards."""
    watchdog = _CommandWatchdog(process, scratch, seconds, memory_mb)
    watchdog.waiting = True
    watchdog.start_charging()
    watchdog.start()
    return watchdog


class _CommandWatchdog(Watchdog):
    """Watches a program that reports no progress, and that the check itself may reap."""

    def __init__(
        self, process: "subprocess.Popen[Any]", scratch: ScratchFolder, seconds: float,
        memory_mb: int,
    ) -> None:
        super().__init__(process.pid, process.kill, scratch, seconds, memory_mb)
        self._process = process
        self._spare = 450 * 2**20  # it is watched from before it loads Python and its libraries

    def _judge(self, meter: Meter) -> Cause | None:
        if self._process.returncode is not None:  # its id may pass to another process
            self.waiting = False
            return None
        self._page[EXCUSED] = waits_at_pipe(self._pid)  # for the check, that is
        return super()._judge(meter)
