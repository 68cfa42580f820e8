"""Starts the old script confined, and ends every process that it leaves behind."""

import contextlib
import json
import os
import select
import signal
import sys
import time
from typing import Any, NoReturn

from ...protocol.process_usage import ProcessTree
from . import isolation


def main() -> None:
    """Follow the plan on the command line. A byte of input, or its end, stops the script."""
    plan = json.loads(sys.argv[1])
    os.set_inheritable(plan["report"], False)
    try:
        isolation.adopt_orphans()
        if plan["namespaces"]:
            isolation.enter_namespaces()
    except OSError as error:
        _give_up(plan, error)
    child = os.fork()
    if child == 0:
        _start(plan)
    os.close(plan["report"])
    grader_is_gone = _wait(child)
    _end_the_rest(child)
    if grader_is_gone:
        from ...protocol import folders  # slow to import, and seldom needed

        folders.empty(plan["base"])
        os.rmdir(plan["base"])
    os._exit(0)


def _start(plan: dict[str, Any]) -> NoReturn:
    try:
        os.setsid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        if plan["namespaces"]:
            isolation.change_root(plan["base"], plan["readable"])
            # A namespace's first process ignores signals, so the script must be the second.
            if script := os.fork():
                os.close(plan["report"])
                while os.wait()[0] != script:
                    pass
                os._exit(0)
        layers = isolation.confine(plan)
        os.chdir(plan["root"])
        for number in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT):
            signal.signal(number, signal.SIG_DFL)
        with open("../.grader/layers", "w") as file:  # the watcher makes up for what is missing
            file.write(" ".join(layers))
        os.write(plan["report"], json.dumps(layers).encode())
        # The shell reads the #! line, and runs a script that has none.
        os.execve("/bin/sh", ["sh", "-c", 'exec "$0"', f"{plan['root']}/run_autograder"],
                  plan["environment"])
    except BaseException as error:
        _give_up(plan, error)


def _give_up(plan: dict[str, Any], error: BaseException) -> NoReturn:
    os.write(plan["report"], f"{type(error).__name__}: {error}".encode())
    os._exit(1)


def _wait(child: int) -> bool:
    """Wait for the script's end or the grader's word. Say whether the grader itself ended."""
    endings, bell = os.pipe()
    os.set_blocking(bell, False)
    signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while (ended := os.waitpid(-1, os.WNOHANG)[0]) != child:
        if ended:
            continue
        if 0 in select.select([0, endings], [], [])[0]:
            os.kill(child, signal.SIGKILL)
            return not os.read(0, 1)
        os.read(endings, 4096)
    return False


def _end_the_rest(group: int) -> None:
    with contextlib.suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    tree = ProcessTree(os.getpid())
    with contextlib.suppress(ChildProcessError):
        while True:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            for pid, usage in tree.members().items():
                if pid != os.getpid() and usage.group not in (0, os.getpgrp()):
                    with contextlib.suppress(OSError):
                        os.killpg(usage.group, signal.SIGKILL)
            time.sleep(0.002)
