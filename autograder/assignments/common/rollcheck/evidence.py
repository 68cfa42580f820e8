"""A student's answers for one box, sorted by the way in which each is wrong."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from itertools import compress
from operator import ne, sub
from typing import NamedTuple

from .boxes import ROLLS, Box, Roll, expected, hands, longest_run

Answers = Mapping[Roll, float | None]


class Fault(Enum):
    """A way to be wrong, in words that follow a count of rolls."""

    ACCEPTED = "should score 0"
    REFUSED = "should score but got 0"
    MISPAID = "got the wrong number of points"
    MISSING = "got no number"


class Pattern(NamedTuple):
    """One way to be wrong, with a model that gives such code's answers."""

    model: Callable[[Roll], float]
    topic: str  # the same in every box
    hint: str  # says only what the model does and what the rules ask


class Cause(NamedTuple):
    """A pattern that the answers bear out, and the wrong rolls that it accounts for."""

    pattern: Pattern
    rolls: list[Roll]


@dataclass(frozen=True)
class Evidence:
    """The right and the given answer for each roll, and the wrong rolls by fault."""

    box: Box
    right: dict[Roll, int]
    answers: Answers
    faults: dict[Fault, list[Roll]]

    @cached_property
    def wrong(self) -> list[Roll]:
        """Return the wrong rolls of every fault."""
        return [roll for rolls in self.faults.values() for roll in rolls]


def gather(box: Box, actual: Sequence[float | None]) -> Evidence:
    """Compare answers in ROLLS order with the right ones."""
    # An absurd number becomes NaN, which fits no formula and is safe in arithmetic.
    if absurd := {got for got in set(actual) if got is not None and not abs(got) < 1e9}:
        actual = [math.nan if got in absurd else got for got in actual]
    answers, right = dict(zip(ROLLS, actual, strict=True)), expected(box)
    faults: dict[Fault, list[Roll]] = {fault: [] for fault in Fault}
    accepted, refused, mispaid, missing = faults.values()
    for roll, got, want in compress(zip(ROLLS, actual, right), map(ne, actual, right)):
        if got is None:
            missing.append(roll)
        else:
            (accepted if want == 0 else refused if got == 0 else mispaid).append(roll)
    return Evidence(box, _right(box), answers,
                    {fault: rolls for fault, rolls in faults.items() if rolls})


@cache
def _right(box: Box) -> dict[Roll, int]:
    return dict(zip(ROLLS, expected(box)))


def reproduces(answers: Mapping[Roll, float], wrong: list[Roll]) -> Callable[[Pattern], bool]:
    """Return the test that a pattern must pass: its model gives every one of `answers`."""
    rolls = list(answers)
    # A few rolls, spread out, dismiss most models at once.
    first = wrong[::len(wrong) // 11 + 1] + rolls[::len(rolls) // 23 + 1]
    rolls, given = first + rolls, [*map(answers.__getitem__, first), *answers.values()]
    return lambda pattern: all(
        abs(gap) < 1e-6 for gap in filter(None, map(sub, map(pattern.model, rolls), given)))


@cache
def hand_of() -> dict[Roll, Roll]:
    """Return each roll's dice in rising order."""
    sorted_hands, positions = hands()
    return dict(zip(ROLLS, map(sorted_hands.__getitem__, positions)))


def order_matters(answers: Answers) -> bool:
    """Say whether two orders of the same dice got different numbers. Give ROLLS order."""
    pairs = set(zip(hands()[1], answers.values(), strict=True))
    numbered = [hand for hand, got in pairs if got is not None and not math.isnan(got)]
    return len(set(numbered)) < len(numbered)


def commonest_face(roll: Roll) -> int:
    """Return the face that most dice show."""
    return max(roll, key=roll.count)


def repeats_inside_run(roll: Roll) -> bool:
    """Say whether the faces make one run and a face between its ends is repeated."""
    inner = range(min(roll) + 1, max(roll))
    return longest_run(roll) == len(set(roll)) and any(roll.count(face) > 1 for face in inner)
