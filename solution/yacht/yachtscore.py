"""Scoring for Yacht: the five scorers and the scorecard.

    python yachtscore.py FILE    scores the rolls in FILE
    python yachtscore.py         runs the examples in this file
"""

import sys

from yachttext import printScorecard

CATEGORY_COUNT = 13
UPPER_COUNT = 6
BONUS_TARGET = 63
BONUS_POINTS = 35


class ValueScorer:
    """Scores one of the upper categories, Ones to Sixes."""

    def __init__(self, value: int) -> None:
        """Make a scorer for the dice that show value, which is from 1 to 6."""
        self.value = value

    def score(self, dice: list[int]) -> int:
        """Return the sum of the dice that show this scorer's value.

        >>> ValueScorer(1).score([1, 3, 4, 5, 1])
        2
        >>> ValueScorer(5).score([5, 5, 2, 5, 6])
        15
        >>> ValueScorer(6).score([1, 3, 4, 5, 1])
        0
        """
        return self.value * dice.count(self.value)


class OfAKindScorer:
    """Scores 3 of a Kind, 4 of a Kind and Chance, which is "1 of a kind"."""

    def __init__(self, count: int) -> None:
        """Make a scorer that needs count dice alike, where count is from 1 to 5."""
        self.count = count

    def score(self, dice: list[int]) -> int:
        """Return the sum of all five dice if at least count are alike, otherwise 0.

        >>> OfAKindScorer(3).score([4, 2, 4, 6, 4])
        20
        >>> OfAKindScorer(4).score([4, 2, 4, 6, 4])
        0
        >>> OfAKindScorer(1).score([1, 2, 3, 5, 6])
        17
        """
        for value in dice:
            if dice.count(value) >= self.count:
                return sum(dice)
        return 0


class FullHouseScorer:
    """Scores Full House."""

    def score(self, dice: list[int]) -> int:
        """Return 25 for three of one value and two of another, otherwise 0.

        >>> FullHouseScorer().score([2, 5, 2, 5, 5])
        25
        >>> FullHouseScorer().score([5, 5, 5, 5, 5])
        0
        """
        counts = [dice.count(value) for value in dice]
        if 3 in counts and 2 in counts:
            return 25
        return 0


class StraightScorer:
    """Scores Small Straight and Big Straight."""

    def __init__(self, length: int, points: int) -> None:
        """Make a scorer that pays points for a run of length values, where length is 4 or 5."""
        self.length = length
        self.points = points

    def score(self, dice: list[int]) -> int:
        """Return the points if the dice, in any order, include a long enough run, otherwise 0.

        >>> StraightScorer(4, 30).score([3, 1, 4, 2, 3])
        30
        >>> StraightScorer(5, 40).score([3, 1, 4, 2, 3])
        0
        >>> StraightScorer(5, 40).score([6, 2, 4, 3, 5])
        40
        """
        for start in dice:
            run = range(start, start + self.length)
            if all(value in dice for value in run):
                return self.points
        return 0


class YachtScorer:
    """Scores Yacht."""

    def score(self, dice: list[int]) -> int:
        """Return 50 if all five dice are alike, otherwise 0.

        >>> YachtScorer().score([3, 3, 3, 3, 3])
        50
        >>> YachtScorer().score([3, 3, 3, 3, 4])
        0
        """
        if dice.count(dice[0]) == len(dice):
            return 50
        return 0


Scorer = ValueScorer | OfAKindScorer | FullHouseScorer | StraightScorer | YachtScorer

# A category's number is its position here. Every scorer has a score method, so the
# scorecard can use one without knowing which kind it is.
SCORERS: list[Scorer] = [
    ValueScorer(1), ValueScorer(2), ValueScorer(3), ValueScorer(4), ValueScorer(5), ValueScorer(6),
    OfAKindScorer(3), OfAKindScorer(4), FullHouseScorer(),
    StraightScorer(4, 30), StraightScorer(5, 40), YachtScorer(), OfAKindScorer(1),
]


