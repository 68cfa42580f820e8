"""Runs in the sandbox, beside the student's code. It reports what happens and judges nothing."""

import builtins
import importlib
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

STUDENT_FILES = ("yachtscore.py", "yachtapp.py", "yachtgui.py")
Frames = tuple[tuple[str, int, str], ...]


def student_frames(frames: Iterable[tuple[FrameType, int]]) -> Frames:
    """Return the file, line and function of those frames that the student wrote."""
    found = [(os.path.basename(frame.f_code.co_filename), line or 0, frame.f_code.co_name)
             for frame, line in frames]
    return tuple(frame for frame in found if frame[0] in STUDENT_FILES)


def stack() -> Frames:
    """Return where the student's code is now, outermost first."""
    return student_frames(traceback.walk_stack(sys._getframe()))[::-1]


def score_in(card: Any, category: int) -> Callable[[list[int]], object]:
    """Return the card's scoreFor, as a function of the dice alone."""
    return lambda dice: card.scoreFor(category, dice)


def boxes(card: Any) -> tuple[object, ...]:
    """Return what is in each box of a card."""
    return tuple(card.getScore(category) for category in range(13))


def load_dice(face: Callable[[int], int]) -> None:
    """Have `face(position)` decide each die that the provided Dice rolls."""
    dice: Any = importlib.import_module("dice")
    roll = dice.Dice.roll

    def loaded_roll(self: object, which: Iterable[int]) -> None:
        for position in which:
            # A bad position raises here what it would raise in Dice.
            dice.randint = lambda low, high: face([0, 1, 2, 3, 4][position])
            roll(self, [position])

    dice.Dice.roll = loaded_roll


def watch_console(printed: Callable[[str], None], asked: Callable[[], None]) -> None:
    """Report the first text that yachtapp.py prints, and any call of input."""
    screen = sys.stdout

    class Watched:
        reported = False

        def write(self, text: str) -> int:
            if not self.reported and (frames := stack()) and frames[-1][0] == "yachtapp.py":
                self.reported = True
                printed(text)
            return screen.write(text)

        def __getattr__(self, name: str) -> Any:
            return getattr(screen, name)

    sys.stdout = Watched()
    setattr(builtins, "input", lambda prompt="": asked())
