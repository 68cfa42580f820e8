"""Runs a student's file as a program."""

import atexit
import builtins
import contextlib
import gc
import io
import os
import runpy
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ....feedback.accidents import keep_the_seed
from ....feedback.problems import Cause
from ...protocol import actions, script_actions
from ...protocol.requests import Policy
from ...protocol.script_actions import Recording
from .. import no_display
from ..confine import Confinement
from ..console import PRINT_BYTES
from ..server import Raw, Server, performs
from ..terminal import Terminal

_GLIMPSE = 20_000  # bytes that are kept of a flood of output
_BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)


@performs(actions.RUN_SCRIPT)
def run(server: Server, file: str, typed: str, args: tuple[str, ...]) -> None:
    """Run `file` as `python file args` would. Answer with its exit code and any uncaught error."""

    def answer(ended: Recording) -> None:
        if ended.halted:
            server.halt(ended.halted, list(ended.frames))
        for screen, text in zip(server.screens, (ended.output, ended.errors)):
            screen.stream.write(text)
        server.answer(Raw([ended.exit_code, ended.raised]))

    _Program(server, typed.encode(), -1, answer).run(file, args)


@performs(script_actions.RECORD)
def record(server: Server, file: str, typed: bytes, watch: int) -> None:
    """Run `file` as `python file` would, and answer with all that happened."""
    server.loader.forgiving = False
    keep_the_seed()
    _Program(server, typed, watch, lambda ended: server.answer(Raw(ended))).run(file, ())


class _Program:
    """A program's life. The worker answers and ends with it, as `python` ends."""

    def __init__(
        self, server: Server, typed: bytes, watch: int, answer: Callable[[Recording], None]
    ) -> None:
        self._server, self._answer = server, answer
        self._frames: Any = ()
        self._terminal = Terminal(typed, self._halt, watch, self._note_place)

    def run(self, file: str, args: tuple[str, ...]) -> NoReturn:
        path = os.path.join(self._server.loader.room, file)
        sys.argv = [file, *args]
        sys.path.insert(0, os.path.dirname(path))
        setattr(os, "_exit", self._leave_at_once)
        if "DISPLAY" not in os.environ:
            no_display.install()
        code = 0
        try:
            _run_as_main(path)
        except SystemExit as leaving:
            if isinstance(leaving.code, int | None):
                code = int(leaving.code or 0)
            else:
                with contextlib.suppress(Exception):
                    print(leaving.code, file=sys.stderr)
                code = 1
        except BaseException as error:
            self._terminal.flush()
            self._end(1, self._server.describe(error))
        self._shut_down()
        self._end(code)

    def _shut_down(self) -> None:
        """Do what Python does after a program's last line."""
        getattr(threading, "_shutdown")()  # waits for the program's threads
        atexit._run_exitfuncs()
        _flush_open_files()
        for name in ("__main__", *self._server.loader.modules):
            sys.modules.pop(name, None)
        gc.collect()  # runs each __del__, and closes each file
        _flush_open_files()
        self._terminal.flush()

    def _leave_at_once(self, status: int = 0) -> NoReturn:
        self._terminal.flush()
        self._end(status)

    def _note_place(self) -> None:
        stack = traceback.walk_stack(sys._getframe())
        self._frames = self._server.loader.own_frames(stack)[::-1][-100:]

    def _halt(self, cause: Cause) -> NoReturn:
        if cause != "asking":
            self._note_place()
        self._end(1, halted=cause)

    def _end(self, code: int, raised: Any = None, halted: Cause | None = None) -> NoReturn:
        terminal = self._terminal
        halted = halted or ("output" if terminal.is_flooded() else None)
        most = _GLIMPSE if halted else PRINT_BYTES
        # A real terminal would have waited at the first read too many.
        turns = terminal.turns(terminal.printed_when_dry if halted == "asking" else most)
        self._answer(Recording(turns, terminal.errors(most), code % 256, raised, halted,
                               self._frames, terminal.empty_reads > 0))
        self._server.halt("exit")


def _run_as_main(path: str) -> None:
    # Not by runpy, which takes __main__ away before the program's threads and atexit have run.
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins, __annotations__={})
    exec(compile(Path(path).read_bytes(), path, "exec", dont_inherit=True), vars(main))


def _flush_open_files() -> None:
    """The collector may close a file before the text that lies buffered above it."""
    for found in gc.get_objects():
        if type(found) in _BUFFERED:
            with contextlib.suppress(Exception):
                found.flush()


def run_as_command(confinement: Confinement, policy: Policy, args: list[str]) -> None:
    """Stand in for the `python` of a check's own subprocess call, on that call's pipes."""
    room = policy["room"]
    os.environ.update(HOME=room, TMPDIR=room)
    confinement.apply(room, policy["memory_mb"], policy["cpu_seconds"])
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Capped()), "utf-8", newline="\n",
                                  line_buffering=True)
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
