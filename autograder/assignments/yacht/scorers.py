"""Phase 1: each scorer class on every roll, with each argument that it may be given."""

from functools import partial
from typing import Any

from rollcheck import boxes
from rollcheck.judge import ALL_ROLLS, Scorer, judge
from rules import straight

from autograder.api import Failure, NotRun, Stopped, Student, show

MOST_STOPS = 2  # each hang takes its whole time limit
Arguments = tuple[int, ...]
# The game's own scorers come first, since the first one that is wrong gets explained.
CLASSES: dict[str, dict[Arguments, boxes.Box]] = {
    "ValueScorer": {(face,): boxes.upper(face) for face in boxes.FACES},
    "OfAKindScorer": {(count,): boxes.of_a_kind(count) for count in (3, 4, 1, 2, 5)},
    "FullHouseScorer": {(): boxes.full_house()},
    "StraightScorer": {pair: straight(*pair) for pair in ((4, 30), (5, 40), (4, 45), (5, 70))},
    "YachtScorer": {(): boxes.five_alike("yacht")},
}


def check_class(student: Student, name: str) -> None:
    """Pass if all the class's scorers are right. Each earns an equal share of the points."""
    getattr(student.module("yachtscore"), name)  # fails once if it is missing
    failures: dict[Arguments, Failure] = {}
    earned, stops = 0.0, 0
    for arguments, box in CLASSES[name].items():
        if stops == MOST_STOPS:
            break
        student.restart()
        scorer = Scorer(box, partial(_score_method, student, name, arguments),
                        f"{_written(name, arguments)}.score({{}})")
        try:
            calls = student.call_each(scorer.find(), ALL_ROLLS)
            stops += bool(calls.stopped)
            if calls.changed:
                index, after = calls.changed
                student.memory.setdefault("changed dice", (scorer.written(index), after))
            judge(student, scorer, calls)
            earned += 1
        except Failure as failure:
            failures[arguments] = failure
            earned += failure.credit
    if failures:
        raise _combined(name, failures, earned / len(CLASSES[name]))
    if len(CLASSES[name]) > 1:
        _check_two_at_once(student, name)
    student.memory["a scorer is right"] = True


def check_dice_unchanged(student: Student) -> None:
    """Pass if none of the calls so far changed its list."""
    student.source("yachtscore.py")
    if not student.memory.get("a scorer is right"):
        raise NotRun("This counts once at least one scorer is fully right.")
    if "changed dice" in student.memory:
        call, after = student.memory["changed dice"]
        raise Failure(
            f"After {call}, the caller's list is {after}.\n"
            "Hint: the game still needs its dice, in their positions. dice.sort() and "
            "dice.remove() change the caller's list; sorted(dice) makes a sorted copy.",
            topic="Changes the caller's dice",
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
        raise student.failure(subject, error) from None


def _combined(name: str, failures: dict[Arguments, Failure], credit: float) -> Failure:
    """Explain the first wrong scorer, and name the others."""
    first = next(iter(failures.values()))
    others = [_written(name, arguments) for arguments in failures][1:]
    facts, _, hint = str(first).rpartition("\nHint: ")
    topic = first.topic
    if list(failures) == list(CLASSES["StraightScorer"])[2:]:
        topic = "StraightScorer ignores its points"
        hint = ("the game's two straights are right, but a StraightScorer must pay the `points` "
                "that it was made with, whatever they are. Is 30 or 40 written in your class?")
    elif "() takes no arguments" in facts:
        topic = "No __init__"
        hint = (f"Python finds no __init__ in {name}. It needs two underscores on each side, and "
                "must be indented inside the class.")
    elif "object is not callable" in facts and "yachtscore.py, line" not in facts:
        topic = "An instance variable hides score"
        hint = "assigning to self.score hides the method score. Give the variable another name."
    if others:
        facts += f"\nNot right yet either: {', '.join(others)}."
    return Failure(f"{facts}\nHint: {hint}", credit=credit, topic=topic)


def _check_two_at_once(student: Student, name: str) -> None:
    """Pass if making a second scorer leaves the first as it was."""
    (first, box), (second, other) = list(CLASSES[name].items())[:2]
    roll = next(roll for roll in boxes.ROLLS if 0 < box.score(roll) != other.score(roll))
    student.restart()
    score = _score_method(student, name, first)
    _score_method(student, name, second)
    if (got := score(list(roll))) != box.score(roll):
        raise Failure(
            f"After a = {_written(name, first)} and b = {_written(name, second)}, "
            f"a.score({list(roll)}) returned {show(got)}; expected {box.score(roll)}.\n"
            "Hint: making b changed a. Each scorer needs its own instance variables: in __init__, "
            "assign to self.something, not to a global variable or to the class.",
            credit=0.5, topic="Scorers share their state",
        )
