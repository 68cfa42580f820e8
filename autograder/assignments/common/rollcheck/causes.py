"""Finds the patterns whose models, together, give every one of a student's answers.

A wrong hint is worse than none, so a model that misses even one answer is not named. A pattern says
what the code does. Why it does so is for `find_line`, which reads the code.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from . import topics
from .boxes import Box, Kind, Roll
from .conditions import explain_condition
from .evidence import Cause, Evidence, Fault, Pattern, gather, reproduces
from .payments import explain_payment
from .wording import rule

Numbers = Mapping[Roll, float]


def explain(evidence: Evidence, card: Sequence[Box]) -> list[Cause]:
    """Return the causes of all the wrong answers, or none. `card` holds the game's boxes."""
    if Fault.MISSING not in evidence.faults and (causes := _explain_numbers(evidence, card)):
        return causes
    return _explain_without_zero(evidence, card)


def _explain_numbers(evidence: Evidence, card: Sequence[Box]) -> list[Cause]:
    """Explain evidence in which no answer is missing."""
    box, wrong, numbers = evidence.box, evidence.wrong, cast(Numbers, evidence.answers)
    if whole := next(filter(reproduces(numbers, wrong), _whole_answers(box, card, numbers)), None):
        return [Cause(whole, wrong)]
    if box.kind in (Kind.UPPER, Kind.SUM):
        return explain_payment(box, numbers)
    if Fault.MISPAID in evidence.faults and Fault.ACCEPTED not in evidence.faults:
        # A wrong payment may come to 0 for some rolls, which then only look refused.
        if causes := explain_payment(box, {roll: numbers[roll] for roll in numbers
                                           if evidence.right[roll]}):
            return causes
    paid = {roll: got for roll, got in numbers.items() if got}
    causes = explain_condition(box, dict(zip(numbers, map(bool, numbers.values()))))
    if not causes or all(got == (box.points or sum(roll)) for roll, got in paid.items()):
        return causes
    payments = explain_payment(box, paid)
    return payments and causes + payments


def _explain_without_zero(evidence: Evidence, card: Sequence[Box]) -> list[Cause]:
    """Explain code that says "no score" in another way, such as -1 or None."""
    box, answers = evidence.box, evidence.answers
    given = Counter(got for roll, got in answers.items() if not evidence.right[roll])
    if not given or 0 in answers.values() or len(set(answers.values())) == 1:
        return []
    (blank, _), = given.most_common(1)
    if blank is not None and (blank != blank or blank in evidence.right.values()):
        return []
    mended = gather(box, [0 if got == blank else got for got in answers.values()])
    if Fault.MISSING in mended.faults:
        return []
    causes = _explain_numbers(mended, card) if mended.faults else []
    if mended.faults and not causes:
        return []
    pattern = Pattern(lambda roll: 0, topics.NO_ZERO, "a roll that does not score must get 0.")
    return [Cause(pattern, [roll for roll, got in answers.items()
                            if got == blank and not evidence.right[roll]]), *causes]


def _whole_answers(box: Box, card: Sequence[Box], numbers: Numbers) -> Iterator[Pattern]:
    """Yield patterns that ignore the dice, or that come from outside this box's rule."""
    yield Pattern(lambda roll: 0, topics.NEVER_SCORES, f"no roll ever scores, but {rule(box)}")
    ones = numbers[(1,) * 5]
    if ones != box.points:
        yield Pattern(lambda roll: ones, topics.SAME_ANSWER,
                      f"every roll gets {ones:g}, but {rule(box)}")
    only = "Only the category that is asked for counts."
    for other in (other for other in card if not _easily_confused(box, other)):
        yield Pattern(other.score, topics.OTHER_RULE,
                      f"your answers are exactly those for {other.name}, but {rule(box)}")
        if other.kind is not Kind.SUM:
            yield Pattern(partial(_first_score, other, box), topics.OTHER_RULE,
                          f"a roll that fits {other.name} is scored as {other.name}, although the "
                          f"call asks for {box.name}. {only}")
        yield Pattern(partial(_first_score, box, other), topics.OTHER_RULE, "a roll that does not "
                      f"fit {box.name} is scored as {other.name}. It must get 0. {only}")


def _first_score(first: Box, second: Box, roll: Roll) -> int:
    return first.score(roll) or second.score(roll)


def _easily_confused(box: Box, other: Box) -> bool:
    """Say whether a pattern inside this box's own code would give the other's answers too."""
    if other.kind is Kind.SUM:
        return box.points is None
    return box.points == other.points and box.kind is other.kind
