"""Starts worker processes: by a fork of a warm process on Linux, afresh elsewhere."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from typing import IO, Protocol

from ...model.errors import GraderFault
from ..protocol.requests import KINDS, Kind, Policy
from .machine import own_work
from .starting import command, environment, own_process, warm_process


class Process(Protocol):
    """A running worker and the line to it."""

    pid: int
    replies: IO[bytes]

    def send(self, data: bytes) -> None:
        """Write to the worker."""

    def kill(self) -> None:
        """End the worker, and wake whoever waits for it. Any thread may call this."""

    def exit_code(self) -> int:
        """Wait for the end."""

    def release(self) -> None:
        """Give back what the ended worker held."""


class Launcher:
    """Makes workers of each kind."""

    def __init__(self, policy: Policy, usual_libraries: frozenset[str]) -> None:
        self._policy, self._usual = policy, usual_libraries
        self._holds_unusual = False
        self._warm: subprocess.Popen[bytes] | None = None
        self._forkers: list[_Forker] = []
        self.warm_up()

    def needs_restart(self) -> bool:
        """Say whether the warm processes must be replaced before another grading."""
        has_ended = self._warm is not None and self._warm.poll() is not None
        return has_ended or self._holds_unusual or any(forker.failed for forker in self._forkers)

    def warm_up(self) -> None:
        """Start a warm process for each kind, in place of earlier ones. No worker may live."""
        if sys.platform == "linux" and "fork" not in self._policy["without"]:
            self.close()
            with own_work():
                self._warm, lines = warm_process()
                self._forkers, self._holds_unusual = list(map(_Forker, lines)), False
                lines[0].send(json.dumps({**self._policy, "role": "warm"}).encode())

    def start(self, kind: Kind, libraries: frozenset[str]) -> Process:
        """Return a new worker that has loaded `libraries` and has run no student code."""
        if self._forkers:
            self._holds_unusual |= not libraries <= self._usual
            return self._forkers[KINDS.index(kind)].fork(sorted(libraries))
        return _Spawned(command({**self._policy, "role": kind, "libraries": sorted(libraries)}))

    def close(self) -> None:
        """End the warm processes."""
        if self._warm and self._warm.returncode is None:
            os.killpg(self._warm.pid, signal.SIGKILL)
            self._warm.wait()
        for forker in self._forkers:
            forker.line.close()


class _Forker:
    """The line to one warm process."""

    def __init__(self, line: socket.socket) -> None:
        self.line = line
        self.failed = False
        self.unreaped: list[int] = []
        self._lock = threading.RLock()

    def fork(self, libraries: list[str]) -> Process:
        ours, theirs = socket.socketpair()
        with theirs, self._lock:
            pid = self.ask(" ".join(["fork", *libraries]).encode(), [theirs.fileno()])
            if pid < 0:
                ours.close()
                raise OSError(-pid, os.strerror(-pid))
            while len(self.unreaped) > 2:  # the latest may still be on their way out
                self.ask(b"%d" % self.unreaped.pop(0))
        return _Forked(self, pid, ours)

    def ask(self, request: bytes, descriptors: list[int] | None = None) -> int:
        """Ask for a fork, or for the exit code of one."""
        with self._lock:
            try:
                socket.send_fds(self.line, [request], descriptors or [])
                return int(self.line.recv(64))
            except (OSError, ValueError) as error:
                self.failed = True
                raise GraderFault("The sandbox is not running; any error is above.") from error


class _Forked:
    def __init__(self, forker: _Forker, pid: int, line: socket.socket) -> None:
        self._forker, self.pid, self._line = forker, pid, line
        self._code: int | None = None
        self.replies: IO[bytes] = open(line.fileno(), "rb", 2**16, closefd=False)

    def send(self, data: bytes) -> None:
        self._line.sendall(data)

    def kill(self) -> None:
        # Until it is reaped the id cannot pass to another process.
        for kill in (os.kill, os.killpg) if self._code is None else ():
            with contextlib.suppress(OSError):
                kill(self.pid, signal.SIGKILL)
        with contextlib.suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)

    def exit_code(self) -> int:
        self._code = self._forker.ask(b"%d" % self.pid)
        return self._code

    def release(self) -> None:
        if self._code is None:
            self._forker.unreaped.append(self.pid)  # later, when waiting costs no time
        self.replies.close()
        self._line.close()


class _Spawned:
    def __init__(self, arguments: list[str]) -> None:
        with own_process():
            self._process = subprocess.Popen(
                arguments, env=environment(), start_new_session=True,
                stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            )
        assert self._process.stdin and self._process.stdout
        self.pid, self.replies = self._process.pid, self._process.stdout
        self._requests = self._process.stdin

    def send(self, data: bytes) -> None:
        self._requests.write(data)
        self._requests.flush()

    def kill(self) -> None:
        if sys.platform != "win32" and self._process.returncode is None:
            with contextlib.suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
        self._process.kill()

    def exit_code(self) -> int:
        return self._process.wait()

    def release(self) -> None:
        with contextlib.suppress(OSError), self._process:
            pass
