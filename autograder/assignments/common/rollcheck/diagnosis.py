"""Turn a student's answers for every roll into a share of the points and an explanation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from .boxes import ROLLS, Box, Kind, Roll, expected, longest_run, shape, total
from .causes import explain
from .evidence import gather, hand_of
from .traits import describe

MOST_HINTS = 2
MOST_WORDS = 40  # for two hints together
MOST_EXAMPLES = 3


@dataclass(frozen=True)
class Diagnosis:
    """What is wrong with the answers for one box."""

    index: int  # the simplest failing roll, in ROLLS
    wrong: int
    description: str  # true of the wrong rolls; may be empty
    hint: str
    more: tuple[int, ...]  # further failing rolls worth showing
    topic: str  # the same for every student with this misunderstanding


def diagnose(box: Box, actual: Sequence[float | None]) -> Diagnosis:
    """Explain answers given in ROLLS order, of which at least one is wrong.

    None stands for a call from which no number came back.
    """
    evidence = gather(box, actual)
    examples = {fault: min(rolls, key=_simplicity) for fault, rolls in evidence.faults.items()}
    shown = min(examples, key=lambda fault: _simplicity(examples[fault]))
    simplest = examples.pop(shown)
    findings = explain(evidence, shown)
    # Advice that only restates the rule adds nothing beside a real finding.
    told = [finding for finding in findings if finding.certain][:MOST_HINTS] or findings[:1]
    more = list(examples.values())
    if len(findings) > 1 or not findings[0].certain:
        more += _varied(evidence.faults[shown], simplest)
    return Diagnosis(
        index=ROLLS.index(simplest),
        wrong=len(evidence.wrong),
        description=describe(evidence),
        hint=_joined([finding.hint for finding in told]),
        more=tuple(map(ROLLS.index, more[:MOST_EXAMPLES])),
        topic=f"{_title(box)} {told[0].topic}")


def _joined(hints: list[str]) -> str:
    """Join hints, dropping sentences from the end to keep them short, but never a first one."""
    if len(hints) == 1:
        return hints[0]
    parts = [re.split(r"(?<=[.?]) ", hint) for hint in hints]
    for sentences in reversed(parts):
        while len(sentences) > 1 and len(" ".join(chain(*parts)).split()) >= MOST_WORDS:
            sentences.pop()
    return " Also, ".join(map(" ".join, parts))


def _title(box: Box) -> str:
    if box.kind is Kind.UPPER:
        return "Upper box"
    return box.name if box == total() else box.name.capitalize()


def _simplicity(roll: Roll) -> tuple[bool, Roll]:
    """Put dice in rising order first, since a pattern is easiest to see in them."""
    return roll != hand_of()[roll], roll


def _varied(rolls: list[Roll], shown: Roll) -> list[Roll]:
    """Return one roll of each pattern that the shown roll does not have; failing that, others."""
    hand = hand_of()
    others = sorted((roll for roll in rolls if roll != shown), key=_simplicity)
    by_pattern = {(shape(hand[roll]), longest_run(hand[roll])): roll for roll in reversed(others)}
    by_pattern.pop((shape(shown), longest_run(shown)), None)
    return sorted(by_pattern.values(), reverse=True) or others[::-(len(others) // 3 + 1)]


def credit(box: Box, actual: Sequence[float | None]) -> Fraction:
    """Return the share of the points: all, or at most half; none for a constant answer."""
    right = expected(box)
    if list(actual) == right:
        return Fraction(1)
    if len({answer for answer in actual if answer is not None}) <= 1:
        return Fraction(0)
    share = Fraction(1, 2)
    for scoring in (True, False):
        marks = [got == want for got, want in zip(actual, right) if bool(want) == scoring]
        if marks:
            share *= Fraction(sum(marks), len(marks))
    return share
