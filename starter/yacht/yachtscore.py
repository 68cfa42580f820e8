"""Scoring for Yacht: the five scorers (phase 1) and the scorecard (phase 2).

    python yachtscore.py FILE    scores the rolls in FILE
    python yachtscore.py         runs the examples in this file

Replace each "raise NotImplementedError" line with your code, and give each __init__ a body.
"""

import sys


class ValueScorer:
    """Scores one of the upper categories, Ones to Sixes."""

    def __init__(self, value: int) -> None:
        """Make a scorer for the dice that show value, which is from 1 to 6."""

    def score(self, dice: list[int]) -> int:
        """Return the sum of the dice that show this scorer's value.

        >>> ValueScorer(1).score([1, 3, 4, 5, 1])
        2
        >>> ValueScorer(5).score([5, 5, 2, 5, 6])
        15
        >>> ValueScorer(6).score([1, 3, 4, 5, 1])
        0
        """
        raise NotImplementedError("ValueScorer.score is not written yet")


class OfAKindScorer:
    """Scores 3 of a Kind, 4 of a Kind and Chance, which is "1 of a kind"."""

    def __init__(self, count: int) -> None:
        """Make a scorer that needs count dice alike, where count is from 1 to 5."""

    def score(self, dice: list[int]) -> int:
        """Return the sum of all five dice if at least count are alike, otherwise 0.

        >>> OfAKindScorer(3).score([4, 2, 4, 6, 4])
        20
        >>> OfAKindScorer(4).score([4, 2, 4, 6, 4])
        0
        >>> OfAKindScorer(1).score([1, 2, 3, 5, 6])
        17
        """
        raise NotImplementedError("OfAKindScorer.score is not written yet")


class FullHouseScorer:
    """Scores Full House."""

    def score(self, dice: list[int]) -> int:
        """Return 25 for three of one value and two of another, otherwise 0.

        >>> FullHouseScorer().score([2, 5, 2, 5, 5])
        25
        >>> FullHouseScorer().score([5, 5, 5, 5, 5])
        0
        """
        raise NotImplementedError("FullHouseScorer.score is not written yet")


class StraightScorer:
    """Scores Small Straight and Big Straight."""

    def __init__(self, length: int, points: int) -> None:
        """Make a scorer that pays points for a run of length values, where length is 4 or 5."""

    def score(self, dice: list[int]) -> int:
        """Return the points if the dice, in any order, include a long enough run, otherwise 0.

        >>> StraightScorer(4, 30).score([3, 1, 4, 2, 3])
        30
        >>> StraightScorer(5, 40).score([3, 1, 4, 2, 3])
        0
        >>> StraightScorer(5, 40).score([6, 2, 4, 3, 5])
        40
        """
        raise NotImplementedError("StraightScorer.score is not written yet")


class YachtScorer:
    """Scores Yacht."""

    def score(self, dice: list[int]) -> int:
        """Return 50 if all five dice are alike, otherwise 0.

        >>> YachtScorer().score([3, 3, 3, 3, 3])
        50
        >>> YachtScorer().score([3, 3, 3, 3, 4])
        0
        """
        raise NotImplementedError("YachtScorer.score is not written yet")


class ScoreCard:
    """One player's 13 boxes, for categories 0 to 12. Each box is open or filled."""

    def __init__(self) -> None:
        """Make a card with every box open."""

    def scoreFor(self, category: int, dice: list[int]) -> int:
        """Return what the dice are worth in a category, open or not. Change nothing.

        >>> ScoreCard().scoreFor(9, [1, 2, 3, 4, 6])
        30
        """
        raise NotImplementedError("ScoreCard.scoreFor is not written yet")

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
        raise NotImplementedError("ScoreCard.fill is not written yet")

    def isOpen(self, category: int) -> bool:
        """Return True if the box has not been filled. A box filled with 0 is not open.

        >>> card = ScoreCard()
        >>> card.fill(11, [1, 2, 2, 4, 6])
        True
        >>> card.isOpen(11), card.isOpen(12)
        (False, True)
        """
        raise NotImplementedError("ScoreCard.isOpen is not written yet")

    def getScore(self, category: int) -> int | None:
        """Return the points in a box, or None if it is open.

        >>> card = ScoreCard()
        >>> card.fill(11, [1, 2, 2, 4, 6])
        True
        >>> card.getScore(11), card.getScore(12)
        (0, None)
        """
        raise NotImplementedError("ScoreCard.getScore is not written yet")

    def upperTotal(self) -> int:
        """Return the sum of the filled boxes from Ones to Sixes, without the bonus.

        >>> card = ScoreCard()
        >>> card.fill(1, [2, 2, 2, 4, 6]), card.fill(12, [2, 2, 2, 4, 6])
        (True, True)
        >>> card.upperTotal()
        6
        """
        raise NotImplementedError("ScoreCard.upperTotal is not written yet")

    def bonus(self) -> int:
        """Return 35 if the upper total is 63 or more, otherwise 0.

        >>> ScoreCard().bonus()
        0
        """
        raise NotImplementedError("ScoreCard.bonus is not written yet")

    def total(self) -> int:
        """Return the sum of all the filled boxes and the bonus.

        >>> card = ScoreCard()
        >>> card.fill(3, [4] * 5), card.fill(4, [5] * 5), card.fill(5, [6] * 5)
        (True, True, True)
        >>> card.upperTotal(), card.bonus(), card.total()
        (75, 35, 110)
        """
        raise NotImplementedError("ScoreCard.total is not written yet")


def scoreFile(filename: str) -> None:
    """Score the file's rolls in categories 0, 1, 2 and so on, printing the card after each.

    Each line holds five values with spaces between them. To print the card, import
    printScorecard from yachttext.
    """
    raise NotImplementedError("scoreFile is not written yet")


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
