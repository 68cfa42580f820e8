"""Watches the process as a whole: its use of the network, and how it ends."""

from __future__ import annotations

import os
import sys

from .authors import absolute
from .reports import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def watch_network(journal: Journal, module: Any) -> None:
    """Report each use that the sandbox refuses."""

    def watched(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            try:
                return function(*arguments, **options)
            except (PermissionError, module.gaierror):
                if module.AF_INET6 not in arguments[1:2]:  # libraries probe for it as they load
                    journal.tell("network", frames=_stack())
                raise

        return call

    module.socket.__init__ = watched(module.socket.__init__)
    module.getaddrinfo = watched(module.getaddrinfo)


def watch_exit(journal: Journal, threading: Any) -> None:
    """Make a step of the wait for threads, since one may never end."""
    wait_for_threads = threading._shutdown

    def watched() -> None:
        journal.is_leaving = True
        if journal.in_test or all(one.daemon for one in threading.enumerate()[1:]):
            return wait_for_threads()  # type: ignore[no-any-return]
        if not journal.begin("exit", "exit"):
            wait_for_threads()
        journal.end()

    threading._shutdown = watched


def watch_uncaught(journal: Journal) -> None:
    """Report an exception that ends the program, and where it ends at once."""
    show, leave = sys.excepthook, os._exit

    def report_exit(status: int) -> None:
        journal.tell("leaves", frames=_stack())
        if journal.after_step:
            journal.after_step()
        leave(status)

    def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        journal.error(error, trace)
        show(kind, error, trace)

    sys.excepthook = report
    setattr(os, "_exit", report_exit)


def _stack() -> list[tuple[str, int, str]]:
    """Return the frames of the caller's caller, outermost first."""
    frames = []
    frame: Any = sys._getframe(2)
    while frame:
        frames.append((absolute(frame.f_code.co_filename), frame.f_lineno, frame.f_code.co_name))
        frame = frame.f_back
    return frames[:40][::-1]
