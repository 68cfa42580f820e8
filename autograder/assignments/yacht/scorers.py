"""Phase 1: each scorer class on every roll, with each argument that it may be given."""

from dataclasses import replace
from functools import partial
from typing import Any

from crashes import crash
from rollcheck import boxes, earlier_calls
from rollcheck.judge import changed_dice, is_right, judge
from rollcheck.lines import with_line
from rollcheck.places import mark
from rollcheck.scorer import Scorer
from rules import BOXES, FULL_HOUSE, STRAIGHTS, YACHT

from autograder.api import Calls, Failure, Finding, NotRun, Raised, Stopped, Student, show

FILE = "yachtscore.py"
MOST_STOPS = 2  # each hang takes its whole time limit
Arguments = tuple[int, ...]
# The same runs, for points that no class could have written into it
DEARER = [replace(box, points=points) for box, points in zip(STRAIGHTS, (45, 70))]
# The game's own scorers come first, since the first one that is wrong gets explained.
CLASSES: dict[str, dict[Arguments, boxes.Box]] = {
    "ValueScorer": {(face,): boxes.upper(face) for face in boxes.FACES},
    "OfAKindScorer": {(count,): boxes.of_a_kind(count) for count in (3, 4, 1, 2, 5)},
    "FullHouseScorer": {(): FULL_HOUSE},
    "StraightScorer": {(box.size, box.points or 0): box for box in (*STRAIGHTS, *DEARER)},
    "YachtScorer": {(): YACHT},
}


def check_class(student: Student, name: str) -> None:
    """Pass if all the class's scorers are right. Each earns an equal share of the points."""
    getattr(student.module("yachtscore"), name)  # fails once if it is missing
    failures: dict[Arguments, Failure] = {}
    right: dict[Arguments, Scorer] = {}
    tried: dict[Arguments, tuple[Scorer, Calls]] = {}
    stops = 0
    for arguments, box in CLASSES[name].items():
        if stops == MOST_STOPS:
            break
        student.restart()
        scorer = Scorer(box, partial(_score_method, student, name, arguments),
                        f"{_written(name, arguments)}.score({{}})",
                        places=partial(mark, student, FILE, name, "score"))
        try:
            calls = scorer.call(student, boxes.ROLLS)
            tried[arguments] = scorer, calls
            stops += bool(calls.stopped)
            if finding := changed_dice(scorer, calls):
                student.memory.setdefault("changed dice", finding)
            _judge(student, scorer, calls)
            right[arguments] = scorer
        except Failure as error:
            failures[arguments] = error
    earned = len(right) + sum(failure.credit for failure in failures.values())
    if failures:
        first, failure = next(iter(failures.items()))
        if first in tried and not failure.findings[0].message:
            failure = with_line(student, failure, *tried[first], list(right.values()),
                                [tried[other][0] for other in tried if other not in right])
        raise _combined(name, failure, list(failures), earned / len(CLASSES[name]))
    student.memory["a scorer is right"] = True
    if len(CLASSES[name]) > 1:
        _check_two_at_once(student, name)
    _check_taking_turns(student, list(right.values()))


def check_dice_unchanged(student: Student) -> None:
    """Pass if none of the calls so far changed its list."""
    student.source(FILE)
    if not student.memory.get("a scorer is right"):
        raise NotRun("This counts once at least one scorer is fully right.")
    if "changed dice" in student.memory:
        raise Failure(student.memory["changed dice"])


def _judge(student: Student, scorer: Scorer, calls: Calls) -> None:
    try:
        judge(student, scorer, calls, () if scorer.box in DEARER else BOXES)
    except Failure as failure:
        if failure.findings[0].cause == "keeps_state":
            raise Failure(_on_one_object(scorer, failure.findings[0]),
                          credit=failure.credit) from None
        raised = next((value for value in calls.values[:1] if isinstance(value, Raised)), None)
        if raised and not raised.frames:  # the call never got into score
            raise Failure(crash(student, scorer.written(boxes.ROLLS[0]), raised)) from None
        usual = dict(zip(DEARER, STRAIGHTS)).get(scorer.box)
        if usual is None or not is_right(replace(scorer, box=usual), calls):
            raise
        raise Failure(replace(
            failure.findings[0], topic="StraightScorer ignores its points",
            hint="a StraightScorer must pay the `points` that it was made with, whatever they "
            f"are. Yours pays {usual.points}. Is that number written in your class?",
        ), credit=failure.credit) from None


def _on_one_object(scorer: Scorer, finding: Finding) -> Finding:
    """Write the calls as they were made. Each on a new object, they might all be right."""
    made = scorer.pattern.partition(".score")[0]
    return replace(
        finding, ran=finding.ran.replace(made, "scorer"),
        message=f"Start with scorer = {made}.\n{finding.message.replace(made, 'scorer')}",
        hint="something is kept from one call to the next. Does score change an instance variable "
        "or a global one? Start each call afresh, with local variables.",
    )


def _written(name: str, arguments: Arguments) -> str:
    return f"{name}({', '.join(map(str, arguments))})"


def _score_method(student: Student, name: str, arguments: Arguments) -> Any:
    kind = getattr(student.module("yachtscore"), name)
    subject = _written(name, arguments)
    try:
        scorer = kind(*arguments)
        subject += ".score"
        return scorer.score
    except (Exception, SystemExit, Stopped) as error:
        raise Failure(crash(student, subject, error)) from None


def _combined(name: str, failure: Failure, wrong: list[Arguments], credit: float) -> Failure:
    """Explain the first wrong scorer, and name the others, which run the same code."""
    first, *more = failure.findings
    others = [_written(name, arguments) for arguments in wrong[1:]]
    if others:
        also = f"Not right yet either: {', '.join(others)}."
        first = replace(first, details=(*first.details[:1], also, *first.details[1:]))
    return Failure(first, *more, credit=credit)


def _check_taking_turns(student: Student, scorers: list[Scorer]) -> None:
    """Pass if no call of these scorers, or of an earlier class's, changes their answers."""
    together = student.memory.setdefault("right scorers", [])
    together += scorers
    student.restart()
    spoilt = earlier_calls.take_turns(student, together)
    for scorer in scorers:
        if scorer in spoilt:
            raise Failure(earlier_calls.explain(student, *spoilt[scorer]),
                          credit=earlier_calls.CREDIT)


def _check_two_at_once(student: Student, name: str) -> None:
    """Pass if making a second scorer leaves the first as it was."""
    (first, box), (second, other) = list(CLASSES[name].items())[:2]
    roll = next(roll for roll in boxes.ROLLS if 0 < box.score(roll) != other.score(roll))
    student.restart()
    score = _score_method(student, name, first)
    _score_method(student, name, second)
    if (got := score(list(roll))) != box.score(roll):
        raise Failure(Finding(
            f"After a = {_written(name, first)} and b = {_written(name, second)}:",
            ran=f"a.score({list(roll)})", got=show(got), expected=str(box.score(roll)),
            places=mark(student, FILE, name, "__init__"), topic="Objects share their variables",
            hint="making b changed a. Each scorer needs its own instance variables: in __init__, "
            "assign to self.something, not to a global variable or to the class.",
        ), credit=0.5)
