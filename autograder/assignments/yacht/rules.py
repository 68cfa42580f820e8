"""The rules of Yacht: its 13 categories, and the card that a student's is compared with."""

from collections.abc import Sequence

from rollcheck import boxes

NAMES = ("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "3 of a Kind", "4 of a Kind",
         "Full House", "Small Straight", "Big Straight", "Yacht", "Chance")
CATEGORIES = range(len(NAMES))
UPPER = 6
BONUS, BONUS_TARGET = 35, 63
FULL_HOUSE = boxes.full_house(points=25)
STRAIGHTS = (boxes.straight("small straight", length=4, points=30),
             boxes.straight("big straight", length=5, points=40))
YACHT = boxes.five_alike("yacht", points=50)
BOXES = (*map(boxes.upper, boxes.FACES), boxes.of_a_kind(3), boxes.of_a_kind(4), FULL_HOUSE,
         *STRAIGHTS, YACHT, boxes.of_a_kind(1))


def named(category: int) -> str:
    """Return a category's number and name, for a message."""
    return f"category {category} ({NAMES[category]})"


def dice_of(digits: str) -> list[int]:
    """Return the dice that a string such as "31352" stands for."""
    return [int(digit) for digit in digits]


class Card:
    """A correct scorecard. An open box holds None."""

    def __init__(self) -> None:
        self.boxes: list[int | None] = [None for _ in CATEGORIES]

    def fill(self, category: int, dice: Sequence[int]) -> bool:
        """Score the dice in a box if it is open, and say whether it was."""
        was_open = self.boxes[category] is None
        if was_open:
            self.boxes[category] = BOXES[category].score(tuple(dice))
        return was_open

    def upper_total(self) -> int:
        return sum(filter(None, self.boxes[:UPPER]))

    def bonus(self) -> int:
        return BONUS if self.upper_total() >= BONUS_TARGET else 0

    def total(self) -> int:
        return sum(filter(None, self.boxes)) + self.bonus()
