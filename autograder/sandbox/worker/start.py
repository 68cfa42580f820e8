"""Where sandbox processes begin: as a warm process that forks workers, or as one worker."""

import builtins
import importlib
import json
import os
import pkgutil
import site
import socket
import sys
from pathlib import Path

from ..protocol.large_libraries import named_in
from ..protocol.requests import Policy
from . import forker, like_linux, preload
from .actions import programs
from .channel import Line, leave
from .confine import Confinement
from .server import Server


def main() -> None:
    """Play the part that the policy names."""
    # Python started without `site`. pyflakes notes the built-in names when it is imported.
    site.setcopyright()
    site.sethelper()
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    _load_actions("actions")
    policy: Policy = json.loads(sys.argv[1]) or _sent_policy()
    role = policy["role"]
    confinement = Confinement(policy)
    preload.configure()
    like_linux.install()
    if role == "command":
        if named_in(map(Path.read_bytes, Path(policy["room"]).glob("**/*.py"))):
            policy["memory_mb"] += preload.ALLOWANCE_MB
        programs.run_as_command(confinement, policy, sys.argv[2:])
    elif role == "warm":
        # One line for each kind of worker arrives as standard input and output.
        has_tools = os.fork() == 0
        control = socket.socket(fileno=os.dup(int(has_tools)))
        for standard in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), standard)
        if has_tools:
            if not policy["expects_tools"] and not control.recv(1, socket.MSG_PEEK):
                leave(0)
            _load_actions("tools")
            importlib.import_module(f"{__package__}.tools.measuring").warm_up(policy["base"])
        forker.serve(control, confinement, policy["base"])
    else:
        if role == "tools":
            _load_actions("tools")
        server = Server(Line(os.dup(0), replies := os.dup(1)))
        if sys.platform == "win32":
            like_linux.answer_the_watchdog(replies, policy["grader_pid"])
        preload.load(policy["libraries"])
        server.run(confinement)


def _sent_policy() -> Policy:
    """Wait for the policy of a warm process. End if the grader did not need one after all."""
    policy: Policy = json.loads(os.read(0, 2**16) or leave(0))
    return policy


def _load_actions(folder: str) -> None:
    """Import a folder's modules now: a confined worker cannot read them."""
    package = importlib.import_module(f"{__package__}.{folder}")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
