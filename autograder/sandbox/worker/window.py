"""Readies Tk in a worker, while the things that it needs are still allowed."""

import os

from .confine import reachable


def connect(display: str) -> None:
    """Open the display. Tk keeps the connection for later windows."""
    import tkinter

    os.environ["DISPLAY"] = display
    root = tkinter.Tk()
    os.environ["TCL_LIBRARY"] = reachable(root.tk.eval("info library"))
    os.environ["TK_LIBRARY"] = reachable(root.tk.eval("set tk_library"))
    root.destroy()


def start_event_thread() -> None:
    """Have Tcl start the thread that it waits for events with. It aborts if it cannot."""
    import tkinter

    tkinter.Tcl().eval("after 1 {set done 1}; vwait done")