class ScoreCard:
    """One player's 13 boxes, for categories 0 to 12. Each box is open or filled."""

    def __init__(self) -> None:
        """Make a card with every box open."""
        # Only filled boxes are in here, so a score of 0 is never mistaken for an open box.
        self.scores: dict[int, int] = {}

    def scoreFor(self, category: int, dice: list[int]) -> int:
        """Return what the dice are worth in a category, open or not. Change nothing.

        >>> ScoreCard().scoreFor(9, [1, 2, 3, 4, 6])
        30
        """
        return SCORERS[category].score(dice)

    def fill(self, category: int, dice: list[int]) -> bool:
        """Score the dice in an open box and return True. Leave a filled box and return False.

        >>> card = ScoreCard()
        >>> card.fill(12, [1, 2, 2, 4, 6])
        True
        >>> card.fill(12, [6, 6, 6, 6, 6])
        False
        >>> card.getScore(12)
        15
        """
        if not self.isOpen(category):
            return False
        self.scores[category] = self.scoreFor(category, dice)
        return True

    def isOpen(self, category: int) -> bool:
        """Return True if the box has not been filled. A box filled with 0 is not open.

        >>> card = ScoreCard()
        >>> card.fill(11, [1, 2, 2, 4, 6])
        True
        >>> card.isOpen(11), card.isOpen(12)
        (False, True)
        """
        return category not in self.scores

    def getScore(self, category: int) -> int | None:
        """Return the points in a box, or None if it is open.

        >>> card = ScoreCard()
        >>> card.fill(11, [1, 2, 2, 4, 6])
        True
        >>> card.getScore(11), card.getScore(12)
        (0, None)
        """
        return self.scores.get(category)

    def upperTotal(self) -> int:
        """Return the sum of the filled boxes from Ones to Sixes, without the bonus.

        >>> card = ScoreCard()
        >>> card.fill(1, [2, 2, 2, 4, 6]), card.fill(12, [2, 2, 2, 4, 6])
        (True, True)
        >>> card.upperTotal()
        6
        """
        return sum(self.scores.get(category, 0) for category in range(UPPER_COUNT))

    def bonus(self) -> int:
        """Return 35 if the upper total is 63 or more, otherwise 0.

        >>> ScoreCard().bonus()
        0
        """
        if self.upperTotal() >= BONUS_TARGET:
            return BONUS_POINTS
        return 0

    def total(self) -> int:
        """Return the sum of all the filled boxes and the bonus.

        >>> card = ScoreCard()
        >>> card.fill(3, [4] * 5), card.fill(4, [5] * 5), card.fill(5, [6] * 5)
        (True, True, True)
        >>> card.upperTotal(), card.bonus(), card.total()
        (75, 35, 110)
        """
        return sum(self.scores.values()) + self.bonus()


def readRolls(filename: str) -> list[list[int]]:
    """Return the rolls in a file, or raise a ValueError that says what is wrong with it."""
    rolls: list[list[int]] = []
    # "utf-8-sig" skips the invisible mark that some Windows programs put first.
    with open(filename, encoding="utf-8-sig") as file:
        for number, line in enumerate(file, start=1):
            words = line.replace(",", " ").replace(";", " ").split()
            if not words:
                continue
            for word in words:
                if word not in ("1", "2", "3", "4", "5", "6"):
                    raise ValueError(f"line {number}: {word[:20]!r} is not a value from 1 to 6")
            if len(words) != 5:
                raise ValueError(f"line {number}: a roll needs 5 values, not {len(words)}")
            if len(rolls) == CATEGORY_COUNT:
                raise ValueError(f"line {number}: a card has room for only {CATEGORY_COUNT} rolls")
            rolls.append([int(word) for word in words])
    if not rolls:
        raise ValueError("there are no rolls in it")
    return rolls


def scoreFile(filename: str) -> None:
    """Score the file's rolls in categories 0, 1, 2 and so on, printing the card after each."""
    try:
        rolls = readRolls(filename)
    except OSError as error:
        sys.exit(f"{filename}: {error.strerror}")
    except UnicodeDecodeError:
        sys.exit(f"{filename}: save it as plain text, with the UTF-8 encoding")
    except ValueError as error:
        sys.exit(f"{filename}: {error}")

    card = ScoreCard()
    for category, dice in enumerate(rolls):
        card.fill(category, dice)
        printScorecard(card)


def test() -> None:
    """Run the examples in this file's docstrings, and report any that fail."""
    import doctest  # Here, so that importing this file stays quick.

    results = doctest.testmod()
    print(f"{results.attempted - results.failed} of {results.attempted} examples passed.")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        scoreFile(sys.argv[1])
    else:
        test()
