"""Runs a scoring function on every roll, and words what is wrong with its answers."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from autograder.api import Calls, Failure, Inputs, Raised, Student, show

from .boxes import ROLLS, Box, expected

ALL_ROLLS = Inputs(map(list, ROLLS))
_NUMBERS = (int, bool, float, Fraction, Decimal)


@dataclass(frozen=True)
class Scorer:
    """A way to ask the student's code for one box's score."""

    box: Box
    find: Callable[[], Any]  # gives the function to call, from freshly loaded code
    pattern: str  # the call as a student would write it, with {} for the dice
    rest: tuple[object, ...] = ()

    def written(self, index: int) -> str:
        """Return the call on one of the rolls, ready to paste into a test."""
        return self.pattern.format(list(ROLLS[index]))


def judge(student: Student, scorer: Scorer, calls: Calls) -> None:
    """Pass if these calls, one for each roll, gave the right answers."""
    right, values = expected(scorer.box), calls.values
    if calls.stopped:
        index = calls.stopped.index
        subject = scorer.written(index) if index >= 0 else scorer.pattern.format("dice")
        raise student.failure(subject, calls.stopped)
    kinds = set(map(type, values))
    actual = values if kinds == {int} else [_number(value) for value in values]
    if actual == right:
        _note_habits(student, calls, kinds)
        return
    if len(values) < len(right):  # the last call made going on pointless
        raise _no_number(student, scorer, len(values) - 1, values[-1], "")
    raise _explain(student, scorer, values, actual)


def _number(value: Any) -> Any:
    if type(value) in (Fraction, Decimal):
        with contextlib.suppress(ArithmeticError, ValueError):
            return float(value) if float(value) == value else float("nan")
        return None
    return value if type(value) in _NUMBERS else None


def _note_habits(student: Student, calls: Calls, kinds: set[type]) -> None:
    """Remark, once for the whole submission, on what costs nothing."""
    for kind in sorted(kind.__name__ for kind in kinds - {int}):
        student.note(f"Some answers are of type {kind}. They count, but a score should be an int.")
    if calls.printed and not student.memory.get("told about printing"):
        student.memory["told about printing"] = True
        first = calls.printed.strip().partition("\n")[0]
        student.note(f"Your code prints while it scores, starting with {show(first)}. That costs "
                     "nothing, but remove debugging prints when you are done.")


def _explain(student: Student, scorer: Scorer, values: list[Any], actual: list[Any]) -> Failure:
    from .diagnosis import credit, diagnose  # slow to import, and correct code never needs it

    right = expected(scorer.box)
    found, share = diagnose(scorer.box, actual), float(credit(scorer.box, actual))
    index = found.index
    verb = "is" if found.wrong == 1 else "are"
    count = f"{found.wrong:,} of {len(ROLLS):,} rolls {verb} wrong. {found.description}".strip()
    if actual[index] is None:
        failure = _no_number(student, scorer, index, values[index], count)
    elif _alone(student, scorer, index).values not in ([values[index]], []) and (
        values[index] == values[index]  # NaN differs from itself
    ):
        failure = Failure(
            f"{_verdict(scorer, index, values[index])}\n"
            f"That was after other calls. On its own, this call gives another answer.\n{count}\n"
            "Hint: something is kept from one call to the next, such as a global variable or a "
            "list as a default value. Start each call afresh, with local variables.",
            topic="State kept between calls",
        )
    else:
        more = [f"Also wrong: {list(ROLLS[at])} gave {_gave(values[at])}; expected {right[at]}."
                for at in found.more]
        lines = [_verdict(scorer, index, values[index]), count, *more, f"Hint: {found.hint}"]
        failure = Failure("\n".join(lines), topic=found.topic)
    failure.credit = share
    return failure


def _alone(student: Student, scorer: Scorer, index: int) -> Calls:
    student.restart()
    return student.call_each(scorer.find(), [list(ROLLS[index])], *scorer.rest)


def _gave(value: object) -> str:
    return value.kind if isinstance(value, Raised) else show(value)


def _verdict(scorer: Scorer, index: int, value: object) -> str:
    return (f"{scorer.written(index)} returned {show(value)}; "
            f"expected {expected(scorer.box)[index]}.")


def _no_number(student: Student, scorer: Scorer, index: int, value: Any, count: str) -> Failure:
    """Explain a call that raised an exception, or returned what is not a number."""
    right = expected(scorer.box)[index]
    if isinstance(value, Raised):
        failure = student.failure(scorer.written(index), value)
        *lines, hint = str(failure).splitlines()
        lines.append(f"Expected {right}. {count}".strip())
        return Failure("\n".join([*lines, hint]), topic=failure.topic)
    if value is None and re.search(rf"\b{right}\b", _alone(student, scorer, index).printed):
        topic = "Prints the answer instead of returning it"
        hint = (f"your function prints {right}, but a caller cannot see what is printed. "
                "Use return in place of print.")
    elif value is None:
        topic = "Missing return"
        hint = ("None means that the function ended without returning a value. Every path through "
                "it needs a return, also the one where the dice score nothing.")
    elif isinstance(value, str) and len(value) < 100:
        topic = "Returns a string"
        hint = "the quotes show that this is a string. Return the number itself."
    else:
        topic, hint = "Returns something that is not a number", "return one int: the points."
    lines = [_verdict(scorer, index, value), count, f"Hint: {hint}"]
    return Failure("\n".join(filter(None, lines)), topic=topic)
