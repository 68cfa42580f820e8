"""Watches the process as a whole: its use of the network, and how it ends."""

from __future__ import annotations

import sys

from .journal import Journal, absolute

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
                frames, frame = [], sys._getframe(1)
                while frame.f_back:
                    frames.append((absolute(frame.f_code.co_filename), 0, ""))
                    frame = frame.f_back
                if module.AF_INET6 not in arguments[1:2]:  # libraries probe for it as they load
                    journal.tell("network", frames=frames[:40])
                raise

        return call

    module.socket.__init__ = watched(module.socket.__init__)
    module.getaddrinfo = watched(module.getaddrinfo)


def watch_exit(journal: Journal, threading: Any) -> None:
    """Make a step of the wait for threads, since one may never end."""
    wait_for_threads = threading._shutdown

    def watched() -> None:
        if journal.in_test or all(one.daemon for one in threading.enumerate()[1:]):
            return wait_for_threads()  # type: ignore[no-any-return]
        if not journal.begin("exit", "exit"):
            wait_for_threads()
        journal.tell("end")

    threading._shutdown = watched


def watch_uncaught(journal: Journal) -> None:
    """Report an exception that ends the program."""
    show = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        journal.error(error, trace)
        show(kind, error, trace)

    sys.excepthook = report
