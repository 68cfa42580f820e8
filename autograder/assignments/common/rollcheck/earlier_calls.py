"""Finds answers that an earlier call changes, and the calls that show it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, repeat
from typing import Any, NamedTuple

from autograder import api
from autograder.api import Calls, Finding, Inputs, Raised, Student, show

from .boxes import Roll, hand_scores, hands
from .scorer import Scorer, number

Call = tuple[Scorer, Roll]
CREDIT = 0.5  # for a scorer that is right only when nothing else was asked first


class Spoilt(NamedTuple):
    """A call that was wrong after others."""

    before: list[Call]
    call: Call
    got: object


def wrong_in_turns(
    student: Student, scorers: Sequence[Scorer], seconds: float | None = None
) -> set[Scorer] | None:
    """Return the scorers that give a wrong answer when all take turns, or None after a stop."""
    wrong = set()
    try:
        for scorer, _, right, calls in _turns(student, scorers, seconds):
            if calls.stopped:
                return None
            if _first_wrong(calls, right):
                wrong.add(scorer)
    finally:
        student.restart()
    return wrong


def take_turns(student: Student, scorers: Sequence[Scorer]) -> dict[Scorer, Spoilt]:
    """Return a wrong call for each of these scorers, right by itself, that others spoil."""
    spoilt: dict[Scorer, Spoilt] = {}
    made: list[Call] = []
    for scorer, rolls, right, calls in _turns(student, scorers):
        if calls.stopped and calls.stopped.index < 0:
            break  # time that the scorers used up together is no fault of this one
        if scorer not in spoilt and (wrong := _first_wrong(calls, right)):
            at, got = wrong
            before = [*made, *zip(repeat(scorer), rolls[:at])]
            spoilt[scorer] = Spoilt(before, (scorer, rolls[at]), got)
        if calls.stopped:
            break
        made += zip(repeat(scorer), rolls)
    return spoilt


def _turns(
    student: Student, scorers: Sequence[Scorer], seconds: float | None = None
) -> Iterator[tuple[Scorer, list[Roll], list[int], Calls]]:
    """Ask the scorers about the same dice, as a game does. Yield the right and the given answers.

    Half of the hands go to them in order and half in reverse, so that each follows every other.
    """
    functions = {find: find() for find in dict.fromkeys(scorer.find for scorer in scorers)}
    if seconds:  # only now, or a slow start would count as a file that does not load
        student.restart(seconds)
    for half, order in enumerate((scorers, scorers[::-1])):
        for turn, scorer in enumerate(order):
            step = -1 if turn % 2 else 1  # each begins with the dice that the last one ended on
            rolls, inputs = _half(half, step)
            calls = student.call_each(functions[scorer.find], inputs, *scorer.rest)
            yield scorer, rolls, hand_scores(scorer.box)[half::2][::step], calls


@cache
def _half(half: int, step: int) -> tuple[list[Roll], Inputs]:
    rolls = hands()[0][half::2][::step]
    return rolls, Inputs(map(list, rolls))


def _first_wrong(calls: Calls, right: list[int]) -> tuple[int, object] | None:
    if calls.stopped:
        return calls.stopped.index, calls.stopped
    if calls.values == right:
        return None
    return next(((at, got) for at, got in enumerate(calls.values) if number(got) != right[at]),
                None)


def explain(student: Student, before: list[Call], call: Call, got: Any) -> Finding:
    """Return the finding for a call that gave `got` after `before`, with few calls that show it."""
    scorer, roll = call
    ran, right = scorer.written(roll), scorer.box.score(roll)
    if isinstance(got, api.Stopped):  # trying again would cost its time limit each time
        return replace(student.failure(ran, got).findings[0], message=_after(before))
    alone = _answer(student, [call])
    before, got = _fewest(student, before, call, show(alone)) or (before, got)
    finding = api.diagnose(ran, got, right, alone=alone)
    if isinstance(got, Raised):
        finding = replace(student.failure(ran, got).findings[0], hint=finding.hint,
                          topic=finding.topic)
    gives = f"raises {alone.kind}" if isinstance(alone, Raised) else f"returns {show(alone)}"
    return replace(finding, message=_after(before), places=finding.places or scorer.places(),
                   details=(f"On its own, this call {gives}.",))


def _fewest(
    student: Student, before: list[Call], call: Call, alone: str
) -> tuple[list[Call], Any] | None:
    """Return few of the earlier calls after which `call` goes wrong, and its answer then."""
    scorer, roll = call

    def trial(earlier: list[Call]) -> tuple[list[Call], Any] | None:
        got = _answer(student, [*earlier, call])
        return (earlier, got) if show(got) != alone and got != scorer.box.score(roll) else None

    same_dice = [[one] for one in before if one[1] == roll]
    for likely in (*same_dice[:2], before[-1:]):
        if found := trial(likely):
            return found
    needed = bisect_left(range(len(before)), True, key=lambda end: bool(trial(before[:end])))
    return trial(before[needed - 1:needed]) or trial(before[:needed])


def _answer(student: Student, calls: list[Call]) -> Any:
    """Make calls in freshly loaded code, and return what the last one gave."""
    student.restart()
    for scorer, group in groupby(calls, key=lambda call: call[0]):
        made = scorer.call(student, [roll for _, roll in group])
        if made.stopped:
            raise student.failure(scorer.pattern.format("dice"), made.stopped)
    return made.values[-1]


def _after(before: list[Call]) -> str:
    lines = [f"    {scorer.written(roll)}" for scorer, roll in before[-3:]]
    heading = "After this call:" if len(before) == 1 else "After these calls:"
    if len(before) > len(lines):
        heading = f"After {len(before):,} calls, which ended with these:"
    return "\n".join([heading, *lines]) if lines else "The same call gives different answers."
