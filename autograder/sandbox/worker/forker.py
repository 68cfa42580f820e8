"""A warm process: it has done all that every worker would, and forks one on request."""

import _thread
import contextlib
import ctypes
import gc
import os
import signal
import socket
import traceback
from typing import NoReturn

from ..protocol import folders
from . import preload
from .channel import Line, leave
from .confine import Confinement
from .server import Server


def serve(control: socket.socket, confinement: Confinement, base: str) -> NoReturn:
    """Serve the grader until it closes the line or dies, then leave nothing behind."""
    children: set[int] = set()
    try:
        with contextlib.suppress(ConnectionError):
            _fork_on_request(control, confinement, children)
    except BaseException:  # the grader lives on with its folders, and starts another warm process
        traceback.print_exc()
        base = ""
    for pid in children:
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    with contextlib.suppress(OSError):
        folders.empty(base)
        os.rmdir(base)
    leave(0)


def _fork_on_request(control: socket.socket, confinement: Confinement, children: set[int]) -> None:
    # Each page of memory that a worker touches must be copied, so all that can be is made here.
    place = os.dup(control.fileno())  # where each worker puts its own line
    server = Server(Line(place, place))
    # With no other thread, Python's repairs after a fork have nothing to repair.
    plain_fork = ctypes.PyDLL(None, use_errno=True).fork
    gc.freeze()
    while True:
        request, descriptors, _, _ = socket.recv_fds(control, 256, 1)
        if not request:
            return
        if not descriptors:
            children.remove(int(request))
            control.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(int(request), 0)[1]))
            continue
        if request != b"fork":
            # A library may start threads, which no layer would hold. A fork has none of them.
            preload.load(request.decode().split()[1:])
            gc.freeze()
        pid = os.fork() if _thread._count() else plain_fork()
        if pid == 0:
            try:
                os.close(control.detach())
                os.dup2(descriptors[0], place)
                os.close(descriptors[0])
                os.setpgid(0, 0)
                server.run(confinement)
            finally:
                leave(1)
        os.close(descriptors[0])
        if pid > 0:
            children.add(pid)
        control.send(b"%d" % (pid if pid > 0 else -ctypes.get_errno()))
