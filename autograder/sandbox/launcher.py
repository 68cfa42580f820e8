"""Starts worker processes: by a fork of a warm process on Linux, afresh elsewhere."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Protocol

from ..model.errors import GraderFault
from ..protocol.requests import Policy
from .machine import own_work

# The package's folder is on the path only for a moment: its neighbours may hold answers.
_BOOTSTRAP = """import sys
sys.path[:] = {path!r} + [{parent!r}]
import autograder
sys.path.pop()
from autograder.worker.start import main
main()"""
_this_thread = threading.local()
_Warm = tuple["subprocess.Popen[bytes]", list[socket.socket]]
_started_early: list[_Warm] = []


@contextlib.contextmanager
def own_process() -> Iterator[None]:
    """Mark processes started here as the grader's own, which the guard on checks lets pass."""
    _this_thread.own = True
    try:
        yield
    finally:
        _this_thread.own = False


def starting_own_process() -> bool:
    """Say whether this thread is inside `own_process`."""
    return bool(getattr(_this_thread, "own", False))


def library_path() -> list[str]:
    """Return the folders of the installed libraries, which are all that a worker can import."""
    pytest_spec = find_spec("pytest")
    installed = Path(str(pytest_spec and pytest_spec.origin)).parents[1]
    standard = Path(os.__file__).parent
    return [
        entry for entry in sys.path
        if Path(entry).name in ("site-packages", "dist-packages", "lib-dynload", "DLLs")
        or Path(entry) in (installed, standard)
    ]


def command(policy: Policy | None) -> list[str]:
    """Return the command line of a sandbox process. A warm one is sent its policy later."""
    bootstrap = _BOOTSTRAP.format(path=library_path(), parent=str(Path(__file__).parents[2]))
    # In a venv on Windows, sys.executable only starts another process, which we could not watch.
    python = getattr(sys, "_base_executable") if sys.platform == "win32" else sys.executable
    return [python, "-S", "-c", bootstrap, json.dumps(policy)]


def environment() -> dict[str, str]:
    """Return an environment with nothing in it but what Python needs to start."""
    needed = ("LD_LIBRARY_PATH", "SYSTEMROOT", "USERPROFILE", "WINDIR")  # matplotlib: the last two
    kept = {key: os.environ[key] for key in needed if key in os.environ}
    return {**kept, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MALLOC_ARENA_MAX": "1"}


def start_early() -> None:
    """Let the next Launcher's warm process load its code while this one loads its own."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # the Launcher tries again, and says what is wrong
            _started_early.append(_start_warm())


def _start_warm() -> _Warm:
    """Start a process, with a line for each kind of worker as its standard input and output."""
    ours, theirs = zip(*(socket.socketpair(type=socket.SOCK_SEQPACKET) for _ in range(2)))
    with theirs[0], theirs[1], own_process():
        return subprocess.Popen(
            command(None), env=environment(), cwd="/", stdin=theirs[0].fileno(),
            stdout=theirs[1].fileno(), start_new_session=True,
        ), list(ours)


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
    """Makes workers: plain ones, and heavier ones that have coverage and flake8."""

    def __init__(self, policy: Policy, usual_libraries: frozenset[str]) -> None:
        self._policy, self._usual = policy, usual_libraries
        self._holds_unusual = False
        self._warm: subprocess.Popen[bytes] | None = None
        self._forkers: list[_Forker] = []
        self.warm_up()

    def warm_up(self) -> None:
        """Start the two warm processes, unless they are there and well. No worker may be alive."""
        if sys.platform != "linux" or "fork" in self._policy["without"]:
            return
        spoiled = self._holds_unusual or any(forker.failed for forker in self._forkers)
        if not self._warm or self._warm.poll() is not None or spoiled:
            self.close()
            with own_work():
                self._warm, lines = _started_early.pop() if _started_early else _start_warm()
                self._forkers, self._holds_unusual = list(map(_Forker, lines)), False
                lines[0].send(json.dumps({**self._policy, "role": "warm"}).encode())

    def start(self, tools: bool, libraries: frozenset[str]) -> Process:
        """Return a new worker that has loaded `libraries` and has run no student code."""
        if self._forkers:
            self._holds_unusual |= not libraries <= self._usual
            return self._forkers[tools].fork(sorted(libraries))
        return _Spawned(command({
            **self._policy, "role": "tools" if tools else "plain", "libraries": sorted(libraries),
        }))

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
