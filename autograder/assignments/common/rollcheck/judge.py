"""Judges a scorer's answers for every roll, and words what is wrong with them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from autograder import api
from autograder.api import Calls, Failure, Finding, Raised, Student, Topic, show

from . import earlier_calls
from .boxes import ROLLS, Box, Roll, expected
from .scorer import Scorer, numbers

if TYPE_CHECKING:
    from .diagnosis import Lesson


def is_right(scorer: Scorer, calls: Calls) -> bool:
    """Say whether these calls, one for each roll, all gave the right number."""
    right = expected(scorer.box)
    return calls.values == right or numbers(calls.values) == right


def judge(student: Student, scorer: Scorer, calls: Calls, card: Sequence[Box]) -> None:
    """Pass if these calls, one for each roll, were right. `card` holds the game's boxes."""
    if calls.stopped:
        index = calls.stopped.index
        subject = scorer.written(ROLLS[index]) if index >= 0 else scorer.pattern.format("dice")
        raise student.failure(subject, calls.stopped)
    if not is_right(scorer, calls):
        raise _explain(student, scorer, calls.values, card)
    _note_what_costs_nothing(student, calls)


def changed_dice(scorer: Scorer, calls: Calls) -> Finding | None:
    """Return the finding for the first of these calls that changed its list, if one did."""
    if not calls.changed:
        return None
    index, after = calls.changed
    return _placed(scorer, api.diagnose(scorer.written(ROLLS[index]), None, None, changed=after))


def _note_what_costs_nothing(student: Student, calls: Calls) -> None:
    for kind in sorted(kind.__name__ for kind in set(map(type, calls.values)) - {int}):
        student.note(Finding(f"Some answers are of type {kind}. They count, but a score should be "
                             "an int.", topic=Topic("not_an_int", "A score is not an int")))
    if calls.printed and not student.memory.get("told about printing"):
        student.memory["told about printing"] = True
        first = calls.printed.strip().partition("\n")[0]
        student.note(Finding(
            f"Your code prints while it scores, starting with {show(first)}. That costs nothing, "
            "but remove debugging prints when you are done.",
            topic=Topic("debugging_prints", "Prints while it scores"),
        ))


def _explain(student: Student, scorer: Scorer, values: list[Any], card: Sequence[Box]) -> Failure:
    from .diagnosis import credit, diagnose  # slow to import, and correct code never needs it

    actual = numbers(values)
    found = diagnose(scorer.box, actual, card)
    findings = []
    for lesson in found.lessons:
        index = ROLLS.index(lesson.roll)
        finding = _wrong_call(student, scorer, index, values)
        if finding.message:  # it depends on earlier calls, so no pattern in the rolls holds
            findings, found = [finding], replace(found, description="")
            break
        findings.append(finding if finding.hint else _taught(finding, lesson, scorer.box, values))
    verb = "is" if found.wrong == 1 else "are"
    count = f"{found.wrong:,} of {len(ROLLS):,} rolls {verb} wrong. {found.description}".strip()
    findings[0] = replace(findings[0], details=(count, *findings[0].details))
    return Failure(*(_placed(scorer, finding) for finding in findings),
                   credit=float(credit(scorer.box, actual)))


def _wrong_call(student: Student, scorer: Scorer, index: int, values: list[Any]) -> Finding:
    """Return the facts of one call, with a hint if its fault is one that any function can have."""
    roll, value = ROLLS[index], values[index]
    ran, right = scorer.written(roll), scorer.box.score(roll)
    student.restart()
    alone = scorer.call(student, [roll])
    if alone.values and show(alone.values[0]) != show(value):
        before = [(scorer, earlier) for earlier in ROLLS[:index]]
        return earlier_calls.explain(student, before, (scorer, roll), value)
    if isinstance(value, Raised):
        return replace(student.failure(ran, value).findings[0], expected=str(right))
    return api.diagnose(ran, value, right, printed=alone.printed)


def _taught(finding: Finding, lesson: "Lesson", box: Box, values: list[Any]) -> Finding:
    def also(roll: Roll) -> str:
        return (f"Also wrong: {list(roll)} gave {show(values[ROLLS.index(roll)])}; "
                f"expected {box.score(roll)}.")

    return replace(finding, details=tuple(map(also, lesson.more)), hint=lesson.hint,
                   topic=lesson.topic)


def _placed(scorer: Scorer, finding: Finding) -> Finding:
    return finding if finding.places else replace(finding, places=scorer.places())
