"""Runs a student's file as a program."""

import builtins
import io
import os
import runpy
import sys
from typing import Any

from ...protocol import actions
from ..confine import Confinement
from ..console import PRINT_BYTES
from ..server import Encoded, Server, as_data, performs


@performs(actions.RUN_SCRIPT)
def run(server: Server, file: str, typed: str, args: tuple[str, ...]) -> Encoded:
    """Run `file` as `python file args` would. Return its exit code and any uncaught error."""
    server.keyboard.source = io.StringIO(typed)
    sys.argv = [file, *args]
    code, problem = 0, None
    try:
        runpy.run_path(os.path.join(server.loader.room, file), run_name="__main__")
    except SystemExit as leaving:
        if isinstance(leaving.code, int | None):
            code = int(leaving.code or 0) % 256
        else:
            print(leaving.code, file=sys.stderr)
            code = 1
    except BaseException as error:
        code, problem = 1, server.describe(error)
    return as_data([code, problem])


def run_as_command(confinement: Confinement, policy: dict[str, Any], args: list[str]) -> None:
    """Stand in for the `python` of a check's own subprocess call, on that call's pipes."""
    room = policy["room"]
    os.environ.update(HOME=room, TMPDIR=room)
    confinement.apply(room, policy["memory_mb"], policy["cpu_seconds"])
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Capped()), "utf-8", line_buffering=True)
    sys.path.insert(0, room)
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
        if self._written > PRINT_BYTES:
            os._exit(1)
        return super().write(data)
