"""Runs a student's file as a program, for a check that judges the run by itself."""

import io
import os
import runpy
import sys
from typing import Any

from ....cases.case import Case
from ....cases.perform import Performer
from ....cases.streams import MOST_PRINTED
from ...protocol import actions
from ...protocol.requests import Policy
from ..confine import Confinement
from ..server import Raw, Server, performs


@performs(actions.RUN_SCRIPT)
def run(server: Server, file: str, typed: str, args: tuple[str, ...]) -> Raw:
    """Run `file` as `python file args` would. Return its exit code and any uncaught error."""
    with Performer(
        server.loader.folder, watch_files=False, descriptors=True, as_it_is=True,
        budget=MOST_PRINTED, on_error=server.describe, give_up=lambda _, cause: server.halt(cause),
    ) as performer:
        seen = performer.observe(Case.of_program(file, typed, args))
    if seen.stop:
        server.halt(seen.stop.cause, list(seen.stop.frames))
    for screen, text in zip(server.screens, (seen.last.printed, seen.last.errors)):
        screen.stream.write(text)
    return Raw([1 if seen.last.raised else seen.last.exit_code, seen.last.raised])


def run_as_command(confinement: Confinement, policy: Policy, args: list[str]) -> None:
    """Stand in for the `python` of a check's own subprocess call, on that call's pipes."""
    folder = policy["folder"]
    os.environ.update(HOME=folder, TMPDIR=folder)
    confinement.apply(folder, policy["memory_mb"], policy["cpu_seconds"])
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Capped()), "utf-8", newline="\n",
                                  line_buffering=True)
    sys.path.insert(0, folder)
    if args[0] == "-c":
        sys.argv = ["-c", *args[2:]]
        exec(args[1], {"__name__": "__main__"})
    elif args[0] == "-m":
        sys.argv = args[1:]
        runpy.run_module(args[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = args
        runpy.run_path(args[0], run_name="__main__")


class _Capped(io.FileIO):
    """Standard output that ends an endless printer before the reader runs out of memory."""

    def __init__(self) -> None:
        super().__init__(1, "w", closefd=False)
        self._written = 0

    def write(self, data: Any) -> int:
        self._written += len(data)
        if self._written > MOST_PRINTED:
            os._exit(1)
        return super().write(data)
