"""Runs yachtgui.py in the sandbox, and reports what its window shows. It judges nothing."""

import functools
import importlib
import os
import runpy
import signal
import sys
import threading
import time
import tkinter
import traceback
from collections.abc import Callable, Iterator
from types import FrameType, TracebackType
from typing import Any

from game_probe import attempt, load_dice, stack, student_frames

TICK_MILLISECONDS = 5
IDLE_SPEED = 10  # how much faster time passes for a program that only a click can wake
_WAITS = {wait.__code__ for wait in (tkinter.Misc.mainloop, tkinter.mainloop,
                                     tkinter.Misc.wait_variable, tkinter.Misc.wait_window)}
_MAIN_THREAD = threading.main_thread().ident


def run(player: Any, frozen_seconds: float) -> None:
    """Run the program. Call `player.look` while its window handles events."""
    load_dice(player.face)
    watcher = Watcher(player, frozen_seconds)
    _before(tkinter.Misc, "after", watcher.after)
    _before(time, "sleep", watcher.pause)
    _before(importlib.import_module("yachtapp").YachtApp, "__init__", watcher.listen)
    start = tkinter.Tk.__init__

    def watched_start(root: tkinter.Tk, *args: Any, **options: Any) -> None:
        start(root, *args, **options)
        watcher.watch(root)

    setattr(tkinter.Tk, "__init__", watched_start)
    setattr(tkinter.Tk, "report_callback_exception", watcher.report_error)
    signal.signal(signal.SIGPROF, lambda *_: player.frozen(stack()))
    signal.setitimer(signal.ITIMER_PROF, frozen_seconds)  # it counts processor time
    try:
        attempt(runpy.run_path, os.path.abspath("yachtgui.py"), None, "__main__")
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def has_method(name: str) -> bool:
    """Say whether the running program's GraphicsInterface has a method."""
    return hasattr(getattr(sys.modules["__main__"], "GraphicsInterface", None), name)


def _before(owner: object, name: str, first: Callable[..., None]) -> None:
    """Have `first` see the arguments of each call of a function."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def watched(*args: Any, **options: Any) -> Any:
        first(*args, **options)
        return original(*args, **options)

    setattr(owner, name, watched)


class Watcher:
    """Looks at the window from a timer, which runs however the program waits for clicks.

    It keeps the program's own time: the ticks of that timer, and the pauses that the program asks
    for. A busy machine delays the ticks as much as it delays the program's own timers.
    """

    def __init__(self, player: Any, frozen_seconds: float) -> None:
        self._player, self._frozen_seconds = player, frozen_seconds
        self._roots: list[tkinter.Tk] = []
        self._threads = threading.active_count()
        self._last_update: FrameType | None = None
        self._switches: tuple[bool, ...] = ()  # at the last look, if that was in this wait
        self._paused = 0.0  # since the last tick
        self._passed = self._rest = 0.0  # since the last look, and until the next

    def watch(self, root: tkinter.Tk) -> None:
        self._roots.append(root)
        if len(self._roots) == 1:
            root.tk.createtimerhandler(TICK_MILLISECONDS, self._tick)

    def listen(self, app: object, *args: Any, **options: Any) -> None:
        """Report the choices that YachtApp gets from its interface."""
        for interface in [*args, *options.values()][:1]:
            for name in ("chooseDice", "chooseCategory"):
                if hasattr(type(interface), name) and hasattr(interface, "__dict__"):
                    setattr(interface, name, self._reporting(name, getattr(interface, name)))

    def report_error(self, kind: type, error: BaseException, trace: TracebackType) -> None:
        self._player.error(kind.__name__, str(error), student_frames(traceback.walk_tb(trace)))

    def after(self, widget: object, ms: Any = 0, func: object = None, *_: Any, **__: Any) -> None:
        """Count an after() that has no function to call, since it is deaf to clicks."""
        if func is None and isinstance(ms, int):
            self.pause(ms / 1000)

    def pause(self, seconds: Any) -> None:
        """Count a pause in which the window handles no events."""
        if isinstance(seconds, int | float) and threading.get_ident() == _MAIN_THREAD:
            self._paused += seconds
            if self._paused >= self._frozen_seconds:
                self._player.frozen(stack())

    def _reporting(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        inside = False

        def reporting(*args: Any, **options: Any) -> Any:
            nonlocal inside
            if inside:  # it asks again by calling itself
                return method(*args, **options)
            inside = True
            choice = method(*args, **options)
            inside = False
            self._switches = ()  # the next wait may switch on the same ones
            self._player.chose(name, choice[:] if isinstance(choice, list) else choice)
            return choice

        return reporting

    def _tick(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, self._frozen_seconds)
        speed = IDLE_SPEED if self._is_idle(sys._getframe(1)) else 1
        self._passed += speed * TICK_MILLISECONDS / 1000 + self._paused
        self._paused = 0
        switches = _switches()
        if self._passed >= self._rest or switches != self._switches and any(switches):
            update = next((frame for frame, _ in traceback.walk_stack(sys._getframe())
                           if frame.f_code is tkinter.Misc.update.__code__), None)
            # One look for each update(): a click during it could come before the program waits.
            if update is None or update is not self._last_update:
                self._rest = self._player.look((*self._view(), self._passed))
                self._passed, self._switches = 0, switches
            self._last_update = update
        self._roots[0].tk.createtimerhandler(TICK_MILLISECONDS, self._tick)

    def _is_idle(self, frame: FrameType) -> bool:
        """Say whether the program waits in `frame`, with no timer or thread that could move it."""
        return (frame.f_code in _WAITS and threading.active_count() == self._threads
                and not any(root.tk.call("after", "info") for root in self._roots))

    def _view(self) -> tuple[object, ...]:
        roots = list(filter(_is_open, self._roots))
        for root in roots:
            root.winfo_pointerx()  # waits for X, so that no click can lag behind the ticks
        buttons = importlib.import_module("button").Button.onScreen()
        dice = importlib.import_module("cdieview").ColorDieView.onScreen()
        return (
            tuple((each.getLabel(), *_clickable(each)) for each in buttons),
            tuple((each.getValue(), each.isHeld(), *_clickable(each)) for each in dice),
            tuple(text[:2000] for root in roots for text in _texts(root)),
            any(root.tk.call("grab", "current") for root in roots),
            stack(),
        )


def _switches() -> tuple[bool, ...]:
    """Return which widgets are active, and which dice are held too. This asks Tk nothing."""
    widgets = importlib.import_module("button").Clickable._instances
    active = [each for each in widgets if each.isActive()]
    return (*(each.isActive() for each in widgets),
            *(each.isHeld() for each in active if hasattr(each, "isHeld")))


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
