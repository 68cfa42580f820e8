"""Split wrong answers into the separate things that can be misunderstood, and explain each."""

import math
from collections import Counter

from .boxes import (
    FACES,
    Box,
    Kind,
    Roll,
    expected,
    five_alike,
    full_house,
    of_a_kind,
    shape,
    straight,
    upper,
)
from .conditions import explain_condition, never_scores
from .evidence import Evidence, Fault, Finding, rule
from .payments import explain_payment, fit_formula

PATTERN_BOXES = (of_a_kind(3), of_a_kind(4), full_house(), straight(4, 30), straight(5, 40),
                 five_alike("five alike"))


def explain(evidence: Evidence, shown: Fault) -> list[Finding]:
    """Return at least one finding, starting with those about the fault that is shown."""
    box = evidence.box
    numbers = {roll: got for roll, got in evidence.answers.items() if got is not None}
    if whole := _unrelated(evidence, numbers):
        return [whole]
    if formula := _formula_that_reaches_zero(evidence, numbers):
        return [formula]
    returns = [_no_number(evidence)] if Fault.MISSING in evidence.faults else []
    conditions: list[Finding] = []
    if box.kind in (Kind.UPPER, Kind.SUM):
        paid = numbers
    else:
        blank = _stand_in_for_zero(evidence)
        verdicts = {roll: got not in (0, blank) for roll, got in evidence.answers.items()
                    if got is not None or blank is None}
        conditions = explain_condition(box, verdicts)
        if blank:
            conditions.insert(0, _not_zero(f"{blank:g}"))
        paid = {roll: got for roll, got in numbers.items()
                if evidence.right[roll] and verdicts[roll]}
    mispaid = any(got != evidence.right[roll] for roll, got in paid.items())
    payments = [explain_payment(box, paid)] if mispaid else []
    rest = payments + conditions if shown is Fault.MISPAID else conditions + payments
    return returns + rest if shown is Fault.MISSING else rest + returns


def _unrelated(evidence: Evidence, numbers: dict[Roll, float]) -> Finding | None:
    """Recognize answers that ignore the dice, or that come from outside this box's rule."""
    box, wrong = evidence.box, evidence.wrong
    actual = list(numbers.values())
    if Fault.MISSING in evidence.faults:
        return None
    if not any(actual):
        return never_scores(box)
    if actual[0] != box.points and all(got == actual[0] for got in actual):
        return Finding("ignores the dice", f"every roll gets {actual[0]:g}, but {rule(box)} Where "
                       "does your code use the values of the dice that it is given?")
    for other in (*PATTERN_BOXES, *map(upper, FACES), of_a_kind(1)):
        if _easily_confused(box, other):
            continue
        if actual == expected(other):
            return Finding("is scored as another box", f"your answers are exactly those for "
                           f"{other.name}, but {rule(box)} Which branch of your code runs for this "
                           "call, and what does it use?")
        if other.points and len(wrong) == expected(other).count(other.points) and all(
                numbers[roll] == other.points == other.score(roll) for roll in wrong):
            return Finding("pays another box's points", f"rolls that qualify as {other.name} get "
                           f"its {other.points} points, although the call asks for {box.name}. "
                           "Only the box that is asked for decides which rule applies.")
    if box.kind is not Kind.UPPER and list(evidence.faults) == [Fault.ACCEPTED] and all(actual):
        if sum(numbers[roll] != (box.points or sum(roll)) for roll in wrong) > len(wrong) * 0.9:
            usual = {numbers[roll] for roll in wrong}
            return _not_zero(f"{usual.pop():g}" if len(usual) == 1 else "some other number")
    return None


def _formula_that_reaches_zero(evidence: Evidence, numbers: dict[Roll, float]) -> Finding | None:
    """Recognize a wrong payment that comes to 0 for some rolls, which only look refused."""
    if set(evidence.faults) != {Fault.REFUSED, Fault.MISPAID} or evidence.box.kind is Kind.UPPER:
        return None
    return fit_formula(evidence.box, {roll: got for roll, got in numbers.items()
                                      if evidence.right[roll]})


def _not_zero(given: str) -> Finding:
    return Finding("gives something other than zero for no score", "a roll that does not qualify "
                   f"scores 0, not {given}. What does your code return when its test fails?")


def _easily_confused(box: Box, other: Box) -> bool:
    """Say whether a slip inside this box's own code would explain the other's answers better."""
    if other.kind is Kind.SUM:
        return box.points is None
    return box.points == other.points and (box.points is not None or box.kind is other.kind)


def _stand_in_for_zero(evidence: Evidence) -> float | None:
    """Return what this code gives for no score: normally 0, but perhaps -1 or no number."""
    answers = evidence.answers.items()
    given = Counter(got for roll, got in answers if not evidence.right[roll])
    (usual, times), = given.most_common(1)
    scoring = {got for roll, got in answers if evidence.right[roll]}
    if 0 in given or times * 2 < given.total() or usual == evidence.box.points:
        return 0
    return 0 if scoring == {usual} or (usual and math.isnan(usual)) else usual


def _no_number(evidence: Evidence) -> Finding:
    rolls = evidence.faults[Fault.MISSING]
    scoring = [roll for roll in rolls if evidence.right[roll]]
    zeros = sum(not want for want in evidence.right.values())
    if len(rolls) == len(evidence.right):
        return Finding("never returns a number", "no roll gets a number back. Your code must reach "
                       "a return statement that gives the score.")
    if 0 not in evidence.answers.values() and (len(rolls) - len(scoring)) * 2 > zeros > 0:
        return Finding("returns no number when the roll does not score", "a roll that does not "
                       "score must still get a number: 0. What does your code return when none of "
                       "its conditions is true?")
    if all(max(roll) >= 5 for roll in rolls):
        return Finding("fails on the highest faces", "only rolls with a high face get no number. "
                       "If a face is used as a position in a list, is the list long enough? "
                       "Positions start at 0.")
    if len(scoring) == len(rolls) and zeros:
        return Finding("returns no number when the roll scores", "only rolls that should score "
                       "get no number. Follow their path: does it end by returning the points?")
    if all(shape(roll)[0] > 1 for roll in rolls):
        return Finding("fails on repeated faces", "only rolls with a repeated face get no "
                       "number. Does your code count on more different faces than they have?")
    return Finding("returns no number for some rolls", "every path through your code must end by "
                   "returning a number. Trace the call above to see which path it takes.", False)
