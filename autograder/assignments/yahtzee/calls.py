"""How the checks call yahtzee.py, and the mistakes that are particular to its two functions."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from branches import FILE
from rollcheck import boxes, earlier_calls
from rollcheck.judge import changed_dice, is_right, judge
from rollcheck.lines import with_line
from rollcheck.places import mark
from rollcheck.scorer import ALL_ROLLS, Scorer
from rules import CATEGORIES, INVALID

from autograder import api
from autograder.api import Calls, Failure, Finding, Inputs, Raised, Student, Workload, show

HANDS = Inputs(map(list, boxes.hands()[0]))
TYPICAL = Inputs([int(die) for die in roll] for roll in (
    "11111", "66666", "12345", "65432", "12234", "13456", "22333", "55566", "41444", "12656"
))
CARD = [box for _, box in CATEGORIES.values()]
SUM = "add_values"


class Answers:
    """A submission's answers for every roll: by category's constant, and for add_values."""

    def __init__(self, student: Student) -> None:
        self._student = student
        # Queued now, so that they run side by side. Each has freshly loaded code.
        self._ahead = {SUM: student.call_ahead("yahtzee", SUM, ALL_ROLLS)} | {
            name: student.call_ahead("yahtzee", "calculate_score", ALL_ROLLS, value)
            for name, (value, _) in CATEGORIES.items()
        }
        self._scorers: dict[str, Scorer] = {}
        self._constants: dict[str, int] = {}
        self._calls: dict[str, Calls] = {}
        self._spoilt: dict[Scorer, earlier_calls.Spoilt | None] = {}
        self.has_a_right_category = False

    def check(self, name: str) -> None:
        """Pass if add_values, or the category with this constant, is right on every roll."""
        student, scorer, calls = self._student, self._scorer(name), self._answers(name)
        changed = None if name == SUM else self._changed_constant(name)
        try:
            judge(student, scorer, calls, CARD)
        except Failure as failure:
            raise self._explained(name, failure, changed) from None
        self.has_a_right_category |= name != SUM
        if changed:
            student.note(changed)
        if spoilt := self._after_other_calls(name):
            raise Failure(earlier_calls.explain(student, *spoilt), credit=earlier_calls.CREDIT)

    def check_dice_unchanged(self) -> None:
        """Pass if none of the calls so far changed its list."""
        self._student.source(FILE)
        for name, calls in self._calls.items():
            if finding := changed_dice(self._scorers[name], calls):
                raise Failure(finding)

    def workloads(self) -> list[list[Workload]]:
        """Return the calls for coverage: a few that usually run every line, then all the rolls."""
        calls = [(SUM if name == SUM else "calculate_score", self._scorers[name].rest)
                 for name, made in self._calls.items() if not made.stopped]
        invalid = INVALID if self._student.passed("invalid_category") else ()
        return [
            [*(Workload(name, TYPICAL, rest) for name, rest in calls),
             *(Workload("calculate_score", TYPICAL, (category,)) for category in invalid)],
            [Workload(name, HANDS, rest) for name, rest in calls],
            *([Workload(name, ALL_ROLLS, rest)] for name, rest in calls),
        ]

    def _answers(self, name: str) -> Calls:
        if name not in self._calls:
            self._calls[name] = self._ahead[name]()
        return self._calls[name]

    def _scorer(self, name: str) -> Scorer:
        if not self._scorers:
            student = self._student
            module = student.module("yahtzee")
            found = {word: getattr(module, word) for word in dir(module) if word in CATEGORIES}
            self._constants = {word: int(value) for word, value in found.items()
                               if isinstance(value, int)}
            self._scorers[SUM] = Scorer(boxes.total(), partial(_function, student, SUM),
                                        "yahtzee.add_values({})",
                                        places=partial(mark, student, FILE, SUM))
            score = partial(_function, student, "calculate_score")
            for word, (value, box) in CATEGORIES.items():
                category = value if self._changed_constant(word) else f"yahtzee.{word}"
                self._scorers[word] = Scorer(
                    box, score, f"yahtzee.calculate_score({{}}, {category})", (value,),
                    partial(mark, student, FILE, "calculate_score"),
                )
        return self._scorers[name]

    def _after_other_calls(self, name: str) -> earlier_calls.Spoilt | None:
        """Return a call that goes wrong when the right categories take turns."""
        try:
            if self._scorers[name] in self._suspects and self._scorers[name] not in self._spoilt:
                # A category that is wrong by itself must not cost another its points.
                right = [scorer for scorer, calls in self._finishing() if is_right(scorer, calls)]
                self._student.restart()
                found = earlier_calls.take_turns(self._student, right)
                self._spoilt |= {scorer: found.get(scorer) for scorer in right}
        except api.NotRun:  # the time is used up, as a later check will say
            return None
        return self._spoilt.get(self._scorers[name])

    @cached_property
    def _suspects(self) -> set[Scorer]:
        """Those that give a wrong answer when all the categories that finish take turns."""
        scorers, found = list(self._scorers.values()), None
        with contextlib.suppress(Failure):  # a function is missing
            # Most code does finish, so this need not wait for the calls on every roll.
            found = earlier_calls.wrong_in_turns(self._student, scorers, seconds=0.25)
        if found is None:
            finishing = [scorer for scorer, _ in self._finishing()]
            found = earlier_calls.wrong_in_turns(self._student, finishing)
        return set(scorers) if found is None else found

    def _finishing(self) -> Iterator[tuple[Scorer, Calls]]:
        for name, scorer in self._scorers.items():
            known = name in self._calls
            try:
                calls = self._answers(name)
            except Failure:  # that function is missing
                continue
            if not calls.stopped:
                yield scorer, calls
            elif not known:  # more of these would use up the time
                return

    def _changed_constant(self, name: str) -> Finding | None:
        theirs, value = self._constants.get(name), CATEGORIES[name][0]
        if theirs == value:
            return None
        state = "is missing or not an int" if theirs is None else f"is {show(theirs)}"
        return Finding(f"{name} {state} in your file, but the driver and the grader use {value}.",
                       hint="put the constants back as they are in the starter.",
                       topic="Constants changed")

    def _explained(self, name: str, failure: Failure, changed: Finding | None) -> Failure:
        """Put a changed constant or swapped parameters in place of the hints, if that is all."""
        student, scorer, calls = self._student, self._scorers[name], self._calls[name]
        first = failure.findings[0]
        if changed and name in self._constants and not calls.stopped:
            student.restart()
            theirs = replace(scorer, rest=(self._constants[name],))
            if is_right(theirs, theirs.call(student, boxes.ROLLS)):
                return Failure(replace(first, details=(*first.details[:1], changed.message),
                                       hint=changed.hint, topic=changed.topic),
                               credit=failure.credit)
        if name != SUM and not calls.stopped and _swapped(student, scorer, calls):
            return Failure(replace(first, topic="Parameters swapped", hint="your parameters are in "
                                   "the wrong order. The dice come first, and the category second."
                                   ), credit=failure.credit)
        order = list(self._scorers)
        nearest = sorted(order, key=lambda word: abs(order.index(word) - order.index(name)))[1:]
        failure = with_line(student, failure, scorer, calls,
                            [] if name == SUM else [self._scorers[word] for word in nearest])
        return Failure(*failure.findings, changed, credit=failure.credit) if changed else failure


def check_invalid_categories(student: Student) -> None:
    """Pass if numbers that are no category score 0."""
    score = _function(student, "calculate_score")
    for category in INVALID:
        if finding := _not_zero(student, student.call_each(score, HANDS, category), HANDS.values,
                                category):
            raise _with_invalid_line(student, Failure(finding), category)
    if finding := _not_zero(student, student.call_each(score, [[]], INVALID[0]), [[]], INVALID[0]):
        student.note(replace(
            finding, message="This costs nothing:", topic="Uses the dice before the category",
            hint="an invalid category scores 0 whatever the dice are, even an empty list. Test the "
            "category before you use the dice.",
        ))


def _with_invalid_line(student: Student, failure: Failure, category: int) -> Failure:
    def is_right(case: tuple[int, list[list[int]]]) -> bool:
        number, rolls = case
        box = dict(CATEGORIES.values()).get(number)
        calls = student.call_each(_function(student, "calculate_score"), rolls, number)
        return calls.values == [box.score(tuple(roll)) if box else 0 for roll in rolls]

    shown = next(([dice] for dice in HANDS.values
                  if failure.findings[0].ran == _written(dice, category)), HANDS.values)
    valid = [(number, TYPICAL.values[:4]) for number, _ in CATEGORIES.values()]
    return api.find_line(student, failure, is_right, [(category, shown)], valid,
                         [(number, HANDS.values) for number in INVALID])


def _written(dice: list[int], category: int) -> str:
    return f"yahtzee.calculate_score({dice}, {category})"


def _not_zero(student: Student, calls: Calls, dice: list[Any], category: int) -> Finding | None:
    index = calls.stopped.index if calls.stopped else next(
        (at for at, value in enumerate(calls.values) if value != 0), None
    )
    if index is None:
        return None
    ran = _written(dice[max(index, 0)], category)
    value = calls.stopped or calls.values[index]
    if calls.stopped or isinstance(value, Raised):
        return student.failure(ran, value).findings[0]
    return Finding(ran=ran, got=show(value), expected="0",
                   places=mark(student, FILE, "calculate_score"),
                   hint=f"{category} is not a category, so it must score 0. Which of your "
                   "conditions is true for it, and what do you return if none is?",
                   topic="An invalid category does not score 0")


def _function(student: Student, name: str) -> Any:
    return getattr(student.module("yahtzee"), name)


def _swapped(student: Student, scorer: Scorer, calls: Calls) -> bool:
    """Say whether the function is right when it gets its arguments the other way round."""
    if len(set(map(repr, calls.values[::97]))) > 1:  # it does look at the dice that it is given
        return False
    best = max(boxes.hands()[0], key=scorer.box.score)
    student.restart()
    swapped = student.call_each(scorer.find(), scorer.rest, list(best))
    return swapped.values == [scorer.box.score(best)]
