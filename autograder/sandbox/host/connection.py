"""The grader's end of the line to one worker."""

import marshal
import math
import mmap
import os
import re
import secrets
import signal
from typing import NoReturn

from ...cases import codec
from ...feedback.problems import Cause, Frame, Raised, Stopped
from ...model.errors import GraderFault
from ..protocol import progress
from ..protocol.messages import Reply, parse, shaped
from ..protocol.process_usage import Usage, usage_of
from ..protocol.requests import Loading, Request, Setup
from . import machine
from .launcher import Process
from .scratch import ScratchFolder
from .watchdog import Watchdog

_JUNK_BYTES = 50_000_000
_JUNK_LINE = 100  # what a line counts for at least, so that a flood of empty ones ends too
_DUMPED_FRAME = re.compile(r'File "(.+)", line (\d{1,9}) in (\S+)')


class Worker:
    """One confined process. It is killed as soon as anything goes wrong with it."""

    def __init__(
        self, process: Process, scratch: ScratchFolder, seconds: float, memory_mb: int,
        loading: Loading, display: str | None,
    ) -> None:
        self._process, self._scratch, self.pid = process, scratch, process.pid
        self._marker = secrets.token_hex(8).encode()
        self._junk, self._junk_size = b"", 0
        self._closed = False
        self.layers: list[str] = []
        self.stopped: Stopped | GraderFault | None = None
        self._progress_path = scratch.path.with_name(secrets.token_hex(8))
        with open(os.open(self._progress_path, os.O_RDWR | os.O_CREAT, 0o600), "r+b", 0) as file:
            file.write(bytes(progress.BYTES))
            self._mapping = mmap.mmap(file.fileno(), progress.BYTES)
        self._page = memoryview(self._mapping).cast("q")
        self._page[progress.INDEX] = -1
        self.watchdog = Watchdog(process.pid, process.kill, scratch, seconds, memory_mb, self._page)
        self.watchdog.start()
        try:
            hello = self.exchange(Setup(
                **loading, folder=str(scratch.path), display=display,
                memory_mb=memory_mb, cpu_seconds=math.ceil(seconds) + 5,
                marker=self._marker.decode(), progress=str(self._progress_path),
            ))
        except Stopped as stop:
            raise GraderFault(f"A worker ended as it started: {stop.cause}") from None
        if hello.error:
            self.close()
            raise GraderFault(f"A worker could not be set up: {hello.error.message}")
        self.layers = shaped(hello.value["raw"], list[str])
        self.watchdog.start_charging(has_window=bool(display))

    def exchange(self, message: Setup | Request) -> Reply:
        """Send a message and wait for the next one."""
        if self.stopped:
            raise self.stopped
        data = marshal.dumps(dict(message))
        self.watchdog.waiting = True
        try:
            try:
                self._process.send(len(data).to_bytes(4, "big") + data)
            except OSError:  # it died, and reading will tell how
                pass
            reply = self._receive()
            if fault := self._full_disk():  # student code may have met it and said nothing
                raise fault
        except (Stopped, GraderFault) as stop:
            self.stop(stop)
        except BaseException:  # such as a check's own alarm; the line is now out of step
            self.stopped = Stopped("slow")
            self.close()
            raise
        self.watchdog.waiting = False
        return reply

    def stop(self, reason: Stopped | GraderFault) -> NoReturn:
        """End the worker, and fail this and every later exchange with `reason`."""
        self.stopped = reason
        self.close()
        raise reason

    def close(self) -> None:
        """Kill the worker."""
        if not self._closed:
            self._closed = True
            self.watchdog.finish()
            self._process.kill()
            self._process.release()
            self._page.release()
            self._mapping.close()
            self._progress_path.unlink(missing_ok=True)

    def _full_disk(self) -> GraderFault | None:
        fault = machine.full_disk(self._scratch.path)
        return None if fault and self._scratch.is_overfull() else fault

    def _receive(self) -> Reply:
        while True:
            try:
                line = self._process.replies.readline(codec.TABLE_MESSAGE_BYTES)
            except OSError:
                line = b""
            if not line:
                raise self._why_it_ended()
            if line.startswith(self._marker):
                if not codec.fits(line):
                    raise Stopped("size")
                if not line.endswith(b"\n") or self.watchdog.cause:
                    continue  # it is being killed
                reply = parse(line[len(self._marker):])
                if reply.kind == "halt":
                    why = reply.error or Raised("")
                    raise Stopped(shaped(why.kind, Cause), why.frames, self._page[progress.INDEX])
                self._junk, self._junk_size = b"", 0
                return reply
            self._junk = self._junk[-20_000:] + line
            self._junk_size += max(len(line), _JUNK_LINE)
            if self._junk_size > _JUNK_BYTES:
                raise Stopped("output", index=self._page[progress.INDEX])

    def _why_it_ended(self) -> Stopped | GraderFault:
        self.watchdog.finish()
        ended_by_others = not self.watchdog.cause and (usage_of(self.pid) or Usage()).is_ending
        self._process.kill()
        if fault := self.watchdog.fault or self._full_disk():
            return fault
        dump = self._junk.decode(errors="replace")
        code = self._process.exit_code()
        crashed = "Fatal Python error" in dump or code < 0
        # The system's own limit on computing ends a worker whose watchdog got no turn.
        cause = self.watchdog.cause or self.watchdog.overtime() or ("crash" if crashed else "exit")
        # Under seccomp, student code can send no signal.
        if cause == "crash" and ended_by_others and "seccomp" in self.layers and (
            -code in (signal.SIGKILL, signal.SIGTERM)
        ):
            return GraderFault("The system ended a worker. This machine may be out of memory.")
        start = f"{self._scratch.path}{os.sep}"
        frames: list[Frame] = [
            (path[len(start):], int(line), function)
            for path, line, function in _DUMPED_FRAME.findall(dump)
            if path.startswith(start)
        ]
        limit = self.watchdog.seconds
        if cause == "stuck":
            limit = min(limit, self.watchdog.call_seconds)
        return Stopped(cause, tuple(reversed(frames)), self._page[progress.INDEX], limit)
