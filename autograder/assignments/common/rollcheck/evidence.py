"""A student's answers for one box, sorted by the way in which each is wrong."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import NamedTuple

from .boxes import ROLLS, Box, Roll, expected, hands, longest_run

Answers = Mapping[Roll, float | None]


class Fault(Enum):
    """A way to be wrong, in words that follow a count of rolls."""

    ACCEPTED = "should score 0"
    REFUSED = "should score but got 0"
    MISPAID = "got the wrong number of points"
    MISSING = "got no number"


class Slip(NamedTuple):
    """One misunderstanding, with a model of what code that has it does."""

    model: Callable[[Roll], float]
    topic: str  # the same in every box
    hint: str  # says only what the model does and what the rules ask; the rest is a question


class Cause(NamedTuple):
    """A slip that the answers bear out, and the wrong rolls that it accounts for."""

    slip: Slip
    rolls: list[Roll]


@dataclass(frozen=True)
class Evidence:
    """The right and the given answer for each roll, and the wrong rolls by fault."""

    box: Box
    right: dict[Roll, int]
    answers: Answers
    faults: dict[Fault, list[Roll]]

    @property
    def wrong(self) -> list[Roll]:
        """Return the wrong rolls of every fault."""
        return [roll for rolls in self.faults.values() for roll in rolls]


def gather(box: Box, actual: Sequence[float | None]) -> Evidence:
    """Compare answers in ROLLS order with the right ones."""
    right = dict(zip(ROLLS, expected(box)))
    # An absurd number becomes NaN, which fits no formula and is safe in arithmetic.
    answers = {roll: got if got is None or abs(got) < 1e9 else math.nan
               for roll, got in zip(ROLLS, actual, strict=True)}
    faults: dict[Fault, list[Roll]] = {fault: [] for fault in Fault}
    accepted, refused, mispaid, missing = faults.values()
    for roll, got, want in zip(ROLLS, answers.values(), expected(box)):
        if got is None:
            missing.append(roll)
        elif got != want:
            (accepted if want == 0 else refused if got == 0 else mispaid).append(roll)
    return Evidence(box, right, answers, {fault: rolls for fault, rolls in faults.items() if rolls})


def reproduces(answers: Mapping[Roll, float], wrong: list[Roll]) -> Callable[[Slip], bool]:
    """Return the test that a slip must pass to be named: its model gives every one of `answers`."""
    rolls = list(answers)
    # A few rolls, spread out, dismiss most models at once.
    rolls[:0] = wrong[::len(wrong) // 11 + 1] + rolls[::len(rolls) // 23 + 1]
    return lambda slip: all(abs(slip.model(roll) - answers[roll]) < 1e-6 for roll in rolls)


@cache
def hand_of() -> dict[Roll, Roll]:
    """Return each roll's dice in rising order."""
    sorted_hands, positions = hands()
    return dict(zip(ROLLS, map(sorted_hands.__getitem__, positions)))


def order_matters(answers: Answers) -> bool:
    """Say whether two orders of the same dice were given different numbers."""
    hand = hand_of()
    first: dict[Roll, float] = {}
    return any(first.setdefault(hand[roll], got) != got for roll, got in answers.items()
               if got is not None and not math.isnan(got))


def commonest_face(roll: Roll) -> int:
    """Return the face that most dice show."""
    return max(roll, key=roll.count)


def repeats_inside_run(roll: Roll) -> bool:
    """Say whether the faces make one run and a face between its ends is repeated."""
    inner = range(min(roll) + 1, max(roll))
    return longest_run(roll) == len(set(roll)) and any(roll.count(face) > 1 for face in inner)
