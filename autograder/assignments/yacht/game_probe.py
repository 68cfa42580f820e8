"""Runs in the sandbox, beside the student's code. It reports what happens and judges nothing."""

import builtins
import importlib
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from functools import cache, partial, wraps
from types import FrameType, TracebackType
from typing import Any

STUDENT_FILES = ("yachtscore.py", "yachtapp.py", "yachtgui.py")
Frames = tuple[tuple[str, int, str], ...]
LONGEST_PAUSE = 5  # seconds
_errors: list[Frames] = [()]


def student_frames(frames: Iterable[tuple[FrameType, int]]) -> Frames:
    """Return the file, line and function of those frames that the student wrote."""
    found = [(os.path.basename(frame.f_code.co_filename), line or 0, frame.f_code.co_name)
             for frame, line in frames]
    return tuple(frame for frame in found if frame[0] in STUDENT_FILES)


def stack() -> Frames:
    """Return where the student's code is now, outermost first."""
    return student_frames(traceback.walk_stack(sys._getframe()))[::-1]


def attempt(function: Callable[..., Any], *args: object) -> Any:
    """Make a call. If it raises an exception, keep that one's frames for `last_error`."""
    try:
        return function(*args)
    except (Exception, SystemExit) as error:
        _errors[0] = student_frames(traceback.walk_tb(error.__traceback__))
        _drop_probes(error.__traceback__)
        raise


def _drop_probes(trace: TracebackType | None) -> None:
    """Take the probes' frames out, so that no message blames a file that students never see."""
    while trace and (inner := trace.tb_next):
        if inner.tb_frame.f_code.co_filename.endswith("_probe.py"):
            trace.tb_next = inner.tb_next
        else:
            trace = inner


def last_error() -> Frames:
    """Return the student's frames of the last exception in `attempt`."""
    return _errors[0]


@cache
def score_in(category: int) -> Callable[[list[int]], object]:
    """Return the scoreFor of one card, the same in every category, as a function of the dice."""
    return partial(_card().scoreFor, category)


@cache
def _card() -> Any:
    return importlib.import_module("yachtscore").ScoreCard()


def call(card: Any, method: str, *args: Any) -> tuple[object, tuple[object, ...]]:
    """Call a method, with each tuple as a list. Return its answer, and the arguments afterwards."""
    given = [list(arg) if isinstance(arg, tuple) else arg for arg in args]
    answer = getattr(card, method)(*given)
    return answer, tuple(tuple(arg) if isinstance(arg, list) else arg for arg in given)


def replay(steps: Iterable[tuple[str, str, tuple[Any, ...]]]) -> tuple[object, ...]:
    """Return the answers of some calls. Each names its card, and one with no method makes it."""
    cards: dict[str, Any] = {}
    answers = []
    for name, method, args in steps:
        if method:
            answers.append(call(cards[name], method, *args)[0])
        else:
            cards[name] = importlib.import_module("yachtscore").ScoreCard()
    return tuple(answers)


def boxes(card: Any) -> tuple[object, ...]:
    """Return what is in each box of a card."""
    return tuple(card.getScore(category) for category in range(13))


def state(card: Any) -> tuple[tuple[object, object], ...]:
    """Return whether each box of a card is open, and what is in it."""
    return tuple((card.isOpen(category), card.getScore(category)) for category in range(13))


def totals_of_one_box(method: str, rolls: Iterable[Iterable[int]]) -> tuple[object, ...]:
    """Return one of the totals for each category, on a new card with only that box filled."""
    totals = []
    for category, dice in enumerate(rolls):
        card = importlib.import_module("yachtscore").ScoreCard()
        card.fill(category, list(dice))
        totals.append(getattr(card, method)())
    return tuple(totals)


def load_dice(face: Callable[[int], int]) -> None:
    """Have `face(position)` decide each die that the provided Dice rolls."""
    dice: Any = importlib.import_module("dice")
    roll = dice.Dice.roll

    def load(position: Any) -> Any:
        is_die = isinstance(position, int) and -5 <= position < 5
        dice.randint = lambda low, high: face(position % 5) if is_die else low
        return position

    @wraps(roll)
    def loaded_roll(self: object, which: Any) -> None:
        # Dice itself meets a bad argument, and so raises what it would at home.
        roll(self, map(load, which) if isinstance(which, Iterable) else which)

    dice.Dice.roll = loaded_roll


def skip_pauses() -> None:
    """Let a pause that is meant for a player's eyes take no time."""
    sleep = time.sleep
    setattr(time, "sleep", lambda seconds: sleep(0 if 0 < seconds <= LONGEST_PAUSE else seconds))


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
