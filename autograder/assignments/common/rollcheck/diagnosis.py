"""Turns a student's answers for every roll into a share of the points and an explanation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from operator import eq, not_

from autograder.api import Topic

from . import topics
from .boxes import Box, Kind, Roll, expected, hands, longest_run, shape, total
from .causes import explain
from .evidence import Evidence, Fault, gather, hand_of
from .traits import describe
from .wording import rule, worked_example

MOST_LESSONS = 3
MOST_EXAMPLES = 3


@dataclass(frozen=True)
class Lesson:
    """One misunderstanding, or one group of wrong rolls for which no cause is known."""

    roll: Roll  # the simplest that shows it
    topic: str
    hint: str
    has_cause: bool
    more: tuple[Roll, ...] = ()  # further wrong rolls worth showing


@dataclass(frozen=True)
class Diagnosis:
    """What is wrong with the answers for one box."""

    wrong: int
    description: str  # true of the wrong rolls; may be empty
    lessons: list[Lesson]


def diagnose(box: Box, actual: Sequence[float | None], card: Sequence[Box] = ()) -> Diagnosis:
    """Explain answers given in ROLLS order, of which at least one is wrong.

    None stands for a call from which no number came back. `card` holds the game's boxes.
    """
    evidence = gather(box, actual)
    lessons = [Lesson(_clearest(evidence, rolls), pattern.topic, pattern.hint, True)
               for pattern, rolls in explain(evidence, card)] or list(_observations(evidence))
    return Diagnosis(len(evidence.wrong), describe(evidence), lessons[:MOST_LESSONS])


def _clearest(evidence: Evidence, rolls: list[Roll]) -> Roll:
    """To show a wrong payment, prefer a roll that fits, and has dice that do not match."""
    box, fitting = evidence.box, list(filter(evidence.right.get, rolls))
    unmatched = [roll for roll in fitting if not evidence.answers[roll]
                 or shape(roll)[0] <= box.size] if box.kind is Kind.ALIKE else []
    return _simplest(unmatched or fitting or rolls)


def _observations(evidence: Evidence) -> Iterator[Lesson]:
    """Yield what can be said with no model: the rule, applied to a roll that breaks it."""
    box, answers, hand = evidence.box, evidence.answers, hand_of()
    faults = dict(evidence.faults)
    if missing := faults.pop(Fault.MISSING, None):
        yield Lesson(_simplest(missing), "", "", False)  # its value says what is wrong
    wrong = set(evidence.wrong)
    if unsorted := [roll for rolls in faults.values() for roll in rolls if hand[roll] not in wrong]:
        roll = min(unsorted)
        yield Lesson(roll, topics.ORDER, "the order of the dice must not matter, but your code "
                     f"gives the right answer, {answers[hand[roll]]:g}, for the same dice as "
                     f"{list(hand[roll])}.", False)
    groups = sorted(rising for rolls in faults.values()
                    if (rising := [roll for roll in rolls if roll == hand[roll]]))
    if groups:
        roll, *others = (rolls[0] for rolls in groups)
        topic = Topic(f"some_rolls:{_title(box)}", f"{_title(box)}: wrong on some rolls")
        yield Lesson(roll, topic, f"{rule(box)} {worked_example(box, roll)}",
                     False, (*others, *_varied(groups[0], roll))[:MOST_EXAMPLES])


def _title(box: Box) -> str:
    if box.kind is Kind.UPPER:
        return "Ones to sixes"
    return box.name if box == total() else box.name.capitalize()


def _simplest(rolls: list[Roll]) -> Roll:
    """Prefer dice in rising order, since a pattern is easiest to see in them."""
    return min(set(hands()[0]).intersection(rolls) or rolls)


def _varied(rolls: list[Roll], shown: Roll) -> list[Roll]:
    """Return one roll of each pattern that the shown roll does not have; failing that, others."""
    others = sorted(set(rolls) - {shown})
    by_pattern = {(shape(roll), longest_run(roll)): roll for roll in reversed(others)}
    by_pattern.pop((shape(shown), longest_run(shown)), None)
    return sorted(by_pattern.values(), reverse=True) or others[::-(len(others) // 3 + 1)]


def credit(box: Box, actual: Sequence[float | None]) -> Fraction:
    """Return the share of the points: all, or at most half; none for a constant answer."""
    right = expected(box)
    if list(actual) == right:
        return Fraction(1)
    if len(set(actual) - {None}) <= 1:
        return Fraction(0)
    share, is_right = Fraction(1, 2), list(map(eq, actual, right))
    for scoring in (right, map(not_, right)):  # the rolls that score, then those that do not
        if marks := list(compress(is_right, scoring)):
            share *= Fraction(sum(marks), len(marks))
    return share
