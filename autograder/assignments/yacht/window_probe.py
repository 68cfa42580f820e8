"""Runs yachtgui.py in the sandbox, and reports what its window shows. It judges nothing."""

import importlib
import os
import runpy
import signal
import sys
import tkinter
import traceback
from collections.abc import Iterator
from types import FrameType, TracebackType
from typing import Any

from game_probe import STUDENT_FILES, load_dice, stack, student_frames

LOOK_MILLISECONDS = 5
PULSE_SECONDS = 0.25
GAME_FILES = (*STUDENT_FILES, "button.py", "cdieview.py")
PAUSES = (tkinter.Misc.after.__code__, tkinter.Misc.update_idletasks.__code__)  # deaf to clicks


def run(player: Any, frozen_seconds: float) -> None:
    """Run the program. Call `player.look` whenever its window handles events."""
    load_dice(player.face)
    watcher = Watcher(player, frozen_seconds)
    start = tkinter.Tk.__init__

    def watched_start(root: tkinter.Tk, *args: Any, **options: Any) -> None:
        start(root, *args, **options)
        watcher.watch(root)

    setattr(tkinter.Tk, "__init__", watched_start)
    setattr(tkinter.Tk, "report_callback_exception", watcher.report_error)
    signal.signal(signal.SIGALRM, watcher.pulse)
    signal.setitimer(signal.ITIMER_REAL, PULSE_SECONDS, PULSE_SECONDS)
    try:
        runpy.run_path(os.path.abspath("yachtgui.py"), run_name="__main__")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def has_method(name: str) -> bool:
    """Say whether the running program's GraphicsInterface has a method."""
    return hasattr(getattr(sys.modules["__main__"], "GraphicsInterface", None), name)


class Watcher:
    """Looks at the window from a timer, which runs however the program waits for clicks."""

    def __init__(self, player: Any, frozen_seconds: float) -> None:
        self._player, self._frozen_seconds = player, frozen_seconds
        self._roots: list[tkinter.Tk] = []
        self._last_update: FrameType | None = None
        self._blind_seconds = 0.0

    def watch(self, root: tkinter.Tk) -> None:
        self._roots.append(root)
        if len(self._roots) == 1:
            root.tk.createtimerhandler(LOOK_MILLISECONDS, self._look)

    def report_error(self, kind: type, error: BaseException, trace: TracebackType) -> None:
        self._player.error(kind.__name__, str(error), student_frames(traceback.walk_tb(trace)))

    def pulse(self, number: int, frame: FrameType | None) -> None:
        """Count the time spent in the program's own code since the last look."""
        # Other time inside tkinter or the grader is the machine's, however slow that is.
        if frame and (frame.f_code.co_filename.endswith(GAME_FILES) or frame.f_code in PAUSES):
            self._blind_seconds += PULSE_SECONDS
            if self._blind_seconds >= self._frozen_seconds:
                self._player.frozen(stack())

    def _look(self) -> None:
        self._blind_seconds = 0
        update = next((frame for frame, _ in traceback.walk_stack(sys._getframe())
                       if frame.f_code is tkinter.Misc.update.__code__), None)
        # One look for each update(): a click during it could come before the program waits.
        if update is None or update is not self._last_update:
            self._player.look(self._view())
        self._last_update = update
        self._roots[0].tk.createtimerhandler(LOOK_MILLISECONDS, self._look)

    def _view(self) -> tuple[object, ...]:
        roots = list(filter(_is_open, self._roots))
        buttons = importlib.import_module("button").Button.onScreen()
        dice = importlib.import_module("cdieview").ColorDieView.onScreen()
        return (
            tuple((each.getLabel(), *_clickable(each)) for each in buttons),
            tuple((each.getValue(), each.isHeld(), *_clickable(each)) for each in dice),
            tuple(text[:2000] for root in roots for text in _texts(root)),
            any(root.tk.call("grab", "current") for root in roots),
            stack(),
        )


def _is_open(root: tkinter.Tk) -> bool:
    try:
        return bool(root.winfo_exists())
    except tkinter.TclError:
        return False


def _clickable(widget: Any) -> tuple[bool, tuple[int, int] | None]:
    """Return whether a widget is active, and where to click it unless something is in the way."""
    if not widget.isActive():
        return False, None
    x, y = widget.getCenter()
    on_screen = 0 <= x < widget.winfo_screenwidth() and 0 <= y < widget.winfo_screenheight()
    on_top = str(widget.tk.call("winfo", "containing", x, y)) == str(widget)
    return True, (x, y) if on_screen and on_top else None


def _texts(widget: Any) -> Iterator[str]:
    kind = widget.winfo_class()
    if kind in ("Label", "TLabel", "Message") and widget.winfo_viewable():
        yield str(widget.cget("text"))
    elif kind == "Canvas" and widget.winfo_viewable():
        for item in widget.find_all():
            shape = widget.tk.call(widget, "type", item)  # a subclass may use the name `type`
            if str(shape) == "text" and widget.itemcget(item, "state") != "hidden":
                yield str(widget.itemcget(item, "text"))
    for child in widget.winfo_children():
        yield from _texts(child)
