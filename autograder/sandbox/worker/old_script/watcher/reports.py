"""Writes what happens to the file that the grader reads."""

from __future__ import annotations

import os
from os import O_APPEND, O_RDONLY, O_WRONLY, close, getpid
from os import open as open_file
from os import read, write

from .authors import Authors, absolute
from .stops import Stop, Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_INSIDE = "AUTOGRADER_INSIDE_A_TEST"
_DECLARED = ("weight", "score", "hide_errors")
_MOST_ERRORS = 20  # in a step; thousands of failing subtests would fill the journal


class Journal:
    """The file that the grader reads: one Python literal a line."""

    def __init__(self, path: str, stops: dict[str, dict[int, Any]], authors: Authors) -> None:
        self._path, self.stops, self.authors = path, stops, authors
        self._told: set[tuple[str, str]] = set()
        self.after_step: Callable[[], None] | None = None
        self.is_leaving = False  # the main program has ended
        self._traces_stack, self._errors = False, 0
        self.in_test = _INSIDE in os.environ  # what a test starts is part of that test

    def tell(self, kind: str, key: str = "", **facts: object) -> None:
        """Add a line."""
        line = ascii({"kind": kind, "key": key, **facts, "pid": getpid()})
        try:
            file = open_file(self._path, O_WRONLY | O_APPEND)
        except OSError:
            return
        write(file, line.encode() + b"\n")
        close(file)

    def tell_once(self, kind: str, key: str, frames: list[tuple[str, int, str]]) -> None:
        """Add a line, unless this process has added the like."""
        if (kind, key) not in self._told:
            self._told.add((kind, key))
            self.tell(kind, key, frames=frames)

    def begin(self, kind: str, key: str, **facts: object) -> Stop | None:
        """Report the start of a step. Return how to fail it, if it stopped an earlier run."""
        self.trace_stack_on_request()
        self.tell(kind, key, **facts)
        self._errors = 0
        if key not in self.stops:
            return None
        file = open_file(self._path, O_RDONLY)
        turn = read(file, 2**24).count(ascii({"kind": kind, "key": key})[:-1].encode())
        close(file)
        return Stop(self.authors, *self.stops[key][turn]) if turn in self.stops[key] else None

    def end(self, **facts: object) -> None:
        """Report the end of a step."""
        if self.after_step:
            self.after_step()
        self.tell("end", "", **facts)

    def set_in_test(self, inside: bool) -> None:
        """Say so to this process and to those that it starts."""
        self.in_test = inside
        if inside:
            os.environ[_INSIDE] = "1"
        else:
            os.environ.pop(_INSIDE, None)

    def error(self, error: BaseException, trace: Any = None) -> None:
        """Report an exception with its frames."""
        self._errors += 1
        if self._errors > _MOST_ERRORS:
            return
        frames, trace = [], trace or error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            frames.append((absolute(code.co_filename), trace.tb_lineno or 0, code.co_name))
            trace = trace.tb_next
        if isinstance(error, SyntaxError) and error.filename:
            frames.append((absolute(error.filename), error.lineno or 0, "<syntax>"))
        try:
            message = str(error)[:600]
        except Exception:
            message = ""
        if not isinstance(error, Stopped):
            self.tell("error", type(error).__name__, message=message,
                      frames=frames[:20] + frames[20:][-20:])

    def trace_stack_on_request(self) -> None:
        """Have Python write where it is, on the grader's signal and as it crashes."""
        if self._traces_stack:
            return
        self._traces_stack = True
        import _signal  # type: ignore[import-not-found]
        import faulthandler

        try:
            file = open_file(self._path, O_WRONLY | O_APPEND)
            faulthandler.register(_signal.SIGURG, file, all_threads=False)
            faulthandler.enable(file, all_threads=False)
        except (OSError, RuntimeError):
            pass


def forget_score(function: object) -> None:
    """Take back the partial credit of a test that was stopped."""
    getattr(function, "__dict__", {}).pop("__score__", None)


def declared(function: object) -> dict[str, Any]:
    """Return what gradescope-utils' decorators say of a test, and where it is."""
    found = {name: getattr(function, f"__{name}__", None) for name in _DECLARED}
    facts: dict[str, object] = {"hides_errors": bool(found.pop("hide_errors"))}
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    facts["frames"] = [(absolute(code.co_filename), code.co_firstlineno, "")] if code else []
    for name, value in found.items():
        if isinstance(value, (int, float)) and abs(value) < 1e12:
            facts[name] = float(value)
    return facts
