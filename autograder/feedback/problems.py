"""The two ways in which student code fails to give an answer."""

from dataclasses import dataclass
from typing import Literal

Frame = tuple[str, int, str]  # file, line, function
Cause = Literal[
    "stuck", "slow", "memory", "output", "disk", "asking", "exit", "crash", "size", "garbled"
]


@dataclass(frozen=True)
class Raised:
    """An exception in student code, with its frames in staged files, outermost first."""

    kind: str
    message: str = ""
    frames: tuple[Frame, ...] = ()


class Stopped(BaseException):
    """The worker was stopped, or died. No `except Exception` in a check may hide that."""

    def __init__(
        self, cause: Cause, frames: tuple[Frame, ...] = (), index: int = -1, seconds: float = 0
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.frames = frames
        self.index = index  # the position in a batch, if there was one
        self.seconds = seconds  # the time limit that was passed, if one was
