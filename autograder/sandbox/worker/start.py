"""Where sandbox processes begin: as a warm process that forks workers, or as one worker."""

import builtins
import importlib
import json
import os
import pkgutil
import site
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from ..protocol.large_libraries import named_in
from ..protocol.requests import KINDS, Kind, Policy
from . import forker, like_linux, preload
from .actions import programs
from .channel import Line, leave
from .confine import Confinement
from .server import Server

_WARM_UPS = {"reading": "style_rules", "testing": "started_pytest"}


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
        if named_in(map(Path.read_bytes, Path(policy["folder"]).glob("**/*.py"))):
            policy["memory_mb"] += preload.ALLOWANCE_MB
        programs.run_as_command(confinement, policy, sys.argv[2:])
    elif role == "warm":
        kind, control = _become_one_kind()
        if kind in ("plain", *policy["expected"]) or control.recv(1, socket.MSG_PEEK):
            _warm_up(kind, policy, lambda: forker.serve(control, confinement, policy["base"]))
        leave(0)
    else:
        line = Line(os.dup(0), replies := os.dup(1))
        if sys.platform == "win32":
            like_linux.answer_the_watchdog(replies, policy["grader_pid"])
        preload.load(policy["libraries"])
        _warm_up(role, policy, lambda: Server(line).run(confinement))


def _sent_policy() -> Policy:
    """Wait for the policy of a warm process. End if the grader did not need one after all."""
    policy: Policy = json.loads(os.read(int(sys.argv[2]), 2**17) or leave(0))
    return policy


def _become_one_kind() -> tuple[Kind, socket.socket]:
    """Fork into one warm process for each kind of worker. Each keeps only its own line."""
    lines = {kind: socket.socket(fileno=int(number)) for kind, number in zip(KINDS, sys.argv[2:])}
    kind = next((kind for kind in KINDS[1:] if os.fork() == 0), KINDS[0])
    for other in lines.keys() - {kind}:
        lines[other].close()
    return kind, lines[kind]


def _warm_up(kind: Kind, policy: Policy, serve: Callable[[], object]) -> None:
    if kind != "plain":
        _load_actions(kind)
    if kind in _WARM_UPS:
        sys.modules[f"{__package__}.{kind}.{_WARM_UPS[kind]}"].warm_up(policy, serve)
    else:
        serve()


def _load_actions(folder: str) -> None:
    """Import a folder's modules now: a confined worker cannot read them."""
    package = importlib.import_module(f"{__package__}.{folder}")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
