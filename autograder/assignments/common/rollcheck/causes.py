"""Finds the slips whose models, together, give every one of a student's answers.

A wrong hint is worse than none, so a model that misses even one answer names no cause.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from . import topics
from .boxes import Box, Kind, Roll, shape
from .conditions import explain_condition
from .evidence import Cause, Evidence, Fault, Slip, gather, reproduces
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
    slip = Slip(lambda roll: 0, "Gives something other than 0 for no score",
                "a roll that does not score must get 0. What does your code return then?")
    return [Cause(slip, [roll for roll, got in answers.items()
                         if got == blank and not evidence.right[roll]]), *causes]


def _whole_answers(box: Box, card: Sequence[Box], numbers: Numbers) -> Iterator[Slip]:
    """Yield slips that ignore the dice, or that come from outside this box's rule."""
    doubt = ("Does anything get added to the total, and is that total what you return?"
             if box.kind in (Kind.UPPER, Kind.SUM) else
             "Can its condition ever be true? Print the values that the condition compares.")
    yield Slip(lambda roll: 0, "Always scores 0", f"no roll ever scores. Is your code for "
               f"{box.name} written, and is it reached? {doubt}")
    ones = numbers[(1,) * 5]
    if ones != box.points:
        yield Slip(lambda roll: ones, "Ignores the dice", f"every roll gets {ones:g}, but "
                   f"{rule(box)} Where does your code use the values of the dice?")
    for other in card:
        if _easily_confused(box, other):
            continue
        topic, only = "Uses another category's rule", "Only the category that is asked for counts."
        yield Slip(other.score, topic, f"your answers are exactly those for {other.name}, but "
                   f"{rule(box)} Which part of your code runs for this call?")
        if other.kind is not Kind.SUM:
            yield Slip(partial(_first_score, other, box), topic, f"a roll that fits {other.name} "
                       f"is scored as {other.name}, although the call asks for {box.name}. {only}")
        yield Slip(partial(_first_score, box, other), topic, f"a roll that does not fit {box.name} "
                   f"is scored as {other.name}. It must get 0. {only}")
    extra = ones - box.score((1,) * 5)
    if extra > 0 and (box.size < 5 or box.kind is Kind.STRAIGHT) and extra != box.points:
        yield Slip(lambda roll: box.score(roll) + extra * (shape(roll) == (5,)), topics.FIVE_ALIKE,
                   f"five alike gets {extra:g} points too many. This game has no bonus for it.")


def _first_score(first: Box, second: Box, roll: Roll) -> int:
    return first.score(roll) or second.score(roll)


def _easily_confused(box: Box, other: Box) -> bool:
    """Say whether a slip inside this box's own code would give the other's answers too."""
    if other.kind is Kind.SUM:
        return box.points is None
    return box.points == other.points and box.kind is other.kind
