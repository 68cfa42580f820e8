"""Phase 2: repeats the calls on a ScoreCard, so that `find_line` can look for the faulty line."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from rules import CATEGORIES, Card

from autograder.api import Failure, Student, find_line

Check = Callable[[Student], None]


class Step(NamedTuple):
    """A call on a card, and its right answer. With no method, the card is made."""

    card: str
    method: str = ""
    args: tuple[Any, ...] = ()
    want: object = None


def with_card_line(check: Check) -> Check:
    """Add the line to the failure of a check whose trials leave their steps in `student.memory`."""

    @wraps(check)
    def checked(student: Student) -> None:
        def is_right(steps: list[Step]) -> bool:
            got = student.module("game_probe").replay(tuple(step[:3] for step in steps))
            return bool(got == tuple(step.want for step in steps if step.method))

        student.memory.pop("failed trial", None)
        trials = student.memory["card trials"] = []
        try:
            check(student)
        except Failure as failure:
            if not (failed := student.memory.get("failed trial")):
                raise
            passed = [steps for steps in trials if steps is not failed][-4:]
            passed += [failed[:end] for end in range(2, len(failed))][-4:]
            raise find_line(student, failure, is_right, [failed], passed,
                            [_life(dice) for dice in ((3, 3, 3, 5, 5), (6, 6, 6, 6, 6))]) from None

    return checked


def _life(dice: tuple[int, ...]) -> list[Step]:
    """Return every question about a card, as its boxes are filled, with the right answers."""
    card, steps = Card(), [Step("card")]
    for category in CATEGORIES:
        roll = (category + 1,) * 3 + dice[3:] if category < 6 else dice
        steps += [Step("card", "isOpen", (category,), True), Step("card", "getScore", (category,)),
                  *(Step("card", "fill", (category, roll), card.fill(category, list(roll)))
                    for _ in range(2)),
                  Step("card", "getScore", (category,), card.boxes[category]),
                  Step("card", "upperTotal", (), card.upper_total()),
                  Step("card", "bonus", (), card.bonus()), Step("card", "total", (), card.total())]
    return steps
