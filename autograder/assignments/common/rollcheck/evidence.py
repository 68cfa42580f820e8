"""A student's answers for one box, sorted by the way in which each is wrong."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import NamedTuple

from .boxes import FACE_NAMES, NUMBER_WORDS, ROLLS, Box, Kind, Roll, expected, hands, longest_run

Answers = Mapping[Roll, float | None]

POSITIONS = ("first", "second", "third", "fourth", "last")


class Fault(Enum):
    """A way to be wrong, in words that follow a count of rolls."""

    ACCEPTED = "should score 0"
    REFUSED = "should score but got 0"
    MISPAID = "got the wrong number of points"
    MISSING = "got no number"


class Finding(NamedTuple):
    """One misunderstanding."""

    topic: str  # follows the box's name
    hint: str  # its first sentence must make sense alone
    certain: bool = True  # False where no pattern fits and the hint only restates the rule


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


def listing(words: Sequence[object], joiner: str = "or") -> str:
    """Join words as a sentence does: "1, 2 or 3"."""
    *rest, last = map(str, words)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def requirement(box: Box) -> str:
    """Return what the dice must show to score in a box that looks for a pattern."""
    if box.kind is Kind.FULL_HOUSE:
        return "three dice of one face and two of another"
    if box.kind is Kind.STRAIGHT:
        return f"{NUMBER_WORDS[box.size]} consecutive faces, in any order"
    return "all five dice alike" if box.size == 5 else (
        f"at least {NUMBER_WORDS[box.size]} dice alike")


def payment(box: Box) -> str:
    """Return what a box pays."""
    if box.kind is Kind.UPPER:
        return f"the sum of the dice that show {box.size}"
    return "the sum of all five dice" if box.points is None else f"{box.points} points"


def rule(box: Box) -> str:
    """Return a box's whole rule, as a sentence that starts in lower case."""
    if box.kind is Kind.UPPER:
        return f"the score for {FACE_NAMES[box.size]} is {payment(box)}, or 0 if none does."
    if box.kind is Kind.SUM:
        return f"{box.name} is {payment(box)}, whatever they show."
    return f"{box.name} pays {payment(box)} for {requirement(box)}, and otherwise 0."


def why_unseen(positions: list[int]) -> str:
    """Return what to check when the dice at these positions are ignored."""
    if positions == [4]:
        return "Five dice have positions 0 to 4, and a range stops before its end value."
    if positions == [0]:
        return "Positions start at 0. Where does your code start?"
    if positions == list(range(positions[0], 5)):
        return "Does your loop stop, or return, before it has seen all five?"
    return "Which of the positions 0 to 4 does your code really use?"


def no_guess(box: Box, topic: str) -> Finding:
    """Return advice that is right whatever the cause."""
    return Finding(topic, f"{rule(box)} Trace the call above through your code, line by line, "
                   "to find where it departs from that.", certain=False)
