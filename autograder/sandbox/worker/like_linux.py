"""Makes a worker on Windows or macOS act as it does on Gradescope, for the same grade."""

import _thread
import builtins
import importlib.machinery
import io
import os
import sys
import traceback
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from .channel import leave

_open = open


def install() -> None:
    """Ready this process, before student code runs."""
    if sys.platform != "linux":
        sys.meta_path.insert(0, SimpleNamespace(find_spec=_find_tk))
    if sys.platform == "win32":
        for module in (builtins, io):
            setattr(module, "open", staticmethod(_open_with_lf))  # never a bound method
        os.linesep = "\n"
        for stream in (sys.stdout, sys.stderr):
            getattr(stream, "reconfigure")(newline="\n")


def _open_with_lf(
    file: Any, mode: str = "r", buffering: int = -1, encoding: str | None = None,
    errors: str | None = None, newline: str | None = None, *args: Any, **options: Any,
) -> Any:
    if newline is None and set(mode).isdisjoint("rb"):
        newline = "\n"
    return _open(file, mode, buffering, encoding, errors, newline, *args, **options)


def _find_tk(name: str, path: Any = None, *_: object) -> importlib.machinery.ModuleSpec | None:
    """Keep tkinter from opening a window on the instructor's screen, and waiting there."""
    spec: Any = name == "tkinter" and importlib.machinery.PathFinder.find_spec(name, path)
    if not spec or not spec.loader:
        return None
    load = spec.loader.exec_module

    def load_and_close(module: ModuleType) -> None:
        def refuse(*_: object) -> NoReturn:
            raise module.TclError("no display name and no $DISPLAY environment variable")

        load(module)
        if module._tkinter.__spec__:  # or it is the stand-in of no_display.py
            module._tkinter.create = refuse

    spec.loader.exec_module = load_and_close
    found: importlib.machinery.ModuleSpec = spec
    return found


if sys.platform == "win32":
    import _winapi

    from ..protocol.windows_event import event_of

    def answer_the_watchdog(descriptor: int, grader_pid: int) -> None:
        """Write the main thread's stack when asked, as faulthandler would. End with the grader."""
        main, asked = _thread.get_ident(), event_of(os.getpid())
        grader = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, grader_pid)

        def listen() -> None:
            if _winapi.WaitForMultipleObjects([asked, grader], False, _winapi.INFINITE) == 0:
                os.write(descriptor, "".join(
                    f'\nFile "{frame.f_code.co_filename}", line {line} in {frame.f_code.co_name}\n'
                    for frame, line in traceback.walk_stack(sys._current_frames()[main])
                ).encode(errors="replace"))
            leave(1)

        _thread.start_new_thread(listen, ())  # one that `threading` does not list
