"""Fails a step that hung, or ended the process, in an earlier run."""

from __future__ import annotations

import sys

from .authors import STUDENT, Authors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_STARTS_A_PROGRAM = ("/subprocess.py", "/pty_spawn.py")


class Stopped(AssertionError):
    """Raised in place of code that must not run again."""


def raiser(error: BaseException | None) -> Callable[..., Any]:
    """Return a function to put in the place of code that must not run."""

    def fail(*_: object) -> None:
        raise error or Stopped("It was not run.")

    return fail


class Stop:
    """The suite's own code still runs, since it may note the failure for later tests.

    The student's code raises `error`, from the call at one of `lines` on. A step that stopped
    even so `is_skipped`.
    """

    def __init__(self, authors: Authors, message: str, lines: list[int], is_skipped: bool) -> None:
        self.error, self.is_skipped = Stopped(message), is_skipped
        self._authors, self._lines = authors, lines

    def arm(self) -> None:
        """Begin to fail the student's code."""
        self._earlier = sys.gettrace(), sys.getprofile()
        self._set(self._trip, self._trip)

    def disarm(self) -> None:
        """Let it run again."""
        self._set(*self._earlier)

    def _set(self, trace: Any, profile: Any) -> None:
        for owner in filter(None, (sys.modules.get("threading"), sys)):
            owner.settrace(trace)
            owner.setprofile(profile)

    def _trip(self, frame: Any, event: str, _: object) -> None:
        file = frame.f_code.co_filename
        starts_a_program = file.endswith(_STARTS_A_PROGRAM) and frame.f_code.co_name == "__init__"
        if event != "call" or not (starts_a_program or self._authors.of_file(file) == STUDENT):
            return
        caller = self._authors.acting(frame.f_back)[1]
        if not self._lines or not caller or caller.f_lineno in self._lines:
            self._lines = []
            self._set(self._trip, self._trip)  # Python drops the one that raises
            raise self.error
