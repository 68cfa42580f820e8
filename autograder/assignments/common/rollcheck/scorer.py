"""One way to ask a student's code for a box's score."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from autograder.api import Calls, Inputs, Place, Student

from .boxes import ROLLS, Box, Roll

ALL_ROLLS = Inputs(map(list, ROLLS))
_NUMBERS = (int, bool, float)


@dataclass(frozen=True, eq=False)
class Scorer:
    """A function of the student's, and the box that it should score."""

    box: Box
    find: Callable[[], Any]  # gives the function to call
    pattern: str  # the call as a student would write it, with {} for the dice
    rest: tuple[object, ...] = ()  # the arguments after the dice
    places: Callable[[], tuple[Place, ...]] = tuple  # gives the code that scores this box

    def written(self, roll: Roll) -> str:
        """Return the call on one roll, ready to paste into a test."""
        return self.pattern.format(list(roll))

    def roll_in(self, call: str) -> Roll | None:
        """Undo `written`."""
        before, _, after = self.pattern.partition("{}")
        dice = tuple(map(int, filter(str.isdigit, call.removeprefix(before).removesuffix(after))))
        return dice if len(dice) == 5 else None

    def call(self, student: Student, rolls: Sequence[Roll]) -> Calls:
        """Make the call on each roll, after whatever calls came since the last restart."""
        inputs = ALL_ROLLS if rolls is ROLLS else map(list, rolls)
        return student.call_each(self.find(), inputs, *self.rest)


def number(value: Any) -> Any:
    """Return an answer as an int or a float, or None if it is no number."""
    if type(value) in (Fraction, Decimal):
        with contextlib.suppress(ArithmeticError, ValueError):
            return float(value) if float(value) == value else float("nan")
        return None
    return value if type(value) in _NUMBERS else None


def numbers(values: list[Any]) -> list[Any]:
    """Return each answer as `number` does."""
    return values if set(map(type, values)) <= {int} else list(map(number, values))
