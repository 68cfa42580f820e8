"""Where sandbox processes begin: as a warm process that forks workers, or as one worker."""

import builtins
import contextlib
import gc
import importlib
import json
import os
import pkgutil
import signal
import site
import socket
import sys
import traceback
from pathlib import Path

from ..protocol import folders
from ..protocol.libraries import named_in
from ..protocol.requests import Policy
from . import libraries, server
from .actions import scripts
from .confine import Confinement


def main() -> None:
    """Play the part that the policy on the command line names."""
    policy: Policy = json.loads(sys.argv[1])
    role = policy["role"]
    gc.set_threshold(50_000)  # imports make much that lasts, and little garbage
    # Python started without `site`. pyflakes notes the built-in names when it is imported.
    site.setcopyright()
    site.sethelper()
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    _load_actions("actions")
    confinement = Confinement(policy)
    libraries.configure()
    if role == "command":
        if named_in(map(Path.read_bytes, Path(policy["room"]).glob("**/*.py"))):
            policy["memory_mb"] += libraries.ALLOWANCE_MB
        scripts.run_as_command(confinement, policy, sys.argv[2:])
    elif role == "warm":
        # One line for each kind of worker arrives as standard input and output.
        has_tools = os.fork() == 0
        control = socket.socket(fileno=os.dup(int(has_tools)))
        for standard in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), standard)
        if has_tools:
            _load_actions("tools")
            if policy["warm_up"]:
                importlib.import_module(f"{__package__}.tools.measuring").warm_up()
        gc.freeze()
        _fork_on_request(control, confinement, policy["base"])
    else:
        if role == "tools":
            _load_actions("tools")
        reading, writing = os.dup(0), os.dup(1)
        libraries.load(policy["libraries"])
        server.run(reading, writing, confinement)


def _load_actions(folder: str) -> None:
    """Import a folder's modules now: a confined worker cannot read them."""
    package = importlib.import_module(f"{__package__}.{folder}")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")


def _fork_on_request(control: socket.socket, confinement: Confinement, base: str) -> None:
    """Serve the grader until it closes the line or dies, then leave nothing behind."""
    children = set()
    leave = os._exit  # a worker replaces the one in `os`
    try:
        while True:
            request, descriptors, _, _ = socket.recv_fds(control, 256, 1)
            if not request:
                break
            if descriptors:
                # A library may start threads, which no layer would hold. A fork has none of them.
                libraries.load(request.decode().split()[1:])
                try:
                    pid = os.fork()
                except OSError as error:
                    pid = -(error.errno or 1)
                if pid == 0:
                    try:
                        control.close()
                        os.setsid()
                        server.run(descriptors[0], descriptors[0], confinement)
                    finally:
                        leave(1)
                os.close(descriptors[0])
                if pid > 0:
                    children.add(pid)
                control.send(b"%d" % pid)
            else:
                children.remove(int(request))
                status = os.waitpid(int(request), 0)[1]
                control.send(b"%d" % os.waitstatus_to_exitcode(status))
    except ConnectionError:
        pass
    except BaseException:  # the grader lives on, and starts another warm process
        traceback.print_exc()
        base = ""
    finally:
        for pid in children:
            with contextlib.suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        with contextlib.suppress(OSError):
            folders.empty(base)
            os.rmdir(base)
        leave(0)
