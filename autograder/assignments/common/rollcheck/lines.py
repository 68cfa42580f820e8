"""Chooses the rolls with which `find_line` looks for a scorer's faulty line."""

from collections.abc import Sequence

from autograder import api
from autograder.api import Calls, Failure, Student

from .boxes import ROLLS, Kind, Roll, expected, hand_scores, hands, longest_run, shape
from .scorer import Scorer, numbers

Case = tuple[Scorer, Sequence[Roll]]
_MOST_OF_EACH = 8


def with_line(
    student: Student, failure: Failure, scorer: Scorer, calls: Calls, others: Sequence[Scorer] = (),
    also_wrong: Sequence[Scorer] = (),
) -> Failure:
    """Return a scorer's failure with its line. `others` may share code with it, and be right."""
    def is_right(case: Case) -> bool:
        scorer, rolls = case
        right = expected(scorer.box) if rolls is ROLLS else list(map(scorer.box.score, rolls))
        return numbers(scorer.call(student, rolls).values) == right

    shown = scorer.roll_in(failure.findings[0].ran)
    if shown is None:
        return failure
    wrong: list[Roll] = []
    right: list[Roll] = []
    for roll, got, want in zip(ROLLS, numbers(calls.values) if not calls.stopped else (),
                               expected(scorer.box)):
        (right if got == want else wrong).append(roll)
    passing: list[Case] = [(scorer, [roll]) for roll in _varied(scorer, right)]
    uppers = [other for other in others if other.box.kind is Kind.UPPER]
    passing += [(other, [max(zip(hand_scores(other.box), hands()[0]))[1]])
                for other in others if other not in uppers[1:] and not calls.stopped]
    failing = [(scorer, [roll]) for roll in (shown, *_varied(scorer, wrong))]
    more = [(scorer, ROLLS), *((other, hands()[0]) for other in also_wrong if other is not scorer)]
    return api.find_line(student, failure, is_right, failing, passing, more)


def _varied(scorer: Scorer, rolls: list[Roll]) -> list[Roll]:
    """Return a few rolls of different kinds, those that come closest to scoring first."""
    box = scorer.box
    kinds = {(box.fits(roll), longest_run(roll), shape(roll)): roll
             for roll in rolls[::len(rolls) // 300 + 1]}
    scoring, rest = ([kinds[kind] for kind in sorted(kinds, reverse=True) if kind[0] == fits]
                     for fits in (True, False))
    return [*scoring[:_MOST_OF_EACH // 2], *rest[:2], *rest[2:][::-3], *scoring[4:]][:_MOST_OF_EACH]
