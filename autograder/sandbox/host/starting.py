"""How a sandbox process is started. This imports little, so that the first can start early."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from ..protocol.requests import KINDS, Policy

# The package's folder is on the path only for a moment: its neighbours may hold answers.
_BOOTSTRAP = """import gc, sys
gc.set_threshold(50_000)  # imports make much that lasts, and little garbage
sys.path[:] = {path!r} + [{parent!r}]
import autograder
sys.path.pop()
from autograder.sandbox.worker.start import main
main()"""
_this_thread = threading.local()
Warm = tuple["subprocess.Popen[bytes]", list[socket.socket]]
_started_early: list[Warm] = []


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
    bootstrap = _BOOTSTRAP.format(path=library_path(), parent=str(Path(__file__).parents[3]))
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


def warm_process() -> Warm:
    """Return the warm process that was started early, or else a new one."""
    return _started_early.pop() if _started_early else _start_warm()


def _start_warm() -> Warm:
    """Start a process, with a line for each kind of worker."""
    ours, theirs = zip(*(socket.socketpair(type=socket.SOCK_SEQPACKET) for _ in KINDS))
    numbers = [line.fileno() for line in theirs]
    try:
        with own_process():
            return subprocess.Popen(
                [*command(None), *map(str, numbers)], env=environment(), cwd="/", pass_fds=numbers,
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, start_new_session=True,
            ), list(ours)
    finally:
        for line in theirs:
            line.close()
